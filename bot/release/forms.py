"""Lays out entries as a changelog: the release's heading, the section of each entry, and the page."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.change.backports import parent_numbers
from bot.change.kinds import NAMES, Kind, as_kind_name, kind_by_verb, kind_named
from bot.changelog.document import Changelog
from bot.changelog.learning import LearntForm
from bot.changelog.writing import date_fields, write_heading
from bot.model.origin import Markup
from bot.model.verdict import Status
from bot.notes.meaning import requires_action
from bot.notes.note import Note
from bot.release.entry import Entry, entries_of, new_notes, quieted
from bot.release.items import fields_of, item, title_case
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES
from bot.settings.config import ChangelogSettings
from bot.settings.formats import REST, fill
from bot.text.english.verbs import Deed, deed_of
from bot.text.versions import series_of, version_in_tag

_UNLISTED = "Other"
_OPENING_CHARACTERS = 200
_URGENT = "Action required"
_DEEPEST_LEVEL = 5
_PLAIN_RST = {"heading": "{version} ({date})\n---", "section": "", "entry": "- {text} {credit}"}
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

    def heading(self, entry: Entry) -> str:
        heading = self.first_with(["breaking"]) if entry.action_required and self.takes_synonyms else None
        heading = heading or self.first_with(entry.kinds)
        if not heading and self.guesses:
            heading = self.first_with(entry.hints) or self._by_verb(entry)
        return heading or self.first_with([REST]) or _UNLISTED

    def first_with(self, kinds: Iterable[str]) -> str | None:
        """The first heading that takes one of the kinds."""
        words = set(map(_folded, kinds))
        # A tool's own spelling counts too, such as `bug_fix` or `features`.
        named = (kind_named([word, as_kind_name(re.sub("[ _-]", "", word)) or ""]) for word in words)
        return self._first_taking({*words, *named})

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


@dataclass(frozen=True, slots=True)
class Group:
    """A section of a release. A list of these is the release as it will read."""

    titles: tuple[str, ...]
    """Its own title, after those of any headings above it."""
    entries: Sequence[Entry] = ()


class Form:
    """One way to lay out a release, by default Keep a Changelog's. The class's formats give way to the settings'."""

    heading_format = "## [{name}] - {date}"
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

    def __init__(self, settings: ChangelogSettings, level: int = 0) -> None:
        """`level` is that of the other releases' headings, below which the built-in sections are set."""
        self.settings = settings
        self.heading_format = settings.heading or self.heading_format
        self.entry_format = settings.entry or self.entry_format
        self.top_level = max(self.top_level, min(level + 1, _DEEPEST_LEVEL))
        if settings.sections:
            is_own = settings.section is not None
            self.sections = replace(self.sections, kinds=settings.sections, order=(), takes_synonyms=is_own)

    @property
    def order(self) -> list[str]:
        """The titles of its sections, in the order of the page."""
        return list(dict.fromkeys([_URGENT, *self.sections.order, *self.sections.kinds, _UNLISTED]))

    def heading(self, release: Release) -> str:
        fields = {"name": release.name or "Unreleased", "version": release.version or "Unreleased"}
        # What has not shipped has no date, and no paragraph such as "Released {date}".
        title, _, below = self.heading_format.strip("\n").partition("\n\n")
        if not release.name:
            return write_heading(title.replace("v{version}", "{version}"), fields)
        fields |= {"series": series_of(release.version), "previous": release.previous or ""}
        fields |= date_fields(date.fromisoformat(release.date)) if release.date else {}
        return "\n\n".join(filter(None, (write_heading(part, fields) for part in (title, below))))

    def section_heading(self, title: str, depth: int = 0) -> str:
        own = self.settings.section
        return f"{'#' * (self.top_level + depth)} {title}" if own is None else write_heading(own, {"section": title})

    def line(self, entry: Entry, under: str | None = None) -> str:
        """Write the entry, for its own section or for the heading that it is `under`."""
        section = self.sections.heading(entry) if "{section}" in self.entry_format else ""
        if under is None and entry.action_required and self.settings.section != "":
            [under] = self.groups([entry])
        return item(
            entry, self.entry_format, section, self.settings.markup, self.breaking_mark(entry, f"{section} {under}")
        )

    def breaking_mark(self, entry: Entry, under: str) -> str:
        """Give what opens a breaking entry, unless its words mark it, or the heading or tag that it is `under`."""
        return (
            "**Breaking:** "
            if entry.action_required and not (_WARNS.search(under) or requires_action(entry.text))
            else ""
        )

    def groups(self, entries: Sequence[Entry]) -> dict[str, list[Entry]]:
        """Sort the entries by the title of their section, in the order of the page."""
        own = self.settings.section
        has_no_urgent = own == "" or (own and self.sections.first_with(["breaking"]))
        groups: dict[str, list[Entry]] = {title: [] for title in self.order}
        for entry in entries:
            groups[_URGENT if entry.action_required and not has_no_urgent else self.sections.heading(entry)].append(
                entry
            )
        return {title: group for title, group in groups.items() if group}

    def arrange(self, entries: Sequence[Entry], release: Release) -> list[Group]:
        if self.settings.section == "" and not self.settings.sections:
            return [Group((), sorted(entries, key=lambda entry: not entry.action_required))]
        return [Group((title,), group) for title, group in self.groups(entries).items()]

    def blocks(self, groups: Iterable[Group]) -> Iterator[str]:
        """Yield the headings and the lists. A heading that two groups share is written once."""
        above: tuple[str, ...] = ()
        for group in groups:
            for depth, title in enumerate(group.titles):
                if group.titles[: depth + 1] != above[: depth + 1] and self.settings.section != "":
                    yield self.section_heading(title, depth)
            above = group.titles
            if group.entries:
                yield "\n".join(map(self.line, group.entries))

    def links(self, entries: Iterable[Entry]) -> list[str]:
        """List the definitions of the links that the entries use, where the format has them apart."""
        numbered = sorted((entry for entry in entries if entry.number), key=lambda entry: entry.number or 0)
        return list(filter(None, dict.fromkeys(fill(self.settings.link, fields_of(entry)) for entry in numbered)))

    def render(self, groups: Sequence[Group]) -> str:
        """Write all that stands under the release's heading."""
        text = ("\n" if self.settings.section == "" else "\n\n").join(self.blocks(groups))
        links = "\n".join(self.links(entry for group in groups for entry in group.entries))
        return f"{text}\n\n{links}".rstrip("\n") + "\n"

    def body(self, entries: Sequence[Entry], release: Release) -> str:
        if not entries:
            return "No release notes were found.\n" if release.lacks_notes else "No user-facing changes.\n"
        return self.render(self.arrange(entries, release))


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

    def arrange(self, entries: Sequence[Entry], release: Release) -> list[Group]:
        groups = self.groups(sorted(entries, key=lambda entry: entry.text[:1].upper() + entry.text[1:]))
        since = [Group((f"Changelog since {release.previous}",))] if release.previous else []
        urgent = ("Urgent Upgrade Notes", "(No, really, you MUST read this before you upgrade)")
        return since + [
            Group(urgent if title == _URGENT else ("Changes by Kind", title), group) for title, group in groups.items()
        ]


class Kotlin(Form):
    heading_format = "## {name}"
    entry_format = "- {tickets} {text}"
    sections = Sections(
        {"New Features": (Kind.FEATURE,), "Performance Improvements": (Kind.PERFORMANCE,), "Fixes": (REST,)}
    )

    def arrange(self, entries: Sequence[Entry], release: Release) -> list[Group]:
        subsystems: dict[str, list[Entry]] = {}
        for entry in entries:
            path = entry.areas[0].split("/") if entry.areas else ["General"]
            subsystems.setdefault(". ".join(map(title_case, path)), []).append(entry)
        return [
            Group((subsystem, title), group)
            for subsystem in sorted(subsystems)
            for title, group in self.groups(subsystems[subsystem]).items()
        ]


_BUILT_IN = {"keep-a-changelog": Form, "kotlin": Kotlin, "kubernetes": Kubernetes, "krel-json": Kubernetes}


def form_of(settings: ChangelogSettings, level: int = 0) -> Form:
    """Make the form that the settings give. krel's JSON holds each note in the Kubernetes form."""
    return (_BUILT_IN[settings.form] if settings.section is None else Form)(settings, level)


def form_in(changelog: Changelog, settings: ChangelogSettings) -> Form:
    """Make the form for one file. Formats in another markup give way, and a built-in heading follows the file's."""
    learnt = LearntForm(changelog)
    if changelog.markup == "restructuredtext":
        is_underlined = "\n" in (settings.heading or "").strip().partition("\n\n")[0]
        formats = {} if is_underlined else _PLAIN_RST | learnt.release_keys()
        return form_of(ChangelogSettings.model_validate(settings.model_dump() | formats | {"path": "CHANGELOG.rst"}))
    if settings.markup is Markup.RESTRUCTUREDTEXT:
        settings = settings.built_in(settings.form)
    form = form_of(settings, learnt.level)
    if learnt.level and not settings.heading:
        built_in = "#" * learnt.level + form.heading_format.lstrip("#")
        form.heading_format = built_in if learnt.heading[:1] in ("#", "") else learnt.heading
    if changelog.recent and re.match(r"(?:\w+ )*\d", changelog.recent[0].heading.title):
        form.heading_format = form.heading_format.replace("{name}", "{version}")
    return form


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
