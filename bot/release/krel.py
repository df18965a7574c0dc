"""Reads and writes krel's files: its JSON of notes, and the maps in which an editor overrides a note."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.change.tickets import tickets_of
from bot.history.read.records import first_fault, json_document, yaml_documents
from bot.model.errors import UserError, did_you_mean
from bot.model.pull import Pull
from bot.notes.meaning import requires_action
from bot.notes.reading import Reading, read_notes
from bot.release.entry import Entry
from bot.release.forms import REST, Form, Release, Sections
from bot.release.items import profile_url
from bot.text.markdown import LINE_END
from bot.text.sentences import series

_MOST_NAMED = 10


class _Note(BaseModel):
    model_config = ConfigDict(defer_build=True)

    text: str
    pr_number: int = Field(ge=0, lt=2**31)
    pr_url: str = ""
    author: str = ""
    commit: str = ""
    kinds: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()
    sigs: tuple[str, ...] = ()
    documentation: tuple[dict[str, str], ...] = ()
    action_required: bool = False
    do_not_publish: bool = False
    is_mapped: bool = False


@dataclass(frozen=True, slots=True)
class Listed:
    entry: Entry
    withheld: bool


def read_krel_json(text: str, name: str) -> list[Listed]:
    document = json_document(text, name)
    if not isinstance(document, dict) or not all(isinstance(fields, dict) for fields in document.values()):
        raise UserError(f"{name}: not krel's JSON, which is an object of notes keyed by pull request number.")
    return [_listed(key, fields, name) for key, fields in document.items()]


def _listed(key: str, fields: dict[str, Any], name: str) -> Listed:
    try:
        note = _Note.model_validate({"pr_number": key} | {field: it for field, it in fields.items() if it is not None})
    except ValidationError as error:
        raise UserError(f'{name}: the note "{key[:20]}" is not valid: {first_fault(error)}.') from None
    text = LINE_END.sub("\n", note.text).strip()
    entry = Entry(
        text=text,
        number=note.pr_number,
        url=note.pr_url,
        authors=(note.author,) if note.author else (),
        kinds=note.kinds,
        areas=note.areas,
        sigs=note.sigs,
        tickets=tickets_of(text, Pull()),
        action_required=note.action_required,
        commit=note.commit,
        documentation=note.documentation,
        edited=note.is_mapped,
    )
    return Listed(entry, note.do_not_publish)


def krel_json(entries: Iterable[Entry], release: Release, form: Form) -> str:
    by_pull: dict[str, list[Entry]] = {}
    for entry in entries:
        by_pull.setdefault(str(entry.number), []).append(entry)
    return json.dumps({key: _fields(joined(by_pull[key]), release, form) for key in sorted(by_pull)}, indent=2) + "\n"


def joined(entries: Sequence[Entry]) -> Entry:
    """One pull request's entries as the single note that krel has for it."""
    return replace(
        entries[0],
        text="\n\n".join(entry.text for entry in entries),
        authors=tuple(dict.fromkeys(author for entry in entries for author in entry.authors)),
        kinds=tuple(dict.fromkeys(kind for entry in entries for kind in entry.kinds)),
        action_required=any(entry.action_required for entry in entries),
    )


def _fields(entry: Entry, release: Release, form: Form) -> dict[str, object]:
    author = next(iter(entry.authors), "")
    always = {
        "commit": entry.commit,
        "text": entry.text,
        "markdown": form.line(entry).removeprefix("- "),
        "author": author,
        "author_url": author and profile_url(entry, author),
        "pr_url": entry.url,
        "pr_number": entry.number,
    }
    when_set = {
        "documentation": entry.documentation,
        "areas": entry.areas,
        "kinds": entry.kinds,
        "sigs": entry.sigs,
        "feature": "feature" in entry.kinds,
        "duplicate": len(entry.sigs) > 1,
        "duplicate_kind": len(entry.kinds) > 1,
        "action_required": entry.action_required,
        "is_mapped": entry.edited,
        "release_version": release.name,
    }
    return {**always, **{key: value for key, value in when_set.items() if value}}


class Override(BaseModel):
    """An editor's changes to one pull request's note. A field that is None is left as it was."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    text: str | None = None
    author: str | None = None
    kinds: tuple[str, ...] | None = None
    areas: tuple[str, ...] | None = None
    sigs: tuple[str, ...] | None = None
    documentation: tuple[dict[str, str], ...] | None = Field(None, max_length=100)
    feature: bool | None = None
    action_required: bool | None = None
    do_not_publish: bool | None = None
    pr_body: str | None = None
    """The description that the editor saw."""

    def applied(self, entries: Sequence[Entry], blank: Entry) -> list[Entry]:
        """The entries after these changes. `blank` has the credit and labels for a pull request that had no note."""
        if self.do_not_publish:
            return []
        if text := LINE_END.sub("\n", self.text or "").strip():
            base = joined(entries) if entries else blank
            entries = [replace(base, text=text, action_required=base.action_required or requires_action(text))]
        changes: dict[str, Any] = self.model_dump(
            include={"kinds", "areas", "sigs", "documentation", "action_required"}, exclude_none=True
        )
        if self.author:
            changes["authors"] = (self.author,)
        return [replace(entry, edited=entry.edited or bool(text), **changes) for entry in entries]

    def is_behind(self, now: Reading) -> bool:
        """Whether the author changed the note after the editor saw it."""
        return bool(self.pr_body) and read_notes(self.pr_body or "", now.dialect).note.split() != now.note.split()


class _Map(BaseModel):
    model_config = ConfigDict(defer_build=True)

    pr: int = Field(gt=0, lt=2**31)
    releasenote: Override = Field(default_factory=Override)
    pr_body: str | None = None


Maps = Mapping[int, Override]


def read_maps(files: Iterable[tuple[str, str]]) -> Maps:
    """Reads map files, given as names and texts. Where two maps set one field of a note, the later wins."""
    fields: dict[int, dict[str, Any]] = {}
    for name, text in files:
        documents = list(filter(None, yaml_documents(text, name)))
        # An empty file is refused like any other that holds no map.
        for document in documents or [None]:
            found = _validated(document, name)
            seen = {"pr_body": found.pr_body} if found.pr_body else {}
            fields.setdefault(found.pr, {}).update(found.releasenote.model_dump(exclude_none=True) | seen)
    return {number: Override(**values) for number, values in fields.items()}


def mapped(notes: Iterable[Listed], maps: Maps, warn: Callable[[str], None]) -> Iterator[Entry]:
    """What krel's JSON publishes under these maps."""
    for listed in notes:
        entry = listed.entry
        override = maps.get(entry.number or 0, Override())
        if not listed.withheld or override.do_not_publish is False:
            if not (entry.text or override.text):
                warn(f"#{entry.number}: Left out. Its text is empty.")
            yield from override.applied([entry] if entry.text else [], entry)


def _validated(document: Any, name: str) -> _Map:
    if not isinstance(document, dict) or "pr" not in document or not document.keys() & {"releasenote", "datafields"}:
        raise UserError(f'{name}: not a map file, which has the keys "pr" and "releasenote".')
    note = document.get("releasenote") or {}
    if isinstance(note, dict):
        # An edit under a misspelt key would be lost without a word.
        for key in sorted(note.keys() - Override.model_fields.keys()):
            raise UserError(f'{name}: unknown key "releasenote.{key[:60]}".{did_you_mean(key, Override.model_fields)}')
        note = {key: value for key, value in note.items() if value not in ("", "null", "~")}
    try:
        return _Map.model_validate(document | {"releasenote": note})
    except ValidationError as error:
        raise UserError(f"{name}: not a valid map: {first_fault(error)}.") from None


def unused_maps(maps: Maps, numbers: Iterable[int | None]) -> Iterator[str]:
    """Warns of maps for pull requests outside the release. One that withholds a note has its way regardless."""
    known = set(numbers)
    unused = sorted(number for number, it in maps.items() if number not in known and not it.do_not_publish)
    if unused:
        yield f"{_named(unused)}: Not in this release, so the map is not used."


def unknown_kinds(entries: Iterable[Entry], sections: Sections) -> Iterator[str]:
    """Warns of kinds that no section takes, in a form that does not go on to the labels and the opening verb."""
    if sections.guesses:
        return
    strays: dict[tuple[str, str], list[int | None]] = {}
    for entry in entries:
        if entry.kinds and not entry.action_required and not sections.first_with(entry.kinds):
            strays.setdefault((entry.kinds[0], sections.heading(entry)), []).append(entry.number)
    known = [kind for kinds in sections.kinds.values() for kind in kinds if isinstance(kind, str) and kind != REST]
    for (kind, heading), numbers in strays.items():
        yield f'{_named(numbers)}: Under {heading}: no section has the kind "{kind[:60]}".{did_you_mean(kind, known)}'


def _named(numbers: Sequence[int | None]) -> str:
    return series((f"#{number}" for number in dict.fromkeys(numbers)), most=_MOST_NAMED)
