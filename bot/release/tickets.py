"""The tracker issues that a change belongs to, such as `KT-61686`."""

import re
from typing import NamedTuple

from bot.model.pull import Pull

_MOST_TICKETS = 10
# Standards and algorithms are named like tickets.
_ID = r"(?<![\w-])(?!(?:GH|UTF|SHA|ISO|AES|RFC|JSR|JDK|TLS|HTTP)-)[A-Z][A-Z0-9]{1,9}-\d{1,9}(?![\w-])"
_LEADING = re.compile(rf"\[?`?({_ID})`?\]?(?:\(https?://[^\s()]{{1,200}}\))?:? +(?=\S)")
_CLOSING = re.compile(rf"(?:[\^#]|\b(?i:fix(?:es|ed)?|closes|resolves):? +\[?(?:https?://\S{{1,200}}/)?)({_ID})")
_LINK = re.compile(rf"https?://[\w./:-]{{1,180}}/({_ID})")


class Ticket(NamedTuple):
    id: str
    url: str = ""


def tickets_of(note: str, pull: Pull) -> tuple[Ticket, ...]:
    """Those that open the note, stand in the title, or that the description says it fixes."""
    leading = _LEADING.match(note)
    ids = [leading[1]] if leading else re.findall(_ID, pull.title) + _CLOSING.findall(pull.body)
    links = {link[1]: link[0] for link in _LINK.finditer(f"{pull.body} {note}")} if ids else {}
    return tuple(Ticket(each, links.get(each, "")) for each in dict.fromkeys(ids))[:_MOST_TICKETS]


def without_ticket(note: str) -> str:
    leading = _LEADING.match(note)
    return note[leading.end() :] if leading else note
