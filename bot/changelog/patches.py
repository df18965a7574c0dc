"""The entries that a patch adds to a changelog or mends in it, and where they stand."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TYPE_CHECKING

from bot.change.diff.hunks import Line, hunks
from bot.model.errors import UserError
from bot.model.origin import Origin, OriginKind
from bot.model.pull import ChangedFile
from bot.model.values import value_class
from bot.notes.block import Block
from bot.notes.note import Component, Note
from bot.notes.paths import markup_of
from bot.notes.reading import NoteFormat, Reading, read_notes
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.text.entry import split_entry
from bot.text.prefix import component_of

if TYPE_CHECKING:
    from bot.changelog.document import Changelog, Release
    from bot.changelog.headings import Placement
    from bot.changelog.outline import Part

_MOST_ENTRIES = 200
_MOST_LINES = 20_000
_ALIKE = 0.6
_COMPARED_WORDS = 60
_COMPARED_ENTRIES = 30
# A hunk may begin inside an entry. These lines stand for the start of that.
_ABOVE_HUNK = [Line(" ", "- ...", 0), Line(" ", "", 0)]
# An indented line goes on from a bullet, which the hunk need not show.
_INDENTED_CHANGE = re.compile(r"(?m)^[-+] ++\S")


@value_class
class ShownEntry:
    """A list item that a patch shows."""

    lines: list[Line]
    release: Release
    """The top of the file, or of the hunk, if no release's heading is known above it."""
    place: Placement

    @property
    def words(self) -> list[str]:
        return " ".join(line.text for line in self.lines).split()[1:]


@value_class
class ChangedEntries:
    """What a patch does to a changelog."""

    added: list[ShownEntry]
    mended: list[ShownEntry]
    """Entries that were there before, in other words."""
    touches_old: bool
    """Whether it changes, moves or removes an entry that was there before."""
    new_releases: set[str]


def lone_fence(lines: list[Line]) -> int | None:
    """Find a bare fence at the margin whose partner the hunk does not show."""
    for at, line in enumerate(lines):
        if fence := re.match("(```+)(.*)", line.text):
            is_paired = sum(later.text.startswith(fence[1]) for later in lines[at + 1 :]) % 2
            return None if is_paired or fence[2].strip() else at
    return None


def _changed(file: ChangedFile, sign: str) -> tuple[list[ShownEntry], set[str | None]]:
    """Find the outermost entries, and the releases, that begin on the patch's added or removed lines."""
    entries: list[ShownEntry] = []
    releases = set()
    for hunk in hunks(file.patch or ""):
        lines = [*_ABOVE_HUNK, *(line for line in hunk.lines[:_MOST_LINES] if line.sign in (sign, " "))]
        changed = {at for at, line in enumerate(lines) if line.sign == sign}
        # It may also begin inside fenced code, whose end would pass for a start.
        fence = lone_fence(lines)
        texts = ("" if at == fence else re.sub("[\r\ufeff]", "", line.text) for at, line in enumerate(lines))
        for release in _within_limits("\n".join(texts), file.filename) if changed else ():
            if release.heading.lines.start in changed:
                releases.add(release.name)
            for section in release.sections:
                items = _outermost(section.parts, changed)
                entries += (ShownEntry(lines[item.first : item.span.stop], release, section.place) for item in items)
        if len(entries) >= _MOST_ENTRIES:
            break
    return entries[:_MOST_ENTRIES], releases


def _outermost(items: list[Part], changed: set[int]) -> Iterator[Part]:
    for item in items:
        is_entry = item.first in changed and item.kind == "bullet" and item.lines[0].strip(" \t-*+")
        yield from [item] if is_entry else _outermost(item.children, changed)


# A review asks several times about each file.
@lru_cache(maxsize=4)
def changed_entries(file: ChangedFile) -> ChangedEntries:
    """Tell the entries that a patch adds from those that it mends or moves. The file's text, if known, places them."""
    (new, releases), (old, old_releases) = _changed(file, "+"), _changed(file, "-")
    earlier, touches_old = [entry.words for entry in old], bool(old or _INDENTED_CHANGE.search(file.patch or ""))
    changed = ChangedEntries([], [], touches_old, set(filter(None, releases - old_releases)))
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
    from bot.changelog.document import Changelog  # Every check imports this module, and few read a changelog.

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
    text, place = "\n".join(line.text for line in entry.lines), entry.place
    parts = split_entry(text.lstrip("\ufeff \t")[1:].strip())
    components = tuple(map(Component, filter(None, [component_of(parts.text)])))
    fields = Note(
        "", place.kind or parts.type or place.section or None, is_breaking=place.is_urgent, components=components
    )
    note_format = NoteFormat(lambda source, _: [replace(Block.listed(source, *source.whole, fields), is_entry=True)])
    return read_notes(text, dialect, origin, note_format)
