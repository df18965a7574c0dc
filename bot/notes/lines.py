"""Finding notes in dialects that put them on a marked line, or in bullets under it."""

import re

from bot.model.text import Span
from bot.notes.block import Block, Passage
from bot.notes.meaning import is_none, without_comments
from bot.settings.dialect import Dialect
from bot.text.markdown import Source

_SIGN_OFF = re.compile(r"\w+:? +(?:[@#]|https?://)")
BULLET = re.compile(r"[ \t]*[-*+][ \t]+")


def marked_lines(source: Source, dialect: Dialect) -> list[Block]:
    words = "|".join(re.escape(marker.rstrip(":")) for marker in dialect.markers)
    opening = re.compile(rf" {{0,3}}(?:\*\*)?(?:{words})(?:\*\*)?:(?:\*\*)?", re.IGNORECASE)
    blocks: list[Block] = []
    for line in source.spoken_lines():
        marker = opening.match(source.lines[line])
        if not marker or (blocks and source.starts[line] < blocks[-1].span.end):
            continue
        start, end = source.starts[line] + marker.end(), source.line_end(line)
        if said := without_comments(source.text[start:end]):
            end = end if is_none(said) else _wrapped_end(source, line, opening)
        elif bullets := _bullets_under(source, line):
            start, end = bullets
        blocks.append(Block(Span(source.starts[line], end), Passage.at(source, start, end)))
    return blocks


def _wrapped_end(source: Source, line: int, opening: re.Pattern[str]) -> int:
    """Find where a note ends. An unfinished sentence goes on in a line that opens in lower case and is no sign-off."""
    while line + 1 < len(source.lines) and source.lines[line + 1][:1].islower():
        following = source.lines[line + 1]
        if source.lines[line].rstrip().endswith((".", "!")) or opening.match(following) or _SIGN_OFF.match(following):
            break
        line += 1
    return source.line_end(line)


def _bullets_under(source: Source, line: int) -> Span | None:
    lines = source.lines
    first = line + 1
    while first < len(lines) and not lines[first].strip():
        first += 1
    if first == len(lines) or not BULLET.match(lines[first]):
        return None
    last = first
    while last + 1 < len(lines) and lines[last + 1].strip() and re.match(r"[ \t]|[-*+] ", lines[last + 1]):
        last += 1
    return Span(source.starts[first], source.line_end(last))
