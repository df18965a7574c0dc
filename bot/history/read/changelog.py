"""Reading the notes of a Markdown changelog."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from bot.history.merging import merge_notes
from bot.history.read.credits import Credited, ends_in_credit, read_credit
from bot.history.read.headings import LABEL_LEVEL, Headings, is_kind_label
from bot.history.read.outline import Part, item_text, outline
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.notes.meaning import is_none, requires_action
from bot.text.markdown import links_in
from bot.text.versions import release_in_name

MOST_LINES = 500_000
MOST_NOTES = 200_000
_DEEPEST_GROUP = 3
_MOST_STRAY_PARTS = 20

# Such as `example.com/module: v1.0.0 → v1.1.0`.
_MODULE_VERSION = re.compile(r"[\w-]++\.[\w./~-]++: \[?(?:v\d[\w.+-]*+|[0-9a-f]{7,40}+)(?: → [\w.+-]++)?(?:\]\(\S*+)?")
_PASTED_MARKER = re.compile(r"^( {0,8}(?:#{1,6}|[-*+]))\xa0", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]++:.*+\n(?:(?:[\w-]++:|[ -] ).*+\n){0,100}+---[ \t]*\n")
_EMPTY_SECTION = re.compile(r"[\W_]*+(?:(?:nothing|none)(?: here)? (?:yet|so far)|tb[da]|todo)[\W_]*+", re.IGNORECASE)
# Such as "See the release notes for details".
_POINTER = re.compile(
    r"(?:\*\*[^*]{1,40}+\*\*:? )?(?:please )?(?:review|read|see|consult|refer to) (?:also )?the "
    r"(?:\S++ ){0,2}\[?(?:release notes|changelog)\b(?! (?:file|from|in|when)\b)",
    re.IGNORECASE,
)
_KIND_TAG = re.compile(r"\[([A-Z]{3,15})\] ")


def read_changelog(text: str, name: str = "", release: str | None = None) -> list[EarlierNote]:
    """The notes in order. Those under no release heading get `release`, or else the version in the file's name."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = _PASTED_MARKER.sub(r"\1 ", text) if "\xa0" in text else text
    text = _FRONT_MATTER.sub("", text)
    if text.count("\n") > MOST_LINES:
        raise UserError(f"{name or 'The changelog'}: longer than the limit of {MOST_LINES:,} lines.")
    notes = list(islice(_notes(text.split("\n"), Headings(release or release_in_name(name))), MOST_NOTES + 1))
    if len(notes) > MOST_NOTES:
        raise UserError(f"{name or 'The changelog'}: holds more than the limit of {MOST_NOTES:,} notes.")
    return merge_notes(notes)


def _notes(lines: list[str], headings: Headings) -> Iterator[EarlierNote]:
    for part in _rejoined(outline(lines)):
        if part.kind == "heading":
            headings.enter(part.lines[0], part.level)
        elif part.kind == "paragraph" and len(part.lines) == 1 and is_kind_label(part.lines[0]):
            headings.enter(part.lines[0], LABEL_LEVEL)
        elif part.kind in ("bullet", "numbered") and headings.place.holds_notes:
            # Numbered lists are mostly steps to follow, and a dependency list credits nobody.
            needs_credit = part.kind == "numbered" or headings.place.lists_dependencies
            for entry in _entries(part):
                if _is_note(entry) and (entry.marked or not needs_credit):
                    yield _note(entry, headings)


def _rejoined(parts: Iterator[Part]) -> Iterator[Part]:
    """Gives an entry back the paragraphs that fell out of it for want of indentation, when its credit ends them."""
    held: list[Part] = []
    for part in parts:
        if held and part.kind in ("paragraph", "other") and len(held) <= _MOST_STRAY_PARTS:
            held.append(part)
            if ends_in_credit(part.lines[-1].rstrip()) and not read_credit(item_text(held[0].lines)).marked:
                lines = [line for each in held for line in (*"\n".join(each.lines).rstrip().split("\n"), "")]
                held = [Part("bullet", lines)]
            continue
        yield from held
        held = [part] if part.kind == "bullet" else []
        if not held:
            yield part
    yield from held


def _entries(item: Part, depth: int = 0) -> Iterator[Credited]:
    """One entry, unless the item only groups entries that each have a credit of their own."""
    text = item_text(item.lines)
    whole = read_credit(text)
    if not item.children or not item.children[0] or depth == _DEEPEST_GROUP:
        yield whole
        return
    lead = read_credit(item_text(item.lines[: item.children[0]]))
    ends = pairwise([*item.children, len(item.lines)])
    children = [_dedented(item.lines[first:last]) for first, last in ends]
    under = [read_credit(item_text(lines)) for lines in children]
    own = [credit for credit in under[:-1] if credit.marked and (credit.author or not whole.author)]
    if lead.marked:
        is_group = len({each.pr for each in under if each.author}) > 1
    else:
        is_group = bool(own) or (under[-1].marked and not whole.marked)
    if not is_group:
        yield whole
        return
    if lead.marked or (len(lead.text.split(maxsplit=7)) > 6 and not lead.text.endswith(":")):
        yield lead
    for lines in children:
        for part in outline(lines):
            if part.kind in ("bullet", "numbered"):
                yield from _entries(part, depth + 1)


def _dedented(lines: list[str]) -> list[str]:
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
    return [line.removeprefix(indent) for line in lines]


def _is_note(entry: Credited) -> bool:
    if entry.marked:
        return True
    first_line = entry.text.partition("\n")[0].strip()
    if _is_only_a_link(first_line) or _MODULE_VERSION.fullmatch(first_line):
        return False
    if _POINTER.match(first_line) or _EMPTY_SECTION.fullmatch(entry.text):
        return False
    return any(map(str.isalpha, entry.text)) and not is_none(entry.text)


def _is_only_a_link(line: str) -> bool:
    return line.startswith("[") and line.endswith(")") and any(span == (0, len(line)) for span, _, _ in links_in(line))


def _note(entry: Credited, headings: Headings) -> EarlierNote:
    place = headings.place
    tag = None if place.kind else _KIND_TAG.match(entry.text)
    return EarlierNote(
        text=entry.text,
        pr=entry.pr,
        ids=entry.ids,
        author=entry.author,
        releases=(headings.release,) if headings.release else (),
        kind=tag[1] if tag else place.kind,
        sigs=entry.sigs or place.sigs,
        action_required=place.urgent or ("required" in entry.text.lower() and requires_action(entry.text)),
    )
