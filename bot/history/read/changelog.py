"""Reading a changelog: its releases, their sections, and the entries of each. Lines are counted from 0."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from bot.change.kinds import is_kind_heading
from bot.history.merging import merge_notes
from bot.history.read.headings import Headings, Placement
from bot.history.read.items import (
    entries_in_item,
    entries_in_table,
    is_fact,
    is_note,
    is_only_a_credit,
    is_table,
    rejoined,
)
from bot.history.read.markups import ChangelogMarkup, as_markdown, changelog_markup
from bot.history.read.outline import Part, outline
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.notes.headings import level_of_line, plain_title, says_unreleased
from bot.notes.meaning import requires_action
from bot.text.entry import EntryParts, split_entry
from bot.text.markdown import LINE_END
from bot.text.versions import release_in_name

MOST_LINES = 500_000
MOST_NOTES = 200_000
MOST_NESTED_BULLETS = 30_000
MOST_NESTED_CHARACTERS = 3_000_000

_MOST_SUBSECTIONS = 10
_PASTED_MARKER = re.compile(r"^( {0,8}(?:#{1,6}|[-*+]))\xa0", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]++:.*+\n(?:(?:[\w-]++:|[ -] ).*+\n){0,100}+---[ \t]*\n")
_NESTED_BULLET = re.compile(r"\n(?: {2}|\t)[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t](?=(?P<words>.*))|[-*+] (?=[-*+] )")


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    """Its words, without markup. The changelog's `lines` have it as written."""
    line: int
    level: int
    """From 1. A line such as `BUG FIXES:` has `LABEL_LEVEL`."""


@dataclass(frozen=True, slots=True)
class ParsedEntry:
    parts: EntryParts
    line: int
    end: int
    """The line after its last."""
    kind: str | None = None


@dataclass(slots=True)
class ParsedSection:
    heading: Heading | None
    """None for the entries directly under a release's heading."""
    place: Placement
    entries: list[ParsedEntry] = field(default_factory=list)


@dataclass(slots=True)
class ParsedRelease:
    name: str | None
    """None for what has not shipped."""
    heading: Heading | None
    """None for what stands above the first release."""
    sections: list[ParsedSection]

    @property
    def entries(self) -> list[ParsedEntry]:
        return [entry for section in self.sections for entry in section.entries]


@dataclass(frozen=True, slots=True)
class ParsedChangelog:
    lines: list[str]
    """As written, without their line ends."""
    markup: ChangelogMarkup
    releases: list[ParsedRelease]
    """In the file's order. The first has no heading: it is the top of the file."""
    unread: list[str]
    """A sentence for each sort of thing that may hold notes and was not understood."""

    def notes(self) -> list[EarlierNote]:
        return merge_notes(
            _note(entry, section.place, release.name)
            for release in self.releases
            for section in release.sections
            for entry in section.entries
        )


def read_changelog(text: str, name: str = "", release: str | None = None) -> list[EarlierNote]:
    """The notes in order. Those under no release heading get `release`, or else the version in the file's name."""
    return parse_changelog(text, name, release).notes()


def parse_changelog(text: str, name: str = "", release: str | None = None) -> ParsedChangelog:
    """Parse a changelog in the markup that its name tells. One that is past a limit raises UserError."""
    shown = name or "The changelog"
    text = LINE_END.sub("\n", text.removeprefix("\ufeff")) if "\r" in text else text.removeprefix("\ufeff")
    _check_limits(text, shown)
    written, markup = text.split("\n"), changelog_markup(text, name)
    text = _PASTED_MARKER.sub(r"\1 ", text) if "\xa0" in text else text
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    reader = _Reader(as_markdown(text.split("\n"), markup), release or release_in_name(name))
    reader.read()
    unread = [_remark(shown, what, lines) for what, lines in reader.unread.items()]
    return ParsedChangelog(written, markup, reader.releases, unread)


def _check_limits(text: str, name: str) -> None:
    """Count before parsing, so that a refusal is quick."""
    if text.count("\n") > MOST_LINES:
        raise UserError(f"{name}: longer than the limit of {MOST_LINES:,} lines.")
    if sum(text.count(f"\n{bullet} ") + text.startswith(f"{bullet} ") for bullet in "-*+") > MOST_NOTES:
        raise UserError(f"{name}: holds more than the limit of {MOST_NOTES:,} notes.")
    nested = list(islice(_NESTED_BULLET.finditer(text), MOST_NESTED_BULLETS + 1))
    if len(nested) > MOST_NESTED_BULLETS:
        raise UserError(f"{name}: holds more than the limit of {MOST_NESTED_BULLETS:,} nested bullets.")
    if sum(len(bullet["words"] or "") for bullet in nested) > MOST_NESTED_CHARACTERS:
        raise UserError(f"{name}: its nested bullets pass the limit of {MOST_NESTED_CHARACTERS:,} characters.")


def _remark(name: str, what: str, lines: list[int]) -> str:
    more = f" (and {len(lines) - 1:,} more like it)" if len(lines) > 1 else ""
    return f"{name}:{lines[0] + 1}: {what}{more}."


class _Reader:
    """Sorts the parts of one changelog into releases and sections, from the top."""

    def __init__(self, lines: list[str], release: str | None) -> None:
        self.releases = [ParsedRelease(release, None, [ParsedSection(None, Placement())])]
        self.unread: dict[str, list[int]] = {}
        self._lines = lines
        self._headings = Headings(release)
        self._facts = self._items = 0
        self._has_prose = False

    @property
    def _section(self) -> ParsedSection:
        return self.releases[-1].sections[-1]

    def read(self) -> None:
        for part in rejoined(outline(self._lines)):
            if part.kind == "heading":
                self._heading(part, part.level)
            elif part.kind == "paragraph":
                self._paragraph(part)
            elif part.kind in ("bullet", "numbered") and self._section.place.holds_notes:
                self._item(part)
            elif part.kind == "html" and "<li" in "".join(part.lines) and not part.lines[0].startswith("<!--"):
                self._pass_over("a list in HTML is left out", part.first)
        self._close_release()
        if len(self.releases) == 1 and not self.releases[0].name:
            titled = [it.heading for it in self.releases[0].sections if it.heading and it.entries and not it.place.kind]
            if len(titled) > 1:
                self._pass_over("no heading names a version, so all notes count as not yet released", titled[0].line)
        if 2 * self._facts > self._items:
            self.unread = {"this lists facts, as a support schedule does, and not changes": [0]}
            for release in self.releases:
                release.sections = [ParsedSection(None, Placement())]

    def _heading(self, part: Part, level: int) -> None:
        heading = Heading(plain_title(part.lines[0]), part.first, level)
        if self._headings.enter(part.lines[0], level):
            self._close_release()
            self.releases.append(
                ParsedRelease(self._headings.release, heading, [ParsedSection(None, self._headings.place)])
            )
        else:
            self.releases[-1].sections.append(ParsedSection(heading, self._headings.place))

    def _paragraph(self, part: Part) -> None:
        release, section = self.releases[-1], self._section
        is_first = release.heading and not (section.heading or section.entries or self._has_prose)
        if is_first and says_unreleased(part.lines[0]):
            release.name = self._headings.release = None
        elif len(part.lines) == 1 and (level := level_of_line(part.lines[0])):
            self._heading(part, level)
        elif not section.place.holds_notes:
            return
        elif is_table(part):
            rows = [_entry(row, entry, kind or section.place.kind) for row, entry, kind in entries_in_table(part)]
            section.entries += rows
            if len(rows) < len(part.lines) - 2:
                self._pass_over("a table is left out where its rows have no description and reference", part.first)
        elif is_only_a_credit(part):
            self._credit_sections(part)
        else:
            self._has_prose = True

    def _credit_sections(self, credit: Part) -> None:
        """Make one entry of a section, and those under it, that a large change has with its credit on the last line."""
        sections = self.releases[-1].sections
        uncredited = list(takewhile(_may_be_one_change, reversed(sections[-_MOST_SUBSECTIONS:])))
        headings = [section.heading for section in uncredited if section.heading]
        if not headings:
            return
        first = min(headings, key=lambda heading: heading.level).line
        whole = Part("other", self._lines[first : credit.first + 1], first=first)
        for section in uncredited:
            section.entries = [entry for entry in section.entries if entry.line < first]
        parts = split_entry("\n".join(whole.lines).lstrip("# ").strip())
        sections[-1].entries.append(_entry(whole, parts, sections[-1].place.kind))

    def _item(self, item: Part) -> None:
        place = self._section.place
        for part, entry in entries_in_item(item):
            self._items += 1
            if is_fact(entry):
                self._facts += 1
            # Numbered lists are mostly steps to follow, and a list of modules credits nobody.
            needs_credit = item.kind == "numbered" or place.lists_dependencies
            if is_note(entry) and (entry.marked or not needs_credit):
                self._section.entries.append(_entry(part, entry, place.kind or entry.type))

    def _close_release(self) -> None:
        release = self.releases[-1]
        if release.heading and release.name and self._has_prose and not release.entries:
            self._pass_over("a release has only paragraphs, which are not read as notes", release.heading.line)
        for heading in self._rivals(release):
            self._pass_over("a heading names no version, so its notes count as the release's above it", heading.line)
        self._has_prose = False

    def _rivals(self, release: ParsedRelease) -> Iterator[Heading]:
        """The headings that stand where a release's would, after that release has had entries."""
        filled = [section for section in release.sections if section.entries]
        for section in filled[1:]:
            heading = section.heading
            if release.heading and heading and heading.level == release.heading.level and not section.place.kind:
                yield heading

    def _pass_over(self, what: str, line: int) -> None:
        self.unread.setdefault(what, []).append(line)


def _may_be_one_change(section: ParsedSection) -> bool:
    if not section.heading or is_kind_heading(section.heading.title):
        return False
    return not any(entry.parts.marked for entry in section.entries[-1:])


def _entry(part: Part, parts: EntryParts, kind: str | None) -> ParsedEntry:
    length = "\n".join(part.lines).rstrip().count("\n") + 1
    return ParsedEntry(parts, part.first, part.first + length, kind)


def _note(entry: ParsedEntry, place: Placement, release: str | None) -> EarlierNote:
    parts = entry.parts
    return EarlierNote(
        text=parts.text,
        pr=parts.pr,
        ids=parts.ids,
        author=parts.author,
        releases=(release,) if release else (),
        kind=entry.kind,
        sigs=parts.sigs or place.sigs,
        action_required=place.urgent or ("required" in parts.text.lower() and requires_action(parts.text)),
        ends_after_reference=parts.tail.rstrip().endswith(".") and not parts.text.endswith("."),
    )
