"""A changelog as releases, sections and entries, each with the lines that it takes. Lines are counted from 0."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise, takewhile, tee

from bot.change.kinds import is_kind_heading
from bot.changelog.entries import Entry, entries_in, is_only_a_credit, is_table, rejoined
from bot.changelog.headings import (
    Headings,
    Placement,
    is_date_line,
    level_of_line,
    plain_title,
    says_unreleased,
    version_in_title,
)
from bot.changelog.outline import Part, as_markdown, changelog_markup, outline
from bot.model.errors import UserError
from bot.model.text import Edit, apply_edits
from bot.text.markdown import Source
from bot.text.versions import release_in_name, release_key

MOST_LINES = 500_000
MOST_NOTES = 200_000
MOST_NESTED_BULLETS = 30_000
MOST_NESTED_CHARACTERS = 3_000_000

_RECENT_RELEASES = 12
_RISING_RELEASES = 5
_MOST_SUBSECTIONS = 10
_NESTED_BULLET = re.compile(
    r"[\n\r](?: {2}|\t)[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t](?=(?P<words>[^\r\n]*))|[-*+] (?=[-*+] )"
)
_ANCHOR = re.compile(r"\.\. _[^:]+:\s*|<a (?:name|id)=[^>]*>(?:</a>)?\s*|\(\S+\)=")


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading, or a line that acts as one."""

    title: str
    """Its words, without markup."""
    level: int
    lines: range
    """With any line over or under it, and a release's date where that is a paragraph of its own."""


@dataclass(eq=False)
class Section:
    heading: Heading | None
    """None for what stands directly under a release's heading."""
    place: Placement
    start: int
    end: int = 0
    parts: list[Part] = field(default_factory=list)

    @cached_property
    def entries(self) -> list[Entry]:
        return entries_in(self.parts, self.place)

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
    def own_sections(self) -> list[Section]:
        """Its sections up to one that is set as high as itself and names no kind, such as "Older releases"."""

        def is_inside(section: Section) -> bool:
            heading = section.heading
            return not heading or heading.level > self.heading.level or is_kind_heading(heading.title)

        return list(takewhile(is_inside, self.sections))

    @property
    def lines(self) -> range:
        """From any anchor above its heading to the end of its own sections."""
        return range(self.sections[0].start, self.own_sections[-1].end)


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

    def comment_with(self, words: str) -> int | None:
        """Find the last line of a comment that holds these words, and that is no part of an entry."""
        if words not in self.text:
            return None
        parts = (part for release in self for section in release.sections for part in section.parts)
        comments = (part.span for part in parts if part.kind == "comment")
        return next((lines[-1] for lines in comments if words in self.text_of(lines)), None)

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
        top, *releases = self
        titled = [section for section in top.sections if section.heading and section.entries and not section.place.kind]
        if len(titled) > 1 and not (releases or release_in_name(self.name)):
            found["no heading names a version, so all notes count as not yet released"] = [titled[0].start]
        for what, line in (each for release in self for each in _passed_over(release)):
            found.setdefault(what, []).append(line)
        return [
            f"{self.name}:{first + 1}: {what}" + (f" (and {len(more):,} more like it)." if more else ".")
            for what, (first, *more) in found.items()
        ]


def _check_limits(text: str, name: str) -> None:
    """Count before parsing, so that a refusal is quick."""
    if max(map(text.count, "\r\n")) > MOST_LINES:
        raise UserError(f"{name}: longer than the limit of {MOST_LINES:,} lines.")
    if sum(text.count(f"\n{bullet} ") + text.startswith(f"{bullet} ") for bullet in "-*+") > MOST_NOTES:
        raise UserError(f"{name}: holds more than the limit of {MOST_NOTES:,} notes.")
    nested = list(islice(_NESTED_BULLET.finditer(text), MOST_NESTED_BULLETS + 1))
    if len(nested) > MOST_NESTED_BULLETS:
        raise UserError(f"{name}: holds more than the limit of {MOST_NESTED_BULLETS:,} nested bullets.")
    if sum(len(bullet["words"] or "") for bullet in nested) > MOST_NESTED_CHARACTERS:
        raise UserError(f"{name}: its nested bullets pass the limit of {MOST_NESTED_CHARACTERS:,} characters.")


def _read(written: list[str], lines: list[str]) -> Iterator[Release]:
    """Sort the parts into releases and sections. `lines` are the written ones as Markdown."""
    headings = Headings()
    section = Section(None, Placement(), 0)
    release = Release(None, Heading("", 0, range(0)), [section])
    for part in rejoined(outline(lines), lines):
        is_paragraph = part.kind == "paragraph"
        is_line = is_paragraph and len(part.lines) == 1
        if is_paragraph and not (section.heading or section.parts) and version_in_title(release.heading.title):
            release.name = None if says_unreleased(part.lines[0]) else release.name
            if is_line and is_date_line(part.lines[0]):
                release.heading = replace(release.heading, lines=range(release.heading.lines.start, part.span.stop))
                continue
        if level := level_of_line(part.lines[0]) if is_line else part.level:
            heading = _heading(part, level, written)
            opens = headings.enter(heading.title, level)
            section.end = _above_anchor(written, heading.lines.start)
            section.parts = [earlier for earlier in section.parts if earlier.first < section.end]
            section = Section(None if opens else heading, headings.place, section.end)
            if opens:
                yield release
                release = Release(headings.release, heading, [])
            release.sections.append(section)
        else:
            section.parts.append(part)
            if is_line and section.place.holds_notes and is_only_a_credit(part):
                _join_article(release.sections, lines)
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
    return Heading(plain_title("\n".join(part.lines[:-1] or part.lines)), level, range(first, end))


def _above_anchor(lines: list[str], line: int) -> int:
    """Move up from a heading to the anchor that links to it, if it has one."""
    above = line - (2 if line > 1 and not lines[line - 1].strip() else 1)
    return above if line and _ANCHOR.fullmatch(lines[above]) else line


def _join_article(sections: list[Section], lines: list[str]) -> None:
    """Make one entry of a section, and those under it, that a large change has with its credit on the last line."""
    uncredited = list(takewhile(_may_be_one_change, reversed(sections[-_MOST_SUBSECTIONS:])))
    headings = [section.heading for section in uncredited if section.heading]
    if headings:
        first, end = min(headings, key=lambda heading: heading.level).lines.start, sections[-1].parts[-1].span.stop
        for section in uncredited:
            section.parts = [part for part in section.parts if part.first < first]
        sections[-1].parts.append(Part("article", first, lines[first:end]))


def _may_be_one_change(section: Section) -> bool:
    if not section.heading or is_kind_heading(section.heading.title):
        return False
    last = [part for part in section.parts[-_MOST_SUBSECTIONS:] if part.kind in ("bullet", "numbered", "article")][-1:]
    is_article = any(part.kind == "article" for part in last)
    return not (is_article or any(entry.parts.marked for entry in entries_in(last, section.place)[-1:]))


def _passed_over(release: Release) -> Iterator[tuple[str, int]]:
    """Yield what is not read in a release, or read on a guess, with its line."""
    filled = [section for section in release.sections if section.entries]
    for section in filled[1:]:
        heading = section.heading
        if heading and heading.level == release.heading.level and not section.place.kind:
            yield "a heading names no version, so its notes count as the release's above it", heading.lines.start
    for section in (section for section in release.sections if section.place.holds_notes):
        rows = {entry.lines.start for entry in section.entries}
        for part in section.parts:
            if part.kind == "html" and "<li" in "".join(part.lines):
                yield "a list in HTML is left out", part.first
            elif is_table(part) and not rows.issuperset(part.span[2:]):
                yield "a table is left out where its rows have no description and reference", part.first
            elif part.kind == "paragraph" and release.name and not filled:
                yield "a release has only paragraphs, which are not read as notes", release.heading.lines.start
                return
