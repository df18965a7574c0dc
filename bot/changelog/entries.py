"""The entries in a section's list items and tables, and the note that each gives."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.changelog.headings import Placement
from bot.changelog.outline import Part
from bot.model.values import value_class
from bot.notes.meaning import is_none, is_placeholder
from bot.text.entry import EntryParts, split_entry
from bot.text.references import reference_at
from bot.text.versions import VERSION

_NO_NOTE = re.compile(
    rf"""
    # A module and its version: `example.com/module: v1.0.0 → v1.1.0`, `@acme/core@1.0.1`.
      [\w-]++\.[\w./~-]++:\ \[?(?:v\d[\w.+-]*+|[0-9a-f]{{7,40}}+)(?:\ →\ [\w.+-]++)?(?:\]\(\S*+)? $
    | `?@?[\w./-]++@{VERSION}`? $
    # What changesets writes above such a list.
    | updated\ dependencies(?:\ \[.*\])?:? $
    # A line of a support schedule: "End of life: 2027-01-30".
    | [*_]{{0,2}} (?: status [*_:]++\ \w++ | \w[\w ()/.-]{{0,40}}+ [*_]{{0,2}} : [*_]{{0,2}} \s+
        (?: \d{{4}}-\d\d(?:-\d\d)? | (?:\d\d?\ )?[a-z]{{3,9}}\ (?:\d\d?,?\ )?\d{{4}} | tb[da] | {VERSION} ) )
      (?:\ \([^()]*+\))? $
    # Nothing but a link.
    | \[[^\[\]]*+\]\(\S*\) $
    # A line of a table of contents: "1.x releases - [1.1](#11) | [1.0](#10)".
    | (?: <a\ href="\#[^<>]*+>[^<>]*+</a> | (?:\S++\ ++){{0,3}} (?:\[v?\d[^\[\]]*+\]\(\#[^()]*+\)[ |,]*+)++ ) $
    # "See the release notes for details".
    | (?:\*\*[^*]{{1,40}}+\*\*:?\ )? (?:please\ )? (?:review|read|see|consult|refer\ to)\ (?:also\ )?the[ ]
      (?:\S++\ ){{0,2}} \[?(?:release\ notes|changelog)\b (?!\ (?:file|from|in|when)\b)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NOTHING_YET = re.compile(
    r"""[\W_]*+ (?:there\ are\ )? (?: nothing | none | no\ (?:unreleased\ |notable\ )?(?:changes|entries) )
        (?:\ (?:has|changed|new|here|yet|so\ far))++ [\W_]*+""",
    re.IGNORECASE | re.VERBOSE,
)
_PLACEHOLDER = re.compile(r"[\W\d_]*|\\?\[[^\]]*\][. ]*")  # "...", "[Describe the change]" or "[FEATURE] ..."
_TABLE_RULE = re.compile(r"[-: \t]*+\|[-|: \t]*+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_TEXT_COLUMNS = ("description", "change", "changes", "summary", "message", "title", "subject", "note")


@value_class
class Entry:
    parts: EntryParts
    place: Placement
    lines: range

    @property
    def kind(self) -> str | None:
        """The heading or tag that names its kind of change."""
        return self.place.kind or self.parts.type


def is_table(part: Part) -> bool:
    return part.kind == "paragraph" and len(part.lines) > 2 and bool(_TABLE_RULE.fullmatch(part.lines[1]))


def entries_in(part: Part, place: Placement) -> Iterator[Entry]:
    """Yield the entries of a list item, an article or a table that are notes."""
    if is_table(part):
        yield from _rows(part, place)
    elif part.kind in ("bullet", "numbered", "article"):
        # Numbered lists are mostly steps to follow, and a list of modules credits nobody.
        needs_credit = part.kind == "numbered" or place.lists_dependencies
        for item in _ungrouped(part):
            if _is_note(item.entry) and (item.entry.marked or not needs_credit):
                yield Entry(item.entry, place, item.span)


def _ungrouped(item: Part) -> Iterator[Part]:
    """Yield the item, unless it only groups items that each have a credit of their own."""
    if not (item.children and item.opening.lines and _is_group(item)):
        yield item
        return
    lead = item.opening.entry
    if lead.marked or (len(lead.text.split(maxsplit=7)) > 6 and not lead.text.endswith(":")):
        yield item.opening
    for child in item.children:
        yield from _ungrouped(child)


def _is_group(item: Part) -> bool:
    """Tell whether a bullet only groups the entries under it, going by which of them have references or authors."""
    whole, under = item.entry, [child.entry for child in item.children]
    if "Updated dependencies" in item.lines[0]:
        return False
    if item.opening.entry.marked:
        return len({child.pr for child in under if child.author}) > 1
    is_credited = any(child.marked and (child.author or not whole.author) for child in under[:-1])
    return is_credited or (under[-1].marked and not whole.marked)


def _rows(table: Part, place: Placement) -> Iterator[Entry]:
    """Yield each row that has both words and a reference."""
    names = [cell.strip("* ").lower() for cell in _cells(table.lines[0])]
    text_column = next((name for name in _TEXT_COLUMNS if name in names), "")
    for at, line in enumerate(table.lines[2:], table.first + 2):
        row = dict(zip(names, _cells(line), strict=False))
        text = row.pop(text_column, "")
        references = ", ".join(cell for cell in row.values() if reference_at(cell, 0))
        parts = split_entry(f"{text} ({references})" if references else text)
        if text and parts.marked:
            yield Entry(parts, replace(place, kind=row.get("type", place.kind)), range(at, at + 1))


def _cells(row: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(row.strip().strip("|"))]


def says_nothing(entry: EntryParts) -> bool:
    """Tell whether it says that there are no changes, as "Nothing changed yet." does."""
    return is_none(entry.text) or bool(_NOTHING_YET.fullmatch(entry.text))


def is_blank(entry: EntryParts) -> bool:
    """Tell whether it only holds a place."""
    return says_nothing(entry) or is_placeholder(entry.text) or bool(_PLACEHOLDER.fullmatch(entry.text))


def _is_note(entry: EntryParts) -> bool:
    if entry.marked and (entry.pr or entry.author or entry.ids):
        return bool(entry.text)
    reference = reference_at(entry.text, 0)
    is_name = reference and reference.end == len(entry.text)  # As in a list of contributors.
    return not (is_name or _NO_NOTE.match(entry.text.partition("\n")[0].strip()) or is_blank(entry))
