"""All that a description says about its release note."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES
from bot.model.verdict import Status
from bot.notes.block import Block, Passage
from bot.notes.fences import fenced_blocks
from bot.notes.lines import BULLET, marked_lines
from bot.notes.meaning import requires_action
from bot.settings.dialect import Dialect
from bot.text.markdown import Source

NONE_COMMAND = "/release-note-none"


@dataclass(frozen=True)
class Reading:
    source: Source
    dialect: Dialect
    blocks: tuple[Block, ...]

    @property
    def text(self) -> str | None:
        """The blocks as the author wrote them."""
        written = "\n\n".join(block.text for block in self.blocks if block.text)
        return written or (NONE_COMMAND if self.has_none_command else None)

    @property
    def note(self) -> str:
        """What would be published: no NONE, placeholder or comment."""
        return "\n\n".join(block.content for block in self.blocks if block.has_note)

    @property
    def digest(self) -> str:
        """Changes when the note does, and only then."""
        written = [(block.type, block.text, bool(block.defect)) for block in self.blocks if block.text or block.is_none]
        return hashlib.sha256(ascii(written).encode()).hexdigest()[:16]

    @cached_property
    def has_none_command(self) -> bool:
        return bool(re.search(NONE_COMMAND, self.source.text, re.IGNORECASE)) and any(
            self.source.lines[line].strip().lower() == NONE_COMMAND for line in self.source.spoken_lines()
        )

    @cached_property
    def status(self) -> Status:
        """By the description alone: labels, exemptions and backports come on top."""
        if self.note:
            return Status.ACTION_REQUIRED if requires_action(self.note) else Status.NOTE
        if self.has_none_command or any(block.is_none for block in self.blocks):
            return Status.NONE
        left_empty = self.blocks and not any(block.content for block in self.blocks)
        return Status.NONE if left_empty and self.dialect.empty == "none" else Status.MISSING

    @cached_property
    def entries(self) -> list[tuple[Block, Passage]]:
        """Each single note, with its block."""
        return [(block, entry) for block in self.blocks if block.has_note for entry in self._entries(block.passage)]

    def _entries(self, passage: Passage) -> list[Passage]:
        bulleted = self.dialect.form == "line" and BULLET.match(passage.text)
        if not (bulleted or self.dialect.note_per_line):
            return [passage]
        source = self.source
        first, last = (source.position(offset)[0] - 1 for offset in passage.span)
        spans: list[list[int]] = []
        for line, text in zip(range(first, last + 1), passage.text.split("\n"), strict=True):
            start, end = max(source.starts[line], passage.span.start), min(source.line_end(line), passage.span.end)
            bullet = BULLET.match(source.text, start, end) if bulleted else None
            if spans and (not text[:1].strip() or (bulleted and not bullet) or text[:1].islower()):
                spans[-1][1] = end
            else:
                spans.append([bullet.end() if bullet else start, end])
        return [Passage.at(source, start, end) for start, end in spans]


def read_notes(body: str, dialect: Dialect) -> Reading:
    if len(body) > BODY_BYTES or len(body.encode(errors="replace")) > BODY_BYTES:
        raise UserError(f"The description is larger than the limit of {BODY_BYTES:,} bytes.")
    source = Source(body)
    find = fenced_blocks if dialect.form == "fence" else marked_lines
    return Reading(source, dialect, tuple(find(source, dialect)))
