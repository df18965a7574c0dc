"""One item of a changelog, and how a pull request's note becomes one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from enum import StrEnum
from typing import NamedTuple

from bot.change.kinds import Kind, label_words, labelled, stated_kind
from bot.change.tickets import Ticket, tickets_of
from bot.change.title import read_title
from bot.changelog.outline import item_text, outline
from bot.habits.past import Past
from bot.history.pairing import as_change
from bot.model.origin import TITLE
from bot.model.past import PastChange
from bot.model.pull import Pull
from bot.model.text import apply_edits
from bot.model.values import value_class
from bot.notes.meaning import requires_action, stray_none, without_comments
from bot.notes.note import Note
from bot.origins.commit import marked
from bot.origins.words import with_fields_of_words
from bot.rules.context import Context
from bot.rules.engine import fix_text
from bot.settings.config import Config
from bot.text.escape import without_mentions
from bot.text.prefix import component_of


class Outcome(StrEnum):
    """What a release does with a change or a note."""

    PUBLISHED = "published"
    NONE = "none"
    MISSING = "missing"
    REVERTED = "reverted"
    DUPLICATE = "duplicate"
    EXEMPT = "exempt"
    DIRECT = "direct"
    """A commit that has no note, and no pull request in which to give it one."""


@value_class
class Fate:
    outcome: Outcome
    reason: str
    is_guess: bool = False
    is_firm: bool = False
    """A map's text alone does not bring the note back."""
    by: int | str | None = None
    """The key of the change that reverted it, or whose entry stands for it."""


NOTED = Fate(Outcome.PUBLISHED, "It has a note.")
HIDDEN = Fate(Outcome.NONE, "Its note is marked as not for publishing.", is_firm=True)


@value_class
class Line(Note):
    """An entry of the changelog's Unreleased section."""

    lines: range = range(0)


class Source(NamedTuple):
    """What a map names a note by: the key of its change, and its text before any map."""

    change: int | str = ""
    text: str = ""


@value_class
class Entry:
    """A note as a release would show it, and what becomes of it."""

    text: str
    """Its words, after the component that they are about."""
    number: int | None = None
    url: str = ""
    authors: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    """Weaker signs of its kind: the other labels, and a conventional title's type."""
    category: str = ""
    """The section that `.github/release.yml` gives it."""
    change: PastChange | None = field(default=None, compare=False)
    """What the learner reads to choose its section, so that an editor's rewording does not move it."""
    past: Past = field(default=Past(), compare=False)
    areas: tuple[str, ...] = ()
    sigs: tuple[str, ...] = ()
    tickets: tuple[Ticket, ...] = ()
    action_required: bool = False
    commit: str = ""
    documentation: tuple[Mapping[str, str], ...] = field(default=(), hash=False)
    edited: bool = False
    """An editor's map file has changed it."""
    note: Note = field(default=Note(""), compare=False)
    """What its author wrote."""
    details: str = ""
    """The paragraphs that follow its credit, such as what to do about a breaking change."""
    fate: Fate = NOTED
    also: tuple["Entry", ...] = ()
    """The notes of other changes that it stands for, and cites."""
    line: range | None = None
    """Its place, if it is written in the changelog's Unreleased section."""
    source: Source = field(default=Source(), compare=False)
    is_mapped: bool = field(default=False, compare=False)
    """A map is for it, whatever that sets."""
    is_moved: bool = False
    """A map gives it other kinds."""
    is_recited: bool = False
    """A map gives the numbers that it cites."""
    rank: int | None = None
    """Its order among the entries of its list that have one."""

    @property
    def is_published(self) -> bool:
        return bool(self.text) and self.fate.outcome is Outcome.PUBLISHED

    @property
    def wording(self) -> str:
        """Give its text together with the paragraphs that follow it."""
        return "\n\n".join(filter(None, [self.text, self.details]))


def new_notes(context: Context) -> list[Note]:
    """Give the notes that a change brings, without those that it only mends."""
    return [note for note in context.notes if note.origin.is_new]


def entries_of(notes: Iterable[Note], pull: Pull, config: Config) -> list[Entry]:
    """Make the entries of a change's notes. A note that is only a list gives one for each item."""
    items = [item for note in notes for item in ([note] if isinstance(note, Line) else _items(note, config))]
    # krel goes by the label alone.
    label = Note("", is_breaking=pull.has_label(config.labels.action_required))
    return [entry_for(item, pull, config) for item in marked(items, label)]


def quieted(entry: Entry) -> Entry:
    """Put backticks around each at-word, so that publishing the entry notifies nobody."""
    return replace(entry, text=without_mentions(entry.text), details=without_mentions(entry.details))


def entry_for(note: Note, pull: Pull, config: Config) -> Entry:
    """Make a note's entry. The pull request gives the credit and the kind where the note does not."""
    settings = config.changelog
    number = next(iter(named_pulls(note)), pull.number)
    worded = with_fields_of_words(note, number, config)
    text = worded.text
    # A commit type says less than a label does, so it is among the hints.
    kind = None if note.origin == TITLE and worded.type == note.type else worded.type
    # A package that has a bump is named after the credit.
    scope = ", ".join(component.name for component in note.components if not component.bump)
    is_scoped = not scope or all(component.name in text[: note.start] for component in note.components)
    return Entry(
        text=text if is_scoped or component_of(text) == scope else f"{scope}: {text}",
        number=number,
        url=pull.url if number == pull.number else sibling_url(pull.url, "pull", number),
        authors=note.authors or ((pull.author,) if pull.author else ()),
        kinds=(kind.lower(),) if kind else labelled(pull.labels, settings.kind_labels),
        hints=_hints(pull, config),
        change=as_change(pull if note.origin == TITLE else replace(pull, title=text), config) if text else None,
        areas=labelled(pull.labels, settings.area_labels),
        sigs=labelled(pull.labels, settings.sig_labels),
        tickets=tickets_of(text, pull),
        action_required=note.is_breaking,
        commit="" if note.repository else note.commit,
        note=note,
        line=note.lines if isinstance(note, Line) else None,
        details="\n\n".join(dict.fromkeys(part for part in (note.details, note.explanation) if part not in text)),
    )


def named_pulls(note: Note) -> tuple[int, ...]:
    """Give the pull requests that a note says it belongs to, unless they may be another repository's."""
    return () if note.repository else note.pulls


def sibling_url(pull_url: str, page: str, number: int | None) -> str:
    """Give the address of another `pull`, or of one of the `issues`, in a pull request's repository."""
    return pull_url and f"{pull_url.rpartition('/pull/')[0]}/{page}/{number}"


def joined(entries: Sequence[Entry]) -> Entry:
    """Make a single note of one pull request's entries, as krel has it."""
    return replace(
        entries[0],
        text="\n\n".join(entry.text for entry in entries),
        details="\n\n".join(entry.details for entry in entries if entry.details),
        authors=tuple(dict.fromkeys(author for entry in entries for author in entry.authors)),
        kinds=tuple(dict.fromkeys(kind for entry in entries for kind in entry.kinds)),
        action_required=any(entry.action_required for entry in entries),
    )


def backported(entry: Entry, own: Entry) -> Entry:
    """Put a parent's entry under the backport's number. The backport's labels fill what the parent's leave open."""
    return replace(
        entry,
        number=own.number,
        url=own.url,
        commit=own.commit,
        line=None,
        kinds=entry.kinds or own.kinds,
        hints=entry.hints + own.hints,
        areas=entry.areas or own.areas,
        sigs=entry.sigs or own.sigs,
    )


def polished(entry: Entry, fixer: Context | None, tracker_url: str) -> Entry:
    """Link an entry's tickets, and apply the safe fixes unless an editor wrote it or it stands in the changelog."""
    text = fix_text(entry.text, fixer, entry.note.type) if fixer and not (entry.edited or entry.line) else entry.text
    tracker = tracker_url if tracker_url.endswith(("/", "=")) else f"{tracker_url}/"
    tickets = (
        tuple(Ticket(ticket.id, tracker + ticket.id) for ticket in entry.tickets) if tracker_url else entry.tickets
    )
    return replace(entry, text=text, tickets=tickets)


def _hints(pull: Pull, config: Config) -> tuple[str, ...]:
    title = read_title(pull.title, config.drafting.proposals)
    # A project's own commit type reads as a component. What a revert quotes says nothing of the revert.
    typed = ("revert",) if title.reverts else title.types or title.components[:1]
    return (*label_words(pull, config), *typed, *["security"] * (stated_kind(title, pull, config) is Kind.SECURITY))


def _items(note: Note, config: Config) -> list[Note]:
    """Take off comments and a stray NONE, and split a note that is nothing but a bulleted list."""
    text = without_comments(note.text)
    text = apply_edits(text, filter(None, [stray_none(text)])).strip()
    parts = list(outline(text.split("\n"))) if text.startswith(("- ", "* ", "+ ")) else []
    if not (parts and all(part.kind == "bullet" for part in parts)):
        return [replace(note, text=text)] if text else []
    by_mark = config.dialect.breaking_requires_action
    items: list[Note] = []
    for text in filter(None, (item_text(part.lines) for part in parts)):
        details = "" if items else note.details
        items.append(
            replace(note, text=text, details=details, is_breaking=requires_action(text, by_mark), explanation="")
        )
    return marked(items, note)
