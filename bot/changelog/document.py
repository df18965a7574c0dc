"""A changelog as releases, sections and entries, each with the lines that it takes. Lines are counted from 0."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise, takewhile, tee

from bot.change.kinds import is_kind_heading
from bot.changelog.entries import Entry, entries_in, is_table
from bot.changelog.headings import (
    Placement,
    is_date_line,
    level_of_line,
    plain_title,
    release_opened,
    says_unreleased,
    version_in_title,
)
from bot.changelog.outline import Part, as_markdown, changelog_markup, outline
from bot.model.errors import UserError
from bot.model.text import Edit, apply_edits
from bot.text.entry import ends_in_credit
from bot.text.markdown import Source
from bot.text.versions import release_in_name, release_key

MOST_LINES = 500_000
MOST_NOTES = 200_000
MOST_NESTED_BULLETS = 30_000

_RECENT_RELEASES = 12
_RISING_RELEASES = 5
_MOST_STRAY_PARTS = 20
_ONLY_A_CREDIT = re.compile(r"\s*\(\[?#")
_BULLET = re.compile(r"^[-*+]\s", re.MULTILINE)
_NESTED_BULLET = re.compile(r"[\n\r](?: {2}|\t)[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t]|[-*+] (?=[-*+] )")
_ANCHOR = re.compile(r"\.\. _[^:]+:\s*|<a (?:name|id)=[^>]*>(?:</a>)?\s*|\(\S+\)=")


@dataclass(slots=True)
class Heading:
    """A heading, or a line that acts as one. It is empty where there is none."""

    lines: range
    """With any line over or under it, and a release's date where that is a paragraph of its own."""
    level: int = 0
    title: str = ""
    """Its words, without markup."""
    text: str = ""
    """Its lines as they are written."""

    @property
    def name(self) -> str:
        """The title as it is written, with any emoji, but without what marks it as a heading."""
        return re.sub(r"(?m)^(\W)\1*$|^<[^>]*>|</\w+>$", "", self.text).strip("#*_=: \t\xa0\n").partition("\n")[0]


@dataclass(eq=False)
class Section:
    heading: Heading
    """Empty for what stands directly under a release's heading."""
    place: Placement
    start: int
    end: int = 0
    parts: list[Part] = field(default_factory=list)

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self._entries_in(self.parts))

    def read_entries(self) -> Iterator[Entry]:
        """Yield the entries without keeping them, since those of a whole file take many times its memory."""
        return self._entries_in(map(replace, self.parts))  # A part keeps its parsed words, so copies are read.

    def _entries_in(self, parts: Iterable[Part]) -> Iterator[Entry]:
        return (entry for part in parts if self.place.holds_notes for entry in entries_in(part, self.place))

    @property
    def bullets(self) -> list[Part]:
        """Its list items, also those that are no notes."""
        return [part for part in self.parts if part.kind == "bullet"]


@dataclass(eq=False)
class Release:
    name: str | None
    """None for what has not shipped."""
    heading: Heading
    """The top of the file counts as a release, whose heading has no lines."""
    sections: list[Section]

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]

    @property
    def bullets(self) -> list[Part]:
        return [item for section in self.own_sections for item in section.bullets]

    @property
    def own_sections(self) -> list[Section]:
        """Its sections up to one that is set as high as itself and names no kind, such as "Older releases"."""
        first, *rest = self.sections
        level = self.heading.level
        return [first, *takewhile(lambda each: each.heading.level > level or is_kind_heading(each.heading.title), rest)]

    @property
    def lines(self) -> range:
        """From any anchor above its heading to the end of its own sections."""
        return range(self.sections[0].start, self.own_sections[-1].end)

    @property
    def body(self) -> range:
        """What stands under its heading, without the blank lines around that."""
        spans = [span for each in self.own_sections for span in (each.heading.lines, *(p.span for p in each.parts))]
        filled = list(filter(None, spans)) or [range(self.lines.stop, self.lines.stop)]
        return range(filled[0].start, filled[-1].stop)


class Changelog:
    """A changelog's text, which is parsed once, and only as far as it is asked about. An edit gives a new one."""

    def __init__(self, text: str, name: str = "") -> None:
        """Raise UserError if the text is past a limit. The name tells the markup."""
        self.text, self.name = text, name or "The changelog"
        _check_limits(text, self.name)
        self.markup = changelog_markup(text, name)
        self.source = Source(text)
        self.lines = self.source.lines
        self._releases = tee(_read(self.lines, as_markdown(self.lines, self.markup)), 1)[0]

    def __iter__(self) -> Iterator[Release]:
        """Yield the top of the file, and then each release in the file's order, shipped or not."""
        return copy(self._releases)

    @cached_property
    def recent(self) -> list[Release]:
        """The last few releases that have shipped, the newest first."""
        shipped = (release for release in (reversed(list(self)) if self.is_oldest_first else self) if release.name)
        return list(islice(shipped, _RECENT_RELEASES))

    @cached_property
    def is_oldest_first(self) -> bool:
        """Whether the releases rise. Two do not show it, since a late patch may stand above a newer release."""
        keys = list(islice((release_key(release.name) for release in self if release.name), _RISING_RELEASES))
        return len(keys) > 2 and all(one < other for one, other in pairwise(keys))

    @cached_property
    def upcoming(self) -> list[Release]:
        """The sections of unreleased changes that stand at the newest end of the file."""
        releases = list(self)[:0:-1] if self.is_oldest_first else islice(self, 1, None)
        return list(takewhile(lambda release: not release.name, releases))

    @property
    def unreleased(self) -> Release | None:
        """The next release's changes. Beside a plain "Unreleased", one that names a version is for another release."""
        return min(self.upcoming, key=lambda release: bool(version_in_title(release.heading.title)), default=None)

    @property
    def newest_end(self) -> int:
        """The line before which a newer release goes."""
        following = self.upcoming[-1:] if self.is_oldest_first else self.recent
        return following[0].lines.start if following else list(self)[-1].sections[-1].end

    def at(self, line: int) -> tuple[Release, Section]:
        """Find the release and the section that a line stands under."""
        for release in self:
            for section in release.sections:
                if line < section.end:
                    return release, section
        return release, section

    def text_of(self, lines: range) -> str:
        return "\n".join(self.lines[lines.start : lines.stop])

    def edited(self, changes: Iterable[tuple[range, list[str]]]) -> "Changelog":
        """Put new lines in the place of each range. Every other byte stays, and the new lines end as the file's do."""
        eol, starts = self.source.eol, [*self.source.starts, len(self.text)]
        edits = []
        for old, new in changes:
            # The last line may lack its end.
            text = eol * (old.start == len(self.lines)) + "".join(line + eol for line in new)
            edits.append(Edit(starts[old.start], starts[old.stop], text))
        return Changelog(apply_edits(self.text, edits), self.name)

    def unread(self) -> list[str]:
        """Say, in a sentence for each sort, what may hold notes and was not understood."""
        found: dict[str, list[int]] = {}
        for what, line in _passed_over(self):
            found.setdefault(what, []).append(line)
        return [
            f"{self.name}:{first + 1}: {what}" + (f" (and {len(more):,} more like it)." if more else ".")
            for what, (first, *more) in found.items()
        ]


def _check_limits(text: str, name: str) -> None:
    """Count before parsing, so that a refusal is quick."""
    counts = (
        (max(map(text.count, "\r\n")), MOST_LINES, "lines"),
        (len(list(islice(_BULLET.finditer(text), MOST_NOTES + 1))), MOST_NOTES, "notes"),
        (len(list(islice(_NESTED_BULLET.finditer(text), MOST_LINES))), MOST_NESTED_BULLETS, "nested bullets"),
    )
    for count, limit, what in counts:
        if count > limit:
            raise UserError(f"{name}: holds more than the limit of {limit:,} {what}.")


def _read(written: list[str], lines: list[str]) -> Iterator[Release]:
    """Sort the parts into releases and sections. `lines` are the written ones as Markdown."""
    section = Section(Heading(range(0)), Placement(), 0)
    release, release_level = Release(None, section.heading, [section]), 3
    above: list[Section] = []
    for part in outline(lines):
        is_paragraph = part.kind == "paragraph"
        is_line = is_paragraph and len(part.lines) == 1
        if is_paragraph and not (section.heading.lines or section.parts) and version_in_title(release.heading.title):
            release.name = None if says_unreleased(part.lines[0]) else release.name
            if is_line and is_date_line(part.lines[0]):
                release.heading.lines = range(release.heading.lines.start, part.span.stop)
                continue
        level = level_of_line(part.lines[0]) if is_line else part.level
        if not level:
            section.parts.append(part)
            if part.kind in ("paragraph", "other"):
                _join_to_credit(section, lines)
            continue
        heading = _heading(part, level, written)
        section.end = _above_anchor(written, heading.lines.start)
        section.parts = [earlier for earlier in section.parts if earlier.first < section.end]
        if opened := release_opened(heading.title, level, release_level, is_first=not release.heading.lines):
            yield release
            name, release_level = opened
            release, above = Release(name, heading, []), []
            section = Section(Heading(range(0)), Placement(), section.end)
        else:
            above = [each for each in above if each.heading.level < level]
            section = Section(heading, (above[-1].place if above else Placement()).under(heading.title), section.end)
            above.append(section)
        release.sections.append(section)
    section.end = len(lines) - (not lines[-1])
    # The link definitions that end the file belong to no release.
    while section.parts and section.parts[-1].kind == "links":
        section.end = section.parts.pop().first
    yield release


def _heading(part: Part, level: int, written: list[str]) -> Heading:
    """Make a heading, with the rules over and under it that reStructuredText has."""
    first, end = part.first, part.span.stop
    rule = "".join(written[end : end + 1]).strip()
    if len(set(rule)) == 1 and part.lines[0] != written[first]:
        first, end = first - (first > 0 and written[first - 1].strip() == rule), end + 1
    title = plain_title("\n".join(part.lines[:-1] or part.lines))
    return Heading(range(first, end), level, title, "\n".join(written[first:end]))


def _above_anchor(lines: list[str], line: int) -> int:
    """Move up from a heading to the anchor that links to it, if it has one."""
    above = line - (2 if line > 1 and not lines[line - 1].strip() else 1)
    return above if line and _ANCHOR.fullmatch(lines[above]) else line


def _join_to_credit(section: Section, lines: list[str]) -> None:
    """Make one entry of all that the last paragraph credits, if that ends in a credit.

    That is an item whose paragraphs fell out of it for want of indentation, or a section that opens with prose.
    """
    parts, last = section.parts, section.parts[-1]
    is_article = section.heading.lines and parts[0].kind == "paragraph" and _ONLY_A_CREDIT.match(last.lines[0])
    item = next((part for part in parts[:-_MOST_STRAY_PARTS:-1] if part.kind == "bullet"), None)
    if is_article and ends_in_credit(last.lines[-1].rstrip()):
        first = section.heading.lines.start
        section.parts = [Part("article", first, [section.heading.name, *lines[first + 1 : last.span.stop]])]
    elif item and ends_in_credit(last.lines[-1].rstrip()) and not item.entry.marked:
        at = parts.index(item, -_MOST_STRAY_PARTS)
        parts[at:] = [Part("bullet", item.first, lines[item.first : last.span.stop])]


def _passed_over(changelog: Changelog) -> Iterator[tuple[str, int]]:
    """Yield what is not read, or read on a guess, with its line."""
    top, *releases = changelog
    titled = [section for section in top.sections[1:] if any(section.read_entries()) and not section.place.kind]
    if len(titled) > 1 and not (releases or release_in_name(changelog.name)):
        yield "no heading names a version, so all notes count as not yet released", titled[0].start
    for release in changelog:
        filled = [section for section in release.sections if any(section.read_entries())]
        for section in filled[1:]:
            if section.heading.level == release.heading.level and not section.place.kind:
                yield "a heading names no version, so its notes count as the release's above it", section.start
        for part in (part for section in release.sections if section.place.holds_notes for part in section.parts):
            if part.kind == "html" and "<li" in "".join(part.lines):
                yield "a list in HTML is left out", part.first
            elif is_table(part) and len(list(entries_in(part, Placement()))) < len(part.lines[2:]):
                yield "a table is left out where its rows have no description and reference", part.first
            elif part.kind == "paragraph" and release.name and not filled:
                yield "a release has only paragraphs, which are not read as notes", release.heading.lines.start
                break
