"""The pull requests that a backport says it copies."""

import re
from collections.abc import Container, Iterable

from bot.model.pull import Pull
from bot.text.markdown import Source
from bot.text.patterns import regex

MOST_PARENTS = 20
BACKPORT_DEPTH = 3
"""How many generations of parents are followed."""

BACKPORT = r"(?: (?:automated|automatic|manual)[ ] )? (?: cherry[ -]?pick | back-?port )"
"""The verbose pattern of what people and tools call a backport, in lower case."""

_ANNOUNCEMENT = regex(
    rf"""
    [\s*_-]*+
    (?: \[PR[ ] (?=\#\d+/[0-9a-f]+[ ]backport\])            # Patchback's title: "[PR #1/0123abcd backport]"
      | (?: \[[^\]]{{1,40}}\][ ]* )?                          # "[release-1.4]"
        (?: this[ ]is[ ] (?:an?[ ])? )? {BACKPORT} [ ]of :? [ ]+ (?: PR[ ] )?
    )
    ( (?: \#\d{{1,9}}\b (?:[ ,&]|and)*+ )+ )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def parent_numbers(pull: Pull) -> tuple[int, ...]:
    """Find the pull requests that the description or the title says are copied."""
    may_announce = re.search(r"(?:pick|port) of", pull.body, re.IGNORECASE)
    lines = Source(pull.body).spoken_lines().values() if may_announce else ()
    announcements = [match[1] for line in [*lines, pull.title] if (match := _ANNOUNCEMENT.match(line))]
    numbers = dict.fromkeys(int(number) for text in announcements for number in re.findall(r"\d+", text))
    return tuple(number for number in numbers if number and number != pull.number)


def unread_parents(generation: Iterable[Pull], read: Container[int]) -> list[int]:
    """List the parents that are still to be read, in the order in which they are named."""
    named = dict.fromkeys(number for pull in generation for number in parent_numbers(pull)[:MOST_PARENTS])
    return [number for number in named if number not in read]
