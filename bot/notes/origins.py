"""Finding a pull request's notes at all their origins, and what they say together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.model.origin import DESCRIPTION, Origin
from bot.model.pull import Pull
from bot.model.verdict import Status
from bot.notes.block import Block, Passage
from bot.notes.reading import Reading, digest_of, read_notes
from bot.settings.config import Config

Finder = Callable[[Pull, Config], Iterable[Reading]]
"""Picks the texts of a pull request that can hold notes, and reads each with `read_notes`."""

_STRONGEST_FIRST = (Status.ACTION_REQUIRED, Status.NOTE, Status.NONE, Status.MISSING)


def in_description(pull: Pull, config: Config) -> list[Reading]:
    return [read_notes(pull.body, config.dialect)]


# The description is always read, because it can say that no note is needed.
FINDERS: tuple[Finder, ...] = (in_description,)


@dataclass(frozen=True)
class PullNotes:
    """The readings of all origins, taken as one."""

    readings: tuple[Reading, ...]

    @cached_property
    def _by_origin(self) -> dict[Origin, Reading]:
        return {reading.origin: reading for reading in self.readings}

    def at(self, origin: Origin) -> Reading:
        return self._by_origin[origin]

    @property
    def description(self) -> Reading:
        return self.at(DESCRIPTION)

    def with_reading(self, new: Reading) -> "PullNotes":
        """A copy in which this reading replaces the one at its origin."""
        return PullNotes(tuple(new if old.origin == new.origin else old for old in self.readings))

    @cached_property
    def blocks(self) -> list[Block]:
        return [block for reading in self.readings for block in reading.blocks]

    @cached_property
    def entries(self) -> list[tuple[Block, Passage]]:
        """Each single note, with its block."""
        return [entry for reading in self.readings for entry in reading.entries]

    @cached_property
    def text(self) -> str | None:
        """The blocks as the author wrote them."""
        return "\n\n".join(block.text for block in self.blocks if block.text) or self.description.text

    @cached_property
    def note(self) -> str:
        """What would be published: no NONE, placeholder or comment."""
        return "\n\n".join(reading.note for reading in self.readings if reading.note)

    @property
    def digest(self) -> str:
        return digest_of(self.blocks)

    @property
    def status(self) -> Status:
        return min((reading.status for reading in self.readings), key=_STRONGEST_FIRST.index)


def find_notes(pull: Pull, config: Config, finders: Iterable[Finder] = FINDERS) -> PullNotes:
    return PullNotes(tuple(reading for find in finders for reading in find(pull, config)))
