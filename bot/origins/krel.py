"""Reads krel's JSON of notes, for a release and for the history alike."""

import json
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from bot.model.errors import UserError, first_fault
from bot.notes.meaning import is_none
from bot.text.markdown import LINE_END


class KrelNote(BaseModel, defer_build=True):
    text: str
    pr_number: int = Field(0, ge=0, lt=2**31)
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
    release_version: str = ""


def read_krel(text: str, name: str) -> list[KrelNote] | None:
    """Read the notes, or give None for JSON of another shape."""
    try:
        document = json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise UserError(f"{name}:{error.lineno}: not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise UserError(f"{name}: not krel's JSON: nested too deeply, or a number is too long.") from None
    if not isinstance(document, dict):
        return None
    if not all(isinstance(fields, dict) and (key.isdecimal() or "text" in fields) for key, fields in document.items()):
        return None
    return [_validated(key, fields, name) for key, fields in document.items()]


def _validated(key: str, fields: dict[str, Any], name: str) -> KrelNote:
    """Make a note from one entry of krel's JSON. Raise UserError if it is invalid."""
    number = {"pr_number": key} if key.isdecimal() else {}
    try:
        note = KrelNote.model_validate(number | {field: value for field, value in fields.items() if value is not None})
    except ValidationError as error:
        raise UserError(f'{name}: the note "{key[:20]}" is not valid: {first_fault(error)}.') from None
    note.text = LINE_END.sub("\n", note.text).strip()
    # krel copies a map's text into its JSON, where NONE has to mean what it does in the map.
    if note.is_mapped and is_none(note.text):
        note.text, note.do_not_publish = "", True
    return note
