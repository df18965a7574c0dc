"""Reading a file that holds the note of one change, as an earlier note that has not shipped."""

from functools import lru_cache

from bot.history.finding import fragment_type
from bot.history.read.changelog import parse_changelog
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES
from bot.notes.fragments import read_fragment
from bot.notes.meaning import requires_action
from bot.settings.config import Config
from bot.settings.notes import NotesSettings, Tool
from bot.text.entry import split_entry


def fragment_notes(text: str, path: str, tool: Tool) -> list[EarlierNote]:
    """The notes in the author's own words. An empty file has none, and one that cannot be read raises UserError."""
    if len(text) > BODY_BYTES:
        raise UserError(f"{path}: larger than the limit of {BODY_BYTES:,} bytes for a fragment.")
    if tool == "plain":
        # Some tools' fragments are small changelogs, with headings and bullets.
        listed = parse_changelog(text, path)
        if any(section.heading and section.entries for section in listed.releases[0].sections):
            return listed.notes()
    fragment = read_fragment(path, text, _config(tool, fragment_type(path) if tool == "towncrier" else None))
    if fragment.faults and not fragment.notes:
        raise UserError(f"{path}: {fragment.faults[0].text}")
    notes = []
    for block in fragment.notes:
        parts = split_entry(block.content.replace("\r\n", "\n"))
        notes.append(
            EarlierNote(
                text=parts.text,
                pr=fragment.number or parts.pr,
                ids=parts.ids,
                author=parts.author,
                kind=block.type,
                action_required=requires_action(parts.text),
            )
        )
    return notes


@lru_cache(maxsize=64)
def _config(tool: Tool, note_type: str | None) -> Config:
    return Config(notes=NotesSettings(tool=tool, types=(note_type,) if note_type else ()))
