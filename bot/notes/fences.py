"""Finding fenced notes: those that render, and those that were plainly meant to."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from bot.model.text import Span
from bot.notes.block import NO_FIELDS, Block, Defect, Passage
from bot.notes.note import Note, numbers_in
from bot.settings.dialect import Dialect
from bot.text.markdown import Leaf, Source, covers
from bot.text.patterns import regex

_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\u00a0"
_BLANK = f" \t{_INVISIBLE}"
_HAS_INVISIBLE = regex(f"[{_INVISIBLE}]")
_LONGEST_INFO = 2_000
# A cherry-pick's fence may go on to name a repository, a pull request or commit, and authors.
_AUDIENCE = r"(?P<audience>[\w-]+)(?P<credit>(?:[ \t]++(?:[#$@]|[^\s/]*+/)\S*+)++(?=\s*$))?"
# A broken fence turns the rest of the text inside out, so each one costs another parse.
_MOST_RECOVERIES = 4

_LOOSE_FENCE = regex(r"(?=[`~'’‘´])(?:`{2,}|~{3,}|['’‘´]{3})")
_FENCE_LINE = regex(rf"[{_BLANK}]*+(`{{2,}}+|~{{3,}}+|['’‘´]{{3}})([^`]*)")
_LANGUAGE = regex(r"[\w+#.:-]+(?: \S+)?")
_LEAD_IN = (":", "?", "**", ">")
_NEXT_SECTION = regex(
    r"""
    \ {0,3}
    (?: \#{1,6}[ ]                  # a heading
      | <!-- | </details
      | \*\*[^*]+\*\* :? \s*$       # a bold line that serves as one
      | /[a-z-]+ (?:\ |$)           # a slash command
    )
    """,
    re.VERBOSE,
)
_NOTE_HEADING = regex(r"(?:^\W*release[ -]?notes?|user[ -]facing change\?)\W*$", re.IGNORECASE)


class _Marker(NamedTuple):
    """The words after an opening fence that make its block a note."""

    length: int
    """How much of the info string it takes. The rest is the note, written on the fence line."""
    defect: Defect | None
    fields: Note = NO_FIELDS
    is_doubtful: bool = False
    """It counts only where no other block has anything in it."""


class _Opening(NamedTuple):
    """A line that opens a note's block, or was meant to."""

    line: int
    fence: str
    span: Span
    """From the fence to where the note's text may start."""
    marker: _Marker
    last: int | None
    """The line after the block as it renders, if it does."""


def fenced_blocks(source: Source, dialect: Dialect) -> list[Block]:
    """Find the fenced notes. After a broken one, the rest is parsed again as if it had been closed."""
    if not _LOOSE_FENCE.search(source.text):
        return []  # As in most commit messages, which then need no parsing.
    blocks: list[Block] = []
    certain: list[Block] = []
    leaves = source.leaves
    for _ in range(_MOST_RECOVERIES + 1):
        for opening in _openings(source, leaves, dialect):
            text_end, end, defect = _closing(source, opening)
            fields, end_line = opening.marker.fields, source.line_at(end)
            passage = Passage.at(source, opening.span.end, text_end)
            if not (passage.text or opening.last or end_line > opening.line):
                continue  # Prose that names the fence.
            defect, is_none = opening.marker.defect or defect, (fields.type or "") == dialect.none_type
            blocks.append(Block(Span(opening.span.start, end), passage, fields, defect, is_none))
            certain += [] if opening.marker.is_doubtful else blocks[-1:]
            if defect and end_line + 1 != opening.last:
                leaves = list(source.leaves_from(end_line + 1))
                break
        else:
            break
    return certain if any(block.content for block in certain) else blocks


def _openings(source: Source, leaves: list[Leaf], dialect: Dialect) -> Iterator[_Opening]:
    """Find the fences that open a note block, including those that Markdown does not render as fences."""
    above = ""
    for leaf in (leaf for leaf in leaves if not leaf.quoted):
        if leaf.kind == "fence" and not source.is_hidden(source.starts[leaf.first]):
            marker = _marker(leaf.info, dialect) if leaf.info.strip() else _bare_marker(above, dialect)
            if marker:
                start = source.text.index(leaf.fence, source.starts[leaf.first])
                span = Span(start, start + len(leaf.fence) + marker.length)
                yield _Opening(leaf.first, leaf.fence, span, marker, leaf.last)
        elif leaf.kind != "fence":
            yield from _unrendered_openings(source, leaf, dialect)
        if leaf.kind != "html":
            above = source.lines[leaf.last - 1][-200:]


def _unrendered_openings(source: Source, leaf: Leaf, dialect: Dialect) -> Iterator[_Opening]:
    for line in range(leaf.first, leaf.last):
        fence = _LOOSE_FENCE.search(source.text, source.starts[line], source.line_end(line))
        if not fence:
            continue
        before, _, info = source.lines[line].partition(fence[0])
        lead_in = before.rstrip(_BLANK)
        marker = _marker(info.partition(fence[0])[0], dialect) if not lead_in or lead_in.endswith(_LEAD_IN) else None
        if marker and not source.is_hidden(fence.start()) and not covers(source.comments, fence.start()):
            causes = {
                Defect.TEXT_BEFORE: lead_in,
                Defect.INVISIBLE: before.strip(" \t"),
                Defect.FENCE: not fence[0].startswith(("```", "~~~")),
                Defect.UNDER_HTML: leaf.kind == "html",
                Defect.INDENTED: before,
            }
            defect = next(filter(causes.get, causes), Defect.TEXT_AFTER)
            marker = marker._replace(defect=defect, is_doubtful=leaf.kind == "indented" or bool(lead_in))
            span = Span(source.starts[line] + len(lead_in), fence.end() + marker.length)
            yield _Opening(line, fence[0], span, marker, None)


def _marker(info: str, dialect: Dialect) -> _Marker | None:
    """Read a fence's info string, unless it marks some other block."""
    words = info[:_LONGEST_INFO].lstrip(_BLANK)
    for pattern in _patterns(dialect):
        if match := re.match(pattern, words, re.IGNORECASE):
            after = info.partition(match[0])[2]
            text = after.lstrip(f":{_BLANK}")
            causes = {
                Defect.TEXT_AFTER: text,
                Defect.INVISIBLE: _HAS_INVISIBLE.search(info),
                Defect.INFO: not re.fullmatch(pattern, info.strip()),
            }
            return _Marker(len(info) - len(text), next(filter(causes.get, causes), None), _fields(match.groupdict("")))
    return _near_miss(info, dialect)


@lru_cache(maxsize=64)
def _patterns(dialect: Dialect) -> list[str]:
    """Make a regular expression for each of the dialect's markers."""
    patterns = []
    for marker in dialect.markers:
        # With no fixed word beside it, only a known type tells a note from any other code block.
        types = r"[\w-]+" if _letters(marker) or not dialect.types else "|".join(map(re.escape, dialect.types))
        pattern = re.escape(marker).replace(r"\ ", r"[ \t]+").replace(r"\{type\}", f"(?P<type>{types})", 1)
        patterns.append(pattern.replace(r"\{audience\}", _AUDIENCE, 1) + r"(?![\w-]|:\S)")
    return patterns


def _fields(groups: dict[str, str]) -> Note:
    """Make the fields that a fence gives, as in `bugfix operator github.com/acme/widgets #12 @sam`."""
    credit = groups.get("credit", "").strip()
    return Note(
        "",
        groups.get("type"),
        audiences=tuple(groups.get("audience", "").split()),
        pulls=numbers_in(re.findall(r"#(\S+)", credit)),
        authors=tuple(re.findall(r"@(\S+)", credit)),
        credit=credit,
    )


def _letters(words: str) -> str:
    """Return the letters and digits of a marker, less its `{type}` and `{audience}`."""
    return re.sub(r"\{\w+\}|[\W_]", "", words).lower()


def _near_miss(info: str, dialect: Dialect) -> _Marker | None:
    """Recognise a marker that is misspelt, or that belongs to another dialect."""
    given = _letters(info[:_LONGEST_INFO])
    for marker in dialect.markers if 0 < len(given) <= 50 else ():
        fixed = _letters(marker)
        # `release-note-none` says what the note is; `release-note:bug` is another dialect's type.
        if fixed and given in (f"{fixed}none", f"{fixed}snone"):
            return _Marker(info.lower().rfind("none"), Defect.TEXT_AFTER)
        named = next((name for name in dialect.types if given == fixed + _letters(name)), None)
        is_longer = len(info.split()) == 1 and given.startswith(fixed)
        is_alike = given[0] == fixed[:1] and (is_longer or SequenceMatcher(None, given, fixed).ratio() >= 0.85)
        if named or is_alike or given == marker.split()[-1]:
            return _Marker(len(info), Defect.INFO, Note("", named))
    return None


def _bare_marker(above: str, dialect: Dialect) -> _Marker | None:
    """Take a bare fence under a telling heading. Kubernetes' template had one before 2018, which Prow still reads."""
    is_accepted = above.strip().lower().endswith("note**:") and not dialect.typed_fence
    return _Marker(0, None if is_accepted else Defect.INFO, is_doubtful=True) if _NOTE_HEADING.search(above) else None


def _closing(source: Source, opening: _Opening) -> tuple[int, int, Defect | None]:
    """Find where the text ends, where the block ends, and what is wrong with its end."""
    at = source.text.find(opening.fence, opening.span.end, source.line_end(opening.line))
    if at >= 0 and not opening.last:
        return at, at + len(opening.fence), Defect.TEXT_AFTER
    last = opening.last or len(source.lines)
    for line, info in _fence_lines(source, opening.fence, range(opening.line + 1, last)):
        start, defect = source.starts[line], Defect.INVISIBLE if _HAS_INVISIBLE.search(source.lines[line]) else None
        if _LANGUAGE.fullmatch(info):
            return _after_inner_code(source, opening, line) or _cut_short(source, opening, line)
        if info:
            return start, source.text.index(info, start), Defect.UNCLOSED
        if defect or opening.last in (None, line + 1):
            return start, source.line_end(line), defect
    return _cut_short(source, opening, last)


def _fence_lines(source: Source, fence: str, lines: range) -> Iterator[tuple[int, str]]:
    """Yield each line with a fence that is long enough to close the given one, and what follows that fence."""
    for line in lines:
        match = _FENCE_LINE.fullmatch(source.lines[line])
        if match and match[1].startswith(fence):
            yield line, match[2].strip(_BLANK)


def _after_inner_code(source: Source, opening: _Opening, inner: int) -> tuple[int, int, Defect] | None:
    """Find the end of a note that holds code blocks fenced no shorter than itself. One fence then lacks a partner."""
    fences = list(_fence_lines(source, opening.fence, range(inner, len(source.lines))[:500]))
    line = next((line for line, info in fences[::2] if not info), None)
    if line and len(fences) % 2 and not any(map(_NEXT_SECTION.match, source.lines[opening.line + 1 : inner])):
        return source.starts[line], source.line_end(line), Defect.INNER_FENCE
    return None


def _cut_short(source: Source, opening: _Opening, last: int) -> tuple[int, int, Defect]:
    """Find the end of a note with no closing fence: a stray fence, or else the end of its first paragraph.

    An edit replaces the whole block, so a guess must never take in the rest of the description.
    """
    end = source.line_end(opening.line)
    begun, ended = bool(source.text[opening.span.end : end].strip()), False
    for line in range(opening.line + 1, last):
        text = source.lines[line].rstrip()
        is_hint = not begun and text.startswith("<!--")
        if _NEXT_SECTION.match(text) and not is_hint:
            break
        if text.endswith(opening.fence) or (text and not text.strip(" `~")):
            return source.starts[line] + len(text.rstrip("`~")), source.line_end(line), Defect.UNCLOSED
        ended |= begun and not text
        if text and not ended:
            end, begun = source.line_end(line), not is_hint
    return end, end, Defect.UNCLOSED
