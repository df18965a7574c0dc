"""Finds the changes that are parts of one piece of work, so that one draft can stand for them all."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from bot.change.kinds import Kind, kind_named
from bot.change.title import read_title
from bot.release.changes import Change, ChangeKey, Range, at_one_time

_FOLLOWS = re.compile(r"\bfollow[ -]?up(?: (?:to|of|for|on))?:? #(\d{1,9})\b", re.IGNORECASE)


def find_leads(span: Range, is_drafted: Callable[[Change], bool], *, cites_pulls: bool) -> dict[ChangeKey, ChangeKey]:
    """Give each drafted change that only continues another one the key of that other."""
    leads: dict[ChangeKey, ChangeKey] = {}
    runs = _committed_together(span.changes)
    # Someone who rebases and pushes leaves the same trace as a rebased pull request, so those have to be the rule.
    takes_pulls = cites_pulls or sum(any(change.pull.number for change in run) for run in runs) >= len(runs) / 2
    for run in runs if takes_pulls else ():
        drafted = list(filter(is_drafted, run))
        lead = min(drafted, key=lambda change: (not change.pull.number, not _is_feature(change)), default=None)
        leads |= {part.key: lead.key for part in drafted if lead and part is not lead and not part.pull.number}
    earlier: set[ChangeKey] = set()
    for change in filter(is_drafted, span.changes):
        follows = _FOLLOWS.search(change.pull.title)
        if follows and int(follows[1]) in earlier:
            leads[change.key] = leads.get(int(follows[1]), int(follows[1]))
        earlier.add(change.key)
    return leads


def _committed_together(changes: Sequence[Change]) -> list[list[Change]]:
    """Group the commits that were committed anew at one time, which is all that git shows of a rebased pull request."""
    runs = [[change] for change in changes[:1]]
    for before, change in pairwise(changes):
        commits = before.commits[-1], change.commits[-1]
        if all(commit.is_rewritten and not commit.is_merge for commit in commits) and at_one_time(*commits):
            runs[-1].append(change)
        else:
            runs.append([change])
    return runs


def _is_feature(change: Change) -> bool:
    return kind_named(read_title(change.pull.title).types) is Kind.FEATURE
