"""Learns the form of a changelog from its newest entries, for new entries and new releases alike."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, chain, combinations
from math import ceil
from typing import Any

from bot.change.kinds import Kind, kind_of_section
from bot.changelog.document import Changelog, Heading, Release, Section
from bot.changelog.headings import CONTRIBUTORS, DATE
from bot.changelog.outline import Part
from bot.settings.config import ChangelogSettings
from bot.settings.formats import ENTRY_FIELDS, fill
from bot.text.entry import split_entry
from bot.text.prefix import component_of
from bot.text.references import CLOSES, TICKET
from bot.text.versions import VERSION, release_key, series_of

_ENTRIES = 60
_NEWEST = 5
_SAMPLE, _FADING = 20, 0.7
_MOST_SECTIONS = 20
_LONGEST_NAME = 60
_LONGEST_ENTRY_FORM = 200
# Each takes the first part of a date that it fits. Where both could be the month, the day is first.
_DATE_PARTS = (
    (r"\d{4}-\d\d?-\d\d?", "{date}"),
    (r"\d{4}", "{year}"),
    (r"\b(?!May)[A-Z][a-z]{2}\b", "{month_short}"),
    (r"[A-Z][a-z]+", "{month_name}"),
    (r"\d+(?:st|nd|rd|th)", "{day_ordinal}"),
    (r"(?<=\{year\}.)\d+|^\d+(?=.(?:1[3-9]|[23]\d))|(?<=\d\W)\d+", "{month}"),
    (r"0\d|\d\d(?=.\{month\})|(?<=\{month\}.)\d\d", "{day}"),
    (r"\d+", "{day_number}"),
)
_OPENING = re.compile(
    r"""(?P<marker> [ ]{0,3} [-*+] [ ]{1,4} )
        (?P<tag> (?P<open> \*{0,2} \[ ) (?P<kind> [A-Z][A-Za-z ]{2,14} ) (?P<close> \] \*{0,2} :? [ ] ) )?""",
    re.VERBOSE,
)
_BOLD_SCOPE = re.compile(r"\*\*(?!(?i:break|note|warn|action))([^*:]{1,40})(?::\*\*|\*\*:) ")
_COMMIT = re.compile(r"\b(?=\d*[a-f])[0-9a-f]{7,40}\b")
_NUMBER = re.compile(r"(?<=[#/`-])\d+\b(?![-/\w]|\.\w)")
_PERSON = re.compile(r"\[(@?)[\w-]+\]\((https?://[^/]+/)\S*?\)|(@)[\w-]+")
# Such as a release's nickname.
_REMARK = re.compile(r"""(?:(?::|\ [-–—])\ [^\W\d]|\ ["“]) [^{}()\[\]\n]*? (?=(?:\ -)?\ [({]|\]|$)""", re.M | re.X)
_CLOSED = re.compile(rf"\b{CLOSES}:? \S+", re.IGNORECASE)


class LearntForm:
    """The formats that a changelog's newest releases have. Each is empty where they show none."""

    def __init__(self, changelog: Changelog) -> None:
        self._changelog = changelog
        # A heading such as "2.1.x" only groups releases.
        self._shipped = [each for each in changelog.recent if _items(each) or not (each.name or "").endswith(".x")]
        # The unreleased changes come last, as their sections may still be in any order.
        releases = [*self._shipped, *changelog.upcoming[:1]] or list(changelog)
        self._filled = [release for release in releases if _items(release)]
        self._items = [item for release in self._filled for item in _items(release)]
        self.has_tags = _most(map(tag_of, self._items))
        """Each entry opens with its section, as in `[BUGFIX]`."""
        self.has_headings = not self.has_tags and _most(map(_headings, self._filled[:_NEWEST]))
        self._names = [_section_names(release, self.has_tags) for release in self._filled]
        self._counts = Counter(chain(*self._names)).most_common(_MOST_SECTIONS)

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
                keys["sections"] = {title: [] for title in self.sections}
            keys |= {"entry": self.entry} | ({"link": self.link} if self.link else {})
        keys |= self._people_keys()
        return {key: value for key, value in keys.items() if _is_valid(key, value)}

    def _people_keys(self) -> dict[str, str]:
        """Give the formats of the lists of contributors and of new ones, which not every release need have."""
        lists = [dict(_lists_of_people(release)) for release in self._shipped[: 2 * _NEWEST]]
        usual = {key: _often([each.get(key, "") for each in lists]) for key in ("contributors", "new_contributors")}
        return {key: form for key, form in usual.items() if form}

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
        forms = [_heading_format(self._changelog, release) for release in alike[:_NEWEST]]
        return forms[0] if forms[1:] and len(set(forms)) == 1 else _commonest(_REMARK.sub("", form) for form in forms)

    @cached_property
    def section(self) -> str:
        """The format of a section's heading."""
        firsts = [heading for release in self._filled for heading in _headings(release)[:1]]
        return _commonest(format_of(heading) for heading in firsts[:_NEWEST])

    @cached_property
    def sections(self) -> list[str]:
        """The names that recur or tell a kind, each placed before those that it mostly precedes."""
        before = Counter(pair for names in self._names for pair in combinations(names, 2))
        placed: list[str] = []
        for name, count in self._counts:
            is_new_kind = kind_of_section(name) not in (Kind.OTHER, *map(kind_of_section, placed))
            if count > 1 or is_new_kind or len(self._names) == 1:
                # How much better each place is than the first.
                gains = list(accumulate((before[other, name] - before[name, other] for other in placed), initial=0))
                placed.insert(len(placed) - gains[::-1].index(max(gains)), name)
        return placed

    @cached_property
    def entry(self) -> str:
        """The format of an entry. Each of its parts is the one that most entries have."""
        markers, tags, scopes, frames, stops = [], [], [], [], []
        # One long release does not outvote the others, and a form that has just changed soon wins.
        samples = (_items(release)[: ceil(_SAMPLE * _FADING**age)] for age, release in enumerate(self._filled))
        for item in chain(*samples):
            # Its references come before any list under it.
            own = " ".join(item.opening.lines)
            if opening := _OPENING.match(own):
                frame, words = _frame(" ".join(own[opening.end() :].split()))
                scope = _BOLD_SCOPE.match(words)
                markers.append(opening["marker"])
                tags.append(f"{opening['open']}{{section}}{opening['close']}" if opening["tag"] else "")
                if scope or component_of(words):
                    scopes.append(scope[0].replace(scope[1], "{scope}") if scope else "")
                # A frame that still holds a number cites more than a new entry can.
                frames.append("" if frame == "{text}" or _NUMBER.search(frame) else frame)
                stops.append(words.endswith("."))
        frame = _fullest(_often(frames), frames) or "{text}"
        stop = "." if _most(stops) and not frame.endswith(".") else ""
        tag = _often(tags) if self.has_tags else ""
        return (_commonest(markers) or "- ") + tag + frame.replace("{text}", f"{_commonest(scopes)}{{text}}{stop}")

    @cached_property
    def link(self) -> str:
        """Where an entry's number is a link that is defined elsewhere, the format of that definition."""
        label = re.search(r"\[([^\[\]]*)\{number\}\](?![(\[])", self.entry)
        defined = re.findall(rf"(?m)^(\[{re.escape(label[1])}(\d+)\]: +\S+)", self._changelog.text) if label else []
        return _commonest(line.replace(number, "{number}") for line, number in defined[:_ENTRIES])


def _filled(release: Release) -> list[Section]:
    return [section for section in release.own_sections if section.bullets and section.place.holds_notes]


def _items(release: Release) -> list[Part]:
    return [item for section in _filled(release) for item in section.bullets]


def _headings(release: Release) -> list[Heading]:
    """List the highest of the headings that have items directly under them."""
    filled = [section.heading for section in _filled(release) if section.heading.lines]
    highest = min((heading.level for heading in filled), default=0)
    return [heading for heading in filled if heading.level == highest]


def _section_names(release: Release, are_tags: bool) -> list[str]:
    names = map(tag_of, _items(release)) if are_tags else (heading.name for heading in _headings(release))
    return [name for name in dict.fromkeys(names) if 0 < len(name) <= _LONGEST_NAME][:_ENTRIES]


def _lists_of_people(release: Release) -> Iterator[tuple[str, str]]:
    """Yield the key of each list, and its heading followed by the format of its first person."""
    for section in release.sections:
        title = re.fullmatch(CONTRIBUTORS, section.heading.title, re.IGNORECASE)
        for part in (section.bullets or [part for part in section.parts if "@" in part.lines[0]])[:1] if title else ():
            line, marker = part.lines[0], _OPENING.match(part.lines[0])
            if person := _PERSON.search(line):
                form = f"[{person[1]}{{author}}]({person[2]}{{author}})" if person[2] else "@{author}"
                # Any other words are about that one person, unless they lead to a pull request.
                after = _NUMBER.sub("{number}", line[person.end() :])
                form += after if marker and "{number}" in after else ""
            key = "new_contributors" if title and title["new"] else "contributors"
            yield key, f"{section.heading.text}\n\n{marker[0] if marker else ''}{form if person else '{name}'}"


def tag_of(item: Part) -> str:
    opening = _OPENING.match(item.lines[0])
    return opening["kind"] or "" if opening else ""


def format_of(heading: Heading) -> str:
    """Give a heading's markup, with `{section}` in place of its words."""
    return _short_rules(heading.text).replace(heading.name, "{section}")


def _short_rules(heading: str) -> str:
    """Shorten the lines under and over a title. They are stretched again when it is written."""
    return re.sub(r"(?m)^((\W)\2\2)\2*+[ \t]*+$|[ \t]++$", r"\1", heading)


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


def _fullest(usual: str, frames: Sequence[str]) -> str:
    """Prefer a frame that is the usual one but for an author or an issue, which only some entries can have."""
    fields = {name: f"{{{name}}}" for name in ENTRY_FIELDS if f"{{{name}}}" in usual}
    fuller = [frame if frame != usual and frame and fill(frame, fields) == usual else "" for frame in frames]
    return _often(fuller) or usual


def _heading_format(changelog: Changelog, release: Release) -> str:
    written = _short_rules(changelog.text_of(release.heading.lines))
    heading = re.sub(r"(?<=/compare/)\S+?(?=\.{2,3})", "{previous}", written)
    version = (release.name or "").lstrip("vV")
    if "-" not in version or "." in version:  # Otherwise the date is its name.
        # The versions of other packages may follow, as in 1.4.0/0.9.0.
        heading = re.sub(rf"(?<![\d.]){re.escape(version)}(?:/{VERSION})*(?![\w.]\w)", "{version}", heading)
        heading = re.sub(rf"(?<![\d.])(?=\d+\.){re.escape(series_of(version))}(?!\d)", "{series}", heading)
    return DATE.sub(_date_format, heading)


def _date_format(date: re.Match[str]) -> str:
    written = date[0]
    for pattern, name in _DATE_PARTS:
        written = re.sub(pattern, name, written, count=1)
    return written


def _frame(entry: str) -> tuple[str, str]:
    """Give the format of what stands around an entry's own words, and those words."""
    parts = split_entry(entry)
    frame = f"{parts.lead}{{text}}{parts.tail}"
    frame = _COMMIT.sub(lambda found: "{commit}" if len(found[0]) == 40 else "{short_commit}", frame)
    frame = _CLOSED.sub(lambda found: _NUMBER.sub("{issue_number}", found[0]), frame)
    for credit in (each for each in parts.references if each.kind in ("person", "signature")):
        # No name may stay in a format, or every new entry would be credited to that person.
        name = rf"(?<=[@/`<]){re.escape(parts.author or '')}(?![\w/-])|(?<=\[)[^@\]]+(?=\]\()"
        is_author = credit.login and credit.login == parts.author
        frame = frame.replace(credit.text, re.sub(name, "{author}", credit.text) if is_author else "")
    for number, name in zip((parts.pr, *parts.issues), ("{number}", "{issue_number}"), strict=False):
        frame = re.sub(rf"(?<!\d){number}(?!\d)", name, frame)
    return frame, parts.text
