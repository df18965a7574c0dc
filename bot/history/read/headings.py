"""What the headings above a changelog entry say about it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import dropwhile

from bot.change.kinds import is_kind_heading
from bot.text.markdown import plain_text
from bot.text.shapes import parts_of
from bot.text.versions import VERSION

_LONGEST_TITLE = 200
_MOST_BRACKETS = 8
_LONGEST_LABEL = 150
_LINE_RELEASE_LEVEL = 2
LABEL_LEVEL = 7
"""A line such as `BUG FIXES:` acts as a heading below all real ones."""

_EMOJI = re.compile(r":\w+:|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]")
_DATE = r"\d{4}-\d\d-\d\d"
_RELEASE = re.compile(
    rf"""
    # "1.2.0 and anything", "Release notes for 1.2.0"
      (?:(?:release(?:\ notes)?|version|changelog|changes|what.s\ new)(?:\ for|\ in)?:?\ )?({VERSION})(?![\w.])
    # "2024-05-01, Version 1.2.0"
    | {_DATE}[ ,:(-]+(?:[a-z.]+\ ){{0,2}}({VERSION})(?![\w.])
    # "Widget 1.2.0", but not "Upgrading to 1.2.0"
    | (?!.*\b(?:since|for|to|from|of)\b)(?:[\w@/.-]+[ @]){{1,2}}({VERSION})(?:\ release(?:\ notes)?|\ ?[-–—(/].*)?$
    # "2024-05-01"
    | ({_DATE})$
    # "v12", "r12", "Version 12"
    | (?:version\ |release\ |build\ |(?=[vr]))([vr]?\d{{1,9}})(?:\ ?[-–—(/].*)?$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_A_VERSION = re.compile(rf"(?=[vV]?\d+\.\d+\.\d){VERSION}(?:[ (/–—-]+{_DATE}\)?)?")
_HAS_DATE = re.compile(_DATE)
# A line of plain text has to be nothing but a version, and perhaps its date.
_DATED_VERSION = re.compile(rf"(?:version |release )?{VERSION}(?:[ ,:(/–—-]+[\w ,./-]{{0,20}}\d{{4}}[\d-]*\)?)?", re.I)
_SPELT_DATES = ("%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y")
_UPCOMING = {
    *(f"{which}{what}" for which in ("upcoming", "next") for what in ("", " release", " version")),
    *("not yet released", "in development", "main", "master", "head", "dev", "vnext", "pending"),
}
# What stands in place of a release's date, in its heading or on the line below.
_UNDATED = re.compile(
    r"""
    (?: ^ | [-–—(/:]\ ? )
    (?: unreleased | not\ (?:yet\ )?released(?:\ yet)? | in\ development | upcoming | tb[da] | \w{4}-(?:xx|mm)-\w\w )
    \W*$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_URGENT = ("urgent upgrade", "action required", "actions required", "before upgrading", "breaking")
_NEGATIONS = {"no", "non", "not"}
_NO_NOTES = {
    *("contents", "table of contents", "contributors", "new contributors", "checksums", "assets"),
    *("download", "downloads", "client binaries", "server binaries", "node binaries"),
}
_NO_NOTES_OPENINGS = ("download for ", "downloads for ", "external dependenc")
_DEPENDENCIES = re.compile(r"(?:\w+ ){0,2}dependenc(?:ies|y (?:changes|updates|versions))", re.IGNORECASE)
_LONGEST_SIG = 40


@dataclass(frozen=True, slots=True)
class Place:
    kind: str | None = None
    sigs: tuple[str, ...] = ()
    urgent: bool = False
    lists_kinds: bool = False
    lists_dependencies: bool = False
    holds_notes: bool = True


class Headings:
    """Follows the headings of one changelog, from the top."""

    def __init__(self, release: str | None) -> None:
        self.release = release
        self._release_level = 3
        self._open = [(0, Place())]

    @property
    def place(self) -> Place:
        return self._open[-1][1]

    def enter(self, heading: str, level: int) -> bool:
        """Take in the next heading, and say whether it opens a release, or the notes that have not shipped."""
        title = plain_title(heading)
        while self._open[-1][0] >= level:
            self._open.pop()
        found = _RELEASE.match(_with_iso_date(title))
        is_release = bool(found and level <= self._deepest_release(found))
        if found and is_release:
            self.release, self._release_level = found[found.lastindex or 0], level
            del self._open[1:]
        is_unreleased = (level <= 3 and "unreleased" in parts_of(title)) or (level < 3 and title.lower() in _UPCOMING)
        if is_unreleased or (is_release and says_unreleased(title)):
            self.release = None
        self._open.append((level, _under(self.place, title)))
        return is_release or is_unreleased

    def _deepest_release(self, found: re.Match[str]) -> int:
        """The deepest level at which this title names a release and not a theme. Patch releases may be set lower."""
        if _ONLY_A_VERSION.fullmatch(found.string) and self._release_level >= 3:
            return 4
        is_sure = found[1] or (found[3] and _HAS_DATE.search(found.string))
        return max(self._release_level, 3) if is_sure else min(self._release_level, 2)


def plain_title(heading: str) -> str:
    """A heading's words, without markup, emoji, or punctuation before them."""
    shown = heading[: 2 * _LONGEST_TITLE]
    # The parser is slow on many open brackets, which no real heading has.
    words = _EMOJI.sub("", shown if shown.count("[") > _MOST_BRACKETS else plain_text(shown)).split()
    title = " ".join(words)[:_LONGEST_TITLE]
    return "".join(dropwhile(lambda character: not character.isalnum(), title)).rstrip(":_* ")


def _with_iso_date(title: str) -> str:
    for form in _SPELT_DATES if title[-4:].isdigit() else ():
        with suppress(ValueError):
            return datetime.strptime(title, form).date().isoformat()
    return title


def says_unreleased(line: str) -> bool:
    return len(line) < _LONGEST_TITLE and bool(_UNDATED.search(line.strip("*_ ")))


def level_of_line(line: str) -> int | None:
    """The level of a line that serves as a heading without being one, such as `BUG FIXES:` or `**1.2.0**`."""
    line = line.strip()
    if len(line) > _LONGEST_LABEL or line.endswith("."):
        return None
    title = plain_title(line)
    is_bold = line.startswith(("**", "__", "<b>", "<strong>"))
    if _DATED_VERSION.fullmatch(title) or (is_bold and (_RELEASE.fullmatch(title) or title.lower() == "unreleased")):
        return _LINE_RELEASE_LEVEL
    is_label = line.endswith((":", "**")) and (is_kind_heading(title) or (title.isupper() and line.endswith(":")))
    return LABEL_LEVEL if is_label else None


def _under(place: Place, title: str) -> Place:
    lower = title.lower()
    sig = title[4:] if title.startswith(("SIG ", "SIG-")) else ""
    is_urgent = any(words in lower for words in _URGENT) and _NEGATIONS.isdisjoint(parts_of(title))
    return replace(
        place,
        kind=title if place.lists_kinds or is_kind_heading(title) else place.kind,
        sigs=(sig,) if 0 < len(sig) <= _LONGEST_SIG else place.sigs,
        urgent=place.urgent or is_urgent,
        lists_kinds=lower == "changes by kind",
        lists_dependencies=place.lists_dependencies or bool(_DEPENDENCIES.fullmatch(title)),
        holds_notes=place.holds_notes and lower not in _NO_NOTES and not lower.startswith(_NO_NOTES_OPENINGS),
    )
