"""Writes a heading or an entry in a given format."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from bot.changelog.containing import contained, heading_edits
from bot.model.origin import Markup
from bot.model.text import apply_edits
from bot.settings.formats import DATE_FIELDS, fill
from bot.text.markdown import BULLET, LINE_END, Source
from bot.text.prefix import find_prefix
from bot.text.rst import from_markdown_blocks

# These would steer a terminal, or make the changelog a binary file.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f\x9b\ud800-\udfff]")
_ENDS_IN_TABLE_OR_LITERAL = re.compile(r"\|\Z|::.{0,80}+(?:\n++ .*+)++\Z")
_CODE_INDENT = "    "
_TAKES_NO_STOP = (".", "!", "?", "…", ":", "```", "~~~", "|", "-->", ".)", '."')
# The part of a format that cites one pull request.
_CITATION = re.compile(
    r"""\[[^\[\]]*\{number\}`?\] (?:\([^()]*\))? | `[^`\s]*\{number\}\ <[^>]*>`_+ | [^\s(\[]*\{(?:number|url)\}`?""",
    re.VERBOSE,
)


def date_fields(day: date) -> dict[str, str]:
    ending = "th" if 11 <= day.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    values = [*f"{day:%Y-%m-%d %Y %m %B %b %d}".split(), str(day.day), f"{day.day}{ending}"]
    return dict(zip(DATE_FIELDS, values, strict=True))


def write_heading(form: str, fields: Mapping[str, str]) -> str:
    """Fill in a heading. A line of one repeated mark, under or over its title, is made as long as the title."""
    lines = [fill(line, fields) for line in form.strip("\n").split("\n")]
    titles = {line: line.rstrip(" -/,") for line in lines if len(set(line)) != 1 or line.isalnum()}
    width = max(map(len, titles.values()), default=0)
    return "\n".join(titles.get(line, line[:1] * max(width, 3)) for line in lines)


def write_entry(
    form: str,
    text: str,
    fields: Mapping[str, str],
    markup: Markup,
    *,
    also: Sequence[Mapping[str, str]] = (),
    mark: str = "",
    aside: str = "",
    details: str = "",
) -> str:
    """Write a note in Markdown as an entry. `also` has the fields of further pull requests that it cites.

    `mark` goes before its words, `aside` after its credit, and `details` below. A full stop in the format takes
    the place of the note's own.
    """
    text = text.strip()
    if "{scope}" in form and (prefix := find_prefix(text)) and prefix.start == 0:
        fields, text = {**fields, "scope": prefix.text}, text[prefix.end :].lstrip(": ")
    gap = ", " if re.search(r"\(\S*\{number", form.replace("](", "]")) else " "
    form = _CITATION.sub(lambda cited: gap.join([cited[0], *(fill(cited[0], other) for other in also)]), form)
    lead, _, tail = form.partition("{text}")
    marker = bulleted[0] if (bulleted := BULLET.match(lead)) else ""
    has_stop, stop_is_last = tail.startswith("."), tail.endswith(".")
    lead, tail = fill(lead[len(marker) :], fields), fill(tail.strip("."), fields).rstrip()
    text = in_markup(mark + text, markup)
    if not text.rpartition("\n")[2].startswith(_CODE_INDENT):
        if stop_is_last and tail:
            text, tail = text if text.endswith("..") else text.removesuffix("."), f"{tail}."
        if (has_stop or (stop_is_last and not tail)) and not text.endswith(_TAKES_NO_STOP):
            text += "."
    below = ["", list_item(" " * len(marker), in_markup(details, markup))] if details else []
    return "\n".join([list_item(marker, text, lead, tail + aside), *below])


def in_markup(text: str, markup: Markup) -> str:
    """Make a note in Markdown fit to stand in a changelog of this markup, where it affects nothing around it."""
    text = _CONTROL.sub("\ufffd", LINE_END.sub("\n", text))
    if markup is Markup.MARKDOWN:
        return contained(text)
    # What is indented may be the code of a directive.
    source = Source(text)
    edits = (edit for edit in heading_edits(source) if not text.endswith(" ", 0, edit.start))
    return from_markdown_blocks(apply_edits(text, edits))


def list_item(marker: str, text: str, lead: str = "", tail: str = "") -> str:
    """Put a text between a link and a credit, each on a line of its own where it would spoil a block of the text."""
    source = Source(text)
    if source.leaves:
        first, last = source.leaves[0], source.leaves[-1]
        if lead and (first.kind != "text" or re.match(r"(?:[-*+]|\d{1,9}[.)])\s|[>|]", text)):
            lead = f"{lead.rstrip()}\n\n"
        if tail and (last.kind != "text" or last.quoted or _ENDS_IN_TABLE_OR_LITERAL.search(text)):
            tail = f"\n\n{tail.lstrip()}"
        # An open fence would swallow the credit.
        is_closed = last.last - last.first > 1 and re.fullmatch(rf" *{re.escape(last.fence)}[`~]* *", source.lines[-1])
        if last.kind == "fence" and source.lines[last.first].startswith(last.fence) and not is_closed:
            tail = f"\n{last.fence}{tail}"
    first_line, *rest = (lead + text + tail).strip().split("\n")
    return "\n".join([marker + first_line, *(line and " " * len(marker) + line for line in rest)])
