"""Recognises the ids of tracker issues, such as `KT-61686`, and finds those that a change belongs to."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.model.pull import Pull
from bot.text.patterns import regex
from bot.text.references import CLOSES, TICKET

_MOST_TICKETS = 10
_LEADING = regex(
    rf"""
    \A \[? `? ({TICKET}) `? \]?
    (?: \( https?://[^\s()]{{1,200}} \) )?      # its link
    :? [ ]+ (?=\S)
    """,
    re.VERBOSE,
)
_CLOSING = regex(
    rf"""
    (?: [\^\#]                                  # YouTrack's commands
      | \b (?i: {CLOSES} ) :? [ ]+ \[? (?: https?://\S{{1,200}}/ )?
    ) ({TICKET})
    """,
    re.VERBOSE,
)
_LINK = regex(rf"https?://[\w./:-]{{1,180}}/({TICKET})")


class Ticket(NamedTuple):
    id: str
    url: str = ""


def proposal_pattern(names: tuple[str, ...]) -> str:
    """Make the pattern of a design proposal's number, however it is typed: `ADR-12`, `adr 12`. It has no groups."""
    return rf"(?i:\b(?:{'|'.join(map(re.escape, names))})[ -]?\#?\d+)" if names else "(?!)"


def tickets_of(note: str, pull: Pull) -> tuple[Ticket, ...]:
    """Find the ticket that opens the note, or else those in the title and those that the description closes."""
    stated, links = _in_description(pull.title, pull.body)
    if leading := _LEADING.match(note):
        stated, links = [leading[1]], links | _links(leading[0])
    return tuple(Ticket(each, links.get(each, "")) for each in stated)


# Cached because it is asked for each of a pull request's notes.
@lru_cache(maxsize=1)
def _in_description(title: str, body: str) -> tuple[list[str], dict[str, str]]:
    stated = dict.fromkeys(re.findall(TICKET, title) + _CLOSING.findall(body))
    return list(stated)[:_MOST_TICKETS], _links(body)


def _links(text: str) -> dict[str, str]:
    return {link[1]: link[0] for link in _LINK.finditer(text)}


def without_ticket(note: str) -> str:
    """Take off the ticket that opens the note."""
    return _LEADING.sub("", note)
