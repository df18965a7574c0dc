"""Writes and reads the lines of `history export`."""

import json

from pydantic import BaseModel, Field, ValidationError

from bot.model.earlier import EarlierNote
from bot.model.errors import UserError, first_fault


class _ExportedNote(BaseModel, defer_build=True):
    text: str
    pr: int | None = Field(None, ge=0, lt=2**31)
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
        notes.append(EarlierNote(releases=releases, **row.model_dump(exclude={"release", "releases"})))
    return notes
