"""The hidden marks by which the bot knows its own posts. Only a mark that opens a post by the bot counts."""

import base64
import re
from functools import cache

from pydantic import TypeAdapter

from bot.model.actions import Check
from bot.model.ledger import Record

REVIEW = "<!-- relnote:review -->"
INLINE = "<!-- relnote:inline -->"

REPLY = re.compile(r"<!-- relnote:reply (?P<key>\S+) -->(?:\s+<!-- relnote:state (?P<state>\S+) -->)?")
_RECORD = re.compile(r"<!-- relnote:record:1 ([A-Za-z0-9+/=]+) -->")


def reply(key: str, state: str | None = None) -> str:
    """Mark a reply with what it answers, and with the `state` of the pull request if it is true of only one."""
    mark = f"<!-- relnote:reply {re.sub(r'[^a-zA-Z0-9]', '_', key)} -->"
    return f"{mark}\n<!-- relnote:state {state} -->" if state else mark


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
