"""Where sentences end, and how a list is written in one."""

import re
from collections.abc import Iterable, Iterator

from bot.text.patterns import regex

_LONGEST_SENTENCE = 600
_BOUNDARY = regex(
    r"""
      `[^`\n]*+`                          # Nothing ends inside code,
    | \b(?:[Ee]\.g|[Ii]\.e|vs|cf)\.       # or at an abbreviation,
    | \betc\.(?=\ [^A-Z])                 # though "etc." can be a last word.
    | (?P<stop>[.!?])(?=\s|\Z)
    | (?P<gap>\n[^\S\n]*+(?:\n|[-*+]\ ))  # A new paragraph or list item.
    """,
    re.VERBOSE,
)


def _boundaries(text: str) -> Iterator[re.Match[str]]:
    return (match for match in _BOUNDARY.finditer(text) if match.lastgroup)


def split_sentences(text: str) -> list[str]:
    """Split a text into sentences, each with its closing punctuation."""
    sentences, start = [], 0
    for boundary in _boundaries(text):
        sentences.append(text[start : boundary.start()] + (boundary["stop"] or ""))
        start = boundary.end()
    return list(filter(None, map(str.strip, [*sentences, text[start:]])))


def first_sentence(text: str, start: int = 0) -> str:
    """Return the text from `start` to the end of its sentence, without the closing punctuation."""
    text = text[start : start + _LONGEST_SENTENCE]
    end = next(_boundaries(text), None)
    return text[: end.start()] if end else text


def series(items: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """Join items as "a, b and c". If there are over `most`, the last ones are counted: "a, b and 3 more"."""
    names = list(items)
    if most is not None and len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)
