"""A long Markdown text as a stream of its headings, top-level list items and paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock

# The parser's tokens take many times the memory of their text, so it gets this many lines at a time.
WINDOW = 4_000

_DEEPEST_LEVEL = 10
_MARKER = re.compile(r" {0,3}(?:[-*+]|\d{1,9}[.)])(?:[ \t]{1,4}(?![ \t])|[ \t]|$)")

PartKind = Literal["heading", "bullet", "numbered", "paragraph", "html", "other"]
_KINDS: dict[str, PartKind] = {"paragraph_open": "paragraph", "html_block": "html"}


@dataclass(slots=True)
class Part:
    kind: PartKind
    lines: list[str]
    level: int = 0
    """Of a heading, whose one line is its title."""
    children: list[int] = field(default_factory=list)
    """Where in the lines of a list item each item under it begins."""
    first: int = 0
    """The line on which it begins, counted from 0."""


def outline(lines: list[str]) -> Iterator[Part]:
    at = 0
    while at < len(lines):
        window = lines[at : at + WINDOW]
        parts = list(_parse(window))
        for part in parts:
            part.first += at
        # The last part may go on past the window, so it is read again with the next.
        at = parts.pop().first if at + WINDOW < len(lines) and len(parts) > 1 else at + WINDOW
        yield from parts


def item_text(lines: list[str]) -> str:
    """A list item without its marker and indentation."""
    marker = _MARKER.match(lines[0])
    width = marker.end() if marker else 0
    rest = [line.replace("\t", "    ", 1) if line.startswith("\t") else line for line in lines[1:]]
    indents = [len(line) - len(line.lstrip(" ")) for line in rest]
    cut = min([max(width, 2), *(indent for indent, line in zip(indents, rest, strict=True) if 0 < indent < len(line))])
    body = (line[min(indent, cut) :] for indent, line in zip(indents, rest, strict=True))
    return "\n".join([lines[0][width:], *body]).strip()


def _parse(lines: list[str]) -> Iterator[Part]:
    # krel writes " - " over lines indented by two, which CommonMark would leave outside the item.
    tokens = _PARSER.parse("\n".join(line[1:] if line.startswith((" - ", " * ")) else line for line in lines))
    item: Part | None = None
    for index, token in enumerate(tokens):
        if not token.map:
            continue
        first, last = token.map
        if token.type == "list_item_open":
            if token.level == 1 and item is not None:
                item = Part("bullet" if token.markup in "-*+" else "numbered", lines[first:last], first=first)
                yield item
            elif token.level == 3 and item:
                item.children.append(first - item.first)
        elif token.level == 0 and token.type.endswith("list_open"):
            item = Part("other", [])
        elif token.level == 0:
            item = None
            if token.type == "heading_open":
                yield Part("heading", [tokens[index + 1].content], int(token.tag[1]), first=first)
            else:
                yield Part(_KINDS.get(token.type, "other"), lines[first:last], first=first)


def _not_too_deep(rule: RuleFuncBlockType) -> RuleFuncBlockType:
    """Limit how deep a rule nests. At its own limit the parser gives up on the rest of the text."""

    def limited(state: StateBlock, first: int, last: int, silent: bool) -> bool:
        return (silent or state.level < _DEEPEST_LEVEL) and rule(state, first, last, silent)

    return limited


_PARSER = MarkdownIt("commonmark").disable(["inline", "text_join", "reference"])
_PARSER.block.ruler.at("list", _not_too_deep(rules_block.list_block), {"alt": ["paragraph", "blockquote"]})
_PARSER.block.ruler.at(
    "blockquote", _not_too_deep(rules_block.blockquote), {"alt": ["paragraph", "blockquote", "list"]}
)
