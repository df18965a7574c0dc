"""Which heading an entry goes under."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.change.kinds import Kind, kind_by_verb, kind_named
from bot.notes.note import Note
from bot.release.entry import Entry

REST = "*"
_UNLISTED = "Other"
_OPENING_CHARACTERS = 200


@dataclass(frozen=True)
class Sections:
    kinds: Mapping[str, tuple[str | Kind, ...]]
    """Each heading with its kinds. An entry of several kinds goes under the first heading that has one.

    A word stands for itself alone, and a `Kind` for all of its names and verbs.
    """
    order: tuple[str, ...] = ()
    """The order on the page, where it is another."""
    guesses: bool = True
    """Where no kind fits, other labels and then the opening verb decide."""

    def group(self, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {heading: [] for heading in (*self.order, *self.kinds, _UNLISTED)}
        for entry in entries:
            groups[self.heading(entry)].append(entry)
        return {heading: group for heading, group in groups.items() if group}

    def heading(self, entry: Entry) -> str:
        heading = self.first_with(entry.kinds)
        if not heading and self.guesses:
            heading = self.first_with(entry.hints) or self._by_verb(entry)
        return heading or self.first_with([REST]) or _UNLISTED

    def first_with(self, names: Iterable[str]) -> str | None:
        """The first heading that takes one of the names."""
        words = set(map(_folded, names))
        return self._first_taking({*words, *(kind_named([word]) for word in words)})

    def _by_verb(self, entry: Entry) -> str | None:
        verb = Note(entry.text[:_OPENING_CHARACTERS]).verb
        return self._first_taking({verb.base, kind_by_verb(verb.base)}) if verb else None

    def _first_taking(self, wanted: set[str | Kind]) -> str | None:
        for heading, kinds in self.kinds.items():
            if any((_folded(kind) if isinstance(kind, str) else kind) in wanted for kind in kinds):
                return heading
        return None


def _folded(kind: str) -> str:
    return "-".join(kind.lower().split())
