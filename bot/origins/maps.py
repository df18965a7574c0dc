"""Reads krel's map files, in which an editor overrides a note, for a release and for the history alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.model.errors import UserError, did_you_mean, first_fault
from bot.model.limits import BODY_BYTES
from bot.notes.meaning import is_none
from bot.text.markdown import LINE_END

ENTRY_FIELDS = {"kinds", "areas", "sigs", "documentation", "action_required"}
_NOTE_KEYS = {"text", "author", "feature", "do_not_publish", "pr_body", *ENTRY_FIELDS}
# One file can hold the maps of a whole release, each of which may quote its description.
MAP_BYTES = 16 * BODY_BYTES
_SHORTEST_SHA = 7
_KEYS_OF_EVERY_MAP = ("pr", "releasenote", "pr_body")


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
    was: str | None = Field(None, exclude=True)
    """The note that the editor saw, wherever it is written. Of a change's several notes, only that one is meant."""
    name: str = Field("", exclude=True)
    """Says what it is for, as in "#12"."""
    cut: str = Field("", exclude=True)
    """Says where YAML took the end of the text for a comment."""
    overruled: tuple[str, ...] = Field((), exclude=True)
    """Says which values of earlier maps a later one replaced."""
    other_keys: str = Field("", exclude=True)
    """The keys that only krel reads, such as `datafields`, as YAML."""


class _Map(BaseModel):
    model_config = ConfigDict(defer_build=True)

    pr: int = Field(0, gt=0, lt=2**31)
    commit: str = Field("", pattern="^[0-9a-fA-F]{7,64}$")
    was: str | None = None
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
                advice = "Put a line of --- between two maps." if key.value in _Map.model_fields else "Keep one."
                raise UserError(f'{key.start_mark.line + 1}: "{key.value[:60]}" is given twice. {advice}')
            seen.add(key.value)
            if key.value == "text" and isinstance(value, yaml.ScalarNode) and not value.style:
                end = value.end_mark
                rest = LINE_END.split((end.buffer or "")[end.index : end.index + 60])[0].strip(" \t\0")
                if rest.startswith("#") and rest[1:2].isalnum():
                    keys.comment_after_text = end.line + 1, rest
        return keys


Maps = Mapping[int | str, Sequence[Override]]
"""By a pull request's number, a `commit_key`, or the `note_key` of a note whose change the map does not name."""


def commit_key(sha: str) -> str:
    return sha[:_SHORTEST_SHA].lower()


def note_key(text: str) -> str:
    return " ".join(text.casefold().split())


def read_maps(files: Iterable[tuple[str, str]]) -> Maps:
    """Read map files, given as names and texts. Where two maps set one field of a note, the later wins."""
    fields: dict[tuple[int | str, str | None], dict[str, Any]] = {}
    for name, text in files:
        for document in _documents(text, name):
            found = _validated(document, name)
            key = found.pr or commit_key(found.commit) or note_key(found.was or "")
            said = f"#{key}" if found.pr else f"commit {key}" if found.commit else f'"{key}"'
            values = fields.setdefault((key, found.was), {"name": said, "was": found.was, "documents": []})
            new = found.releasenote.model_dump(exclude_none=True)
            for field in new:
                if values.get(field, new[field]) != new[field]:
                    said = f'An earlier map\'s "{field}" has no effect, since {name}:{document.line} sets it again.'
                    values["overruled"] = (*values.get("overruled", ()), said)
            cut = _cut(document, name)
            if cut or "text" in new:
                values["cut"] = cut
            values.update(new | ({"pr_body": found.pr_body} if found.pr_body else {}))
            values["documents"].append(document)
    maps: dict[int | str, list[Override]] = {}
    for (key, _), values in fields.items():
        values["other_keys"] = _other_keys(values.pop("documents"))
        values["text"] = LINE_END.sub("\n", values.get("text", "")).strip() or None
        if is_none(values["text"] or ""):
            values.update(text=None, do_not_publish=True, cut="")
        maps.setdefault(key, []).append(Override(**values))
    return maps


def _other_keys(documents: Iterable[_Keys]) -> str:
    """The keys that relnote does not read. They are written from their nodes, so that a number stays a number."""
    pairs = {
        key.value: (key, value) for it in documents for key, value in it.nodes if key.value not in _KEYS_OF_EVERY_MAP
    }
    node = yaml.MappingNode(yaml.BaseDumper.DEFAULT_MAPPING_TAG, list(pairs.values()), flow_style=False)
    return str(yaml.serialize(node, Dumper=yaml.BaseDumper)) if pairs else ""


def _documents(text: str, name: str) -> list[Any]:
    """Read the maps of a file, whether `---` divides them or they are a list. Every scalar is a string."""
    if len(text) > MAP_BYTES:
        raise UserError(f"{name}: larger than the limit of {MAP_BYTES:,} bytes for a map file.")
    documents = []
    try:
        for document in filter(None, yaml.load_all(text, _MapLoader)):
            documents += document if isinstance(document, list) else [document]
    except UserError as error:
        raise UserError(f"{name}:{error}") from None
    except (yaml.YAMLError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        cause = f": {problem}" if problem else ""
        hint = " It has a no-break space, which YAML does not take for a space." if "\xa0" in text else ""
        raise UserError(f"{name}:{mark.line + 1 if mark else 1}: not valid YAML{cause}.{hint}") from None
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
    keys = document.keys() if isinstance(document, dict) else set()
    if not (keys & {"pr", "commit", "was"} and keys & {"releasenote", "datafields"}):
        raise UserError(f'{place}: not a map file, which has the keys "pr" and "releasenote".')
    # An edit under a misspelt or misplaced key would be lost without a word.
    if key := min(document.keys() & _NOTE_KEYS - {"pr_body"}, default=None):
        raise UserError(f'{place}: "{key}" belongs under "releasenote". Indent it.')
    if str(document.get("pr"))[:1] in ("", "#"):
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
        # Beside `pr`, krel's `commit` may hold anything.
        return _Map.model_validate(
            {key: document[key] for key in keys if key != "commit" or "pr" not in keys} | {"releasenote": note}
        )
    except ValidationError as error:
        raise UserError(f"{place}: not a valid map: {first_fault(error)}.") from None
