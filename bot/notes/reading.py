"""Reading the notes at one origin."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain

from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES
from bot.model.origin import DESCRIPTION, Origin
from bot.model.text import Edit, fingerprint
from bot.model.values import value_class
from bot.model.verdict import Status
from bot.notes.block import Block, Fault, Passage
from bot.notes.fences import fenced_blocks
from bot.notes.lines import marked_lines
from bot.notes.meaning import requires_action, without_comments
from bot.notes.note import Note
from bot.settings.dialect import Dialect
from bot.text.markdown import BULLET, Source
from bot.text.patterns import regex

NONE_COMMAND = "/release-note-none"
_TAG = regex(r"[-* ]*\[([^\]]*)\]")
_BREAKING = regex(r"(?<!non.)breaking", re.IGNORECASE)


@value_class
class NoteFormat:
    """The reader and the writer for one way to keep notes in a text."""

    read: Callable[[Source, Dialect], Iterable[Block | Fault]]
    """Finds the blocks, in order, and any faults. It runs again after each edit."""
    write: Callable[[Passage, Source, str], Edit] = Passage.replaced
    """Puts other text in a passage's place. A format needs its own only to quote or escape that text."""


def _marked_blocks(source: Source, dialect: Dialect) -> list[Block]:
    return fenced_blocks(source, dialect) if dialect.form == "fence" else marked_lines(source, dialect)


MARKED_BLOCKS = NoteFormat(_marked_blocks)
"""Markdown in which the dialect's fences or lines mark the notes, as in a description."""


@value_class
class Reading:
    """The text at one origin, and the blocks found in it."""

    source: Source
    dialect: Dialect
    blocks: tuple[Block, ...]
    origin: Origin
    format: NoteFormat
    faults: tuple[Fault, ...]

    @property
    def problem(self) -> str | None:
        """Why a file that should hold a note gives none."""
        return self.faults[0].message if self.faults and not self.blocks else None

    def reread(self, text: str) -> "Reading":
        """Read the same origin again, now that it holds this text."""
        return read_notes(text, self.dialect, self.origin, self.format)

    def keeps_fields_of(self, before: "Reading") -> bool:
        """Tell whether an edit of a note file has changed its words alone, and has brought no new fault."""
        old, new = ([block.fields for block in each.blocks if not block.is_entry] for each in (before, self))
        known = {fault.message for fault in before.faults}
        return not self.origin.path or (old == new and all(fault.message in known for fault in self.faults))

    @property
    def note(self) -> str:
        """What would be published: no NONE, placeholder or comment."""
        return "\n\n".join(block.content for block in self.blocks if block.has_note)

    @cached_property
    def has_none_command(self) -> bool:
        if self.origin != DESCRIPTION or NONE_COMMAND not in self.source.text.lower():
            return False
        return any(line.strip().lower() == NONE_COMMAND for line in self.source.spoken_lines().values())

    @cached_property
    def status(self) -> Status:
        """The status by this text alone. Labels, exemptions and backports come on top."""
        if self.note:
            is_urgent = requires_action(self.note, self.dialect.breaking_requires_action)
            return Status.ACTION_REQUIRED if is_urgent else Status.NOTE
        if self.problem:
            return Status.NOTE  # It is there, although it cannot be shown.
        if self.has_none_command or any(block.is_none for block in self.blocks):
            return Status.NONE
        left_empty = self.blocks and not any(block.content for block in self.blocks)
        return Status.NONE if left_empty and self.dialect.empty == "none" else Status.MISSING

    @cached_property
    def entries(self) -> list[Block]:
        """A block for each single note. Its passage is the words alone, and its fields take in their marks."""
        return [
            replace(block, passage=entry, wording=None, fields=self._marked(block.fields, without_comments(entry.text)))
            for block in self.blocks
            if block.has_note
            for entry in self._entries(block.wording or block.passage)
        ]

    def _marked(self, note: Note, text: str) -> Note:
        """Add the type that a tag such as `[BUGFIX]` gives, and whether the type or the words say that it breaks."""
        tag = self.dialect.types and not self.dialect.typed_fence and _TAG.match(text)
        note_type = tag[1] if tag else note.type
        is_marked = _BREAKING.search(note_type or "") or requires_action(text, self.dialect.breaking_requires_action)
        return replace(note, type=note_type, is_breaking=note.is_breaking or bool(is_marked))

    def _entries(self, passage: Passage) -> list[Passage]:
        """Split a block into its notes, where the dialect has one for each bullet or line."""
        bullet = self.dialect.form == "line" and BULLET.match(passage.text)
        if not (bullet or self.dialect.note_per_line):
            return [passage]
        # A line that is indented, or that opens in lower case, goes on from the one above.
        gap = re.compile(rf"[\r\n]{passage.margin}" + (r"[-*+][ \t]+" if bullet else r"(?=[^\sa-z])"))
        start, end = passage.span
        gaps = (found.span() for found in gap.finditer(self.source.text, start, end))
        edges = [start + (bullet.end() if bullet else 0), *chain(*gaps), end]
        return [Passage.at(self.source, *span) for span in zip(edges[::2], edges[1::2], strict=True)]


def digest_of(blocks: Iterable[Block]) -> str:
    """Hash the blocks' types and texts. Version 0.2.0 stored this alone as a note's digest, so it must not change."""
    return fingerprint(
        [
            (None if block.is_entry else block.type, block.signed_text or block.text, bool(block.defect))
            for block in blocks
            if block.text or block.is_none
        ]
    )


def read_notes(
    body: str, dialect: Dialect, origin: Origin = DESCRIPTION, note_format: NoteFormat = MARKED_BLOCKS
) -> Reading:
    """Find the notes in the text at an origin, by default a description."""
    if len(body.encode(errors="replace")) > BODY_BYTES:
        raise UserError(f"{origin.path or 'The ' + origin.kind} is larger than the limit of {BODY_BYTES:,} bytes.")
    source = Source(body)
    found = list(note_format.read(source, dialect))
    blocks = tuple(replace(each, origin=origin) for each in found if isinstance(each, Block))
    faults = tuple(each for each in found if isinstance(each, Fault))
    return Reading(source, dialect, blocks, origin, note_format, faults)
