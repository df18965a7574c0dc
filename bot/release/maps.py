"""Reads krel's map files, in which an editor overrides a note, and applies them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.history.read.records import first_fault, yaml_documents
from bot.model.errors import UserError, did_you_mean
from bot.notes.meaning import is_none, requires_action
from bot.notes.reading import Reading, read_notes
from bot.release.entry import Entry, type_tag, uses_tags
from bot.release.krel import Listed, joined, named
from bot.settings.config import Config
from bot.text.markdown import LINE_END

_ENTRY_FIELDS = {"kinds", "areas", "sigs", "documentation", "action_required"}
_NOTE_KEYS = {"text", "author", "feature", "do_not_publish", "pr_body", *_ENTRY_FIELDS}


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
    cut: str = Field("", exclude=True)
    """Says where YAML took the end of the text for a comment."""
    overruled: tuple[str, ...] = Field((), exclude=True)
    """Says which values of earlier maps a later one replaced."""
    other_keys: str = Field("", exclude=True)
    """The keys that only krel reads, such as `datafields`, as YAML."""

    def applied(self, entries: Sequence[Entry], blank: Entry, *, config: Config | None = None) -> list[Entry]:
        """The entries after these changes. `blank` has the credit and labels for a pull request that had no note.

        With the project's `config`, a tag or a breaking mark in the new text counts as it does in an author's.
        """
        if self.do_not_publish:
            return []
        if text := LINE_END.sub("\n", self.text or "").strip():
            entries = _reworded(entries or [blank], text, config)
        changes: dict[str, Any] = self.model_dump(include=_ENTRY_FIELDS, exclude_none=True)
        if self.author:
            changes["authors"] = (self.author,)
        return [replace(entry, edited=entry.edited or bool(text), **changes) for entry in entries]

    def is_behind(self, now: Reading) -> bool:
        """Whether the author changed the note after the editor saw it."""
        return bool(self.pr_body) and read_notes(self.pr_body or "", now.dialect).note.split() != now.note.split()

    def why_idle(self, entries: Sequence[Entry]) -> str | None:
        """Say why this leaves the entries as they are, if it does."""
        if self.do_not_publish:
            return None
        if not (self.text or self.author or self.model_dump(include=_ENTRY_FIELDS, exclude_none=True)):
            return None if self.do_not_publish is False else "It sets nothing that a changelog shows."
        if not entries:
            return None if self.text else "There is no note, and the map gives no text."
        after = self.applied(entries, entries[0])
        is_same = [replace(it, edited=False) for it in after] == [replace(it, edited=False) for it in entries]
        return "It says what the note already says." if is_same else None


def _reworded(entries: Sequence[Entry], text: str, config: Config | None) -> list[Entry]:
    """Give each entry its paragraph of the text. With any other number of paragraphs, the entries become one."""
    paragraphs = [it.strip() for it in text.split("\n\n") if it.strip()]
    if len(entries) == 1 or len(paragraphs) != len(entries):
        entries, paragraphs = [joined(entries)], [text]
    has_tags = config is not None and uses_tags(config)
    by_mark = config is not None and config.dialect.breaking_requires_action
    reworded = []
    for entry, words in zip(entries, paragraphs, strict=True):
        tag = type_tag(words) if has_tags else None
        kinds = (tag.lower(),) if tag else entry.kinds
        is_urgent = entry.action_required or requires_action(words, by_mark)
        reworded.append(replace(entry, text=words, kinds=kinds, action_required=is_urgent))
    return reworded


class _Map(BaseModel):
    model_config = ConfigDict(defer_build=True)

    pr: int = Field(gt=0, lt=2**31)
    releasenote: Override = Field(default_factory=Override)
    pr_body: str | None = None


class _Keys(dict[str, Any]):
    """A YAML mapping that knows where it stands."""

    line = 1
    comment_after_text: tuple[int, str] | None = None
    nodes: Sequence[tuple[yaml.Node, yaml.Node]] = ()


class _MapLoader(yaml.BaseLoader):
    """Keeps what YAML would drop without a word: it refuses a repeated key, and notes a comment that cuts a text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        keys = _Keys(super().construct_mapping(node, deep))  # type: ignore[arg-type]
        keys.line, keys.nodes = node.start_mark.line + 1, node.value
        seen = set()
        for key, value in node.value:
            if key.value in seen:
                raise _RepeatedKey(key.value, key.start_mark.line + 1)
            seen.add(key.value)
            if key.value == "text" and isinstance(value, yaml.ScalarNode) and not value.style:
                end = value.end_mark
                rest = LINE_END.split((end.buffer or "")[end.index : end.index + 60])[0].strip(" \t\0")
                if rest.startswith("#") and rest[1:2].isalnum():
                    keys.comment_after_text = end.line + 1, rest
        return keys


class _RepeatedKey(Exception):
    def __init__(self, key: str, line: int) -> None:
        self.key, self.line = key, line


Maps = Mapping[int, Override]


def read_maps(files: Iterable[tuple[str, str]]) -> Maps:
    """Reads map files, given as names and texts. Where two maps set one field of a note, the later wins."""
    fields: dict[int, dict[str, Any]] = {}
    documents: dict[int, list[_Keys]] = {}
    for name, text in files:
        for document in _documents(text, name):
            found = _validated(document, name)
            values, new = fields.setdefault(found.pr, {}), found.releasenote.model_dump(exclude_none=True)
            for key in new:
                if values.get(key, new[key]) != new[key]:
                    said = f'An earlier map\'s "{key}" has no effect, since {name}:{document.line} sets it again.'
                    values["overruled"] = (*values.get("overruled", ()), said)
            cut = _cut(document, name)
            if cut or "text" in new:
                values["cut"] = cut
            values.update(new | ({"pr_body": found.pr_body} if found.pr_body else {}))
            documents.setdefault(found.pr, []).append(document)
    for number, values in fields.items():
        values["other_keys"] = _other_keys(documents[number])
        if values.get("text") and is_none(values["text"].strip()):
            values.update(text=None, do_not_publish=True, cut="")
    return {number: Override(**values) for number, values in fields.items()}


def _other_keys(documents: Iterable[_Keys]) -> str:
    """The keys that relnote does not read. They are written from their nodes, so that a number stays a number."""
    pairs = {
        key.value: (key, value) for it in documents for key, value in it.nodes if key.value not in _Map.model_fields
    }
    node = yaml.MappingNode(yaml.BaseDumper.DEFAULT_MAPPING_TAG, list(pairs.values()), flow_style=False)
    return str(yaml.serialize(node, Dumper=yaml.BaseDumper)) if pairs else ""


def _documents(text: str, name: str) -> list[Any]:
    """The maps of a file, whether `---` divides them or they are a list."""
    try:
        documents = yaml_documents(text, name, _MapLoader)
    except _RepeatedKey as error:
        advice = "Put a line of --- between two maps." if error.key in ("pr", "releasenote") else "Keep one."
        raise UserError(f'{name}:{error.line}: "{error.key[:60]}" is given twice. {advice}') from None
    # An empty file is refused like any other that holds no map.
    return documents or [None]


def _cut(document: _Keys, name: str) -> str:
    note = document.get("releasenote")
    if not isinstance(note, _Keys) or not note.comment_after_text:
        return ""
    line, lost = note.comment_after_text
    return f'{name}:{line}: YAML reads "{lost}" as a comment, which cuts the text short. Put the text in quotes.'


def _validated(document: Any, name: str) -> _Map:
    place = f"{name}:{document.line}" if isinstance(document, _Keys) and document.line > 1 else name
    if not isinstance(document, dict) or "pr" not in document or not document.keys() & {"releasenote", "datafields"}:
        raise UserError(f'{place}: not a map file, which has the keys "pr" and "releasenote".')
    # An edit under a misspelt or misplaced key would be lost without a word.
    if key := min(document.keys() & _NOTE_KEYS - {"pr_body"}, default=None):
        raise UserError(f'{place}: "{key}" belongs under "releasenote". Indent it.')
    if str(document["pr"])[:1] in ("", "#"):
        raise UserError(f'{place}: "pr" takes a number with no # before it.')
    note = document.get("releasenote") or {}
    if not isinstance(note, dict):
        raise UserError(f'{place}: not a valid map: "releasenote" takes keys. Put the note after an indented "text:".')
    if unknown := sorted(note.keys() - _NOTE_KEYS):
        key = unknown[0]
        raise UserError(f'{place}: unknown key "releasenote.{key[:60]}".{did_you_mean(key, sorted(_NOTE_KEYS))}')
    note = {key: value for key, value in note.items() if value not in ("", "null", "~")}
    for key in ("kinds", "areas", "sigs"):
        if isinstance(note.get(key), str):
            raise UserError(f'{place}: "{key}" takes a list. Put its value in square brackets.')
    try:
        return _Map.model_validate(document | {"releasenote": note})
    except ValidationError as error:
        raise UserError(f"{place}: not a valid map: {first_fault(error)}.") from None


def no_effect(reason: str) -> str:
    return f"The map has no effect. {reason}"


def mapped(notes: Iterable[Listed], maps: Maps, warn: Callable[[str], None]) -> Iterator[Entry]:
    """What krel's JSON publishes under these maps."""
    for listed in notes:
        entry = listed.entry
        override = maps.get(entry.number or 0, Override())
        entries = [entry] if entry.text else []
        if not listed.withheld or override.do_not_publish is False:
            if not (entry.text or override.text or override.do_not_publish):
                warn(f"#{entry.number}: Left out. Its text is empty.")
            # krel has already applied the maps of a note that it marks as mapped.
            elif entry.number in maps and not (entry.edited or listed.withheld) and (why := override.why_idle(entries)):
                warn(f"#{entry.number}: {no_effect(why)}")
            yield from override.applied(entries, entry)
        elif entry.number in maps and not override.do_not_publish:
            warn(f"#{entry.number}: {no_effect('The JSON withholds the note. Add `do_not_publish: false`.')}")


def unused_maps(maps: Maps, numbers: Iterable[int | None], *, lists_withheld: bool = False) -> Iterator[str]:
    """Warns of maps for pull requests outside the release, and of what was lost in reading the files.

    krel's JSON can lack a note because its map withheld it, so such a map is a stray only if `lists_withheld`.
    """
    known = set(numbers)
    unused = sorted(pr for pr, it in maps.items() if pr not in known and (lists_withheld or not it.do_not_publish))
    if unused:
        yield f"{named(unused)}: Not in this release, so the map is not used."
    for number, override in maps.items():
        yield from (f"#{number}: {said}" for said in (override.cut, *override.overruled) if said)
