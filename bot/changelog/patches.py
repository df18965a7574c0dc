"""The entries that a patch adds to a changelog or mends in it, and where they stand."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache

from bot.change.diff.hunks import Line, hunks
from bot.changelog.document import Changelog, Release
from bot.changelog.entries import Entry
from bot.changelog.headings import Placement
from bot.changelog.outline import Part
from bot.model.errors import UserError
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

_MOST_ENTRIES = 200
_MOST_LINES = 20_000
_ALIKE = 0.6
_COMPARED_WORDS = 60
_COMPARED_ENTRIES = 30
# A hunk may begin inside an entry. These lines stand for the start of that.
_ABOVE_HUNK = ["- ...", ""]
# The digests that 0.2.0 stored took a leading link such as `[BUG #1](...)` for a part of the text.
_SIGNED_LINK = re.compile(r"\[(?!PR )[A-Za-z]+ #?\d+\]\(")


@dataclass(frozen=True, slots=True)
class ShownEntry:
    """A list item that a patch shows."""

    lines: list[Line]
    release: Release
    """The top of the file, or of the hunk, if no release's heading is known above it."""
    place: Placement

    @property
    def words(self) -> list[str]:
        return " ".join(line.text for line in self.lines).split()[1:]


@dataclass(frozen=True, slots=True)
class ChangedEntries:
    """What a patch does to a changelog."""

    added: list[ShownEntry] = field(default_factory=list)
    mended: list[ShownEntry] = field(default_factory=list)
    """Entries that were there before, in other words."""
    touches_old: bool = False
    """Whether it changes, moves or removes an entry that was there before."""
    new_releases: frozenset[str] = frozenset()


def lone_fence(lines: list[Line]) -> int | None:
    """Find a bare fence at the margin whose partner the hunk does not show."""
    opened, fence = None, "```"
    for at, line in enumerate(lines):
        if line.text.startswith(fence):
            opened, fence = (at, "`" * line.text.count("`")) if opened is None else (None, "```")
    return None if opened is None or lines[opened].text.strip("` ") else opened


def read_hunk(lines: list[Line], path: str, sign: str | None = None) -> tuple[list[ShownEntry], set[str]]:
    """Read one side of a hunk for its entries and releases: all, or the outermost that begin on a line of this sign."""
    texts = [line.text.removeprefix("\ufeff").replace("\r", " ") for line in lines[:_MOST_LINES]]
    # It may also begin inside fenced code, whose end would pass for a start.
    if (fence := lone_fence(lines[:_MOST_LINES])) is not None:
        texts[fence] = ""
    above = len(_ABOVE_HUNK)

    def is_wanted(line: int) -> bool:
        return line >= above and sign in (None, lines[line - above].sign)

    def outermost(items: Iterable[Part]) -> Iterator[Part]:
        for item in items:
            is_entry = is_wanted(item.first) and item.kind == "bullet" and item.lines[0].strip(" \t-*+")
            yield from [item] if is_entry else outermost(item.children)

    releases = list(_within_limits("\n".join(_ABOVE_HUNK + texts), path))
    entries = [
        ShownEntry(lines[item.first - above : item.span.stop - above], release, section.place)
        for release in releases
        for section in release.sections
        for item in outermost(section.parts)
    ]
    return entries, {release.name for release in releases if release.name and is_wanted(release.heading.lines.start)}


# A review asks several times about each file.
@lru_cache(maxsize=4)
def changed_entries(file: ChangedFile) -> ChangedEntries:
    """Tell the entries that a patch adds from those that it mends or moves. The file's text, if known, places them."""
    new: list[ShownEntry] = []
    old: list[ShownEntry] = []
    releases: dict[str, set[str]] = {"+": set(), "-": set()}
    touches_old = False
    for hunk in hunks(file.patch or ""):
        for sign, lines, entries in (("+", hunk.after, new), ("-", hunk.before, old)):
            if len(entries) < _MOST_ENTRIES and any(line.sign == sign for line in lines):
                found, named = read_hunk(lines, file.filename, sign)
                entries += found[: _MOST_ENTRIES - len(entries)]
                releases[sign] |= named
        # An indented line goes on from a bullet, which the hunk need not show.
        touches_old |= any(line.text.startswith(" ") and line.text.strip() for line in hunk.removed + hunk.added)
    earlier = [entry.words for entry in old]
    changed = ChangedEntries(
        touches_old=touches_old or bool(old), new_releases=frozenset(releases["+"] - releases["-"])
    )
    whole = _within_limits(file.text or "", file.filename)
    for entry in (entry for entry in new if entry.words not in earlier):
        is_mended = any(_are_alike(entry.words, words) for words in earlier[:_COMPARED_ENTRIES])
        (changed.mended if is_mended else changed.added).append(_placed(entry, whole))
    return changed


def _placed(entry: ShownEntry, changelog: Changelog) -> ShownEntry:
    """Look up where an entry stands, unless its hunk shows that."""
    line = entry.lines[0].number - 1
    if entry.release.heading.lines or not changelog.text or line > _MOST_LINES:
        return entry
    release, section = changelog.at(line)
    return ShownEntry(entry.lines, release, section.place)


def _within_limits(text: str, path: str) -> Changelog:
    try:
        return Changelog(text, path)
    except UserError:
        return Changelog("")


def _are_alike(one: list[str], other: list[str]) -> bool:
    first, second = ([word.strip(".,`").lower() for word in words[:_COMPARED_WORDS]] for words in (one, other))
    return SequenceMatcher(None, first, second).ratio() >= _ALIKE


def entry_reading(path: str, entry: ShownEntry, config: Config, *, is_new: bool = True) -> Reading:
    """Read one entry as an origin of its own."""
    # A tag such as [BUGFIX] is as due in an entry as in a block.
    dialect = Dialect() if config.dialect.typed_fence else Dialect(types=config.dialect.types)
    origin = Origin(OriginKind.FILE, path, entry.lines[0].number, markup_of(path, config.notes), is_new)
    text = "\n".join(line.text for line in entry.lines)
    return read_notes(text, dialect, origin, NoteFormat(lambda source, _: [entry_block(source, entry.place)]))


def entry_block(source: Source, place: Placement | None = None, span: Span | None = None) -> Block:
    """Read an entry, with its bullet, as a block. It takes this span of the text, or else all of it."""
    span = span or Span(source.starts[0], len(source.text))
    bullet = BULLET.match(source.text, *span)
    start = bullet.end() if bullet else span.start
    written = source.text[start : span.end].rstrip()
    parts = split_entry(written)
    # References in the middle, as before an entry's second paragraph, stay among the words.
    end = start + len(written.removesuffix(parts.tail))
    passage, wording = (Passage.at(source, start + len(parts.lead), at, hanging=True) for at in (span.end, end))
    signed = None
    if _SIGNED_LINK.search(parts.lead):
        signed_lead = split_entry(_SIGNED_LINK.sub("[](", written)).lead
        signed = Passage.at(source, start + len(signed_lead), span.end, hanging=True).text
    fields = Entry(range(0), parts, place or Placement()).note
    return Block(span, passage, fields, wording=wording, signed_text=signed, is_entry=True)
