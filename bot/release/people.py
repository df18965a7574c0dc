"""Tells who made the changes of a range."""

import re

from bot.release.changes import Change, Range

_PRIVATE_ADDRESS = re.compile(r"(?:\d+\+)?([\w-]{1,39}(?:\[bot\])?)@users\.noreply\.github\.com", re.IGNORECASE)
_FORK = re.compile(r"Merge pull request #\d+ from ([\w-]{1,39})/")


def login_of(change: Change, span: Range) -> str:
    """Give the author's login, or "". Git has one only in a private address, or as the owner of a fork."""
    if not (span.from_clone and change.commits):
        return change.pull.author
    first = change.work[0]
    if not first.is_merge and (found := _PRIVATE_ADDRESS.fullmatch(first.email)):
        return found[1]
    fork = _FORK.match(change.commits[-1].subject)
    return fork[1] if fork and span.repo.owner.lower() not in ("", fork[1].lower()) else ""
