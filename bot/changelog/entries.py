"""The entries in a section's list items and tables, and the note that each gives."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.changelog.headings import Placement
from bot.changelog.outline import Part, item_text
from bot.notes.meaning import is_none, is_placeholder
from bot.notes.note import Component, Note
from bot.text.entry import EntryParts, ends_in_credit, split_entry
from bot.text.markdown import links_in
from bot.text.references import reference_at
from bot.text.versions import VERSION

_DEEPEST_GROUP = 3
_MOST_STRAY_PARTS = 20
_LONGEST_FACT = 200

_NO_NOTE = re.compile(
    rf"""
    # A module and its version: `example.com/module: v1.0.0 → v1.1.0`, `@acme/core@1.0.1`.
      [\w-]++\.[\w./~-]++:\ \[?(?:v\d[\w.+-]*+|[0-9a-f]{{7,40}}+)(?:\ →\ [\w.+-]++)?(?:\]\(\S*+)? $
    | `?@?[\w./-]++@{VERSION}`? $
    # What changesets writes above such a list.
    | updated\ dependencies(?:\ \[.*\])?:? $
    # "See the release notes for details".
    | (?:\*\*[^*]{{1,40}}+\*\*:?\ )? (?:please\ )? (?:review|read|see|consult|refer\ to)\ (?:also\ )?the[ ]
      (?:\S++\ ){{0,2}} \[?(?:release\ notes|changelog)\b (?!\ (?:file|from|in|when)\b)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PLACEHOLDER = re.compile(
    r"""\\?\[[^\]]*\]\.*                # "[Describe the change]"
      | [\W_]*+ (?:there\ are\ )? (?: nothing | none | no\ (?:unreleased\ |notable\ )?(?:changes|entries) )
        (?:\ (?:has|changed|new|here|yet|so\ far))++ [\W_]*+""",
    re.IGNORECASE | re.VERBOSE,
)
_FACT = re.compile(
    rf"""
    [*_`]{{0,2}} \w[\w ()/.-]{{0,40}}+ [*_`]{{0,2}} : [*_]{{0,2}} \s+ [*_`~]{{0,2}}     # A label,
    (?: (?P<date> \d{{4}}-\d\d(?:-\d\d)? | (?:\d\d?\ )?[A-Z][a-z]{{2,8}}\ (?:\d\d?\w{{0,2}},?\ )?\d{{4}} | TB[DA] )
      | {VERSION} | \S++ | \[[^\]]++\]\(\S++                                          # and one value.
    ) [*_`.]{{0,3}} (?:\ \([^()]*+\))?
    """,
    re.VERBOSE,
)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_TEXT_COLUMNS = ("description", "change", "changes", "summary", "message", "title", "subject", "note")


@dataclass(frozen=True, slots=True)
class Entry:
    lines: range
    parts: EntryParts
    place: Placement

    @property
    def kind(self) -> str | None:
        """The heading or tag that names its kind of change."""
        return self.place.kind or self.parts.type

    @property
    def note(self) -> Note:
        """Its fields. The text has no references, and still opens with its tag, its component and any breaking mark."""
        parts = self.parts
        return Note(
            parts.text,
            self.kind or self.place.section or None,
            is_breaking=self.place.is_urgent,
            components=(Component(parts.prefix),) if parts.prefix else (),
            pulls=parts.pulls,
            issues=parts.issues,
            authors=parts.authors,
        )


def rejoined(parts: Iterable[Part], lines: list[str]) -> Iterator[Part]:
    """Give an entry back the paragraphs that fell out of it for want of indentation, when its credit ends them."""
    held: list[Part] = []
    previous = "heading"
    is_article = False
    for part in parts:
        if previous == "heading":
            # In a section that opens with prose, a credit on a line of its own is the whole section's.
            is_article = part.kind == "paragraph"
        previous = part.kind
        if held and part.kind not in ("heading", "bullet", "numbered", "links") and len(held) <= _MOST_STRAY_PARTS:
            held.append(part)
            is_end = ends_in_credit(part.lines[-1].rstrip()) and not (is_article and is_only_a_credit(part))
            if is_end and not split_entry(item_text(held[0].lines)).marked:
                held = [Part("bullet", held[0].first, lines[held[0].first : part.span.stop])]
            continue
        yield from held
        held = [part] if part.kind == "bullet" else []
        if not held:
            yield part
    yield from held


def is_only_a_credit(part: Part) -> bool:
    line = part.lines[0].strip()
    return len(part.lines) == 1 and line.startswith("(") and bool(reference_at(line, 1)) and ends_in_credit(line)


def is_table(part: Part) -> bool:
    return (
        part.kind == "paragraph" and len(part.lines) > 2 and "|" in part.lines[1] and not part.lines[1].strip("|-: \t")
    )


def entries_in(parts: list[Part], place: Placement) -> list[Entry]:
    """List the entries of one section that are notes."""
    entries: list[Entry] = []
    for part in parts if place.holds_notes else ():
        if is_table(part):
            entries += _rows(part, place)
        elif part.kind == "article":
            entries.append(Entry(part.span, split_entry("\n".join(part.lines).lstrip("# ")), place))
        elif part.kind in ("bullet", "numbered"):
            # Numbered lists are mostly steps to follow, and a list of modules credits nobody.
            needs_credit = part.kind == "numbered" or place.lists_dependencies
            found = _ungrouped(part, split_entry(item_text(part.lines)), place)
            entries += (entry for entry in found if _is_note(entry.parts) and (entry.parts.marked or not needs_credit))
    # A label with a value may well tell of a change, but not beside one with a date, as in a support schedule.
    is_schedule = any(fact["date"] for entry in entries if (fact := _fact(entry.parts)))
    return [entry for entry in entries if not (is_schedule and _fact(entry.parts))]


def _ungrouped(item: Part, whole: EntryParts, place: Placement, depth: int = 0) -> Iterator[Entry]:
    """Yield one entry, unless the item only groups entries that each have a credit of their own."""
    opening = item.lines[: item.children[0].first - item.first] if item.children else []
    if not opening or depth == _DEEPEST_GROUP:
        yield Entry(item.span, whole, place)
        return
    lead = split_entry(item_text(opening))
    under = [split_entry(item_text(child.lines)) for child in item.children]
    if _NO_NOTE.match(opening[0].lstrip("-*+ ")) and not lead.author:
        is_group = False
    elif lead.marked:
        is_group = len({child.pr for child in under if child.author and child.pr}) > 1
    else:
        is_credited = any(child.marked and (child.author or not whole.author) for child in under[:-1])
        is_group = is_credited or (under[-1].marked and not whole.marked)
    if not is_group:
        yield Entry(item.span, whole, place)
        return
    if lead.marked or (len(lead.text.split(maxsplit=7)) > 6 and not lead.text.endswith(":")):
        yield Entry(item.span[: len(opening)], lead, place)
    for child, parts in zip(item.children, under, strict=True):
        yield from _ungrouped(child, parts, place, depth + 1)


def _rows(table: Part, place: Placement) -> Iterator[Entry]:
    """Yield each row that has both words and a reference."""
    names = [cell.strip("* ").lower() for cell in _cells(table.lines[0])]
    text_column = next((name for name in _TEXT_COLUMNS if name in names), None)
    for at, line in enumerate(table.lines[2:] if text_column else (), table.first + 2):
        row = dict(zip(names, _cells(line), strict=False))
        text = row.pop(text_column or "", "")
        references = [cell for cell in row.values() if reference_at(cell, 0)]
        parts = split_entry(f"{text} ({', '.join(references)})" if references else text)
        if text and parts.marked:
            yield Entry(range(at, at + 1), parts, replace(place, kind=row.get("type") or row.get("kind") or place.kind))


def _cells(row: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(row.strip().strip("|"))]


def is_blank(entry: EntryParts) -> bool:
    """Tell whether it only holds a place, as "Nothing changed yet." and `[FEATURE] ...` do."""
    words = entry.sentence if entry.type else entry.text
    return (
        not any(map(str.isalpha, words))
        or is_none(words)
        or is_placeholder(words)
        or bool(_PLACEHOLDER.fullmatch(words))
    )


def _is_note(entry: EntryParts) -> bool:
    if entry.marked and (entry.pr or entry.author or entry.ids):
        return bool(entry.text)
    line = entry.text.partition("\n")[0].strip()
    reference = reference_at(line, 0)
    is_name = reference and reference.end == len(entry.text)  # As in a list of contributors.
    is_link = (
        line.startswith("[") and line.endswith(")") and any(span == (0, len(line)) for span, _, _ in links_in(line))
    )
    return not (is_name or is_link or _NO_NOTE.match(line) or is_blank(entry))


def _fact(entry: EntryParts) -> re.Match[str] | None:
    """Match a label and a value, as in "End of life: 2027-01-30"."""
    return _FACT.fullmatch(entry.text) if len(entry.text) < _LONGEST_FACT and not entry.marked else None
