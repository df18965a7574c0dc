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
    # "v12", "Version 12"
    | (?:version\ |release\ |(?=v))(v?\d{{1,9}})(?:\ ?[-–—(].*)?$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_A_VERSION = re.compile(rf"(?=[vV]?\d+\.\d+\.\d){VERSION}(?:[ (/–—-]+{_DATE}\)?)?")
_SPELT_DATES = ("%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y")
_UPCOMING = {
    *(f"{which}{what}" for which in ("upcoming", "next") for what in ("", " release", " version")),
    *("not yet released", "in development", "main", "master"),
}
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

    def enter(self, heading: str, level: int) -> None:
        title = plain_title(heading)
        while self._open[-1][0] >= level:
            self._open.pop()
        found = _RELEASE.match(_with_iso_date(title))
        if found and level <= self._deepest_release(found):
            self.release, self._release_level = found[found.lastindex or 0], level
            del self._open[1:]
        if (level <= 3 and "unreleased" in parts_of(title)) or (level < 3 and title.lower() in _UPCOMING):
            self.release = None
        self._open.append((level, _under(self.place, title)))

    def _deepest_release(self, found: re.Match[str]) -> int:
        """The deepest level at which this title names a release and not a theme. Patch releases may be set lower."""
        if _ONLY_A_VERSION.fullmatch(found.string) and self._release_level >= 3:
            return 4
        return max(self._release_level, 3) if found[1] else min(self._release_level, 2)


def plain_title(heading: str) -> str:
    """A heading's words, without markup, emoji, or punctuation before them."""
    words = _EMOJI.sub("", plain_text(heading[: 2 * _LONGEST_TITLE])).split()
    title = " ".join(words)[:_LONGEST_TITLE]
    return "".join(dropwhile(lambda character: not character.isalnum(), title)).rstrip(":_* ")


def _with_iso_date(title: str) -> str:
    for form in _SPELT_DATES if title[-4:].isdigit() else ():
        with suppress(ValueError):
            return datetime.strptime(title, form).date().isoformat()
    return title


def is_kind_label(line: str) -> bool:
    return len(line) < 40 and line.rstrip().endswith((":", "**")) and is_kind_heading(plain_title(line))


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
