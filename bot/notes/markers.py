"""Telling a dialect's info string, and its near misses, from any other."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from bot.notes.block import Defect
from bot.settings.dialect import Dialect

INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\u00a0"


@dataclass(frozen=True, slots=True)
class Marker:
    length: int
    """How much of the info string it takes. The rest is the note, written on the fence line."""
    type: str | None = None
    audience: str | None = None
    defect: Defect | None = None


def read_marker(info: str, dialect: Dialect) -> Marker | None:
    padding = len(info) - len(info.lstrip(" \t" + INVISIBLE))
    words = info[padding : padding + 200]
    for pattern in _patterns(dialect):
        if match := pattern.match(words):
            groups = match.groupdict()
            defect = _defect(info[:padding], match[0], words[match.end() :], pattern)
            length = padding + len(words) - len(words[match.end() :].lstrip(": \t" + INVISIBLE))
            return Marker(length, groups.get("type"), groups.get("audience"), defect)
    return _near_miss(words, padding, dialect)


def _defect(before: str, marker: str, after: str, pattern: re.Pattern[str]) -> Defect | None:
    if after.strip(": \t" + INVISIBLE):
        return Defect.TEXT_AFTER
    if any(character in INVISIBLE for character in before + after):
        return Defect.INVISIBLE
    return Defect.INFO if after.strip() or not re.fullmatch(pattern.pattern, marker) else None


@lru_cache(maxsize=64)
def _patterns(dialect: Dialect) -> list[re.Pattern[str]]:
    patterns = []
    for marker in dialect.markers:
        # With no fixed word beside it, only a known type tells a note from any other code block.
        anchored = bool(re.sub(r"\{\w+\}|\W", "", marker))
        types = r"[\w-]+" if anchored or not dialect.types else "|".join(map(re.escape, dialect.types))
        pattern = re.escape(marker).replace(r"\ ", r"[ \t]+")
        pattern = pattern.replace(r"\{type\}", f"(?P<type>{types})", 1)
        pattern = pattern.replace(r"\{audience\}", r"(?P<audience>[\w-]+)", 1)
        patterns.append(re.compile(pattern + r"(?![\w-]|:\S)", re.IGNORECASE))
    return patterns


def _near_miss(words: str, padding: int, dialect: Dialect) -> Marker | None:
    given = re.sub(r"[\W_]", "", words).lower()
    if not given or len(given) > 50:
        return None
    for marker in dialect.markers:
        fixed = re.sub(r"\{\w+\}|[\W_]", "", marker).lower()
        if fixed and given[0] == fixed[0]:
            # `release-note-none` says what the note is; `release-note:bug` is another dialect's type.
            if given in (fixed + "none", fixed + "snone"):
                return Marker(padding + words.lower().rfind("none"), defect=Defect.TEXT_AFTER)
            one_word = len(words.split()) == 1
            if (one_word and given.startswith(fixed)) or SequenceMatcher(None, given, fixed).ratio() >= 0.85:
                named = next((it for it in dialect.types if given == fixed + it.lower().replace("-", "")), None)
                return Marker(padding + len(words), named, defect=Defect.INFO)
        if given == marker.split()[-1] or (not fixed and given in dialect.types):
            return Marker(padding + len(words), given if given in dialect.types else None, defect=Defect.INFO)
    return None
