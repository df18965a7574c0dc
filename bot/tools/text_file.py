"""Note files that are text: all one note, or a piece of a changelog."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bot.change.kinds import is_kind_heading
from bot.changelog.outline import Part, as_markdown, changelog_markup, outline
from bot.changelog.patches import entry_block
from bot.model.text import Span
from bot.notes.block import NO_FIELDS, Block, Passage
from bot.notes.lines import BULLET
from bot.notes.note import Note
from bot.text.markdown import Source


def block_in(source: Source, start: int, end: int, fields: Note = NO_FIELDS) -> Block:
    return Block(Span(start, end), Passage.at(source, start, end, hanging=True), fields)


def whole_text(source: Source, fields: Note) -> Block:
    """Read a file that is all note. One that is a single bullet is an entry, with its references."""
    bullets = sum(bool(BULLET.match(line)) and line[0] != " " for line in source.lines)
    if bullets != 1 or not BULLET.match(source.lines[0]):
        return block_in(source, 0, len(source.text), fields)
    return _entry_in(source, source.starts[0], len(source.text), fields)


def _entry_in(source: Source, start: int, end: int, fields: Note) -> Block:
    """Read a bullet, and add its references to the fields."""
    entry = entry_block(source, span=Span(start, end))
    cited = entry.fields
    pulls = tuple(dict.fromkeys(fields.pulls + cited.pulls))
    fields = replace(fields, pulls=pulls, issues=fields.issues + cited.issues, authors=cited.authors)
    return replace(entry, fields=fields, is_entry=False)


def parts_of(source: Source, path: str) -> list[Part]:
    """Split a file into headings, bullets, paragraphs and comments. A line such as "Fixed:" is a heading too."""
    parts = list(outline(as_markdown(source.lines, changelog_markup(source.text, path))))
    for part in parts:
        if part.kind == "paragraph" and part.lines[0].rstrip("* ").endswith(":") and is_kind_heading(title_of(part)):
            part.kind = "heading" if len(part.lines) == 1 else part.kind
    return parts


def title_of(heading: Part) -> str:
    return heading.lines[0].strip("#*: \t")


def listed_notes(source: Source, parts: list[Part], fields: Note = NO_FIELDS) -> Iterator[Block]:
    """Read each bullet, and each run of other text, as a note whose type is the heading above it."""
    openings: list[Part] = []
    for part in parts:
        is_text = part.kind not in ("heading", "bullet", "comment")
        if not is_text or not openings or openings[-1].kind in ("heading", "comment"):
            openings.append(part)
    edges = [*(source.starts[part.first] for part in openings), len(source.text)]
    for part, (start, end) in zip(openings, pairwise(edges), strict=True):
        if part.kind == "heading":
            fields = replace(fields, type=title_of(part).lower())
        elif part.kind != "comment":
            yield (_entry_in if part.kind == "bullet" else block_in)(source, start, end, fields)
