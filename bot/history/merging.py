"""One note for a change that several releases, sections or sources list."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from bot.model.earlier import EarlierNote
from bot.text.versions import citing_order

_MOST_COMPARED = 8
_COMPARED_CHARACTERS = 300
_SAME_WORDING = 50
_LONGEST_WORDING = 10_000


@dataclass(slots=True)
class _Listings:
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
    """Keeps the order, and the wording of the release to cite. Two entries of one PR in one release stay two."""
    groups: dict[object, list[tuple[int, EarlierNote]]] = {}
    for position, note in enumerate(notes):
        groups.setdefault(note.pr or note.ids[:1] or wording(note), []).append((position, note))
    merged = [each for group in groups.values() for each in (_merge(group) if len(group) > 1 else group)]
    return [note for _, note in sorted(merged, key=lambda each: each[0])]


def _merge(group: list[tuple[int, EarlierNote]]) -> list[tuple[int, EarlierNote]]:
    kept: list[_Listings] = []
    by_wording: dict[str, _Listings] = {}
    for position, note in sorted(group, key=lambda each: citing_order(each[1].release)):
        same = by_wording.get(wording(note)) or _reworded(note, kept[:_MOST_COMPARED])
        if same is None:
            kept.append(same := _Listings(position, [], {}))
        same.notes.append(note)
        same.releases.update(dict.fromkeys(note.releases or (None,)))
        by_wording[wording(note)] = same
    return [(listings.position, listings.merged()) for listings in kept]


def _reworded(note: EarlierNote, kept: list[_Listings]) -> _Listings | None:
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
    return best if is_same_pull or likeness(best) >= _SAME_WORDING else None


def wording(note: EarlierNote) -> str:
    """The text, less the differences that do not make it another note."""
    words = " ".join(note.text[:_LONGEST_WORDING].lower().replace("`", "").split())
    return words.removesuffix(".") + note.text[_LONGEST_WORDING:]
