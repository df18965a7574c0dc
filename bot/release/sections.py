"""Which heading an entry goes under."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.notes.note import Note
from bot.release.entry import Entry

REST = "*"
_UNLISTED = "Other"
_OPENING_CHARACTERS = 200


@dataclass(frozen=True)
class Sections:
    kinds: Mapping[str, tuple[str, ...]]
    """Each heading with its kinds. An entry of several kinds goes under the first heading that has one."""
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
            heading = self.first_with(entry.hints) or self.first_with(_opening_verb(entry))
        return heading or self.first_with([REST]) or _UNLISTED

    def first_with(self, kinds: Iterable[str]) -> str | None:
        wanted = set(map(_folded, kinds))
        return next((heading for heading, own in self.kinds.items() if wanted & set(map(_folded, own))), None)


def _folded(kind: str) -> str:
    return "-".join(kind.lower().split())


def _opening_verb(entry: Entry) -> list[str]:
    verb = Note(entry.text[:_OPENING_CHARACTERS]).verb
    return [verb.base] if verb else []
