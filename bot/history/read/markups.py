"""Other markups as Markdown, line for line, so that one reader serves them all. Entries' own words are not touched."""

import re
from typing import Literal

ChangelogMarkup = Literal["markdown", "restructuredtext", "asciidoc"]

_BY_SUFFIX: dict[str, ChangelogMarkup] = {
    "md": "markdown",
    "markdown": "markdown",
    "mdx": "markdown",
    "rst": "restructuredtext",
    "adoc": "asciidoc",
    "asciidoc": "asciidoc",
}
_ADORNMENT = re.compile(r"""([-=~^"'+*#_.:`])\1{2,}+\s*""")
_ONLY_RESTRUCTUREDTEXT = re.compile(r"^(?:\.\. |\^{4,}$|~{4,}$)|:\w+:`", re.MULTILINE)
_ASCIIDOC_MARKER = re.compile(r"(={1,6}|\*{2,5}) ")
_HTML_HEADING = re.compile(r"\s*<h([1-6])\b[^>]*+>(.*)</h\1>\s*", re.IGNORECASE)
_DEEPEST_HEADING = 6


def changelog_markup(text: str, name: str) -> ChangelogMarkup:
    """The markup that the file's name tells, or else its content."""
    if known := _BY_SUFFIX.get(name.rpartition(".")[2].lower()):
        return known
    is_markdown = text.startswith("#") or "\n## " in text or not _ONLY_RESTRUCTUREDTEXT.search(text)
    return "markdown" if is_markdown else "restructuredtext"


def as_markdown(lines: list[str], markup: ChangelogMarkup) -> list[str]:
    if markup == "restructuredtext":
        return _from_restructuredtext(lines)
    return list(map(_from_asciidoc if markup == "asciidoc" else _from_html, lines))


def _from_html(line: str) -> str:
    heading = _HTML_HEADING.fullmatch(line) if line.startswith("<") else None
    return f"{'#' * int(heading[1])} {heading[2]}" if heading else line


def _from_asciidoc(line: str) -> str:
    marker = _ASCIIDOC_MARKER.match(line)
    if not marker:
        return "" if line.startswith(("//", "[[", ":")) else line
    depth, rest = len(marker[1]), line[marker.end() :]
    return f"{'#' * depth} {rest}" if line.startswith("=") else f"{'  ' * (depth - 1)}* {rest}"


def _from_restructuredtext(lines: list[str]) -> list[str]:
    """Convert the headings, whose level is the order in which adornments first appear, and drop directives."""
    converted = list(lines)
    levels: dict[tuple[str, bool], int] = {}
    in_directive = False
    for at, line in enumerate(lines):
        if line[:1].strip():
            in_directive = line.startswith(".. ") or line.rstrip() == ".."
        if in_directive:
            converted[at] = ""
        elif _ADORNMENT.fullmatch(line):
            converted[at] = ""
            title = converted[at - 1] if at else ""
            is_overlined = at > 1 and lines[at - 2].rstrip() == line.rstrip()
            if title.strip() and (is_overlined or not title.startswith((" ", "- ", "* "))):
                level = levels.setdefault((line[0], is_overlined), len(levels) + 1)
                converted[at - 1] = f"{'#' * min(level, _DEEPEST_HEADING)} {title.strip()}"
    return converted
