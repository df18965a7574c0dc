"""Reads what an argument names: a repository, a pull request, a description or a batch of pull requests.

The host in a URL is never used. All traffic goes to GITHUB_API_URL.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import TypeAdapter, ValidationError

from bot.local.files import decode, naming, read_stream, read_text
from bot.model.errors import UserError, first_fault
from bot.model.limits import BODY_BYTES, WEBHOOK_BYTES
from bot.model.pull import Pull, PullRef, Repo

# The name of an owner or a repository, which cannot be "." or "..".
_NAME = r"(?!\.\.?(?:[/#]|$))([\w.-]+?)"
# OWNER/REPO, alone or in an address to clone from.
_REPO = re.compile(rf"(?:https?://[^/\s]+/|git@[^:\s]+:)?{_NAME}/{_NAME}(?:\.git)?/?", re.ASCII)
# OWNER/REPO#123
_SHORT = re.compile(rf"{_NAME}/{_NAME}#(\d{{1,9}})", re.ASCII)
# HOST/OWNER/REPO/pull/123, perhaps with a tab, a query or an anchor after it.
_URL = re.compile(rf"(?:https?://)?[^/\s]+\.?/{_NAME}/{_NAME}/pulls?/(\d{{1,9}})(?:[/?#].*)?", re.ASCII | re.IGNORECASE)
_PULL_KEYS = ("body", "number", "title", "labels", "author", "base", "files", "commits")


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
    """Read one pull request from each line of JSON. Raise UserError, naming the line, at a bad one."""
    reader = TypeAdapter(Pull)
    # One byte past the limit is enough to refuse a line without reading all of it.
    lines = iter(lambda: stream.readline(WEBHOOK_BYTES + 1), b"")
    for number, data in enumerate(lines, 1):
        where = f"{name}: line {number}"
        line = decode(data, name, WEBHOOK_BYTES, first_line=number).removeprefix("\ufeff").strip()
        try:
            if line:
                yield _pull(json.loads(line, object_pairs_hook=_given), reader)
        except json.JSONDecodeError as error:
            raise UserError(f"{where}: not JSON ({error.msg}). Write one pull request a line.") from None
        except (UserError, ValueError, RecursionError) as error:
            raise UserError(f"{where}: {error}") from None


def _given(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Read a JSON object, whatever the case of its keys. A null is an empty body, and otherwise no key."""
    row = {key.strip().lower(): value for key, value in pairs}
    return {key: "" if value is None else value for key, value in row.items() if value is not None or key == "body"}


def _pull(row: Any, reader: TypeAdapter[Pull]) -> Pull:
    """Make a pull request from a JSON object. Raise UserError if it is invalid or its body is too large."""
    if not isinstance(row, dict) or "body" not in row:
        raise UserError('expected an object with the key "body", such as {"body": "..."}.')
    try:
        pull = reader.validate_python({key: row[key] for key in _PULL_KEYS if key in row})
    except ValidationError as error:
        raise UserError(f"{first_fault(error)}.") from None
    if len(pull.body.encode(errors="replace")) > BODY_BYTES:
        raise UserError(f"the body is larger than the limit of {BODY_BYTES:,} bytes.")
    return pull
