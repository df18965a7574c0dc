"""Applies an editor's maps to entries, and says which maps have no effect."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.notes.meaning import requires_action
from bot.origins.maps import ENTRY_FIELDS, Maps, Override
from bot.release.entry import Entry, type_tag, uses_tags
from bot.release.krel import joined, named
from bot.release.merged import Range
from bot.settings.config import Config


def applied(override: Override, entries: Sequence[Entry], config: Config) -> list[Entry]:
    """Give the entries that are published under a map. One with no text stands for a note that a map may supply."""
    if override.do_not_publish:
        return []
    if override.do_not_publish is None:
        entries = [entry for entry in entries if not (entry.text and entry.note.is_hidden)]
    if override.text and entries:
        entries = _reworded(entries, override.text, config)
    changes: dict[str, Any] = override.model_dump(include=ENTRY_FIELDS, exclude_none=True)
    if override.author:
        changes["authors"] = (override.author,)
    return [replace(entry, **changes) for entry in entries if entry.text]


def _reworded(entries: Sequence[Entry], text: str, config: Config) -> list[Entry]:
    """Give each entry its paragraph of the text. With any other number of paragraphs, the entries become one."""
    paragraphs = list(filter(None, map(str.strip, text.split("\n\n"))))
    if len(entries) == 1 or len(paragraphs) != len(entries):
        entries, paragraphs = [joined(entries)], [text]
    reworded = []
    for entry, words in zip(entries, paragraphs, strict=True):
        tag = type_tag(words) if uses_tags(config) else None
        kinds = (tag.lower(),) if tag else entry.kinds
        is_urgent = entry.action_required or requires_action(words, config.dialect.breaking_requires_action)
        # An editor who writes several paragraphs has written the details too.
        details = "" if "\n\n" in words else entry.details
        reworded.append(
            replace(entry, text=words, details=details, kinds=kinds, action_required=is_urgent, edited=True)
        )
    return reworded


def why_idle(override: Override, entries: Sequence[Entry], config: Config) -> str | None:
    """Say why a map leaves the entries as they are, if it does. A note that is marked as mapped has had it before."""
    if override.do_not_publish is not None or entries[0].edited:
        return None
    if not (override.text or override.author or override.model_dump(include=ENTRY_FIELDS, exclude_none=True)):
        return "It sets nothing that a changelog shows."
    after = [replace(entry, edited=False) for entry in applied(override, entries, config)]
    if after == list(entries):
        return "It says what the note already says."
    if not after and entries[0].text:
        return "The note is withheld where it is written. Add `do_not_publish: false`."
    return None if after else "There is no note, and the map gives no text."


def no_effect(reason: str) -> str:
    return f"The map has no effect. {reason}"


def unused_maps(maps: Maps, span: Range) -> Iterator[str]:
    """Warn of maps for pull requests outside the release, and of what was lost in reading the files."""
    # krel leaves a note out of its JSON when a map withholds it.
    wanted = (number for number, override in maps.items() if not (span.from_json and override.do_not_publish))
    if unused := sorted(set(wanted) - set(span.pulls)):
        yield f"{named(unused)}: Not in this release, so the map is not used."
    for number, override in maps.items():
        yield from (f"#{number}: {said}" for said in (override.cut, *override.overruled) if said)
