"""One item of a changelog, and how a pull request's note becomes one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.change.kinds import label_words, labelled
from bot.change.tickets import Ticket, tickets_of
from bot.change.title import commit_type, read_title
from bot.history.read.outline import item_text, outline
from bot.model.origin import TITLE, Origin
from bot.model.pull import Pull
from bot.model.text import apply_edits
from bot.notes.meaning import requires_action, stray_none, without_comments
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES, fix_text
from bot.settings.config import Config
from bot.text.entry import split_entry
from bot.text.escape import without_mentions
from bot.text.prefix import find_tag


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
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


def own_entries(context: Context) -> list[Entry]:
    """The pull request's own notes."""
    pull, config = context.pull, context.config
    entries = [
        replace(entry, note=block.note(passage))
        for block, passage in context.notes.entries
        if block.origin.is_new
        for entry in entries_in(_said(passage.text, block.origin, config), pull, config, block.type)
    ]
    # krel goes by the label alone. Where one of the notes says it in words, the label is for that one.
    if pull.has_label(config.labels.action_required) and not any(entry.action_required for entry in entries):
        return [replace(entry, action_required=True) for entry in entries]
    return entries


def entries_in(note: str, pull: Pull, config: Config, note_type: str | None = None) -> list[Entry]:
    texts = (without_own_number(text, pull.number) for text in _items(_cleaned(note)))
    return [entry_for(text, pull, config, note_type) for text in texts]


def published_text(note: str, origin: Origin, context: Context) -> str:
    """A note's entries as a map would give them, a paragraph each."""
    entries = entries_in(_said(note, origin, context.config), context.pull, context.config)
    return "\n\n".join(entry.text for entry in entries)


def _said(text: str, origin: Origin, config: Config) -> str:
    """Take the commit type off a title, since it only chooses the section. Its scope stays, as a prefix."""
    typed = commit_type(text) if origin == TITLE else None
    has_scopes = "{scope}" in (config.changelog.entry or "")
    if not typed or (typed.may_be_component and not typed.scope and not has_scopes):
        return text
    return (f"{typed.scope}: " if typed.scope else "") + text[typed.end :]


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
    return replace(entry, text=without_mentions(entry.text))


def uses_tags(config: Config) -> bool:
    return bool(config.dialect.types) or "[{section}]" in (config.changelog.entry or "")


def type_tag(text: str) -> str | None:
    """The type in a tag such as `[BUGFIX]` at the start of a note."""
    tag = find_tag(text)
    return tag.text if tag and tag.text.isalpha() and len(tag.text) > 2 else None


def entry_for(text: str, pull: Pull, config: Config, note_type: str | None = None) -> Entry:
    settings = config.changelog
    stated = note_type or (type_tag(text) if uses_tags(config) else None)
    return Entry(
        text=text,
        number=pull.number,
        url=pull.url,
        authors=(pull.author,) if pull.author else (),
        kinds=(stated.lower(),) if stated else labelled(pull.labels, settings.kind_labels),
        hints=_hints(pull, config),
        areas=labelled(pull.labels, settings.area_labels),
        sigs=labelled(pull.labels, settings.sig_labels),
        tickets=tickets_of(text, pull),
        action_required=requires_action(text, config.dialect.breaking_requires_action),
    )


def backported(entry: Entry, backport: Pull, config: Config) -> Entry:
    """A parent's entry under the backport's number. The backport's labels fill what the parent's leave open."""
    own = entry_for(entry.text, backport, config)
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
    tickets = tuple(Ticket(it.id, tracker + it.id) for it in entry.tickets) if tracker_url else entry.tickets
    return replace(entry, text=text, tickets=tickets)


def _hints(pull: Pull, config: Config) -> tuple[str, ...]:
    title = read_title(pull.title, config.drafting.proposals)
    # A project's own commit type reads as a component. What a revert quotes says nothing of the revert.
    typed = ("revert",) if title.reverts else title.types or title.components[:1]
    return (*label_words(pull, config), *typed, *(["breaking"] if title.breaking and config.changelog.entry else []))


def _cleaned(text: str) -> str:
    text = without_comments(text)
    return apply_edits(text, filter(None, [stray_none(text)])).strip()


def _items(text: str) -> list[str]:
    """Splits a note that is nothing but a short bulleted list into its items."""
    parts = list(outline(text.split("\n"))) if text.startswith(("- ", "* ", "+ ")) else []
    is_list = 0 < len(parts) <= MOST_NOTES and all(part.kind == "bullet" for part in parts)
    return list(filter(None, [item_text(part.lines) for part in parts] if is_list else [text]))
