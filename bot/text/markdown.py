"""Markdown's structure as positions in the source, which is what an edit needs."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from bot.model.text import Edit, Span, Word, apply_edits
from bot.model.values import value_class
from bot.text.patterns import regex

LINE_END = regex(r"\r\n|\r|\n")
BULLET = regex(r"[ \t]*[-*+][ \t]+")

LeafKind = Literal["text", "heading", "fence", "indented", "html"]
InlineKind = Literal["code", "html", "autolink", "link"]

_LEAVES: dict[str, LeafKind] = {
    "paragraph_open": "text",
    "heading_open": "heading",
    "fence": "fence",
    "code_block": "indented",
    "html_block": "html",
}
# GitHub does not show these as the author's own words.
_HIDING_TAG = regex(r"<!--|<(blockquote|pre|code)\b", re.IGNORECASE)
# The inline parser is not linear on every input, so a longer paragraph is taken as plain text.
LONGEST_PARAGRAPH = 10_000


@value_class
class Leaf:
    """A paragraph, heading, code block or HTML block, over lines `first` to `last - 1`, counted from 0."""

    kind: LeafKind
    first: int
    last: int
    quoted: bool = False
    fence: str = ""
    info: str = ""


class Source:
    """A Markdown text with its lines and blocks."""

    def __init__(self, text: str) -> None:
        self.text = text
        start = int(text.startswith("\ufeff"))
        self.lines = LINE_END.split(text[start:])
        self.starts = [start, *map(re.Match.end, LINE_END.finditer(text))]
        self.whole = Span(start, len(text))
        """All of it but a byte-order mark."""

    @cached_property
    def eol(self) -> str:
        match = LINE_END.search(self.text)
        return match[0] if match else "\n"

    def line_end(self, line: int) -> int:
        return self.starts[line] + len(self.lines[line])

    def span(self, leaf: Leaf) -> Span:
        return Span(self.starts[leaf.first], self.line_end(leaf.last - 1))

    def line_at(self, offset: int) -> int:
        return max(0, bisect_right(self.starts, offset) - 1)

    def before(self, offset: int) -> str:
        """Return what stands before an offset on its line."""
        return self.text[self.starts[self.line_at(offset)] : offset]

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and the column, counted from 1."""
        return self.line_at(offset) + 1, len(self.before(offset)) + 1

    @cached_property
    def leaves(self) -> list[Leaf]:
        # Most notes are one line that starts with a letter, which can only be a paragraph.
        if len(self.lines) == 1 and self.lines[0][:1].isalpha():
            return [Leaf("text", 0, 1)]
        return list(self.leaves_from(0))

    def leaves_from(self, line: int) -> Iterator[Leaf]:
        """Parse the blocks as they would be if the text began at that line."""
        quotes = 0
        for token in _BLOCKS.parse("\n".join(self.lines[line:])):
            if token.tag == "blockquote":
                quotes += token.nesting
            elif token.type in _LEAVES and token.map:
                first, last = token.map
                yield Leaf(_LEAVES[token.type], line + first, line + last, quotes > 0, token.markup, token.info)

    @cached_property
    def hidden(self) -> list[Span]:
        """HTML comments, and HTML that quotes, in order. They can outlast the block that opens them."""
        spans: list[Span] = []
        for leaf in self.leaves:
            at, end = self.span(leaf)
            while leaf.kind == "html" and (
                tag := _HIDING_TAG.search(self.text, max(at, spans[-1].end if spans else 0), end)
            ):
                closer = re.compile(f"</{tag[1]}>" if tag[1] else "-->", re.IGNORECASE)
                closed = closer.search(self.text, tag.start() + 2)
                spans.append(Span(tag.start(), closed.end() if closed else len(self.text)))
        return spans

    def is_hidden(self, offset: int) -> bool:
        return covers(self.hidden, offset)

    def inlines(self, leaf: Leaf) -> list[tuple[InlineKind, Span]]:
        """Find the code spans, tags, comments, autolinks and links of a paragraph or heading, in order."""
        start, end = self.span(leaf)
        found = _inlines(self.text[start:end]) if leaf.kind in ("text", "heading") else []
        return [(kind, Span(start + span.start, start + span.end)) for kind, span in found]

    @cached_property
    def comments(self) -> list[Span]:
        """Every HTML comment that is not inside code, in order."""
        if "<!--" not in self.text:
            return []
        inline = (span for leaf in self.leaves for _, span in self.inlines(leaf))
        spans = [*self.hidden, *(span for span in inline if not self.is_hidden(span.start))]
        return sorted(span for span in spans if self.text.startswith("<!--", span.start))

    def spoken_lines(self) -> dict[int, str]:
        """Return the lines that begin as the author's own words, by number: not in code, a quote or a comment."""
        spoken = {}
        for leaf in self.leaves:
            if not leaf.quoted and leaf.kind not in ("fence", "indented"):
                spans = [span for kind, span in self.inlines(leaf) if kind != "link"]
                for line in range(leaf.first, leaf.last):
                    if not self.is_hidden(self.starts[line]) and not covers(spans, self.starts[line]):
                        spoken[line] = self.lines[line]
        return spoken


def _inlines(paragraph: str) -> list[tuple[InlineKind, Span]]:
    if len(paragraph) > LONGEST_PARAGRAPH or not any(mark in paragraph for mark in "`<["):
        return []
    found: dict[Span, InlineKind] = {}
    _INLINES.inline.parse(paragraph.replace("\r", " "), _INLINES, {"found": found}, [])
    return [(found[span], span) for span in sorted(found)]


def covers(spans: Sequence[Span | Word], offset: int) -> bool:
    """Tell whether one of the spans, which are in order and apart, holds the offset."""
    index = bisect_right(spans, offset, key=lambda span: span.start)
    return index > 0 and offset < spans[index - 1].end


def backticks_around(text: str) -> str:
    """Make the shortest run of backticks that is longer than any in the text."""
    return "`" * (1 + max(map(len, re.findall("`+", text)), default=0))


def fence_for(text: str) -> str:
    """Make a fence that nothing in the text can close."""
    return backticks_around(text).ljust(3, "`")


def _record(name: str, kind: InlineKind, rule: Callable[[StateInline, bool], bool]) -> None:
    """Make an inline rule note where it matches, since the parser's inline tokens carry no position."""

    def record(state: StateInline, silent: bool) -> bool:
        start, tokens = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > tokens:
            state.env["found"][Span(start, state.pos)] = kind
        return matched

    _INLINES.inline.ruler.at(name, record)


_BLOCKS = MarkdownIt("commonmark").disable(["inline", "text_join", "reference"])
_INLINES = MarkdownIt("commonmark").disable(["emphasis", "image"])
_record("backticks", "code", rules_inline.backtick)
_record("html_inline", "html", rules_inline.html_inline)
_record("autolink", "autolink", rules_inline.autolink)
_record("link", "link", rules_inline.link)


def code_spans(paragraph: str) -> list[Span]:
    """Find a paragraph's code spans, with their backticks."""
    return [span for kind, span in _inlines(paragraph) if kind == "code"] if "`" in paragraph else []


def links_in(paragraph: str) -> Iterator[tuple[Span, str, str]]:
    """Yield each `[text](address)` of a paragraph, as its span, its text and its address."""
    for kind, span in _inlines(paragraph):
        if kind == "link":
            text, _, address = span.of(paragraph)[1:-1].rpartition("](")
            yield span, text, address


def without_links(paragraph: str) -> str:
    """Replace each link of a paragraph by its text."""
    return apply_edits(paragraph, [Edit(*span, text) for span, text, _ in links_in(paragraph)])


def without_html_comments(text: str) -> str:
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text)
