"""The Markdown forms of a changelog."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.change.kinds import Kind
from bot.change.tickets import without_ticket
from bot.release.bullets import bullet, credit, link, title_case
from bot.release.entry import Entry
from bot.release.sections import REST, Sections
from bot.settings.config import ChangelogSettings
from bot.text.sentences import series

_URGENT = "Action required"


@dataclass(frozen=True, slots=True)
class Release:
    name: str | None = None
    date: str = ""
    previous: str | None = None


class Form(ABC):
    """One way to lay out a release's entries."""

    sections: Sections
    level = 2
    """Of the release's heading."""

    def __init__(self, settings: ChangelogSettings) -> None:
        if settings.sections:
            self.sections = replace(self.sections, kinds=settings.sections, order=())

    def title(self, release: Release) -> str:
        return release.name or "Unreleased"

    @abstractmethod
    def line(self, entry: Entry) -> str: ...

    @abstractmethod
    def blocks(self, entries: Sequence[Entry], release: Release) -> Iterator[str]: ...

    def body(self, entries: Sequence[Entry], release: Release) -> str:
        """All that stands under the release's heading."""
        return "\n\n".join(self.blocks(entries, release) if entries else ["No user-facing changes."]) + "\n"

    def page(self, entries: Sequence[Entry], release: Release, level: int | None = None) -> str:
        return f"{'#' * (level or self.level)} {self.title(release)}\n\n{self.body(entries, release)}"

    def _list(self, entries: Iterable[Entry]) -> str:
        return "\n".join(map(self.line, entries))

    def _by_kind(self, entries: Sequence[Entry], marks: str) -> Iterator[str]:
        urgent = [entry for entry in entries if entry.action_required]
        groups = self.sections.group(entry for entry in entries if not entry.action_required)
        for heading, group in [(_URGENT, urgent), *groups.items()]:
            if group:
                yield f"{marks} {heading}"
                yield self._list(group)


class KeepAChangelog(Form):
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

    def title(self, release: Release) -> str:
        dated = f" - {release.date}" if release.name and release.date else ""
        return f"[{super().title(release)}]{dated}"

    def line(self, entry: Entry) -> str:
        return bullet(entry.text, tail=credit(entry))

    def blocks(self, entries: Sequence[Entry], release: Release) -> Iterator[str]:
        return self._by_kind(entries, "###")


class Kubernetes(Form):
    level = 1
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

    def line(self, entry: Entry) -> str:
        sigs = series(sorted(map(title_case, entry.sigs)))
        tail = f"{credit(entry)} [SIG {sigs}]".lstrip() if entry.sigs else credit(entry)
        return bullet(entry.text, tail=tail)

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
            yield from self._by_kind(others, "###")


class Kotlin(Form):
    sections = Sections(
        {"New Features": (Kind.FEATURE,), "Performance Improvements": (Kind.PERFORMANCE,), "Fixes": (REST,)}
    )

    def line(self, entry: Entry) -> str:
        links = [link(f"`{ticket.id}`", ticket.url or entry.url) for ticket in entry.tickets]
        lead = ", ".join(links) or (link(f"`#{entry.number}`", entry.url) if entry.number else "")
        return bullet(without_ticket(entry.text) if links else entry.text, lead=lead)

    def blocks(self, entries: Sequence[Entry], release: Release) -> Iterator[str]:
        subsystems: dict[str, list[Entry]] = {}
        for entry in entries:
            path = entry.areas[0].split("/") if entry.areas else ["General"]
            subsystems.setdefault(". ".join(map(title_case, path)), []).append(entry)
        for subsystem in sorted(subsystems):
            yield f"### {subsystem}"
            yield from self._by_kind(subsystems[subsystem], "####")


def form_of(settings: ChangelogSettings) -> Form:
    """The form that the settings name. krel's JSON holds each note in the Kubernetes form."""
    match settings.form:
        case "keep-a-changelog":
            return KeepAChangelog(settings)
        case "kotlin":
            return Kotlin(settings)
        case "kubernetes" | "krel-json":
            return Kubernetes(settings)
