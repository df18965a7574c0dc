"""Any file of earlier notes, and what several of them come to together."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from bot.history.changelog import read_changelog
from bot.history.merging import merge_notes
from bot.history.records import read_export, read_krel, read_krel_maps
from bot.history.shipping import Revert, with_merged
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.notes.meaning import requires_action

FILE, RELEASE, PULL = "file:", "release:", "pull:"
"""What a stored source's name starts with."""

_USUAL_NAME = re.compile(r"(?:change[-_]?logs?|changes|history|news|releases|release[-_]?notes)(?:[-_.].*)?", re.I)
_READABLE = (".md", ".markdown", ".json", ".jsonl", ".yaml", ".yml")
_ABOUT_THE_FOLDER = re.compile(r"_?(?:readme|index|template|contributing)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Source:
    notes: list[EarlierNote] = field(default_factory=list)
    overrides: dict[int, str | None] = field(default_factory=dict)
    """Editors' text by pull request; None withdraws the note. For a merged pull request, those it reverts."""
    release: str | None = None
    """The tag, when this is a GitHub Release."""
    dated: str | None = None
    """When that release was published, or else when this pull request merged, in ISO 8601 and UTC."""


def read_source(text: str, name: str) -> Source:
    text = text.removeprefix("\ufeff")
    suffix = name.rpartition(".")[2].lower()
    if suffix in ("yaml", "yml"):
        return Source(overrides=read_krel_maps(text, name))
    if suffix == "jsonl" or re.match(r'\s*\{\s*"text"', text):
        return Source(read_export(text, name))
    if suffix == "json" or re.match(r'\s*\{\s*"\d', text):
        return Source(read_krel(text, name))
    return Source(read_changelog(text, name))


def release_source(tag: str, body: str, published_at: str) -> Source:
    # The tag names the release, whatever headings its description has.
    notes = [replace(note, releases=(tag,)) for note in read_changelog(body)]
    return Source(notes, release=tag, dated=published_at)


def pull_source(note: EarlierNote, reverts: Iterable[int], merged_at: str) -> Source:
    """The note's text is empty where the pull request has none. A revert keeps even that, for its number."""
    withdrawn: dict[int, str | None] = dict.fromkeys(reverts)
    return Source([note] if note.text or withdrawn else [], withdrawn, dated=merged_at)


def pull_note(pull: Pull, text: str) -> EarlierNote:
    def labelled(prefix: str) -> tuple[str, ...]:
        return tuple(label.removeprefix(prefix) for label in sorted(pull.labels) if label.startswith(prefix))

    return EarlierNote(
        text=text,
        pr=pull.number,
        author=pull.author or None,
        kind=next(iter(labelled("kind/")), None),
        sigs=labelled("sig/"),
        action_required=requires_action(text),
    )


def combine(sources: Iterable[Source]) -> list[EarlierNote]:
    listed: list[EarlierNote] = []
    merged: list[tuple[str, EarlierNote]] = []
    reverts: list[Revert] = []
    published: list[tuple[str, str]] = []
    overrides: dict[int, str | None] = {}
    for source in sources:
        if source.dated and not source.release:
            merged += [(source.dated, note) for note in source.notes if note.text]
            reverts += [Revert(source.dated, note.pr, it) for note in source.notes for it in source.overrides]
        else:
            listed += source.notes
            overrides |= source.overrides
        if source.dated and source.release:
            published.append((source.dated, source.release))
    return merge_notes(_edited(with_merged(listed, merged, published, reverts), overrides))


def _edited(notes: list[EarlierNote], overrides: dict[int, str | None]) -> Iterator[EarlierNote]:
    for note in notes:
        if note.pr is None or note.pr not in overrides:
            yield note
        elif text := overrides[note.pr]:
            yield replace(note, text=text)
    known = {note.pr for note in notes}
    yield from (EarlierNote(text, pr) for pr, text in overrides.items() if text and pr not in known)


def is_usual_name(name: str) -> bool:
    """Whether projects tend to keep their notes in a file or folder of this name."""
    return bool(_USUAL_NAME.fullmatch(name))


def may_hold_notes(name: str) -> bool:
    """Whether a file found in a folder is worth reading."""
    if name.startswith(".") or _ABOUT_THE_FOLDER.match(name):
        return False
    return name.lower().endswith(_READABLE) or (is_usual_name(name) and ("." not in name or name.endswith(".txt")))
