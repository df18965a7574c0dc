"""A changelog's lines as a stream of headings, list items and paragraphs, whatever its markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from bot.text.entry import EntryParts, split_entry

# The parser's tokens take many times the memory of their text, so it gets at most this many lines at a time.
WINDOW = 4_000
DEFINITION = re.compile(r"\[(?P<label>[^\[\]]+)\]:[ \t]+(?P<address>\S+)[ \t]*")

ChangelogMarkup = Literal["markdown", "restructuredtext", "asciidoc"]
PartKind = Literal["heading", "bullet", "numbered", "paragraph", "article", "links", "comment", "html", "other"]

_FIRST_WINDOW = 200
_DEEPEST_LEVEL = 10
_DEEPEST_HEADING = 6
_MARKER = re.compile(r"^[ \t]*(?:[-*+]|\d{1,9}[.)])(?:[ \t]{1,4}(?![ \t])|[ \t]|$)")
# What follows the first letter of a line has no bearing on the blocks, unless it closes HTML.
_WORDS = re.compile(r"^([ \t]*+(?:[-*+] ++)?[A-Za-z\[])[^>\n]*+$", re.MULTILINE)
_PASTED_MARKER = re.compile(r"^( {0,8}(?:#{1,6}|[-*+]))\xa0", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]++:.*+\n(?:(?:[\w-]++:|[ -] ).*+\n){0,100}+---[ \t]*\n")
_HTML_HEADING = re.compile(r"^<h([1-6])\b[^>\n]*+>(.*)</h\1>[ \t]*$", re.IGNORECASE | re.MULTILINE)
_MARK = r"""[-=~^"'+*#_.:`]"""
_RULE = re.compile(rf"(?m)^({_MARK})\1{{2,}}+[ \t]*$")
_TITLE = re.compile(
    rf"""(?mx) ^ (?: (?P<over> ({_MARK})\2{{2,}}+ ) [ \t]*+\n | (?! [ ] | [-*][ ] | <!-- ) )
    (?P<title> (?=.*\w) .*+ ) \n (?(over)(?=(?P=over))) (?P<mark> {_MARK} ) (?P=mark){{2,}}+ [ \t]*$"""
)
_ONLY_RESTRUCTUREDTEXT = re.compile(r"^(?:\.\. |\^{4,}\r?$|~{4,}\r?$)|:\w+:`", re.MULTILINE)
_DIRECTIVE = re.compile(r"(?m)^(?:\.\. (?:[_\[|]|[\w:-]+::)|(?P<comment>\.\.)(?= |$)).*+(?:\n++[ \t].*+)*+")
_ASCIIDOC_HEADING = re.compile(r"(?m)^={1,6}(?= )")
_ASCIIDOC_NESTING = re.compile(r"(?m)^\*{1,4}(?=\* )")
_ASCIIDOC_SETTING = re.compile(r"(?m)^(?://|\[\[|:).*")


@dataclass
class Part:
    kind: PartKind
    first: int
    """The line on which it begins, counted from 0."""
    lines: list[str]
    """As Markdown, and with no blank one at the end."""
    level: int = 0
    children: list["Part"] = field(default_factory=list)
    """The list items directly under a list item."""

    @property
    def span(self) -> range:
        return range(self.first, self.first + len(self.lines))

    @cached_property
    def entry(self) -> EntryParts:
        """Its words and the references around them."""
        return split_entry(item_text(self.lines))

    @property
    def opening(self) -> "Part":
        """The item without the list under it."""
        return Part(self.kind, self.first, self.lines[: self.children[0].first - self.first]) if self.children else self


def changelog_markup(text: str, name: str) -> ChangelogMarkup:
    """Tell the markup from the file's name, or else from its content."""
    suffix = name.rpartition(".")[2].lower()
    if suffix in ("adoc", "asciidoc"):
        return "asciidoc"
    is_markdown = suffix in ("md", "markdown", "mdx") or text.startswith(("#", "\ufeff#")) or "\n## " in text
    is_rst = suffix == "rst" or (not is_markdown and _ONLY_RESTRUCTUREDTEXT.search(text))
    return "restructuredtext" if is_rst else "markdown"


def as_markdown(lines: list[str], markup: ChangelogMarkup) -> list[str]:
    """Rewrite the headings and bullets of any markup as Markdown's, line for line. The entries' words stay."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(lines))
    text = _PASTED_MARKER.sub(r"\1 ", text)
    if markup == "restructuredtext":
        return _from_restructuredtext(text).split("\n")
    if markup == "asciidoc":
        text = _ASCIIDOC_HEADING.sub(lambda found: "#" * len(found[0]), _ASCIIDOC_SETTING.sub("", text))
        text = _ASCIIDOC_NESTING.sub(lambda found: "  " * len(found[0]), text)
    text = _HTML_HEADING.sub(lambda found: f"{'#' * int(found[1])} {found[2]}", text)
    return lines if text == "\n".join(lines) else text.split("\n")  # A copy of a large file's lines is costly.


def _from_restructuredtext(text: str) -> str:
    """Convert the comments and the headings, whose level is the order in which adornments first appear."""
    levels: dict[tuple[str, bool], int] = {}

    def heading(found: re.Match[str]) -> str:
        level = levels.setdefault((found["mark"], bool(found["over"])), len(levels) + 1)
        return "\n" * bool(found["over"]) + f"{'#' * min(level, _DEEPEST_HEADING)} {found['title'].strip()}\n"

    text = _DIRECTIVE.sub(lambda found: re.sub(".+", "<!-- -->" if found["comment"] else "", found[0]), text)
    return _RULE.sub("", _TITLE.sub(heading, text))


def outline(lines: list[str]) -> Iterator[Part]:
    """Yield the top-level parts of Markdown, parsing only as far as they are asked for."""
    at, size = 0, min(_FIRST_WINDOW, WINDOW)
    while at < len(lines):
        parts = list(_parse(lines, at, at + size))
        # The last part may go on past the window, so it is read again with the next.
        is_cut = at + size < len(lines) and parts and (len(parts) > 1 or size < WINDOW)
        at, size = parts.pop().first if is_cut else at + size, min(2 * size, WINDOW)
        yield from parts


def item_text(lines: list[str]) -> str:
    """Return a list item without its marker and indentation."""
    first = _MARKER.sub("", lines[0], count=1)
    rest = re.sub(r"\n\t", "\n    ", "\n".join(["", *lines[1:]]))
    cut = min([max(len(lines[0]) - len(first), 2), *map(len, re.findall(r"\n( ++).", rest))])
    return (first + re.sub(rf"\n {{0,{cut}}}", "\n", rest)).strip()


def _parse(lines: list[str], start: int, end: int) -> Iterator[Part]:
    # krel writes " - " over lines indented by two, which CommonMark would leave outside the item.
    text = re.sub(r"(?m)^ (?=[-*] )", "", "\n".join(lines[start:end]))
    open_items: dict[int, Part] = {}
    for token in _PARSER.parse(_WORDS.sub(r"\1", text)):
        is_item = token.type == "list_item_open"
        if not token.map or token.type.endswith("list_open") or (token.level and not is_item):
            continue
        part = Part("other", start + token.map[0], lines[start + token.map[0] : start + token.map[1]])
        while len(part.lines) > 1 and not part.lines[-1].strip():
            part.lines.pop()
        if is_item:
            part.kind = "bullet" if token.markup in "-*+" else "numbered"
            open_items[token.level] = part
        elif token.type == "heading_open":
            part.kind, part.level = "heading", int(token.tag[1])
        elif token.type == "paragraph_open":
            part.kind = "links" if all(map(DEFINITION.fullmatch, part.lines)) else "paragraph"
        elif token.type == "html_block":
            part.kind = "comment" if part.lines[0].lstrip().startswith("<!--") else "html"
        if token.level <= 1:
            yield part
        elif (parent := open_items.get(token.level - 2)) and part.first in parent.span:
            parent.children.append(part)


def _shallow_list(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """Limit how deep lists nest. At its own limit the parser gives up on the rest of the text."""
    return (silent or state.level < _DEEPEST_LEVEL) and rules_block.list_block(state, first, last, silent)


_PARSER = MarkdownIt("commonmark").disable(["inline", "text_join", "reference"])
_PARSER.block.ruler.at("list", _shallow_list, {"alt": ["paragraph", "blockquote"]})
