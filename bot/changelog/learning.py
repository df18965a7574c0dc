"""Learns the form of a changelog from its newest entries, for new entries and new releases alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from itertools import accumulate, combinations
from typing import Any

from bot.change.kinds import NAMES, Kind, as_kind_name, kind_named
from bot.changelog.document import Changelog, Heading, Release, Section
from bot.changelog.headings import DATE
from bot.changelog.outline import DEFINITION, Part
from bot.changelog.writing import date_fields
from bot.settings.config import ChangelogSettings
from bot.settings.formats import REST
from bot.text.entry import split_entry
from bot.text.references import CLOSES, TICKET
from bot.text.shapes import parts_of
from bot.text.versions import VERSION, release_key, series_of

_ENTRIES = 60
_NEWEST = 5
_MOST_SECTIONS = 20
_LONGEST_NAME = 60
_LONGEST_ENTRY_FORM = 200
_DATE_ORDERS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y")
_OPENING = re.compile(
    r"""(?P<marker> [ ]{0,3} [-*+] [ ]{1,4} )
        (?P<tag> (?P<open> \*{0,2} \[ ) (?P<kind> [A-Z][A-Za-z ]{2,14} ) (?P<close> \] \*{0,2} :? [ ] ) )?""",
    re.VERBOSE,
)
_BOLD_SCOPE = re.compile(r"\*\*([^*:]{1,40})(?::\*\*|\*\*:) ")
_COMMIT = re.compile(r"\b(?=\d*[a-f])[0-9a-f]{7,40}\b")
_NUMBER = re.compile(r"(?<=[#/`-])\d+\b(?![-/\w]|\.\w)")
_CLOSED = re.compile(rf"\b{CLOSES}:? \S+", re.IGNORECASE)
_DOCS = ("docs", "doc", "documentation", "documented")
# Commit types that have sections of their own in generated changelogs.
_TYPES = {"chores": "chore", "refactoring": "refactor", "tests": "test", "reverts": "revert", "build": "build"}
_CATCH_ALL = ("changed", "improvement", "enhancement", "other", "change", "misc", "miscellaneous")


class LearntForm:
    """The formats that a changelog's newest releases have. Each is empty where they show none."""

    def __init__(self, changelog: Changelog) -> None:
        self._changelog = changelog
        self._shipped = changelog.recent
        # The unreleased changes come last, as their sections may still be in any order.
        releases = [*self._shipped, *changelog.upcoming[:1]] or list(changelog)
        self._filled = [release for release in releases if _items(release)]
        self._items = [item for release in self._filled for item in _items(release)]

    def release_keys(self) -> dict[str, Any]:
        """Give the keys of `changelog` for releases like the last ones. There are none if it has no release."""
        if not self._shipped:
            return {}
        if any(section.place.section == "Changes by Kind" for release in self._shipped for section in release.sections):
            return {"form": "kubernetes"}
        if _most(re.match(rf"- \[`{TICKET}`\]", item.lines[0]) for item in self._items):
            return {"form": "kotlin"}
        keys: dict[str, Any] = {"heading": self.heading}
        if self._items:
            keys["section"] = self.section if self.has_headings else ""
            if self.has_tags or self.has_headings:
                keys["sections"] = _with_kinds(self.sections)
            keys |= {"entry": self.entry} | ({"link": self.link} if self.link else {})
        return {key: value for key, value in keys.items() if _is_valid(key, value)}

    def entry_keys(self) -> dict[str, Any]:
        """Give the keys of `notes` for a new entry. The busiest section comes first."""
        is_sorted = self.has_tags or self.has_headings or any(map(_headings, self._changelog.upcoming))
        return {
            "sections": [name for name, _ in self._counts if is_sorted],
            "entry": self.entry if len(self.entry) <= _LONGEST_ENTRY_FORM else None,
        }

    @cached_property
    def level(self) -> int:
        """That of the newest release whose sections are set below it, or else of the newest."""
        releases = [*self._shipped, *self._changelog.upcoming]
        nesting = (each for each in releases if all(sub.level > each.heading.level for sub in _headings(each)))
        return next(nesting, releases[0]).heading.level if releases else 0

    @cached_property
    def heading(self) -> str:
        # Candidates and patch releases are often set lower or smaller, and carry remarks.
        final = [release for release in self._shipped if release_key(release.name or "")[1]] or self._shipped
        alike = [release for release in final if release.heading.level == self.level] or final
        return _commonest(_heading_format(self._changelog, release) for release in alike[:_NEWEST])

    @cached_property
    def has_tags(self) -> bool:
        """Whether each entry opens with its section, as in `[BUGFIX]`."""
        return _most(map(tag_of, self._items))

    @cached_property
    def has_headings(self) -> bool:
        return not self.has_tags and _most(map(_headings, self._filled[:_NEWEST]))

    @cached_property
    def section(self) -> str:
        """The format of a section's heading."""
        firsts = [heading for release in self._filled for heading in _headings(release)[:1]]
        return _commonest(format_of(self._changelog, heading) for heading in firsts[:_NEWEST])

    @cached_property
    def _names(self) -> list[list[str]]:
        """The sections of each release, in order."""
        if self.has_tags:
            return [list(dict.fromkeys(map(tag_of, _items(release)))) for release in self._filled]
        name = partial(_name, self._changelog)
        return [list(dict.fromkeys(map(name, _headings(release)))) for release in self._filled]

    @cached_property
    def _counts(self) -> list[tuple[str, int]]:
        """The commonest names of sections, each with the number of releases that have it."""
        names = (name for names in self._names for name in names if 0 < len(name) <= _LONGEST_NAME)
        return Counter(names).most_common(_MOST_SECTIONS)

    @cached_property
    def sections(self) -> list[str]:
        """The names that recur or tell a kind, each placed before those that it mostly precedes."""
        before = Counter(pair for names in self._names for pair in combinations(names[:_ENTRIES], 2))
        placed: list[str] = []
        for name, count in self._counts:
            is_new_kind = set(_kinds(name)).difference(*map(_kinds, placed))
            if count > 1 or is_new_kind or len(self._names) == 1:
                # How much better each place is than the first.
                gains = list(accumulate((before[other, name] - before[name, other] for other in placed), initial=0))
                placed.insert(len(placed) - gains[::-1].index(max(gains)), name)
        return placed

    @cached_property
    def entry(self) -> str:
        """The format of an entry. Each of its parts is the one that most entries have."""
        markers, tags, scopes, frames, stops = [], [], [], [], []
        for item in self._items[:_ENTRIES]:
            # Its references come before any list under it.
            own = " ".join(item.lines[: item.children[0].first - item.first] if item.children else item.lines)
            if opening := _OPENING.match(own):
                frame, words = _frame(" ".join(own[opening.end() :].split()))
                scope = _BOLD_SCOPE.match(words)
                markers.append(opening["marker"])
                tags.append(f"{opening['open']}{{section}}{opening['close']}" if opening["tag"] else "")
                scopes.append(scope[0].replace(scope[1], "{scope}") if scope else "")
                # A frame that still holds a number cites more than a new entry can.
                frames.append("" if frame == "{text}" or _NUMBER.search(frame) else frame)
                stops.append(words.endswith("."))
        frame = _often(frames) or "{text}"
        stop = "." if _most(stops) and not frame.endswith(".") else ""
        tag = _often(tags) if self.has_tags else ""
        return (_commonest(markers) or "- ") + tag + frame.replace("{text}", f"{_often(scopes)}{{text}}{stop}")

    @cached_property
    def link(self) -> str:
        """Where an entry's number is a link that is defined elsewhere, the format of that definition."""
        label = re.search(r"\[([^\[\]]*)\{number\}\](?![(\[])", self.entry)
        defined = filter(None, map(DEFINITION.fullmatch, self._changelog.lines if label else ()))
        numbered = ((found[0].rstrip(), found["label"].removeprefix(label[1])) for found in defined if label)
        return _commonest(
            [line.replace(number, "{number}") for line, number in numbered if number.isdigit()][:_ENTRIES]
        )


def _filled(release: Release) -> list[Section]:
    return [section for section in release.own_sections if section.bullets and section.place.holds_notes]


def _items(release: Release) -> list[Part]:
    return [item for section in _filled(release) for item in section.bullets]


def _headings(release: Release) -> list[Heading]:
    """List the highest of the headings that have items directly under them."""
    filled = [section.heading for section in _filled(release) if section.heading]
    highest = min((heading.level for heading in filled), default=0)
    return [heading for heading in filled if heading.level == highest]


def tag_of(item: Part) -> str:
    opening = _OPENING.match(item.lines[0])
    return opening["kind"] or "" if opening else ""


def format_of(changelog: Changelog, heading: Heading) -> str:
    """Give a heading's markup, with `{section}` in place of its words."""
    return _short_rules(changelog, heading).partition("\n\n")[0].replace(_name(changelog, heading), "{section}")


def _name(changelog: Changelog, heading: Heading) -> str:
    """Give a title as it is written, with any emoji, but without what marks it as a heading."""
    line = next((line for line in changelog.text_of(heading.lines).split("\n") if len(set(line.strip())) > 1), "")
    return re.sub(r"^<[^>]*>|</\w+>$", "", line.strip()).strip("#*_=: \t\xa0") or heading.title


def _short_rules(changelog: Changelog, heading: Heading) -> str:
    """Give a heading with short lines under and over its title. They are stretched again when it is written."""
    lines = (changelog.lines[at].rstrip() for at in heading.lines)
    return "\n".join(line[:3] if len(set(line)) == 1 else line for line in lines)


def _is_valid(key: str, value: Any) -> bool:
    with suppress(ValueError):
        return bool(ChangelogSettings.model_validate({key: value}))
    return False


def _most(signs: Iterable[object]) -> bool:
    votes = [bool(sign) for sign in signs]
    return sum(votes) > len(votes) / 2


def _commonest(forms: Iterable[str]) -> str:
    """Pick the commonest of the forms, which come newest first. The newest wins a tie."""
    return next((form for form, _ in Counter(forms).most_common(1)), "")


def _often(forms: Sequence[str]) -> str:
    """Pick the commonest form, if a quarter of the entries have one. What many forget is still the project's form."""
    given = list(filter(None, forms))
    return _commonest(given) if len(given) >= len(forms) / 4 else ""


def _heading_format(changelog: Changelog, release: Release) -> str:
    heading = re.sub(r"(?<=/compare/)\S+?(?=\.{2,3})", "{previous}", _short_rules(changelog, release.heading))
    version = (release.name or "").lstrip("vV")
    if not DATE.fullmatch(version) or "." in version:
        # The versions of other packages may follow, as in 1.4.0/0.9.0.
        heading = re.sub(rf"(?<![\d.]){re.escape(version)}(?:/{VERSION})*(?![\w.]\w)", "{version}", heading)
        if "." in version:
            heading = re.sub(rf"(?<![\d.]){re.escape(series_of(version))}(?!\d)", "{series}", heading)
    return DATE.sub(lambda found: _date_format(found[0]), heading)


def _date_format(written: str) -> str:
    pieces = re.split(r"(\W+)", written)
    plain = " ".join(piece.rstrip("stndrh") if piece[0].isdigit() else piece for piece in pieces[::2])
    for order in _DATE_ORDERS:
        with suppress(ValueError):
            fields = date_fields(datetime.strptime(plain, order).date())
            days = ["day_number", "day_ordinal", "day"] if "b" in order.lower() else ["day", "day_number"]
            choices = {"%Y": ["year"], "%m": ["month"], "%B": ["month_name"], "%b": ["month_short"], "%d": days}
            for at, code in enumerate(order.split()):
                name = next((name for name in choices[code] if fields[name] == pieces[2 * at]), choices[code][0])
                pieces[2 * at] = f"{{{name}}}"
            return "".join(pieces).replace("{year}-{month}-{day}", "{date}")
    return "{date}"


def _frame(entry: str) -> tuple[str, str]:
    """Give the format of what stands around an entry's own words, and those words."""
    parts = split_entry(entry)
    frame = f"{parts.lead}{{text}}{parts.tail}"
    frame = _COMMIT.sub(lambda found: "{commit}" if len(found[0]) == 40 else "{short_commit}", frame)
    frame = _CLOSED.sub(lambda found: _NUMBER.sub("{issue_number}", found[0]), frame)
    if parts.author:
        frame = re.sub(rf"(?<=[@/`]){re.escape(parts.author)}(?![\w/-])", "{author}", frame)
    for number, name in zip((parts.pr, *parts.issues), ("{number}", "{issue_number}"), strict=False):
        frame = re.sub(rf"(?<!\d){number}(?!\d)", name, frame)
    return frame, parts.text


def _kinds(title: str) -> list[str]:
    """List the words of a section's title that name kinds, as labels and commit types have them."""
    if "(" in title:
        return []  # As in "Fixed (unstable)", it takes only some of its kind.
    kinds: list[str] = []
    for word in parts_of(title.lower()):
        if word in _DOCS:
            kinds += _DOCS[:3]
        elif name := as_kind_name(word) or _TYPES.get(word):
            kinds.append(name)
    # "Changes" and "improvements" tell a kind only where nothing else does.
    telling = [kind for kind in kinds if kind not in _CATCH_ALL]
    return list(dict.fromkeys(telling or kinds))


def _with_kinds(titles: Sequence[str]) -> dict[str, list[str]]:
    sections = {title: _kinds(title) for title in titles}
    taken = {kind_named([kind]) for kinds in sections.values() for kind in kinds}
    for kinds in sections.values():
        if kinds == ["change"] and len(sections) > 1:
            kinds += [NAMES[kind][0] for kind in (Kind.DEPRECATION, Kind.REMOVAL) if kind not in taken]
    rest = next((kinds for name in _CATCH_ALL for kinds in sections.values() if name in kinds), None)
    if rest is not None:
        rest.append(REST)
    return sections
