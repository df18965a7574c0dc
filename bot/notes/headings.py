"""Telling which of a changelog's headings open a release, and which open the changes that have not shipped."""

import re
from contextlib import suppress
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
    *("in progress", "pending changes", "upcoming changes", "snapshot", "tba", "tbd"),
}
# What stands in place of a release's date, in its heading or on the line below.
_UNDATED = re.compile(
    r"""
    (?: ^ | [-–—(/:]\ ? | (?<=\d)\  )
    (?: unreleased | not\ (?:yet\ )?released(?:\ yet)? | in\ (?:development|progress) | upcoming | pending | tb[da]
      | \w{4}-(?:xx|mm|\?\?)-[\w?]{2} | \d{4}-\d\d-xx )
    \W*$
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The end of a title such as "2.0.0-SNAPSHOT", "2.0.dev0" or "2.0 (next)". Some projects do ship versions so named.
_IN_THE_MAKING = re.compile(r"(?:[-.( ]dev\d*|[-( ]snapshot|[( ](?:next|main|master))\)?$", re.IGNORECASE)


class Releases:
    """Follows the releases of a changelog, or of a part of one, from the top."""

    def __init__(self, release: str | None = None) -> None:
        self.release = release
        """The one that the latest heading stands under. None for what has not shipped."""
        self.is_named = False
        """Whether the latest heading names a version or a date."""
        self._release_level = 3
        self._is_top = True

    def opens(self, title: str, level: int) -> bool:
        """Take in the next heading's `plain_title`, and say whether it opens a release or the unreleased changes."""
        found = _RELEASE.match(_with_iso_date(title))
        self.is_named = bool(found and level <= self._deepest_release(found))
        is_upcoming = level < 3 and title.lower().partition(" (")[0] in _UPCOMING
        is_unreleased = is_upcoming or (level <= 3 and "unreleased" in parts_of(title))
        if found and self.is_named:
            self.release, self._release_level = found[found.lastindex or 0], level
            is_unreleased |= says_unreleased(title) or (self._is_top and bool(_IN_THE_MAKING.search(title)))
            self._is_top = False
        if is_unreleased:
            self.release, self._is_top = None, False
        return self.is_named or is_unreleased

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
    if not title[-4:].isdigit():
        return title
    for form in _SPELT_DATES:
        with suppress(ValueError):
            return datetime.strptime(title, form).date().isoformat()
    return title


def version_in_title(title: str) -> str | None:
    found = re.search(VERSION, title)
    return found[0] if found else None


def says_unreleased(line: str) -> bool:
    """Whether the line ends in words that stand in place of a release's date."""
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
