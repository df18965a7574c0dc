"""Finds a pull request's notes at all their origins, and what they say together."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cached_property

from bot.model.origin import TITLE, Origin
from bot.model.pull import Pull
from bot.model.text import fingerprint
from bot.model.values import value_class
from bot.model.verdict import Status
from bot.notes.block import Block
from bot.notes.note import Note
from bot.notes.reading import NONE_COMMAND, NoteFormat, Reading, digest_of, read_notes
from bot.origins.commit import marked, read_commit
from bot.origins.diff import earlier_fragments, in_diff
from bot.origins.waivers import waiver
from bot.settings.config import Config
from bot.settings.dialect import Dialect

_STRONGEST_FIRST = (Status.ACTION_REQUIRED, Status.NOTE, Status.NONE, Status.MISSING)


@value_class
class PullNotes:
    """The readings of all origins, taken as one."""

    readings: tuple[Reading, ...]
    """The description is always there, and first, because it can say that no note is needed."""
    commit: Note
    """What the title and the description say as a commit's message."""
    description_counts: bool
    retouched: tuple[Reading, ...]
    """Earlier note files that are edited or renamed beside these. Only their form is checked."""

    @cached_property
    def _by_origin(self) -> dict[Origin, Reading]:
        return {reading.origin: reading for reading in self.readings + self.retouched}

    def __iter__(self) -> Iterator[Note]:
        if self.is_title and self.entries:
            return iter([self.commit])
        return iter(marked([entry.note for entry in self.entries], self.commit))

    def at(self, origin: Origin) -> Reading:
        return self._by_origin[origin]

    @property
    def description(self) -> Reading:
        return self.readings[0]

    def with_reading(self, new: Reading) -> "PullNotes":
        """Make a copy in which this reading replaces the one at its origin."""
        return replace(self, readings=tuple(new if old.origin == new.origin else old for old in self.readings))

    @property
    def is_title(self) -> bool:
        """Tell whether the title stands as the note."""
        return TITLE in self._by_origin

    @property
    def path(self) -> str | None:
        """Give the first file that holds a note, or an empty place for one."""
        return next((block.origin.path for block in self.blocks if block.origin.path), None)

    @property
    def need_file(self) -> bool:
        """Tell whether a new wording must go into a file: in the description it would not count, or be a second."""
        return bool(self.path) or not self.description_counts

    @property
    def is_mended(self) -> bool:
        """Tell whether the notes in files are earlier ones, which the pull request only mends."""
        return any(not reading.origin.is_new for reading in self.readings)

    @property
    def is_misplaced(self) -> bool:
        """Tell whether the only note is in the description, where this project's releases would not find it."""
        is_alone = not any(reading.status.has_note for reading in self.readings[1:])
        return not self.description_counts and bool(self.description.note) and is_alone

    @cached_property
    def _reviewed(self) -> tuple[Reading, ...]:
        """List the readings to review. A description whose note does not count is among them if that is alone."""
        has_say = self.description_counts or self.is_misplaced or not self.description.note
        return self.readings if has_say else self.readings[1:]

    @cached_property
    def blocks(self) -> list[Block]:
        return [block for reading in self._reviewed for block in reading.blocks]

    @cached_property
    def entries(self) -> list[Block]:
        """List a block for each single note."""
        return [entry for reading in self._reviewed for entry in reading.entries]

    @cached_property
    def text(self) -> str | None:
        """Give the blocks as the author wrote them."""
        written = "\n\n".join(block.text for block in self.blocks if block.text)
        return written or (NONE_COMMAND if self.description.has_none_command else None)

    @cached_property
    def note(self) -> str:
        """Give what would be published: no NONE, placeholder or comment."""
        return "\n\n".join(reading.note for reading in self._reviewed if reading.note)

    @cached_property
    def digest(self) -> str:
        """Hash all that would be published: the words, and after a dot the notes' other fields."""
        # Leaving out the defaults keeps the stored digests true when a field is added.
        defaults = {field.name: field.default for field in fields(Note) if field.name not in ("text", "origin")}
        given = [{name: vars(note)[name] for name in defaults if vars(note)[name] != defaults[name]} for note in self]
        return f"{digest_of(self.blocks)}.{fingerprint(json.dumps(given, sort_keys=True))}"

    @property
    def status(self) -> Status:
        if self.is_misplaced:
            return Status.MISSING
        return min((reading.status for reading in self._reviewed), key=_STRONGEST_FIRST.index)


def find_notes(pull: Pull, config: Config, given: Sequence[Reading] = (), template: str = "") -> PullNotes:
    """Read the pull request's notes, unless their readings are given."""
    readings = tuple(given or _readings(pull, config))
    retouched = earlier_fragments(pull, config, but={reading.origin.path for reading in readings})
    commit = read_commit(pull.title, readings[0], config, template)
    # Where the title is the note, a block in the description always takes its place.
    return PullNotes(readings, commit, not {"description", "title"}.isdisjoint(config.notes.origins), retouched)


def _readings(pull: Pull, config: Config) -> list[Reading]:
    description, in_files = read_notes(pull.body, config.dialect), in_diff(pull, config)
    # The title is the note of last resort: anything that says more, or that none is needed, comes first.
    has_spoken = description.has_none_command or any(block.is_written for block in description.blocks)
    if "title" not in config.notes.origins or in_files or has_spoken or pull.has_label(config.labels.none):
        return [description, *in_files]
    title = read_notes(pull.title, Dialect(), TITLE, NoteFormat(lambda source, _: [Block.at(source, *source.whole)]))
    return [description, title] if pull.title.strip() and not waiver(pull, config) else [description]
