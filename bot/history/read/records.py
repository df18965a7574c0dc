"""Notes as data: krel's JSON and map files, and the lines that `history export` writes."""

import json
from collections.abc import Iterator
from typing import Any

import yaml
from pydantic import BaseModel, Field, ValidationError

from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES
from bot.text.versions import release_in_name

_LARGEST_NUMBER = 2**31 - 1


class _KrelNote(BaseModel, defer_build=True):
    text: str
    pr_number: int | None = Field(None, ge=0, le=_LARGEST_NUMBER)
    author: str | None = None
    kinds: tuple[str, ...] | None = None
    sigs: tuple[str, ...] | None = None
    action_required: bool | None = None
    do_not_publish: bool | None = None
    release_version: str | None = None


class _ExportedNote(BaseModel, defer_build=True):
    text: str
    pr: int | None = Field(None, ge=0, le=_LARGEST_NUMBER)
    ids: tuple[str, ...] = ()
    author: str | None = None
    release: str | None = None
    releases: tuple[str, ...] = ()
    kind: str | None = None
    sigs: tuple[str, ...] = ()
    action_required: bool = False


def export_line(note: EarlierNote) -> str:
    return json.dumps({key: getattr(note, key) for key in _ExportedNote.model_fields})


def read_export(text: str, name: str) -> list[EarlierNote]:
    notes = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = _ExportedNote.model_validate_json(line)
        except ValidationError as error:
            raise UserError(f"{name}:{number}: not an exported note: {first_fault(error)}.") from None
        releases = row.releases or ((row.release,) if row.release else ())
        notes.append(
            EarlierNote(row.text, row.pr, row.ids, row.author, releases, row.kind, row.sigs, row.action_required)
        )
    return notes


def json_document(text: str, name: str) -> Any:
    try:
        return json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise UserError(f"{name}:{error.lineno}: not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise UserError(f"{name}: not krel's JSON: nested too deeply, or a number is too long.") from None


def yaml_documents(text: str, name: str, loader: type[yaml.BaseLoader] = yaml.BaseLoader) -> list[Any]:
    """The documents that hold something, with a list taken as one for each item. Every scalar is a string."""
    try:
        documents = []
        for document in filter(None, yaml.load_all(text, loader)):
            documents += document if isinstance(document, list) else [document]
        return documents
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None)
        cause = f": {problem}" if problem else ""
        hint = " It has a no-break space, which YAML does not take for a space." if "\xa0" in text else ""
        raise UserError(f"{name}:{mark.line + 1 if mark else 1}: not valid YAML{cause}.{hint}") from None


def read_krel(text: str, name: str) -> list[EarlierNote]:
    """Read the notes of krel's JSON. JSON of any other shape holds none."""
    document = json_document(text, name)
    entries = document.items() if isinstance(document, dict) else ()
    return [note for key, entry in entries if key.isdecimal() for note in _krel_note(key, entry, name)]


def read_krel_maps(text: str, name: str) -> dict[int, str | None]:
    """The editors' text for each pull request; None where they withdrew the note."""
    if "releasenote" not in text:
        return {}
    if len(text) > BODY_BYTES:
        raise UserError(f"{name}: larger than the limit of {BODY_BYTES:,} bytes for a map file.")
    overrides: dict[int, str | None] = {}
    for document in yaml_documents(text, name):
        match document:
            case {"pr": str(pr), "releasenote": dict(note)} if pr.isdecimal() and len(pr) < 10:
                if note.get("do_not_publish") == "true":
                    overrides[int(pr)] = None
                elif isinstance(note.get("text"), str) and note["text"].strip():
                    overrides[int(pr)] = note["text"].strip()
    return overrides


def _krel_note(key: str, entry: Any, name: str) -> Iterator[EarlierNote]:
    try:
        note = _KrelNote.model_validate({"pr_number": key, **entry} if isinstance(entry, dict) else entry)
    except ValidationError as error:
        raise UserError(f"{name}: the entry for #{key[:20]} is not a krel note: {first_fault(error)}.") from None
    release = note.release_version or release_in_name(name)
    if note.text.strip() and not note.do_not_publish:
        yield EarlierNote(
            text=note.text.strip(),
            pr=note.pr_number or None,
            author=note.author or None,
            releases=(release,) if release else (),
            kind=note.kinds[0] if note.kinds else None,
            sigs=note.sigs or (),
            action_required=bool(note.action_required),
        )


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return ": ".join([*map(str, fault["loc"][:1]), fault["msg"]])
