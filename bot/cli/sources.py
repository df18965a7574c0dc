"""What a SOURCE argument names."""

import re
import sys
from pathlib import Path

from bot.local.files import read_stream, read_text
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES
from bot.model.pull import PullRef, Repo

_NAME = r"(?!\.\.?[/#])([\w.-]+)"
_SHORT = re.compile(rf"{_NAME}/{_NAME}#(\d{{1,9}})", re.ASCII)
_URL = re.compile(rf"(?:https?://)?[^/\s]+\.?/{_NAME}/{_NAME}/pulls?/(\d{{1,9}})(?:[/?#].*)?", re.ASCII | re.IGNORECASE)


def pull_ref(source: str) -> PullRef | None:
    """The pull request that it names, if it is not a file. A URL's host is not used: traffic goes to GITHUB_API_URL."""
    match = _SHORT.fullmatch(source.strip()) or _URL.fullmatch(source.strip())
    if match and not Path(source[:250]).is_file():
        return PullRef(Repo(match[1], match[2]), int(match[3]))
    if re.match(r"https?://", source, re.IGNORECASE):
        raise UserError("That URL is not a pull request's. It should end like /OWNER/REPO/pull/123.")
    return None


def read_body(source: str) -> str:
    if source == "-":
        return read_stream(sys.stdin.buffer, "standard input", BODY_BYTES)
    return read_text(Path(source), BODY_BYTES)
