"""Applies an editor's maps to the notes of a change, and says which maps have no effect."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.notes.meaning import requires_action
from bot.notes.note import Note
from bot.notes.reading import read_notes
from bot.origins.maps import ENTRY_FIELDS, Maps, Override, commit_key, note_key
from bot.origins.words import with_fields_of_words
from bot.release.account import Account
from bot.release.entry import NOTED, Entry, Fate, Outcome, joined
from bot.settings.config import Config
from bot.text.sentences import series

_MOST_NAMED = 10
_EDITED = Fate(Outcome.PUBLISHED, "A map file gives its text.")
WITHHELD = Fate(Outcome.NONE, "A map file withholds its note.")


def maps_of(account: Account, maps: Maps) -> list[Override]:
    """Find the maps for a change's number, for its commit, and for the words of its notes."""
    words = (note_key(note.text) for note in account.written if note.text)
    keys = dict.fromkeys([account.change.key, commit_key(account.change.sha), *words]) if maps else {}
    return [override for key in keys for override in maps.get(key, ())]


def with_maps(account: Account, maps: Maps) -> Account:
    """Settle a change's notes under its maps. A map that was made for another note is not applied."""
    written, excluded, remarks, obstacles = account.written, account.excluded, [], []
    is_reverted = excluded and excluded.outcome is Outcome.REVERTED
    # Each note's place holds what has become of it. A text for several of them goes to the first place.
    places = {place: [note] for place, note in enumerate(written)}
    aimed = [(override, _places_meant(override, written)) for override in maps_of(account, maps)]
    for override, meant in sorted(aimed, key=lambda pair: len(pair[1])):
        if override.do_not_publish is False and not is_reverted:
            excluded = None
        if excluded:
            remarks.append(f"The map has no effect. {excluded.reason}")
        elif stale := _why_stale(override, account, meant):
            obstacles.append(stale)
        else:
            before = [note for place in meant for note in places[place]]
            after = applied(override, before, account.context.config)
            places |= {place: [] for place in meant} | {meant[0]: after}
            remarks += (f"The map has no effect. {why}" for why in _why_idle(override, before, after))
    notes = [note for place in places.values() for note in place]
    if excluded:
        # That a change may have shipped adds nothing to a sure reason for having no note.
        is_sure = excluded.is_guess and all(note.fate.outcome in (Outcome.NONE, Outcome.EXEMPT) for note in notes)
        notes = notes if is_sure else [replace(note, fate=excluded) for note in notes]
    if any(note.fate.outcome is Outcome.MISSING for note in notes):
        obstacles += account.obstacles
    return replace(account, notes=tuple(notes), remarks=(*account.remarks, *remarks), obstacles=tuple(obstacles))


def _places_meant(override: Override, written: Sequence[Entry]) -> list[int]:
    """Find the notes that a map corrects: the one that it quotes, or else all of them."""
    if override.was is None or _same(override.was, _text_of(written)):
        return list(range(len(written)))
    quoted = (override.was, override.text)
    return [at for words in quoted for at, note in enumerate(written) if words and _same(words, note.text)][:1]


def _why_stale(override: Override, account: Account, meant: Sequence[int]) -> str | None:
    """Show both texts if the author has changed the note since the editor saw it."""
    seen, now = override.was, _text_of(account.written)
    if meant:
        description = account.context.reading
        # A commit's message with no block tells nothing of the description.
        if not (override.pr_body and (description.blocks or account.context.pull.updated_at)):
            return None
        seen, now = read_notes(override.pr_body, description.dialect).note, description.note
        if _same(seen, now) or (now and _same(override.text or "", now)):
            return None
    seen, now = (f'"{_spaced(text)}"' if text else "no note" for text in (seen, now))
    correction = f', and gives "{_spaced(override.text)}"' if override.text else ""
    key = "pr_body" if meant else "was"
    return f"The map was made for {seen}{correction}, but the author now has {now}. Update it and its `{key}`."


def applied(override: Override, notes: Sequence[Entry], config: Config) -> list[Entry]:
    """Give the notes as a map leaves them."""
    if override.do_not_publish:
        return [replace(note, fate=WITHHELD) for note in notes]
    if override.do_not_publish is False:
        notes = [replace(note, fate=NOTED) if note.text and not note.is_published else note for note in notes]
    if override.text:
        shown = [note for note in notes if note.is_published]
        shown = shown or [note for note in notes if not (note.text and note.note.is_hidden)][:1]
        others = [note for note in notes if note.text and note not in shown]
        notes = [*_reworded(shown, override.text, config), *others] if shown else notes
    fields: dict[str, Any] = override.model_dump(include=ENTRY_FIELDS, exclude_none=True)
    if override.author:
        fields["authors"] = (override.author,)
    return [_with_fields(note, fields) if note.is_published else note for note in notes]


def _with_fields(note: Entry, fields: dict[str, Any]) -> Entry:
    """Set an entry's fields. A line of the changelog that gets another kind is written anew, in that section."""
    return replace(note, **fields, line=note.line if fields.get("kinds", note.kinds) == note.kinds else None)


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


def _why_idle(override: Override, before: Sequence[Entry], after: Sequence[Entry]) -> Iterator[str]:
    """Say why a map leaves the notes as they are, if it does. One that is marked as mapped has had it before."""
    first = next(iter(before), Entry("", edited=True))
    if override.do_not_publish and not first.text and first.fate.outcome is not Outcome.MISSING:
        yield "There is no note to withhold."
    elif override.do_not_publish is not None or first.edited:
        return
    elif not (override.text or override.author or override.model_dump(include=ENTRY_FIELDS, exclude_none=True)):
        yield "It sets nothing that a changelog shows."
    elif not any(note.is_published for note in after):
        yield (
            f"{first.fate.reason} Add `do_not_publish: false`."
            if first.text
            else "There is no note, and the map gives no text."
        )
    elif [replace(note, edited=False, fate=first.fate) for note in after] == list(before) and first.is_published:
        yield "It says what the note already says."


def map_warnings(maps: Maps, accounts: Sequence[Account], *, from_json: bool) -> Iterator[str]:
    """Warn of maps that are for nothing in the release, and of what was lost in reading the files."""
    used: set[int] = set()
    while accounts:
        used.update(id(override) for account in accounts for override in maps_of(account, maps))
        accounts = list({id(parent): parent for account in accounts for parent in account.parents}.values())
    overrides = [override for listed in maps.values() for override in listed]
    # krel leaves a note out of its JSON when a map withholds it.
    unused = [
        override.name
        for override in overrides
        if id(override) not in used and not (from_json and override.do_not_publish)
    ]
    if unused:
        yield f"{series(unused, most=_MOST_NAMED)}: Not in this release, so the map is not used."
    yield from (
        f"{override.name}: {said}" for override in overrides for said in (override.cut, *override.overruled) if said
    )


def _text_of(notes: Sequence[Entry]) -> str:
    return "\n\n".join(note.text for note in notes if note.text)


def _same(one: str, other: str) -> bool:
    return note_key(one) == note_key(other)


def _spaced(text: str) -> str:
    return " ".join(text.split())
