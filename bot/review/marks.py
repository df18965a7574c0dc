"""The hidden marks by which the bot knows its own posts. Only a mark that opens a post by the bot counts."""

import base64
import re
from functools import cache

from pydantic import TypeAdapter

from bot.model.actions import Check
from bot.model.ledger import Record

REVIEW = "<!-- relnote:review -->"

_REPLY = "<!-- relnote:reply "
_STATE = "<!-- relnote:state "
_RECORD = re.compile(r"<!-- relnote:record:1 ([A-Za-z0-9+/=]+) -->")


def reply(key: str) -> str:
    return f"{_REPLY}{re.sub(r'[^a-zA-Z0-9]', '_', key)} -->"


def is_reply(post: str) -> bool:
    return post.startswith(_REPLY)


def key_in(post: str) -> str:
    """The key of a reply, as its mark spells it."""
    return post.removeprefix(_REPLY).partition(" ")[0]


def state(digest: str) -> str:
    """The second line of a reply that is true of only one state of the pull request."""
    return f"{_STATE}{digest} -->"


def state_in(post: str) -> str | None:
    second = post.partition("\n")[2].partition("\n")[0].strip()
    return second.removeprefix(_STATE).removesuffix(" -->") if is_reply(post) and second.startswith(_STATE) else None


def inline(fingerprint: str) -> str:
    return f"<!-- relnote:inline {fingerprint} -->"


def of_record(record: Record) -> str:
    # Encoded, so that a draft inside it cannot end the comment.
    data = _records().dump_json(record, exclude_defaults=True)
    return f"<!-- relnote:record:1 {base64.b64encode(data).decode()} -->"


def read_record(check_text: str) -> Record | None:
    match = _RECORD.match(check_text)
    try:
        return _records().validate_json(base64.b64decode(match[1])) if match else None
    except ValueError:
        return None


def record_on(check: Check | None) -> Record | None:
    return read_record(check.text) if check else None


@cache
def _records() -> TypeAdapter[Record]:
    return TypeAdapter(Record)
