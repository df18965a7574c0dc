"""Reads krel's map files, in which an editor overrides a note, for a release and for the history alike."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import yaml
from pydantic import BaseModel, Field, PositiveInt, ValidationError

from bot.model.errors import UserError, did_you_mean, first_fault
from bot.model.limits import BODY_BYTES
from bot.notes.meaning import is_none
from bot.text.markdown import LINE_END
from bot.tools.yaml_file import NOTHING, Value

ENTRY_FIELDS = {"kinds", "areas", "sigs", "documentation", "action_required", "details", "rank"}
_NOTE_KEYS = {"text", "author", "feature", "do_not_publish", "pr_body", "cites", *ENTRY_FIELDS}
# One file can hold the maps of a whole release, each of which may quote its description.
MAP_BYTES = 16 * BODY_BYTES
_SHORTEST_SHA = 7


class Override(BaseModel, frozen=True, defer_build=True):
    """An editor's changes to one pull request's note. A field that is None is left as it was."""

    text: str | None = None
    details: str | None = None
    """The paragraphs below the entry. An empty text removes them."""
    cites: tuple[PositiveInt, ...] | None = Field(None, max_length=100)
    """The pull requests that the entry cites, in place of its own."""
    rank: PositiveInt | None = None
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
    pr: int = Field(0, gt=0, lt=2**31, exclude=True)
    commit: str = Field("", pattern="^[0-9a-fA-F]{7,64}$", exclude=True)
    cut: str = Field("", exclude=True)
    """Says where YAML took the end of the text for a comment."""
    overruled: tuple[str, ...] = Field((), exclude=True)
    """Says which values of earlier maps a later one replaced."""

    @property
    def key(self) -> int | str:
        return self.pr or commit_key(self.commit) or note_key(self.was or "")

    @property
    def name(self) -> str:
        """Say what it is for, as in "#12"."""
        return f"#{self.key}" if self.pr else f"commit {self.key}" if self.commit else f'"{self.key}"'


Maps = Mapping[int | str, Sequence[Override]]
"""By a pull request's number, a `commit_key`, or the `note_key` of a note whose change the map does not name."""


def commit_key(sha: str) -> str:
    return sha[:_SHORTEST_SHA].lower()


def note_key(text: str) -> str:
    return " ".join(text.casefold().split())


def read_maps(files: Iterable[tuple[str, str]]) -> Maps:
    """Read map files, given as names and texts. Where two maps set one field of a note, the later wins."""
    found: dict[object, Override] = {}
    for name, text in files:
        for document, new in maps_in(text, name):
            old = found.get((new.key, new.was))
            found[new.key, new.was] = _merged(old, new, f"{name}:{document.line}") if old else new
    maps: dict[int | str, list[Override]] = {}
    for override in found.values():
        withheld = {"text": None, "do_not_publish": True, "cut": ""} if is_none(override.text or "") else {}
        maps.setdefault(override.key, []).append(override.model_copy(update=withheld))
    return maps


@lru_cache(maxsize=2)
def maps_in(text: str, name: str) -> list[tuple[Value, Override]]:
    """Read each map of one file, with the YAML that it is written in."""
    return [(document, _override(document, keys, name)) for document, keys in _documents(text, name)]


def _merged(old: Override, new: Override, place: str) -> Override:
    """Lay a later map over an earlier one for the same note, and record which values it replaces."""
    before, after = old.model_dump(exclude_none=True), new.model_dump(exclude_none=True)
    replaced = (key for key in after if key != "pr_body" and before.get(key, after[key]) != after[key])
    said = tuple(f'An earlier map\'s "{key}" has no effect, since {place} sets it again.' for key in replaced)
    after["cut"] = new.cut if new.cut or new.text else old.cut
    return old.model_copy(update=after | {"overruled": old.overruled + said})


def _documents(text: str, name: str) -> list[tuple[Value, Any]]:
    """Read the maps of a file, whether `---` divides them or they are a list. Every scalar is a string."""
    if len(text) > MAP_BYTES:
        raise UserError(f"{name}: larger than the limit of {MAP_BYTES:,} bytes for a map file.")
    try:
        tops = [Value(node) for node in yaml.compose_all(text, yaml.BaseLoader) if node.value]
        # A file with no map and no comment has probably lost its content.
        tops = tops or ([] if "#" in text else [NOTHING])
        build = yaml.BaseLoader("").construct_object
        return [(each, build(each.node)) for top in tops for each in top.items or [top]]
    except (yaml.YAMLError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it cannot be parsed")
        hint = " It has a no-break space, which YAML does not take for a space." if "\xa0" in text else ""
        raise UserError(f"{name}:{mark.line + 1 if mark else 1}: not valid YAML: {problem}.{hint}") from None


def _override(document: Value, keys: Any, name: str) -> Override:
    """Make an override from one YAML document of a maps file. Raise UserError if it is invalid."""
    place, text = f"{name}:{document.line}".removesuffix(":1"), document["releasenote"]["text"]
    if twice := document.repeated_key or document["releasenote"].repeated_key:
        advice = "Keep one." if twice.text in _NOTE_KEYS else "Put a line of --- between two maps."
        raise UserError(f'{name}:{twice.line}: "{twice.text[:60]}" is given twice. {advice}')
    if mistake := _mistake(keys if document.pairs else {}):
        raise UserError(f"{place}: {mistake}")
    given = keys.get("releasenote") or {}
    fields = {key: value for key, value in given.items() if value not in ("", "null", "~") or key == "details"}
    # Beside `pr`, krel's `commit` may hold anything.
    fields |= {key: keys[key] for key in ("pr" if "pr" in keys else "commit", "pr_body") if keys.get(key)}
    fields["was"] = keys.get("was")
    if isinstance(fields.get("text"), str):
        fields["text"] = LINE_END.sub("\n", fields["text"]).strip() or None
    if lost := text.comment.strip()[:60]:
        fields["cut"] = f'{name}:{text.line}: YAML reads "{lost}" as a comment. Put the whole text in quotes.'
    try:
        return Override.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"{place}: not a valid map: {first_fault(error)}.") from None


def _mistake(keys: dict[str, Any]) -> str | None:
    """Name a usual slip in a map. An edit under a misspelt or misplaced key would be lost without a word."""
    note = keys.get("releasenote") or {}
    if not (keys.keys() & {"pr", "commit", "was"} and keys.keys() & {"releasenote", "datafields"}):
        return 'not a map file, which has the keys "pr" and "releasenote".'
    if key := min(keys.keys() & _NOTE_KEYS - {"pr_body"}, default=None):
        return f'"{key}" belongs under "releasenote". Indent it.'
    if str(keys.get("pr"))[:1] in ("", "#"):
        return '"pr" takes a number with no # before it.'
    if not isinstance(note, dict):
        return 'not a valid map: "releasenote" takes keys. Put the note after an indented "text:".'
    if key := min(note.keys() - _NOTE_KEYS, default=None):
        return f'unknown key "releasenote.{key[:60]}".{did_you_mean(key, sorted(_NOTE_KEYS))}'
    return None
