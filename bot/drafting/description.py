"""What the author wrote about the change: the sentences of a description, without its template."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.notes.meaning import is_none, is_placeholder
from bot.notes.reading import Reading
from bot.text.markdown import Leaf, Source, without_html_comments

_MOST_SENTENCES = 60
_MOST_LEAVES = 400
_LONGEST_PARAGRAPH = 3_000

_HEADING = re.compile(r"\*\*([^*]{1,120})\*\*(?::|\s*$|(?<=[:?]\*\*)| *\*\()|([A-Z][\w /']{2,40}):\s*$")
_ASIDE = re.compile(
    r"review|\btest|checklist|check list|\bissues?\b(?! description)|documentation|\bdocs\b|release.?note|user.facing"
    r"|type of|\bkind\b|categor|screenshot|milestone|reference|related|alternative|trade-?off|verif|\bnotes?\b|todo"
    r"|follow.?up|future|out of scope|picture|disclosure|reproduc|\bareas?\b",
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(
    r"/[a-z-]+(?:\s|$)|\[[ xX]\]|\||!\[|<|~~|(?:cc|x?refs?|ptal|kep|[a-z-]+-by|change-id|breaking[ -]change)\b[: ]"
    r"|(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? *(?:\S*#\d*|https?://\S+)[\s.,]*$",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)])(?: +|$)")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]*+\)")
_SENTENCE = re.compile(r"(?:`[^`]*+`|\b(?:e\.g|i\.e|vs|etc|cf)\.|[^.!?]|[.!?](?! |$))++[.!?]?")
_BREAKING = re.compile(r"^BREAKING[ -]CHANGE: *(.+(?:\n(?![\w-]+: |[`#]).+){0,5})", re.MULTILINE)


def described(reading: Reading, template: str) -> list[str]:
    """Less the notes, which in some dialects are lines of prose."""
    text = reading.source.text
    if reading.dialect.form == "line":
        for block in reversed(reading.blocks[:_MOST_SENTENCES]):
            text = text[: block.span.start] + text[block.span.end :]
    return sentences_in(reading.source if text is reading.source.text else Source(text), template)


def sentences_in(source: Source, template: str = "") -> list[str]:
    boilerplate = {_bare(line) for line in template.splitlines()}
    found = (it.strip() for text in _paragraphs(source, boilerplate) for it in _SENTENCE.findall(_plain(text)))
    return list(islice(filter(None, found), _MOST_SENTENCES))


def breaking_change(text: str, template: str) -> str:
    """What a conventional commit's footer says."""
    footer = _BREAKING.search(without_html_comments(text))
    said = _plain(footer[1][:_LONGEST_PARAGRAPH]) if footer and footer[0].strip() not in template else ""
    return "" if is_none(said) or is_placeholder(said) else said


def _paragraphs(source: Source, boilerplate: set[str]) -> Iterator[str]:
    is_aside = False
    for leaf in source.leaves[:_MOST_LEAVES]:
        if leaf.info.strip() == "commit-message":
            yield " ".join(_lines(source, leaf)[1:-1])
        if leaf.quoted or leaf.kind not in ("text", "heading") or source.is_hidden(source.starts[leaf.first]):
            continue
        lines = _lines(source, leaf)
        if leaf.kind == "heading":
            is_aside = _is_aside(lines[0])
            continue
        bullet = _BULLET.match(lines[0])
        lines[0] = lines[0][bullet.end() if bullet else 0 :]
        kept = ""
        for line in lines:
            if not bullet and (heading := _HEADING.match(line)):
                is_aside, line = _is_aside(heading[1] or heading[2]), line[heading.end() :].strip()
            if line and not is_aside and not _NOT_PROSE.match(line) and _bare(line) not in boilerplate:
                # A short line that is followed by a capital was ended on purpose, not wrapped.
                was_ended = kept[-1:].isalnum() and re.match(r"[A-Z][a-z]+ ", line) and not _wrapped(lines)
                kept += (". " if was_ended else " ") + line
        yield kept


def _lines(source: Source, leaf: Leaf) -> list[str]:
    text = without_html_comments(source.span(leaf).of(source.text)[:_LONGEST_PARAGRAPH])
    return [line.strip() for line in text.splitlines()] or [""]


def _wrapped(lines: list[str]) -> bool:
    return all(55 < len(line) <= 80 for line in lines[:-1])


def _is_aside(heading: str) -> bool:
    return bool(_ASIDE.search(heading))


def _bare(line: str) -> str:
    return " ".join(re.findall(r"\w+", line.lower()))


def _plain(text: str) -> str:
    return " ".join(_LINK.sub(r"\1", text).replace("**", "").split())
