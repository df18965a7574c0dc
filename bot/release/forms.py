"""Lays out entries as a changelog: the release's heading, the section of each entry, and the page."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.change.backports import parent_numbers
from bot.change.kinds import NAMES, Kind, kind_by_verb, kind_named
from bot.model.verdict import Status
from bot.notes.meaning import requires_action
from bot.notes.note import Note
from bot.release.entry import Entry, entries_of, new_notes, quieted
from bot.release.items import fields_of, item, title_case
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES
from bot.settings.config import ChangelogSettings
from bot.settings.formats import DATE_FIELDS, fill
from bot.text.english.verbs import Deed, deed_of
from bot.text.versions import series_of, version_in_tag

REST = "*"
_UNLISTED = "Other"
_OPENING_CHARACTERS = 200
_URGENT = "Action required"
_DEEPEST_LEVEL = 6
_WARNS = re.compile("break|action.required|incompatib|urgent", re.IGNORECASE)


@dataclass(frozen=True)
class Sections:
    kinds: Mapping[str, tuple[str | Kind, ...]]
    """Each heading with its kinds. An entry of several kinds goes under the first heading that has one.

    A word stands for itself alone, and a `Kind` for all of its names and verbs.
    """
    order: tuple[str, ...] = ()
    """The order on the page, where it is another."""
    guesses: bool = True
    """Where no kind fits, other labels and then the opening verb decide."""
    takes_synonyms: bool = False
    """Where no heading has the very word, one with another name of its kind takes the entry."""

    def group(self, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {heading: [] for heading in (*self.order, *self.kinds, _UNLISTED)}
        for entry in entries:
            groups[self.heading(entry)].append(entry)
        return {heading: group for heading, group in groups.items() if group}

    def heading(self, entry: Entry) -> str:
        heading = self.first_with(["breaking"]) if entry.action_required and self.takes_synonyms else None
        heading = heading or self.first_with(entry.kinds)
        if not heading and self.guesses:
            heading = self.first_with(entry.hints) or self._by_verb(entry)
        return heading or self.first_with([REST]) or _UNLISTED

    def first_with(self, kinds: Iterable[str]) -> str | None:
        """The first heading that takes one of the kinds."""
        words = set(map(_folded, kinds))
        return self._first_taking({*words, *(kind_named([word]) for word in words)})

    def _by_verb(self, entry: Entry) -> str | None:
        verb = Note(entry.text[:_OPENING_CHARACTERS]).verb
        if not verb:
            return None
        deed = deed_of(verb.base)
        if deed is Deed.DOCUMENT and self.takes_synonyms:
            return self._first_taking({verb.base, "docs"})
        # What is promoted was there before, so it is not listed as new.
        return self._first_taking({verb.base, Kind.OTHER if deed is Deed.PROMOTE else kind_by_verb(verb.base)})

    def _first_taking(self, wanted: set[str | Kind]) -> str | None:
        heading = self._first_listing(wanted)
        if heading or not self.takes_synonyms:
            return heading
        named = next((title for title in self.kinds if _folded(title) in wanted), None)
        kinds = [kind for kind in wanted if isinstance(kind, Kind) and kind is not Kind.OTHER]
        return named or self._first_listing({name for kind in kinds for name in NAMES[kind]})

    def _first_listing(self, wanted: set[str | Kind]) -> str | None:
        for heading, kinds in self.kinds.items():
            if any((_folded(kind) if isinstance(kind, str) else kind) in wanted for kind in kinds):
                return heading
        return None


def _folded(kind: str) -> str:
    return "-".join(kind.lower().split())


@dataclass(frozen=True, slots=True)
class Release:
    name: str | None = None
    date: str = ""
    previous: str | None = None
    lacks_notes: bool = False
    """Some of its changes have no note, so having no entry does not mean that nothing changed."""

    @property
    def version(self) -> str:
        return version_in_tag(self.name or "") or self.name or ""


def date_fields(day: date) -> dict[str, str]:
    ending = "th" if 11 <= day.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    values = [*f"{day:%Y-%m-%d %Y %m %B %b %d}".split(), str(day.day), f"{day.day}{ending}"]
    return dict(zip(DATE_FIELDS, values, strict=True))


def _filled_heading(form: str, fields: Mapping[str, str]) -> str:
    """Fill in a heading. A line of one repeated mark, under or over its title, is made as long as the title."""
    lines = [fill(line, fields) for line in form.strip("\n").split("\n")]
    rules = [line for line in lines if len(set(line)) == 1 and not line.isalnum()]
    titles = {line: line.rstrip(" -/,") for line in lines if line not in rules}
    width = max(map(len, titles.values()), default=0)
    return "\n".join(titles.get(line, line[:1] * width) for line in lines)


class Form:
    """One way to lay out a release's entries. The class's formats give way to those of the settings."""

    heading_format = "## [{name}] - {date}"
    section_format = "### {section}"
    entry_format = "- {text} {credit}"
    top_level = 3
    """Of the highest heading under the release's."""
    sections = Sections(
        {
            "Security": (Kind.SECURITY,),
            "Removed": (Kind.REMOVAL,),
            "Deprecated": (Kind.DEPRECATION,),
            "Added": (Kind.FEATURE,),
            "Fixed": (Kind.FIX,),
            "Changed": ("change", Kind.PERFORMANCE, REST),
        },
        order=("Added", "Changed", "Deprecated", "Removed", "Fixed", "Security"),
    )

    def __init__(self, settings: ChangelogSettings) -> None:
        self.settings = settings
        self.heading_format = settings.heading or self.heading_format
        self.entry_format = settings.entry or self.entry_format
        if settings.sections:
            self.sections = replace(self.sections, kinds=settings.sections, order=())

    @property
    def level(self) -> int:
        """The number of `#` marks that open the release's heading."""
        return len(self.heading_format) - len(self.heading_format.lstrip("#"))

    def heading(self, release: Release, level: int | None = None) -> str:
        """The release's heading. `level` is that of its neighbours, which a built-in heading follows."""
        form = self.heading_format
        if level and not self.settings.heading:
            form = "#" * level + form.lstrip("#")
        fields = dict.fromkeys(DATE_FIELDS, "")
        if release.name and release.date:
            try:
                fields = date_fields(date.fromisoformat(release.date))
            except ValueError:  # A date in the caller's own words is shown as it is.
                fields["date"] = release.date
        fields["name"], fields["version"] = release.name or "Unreleased", release.version or "Unreleased"
        fields["series"], fields["previous"] = series_of(release.version), release.previous or ""
        if not release.name:
            form, fields["previous"] = form.replace("v{version}", "{version}"), ""
        title, _, below = form.strip("\n").partition("\n\n")
        # What has not shipped gets no paragraph such as "Released {date}".
        paragraphs = [title, below] if below and release.name else [title]
        return "\n\n".join(_filled_heading(it, fields) for it in paragraphs)

    def title(self, release: Release) -> str:
        """The release's heading without its markup."""
        lines = self.heading(release).split("\n")
        return next((line for line in lines if any(map(str.isalnum, line))), "").lstrip("# ")

    def line(self, entry: Entry, under: str | None = None) -> str:
        """Write the entry. A breaking one is marked, unless its words do that, or the heading that it is `under`."""
        section = self.sections.heading(entry) if "{section}" in self.entry_format else ""
        if under is None and entry.action_required and self.section_format:
            [under] = self.groups([entry])
        is_unmarked = entry.action_required and not (_WARNS.search(f"{section} {under}") or requires_action(entry.text))
        return item(entry, self.entry_format, section, self.settings.markup, "**Breaking:** " if is_unmarked else "")

    def groups(self, entries: Sequence[Entry]) -> dict[str, list[Entry]]:
        """The entries by the title of their section, in the order of the page."""
        urgent = [entry for entry in entries if entry.action_required]
        groups = self.sections.group(entry for entry in entries if not entry.action_required)
        if urgent:
            return {_URGENT: [], **groups} | {_URGENT: urgent + groups.get(_URGENT, [])}
        return groups

    def section_heading(self, title: str) -> str:
        return _filled_heading(self.section_format, {"section": title})

    def blocks(self, entries: Sequence[Entry], release: Release) -> Iterator[str]:
        for title, group in self.groups(entries).items():
            yield self.section_heading(title)
            yield self._list(group)

    def links(self, entries: Iterable[Entry]) -> list[str]:
        """The definitions of the links that the entries use, where the format has them apart."""
        numbered = sorted((entry for entry in entries if entry.number), key=lambda entry: entry.number or 0)
        return list(filter(None, dict.fromkeys(fill(self.settings.link, fields_of(entry)) for entry in numbered)))

    def body(self, entries: Sequence[Entry], release: Release, level: int | None = None) -> str:
        """All that stands under the release's heading. Built-in sections are set deeper than `level`."""
        if not entries:
            return "No release notes were found.\n" if release.lacks_notes else "No user-facing changes.\n"
        blocks = [*self.blocks(entries, release), "\n".join(self.links(entries))]
        if level and self.settings.section is None:
            deeper = "#" * (min(level + 1, _DEEPEST_LEVEL - 1) - self.top_level)
            blocks = [deeper + block if block.startswith("#") else block for block in blocks]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def page(self, entries: Sequence[Entry], release: Release, level: int | None = None) -> str:
        return f"{self.heading(release, level)}\n\n{self.body(entries, release, level)}"

    def _list(self, entries: Iterable[Entry]) -> str:
        return "\n".join(map(self.line, entries))


class KeepAChangelog(Form):
    """The default form."""


class Kubernetes(Form):
    heading_format = "# {name}"
    entry_format = "- {text} {credit} {sigs}"
    top_level = 2
    sections = Sections(
        {
            "Deprecation": ("deprecation",),
            "API Change": ("api-change",),
            "Feature": ("feature",),
            "Design": ("design",),
            "Documentation": ("documentation",),
            "Failing Test": ("failing-test",),
            "Bug or Regression": ("bug", "regression"),
            "Other (Cleanup or Flake)": ("cleanup", "flake"),
            "Uncategorized": (REST,),
        },
        guesses=False,
    )

    def blocks(self, entries: Sequence[Entry], release: Release) -> Iterator[str]:
        ordered = sorted(entries, key=lambda entry: entry.text[:1].upper() + entry.text[1:])
        if release.previous:
            yield f"## Changelog since {release.previous}"
        if urgent := [entry for entry in ordered if entry.action_required]:
            yield "## Urgent Upgrade Notes"
            yield "### (No, really, you MUST read this before you upgrade)"
            yield self._list(urgent)
        if others := [entry for entry in ordered if not entry.action_required]:
            yield "## Changes by Kind"
            yield from super().blocks(others, release)


class Kotlin(Form):
    heading_format = "## {name}"
    section_format = "#### {section}"
    entry_format = "- {tickets} {text}"
    sections = Sections(
        {"New Features": (Kind.FEATURE,), "Performance Improvements": (Kind.PERFORMANCE,), "Fixes": (REST,)}
    )

    def blocks(self, entries: Sequence[Entry], release: Release) -> Iterator[str]:
        subsystems: dict[str, list[Entry]] = {}
        for entry in entries:
            path = entry.areas[0].split("/") if entry.areas else ["General"]
            subsystems.setdefault(". ".join(map(title_case, path)), []).append(entry)
        for subsystem in sorted(subsystems):
            yield f"### {subsystem}"
            yield from super().blocks(subsystems[subsystem], release)


class OwnForm(Form):
    """The project's own sections, or one flat list where their format is empty."""

    def __init__(self, settings: ChangelogSettings) -> None:
        super().__init__(settings)
        self.section_format = settings.section or ""
        if settings.sections:
            self.sections = replace(self.sections, takes_synonyms=True)

    def groups(self, entries: Sequence[Entry]) -> dict[str, list[Entry]]:
        if self.section_format and not self.sections.first_with(["breaking"]):
            return super().groups(entries)
        return self.sections.group(entries)

    def blocks(self, entries: Sequence[Entry], release: Release) -> Iterator[str]:
        if self.section_format:
            yield from super().blocks(entries, release)
        elif self.settings.sections:
            yield self._list(entry for group in self.groups(entries).values() for entry in group)
        else:
            yield self._list(sorted(entries, key=lambda entry: not entry.action_required))


_BUILT_IN = {"keep-a-changelog": KeepAChangelog, "kotlin": Kotlin, "kubernetes": Kubernetes, "krel-json": Kubernetes}


def form_of(settings: ChangelogSettings) -> Form:
    """The form that the settings give. krel's JSON holds each note in the Kubernetes form."""
    return _BUILT_IN[settings.form](settings) if settings.section is None else OwnForm(settings)


def published_lines(context: Context) -> str:
    """An open pull request's notes as the changelog would list them, with no fixes. Empty if it would list none."""
    if not context.status.has_note:
        return ""
    # The changelog credits the parents' authors, and a review does not read the parents of a backport with a note.
    pull = replace(context.pull, author="") if parent_numbers(context.pull) else context.pull
    notes = [note for note in new_notes(context) if not note.is_hidden] or [
        Note(
            parent.note or "",
            is_breaking=parent.status is Status.ACTION_REQUIRED,
            authors=(parent.author,) if parent.author else (),
        )
        for parent in context.inherited
    ]
    entries = entries_of(notes, pull, context.config)
    return "\n".join(map(form_of(context.config.changelog).line, map(quieted, entries[:MOST_NOTES])))
