"""Errors that are the user's to mend, as opposed to ours."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Its message is one line that says what is wrong, where, and what to do."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, with its leading space; empty when nothing is close."""
    close = get_close_matches(word.lower()[:100], list(known), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""
