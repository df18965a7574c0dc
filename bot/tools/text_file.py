"""Note files that are a piece of a changelog."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bot.changelog.document import Changelog, Section
from bot.notes.block import NO_FIELDS, Block
from bot.notes.note import Note
from bot.text.markdown import Source


def sections_of(source: Source, name: str) -> list[Section]:
    return [section for release in Changelog(source.text, name) for section in release.sections]


def listed_notes(source: Source, sections: list[Section], fields: Note = NO_FIELDS) -> Iterator[Block]:
    """Read each bullet, and each run of other text, as a note whose type is the heading above it."""
    starts = [*source.starts, len(source.text)]
    sections[-1].end = len(source.lines)  # Link definitions at the end belong to the last note.
    for section in sections:
        typed = replace(fields, type=section.heading.name.lower() or fields.type)
        later = (
            part
            for above, part in pairwise(section.parts)
            if part.kind in ("bullet", "comment") or above.kind == "comment"
        )
        openings = [*section.parts[:1], *later]
        for part, (start, end) in zip(
            openings, pairwise([*(part.first for part in openings), section.end]), strict=True
        ):
            if part.kind != "comment":
                yield (Block.listed if part.kind == "bullet" else Block.at)(source, starts[start], starts[end], typed)
