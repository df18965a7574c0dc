"""Reading the entries that a patch adds to a changelog, and the headings that they stand under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from bot.change.diff.hunks import Line, hunks
from bot.change.kinds import is_kind_heading
from bot.model.origin import Origin, OriginKind
from bot.model.pull import ChangedFile
from bot.model.text import Span
from bot.notes.block import Block, Passage
from bot.notes.lines import BULLET
from bot.notes.paths import markup_of
from bot.notes.reading import NoteFormat, Reading, read_notes
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.text.entry import split_entry
from bot.text.markdown import Source

_UNDERLINE = re.compile(r"([-=~^+*#.\"])\1{2,}\s*")
# A patch does not show how deep an underlined heading is, so any may open a release.
_UNMARKED_LEVEL = 2
_MOST_ENTRIES = 200
_LONGEST_ENTRY = 200
_ALIKE = 0.6
_COMPARED_WORDS = 60


class HeadingLine(NamedTuple):
    line: int
    title: str
    release: str | None = None
    """The version, if the heading opens a release."""
    is_unreleased: bool = False

    @property
    def is_section(self) -> bool:
        return not self.release and not self.is_unreleased


@dataclass(frozen=True, slots=True)
class ChangedEntries:
    """What a patch does to a changelog."""

    added: list[list[Line]]
    mended: list[list[Line]]
    """Entries that were there before, in other words."""
    touches_old: bool
    """Whether it changes, moves or removes an entry that was there before."""
    is_release: bool


def headings(lines: Sequence[str]) -> Iterator[HeadingLine]:
    """The headings among these lines: with `#`, underlined, or a label such as "BUG FIXES:" or "Features:"."""
    # Its patterns are slow to compile, and most checks read no changelog.
    from bot.notes.headings import Releases, plain_title, says_unreleased

    releases = Releases()
    for index, line in _outside_code(lines):
        level = len(line) - len(line.lstrip("#"))
        title = line[level:200].strip()
        is_underlined = index + 1 < len(lines) and _UNDERLINE.fullmatch(lines[index + 1]) and not BULLET.match(line)
        is_label = title.endswith(":") and line[0].isalpha() and (title.isupper() or is_kind_heading(title[:-1]))
        if not title or not (line[level : level + 1] == " " if level else is_underlined or is_label):
            continue
        if not releases.opens(plain_title(title), level or _UNMARKED_LEVEL):
            yield HeadingLine(index, title)
            continue
        # Some projects put the date, or "Unreleased", on a line under the version.
        below = (it.strip() for it in lines[index + 1 : index + 4] if not it.startswith("#") and not BULLET.match(it))
        if releases.release and not any(map(says_unreleased, below)):
            yield HeadingLine(index, title, releases.release)
        else:
            yield HeadingLine(index, title, is_unreleased=True)


def entry_spans(lines: Sequence[str]) -> Iterator[range]:
    """The lines of each bullet, at any depth, with all that is indented under it."""
    for first, line in _outside_code(lines):
        if not BULLET.match(line) or not line.strip(" \t-*+"):
            continue
        last = first
        for index in range(first + 1, min(first + _LONGEST_ENTRY, len(lines))):
            text = lines[index]
            if not text.strip():
                continue
            is_wrapped = index == last + 1 and (text.lstrip()[0].isalnum() or text.lstrip()[0] in "(`")
            if _indent(text) <= _indent(line) and not is_wrapped:
                break
            last = index
        yield range(first, last + 1)


def _outside_code(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Number the lines that are in no fenced code or comment. A hunk may begin inside one, so each needs its end."""
    skipped_to = -1
    for index, line in enumerate(lines):
        if index <= skipped_to:
            continue
        opening = line.lstrip()
        closer = "```" if opening.startswith("```") else "-->" if opening.startswith("<!--") else None
        if closer and closer not in opening[3:]:
            later = range(index + 1, min(index + _LONGEST_ENTRY, len(lines)))
            skipped_to = next((at for at in later if lines[at].rstrip().endswith(closer)), index)
        else:
            yield index, line


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def changed_entries(file: ChangedFile) -> ChangedEntries:
    """Tell the entries that a patch adds from those that it mends or moves."""
    new: list[list[Line]] = []
    old: list[list[Line]] = []
    releases: dict[str, set[str]] = {"+": set(), "-": set()}
    touches_old = False
    for hunk in hunks(file.patch or ""):
        for sign, lines, entries in (("+", hunk.after, new), ("-", hunk.before, old)):
            texts = [line.text.removeprefix("\ufeff") for line in lines]
            releases[sign] |= {it.release for it in headings(texts) if it.release and lines[it.line].sign == sign}
            done = 0
            for span in islice(entry_spans(texts), 10 * _MOST_ENTRIES):
                if span.start >= done and lines[span.start].sign == sign and len(entries) < _MOST_ENTRIES:
                    entries.append(lines[span.start : span.stop])
                    done = span.stop
        # An indented line goes on from a bullet, which the hunk need not show.
        touches_old |= any(line.text.startswith(" ") and line.text.strip() for line in hunk.removed + hunk.added)
    if releases["+"] - releases["-"]:
        return ChangedEntries([], [], touches_old=True, is_release=True)
    earlier = [_words(entry) for entry in old]
    fresh = [entry for entry in new if _words(entry) not in earlier]
    mended = [entry for entry in fresh if any(_are_alike(_words(entry), words) for words in earlier[:30])]
    added = [entry for entry in fresh if entry not in mended]
    return ChangedEntries(added, mended, touches_old or bool(old), is_release=False)


def _words(entry: list[Line]) -> list[str]:
    return " ".join(line.text for line in entry).split()[1:]


def _are_alike(one: list[str], other: list[str]) -> bool:
    first, second = ([word.strip(".,`").lower() for word in words[:_COMPARED_WORDS]] for words in (one, other))
    return SequenceMatcher(None, first, second).ratio() >= _ALIKE


def entry_reading(path: str, lines: list[Line], config: Config, *, is_new: bool = True) -> Reading:
    """Read one entry as an origin of its own."""
    # A tag such as [BUGFIX] is as due in an entry as in a block.
    dialect = Dialect() if config.dialect.typed_fence else Dialect(types=config.dialect.types)
    origin = Origin(OriginKind.FILE, path, lines[0].number, markup_of(path, config.notes), is_new)
    return read_notes(
        "\n".join(line.text for line in lines), dialect, origin, NoteFormat(lambda source, _: [entry_block(source)])
    )


def entry_block(source: Source) -> Block:
    """Read a text that is one entry, with its bullet."""
    start, words_end = wording_in(source.text)
    passage = Passage.at(source, start, len(source.text), hanging=True)
    return Block(Span(0, len(source.text)), passage, wording=Passage.at(source, start, words_end, hanging=True))


def wording_in(entry: str) -> Span:
    """Where an entry's own words are: after its bullet and leading references, and before its trailing ones."""
    bullet = BULLET.match(entry, int(entry.startswith("\ufeff")))
    start = bullet.end() if bullet else 0
    parts = split_entry(entry[start:].rstrip())
    # References in the middle, as before an entry's second paragraph, stay among the words.
    is_at_end = entry.rstrip().endswith(parts.tail)
    return Span(start + len(parts.lead), len(entry.rstrip()) - (len(parts.tail) if is_at_end else 0))


def release_above(file: ChangedFile, number: int) -> HeadingLine | None:
    """The heading of the release that this line stands under, or None if neither the file nor its patch shows one."""
    if file.text is not None:
        lines = file.text.removeprefix("\ufeff").split("\n", number)[: number - 1]
    else:
        shown = (hunk.after for hunk in hunks(file.patch or ""))
        hunk = next((after for after in shown if any(line.number == number for line in after)), [])
        lines = [line.text for line in hunk if line.number < number]
    above = [heading for heading in headings(lines) if not heading.is_section]
    return above[-1] if above else None
