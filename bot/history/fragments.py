"""Reading a file that holds the note of one change, as an earlier note that has not shipped."""

from functools import cache

from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.settings.config import Config
from bot.settings.notes import NotesSettings
from bot.text.entry import split_entry
from bot.tools.fragments import read_fragment


def fragment_notes(text: str, path: str, tool: str) -> list[EarlierNote]:
    """Read the notes in the author's own words. An empty file has none, and a broken one raises UserError."""
    reading = read_fragment(path, text, _config(tool))
    if reading.problem and reading.faults[0].rule != "unreadable-note":
        raise UserError(f"{path}: {reading.problem}")
    notes = []
    for block in reading.entries:
        # A tool's own template may leave the credit to the author's words.
        note, parts = block.fields, split_entry(block.content)
        notes.append(
            EarlierNote(
                text=parts.text,
                pr=next(iter(note.pulls + note.issues), parts.pr),
                ids=parts.ids,
                author=next(iter(note.authors), parts.author),
                kind=note.type,
                action_required=note.is_breaking,
            )
        )
    return notes


@cache
def _config(tool: str) -> Config:
    return Config(notes=NotesSettings(tool=tool))
