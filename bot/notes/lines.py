"""Finding notes in dialects that put them on a marked line, or in bullets under it."""

import re

from bot.model.text import Span
from bot.notes.block import Block, Passage
from bot.notes.meaning import is_none, without_comments
from bot.settings.dialect import Dialect
from bot.text.markdown import Source
from bot.text.patterns import regex

# An unfinished sentence goes on in a line that opens in lower case, unless that is a field or a sign-off.
_WRAPPED = regex(r"((?:[^\r\n]*(?<![.! ]) *+\r?\n(?=[a-z])(?!\w+:? +(?:[@#]|https?://)|notes?:))*+[^\r\n]*+)")
_BULLETS_BELOW = regex(r"[^\r\n]*+\s*+([-*+][ \t][^\r\n]*+(?:\r?\n(?:[ \t]++\S|[-*+] )[^\r\n]*+)*+)")


def marked_lines(source: Source, dialect: Dialect) -> list[Block]:
    words = "|".join(re.escape(marker.rstrip(":")) for marker in dialect.markers)
    opening = re.compile(rf" {{0,3}}(?:\*\*)?(?:{words})(?:\*\*)?:(?:\*\*)?", re.IGNORECASE)
    blocks: list[Block] = []
    for line in source.spoken_lines():
        marker = opening.match(source.text, source.starts[line])
        if not marker or (blocks and marker.start() < blocks[-1].span.end):
            continue
        start, end = marker.end(), source.line_end(line)
        said = without_comments(source.text[start:end])
        if not is_none(said) and (note := (_WRAPPED if said else _BULLETS_BELOW).match(source.text, start)):
            start, end = note.span(1)
        blocks.append(Block(Span(marker.start(), end), Passage.at(source, start, end)))
    return blocks
