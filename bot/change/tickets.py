"""The tracker issues that a change belongs to, such as `KT-61686`."""

import re
from functools import lru_cache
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
    stated, links = _in_description(pull.title, pull.body)
    if leading := _LEADING.match(note):
        return (Ticket(leading[1], _links(leading[0]).get(leading[1]) or links.get(leading[1], "")),)
    return tuple(Ticket(each, links.get(each, "")) for each in stated)


@lru_cache(maxsize=1)
def _in_description(title: str, body: str) -> tuple[list[str], dict[str, str]]:
    """Kept because it is asked for each of a pull request's notes."""
    return list(dict.fromkeys(re.findall(_ID, title) + _CLOSING.findall(body)))[:_MOST_TICKETS], _links(body)


def _links(text: str) -> dict[str, str]:
    return {link[1]: link[0] for link in _LINK.finditer(text)}


def without_ticket(note: str) -> str:
    leading = _LEADING.match(note)
    return note[leading.end() :] if leading else note
