"""Pairing merged changes with their notes: the one that a change holds, or else the one published with its number."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.model.earlier import EarlierNote
from bot.model.past import PastChange
from bot.model.pull import Pull
from bot.model.verdict import Status
from bot.notes.block import NO_FIELDS
from bot.notes.paths import takes_entries
from bot.origins.finding import find_notes
from bot.settings.config import Config, matches_any
from bot.tools.fragments import is_fragment

MOST_CHANGES = 500
_MOST_PATHS = 100
_LONGEST_NOTE = 1_000
_STRETCH = 20
_SAID_NONE = ""
"""In place of a note, until `paired`: the change itself says that it has none."""


def is_instructive(pull: Pull, config: Config) -> bool:
    """Whether the change is like those that get drafts. A dependency bot's would only crowd the others out."""
    return bool(pull.title) and not matches_any(pull.author, config.dependency_bots.authors)


def with_own_note(pull: Pull, config: Config) -> PastChange:
    """The change, with the note in its description or its diff. Give it to `paired` before learning from it."""
    names = (file.filename for file in pull.files)
    paths = [name for name in names if not (is_fragment(name, config) or takes_entries(name, config))]
    change = PastChange(pull.title, tuple(paths[:: len(paths) // _MOST_PATHS + 1]), None, pull.number)
    # Parsing every description would be most of the cost.
    may_hold_note = "description" in config.notes.origins or "title" in config.notes.origins
    notes = find_notes(replace(pull, title="", body=pull.body if may_hold_note else ""), config)
    if notes.status is Status.NONE or pull.has_label(config.labels.none):
        return replace(change, note=_SAID_NONE)
    if not notes.entries or notes.is_mended:
        return change
    block, passage = notes.entries[0]
    # An entry's component is still in its text, and its type is a guess from a patch.
    note = NO_FIELDS if block.is_entry else block.fields
    components = tuple(component.name for component in note.components)
    return replace(change, note=passage.text[:_LONGEST_NOTE], kind=note.type, components=components)


def paired(changes: Sequence[PastChange], notes: Iterable[EarlierNote]) -> tuple[PastChange, ...]:
    """Gives each change that holds no note the one with its number. `changes` come newest first.

    One that is left without counts as having had none only where the record covers it, and is otherwise left out.
    """
    # Where notes are found by number, a commit that names none cannot be looked up.
    is_by_number = not any(change.note for change in changes)
    published = {note.pr: note for note in reversed(list(notes)) if note.pr}
    changes = [_with_published(change, published) for change in changes if change.number or not is_by_number]
    covered = _covered([bool(change.note) for change in changes])
    known = (change for at, change in enumerate(changes) if change.note is not None or at in covered)
    return tuple(replace(change, note=change.note or None) for change in known)[:MOST_CHANGES]


def _with_published(change: PastChange, published: dict[int, EarlierNote]) -> PastChange:
    note = published.get(change.number or 0)
    if not note:
        return change
    return replace(change, note=change.note or note.text[:_LONGEST_NOTE], kind=change.kind or note.kind)


def _covered(has_note: list[bool]) -> range:
    """The positions from where notes are as dense as usual, to the oldest one.

    The few newer notes are those of patch releases, which picked some changes and left the rest for later.
    """
    noted = [at for at, it in enumerate(has_note) if it]
    if not noted:
        return range(0)
    share = len(noted) / (noted[-1] - noted[0] + 1)
    dense = (at for at in noted if sum(has_note[at + 1 : at + 1 + _STRETCH]) >= share * _STRETCH * 2 / 3)
    return range(next(dense, noted[-1]), noted[-1] + 1)
