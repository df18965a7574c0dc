"""One item of a changelog, and how a pull request's note becomes one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from bot.change.kinds import label_words, labelled
from bot.change.tickets import Ticket, tickets_of
from bot.change.title import read_title
from bot.changelog.outline import item_text, outline
from bot.model.origin import TITLE
from bot.model.pull import Pull
from bot.model.text import apply_edits
from bot.notes.meaning import requires_action, stray_none, without_comments
from bot.notes.note import Note
from bot.origins.commit import marked
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES, fix_text
from bot.settings.config import Config
from bot.text.entry import split_entry
from bot.text.escape import without_mentions
from bot.text.prefix import find_tag


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    """Its words, after the component that they are about."""
    number: int | None = None
    url: str = ""
    authors: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    """Weaker signs of its kind: the other labels, and a conventional title's type."""
    areas: tuple[str, ...] = ()
    sigs: tuple[str, ...] = ()
    tickets: tuple[Ticket, ...] = ()
    action_required: bool = False
    commit: str = ""
    documentation: tuple[Mapping[str, str], ...] = ()
    edited: bool = False
    """An editor's map file has changed it."""
    note: Note = field(default=Note(""), compare=False)
    """What its author wrote."""
    details: str = ""
    """The paragraphs that follow its credit, such as what to do about a breaking change."""

    @property
    def wording(self) -> str:
        return "\n\n".join(filter(None, [self.text, self.details]))


def new_notes(context: Context) -> list[Note]:
    """Give the notes that a change brings, without those that it only mends."""
    return [note for note in context.notes if note.origin.is_new]


def entries_of(notes: Iterable[Note], pull: Pull, config: Config) -> list[Entry]:
    """Make the entries of a change's notes. A note that is only a list gives one for each item."""
    items = [item for note in notes for item in _items(note, config)]
    # krel goes by the label alone.
    label = Note("", is_breaking=pull.has_label(config.labels.action_required))
    return [entry_for(item, pull, config) for item in marked(items, label)]


def without_own_number(text: str, number: int | None) -> str:
    """The note without a reference at either end to its own pull request, which the entry's format adds."""
    if not number or str(number) not in text:
        return text
    parts = split_entry(text)
    if parts.pr != number:
        return text
    if str(number) in parts.lead and sum(it.start < len(parts.lead) for it in parts.references) == 1:
        return text[len(parts.lead) :]
    if len(parts.references) != 1 or "\n" in parts.text:
        return text
    return f"{parts.text}." if parts.tail.endswith(".") and not parts.text.endswith(".") else parts.text


def quieted(entry: Entry) -> Entry:
    """The entry with backticks around each at-word, so that publishing it notifies nobody."""
    return replace(entry, text=without_mentions(entry.text), details=without_mentions(entry.details))


def uses_tags(config: Config) -> bool:
    return bool(config.dialect.types) or "[{section}]" in (config.changelog.entry or "")


def type_tag(text: str) -> str | None:
    """The type in a tag such as `[BUGFIX]` at the start of a note."""
    tag = find_tag(text)
    return tag.text if tag and tag.text.isalpha() and len(tag.text) > 2 else None


def entry_for(note: Note, pull: Pull, config: Config) -> Entry:
    """Make a note's entry. The pull request gives the credit and the kind where the note does not."""
    settings = config.changelog
    number = next(iter(named_pulls(note)), pull.number)
    text = without_own_number(note.text, number)
    tag = type_tag(text) if uses_tags(config) and not config.dialect.typed_fence else None
    # A commit type says less than a label does, so it is among the hints.
    kind = tag or (None if note.origin == TITLE else note.type)
    # A package that has a bump is named after the credit.
    scope = ", ".join(component.name for component in note.components if not component.bump)
    is_scoped = not scope or all(component.name in text[: note.start] for component in note.components)
    return Entry(
        text=text if is_scoped or split_entry(text).prefix == scope else f"{scope}: {text}",
        number=number,
        url=pull.url if number == pull.number else sibling_url(pull.url, "pull", number),
        authors=note.authors or ((pull.author,) if pull.author else ()),
        kinds=(kind.lower(),) if kind else labelled(pull.labels, settings.kind_labels),
        hints=_hints(pull, config),
        areas=labelled(pull.labels, settings.area_labels),
        sigs=labelled(pull.labels, settings.sig_labels),
        tickets=tickets_of(text, pull),
        action_required=note.is_breaking,
        commit="" if note.repository else note.commit,
        note=note,
        details="\n\n".join(dict.fromkeys(part for part in (note.details, note.explanation) if part not in text)),
    )


def named_pulls(note: Note) -> tuple[int, ...]:
    """Give the pull requests that a note says it belongs to, unless they may be another repository's."""
    return () if note.repository else note.pulls


def sibling_url(pull_url: str, page: str, number: int | None) -> str:
    """Give the address of another `pull`, or of one of the `issues`, in a pull request's repository."""
    return pull_url and f"{pull_url.rpartition('/pull/')[0]}/{page}/{number}"


def backported(entry: Entry, backport: Pull, config: Config) -> Entry:
    """A parent's entry under the backport's number. The backport's labels fill what the parent's leave open."""
    own = entry_for(Note(""), backport, config)
    return replace(
        entry,
        number=own.number,
        url=own.url,
        kinds=entry.kinds or own.kinds,
        hints=entry.hints + own.hints,
        areas=entry.areas or own.areas,
        sigs=entry.sigs or own.sigs,
    )


def polished(entry: Entry, fixer: Context | None, tracker_url: str) -> Entry:
    """The entry with the safe fixes, unless an editor wrote it, and with links to its tickets."""
    text = fix_text(entry.text, fixer, entry.note.type) if fixer and not entry.edited else entry.text
    tracker = tracker_url if tracker_url.endswith(("/", "=")) else f"{tracker_url}/"
    tickets = (
        tuple(Ticket(ticket.id, tracker + ticket.id) for ticket in entry.tickets) if tracker_url else entry.tickets
    )
    return replace(entry, text=text, tickets=tickets)


def _hints(pull: Pull, config: Config) -> tuple[str, ...]:
    title = read_title(pull.title, config.drafting.proposals)
    # A project's own commit type reads as a component. What a revert quotes says nothing of the revert.
    typed = ("revert",) if title.reverts else title.types or title.components[:1]
    return (*label_words(pull, config), *typed)


def _items(note: Note, config: Config) -> list[Note]:
    """Take off comments and a stray NONE, and split a note that is nothing but a short bulleted list."""
    text = without_comments(note.text)
    text = apply_edits(text, filter(None, [stray_none(text)])).strip()
    parts = list(outline(text.split("\n"))) if text.startswith(("- ", "* ", "+ ")) else []
    if not (0 < len(parts) <= MOST_NOTES and all(part.kind == "bullet" for part in parts)):
        return [replace(note, text=text)] if text else []
    by_mark = config.dialect.breaking_requires_action
    items: list[Note] = []
    for text in filter(None, (item_text(part.lines) for part in parts)):
        details = "" if items else note.details
        items.append(
            replace(note, text=text, details=details, is_breaking=requires_action(text, by_mark), explanation="")
        )
    return marked(items, note)
