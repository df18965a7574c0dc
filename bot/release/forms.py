"""Lays out entries as a changelog in Markdown: the section of each, its list item, and the page."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from bot.change.backports import parent_numbers
from bot.change.kinds import Kind, kind_by_verb, kind_named
from bot.change.tickets import without_ticket
from bot.notes.note import Note
from bot.release.entry import Entry, entries_in, own_entries
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES
from bot.settings.config import ChangelogSettings
from bot.text.markdown import LINE_END, Source
from bot.text.sentences import series

REST = "*"
_UNLISTED = "Other"
_OPENING_CHARACTERS = 200
_CAPITALS = {"api": "API", "cli": "CLI", "ui": "UI", "aws": "AWS", "gcp": "GCP", "jvm": "JVM", "ide": "IDE"}
# These would steer a terminal, or make the changelog a binary file.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f\x9b\ud800-\udfff]")
_PLAIN_LINE = re.compile(r"[^\W\d][^\r\n]*")
_URGENT = "Action required"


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

    def group(self, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
        groups: dict[str, list[Entry]] = {heading: [] for heading in (*self.order, *self.kinds, _UNLISTED)}
        for entry in entries:
            groups[self.heading(entry)].append(entry)
        return {heading: group for heading, group in groups.items() if group}

    def heading(self, entry: Entry) -> str:
        heading = self.first_with(entry.kinds)
        if not heading and self.guesses:
            heading = self.first_with(entry.hints) or self._by_verb(entry)
        return heading or self.first_with([REST]) or _UNLISTED

    def first_with(self, names: Iterable[str]) -> str | None:
        """The first heading that takes one of the names."""
        words = set(map(_folded, names))
        return self._first_taking({*words, *(kind_named([word]) for word in words)})

    def _by_verb(self, entry: Entry) -> str | None:
        verb = Note(entry.text[:_OPENING_CHARACTERS]).verb
        return self._first_taking({verb.base, kind_by_verb(verb.base)}) if verb else None

    def _first_taking(self, wanted: set[str | Kind]) -> str | None:
        for heading, kinds in self.kinds.items():
            if any((_folded(kind) if isinstance(kind, str) else kind) in wanted for kind in kinds):
                return heading
        return None


def _folded(kind: str) -> str:
    return "-".join(kind.lower().split())


def bullet(text: str, *, lead: str = "", tail: str = "") -> str:
    """The text as a list item that keeps all of it inside, between a leading link and a trailing credit."""
    first, *rest = LINE_END.split(_CONTROL.sub("\ufffd", _framed(text, lead, tail)))
    return "\n".join([f"- {first}", *(line and f"  {line}" for line in rest)])


def _framed(text: str, lead: str, tail: str) -> str:
    """The text between a link and a credit, each on a line of its own where it would spoil a block of the text."""
    text = text.strip()
    source = Source(text)
    if _PLAIN_LINE.fullmatch(text) or not source.leaves:
        return " ".join(filter(None, [lead, text, tail]))
    first, last = source.leaves[0], source.leaves[-1]
    opens_in_prose = first.kind == "text" and not re.match(r"(?:[-*+]|\d{1,9}[.)])\s|[>|]", text)
    ends_in_prose = last.kind == "text" and not last.quoted and not text.endswith("|")
    text += _closer(source)
    if lead:
        text = lead + (" " if opens_in_prose else "\n\n") + text
    if tail:
        text += (" " if ends_in_prose else "\n\n") + tail
    return text


def _closer(source: Source) -> str:
    """What an open fence or comment needs, lest it swallow the credit or the rest of the page."""
    last, closing = source.leaves[-1], source.lines[-1].strip()
    hidden = source.hidden[-1].of(source.text) if source.hidden else ""
    if hidden.startswith("<!--") and not hidden.endswith("-->"):
        return " -->"
    closed = last.last - last.first > 1 and closing.startswith(last.fence) and not closing.strip(last.fence[:1])
    at_margin = source.lines[last.first].startswith(last.fence)
    return f"\n{last.fence}" if last.kind == "fence" and at_margin and not closed else ""


def link(words: str, url: str) -> str:
    if not url.startswith(("https://", "http://")):
        return words
    return f"[{words}]({quote(url, safe=':/?#&=%@+,;', errors='replace')})"


def credit(entry: Entry) -> str:
    parts = [link(f"#{entry.number}", entry.url)] if entry.number else []
    parts += [link(f"@{escaped(login)}", profile_url(entry, login)) for login in entry.authors]
    return f"({', '.join(parts)})" if parts else ""


def profile_url(entry: Entry, login: str) -> str:
    page = f"apps/{login.removesuffix('[bot]')}" if login.endswith("[bot]") else login
    return "/".join([*entry.url.split("/")[:3], page]) if entry.url else ""


def title_case(name: str) -> str:
    """A label's name as a heading has it: `api-machinery` gives "API Machinery"."""
    words = name.replace("_", " ").replace("-", " ").split()
    return escaped(" ".join(_CAPITALS.get(word, word[:1].upper() + word[1:]) for word in words))


def escaped(name: str) -> str:
    return re.sub(r"[\\`*<>\[\]]", r"\\\g<0>", " ".join(name.split()))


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


def published_lines(context: Context) -> str:
    """An open pull request's notes as the changelog would list them, with no fixes. Empty if it would list none."""
    if not context.status.has_note:
        return ""
    entries = own_entries(context)
    if entries and parent_numbers(context.pull):
        # The changelog credits the parents' authors, and a review does not read the parents of a backport with a note.
        entries = [replace(entry, authors=()) for entry in entries]
    entries = entries or [
        entry
        for parent in context.inherited
        for entry in entries_in(parent.note or "", replace(context.pull, author=parent.author), context.config)
    ]
    return "\n".join(map(form_of(context.config.changelog).line, entries[:MOST_NOTES]))
