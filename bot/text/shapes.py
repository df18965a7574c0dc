"""Identifiers such as flags, fields and metrics: their shapes, their words, and near misses between them."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import zip_longest

from bot.model.text import Word
from bot.text.english.words import is_english_word
from bot.text.patterns import regex
from bot.text.versions import SURE_VERSION


class Shape(StrEnum):
    FLAG = "flag"
    API_VERSION = "api_version"
    VERSION = "version"
    NUMBER = "number"
    """Such as 1.31, which may be a version or a quantity."""
    CALL = "call"
    ASSIGNMENT = "assignment"
    CONSTANT = "constant"
    SNAKE = "snake"
    PATH = "path"
    DOTTED = "dotted"
    CAMEL = "camel"
    PASCAL = "pascal"


# Names of these shapes are code wherever they stand. The others may be products or numbers.
CODE_SHAPES = frozenset(Shape) - {Shape.PASCAL, Shape.NUMBER, Shape.VERSION, Shape.API_VERSION}
_PATTERNS = {
    Shape.FLAG: r"(?:--[A-Za-z]|-[a-z]{2,}[.-][a-z])[\w.-]*\*?(?:=[!-_a-~]+)?",
    Shape.API_VERSION: r"v\d+(?:(?:alpha|beta)\d+)?",
    Shape.VERSION: SURE_VERSION,
    Shape.NUMBER: r"\d+\.\d+",
    Shape.CALL: r"[A-Za-z_$.][\w.:#]+\((?:\.\.\.)?\)",
    Shape.ASSIGNMENT: r"[A-Za-z][\w./-]+[<>=~]?=[\w./:-]+",
    Shape.CONSTANT: r"\$?[A-Z][A-Z\d]*(?:_[A-Z\d]+)+|\$[A-Z]{3,}",
    Shape.SNAKE: r"[a-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+(?:_\*)?|__[a-z]+__(?:\.[a-z]+|\(\))",
    Shape.PATH: r"(?:~|\.\.?)?/[A-Za-z.][\w./*-]+|\.?[a-z][\w-]*(?:\.[a-z][\w-]+)+/[\w./*-]+|\.[a-z]+/[\w./*-]+"
    r"|\$[a-z]+/[\w./*-]+|(?:[a-z][\w-]*/)+(?:v\d+(?:(?:alpha|beta)\d+)?|[\w-]+\.[a-z]{1,5})",
    Shape.DOTTED: r"[.$]?[A-Za-z][\w-]+(?:\[[*\d]*\])?(?:\.[A-Za-z][\w-]+(?:\[[*\d]*\])?)+"
    r"|[A-Za-z]\w*(?:::[A-Za-z_]\w*)+",
    Shape.CAMEL: r"[a-z]{2,}\d*[A-Z][A-Za-z\d]+",
    Shape.PASCAL: r"[A-Z][a-z\d]+[A-Z][A-Za-z\d]*|[A-Z]{3,}[a-z]{2}[A-Za-z\d]*",
}
_SHAPE = regex("|".join(f"(?P<{shape}>{pattern})" for shape, pattern in _PATTERNS.items()), re.ASCII)
_NAME = regex(
    r"""(?<![\w-])(?:
        https?://\S++                 # An address is passed over whole.
      | ( --[A-Za-z][\w-]*+           # A flag,
        | (?=[A-Za-z][A-Za-z\d]*?(?:  # or a word with
              _[A-Za-z\d]             # an underscore,
            | [a-z\d][A-Z]            # a capital after a small letter,
            | [A-Z][a-z]{2}           # or a word after an acronym.
          ))\w++
        )
    )""",
    re.ASCII | re.VERBOSE,
)
_CODE_WORD = regex(r"`([A-Za-z][\w-]{2,100})`", re.ASCII)
_PART = regex(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+")

LONGEST_NAME = 120
READ_CHARACTERS = 10_000
_SHORTEST_MISSPELT = 3
_LONG_WORD = 7


@lru_cache(maxsize=8192)
def shape_of(word: str) -> Shape | None:
    """Tell what the word looks like it names. An ordinary word has no shape."""
    match = _SHAPE.fullmatch(word) if len(word) <= LONGEST_NAME else None
    return Shape(match.lastgroup) if match and match.lastgroup else None


def names_in(text: str) -> Iterator[Word]:
    """Find what is shaped like an identifier, or is one word set as code. A dotted path counts by its parts."""
    text = text[:READ_CHARACTERS]
    for match in _NAME.finditer(text):
        if match[1] and len(match[1]) <= LONGEST_NAME:
            yield Word.of(match, 1)
    yield from (Word.of(match, 1) for match in _CODE_WORD.finditer(text) if not _NAME.fullmatch(match[1]))


def key_of(name: str) -> str:
    """Reduce a name to its letters and digits in lower case, the same for `--dry-run`, `DryRun` and "dry run"."""
    return "".join(filter(str.isalnum, name)).lower()


def split_name(name: str) -> list[str]:
    """Split an identifier into its words as they are written: `maxHTTPRetries` has "max", "HTTP" and "Retries"."""
    return _PART.findall(name)


def parts_of(name: str) -> list[str]:
    """Split an identifier into its words, in lower case."""
    return [part.lower() for part in split_name(name)]


def differing_part(written: str, known: str) -> tuple[str, str] | None:
    """Return the word of each name in which they differ, if there is just one, and it is no number or initial."""
    pairs = [pair for pair in zip_longest(parts_of(written), parts_of(known), fillvalue="") if pair[0] != pair[1]]
    is_one_word = len(pairs) == 1 and all(part.isalpha() and len(part) >= _SHORTEST_MISSPELT for part in pairs[0])
    return pairs[0] if is_one_word else None


def is_near_miss(written: str, known: str) -> bool:
    """Tell whether one name is the other with a word mistyped. Another real word, as "lock" for "block", is no slip."""
    from rapidfuzz.distance import OSA

    pair = differing_part(written, known)
    if not pair:
        return False
    one, other = pair
    if is_english_word(one) and is_english_word(other) and sorted(one) != sorted(other):
        return False
    return OSA.distance(one, other) <= (2 if len(other) >= _LONG_WORD else 1)
