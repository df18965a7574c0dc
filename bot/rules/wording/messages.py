"""Naming what a rule found, briefly. A rule reports all its finds in a note as one problem."""

from collections.abc import Iterable

from bot.model.text import Edit
from bot.text.escape import code

_MOST_NAMED = 4


def listed(texts: Iterable[str]) -> str:
    return _joined([code(text[:80]) for text in dict.fromkeys(texts)])


def replacements(text: str, edits: Iterable[Edit]) -> str:
    """Such as "`b` for `a`"."""
    pairs = dict.fromkeys((edit.text, text[edit.start : edit.end]) for edit in edits)
    return _joined([f"{code(new)} for {code(old)}" for new, old in pairs])


def _joined(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
