"""Reads what an argument names: a repository, a pull request, a description or a batch of pull requests.

The host in a URL is never used. All traffic goes to GITHUB_API_URL.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from bot.local.files import decode, naming, read_stream, read_text
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, WEBHOOK_BYTES
from bot.model.pull import ChangedFile, Pull, PullRef, Repo

# The name of an owner or a repository, which cannot be "." or "..".
_NAME = r"(?!\.\.?(?:[/#]|$))([\w.-]+?)"
# OWNER/REPO, alone or in an address to clone from.
_REPO = re.compile(rf"(?:https?://[^/\s]+/|git@[^:\s]+:)?{_NAME}/{_NAME}(?:\.git)?/?", re.ASCII)
# OWNER/REPO#123
_SHORT = re.compile(rf"{_NAME}/{_NAME}#(\d{{1,9}})", re.ASCII)
# HOST/OWNER/REPO/pull/123, perhaps with a tab, a query or an anchor after it.
_URL = re.compile(rf"(?:https?://)?[^/\s]+\.?/{_NAME}/{_NAME}/pulls?/(\d{{1,9}})(?:[/?#].*)?", re.ASCII | re.IGNORECASE)
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


def named_repo(text: str) -> Repo:
    match = _REPO.fullmatch(text.strip()[:300])
    if not match:
        raise UserError("The repository must look like OWNER/REPO.")
    return Repo(match[1], match[2])


def pull_ref(source: str) -> PullRef | None:
    """Return the pull request that SOURCE names, or None if it names a file."""
    match = _SHORT.fullmatch(source.strip()) or _URL.fullmatch(source.strip())
    if match and not Path(source[:250]).is_file():
        return PullRef(Repo(match[1], match[2]), int(match[3]))
    if source.lower().startswith(("http://", "https://")):
        raise UserError("That URL is not a pull request's. It should end like /OWNER/REPO/pull/123.")
    return None


def read_body(source: str) -> str:
    if source == "-":
        return read_stream(sys.stdin.buffer, "standard input", BODY_BYTES)
    return read_text(Path(source), BODY_BYTES)


def read_batch(path: Path) -> list[Pull]:
    """Read one pull request from each JSON line, all at once, so that a bad line stops the run before any output."""
    if str(path) == "-":
        return list(_pulls(sys.stdin.buffer, "standard input"))
    with naming(path), path.open("rb") as stream:
        return list(_pulls(stream, str(path)))


def _pulls(stream: BinaryIO, name: str) -> Iterator[Pull]:
    # One byte past the limit is enough to refuse a line without reading all of it.
    lines = iter(lambda: stream.readline(WEBHOOK_BYTES + 1), b"")
    for number, data in enumerate(lines, 1):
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
    filename = _field(row, "filename", str)
    if not filename:
        raise UserError('each of "files" needs a "filename".')
    return ChangedFile(filename, _field(row, "status", str) or "modified", _field(row, "patch", str))


def _field(row: dict[str, Any], key: str, kind: type) -> Any:
    value = row.get(key)
    if value is not None and type(value) is not kind:
        raise UserError(f'"{key}" must be {_TYPE_NAMES[kind]}.')
    return value


def _items(row: dict[str, Any], key: str, kind: type) -> tuple[Any, ...]:
    items = _field(row, key, list) or []
    if any(type(item) is not kind for item in items):
        raise UserError(f'each of "{key}" must be {_TYPE_NAMES[kind]}.')
    return tuple(items)
