"""Applies an editor's maps to the notes of a change, and says which maps have no effect."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from bot.notes.meaning import requires_action
from bot.notes.note import Note
from bot.notes.reading import read_notes
from bot.origins.maps import ENTRY_FIELDS, Maps, Override, commit_key, note_key
from bot.origins.words import with_fields_of_words
from bot.release.account import Account
from bot.release.entry import NOTED, Entry, Fate, Outcome, Source, joined, sibling_url
from bot.settings.config import Config
from bot.text.sentences import series

_MOST_NAMED = 10
_EDITED = Fate(Outcome.PUBLISHED, "A map file gives its text.")
WITHHELD = Fate(Outcome.NONE, "A map file withholds its note.")


def _keys_of(account: Account) -> Iterable[int | str]:
    """List what a map may name a change by: its number, its commit, and the words of its notes."""
    words = (note_key(note.text) for note in account.written)
    return filter(None, dict.fromkeys([account.change.key, commit_key(account.change.sha), *words]))


def with_maps(account: Account, maps: Maps, pull_url: str = "") -> Account:
    """Settle a change's notes under its maps. A map that was made for another note is not applied.

    `pull_url` is the address of any pull request of the repository.
    """
    notes = [replace(note, source=Source(account.change.key, note.text)) for note in account.written]
    remarks, obstacles, stale = [], [], []
    overrides = (override for key in _keys_of(account) for override in maps.get(key, ()))
    # A map for one note goes on top of that for the whole change.
    for override in sorted(overrides, key=lambda override: override.was is not None):
        meant = _notes_meant(override, notes, account)
        if why := _why_stale(override, account, meant):
            # A place in the order is no judgement of the words.
            if override.model_dump(exclude_none=True).keys() - {"rank"}:
                obstacles.append(why)
                stale.append(override)
            continue
        after = [
            _recited(replace(note, is_mapped=True), override.cites, pull_url)
            for note in applied(override, meant, account.context.config)
        ]
        at = notes.index(meant[0])
        notes[at:] = after + [note for note in notes[at:] if note not in meant]
        # A map that quotes the note may only record that an editor has accepted it.
        if override.was is None and (why := _why_idle(meant, after)):
            remarks.append(f"The map has no effect. {why}")
    if any(note.fate.outcome is Outcome.MISSING for note in notes):
        obstacles += account.obstacles
    return replace(account, notes=tuple(notes), remarks=tuple(remarks), obstacles=tuple(obstacles), stale=tuple(stale))


def _notes_meant(override: Override, notes: Sequence[Entry], account: Account) -> list[Entry]:
    """Find the notes that a map corrects: the one that it quotes or gives, or else all of them."""
    if override.was is None or is_reverted(notes[0]):
        return list(notes)
    for words in (override.was, override.text):
        if found := [note for note in notes if words is not None and _same(words, note.source.text)]:
            return found
    return list(notes) if _same(override.was, _text_of(account.written)) else []


def _why_stale(override: Override, account: Account, meant: Sequence[Entry]) -> str | None:
    """Show both texts if the author has changed the note since the editor saw it."""
    seen, now = override.was, _text_of(account.written)
    if meant:
        description = account.context.reading
        # A commit's message with no block tells nothing of the description.
        if not (override.pr_body and (description.blocks or account.context.pull.updated_at)) or is_reverted(meant[0]):
            return None
        seen, now = read_notes(override.pr_body, description.dialect).note, description.note
        if _same(seen, now) or (now and _same(override.text or "", now)):
            return None
    seen, now, text = (f'"{" ".join(text.split())}"' if text else "no text" for text in (seen, now, override.text))
    key = "pr_body" if meant else "was"
    return f"The map gives {text} for {seen}, but the author now has {now}. Update it and its `{key}`."


def is_reverted(note: Entry) -> bool:
    return note.fate.outcome is Outcome.REVERTED and note.fate.is_firm


def applied(override: Override, notes: Sequence[Entry], config: Config) -> list[Entry]:
    """Give the notes as a map leaves them."""
    if is_reverted(notes[0]):
        return list(notes)
    if override.do_not_publish:
        # It keeps its corrections, for an editor who brings it back.
        corrected = applied(override.model_copy(update={"do_not_publish": False}), notes, config)
        return [replace(note, fate=WITHHELD) for note in corrected]
    if override.do_not_publish is False:
        notes = [
            replace(note, fate=NOTED) if (note.text or override.text) and not note.is_published else note
            for note in notes
        ]
    if override.text:
        shown = [note for note in notes if note.is_published]
        shown = shown or [note for note in notes if not note.fate.is_firm][:1]
        others = [note for note in notes if note.text and note not in shown]
        notes = [*_reworded(shown, override.text, config), *others] if shown else notes
    fields: dict[str, Any] = override.model_dump(include=ENTRY_FIELDS, exclude_none=True)
    if override.author:
        fields["authors"] = (override.author,)
    return [_with_fields(note, fields) if note.is_published else note for note in notes]


def _with_fields(note: Entry, fields: dict[str, Any]) -> Entry:
    return replace(note, **fields, is_moved=note.is_moved or fields.get("kinds", note.kinds) != note.kinds)


def _recited(entry: Entry, numbers: Sequence[int] | None, pull_url: str) -> Entry:
    """Make the entry cite these pull requests and no others."""
    if numbers is None:
        return entry
    entry = replace(entry, number=None, url="", note=replace(entry.note, pulls=()), also=(), is_recited=True)
    cited = [replace(entry, number=number, url=sibling_url(pull_url, "pull", number)) for number in numbers]
    return replace(cited[0], also=tuple(cited[1:])) if cited else entry


def _reworded(entries: Sequence[Entry], text: str, config: Config) -> Iterator[Entry]:
    """Give each entry its paragraph of the text. With any other number of paragraphs, the entries become one."""
    paragraphs = list(filter(None, map(str.strip, text.split("\n\n"))))
    if len(entries) == 1 or len(paragraphs) != len(entries):
        entries, paragraphs = [joined(entries)], [text]
    for entry, words in zip(entries, paragraphs, strict=True):
        said = with_fields_of_words(Note(words), None, config)
        fields = {
            "text": words,
            # An editor who writes several paragraphs has written the details too.
            "details": "" if "\n\n" in words else entry.details,
            "kinds": (said.type.lower(),) if said.type else entry.kinds,
            "action_required": entry.action_required or requires_action(words, config.dialect.breaking_requires_action),
        }
        yield _with_fields(replace(entry, edited=True, fate=_EDITED), fields)


def _why_idle(before: Sequence[Entry], after: Sequence[Entry]) -> str | None:
    """Say why a map leaves the release as it is, if it does. A note that is marked as mapped has had it before."""
    first = before[0]
    old, new = (
        [replace(note, edited=False, fate=NOTED) for note in notes if note.is_published] for notes in (before, after)
    )
    if old != new or first.edited or (after[0].fate is WITHHELD and first.fate.outcome is Outcome.MISSING):
        return None
    return "It says what the note already says." if old else first.fate.reason


def map_warnings(
    maps: Maps, accounts: Sequence[Account], pulls: Iterable[int], *, from_json: bool, are_lasting: bool = False
) -> Iterator[str]:
    """Warn of maps that are for nothing in the release, and of what was lost in reading the files."""
    used = {*pulls, *(key for account in accounts for key in _keys_of(account))} if maps else set()
    unused = [
        first.name
        for key, (first, *_) in maps.items()
        # krel leaves a note out of its JSON when a map withholds it.
        if not (key in used or (from_json and first.do_not_publish) or (are_lasting and (first.pr or first.commit)))
    ]
    if unused:
        yield f"{series(unused, most=_MOST_NAMED)}: Not in this release, so the map is not used."
    for override in chain(*maps.values()):
        yield from (f"{override.name}: {said}" for said in (override.cut, *override.overruled) if said)


def _text_of(notes: Sequence[Entry]) -> str:
    return "\n\n".join(note.text for note in notes if note.text)


def _same(one: str, other: str) -> bool:
    return note_key(one) == note_key(other)
