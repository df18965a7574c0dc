"""One repository's earlier notes, and the indexes over them. Each is built, and imported, on first use."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, Self

from bot.model.earlier import EarlierNote, Similar
from bot.text.versions import recency

if TYPE_CHECKING:
    from bot.history.names import Names
    from bot.history.search import Search
    from bot.history.statements import Claim
    from bot.history.vocabulary import Vocabulary

MOST_RELATED = 200


class History:
    def __init__(self, notes: Iterable[EarlierNote] = ()) -> None:
        self.notes = tuple(sorted(notes, key=recency, reverse=True))
        """Unreleased notes, then the others from the newest release back."""

    def similar(self, text: str, limit: int = 5, exclude: frozenset[int] = frozenset()) -> tuple[Similar, ...]:
        """The closest notes, best first, leaving out those of the excluded pull requests."""
        if not self.notes:
            return ()
        closest = (Similar(self.notes[at], score) for at, score in self.search.closest(text, limit + len(exclude)))
        return tuple(each for each in closest if each.note.pr not in exclude)[:limit]

    def mentioning(self, name: str) -> list[EarlierNote]:
        """The latest notes that have this identifier, newest first."""
        return [self.notes[at] for at in self.names.mentions(name)[:MOST_RELATED]]

    def claims_about(self, claim: "Claim") -> list[tuple["Claim", EarlierNote]]:
        """The latest of what earlier notes say has happened to a subject of the same name, newest first."""
        return self._claims.get(claim.key, [])[:MOST_RELATED]

    @cached_property
    def unreleased(self) -> "History":
        """The notes that have not shipped, which a search of all would bury under older ones like them."""
        notes = tuple(takewhile(lambda note: note.release is None, self.notes))
        return self if len(notes) == len(self.notes) else History(notes)

    def warmed(self) -> Self:
        """Build every index now, so that no review has to."""
        if self.notes:
            _ = self.search, self.vocabulary, self.names, self._claims
            _ = self.unreleased.notes and self.unreleased.search
        return self

    @cached_property
    def search(self) -> "Search":
        from bot.history.search import Search

        return Search([note.text for note in self.notes])

    @cached_property
    def names(self) -> "Names":
        from bot.history.names import Names

        return Names([note.text for note in self.notes])

    @cached_property
    def _claims(self) -> dict[str, list[tuple["Claim", EarlierNote]]]:
        from bot.history.statements import claims_in

        claims: dict[str, list[tuple[Claim, EarlierNote]]] = {}
        for note in self.notes:
            for claim in claims_in(note.text):
                claims.setdefault(claim.key, []).append((claim, note))
        return claims

    @cached_property
    def vocabulary(self) -> "Vocabulary":
        from bot.history.vocabulary import Vocabulary

        return Vocabulary(self.notes)
