"""The identifiers in notes: flags, fields, feature gates, metrics and the like."""

import re
from collections.abc import Iterator

from bot.text.prose import Word

READ_CHARACTERS = 10_000
_NAME = re.compile(
    r"(?<![\w-])(?:https?://\S++"
    r"|(--[A-Za-z][\w-]*+|(?=[A-Za-z][A-Za-z\d]*?(?:_[A-Za-z\d]|[a-z\d][A-Z]|[A-Z][a-z]{2}))\w++))",
    re.ASCII,
)
_CODE_WORD = re.compile(r"`([A-Za-z][\w-]{2,100})`", re.ASCII)
_PART = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+")
_SEPARATORS = re.compile(r"[\W_]+")


def names_in(text: str) -> Iterator[Word]:
    """What is shaped like an identifier, or is one word set as code. A dotted path counts by its parts."""
    text = text[:READ_CHARACTERS]
    for pattern in (_NAME, _CODE_WORD):
        for match in pattern.finditer(text):
            if match[1] and len(match[1]) <= 100 and (pattern is _NAME or not _NAME.fullmatch(match[1])):
                yield Word(match[1], *match.span(1))


def key_of(name: str) -> str:
    """The same for `--dry-run`, `DryRun` and "dry run"."""
    return _SEPARATORS.sub("", name).lower()


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in _PART.findall(name)]
