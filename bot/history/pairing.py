"""Pairing merged changes with their notes: the one that a change holds, or else the one published with its number."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import mean

from bot.change.kinds import Kind, kind_named, label_words
from bot.model.earlier import EarlierNote
from bot.model.past import PastChange
from bot.model.pull import Pull
from bot.model.verdict import Status
from bot.notes.paths import takes_entries
from bot.origins.finding import find_notes
from bot.settings.config import Config, matches_any
from bot.text.markdown import without_html_comments
from bot.text.references import CLOSES
from bot.tools.fragments import is_fragment

MOST_CHANGES = 500
_MOST_PATHS = 100
_LONGEST_NOTE = 1_000
_STRETCH = 20
_OPENING = 500
_MOST_NOTES = 6
_MOSTLY = 0.8
_CLOSED = re.compile(rf"\b{CLOSES}:? (?:#|\S+/issues/)(\d{{1,9}})", re.IGNORECASE)
_SAID_NONE = ""
"""In place of a note, until `paired`: the change itself says that it has none."""


def is_instructive(pull: Pull, config: Config) -> bool:
    """Tell whether the change is like those that get drafts. A dependency bot's would only crowd the others out."""
    return bool(pull.title) and not matches_any(pull.author, config.dependency_bots.authors)


def as_change(pull: Pull, config: Config) -> PastChange:
    """Describe a change without its note, as it is kept and as the learner reads it."""
    names = (file.filename for file in pull.files)
    paths = [name for name in names if not (is_fragment(name, config) or takes_entries(name, config))]
    # A template's hints say nothing of the change.
    opening = without_html_comments(pull.body[: 10 * _OPENING])[:_OPENING]
    # Other labels come and go during a review, or give away whether there is a note.
    labels = tuple(word for word in label_words(pull, config) if kind_named([word]) is not Kind.OTHER)
    sample = tuple(paths[:: len(paths) // _MOST_PATHS + 1])
    return PastChange(pull.title, sample, None, pull.number, labels=labels, description=opening)


def with_own_note(pull: Pull, config: Config) -> PastChange:
    """Describe a change with the note in its description or its diff. Give it to `paired` before learning from it."""
    change = as_change(pull, config)
    # Parsing every description would be most of the cost.
    may_hold_note = "description" in config.notes.origins or "title" in config.notes.origins
    notes = find_notes(replace(pull, title="", body=pull.body if may_hold_note else ""), config)
    if notes.status is Status.NONE or pull.has_label(config.labels.none):
        return replace(change, note=_SAID_NONE)
    if notes.is_mended or len(notes.entries) > _MOST_NOTES:
        return replace(change, paths=())  # It looks after other changes' notes, so `paired` leaves it out.
    if not notes.entries:
        return change
    block = notes.entries[0]
    # An entry's component is still in its text.
    components = () if block.is_entry else tuple(component.name for component in block.fields.components)
    return replace(change, note=block.text[:_LONGEST_NOTE], kind=block.type, components=components)


def paired(
    changes: Sequence[PastChange], notes: Iterable[EarlierNote], most: int = MOST_CHANGES
) -> tuple[PastChange, ...]:
    """Give each change the published note that cites it, or an issue that it closes. `changes` come newest first.

    One that is left without counts as having had none only where the record covers it, and is otherwise left out.
    """
    oldest_first = list(notes)[::-1]
    published = {number: note for note in oldest_first for number in note.cited}
    published |= {note.pr: note for note in oldest_first if note.pr}
    # A direct commit cannot be looked up, and says little of pull requests where those are the rule.
    takes_commits = any(change.note for change in changes) and mean(not change.number for change in changes) > _MOSTLY
    changes = [_with_published(each, published) for each in changes if each.paths and (each.number or takes_commits)]
    covered = _covered([bool(change.note) for change in changes])
    known = (change for at, change in enumerate(changes) if change.note is not None or at in covered)
    return tuple(replace(change, note=change.note or None) for change in known)[:most]


def _with_published(change: PastChange, published: dict[int, EarlierNote]) -> PastChange:
    closed = map(int, _CLOSED.findall(f"{change.title} {change.description}"))
    note = next(filter(None, map(published.get, [change.number or 0, *closed])), None)
    if not note:
        return change
    text = change.note or note.text[:_LONGEST_NOTE]
    return replace(change, note=text, kind=change.kind or note.kind, section=note.section)


def _covered(has_note: list[bool]) -> range:
    """Give the positions from where notes are as dense as usual, to the oldest one.

    The few newer notes are those of patch releases, which picked some changes and left the rest for later.
    """
    noted = [at for at, is_noted in enumerate(has_note) if is_noted]
    if not noted:
        return range(0)
    share = len(noted) / (noted[-1] - noted[0] + 1)
    stretch = min(_STRETCH, len(has_note) // 2)
    dense = (at for at in noted if sum(has_note[at + 1 : at + 1 + stretch]) >= share * stretch * 2 / 3)
    return range(next(dense, noted[-1]), noted[-1] + 1)
