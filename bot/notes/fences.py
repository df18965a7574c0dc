"""Finding fenced notes: those that render, and those that were plainly meant to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache

from bot.model.text import Span
from bot.notes.block import NO_FIELDS, Block, Defect, Passage
from bot.notes.note import Note, numbers_in
from bot.settings.dialect import Dialect
from bot.text.markdown import Leaf, Source

INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\u00a0"


@dataclass(frozen=True, slots=True)
class Marker:
    """The words after an opening fence that make its block a note."""

    length: int
    """How much of the info string it takes. The rest is the note, written on the fence line."""
    fields: Note = NO_FIELDS
    defect: Defect | None = None


def read_marker(info: str, dialect: Dialect) -> Marker | None:
    """Read a fence's info string. None if it marks some other block."""
    padding = len(info) - len(info.lstrip(" \t" + INVISIBLE))
    words = info[padding : padding + 200]
    for pattern in _patterns(dialect):
        if match := pattern.match(words):
            groups = match.groupdict()
            after, credit = words[match.end() :], ""
            if groups.get("audience") and _is_credit(after):
                words, after, credit = info[padding:], "", info[padding + match.end() :].strip()
            defect = _defect(info[:padding], match[0], after, pattern)
            length = padding + len(words) - len(after.lstrip(": \t" + INVISIBLE))
            return Marker(length, _fields(groups.get("type"), groups.get("audience"), credit.split()), defect)
    return _near_miss(words, padding, dialect)


def _is_credit(text: str) -> bool:
    """Whether it only names a repository, a pull request or commit, and authors, as a cherry-pick's fence does."""
    return bool(text.split()) and all(word.startswith(("#", "$", "@")) or "/" in word for word in text.split())


def _fields(note_type: str | None, audience: str | None, credit: list[str]) -> Note:
    """Make the fields that a fence gives, as in `bugfix operator github.com/acme/widgets #12 @sam`."""
    marked = {mark: tuple(word[1:] for word in credit if word[0] == mark) for mark in "#$@"}
    return Note(
        "",
        note_type,
        audiences=(audience,) if audience else (),
        pulls=numbers_in(marked["#"]),
        commit=" $".join(marked["$"]),
        repository=" ".join(word for word in credit if word[0] not in marked),
        authors=marked["@"],
    )


def _defect(before: str, marker: str, after: str, pattern: re.Pattern[str]) -> Defect | None:
    if after.strip(": \t" + INVISIBLE):
        return Defect.TEXT_AFTER
    if any(character in INVISIBLE for character in before + after):
        return Defect.INVISIBLE
    return Defect.INFO if after.strip() or not re.fullmatch(pattern.pattern, marker) else None


@lru_cache(maxsize=64)
def _patterns(dialect: Dialect) -> list[re.Pattern[str]]:
    patterns = []
    for marker in dialect.markers:
        # With no fixed word beside it, only a known type tells a note from any other code block.
        anchored = bool(_fixed_letters(marker))
        types = r"[\w-]+" if anchored or not dialect.types else "|".join(map(re.escape, dialect.types))
        pattern = re.escape(marker).replace(r"\ ", r"[ \t]+")
        pattern = pattern.replace(r"\{type\}", f"(?P<type>{types})", 1)
        pattern = pattern.replace(r"\{audience\}", r"(?P<audience>[\w-]+)", 1)
        patterns.append(re.compile(pattern + r"(?![\w-]|:\S)", re.IGNORECASE))
    return patterns


def _fixed_letters(marker: str) -> str:
    """The letters and digits of a marker, less its `{type}` and `{audience}`."""
    return re.sub(r"\{\w+\}|[\W_]", "", marker).lower()


def _near_miss(words: str, padding: int, dialect: Dialect) -> Marker | None:
    """Recognise a marker that is misspelt, or that belongs to another dialect."""
    given = re.sub(r"[\W_]", "", words).lower()
    if not given or len(given) > 50:
        return None
    for marker in dialect.markers:
        fixed = _fixed_letters(marker)
        if fixed and given[0] == fixed[0]:
            # `release-note-none` says what the note is; `release-note:bug` is another dialect's type.
            if given in (fixed + "none", fixed + "snone"):
                return Marker(padding + words.lower().rfind("none"), defect=Defect.TEXT_AFTER)
            one_word = len(words.split()) == 1
            if (one_word and given.startswith(fixed)) or SequenceMatcher(None, given, fixed).ratio() >= 0.85:
                named = next((it for it in dialect.types if given == fixed + it.lower().replace("-", "")), None)
                return Marker(padding + len(words), Note("", named), Defect.INFO)
        if given == marker.split()[-1] or (not fixed and given in dialect.types):
            return Marker(padding + len(words), Note("", given if given in dialect.types else None), Defect.INFO)
    return None


# A broken fence turns the rest of the text inside out, so each one costs another parse.
_MOST_RECOVERIES = 4

_LOOSE_FENCE = re.compile(r"(?=[`~'’‘´])(?:`{2,}|~{3,}|['’‘´]{3})")
_FENCE_LINE = re.compile(rf"[\s{INVISIBLE}]*+(`{{3,}}+|~{{3,}}+)([^`]*)")
_LANGUAGE = re.compile(r"[\w+#.:-]+(?: \S+)?")
_LEAD_IN = (":", "?", "**", ">")
_NEXT_SECTION = re.compile(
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
_OLD_HEADING = re.compile(r"\W*release[ -]?notes?\W*", re.IGNORECASE)
_QUESTION = re.compile(r"user[ -]facing change\?\W*$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Opening:
    """A line that opens a note's block, or was meant to."""

    line: int
    column: int
    fence: str
    marker: Marker
    last: int
    """The line after the last one that the block can reach."""
    rendered: bool = False
    doubtful: bool = False
    """It counts only where no other block has anything in it."""


def fenced_blocks(source: Source, dialect: Dialect) -> list[Block]:
    """Find the fenced notes. After a broken one, the rest is parsed again as if it had been closed."""
    found: list[tuple[Block, bool]] = []
    leaves = source.leaves
    for _ in range(_MOST_RECOVERIES + 1):
        for opening in _openings(source, leaves, dialect):
            block = _block(source, opening, dialect)
            end_line = source.position(block.span.end)[0]
            if not block.text and not opening.rendered and end_line <= opening.line + 1:
                continue  # Prose that names the fence.
            found.append((block, opening.doubtful))
            ends_as_parsed = opening.rendered and block.span.end == source.line_end(opening.last - 1)
            if block.defect and not ends_as_parsed:
                leaves = list(source.leaves_from(end_line))
                break
        else:
            break
    certain = [block for block, doubtful in found if not doubtful]
    return certain if any(block.content for block in certain) else [block for block, _ in found]


def _openings(source: Source, leaves: list[Leaf], dialect: Dialect) -> Iterator[_Opening]:
    above = ""
    for leaf in leaves:
        if leaf.quoted:
            above = ""
        elif leaf.kind == "fence":
            if not source.is_hidden(source.starts[leaf.first]):
                yield from _rendered_opening(source, leaf, above, dialect)
            above = ""
        else:
            yield from _unrendered_openings(source, leaf, dialect)
            if leaf.kind != "html":
                above = source.lines[leaf.last - 1][-200:]


def _rendered_opening(source: Source, leaf: Leaf, above: str, dialect: Dialect) -> Iterator[_Opening]:
    column = source.lines[leaf.first].index(leaf.fence)
    if marker := read_marker(leaf.info, dialect):
        yield _Opening(leaf.first, column, leaf.fence, marker, leaf.last, rendered=True)
    elif not leaf.info.strip() and (_OLD_HEADING.fullmatch(above) or _QUESTION.search(above)):
        # Kubernetes' template before 2018 had a bare fence under this heading, and Prow still reads it.
        accepted = above.strip().lower().endswith("note**:") and not dialect.typed_fence
        marker = Marker(len(leaf.info), defect=None if accepted else Defect.INFO)
        yield _Opening(leaf.first, column, leaf.fence, marker, leaf.last, rendered=True, doubtful=True)


def _unrendered_openings(source: Source, leaf: Leaf, dialect: Dialect) -> Iterator[_Opening]:
    comments: list[Span] | None = None
    for line in range(leaf.first, leaf.last):
        text = source.lines[line]
        fence = _LOOSE_FENCE.search(text)
        if not fence or source.is_hidden(source.starts[line] + fence.start()):
            continue
        before = text[: fence.start()]
        lead_in = before.strip(" \t" + INVISIBLE)
        info = text[fence.end() :].partition(fence[0])[0]
        if (lead_in and not lead_in.endswith(_LEAD_IN)) or not (marker := read_marker(info, dialect)):
            continue
        if comments is None:
            comments = [span for kind, span in source.inlines(leaf) if kind == "html"] if leaf.kind == "text" else []
        if any(start <= source.starts[line] + fence.start() < end for start, end in comments):
            continue
        marker = replace(marker, defect=_why_unrendered(leaf, before, fence[0]))
        column = len(before.rstrip(" \t" + INVISIBLE))
        length = marker.length + fence.start() - column
        doubtful = leaf.kind == "indented" or bool(lead_in)
        yield _Opening(line, column, fence[0], replace(marker, length=length), len(source.lines), doubtful=doubtful)


def _why_unrendered(leaf: Leaf, before: str, fence: str) -> Defect:
    if before.strip(" \t" + INVISIBLE):
        return Defect.TEXT_BEFORE
    if before.strip(" \t"):
        return Defect.INVISIBLE
    if not _FENCE_LINE.fullmatch(fence):
        return Defect.FENCE
    if leaf.kind == "html":
        return Defect.UNDER_HTML
    return Defect.INDENTED if before else Defect.TEXT_AFTER


def _block(source: Source, opening: _Opening, dialect: Dialect) -> Block:
    marker = opening.marker
    start = source.starts[opening.line] + opening.column
    text_start = min(start + len(opening.fence) + marker.length, source.line_end(opening.line))
    text_end, end, defect = _closing(source, opening, text_start)
    return Block(
        Span(start, end),
        Passage.at(source, text_start, text_end),
        marker.fields,
        marker.defect or defect,
        none_by_type=marker.fields.type is not None and marker.fields.type == dialect.none_type,
    )


def _closing(source: Source, opening: _Opening, text_start: int) -> tuple[int, int, Defect | None]:
    """Where the text ends, where the block ends, and what is wrong with its end."""
    at = source.text.find(opening.fence, text_start, source.line_end(opening.line))
    if not opening.rendered and at >= 0:
        return at, at + len(opening.fence), Defect.TEXT_AFTER
    for line in range(opening.line + 1, opening.last):
        info = _fence_info(source.lines[line], opening.fence)
        if info == "" and (not opening.rendered or line == opening.last - 1):
            invisible = any(character in INVISIBLE for character in source.lines[line])
            return source.starts[line], source.line_end(line), Defect.INVISIBLE if invisible else None
        if info == "" and source.lines[line].strip(" \t`~"):
            return source.starts[line], source.line_end(line), Defect.INVISIBLE
        if info and not _LANGUAGE.fullmatch(info):
            at = source.starts[line]
            return at, at + source.lines[line].rindex(info), Defect.UNCLOSED
        if info:
            return _after_inner_code(source, opening, line) or _cut_short(source, opening, text_start, line)
    return _cut_short(source, opening, text_start, opening.last)


def _fence_info(line: str, fence: str) -> str | None:
    """What follows a fence on this line that is long enough to close the given one."""
    match = _FENCE_LINE.fullmatch(line)
    if match and match[1].startswith(fence):
        return match[2].strip(" \t" + INVISIBLE)
    return "" if line.strip() == fence else None


def _after_inner_code(source: Source, opening: _Opening, inner: int) -> tuple[int, int, Defect] | None:
    """The end of a note that holds code blocks fenced no shorter than itself."""
    if any(_NEXT_SECTION.match(line) for line in source.lines[opening.line + 1 : inner]):
        return None
    in_code = True
    for line in range(inner + 1, min(inner + 500, len(source.lines))):
        info = _fence_info(source.lines[line], opening.fence)
        if info == "" and not in_code:
            # If that leaves a later fence without a partner, this one opens another code block.
            later = sum(_fence_info(it, opening.fence) is not None for it in source.lines[line + 1 : line + 500])
            return None if later % 2 else (source.starts[line], source.line_end(line), Defect.INNER_FENCE)
        if info is not None:
            in_code = bool(info)
        elif not in_code and _NEXT_SECTION.match(source.lines[line]):
            break
    return None


def _cut_short(source: Source, opening: _Opening, text_start: int, last: int) -> tuple[int, int, Defect]:
    """Find the end of a note with no closing fence: a stray fence, or else the end of its first paragraph.

    An edit replaces the whole block, so a guess must never take in the rest of the description.
    """
    end = source.line_end(opening.line)
    begun, ended = bool(source.text[text_start:end].strip()), False
    for line in range(opening.line + 1, last):
        text = source.lines[line].rstrip()
        is_hint = not begun and text.startswith("<!--")
        if _NEXT_SECTION.match(text) and not is_hint:
            break
        if text.endswith(opening.fence) or text.strip() in ("`", "``", "```", "~~~"):
            return source.starts[line] + len(text.rstrip("`~")), source.line_end(line), Defect.UNCLOSED
        ended |= begun and not text
        if text and not ended:
            end, begun = source.line_end(line), not is_hint
    return end, end, Defect.UNCLOSED
