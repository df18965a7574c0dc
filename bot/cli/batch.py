"""A file of pull requests, one JSON object a line."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from bot.local.files import decode
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, WEBHOOK_BYTES
from bot.model.pull import ChangedFile, Pull

_KINDS = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


def read_batch(path: Path) -> list[Pull]:
    """Read whole, so that a bad line stops the run before anything is printed."""
    if str(path) == "-":
        return list(_pulls(sys.stdin.buffer, "standard input"))
    try:
        with path.open("rb") as stream:
            return list(_pulls(stream, str(path)))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None


def _pulls(stream: BinaryIO, name: str) -> Iterator[Pull]:
    for number, data in enumerate(iter(lambda: stream.readline(WEBHOOK_BYTES + 1), b""), 1):
        where = f"{name}: line {number}"
        line = decode(data, name, WEBHOOK_BYTES, first_line=number).removeprefix("\ufeff").strip()
        try:
            if line:
                yield _pull(json.loads(line))
        except json.JSONDecodeError as error:
            raise UserError(f"{where}: not JSON ({error.msg}). Write one pull request a line.") from None
        except (UserError, ValueError, RecursionError) as error:
            raise UserError(f"{where}: {error}") from None


def _pull(row: Any) -> Pull:
    if not isinstance(row, dict):
        raise UserError('expected an object, such as {"body": "..."}.')
    row = {key.strip().lower(): value for key, value in row.items()}
    if "body" not in row:
        raise UserError('the key "body" is missing.')
    body = _field(row, "body", str) or ""
    if len(body.encode(errors="replace")) > BODY_BYTES:
        raise UserError(f"the body is larger than the limit of {BODY_BYTES:,} bytes.")
    return Pull(
        body=body,
        number=_field(row, "number", int),
        title=_field(row, "title", str) or "",
        labels=_items(row, "labels", str),
        author=_field(row, "author", str) or "",
        base=_field(row, "base", str) or "",
        files=tuple(map(_file, _items(row, "files", dict))),
        commits=_items(row, "commits", str),
    )


def _file(row: dict[str, Any]) -> ChangedFile:
    if not (filename := _field(row, "filename", str)):
        raise UserError('each of "files" needs a "filename".')
    return ChangedFile(filename, _field(row, "status", str) or "modified", _field(row, "patch", str))


def _field(row: dict[str, Any], key: str, kind: type) -> Any:
    value = row.get(key)
    if value is not None and type(value) is not kind:
        raise UserError(f'"{key}" must be {_KINDS[kind]}.')
    return value


def _items(row: dict[str, Any], key: str, kind: type) -> tuple[Any, ...]:
    items = _field(row, key, list) or []
    if any(type(item) is not kind for item in items):
        raise UserError(f'each of "{key}" must be {_KINDS[kind]}.')
    return tuple(items)
