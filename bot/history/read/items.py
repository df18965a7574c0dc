"""The entries in a list item or a table, and whether each is a note."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.history.read.outline import Part, item_text, outline
from bot.notes.meaning import is_none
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
_PLACEHOLDER = re.compile(r"[\W_]*+(?:(?:nothing|none)(?: here)? (?:yet|so far)|tb[da]|todo)[\W_]*+", re.IGNORECASE)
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


def rejoined(parts: Iterator[Part]) -> Iterator[Part]:
    """Give an entry back the paragraphs that fell out of it for want of indentation, when its credit ends them."""
    held: list[Part] = []
    previous = "heading"
    is_article = False
    for part in parts:
        if previous == "heading":
            # In a section that opens with prose, a credit on a line of its own is the whole section's.
            is_article = part.kind == "paragraph"
        previous = part.kind
        if held and part.kind in ("paragraph", "html", "other") and len(held) <= _MOST_STRAY_PARTS:
            held.append(part)
            is_end = ends_in_credit(part.lines[-1].rstrip()) and not (is_article and is_only_a_credit(part))
            if is_end and not split_entry(item_text(held[0].lines)).marked:
                lines = [line for each in held for line in (*"\n".join(each.lines).rstrip().split("\n"), "")]
                held = [Part("bullet", lines, first=held[0].first)]
            continue
        yield from held
        held = [part] if part.kind == "bullet" else []
        if not held:
            yield part
    yield from held


def is_only_a_credit(part: Part) -> bool:
    line = part.lines[0].strip()
    return len(part.lines) == 1 and line.startswith("(") and bool(reference_at(line, 1)) and ends_in_credit(line)


def entries_in_item(item: Part, depth: int = 0) -> Iterator[tuple[Part, EntryParts]]:
    """One entry, unless the item only groups entries that each have a credit of their own."""
    whole = split_entry(item_text(item.lines))
    if not item.children or not item.children[0] or depth == _DEEPEST_GROUP:
        yield item, whole
        return
    opening = Part(item.kind, item.lines[: item.children[0]], first=item.first)
    lead = split_entry(item_text(opening.lines))
    children = {first: _dedented(item.lines[first:last]) for first, last in pairwise([*item.children, len(item.lines)])}
    under = [split_entry(item_text(lines)) for lines in children.values()]
    own = [child for child in under[:-1] if child.marked and (child.author or not whole.author)]
    if _NO_NOTE.match(opening.lines[0].lstrip("-*+ ")) and not lead.author:
        is_group = False
    elif lead.marked:
        is_group = len({each.pr for each in under if each.author and each.pr}) > 1
    else:
        is_group = bool(own) or (under[-1].marked and not whole.marked)
    if not is_group:
        yield item, whole
        return
    if lead.marked or (len(lead.text.split(maxsplit=7)) > 6 and not lead.text.endswith(":")):
        yield opening, lead
    for (first, lines), child in zip(children.items(), under, strict=True):
        if len(lines) == 1:  # Nothing is under it, so it need not be parsed again.
            yield Part("bullet", lines, first=item.first + first), child
            continue
        for part in outline(lines):
            part.first += item.first + first
            if part.kind in ("bullet", "numbered"):
                yield from entries_in_item(part, depth + 1)


def _dedented(lines: list[str]) -> list[str]:
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
    return [line.removeprefix(indent) for line in lines]


def is_table(part: Part) -> bool:
    return len(part.lines) > 2 and "|" in part.lines[1] and not part.lines[1].strip("|-: \t")


def entries_in_table(table: Part) -> Iterator[tuple[Part, EntryParts, str | None]]:
    """Each row that has both words and a reference, with the kind that it states."""
    names = [cell.strip("* ").lower() for cell in _cells(table.lines[0])]
    text_column = next((name for name in _TEXT_COLUMNS if name in names), None)
    if not text_column:
        return
    for at, line in enumerate(table.lines[2:], table.first + 2):
        row = dict(zip(names, _cells(line), strict=False))
        text = row.pop(text_column, "")
        references = [cell for cell in row.values() if reference_at(cell, 0)]
        entry = split_entry(f"{text} ({', '.join(references)})" if references else text)
        if text and entry.marked:
            yield Part("other", [line], first=at), entry, row.get("type") or row.get("kind")


def _cells(row: str) -> list[str]:
    return [cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(row.strip().strip("|"))]


def is_note(entry: EntryParts) -> bool:
    first_line = entry.text.partition("\n")[0].strip()
    if entry.marked and (entry.pr or entry.author or entry.ids):
        return bool(entry.text)
    reference = reference_at(first_line, 0)
    if reference and reference.end == len(entry.text):
        return False  # Such as a name in a list of contributors.
    if _is_only_a_link(first_line) or _NO_NOTE.match(first_line) or _PLACEHOLDER.fullmatch(entry.text):
        return False
    fact = _fact(entry)
    if fact and fact["date"]:
        return False
    words = entry.sentence if entry.type else entry.text
    return any(map(str.isalpha, words)) and not is_none(words)


def is_fact(entry: EntryParts) -> bool:
    """Whether it is a label and a value, as in "End of life: 2027-01-30"."""
    return bool(_fact(entry))


def _fact(entry: EntryParts) -> re.Match[str] | None:
    return _FACT.fullmatch(entry.text) if len(entry.text) < _LONGEST_FACT and not entry.marked else None


def _is_only_a_link(line: str) -> bool:
    return line.startswith("[") and line.endswith(")") and any(span == (0, len(line)) for span, _, _ in links_in(line))
