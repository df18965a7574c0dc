"""A changelog's entries as earlier notes."""

from bot.changelog.document import Changelog
from bot.changelog.entries import Entry
from bot.history.merging import merge_notes
from bot.model.earlier import EarlierNote
from bot.notes.meaning import requires_action
from bot.text.versions import release_in_name


def read_changelog(text: str, name: str = "") -> list[EarlierNote]:
    return notes_of(Changelog(text, name))


def notes_of(changelog: Changelog) -> list[EarlierNote]:
    """List the notes in order. Those above any release's heading get the version in the file's name."""
    return merge_notes(
        _note(entry, release.name if release.heading.lines else release_in_name(changelog.name))
        for release in changelog
        for section in release.sections
        for entry in section.read_entries()
    )


def _note(entry: Entry, release: str | None) -> EarlierNote:
    """Make an earlier note from a changelog entry and the name of its release."""
    parts, place = entry.parts, entry.place
    return EarlierNote(
        text=parts.text,
        pr=parts.pr,
        ids=parts.ids,
        author=parts.author,
        releases=(release,) if release else (),
        kind=entry.kind,
        sigs=parts.sigs or place.sigs,
        action_required=place.is_urgent or ("required" in parts.text.lower() and requires_action(parts.text)),
        ends_after_reference=parts.tail.rstrip().endswith(".") and not parts.text.endswith("."),
        section=parts.type or place.section,
        cited=(*parts.pulls, *parts.issues),
    )
