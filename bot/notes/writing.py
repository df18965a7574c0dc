"""Writing whole blocks, in the project's dialect, and changing nothing else."""

import re
from typing import NamedTuple, Self

from bot.model.errors import UserError
from bot.model.text import Edit, apply_edits
from bot.model.verdict import Status
from bot.notes.block import NO_FIELDS, Block, Defect, Passage
from bot.notes.meaning import is_none
from bot.notes.note import Note
from bot.notes.reading import Reading
from bot.settings.dialect import Dialect
from bot.text.markdown import BULLET, fence_for


class Wording(NamedTuple):
    """A note to write. With no type or audience, it keeps those of the block that it replaces."""

    text: str
    type: str | None = None
    audience: str | None = None

    @classmethod
    def of(cls, block: Block, text: str) -> Self:
        """Give the text the block's type and audience."""
        return cls(text, block.type, *block.fields.audiences[:1])


def render_block(
    text: str, dialect: Dialect, note_type: str | None = None, audience: str | None = None, old: Note = NO_FIELDS
) -> str:
    """Write a block. It keeps the credit that follows the audience of the `old` note, which it replaces."""
    if is_none(text):
        text, note_type = ("", dialect.none_type) if dialect.none_type else (dialect.none, note_type)
    if dialect.form == "line":
        return dialect.markers[0].rstrip(":") + (":\n" if BULLET.match(text) else ": ") + text
    fence = fence_for(text)
    info = f"{dialect.marker(note_type, audience)} {old.credit}".rstrip()
    return f"{fence}{info}\n{text}\n{fence}"


def rewritten(reading: Reading, block: Block, note: Wording, extra_types: tuple[str, ...]) -> Edit:
    """Make the edit that replaces the block by a well-formed one with this note.

    The block keeps its type if that is the dialect's or one of `extra_types`.
    """
    source, dialect = reading.source, reading.dialect
    kept_type = block.type if block.type in dialect.types + extra_types and not block.none_by_type else None
    audience = note.audience or next(iter(block.fields.audiences), None)
    rendered = render_block(note.text, dialect, note.type or kept_type, audience, block.fields)
    lead = source.before(block.span.start)
    if block.defect in (Defect.TEXT_BEFORE, Defect.UNDER_HTML):
        rendered, lead = ("\n\n" if lead.strip() else "\n") + rendered, ""
    if source.text[block.span.end : block.span.end + 1].strip("\r\n"):
        rendered += "\n"
    # Inside a list item, every line keeps the item's indentation.
    return Passage("", block.span, re.sub(r"\S", " ", lead)).replaced(source, rendered)


def with_notes(reading: Reading, notes: list[Wording], extra_types: tuple[str, ...] = ()) -> str:
    """Return the text with these notes in place of what its blocks hold. Refuse if they would not read back."""
    source, dialect = reading.source, reading.dialect
    if not dialect.typed_fence and len(notes) > 1:
        notes = [Wording("\n\n".join(note.text for note in notes))]
    blocks = [block for block in reading.blocks if block.is_written] or reading.blocks[:1]
    rendered = [render_block(note.text, dialect, note.type, note.audience) for note in notes]
    added = "\n\n".join(rendered[len(blocks) :]).replace("\n", source.eol)
    gap = source.eol * 2
    edits = [rewritten(reading, block, note, extra_types) for block, note in zip(blocks, notes, strict=False)]
    edits += [Edit.delete(*block.span) for block in blocks[len(notes) :]]
    if blocks:
        candidates = [[*edits, Edit.insert(blocks[-1].span.end, gap + added if added else "")]]
    else:
        # After a fence or comment that is never closed, only the top of the description renders.
        at_end = Edit.insert(len(source.text), (gap if source.text.strip() else "") + added)
        candidates = [[at_end], [Edit.insert(source.starts[0], added + gap)]]
    given = " ".join(note.text for note in notes if not is_none(note.text))
    for candidate in candidates:
        result = reading.reread(apply_edits(source.text, candidate))
        written = " ".join(block.text for block in result.blocks if not block.is_none and block.content)
        if written.split() == given.split() and (given or result.status is Status.NONE):
            return result.source.text
    raise UserError("That text would not read back whole as this project's release note. Edit the description.")
