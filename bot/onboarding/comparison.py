"""Compares a release that relnote wrote with the one that the project published."""

from difflib import SequenceMatcher

from bot.change.kinds import Kind, kind_named
from bot.changelog.entries import Entry
from bot.model.values import value_class

_ALIKE = 0.6
_MOST_ENTRIES = 1_000


@value_class
class Comparison:
    pairs: list[tuple[Entry, Entry]]
    """Each published entry that was found, with the written one."""
    missed: list[Entry]
    surplus: list[Entry]

    @property
    def well_placed(self) -> int:
        return sum(_section(theirs) == _section(ours) for theirs, ours in self.pairs)


def compare(published: list[Entry], written: list[Entry]) -> Comparison:
    """Pair the entries by what they cite, or else by their words."""
    theirs, ours = published[:_MOST_ENTRIES], written[:_MOST_ENTRIES]
    pairs, missed, taken = [], [], set()
    for entry in theirs:
        cited = _cited(entry)
        same = [at for at, other in enumerate(ours) if cited & _cited(other)]
        same = same or [at for at, other in enumerate(ours) if at not in taken and _are_alike(entry, other)][:1]
        taken.update(same)
        if same:
            pairs.append((entry, ours[same[0]]))
        else:
            missed.append(entry)
    return Comparison(pairs, missed, [entry for at, entry in enumerate(ours) if at not in taken])


def _section(entry: Entry) -> object:
    """Name the entry's section, so that "Fixed" and "Bug fixes" are the same one."""
    name = (entry.parts.type or entry.place.section or "").lower()
    kind = kind_named(name.split())
    return name if kind is Kind.OTHER else kind


def _cited(entry: Entry) -> set[object]:
    return {*entry.parts.pulls, *entry.parts.issues}


def _are_alike(one: Entry, other: Entry) -> bool:
    words = SequenceMatcher(None, one.parts.text.lower().split()[:60], other.parts.text.lower().split()[:60])
    return words.quick_ratio() >= _ALIKE
