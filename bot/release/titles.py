"""Titles as notes. Every change has one and none was written for the changelog, so past changes decide their fate."""

from dataclasses import replace

from bot.change.title import commit_type
from bot.model.verdict import NONE
from bot.notes.note import Note
from bot.release.entry import Entry
from bot.rules.context import Context


def unseen_by_users(context: Context) -> str | None:
    """Why the title that stands as the note is not worth publishing. A commit type with its own section always is."""
    if not context.notes.is_title:
        return None
    typed = commit_type(context.pull.title)
    if typed and any(typed.name in kinds for kinds in context.config.changelog.sections.values()):
        return None
    from bot.drafting.propose import propose  # Slow to load, and only titles need it.

    draft = propose(context)
    return draft.reason if draft.text == NONE else None


def in_house_case(entry: Entry, context: Context) -> Entry:
    """A title's entry, with its opening verb in the letter case that the project's notes have."""
    note, capital = Note(entry.text), context.style["capital"]
    if not (note.verb and note.opening and context.style.has_record and capital.usual in ("upper", "lower")):
        return entry
    text, at = entry.text, note.opening.start
    letter = text[at].upper() if capital.usual == "upper" else text[at].lower()
    return replace(entry, text=text[:at] + letter + text[at + 1 :])
