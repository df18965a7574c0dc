"""What a word looks like it names."""

import re
from enum import StrEnum
from functools import lru_cache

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


_PATTERNS = {
    Shape.FLAG: r"--[A-Za-z][\w.-]*\*?(?:=[!-_a-~]+)?",
    Shape.API_VERSION: r"v\d+(?:(?:alpha|beta)\d+)?",
    Shape.VERSION: SURE_VERSION,
    Shape.NUMBER: r"\d+\.\d+",
    Shape.CALL: r"[A-Za-z_][\w.]+\(\)",
    Shape.ASSIGNMENT: r"[A-Za-z][\w./-]+=[\w./:-]+",
    Shape.CONSTANT: r"\$?[A-Z][A-Z\d]*(?:_[A-Z\d]+)+|\$[A-Z]{3,}",
    Shape.SNAKE: r"[a-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+(?:_\*)?|__[a-z]+__(?:\.[a-z]+|\(\))",
    Shape.PATH: r"(?:~|\.\.?)?/[A-Za-z.][\w./*-]+|\.?[a-z][\w-]*(?:\.[a-z][\w-]+)+/[\w./*-]+|\.[a-z]+/[\w./*-]+"
    r"|(?:[a-z][\w-]*/)+(?:v\d+(?:(?:alpha|beta)\d+)?|[\w-]+\.[a-z]{1,5})",
    Shape.DOTTED: r"\.?[A-Za-z][\w-]+(?:\[[*\d]*\])?(?:\.[A-Za-z][\w-]+(?:\[[*\d]*\])?)+",
    Shape.CAMEL: r"[a-z]{2,}\d*[A-Z][A-Za-z\d]+",
    Shape.PASCAL: r"[A-Z][a-z\d]+[A-Z][A-Za-z\d]*|[A-Z]{3,}[a-z]{2}[A-Za-z\d]*",
}
_SHAPE = re.compile("|".join(f"(?P<{shape}>{pattern})" for shape, pattern in _PATTERNS.items()), re.ASCII)
LONGEST_NAME = 120


@lru_cache(maxsize=8192)
def shape_of(word: str) -> Shape | None:
    """None for an ordinary word."""
    match = _SHAPE.fullmatch(word) if len(word) <= LONGEST_NAME else None
    return Shape(match.lastgroup) if match and match.lastgroup else None
