"""One repository's earlier notes, and the indexes over them. Each is built, and imported, on first use."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Self

from bot.history.versions import recency
from bot.model.earlier import EarlierNote, Similar

if TYPE_CHECKING:
    from bot.history.search import Search
    from bot.history.vocabulary import Vocabulary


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

    def warmed(self) -> Self:
        """Build every index now, so that no review has to."""
        if self.notes:
            _ = self.search, self.vocabulary
        return self

    @cached_property
    def search(self) -> "Search":
        from bot.history.search import Search

        return Search([note.text for note in self.notes])

    @cached_property
    def vocabulary(self) -> "Vocabulary":
        from bot.history.vocabulary import Vocabulary

        return Vocabulary(self.notes)
