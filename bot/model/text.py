"""Ranges of a text, replacements of them, and fingerprints."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


@dataclass(frozen=True, order=True, slots=True)
class Edit:
    """Replace `start:end` with `text`."""

    start: int
    end: int
    text: str

    @classmethod
    def insert(cls, at: int, text: str) -> Self:
        return cls(at, at, text)

    @classmethod
    def delete(cls, start: int, end: int) -> Self:
        return cls(start, end, "")


class Word(NamedTuple):
    """A piece of a text, with its offsets."""

    text: str
    start: int
    end: int

    @classmethod
    def of(cls, match: re.Match[str], group: int | str = 0) -> Self:
        return cls(match[group], *match.span(group))

    def replaced(self, text: str) -> Edit:
        return Edit(self.start, self.end, text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap."""
    pieces, done = [], 0
    for edit in sorted(edits):
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])


def fingerprint(value: object) -> str:
    """Make a short digest of texts, numbers and sequences of them. These are stored, so the method must not change."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
