"""Where a changelog has its releases, sections and entries, by line."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from bot.change.kinds import is_kind_heading
from bot.history.read.changelog import Heading, parse_changelog
from bot.notes.entries import entry_spans
from bot.notes.headings import says_unreleased, version_in_title
from bot.notes.lines import BULLET
from bot.text.markdown import Source
from bot.text.versions import release_key

DEFINITION = re.compile(r"\[(?P<label>[^\[\]]+)\]:[ \t]+(?P<address>\S+)[ \t]*")
DATE = re.compile(
    r"""(?<![\w.]) (?: \d{4} [-/. ] \d\d? [-/. ] \d\d?                              # 2024-05-01
                     | \d\d? [-/.] \d\d? [-/.] \d{4}                                # 01.05.2024
                     | [A-Z][a-z]{2,8} \.? [ ] \d\d? (?:st|nd|rd|th)? ,? [ ] \d{4}  # May 1st, 2024
                     | \d\d? (?:st|nd|rd|th)? [ -] [A-Z][a-z]{2,8} ,? [ -] \d{4}    # 1 May 2024
                   ) \b""",
    re.VERBOSE,
)
_MOST_WORDS_BY_DATE = 3


@dataclass(frozen=True, slots=True)
class PlacedHeading:
    """A heading, or a line that acts as one."""

    lines: range
    """With any line over or under it, and a release's date where that is a paragraph of its own."""
    level: int
    words: str
    release: str | None = None
    is_unreleased: bool = False

    @property
    def is_section(self) -> bool:
        return not self.release and not self.is_unreleased


class Layout:
    def __init__(self, text: str, name: str) -> None:
        self.parsed = parse_changelog(text, name)
        self.source = Source(text)
        self.lines = self.source.lines

    @cached_property
    def titles(self) -> list[PlacedHeading]:
        titles = []
        for release in self.parsed.releases:
            if release.heading:
                titles.append(self._title(release.heading, release.name, is_unreleased=release.name is None))
            titles += [self._title(section.heading) for section in release.sections if section.heading]
        return titles

    @cached_property
    def releases(self) -> list[PlacedHeading]:
        return [title for title in self.titles if title.release]

    @cached_property
    def is_oldest_first(self) -> bool:
        """Whether the releases rise. Two do not show it, since a late patch may stand above a newer release."""
        keys = [release_key(title.release or "") for title in self.releases]
        return len(keys) > 2 and all(one < other for one, other in pairwise(keys))

    @cached_property
    def unreleased(self) -> PlacedHeading | None:
        """The heading of the next release's changes, if it stands above all releases.

        Beside a plain "Unreleased", one that names a version is for some other release.
        """
        upcoming = takewhile(lambda it: it.is_unreleased, (title for title in self.titles if not title.is_section))
        return min(upcoming, key=lambda title: bool(version_in_title(title.words)), default=None)

    @cached_property
    def items(self) -> list[range]:
        """The lines of each list item that is not inside another."""
        items: list[range] = []
        # Text that was pasted from a page may have a no-break space after its bullet.
        for span in entry_spans([line.replace("\xa0", " ") for line in self.lines]):
            if not items or span.start >= items[-1].stop:
                items.append(span)
        return items

    @cached_property
    def foot(self) -> int:
        """The first line of the link definitions that end the file, or the number of lines."""
        first = len(self.lines)
        for number in reversed(range(len(self.lines))):
            if DEFINITION.fullmatch(self.lines[number]):
                first = number
            elif self.lines[number].strip():
                break
        return first

    def under(self, release: PlacedHeading) -> range:
        """The lines that belong to a release. Its sections may be set as high as itself."""
        for title in self.titles:
            is_outside = title.level <= release.level and not is_kind_heading(title.words)
            if title.lines.start > release.lines.start and (is_outside or not title.is_section):
                return range(release.lines.stop, title.lines.start)
        return range(release.lines.stop, self.foot)

    def sections_in(self, lines: range) -> list[PlacedHeading]:
        return [title for title in self.titles if title.lines.start in lines]

    def items_in(self, lines: range) -> list[range]:
        return [item for item in self.items if item.start in lines]

    def nesting_release(self) -> PlacedHeading | None:
        """The newest release whose sections are set below it, or else the newest."""
        flat = {one for one, other in pairwise(self.titles) if other.is_section and other.level <= one.level}
        return next((title for title in self.releases if title not in flat), next(iter(self.releases), None))

    def text_of(self, lines: range) -> str:
        return "\n".join(self.lines[lines.start : lines.stop])

    def _title(self, heading: Heading, release: str | None = None, *, is_unreleased: bool = False) -> PlacedHeading:
        first, end = heading.line, heading.line + 1
        rule = self.lines[end].strip() if end < len(self.lines) else ""
        if len(set(rule)) == 1 and not self.lines[first].startswith("#"):
            has_overline = first > 0 and self.lines[first - 1].strip() == rule
            first, end = first - 1 if has_overline else first, end + 1
        if release or (is_unreleased and version_in_title(heading.title)):
            end = self._past_date(end)
        return PlacedHeading(range(first, end), heading.level, heading.title, release, is_unreleased)

    def _past_date(self, end: int) -> int:
        """Where a heading ends if a paragraph such as "Released 2024-05-01" or "Unreleased" follows it."""
        first, second = [*self.lines[end : end + 2], "", ""][:2]
        line, stop = (first, end + 1) if first.strip() else (second, end + 2)
        rest, dates = DATE.subn("", line)
        if line.startswith("#") or BULLET.match(line) or len(rest.split()) > _MOST_WORDS_BY_DATE:
            return end
        is_paragraph = not first.strip() and not "".join(self.lines[stop : stop + 1]).strip()
        return stop if (dates and is_paragraph) or (not dates and says_unreleased(line)) else end
