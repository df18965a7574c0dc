"""Any file of earlier notes, and what several of them come to together."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from bot.history.changelog import read_changelog
from bot.history.merging import merge_notes
from bot.history.records import read_export, read_krel, read_krel_maps
from bot.model.earlier import EarlierNote

_USUAL_NAME = re.compile(r"(?:change[-_]?logs?|changes|history|news|releases|release[-_]?notes)(?:[-_.].*)?", re.I)
_READABLE = (".md", ".markdown", ".json", ".jsonl", ".yaml", ".yml")
_ABOUT_THE_FOLDER = re.compile(r"_?(?:readme|index|template|contributing)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Source:
    notes: list[EarlierNote] = field(default_factory=list)
    overrides: dict[int, str | None] = field(default_factory=dict)
    """Editors' text by pull request; None withdraws the note."""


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


def combine(sources: Iterable[Source]) -> list[EarlierNote]:
    notes: list[EarlierNote] = []
    overrides: dict[int | None, str | None] = {}
    for source in sources:
        notes += source.notes
        overrides.update(source.overrides.items())
    listed = {note.pr for note in notes}
    edited = [
        replace(note, text=text) if note.pr in overrides else note
        for note in notes
        if (text := overrides.get(note.pr, note.text))
    ]
    return merge_notes(edited + [EarlierNote(text, pr) for pr, text in overrides.items() if text and pr not in listed])


def is_usual_name(name: str) -> bool:
    """Whether projects tend to keep their notes in a file or folder of this name."""
    return bool(_USUAL_NAME.fullmatch(name))


def may_hold_notes(name: str) -> bool:
    """Whether a file found in a folder is worth reading."""
    if name.startswith(".") or _ABOUT_THE_FOLDER.match(name):
        return False
    return name.lower().endswith(_READABLE) or (is_usual_name(name) and ("." not in name or name.endswith(".txt")))
