"""Errors that the user can fix, as opposed to bugs in relnote."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

NOT_UTF8 = "not UTF-8 text"
IS_A_LINK = "It is a symbolic link, which relnote does not follow. Put the note in the file itself."


class UserError(Exception):
    """Bad input or set-up. The message is one line that says what is wrong, where, and what to do."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Suggest the closest known word, in a sentence with a leading space. Empty when nothing is close."""
    close = get_close_matches(word.lower()[:100], list(known), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def choose(what: str, given: str | None, known: Sequence[str]) -> str:
    """Ask for one of the project's types or the like, and suggest the closest."""
    spelt = {name.lower(): name for name in known}
    close = get_close_matches((given or "").lower()[:100], spelt, n=1)
    hint = f" Did you mean `{spelt[close[0]]}`?" if close else ""
    return f"Give the note one of this project's {what}s: {', '.join(f'`{name}`' for name in known)}.{hint}"


def first_fault(error: "ValidationError") -> str:
    """Name the first key that is not valid, and say why."""
    fault = error.errors()[0]
    key, problem = ".".join(map(str, fault["loc"]))[:80], fault["msg"]
    return f"{key}: {problem}".removeprefix(": ").replace("a valid tuple", "a list, in square brackets")
