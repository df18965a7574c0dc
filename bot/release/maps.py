"""krel's map files, in which an editor overrides the note of one pull request."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.history.read.records import first_fault, yaml_documents
from bot.model.errors import UserError, did_you_mean
from bot.notes.meaning import requires_action
from bot.notes.reading import Reading, read_notes
from bot.release.entry import Entry
from bot.release.krel import Listed, joined
from bot.text.markdown import LINE_END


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
