"""Lays out entries as a changelog: the release's heading, the section of each entry, and the page."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, cached_property
from itertools import chain, pairwise

from bot.change.backports import parent_numbers
from bot.change.kinds import Kind, kind_named, kind_of_section
from bot.changelog.document import Changelog
from bot.changelog.learning import LearntForm
from bot.changelog.writing import date_fields, write_heading
from bot.habits.sections import section_for
from bot.model.origin import Markup
from bot.model.past import PastChange
from bot.model.values import value_class
from bot.model.verdict import Status
from bot.notes.meaning import requires_action
from bot.notes.note import Note
from bot.release.entry import Entry, entries_of, new_notes, quieted
from bot.release.items import fields_of, item, title_case
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES
from bot.settings.config import ChangelogSettings
from bot.settings.formats import REST, fill
from bot.text.versions import series_of, version_in_tag

NO_CHANGES, NO_NOTES = "No user-facing changes.", "No release notes were found."

_UNLISTED = "Other"
_URGENT = "Action required"
_DEEPEST_LEVEL = 5
_PLAIN_RST = {"heading": "{version} ({date})\n---", "section": "", "entry": "- {text} {credit}"}
_WARNS = re.compile("break|action.required|incompatib|urgent", re.IGNORECASE)


@value_class
class Sections:
    kinds: Mapping[str, tuple[str, ...]]
    """Each heading with the kinds that it takes besides its own name. The first that takes one of an entry's has it."""
    guesses: bool = True
    """Where no heading lists the entry's kind, its other labels and then the learner decide."""

    def heading(self, entry: Entry) -> str:
        """Choose the entry's section: by its category, its kinds, its hints, and last by the learner."""
        if entry.category in self.kinds and not (entry.is_moved or entry.action_required):
            return entry.category
        if not self.guesses:
            return self.first_with(entry.kinds) or self.first_with([REST]) or _UNLISTED
        kinds, stated = self._named_kinds, kind_named(map(str.lower, entry.kinds))
        if entry.action_required:
            listed, stated = None if self.has_breaking else self.first_with(entry.kinds), Kind.BREAKING
        elif stated is Kind.OTHER:
            listed = self.first_with(entry.kinds) or self.first_with(entry.hints, by_name=False)
            stated = kind_named(map(str.lower, entry.hints))
        else:
            listed = self.first_with(entry.kinds)
            # Unlike a commit type, a note's own kind is not given up for an area of the product.
            kinds = {title: kind for title, kind in kinds.items() if kind is not Kind.OTHER}
        return listed or section_for(entry.change or PastChange(entry.text), stated, kinds, entry.past) or _UNLISTED

    def first_with(self, kinds: Iterable[str], *, by_name: bool = True) -> str | None:
        """Give the first heading that lists one of the kinds, or that is named so."""
        wanted = set(map(_folded, kinds))
        taken = ((title, [*listed, title] if by_name else listed) for title, listed in self.kinds.items())
        return next((title for title, words in taken if wanted.intersection(map(_folded, words))), None)

    @property
    def has_breaking(self) -> bool:
        return Kind.BREAKING in self._named_kinds.values() or bool(self.first_with(["change"], by_name=False))

    @cached_property
    def _named_kinds(self) -> dict[str, Kind]:
        """Tell the kind of change that each heading is for. There is always one for changes in general."""
        kinds = {title: kind_of_section(" ".join([title, *listed])) for title, listed in self.kinds.items()}
        if rest := self.first_with([REST]):
            return kinds | ({rest: Kind.CHANGE} if kinds[rest] in (Kind.OTHER, Kind.UPKEEP) else {})
        return kinds if {Kind.CHANGE, Kind.UPKEEP}.intersection(kinds.values()) else kinds | {_UNLISTED: Kind.CHANGE}


def _folded(kind: str) -> str:
    return "-".join(kind.lower().split())


@value_class
class Release:
    """What a form shows of a release besides its entries."""

    name: str | None = None
    date: str = ""
    previous: str | None = None
    lacks_notes: bool = False
    """Some of its changes have no note, so having no entry does not mean that nothing changed."""

    @property
    def version(self) -> str:
        return version_in_tag(self.name or "") or self.name or ""


Groups = dict[tuple[str, ...], list[Entry]]
"""The sections of a release in order, each by its own title after those of any headings above it."""


class Form:
    """One way to lay out a release, by default Keep a Changelog's. The class's formats give way to the settings'."""

    heading_format = "## [{name}] - {date}"
    entry_format = "- {text} {credit}"
    top_level = 3
    """Of the highest heading under the release's."""
    sections = Sections(dict.fromkeys(["Added", "Changed", "Deprecated", "Removed", "Fixed", "Security"], ()))

    def __init__(self, settings: ChangelogSettings, level: int = 0) -> None:
        """Lay the settings over the class's formats. Built-in sections go below `level`, that of other releases."""
        self.settings = settings
        self.heading_format = settings.heading or self.heading_format
        self.entry_format = settings.entry or self.entry_format
        self.top_level = max(self.top_level, min(level + 1, _DEEPEST_LEVEL))
        if settings.sections:
            self.sections = replace(self.sections, kinds=settings.sections)
        # The desk lays out the whole release after each step. Entries can be equal though their notes differ.
        self._heading = cache(self.sections.heading)
        self._item = cache(lambda entry, _note, *rest: item(entry, *rest))

    @property
    def order(self) -> list[str]:
        """List the titles of its sections, in the order of the page."""
        return list(dict.fromkeys([_URGENT, *self.sections.kinds, _UNLISTED]))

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
        section = self._heading(entry) if "{section}" in self.entry_format else ""
        if under is None and entry.action_required and self.settings.section != "":
            [under] = self.groups([entry])
        mark = self.breaking_mark(entry, f"{section} {under}")
        return self._item(entry, entry.note, self.entry_format, section, self.settings.markup, mark)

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
        has_no_urgent = own == "" or (own and self.sections.has_breaking)
        groups: dict[str, list[Entry]] = {title: [] for title in self.order}
        for entry in entries:
            groups[_URGENT if entry.action_required and not has_no_urgent else self._heading(entry)].append(entry)
        return {title: group for title, group in groups.items() if group}

    def arrange(self, entries: Sequence[Entry], release: Release) -> Groups:
        """Sort the entries under the form's headings."""
        if self.settings.section == "" and not self.settings.sections:
            return {(): sorted(entries, key=lambda entry: not entry.action_required)}
        return {(title,): group for title, group in self.groups(entries).items()}

    def links(self, entries: Iterable[Entry]) -> list[str]:
        """List the definitions of the links that the entries use, where the format has them apart."""
        numbered = sorted((entry for entry in entries if entry.number), key=lambda entry: entry.number or 0)
        return list(filter(None, dict.fromkeys(fill(self.settings.link, fields_of(entry)) for entry in numbered)))

    def render(self, groups: Groups) -> str:
        """Write the headings, the lists and the links. A heading that two groups share is written once."""
        blocks, is_plain = [], self.settings.section == ""
        for above, titles in pairwise([(), *groups]):
            for depth, title in enumerate(titles):
                if titles[: depth + 1] != above[: depth + 1] and not is_plain:
                    blocks.append(self.section_heading(title, depth))
            blocks.append("\n".join(map(self.line, groups[titles])))
        text = ("\n" if is_plain else "\n\n").join(filter(None, blocks))
        links = "\n".join(self.links(chain(*groups.values())))
        return f"{text}\n\n{links}".rstrip("\n") + "\n"

    def body(self, entries: Sequence[Entry], release: Release) -> str:
        """Write all that stands under the release's heading."""
        if not entries:
            return f"{NO_NOTES if release.lacks_notes else NO_CHANGES}\n"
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

    def arrange(self, entries: Sequence[Entry], release: Release) -> Groups:
        groups = self.groups(sorted(entries, key=lambda entry: entry.text[:1].upper() + entry.text[1:]))
        since: Groups = {(f"Changelog since {release.previous}",): []} if release.previous else {}
        urgent = ("Urgent Upgrade Notes", "(No, really, you MUST read this before you upgrade)")
        return since | {
            urgent if title == _URGENT else ("Changes by Kind", title): group for title, group in groups.items()
        }


class Kotlin(Form):
    heading_format = "## {name}"
    entry_format = "- {tickets} {text}"
    sections = Sections({"New Features": (), "Performance Improvements": (), "Fixes": (REST,)})

    def arrange(self, entries: Sequence[Entry], release: Release) -> Groups:
        subsystems: dict[str, list[Entry]] = {}
        for entry in entries:
            path = entry.areas[0].split("/") if entry.areas else ["General"]
            subsystems.setdefault(". ".join(map(title_case, path)), []).append(entry)
        return {
            (subsystem, title): group
            for subsystem in sorted(subsystems)
            for title, group in self.groups(subsystems[subsystem]).items()
        }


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
    """Write an open pull request's notes as the changelog would list them, with no fixes."""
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
