"""One repository's earlier notes, looked up and cited. Each index is built, and imported, on first use."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import takewhile
from typing import TYPE_CHECKING, Self, cast

from bot.change.diff.hunks import changed_lines
from bot.history.cache import NO_CACHE, Cache, Result
from bot.history.merging import newest_first
from bot.model.earlier import EarlierNote, Similar
from bot.model.pull import Pull
from bot.text.shapes import key_of, names_in

if TYPE_CHECKING:
    from bot.history.search import Search
    from bot.history.statements import Claim

MOST_RELATED = 200
ENOUGH_NOTES = 10
"""The fewest notes from which a habit is learnt."""
_QUOTED_CHARACTERS = 140


def _positions_by(keys_in: Callable[[str], Iterable[str]], texts: Sequence[str]) -> dict[str, list[int]]:
    """Map each key to the positions of the texts that have it."""
    positions = defaultdict(list)
    for position, text in enumerate(texts):
        for key in dict.fromkeys(keys_in(text)):
            positions[key].append(position)
    return dict(positions)


def _name_keys(text: str) -> list[str]:
    return [key_of(name.text) for name in names_in(text)]


def _claim_keys(text: str) -> list[str]:
    from bot.history.statements import claims_in

    return [claim.key for claim in claims_in(text)]


class History:
    def __init__(
        self, notes: Iterable[EarlierNote] = (), accepted: Iterable[EarlierNote] | None = None, cache: Cache = NO_CACHE
    ) -> None:
        """Keep the notes. Style is learnt from the `accepted` ones, newest first, and by default from all."""
        ordered = newest_first(notes)
        self.notes = tuple(sorted(ordered, key=lambda note: note.release is not None))
        """Unreleased notes, then the others from the newest release back."""
        self.accepted = tuple(ordered if accepted is None else accepted)
        self._cache = cache
        self._learnt: dict[object, object] = {}

    def without_own(self, pull: Pull) -> "History":
        """Leave out the unreleased notes that this pull request writes or removes, which its checkout may have."""
        patches = {name: file.patch or "" for file in pull.files for name in (file.filename, file.previous_filename)}
        lines = cache(lambda path, sign: changed_lines(patches[path], sign))

        def is_own(note: EarlierNote) -> bool:
            opening = note.text.partition("\n")[0].removesuffix(".")
            is_changed = any(opening in lines(note.path, sign) for sign in "+-")
            return note.is_fragment or (is_changed and opening not in lines(note.path, " "))

        own = {(note.path, note.text) for note in self.unreleased.notes if note.path in patches and is_own(note)}
        if not own:
            return self
        # Its own slip must have no say in the style either.
        accepted = (note for note in self.accepted if (note.path, note.text) not in own)
        return History((note for note in self.notes if (note.path, note.text) not in own), accepted, self._cache)

    def similar(self, text: str, limit: int = 5, own: int | None = None) -> tuple[Similar, ...]:
        """Find the closest notes, best first. Here and below, those of the pull request `own` are left out."""
        if not self.notes:
            return ()
        closest = (Similar(self.notes[at], score) for at, score in self.search.closest(text, limit + 1))
        return tuple(each for each in closest if not own or each.note.pr != own)[:limit]

    def mentioning(self, name: str, own: int | None = None) -> list[EarlierNote]:
        """List the latest notes that have this identifier, newest first."""
        return self._latest(self._names.get(key_of(name), []), own)

    def names_near(self, key: str) -> list[str]:
        """List the keys of the identifiers that are one slip of the finger away, the most mentioned first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        hits = process.extract(key, list(self._names), scorer=OSA.distance, score_cutoff=1)
        return sorted((hit[0] for hit in hits if hit[0] != key), key=lambda each: (-len(self._names[each]), each))

    def claims_about(self, claim: "Claim", own: int | None) -> list[tuple["Claim", EarlierNote]]:
        """List what the latest notes say has happened to the same subject, newest first."""
        from bot.history.statements import claims_in

        notes = self._latest(self._claims.get(claim.key, []), own)
        return [(before, note) for note in notes for before in claims_in(note.text) if claim.has_subject_of(before)]

    def _latest(self, positions: list[int], own: int | None) -> list[EarlierNote]:
        return [self.notes[at] for at in positions[:MOST_RELATED] if not own or self.notes[at].pr != own]

    @cached_property
    def unreleased(self) -> "History":
        """The notes that have not shipped, which a search of all would bury under older ones like them."""
        notes = tuple(takewhile(lambda note: note.release is None, self.notes))
        return self if len(notes) == len(self.notes) else History(notes, cache=self._cache)

    def warmed(self) -> Self:
        """Build every index now, so that no review has to."""
        if self.notes:
            _ = self.search, self._names, self._claims
            if self.unreleased.notes:
                _ = self.unreleased.search
        return self

    def learnt(self, learn: Callable[["History"], Result]) -> Result:
        """Return what `learn` makes of these notes. It is called once, and its result is kept with them."""
        if learn not in self._learnt:
            self._learnt[learn] = learn(self)
        return cast(Result, self._learnt[learn])

    @cached_property
    def _texts(self) -> list[str]:
        return [note.text for note in self.notes]

    @cached_property
    def indexes(self) -> Cache:
        """Where the indexes are kept. They are made from the texts alone."""
        return self._cache.about(self._texts)

    def _index(self, keys_in: Callable[[str], Iterable[str]]) -> dict[str, list[int]]:
        return self.indexes.recall(keys_in.__name__, partial(_positions_by, keys_in, self._texts))

    @cached_property
    def search(self) -> "Search":
        from bot.history.search import Search, terms

        return Search(self._texts, self._index(terms))

    @cached_property
    def _names(self) -> dict[str, list[int]]:
        """For each identifier's key, the positions of the notes that mention it."""
        return self._index(_name_keys)

    @cached_property
    def _claims(self) -> dict[str, list[int]]:
        """For each subject's key, the positions of the notes that say what has happened to it."""
        return self._index(_claim_keys)


def source_of(note: EarlierNote) -> str:
    """Say where a note is from, as in "#12 (v1.3)"."""
    name = f"#{note.pr}" if note.pr else ", ".join(note.ids[:3]) or "an earlier note"
    return f"{name} ({note.release or 'not yet released'})"


def cite(note: EarlierNote) -> str:
    """Give the source, and the note's opening words as code, in which they can mention nobody."""
    words = " ".join(note.text[: 10 * _QUOTED_CHARACTERS].replace("`", "").split())
    if len(words) > _QUOTED_CHARACTERS:
        words = words[:_QUOTED_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return f"{source_of(note)}: `{words}`"
