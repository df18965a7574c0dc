"""One note for a change that several releases, sections or sources list, and one order for them all."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from heapq import nlargest
from math import inf
from statistics import quantiles

from bot.history.finding import is_kept_after_release, package_of
from bot.model.earlier import EarlierNote
from bot.text.versions import citing_order, recency

_MOST_COMPARED = 8
_COMPARED_CHARACTERS = 300
_SAME_WORDING = 50
_LONGEST_WORDING = 10_000
_LATEST = 100
# One higher number may be another repository's.
_OVERTAKEN_BY = 3


@dataclass(slots=True)
class _Listings:
    """The places that list one note."""

    position: int
    notes: list[EarlierNote]
    releases: dict[str | None, None]

    def merged(self) -> EarlierNote:
        notes = self.notes
        if len(notes) == 1:
            return notes[0]
        return replace(
            notes[0],
            ids=tuple(dict.fromkeys(each for note in notes for each in note.ids)),
            author=next((note.author for note in notes if note.author), None),
            releases=tuple(sorted(filter(None, self.releases), key=citing_order)),
            kind=next((note.kind for note in notes if note.kind), None),
            sigs=next((note.sigs for note in notes if note.sigs), ()),
            action_required=any(note.action_required for note in notes),
        )


def merge_notes(notes: Iterable[EarlierNote]) -> list[EarlierNote]:
    """Make one note of each change's listings, in the wording of the release to cite, and keep the order.

    Two entries of one pull request in one release stay two.
    """
    groups: dict[object, list[tuple[int, EarlierNote]]] = {}
    for position, note in enumerate(notes):
        groups.setdefault(note.pr or note.ids[:1] or wording(note), []).append((position, note))
    merged = [each for group in groups.values() for each in _merge(group)]
    return _without_left_behind([note for _, note in sorted(merged, key=lambda each: each[0])])


def _without_left_behind(notes: list[EarlierNote]) -> list[EarlierNote]:
    """Leave out the fragments that their tool has kept although releases of later changes have passed them by."""
    shipped = nlargest(_OVERTAKEN_BY, {note.pr for note in notes if note.pr and note.release})
    if len(shipped) < _OVERTAKEN_BY:
        return notes
    return [
        note for note in notes if note.release or (note.pr or inf) > shipped[-1] or not is_kept_after_release(note.path)
    ]


def _merge(group: list[tuple[int, EarlierNote]]) -> list[tuple[int, EarlierNote]]:
    """Join those listings of one number or wording that are one note. Each comes with its position."""
    if len(group) == 1:
        return group
    kept: list[_Listings] = []
    by_wording: dict[str, _Listings] = {}
    for position, note in sorted(group, key=lambda each: citing_order(each[1].release)):
        same = by_wording.get(wording(note)) or _reworded(note, kept[:_MOST_COMPARED])
        if same is None:
            same = _Listings(position, [], {})
            kept.append(same)
        same.notes.append(note)
        same.releases.update(dict.fromkeys(note.releases or (None,)))
        by_wording[wording(note)] = same
    return [(listings.position, listings.merged()) for listings in kept]


def _reworded(note: EarlierNote, kept: list[_Listings]) -> _Listings | None:
    """Find the note that another release lists in other words, if this is one."""
    from rapidfuzz import fuzz

    def likeness(listings: _Listings) -> float:
        return fuzz.token_set_ratio(
            wording(note)[:_COMPARED_CHARACTERS], wording(listings.notes[0])[:_COMPARED_CHARACTERS]
        )

    best = max((each for each in kept if note.release not in each.releases), key=likeness, default=None)
    if best is None:
        return None
    # A number alone may be an issue that two changes share, or a pull request of another repository.
    author = best.notes[0].author
    is_same_pull = note.release is None or (note.author is not None and note.author == author)
    is_same_pull = is_same_pull and not note.is_fragment
    return best if is_same_pull or likeness(best) >= _SAME_WORDING else None


def newest_first(notes: Iterable[EarlierNote]) -> list[EarlierNote]:
    """Put notes in order of age, as far as their files tell it.

    Versions of different packages cannot be compared, so each package's notes are spread evenly over the whole
    order. What has not shipped comes first, except fragments that have waited since before the latest notes.
    """
    packages: dict[str, list[EarlierNote]] = {}
    waiting: list[EarlierNote] = []
    package_at = cache(package_of)
    for note in notes:
        (packages.setdefault(package_at(note.path), []) if note.release else waiting).append(note)
    aged = [
        (at / len(listed), -len(listed), note)
        for listed in packages.values()
        for at, note in enumerate(sorted(listed, key=recency, reverse=True), 1)
    ]
    shipped = [note for _, _, note in sorted(aged, key=lambda each: each[:2])]
    numbers = [note.pr for note in shipped[:_LATEST] if note.pr]
    old_below = quantiles(numbers)[0] if len(numbers) > 1 else 0
    fragments = sorted((note for note in waiting if note.is_fragment), key=lambda note: (-(note.pr or inf), note.path))
    new = [note for note in fragments if (note.pr or inf) >= old_below]
    entries = [note for note in waiting if not note.is_fragment]
    return [*new, *entries, *shipped[:_LATEST], *fragments[len(new) :], *shipped[_LATEST:]]


def wording(note: EarlierNote) -> str:
    """Return the text, less the differences that do not make it another note."""
    words = " ".join(note.text[:_LONGEST_WORDING].lower().replace("`", "").split())
    return words.removesuffix(".") + note.text[_LONGEST_WORDING:]
