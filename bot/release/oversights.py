"""What a release manager meant to have an effect, and that had none."""

from collections.abc import Iterable, Iterator, Sequence

from bot.model.errors import did_you_mean
from bot.release.entry import Entry
from bot.release.maps import Maps
from bot.release.sections import REST, Sections
from bot.text.sentences import series

_MOST_NAMED = 10


def unused_maps(maps: Maps, numbers: Iterable[int | None]) -> Iterator[str]:
    """Warns of maps for pull requests outside the release. One that withholds a note has its way regardless."""
    known = set(numbers)
    unused = sorted(number for number, it in maps.items() if number not in known and not it.do_not_publish)
    if unused:
        yield f"{_named(unused)}: Not in this release, so the map is not used."


def unknown_kinds(entries: Iterable[Entry], sections: Sections) -> Iterator[str]:
    """Warns of kinds that no section takes, in a form that does not go on to the labels and the opening verb."""
    if sections.guesses:
        return
    strays: dict[tuple[str, str], list[int | None]] = {}
    for entry in entries:
        if entry.kinds and not entry.action_required and not sections.first_with(entry.kinds):
            strays.setdefault((entry.kinds[0], sections.heading(entry)), []).append(entry.number)
    known = [kind for kinds in sections.kinds.values() for kind in kinds if isinstance(kind, str) and kind != REST]
    for (kind, heading), numbers in strays.items():
        yield f'{_named(numbers)}: Under {heading}: no section has the kind "{kind[:60]}".{did_you_mean(kind, known)}'


def _named(numbers: Sequence[int | None]) -> str:
    return series((f"#{number}" for number in dict.fromkeys(numbers)), most=_MOST_NAMED)
