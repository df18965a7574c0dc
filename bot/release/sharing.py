"""Finds the changes that are parts of one piece of work, so that one draft can stand for them all."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.change.kinds import Kind, kind_named
from bot.change.title import read_title
from bot.history.index import History
from bot.model.origin import TITLE
from bot.release.account import Account
from bot.release.changes import Change, ChangeKey, Range, at_one_time, change_names
from bot.release.drafts import cites_pulls
from bot.release.entry import Fate, Outcome, Source

_FOLLOWS = re.compile(r"\bfollow[ -]?up(?: (?:to|of|for|on))?:? #(\d{1,9})\b", re.IGNORECASE)


def with_shared_drafts(accounts: dict[ChangeKey, Account], span: Range, history: History) -> Iterable[Account]:
    """Let the draft of a piece of work stand for its other parts. A written note or a breaking change stands apart."""
    firsts = {key: account.written[0] for key, account in accounts.items()}
    drafted = {
        key
        for key, entry in firsts.items()
        if entry.is_published and entry.note.origin == TITLE and not entry.action_required
    }
    for key, lead in _leads(span, drafted, history).items():
        reason = f"It is part of {change_names([lead])}, whose entry stands for both."
        fate = Fate(Outcome.DUPLICATE, reason, is_guess=True, by=lead)
        firsts[key] = replace(firsts[key], fate=fate, source=Source(key, firsts[key].text))
        firsts[lead] = replace(firsts[lead], also=(*firsts[lead].also, firsts[key]))
    return (replace(account, written=(firsts[key], *account.written[1:])) for key, account in accounts.items())


def _leads(span: Range, drafted: set[ChangeKey], history: History) -> dict[ChangeKey, ChangeKey]:
    """Give each drafted change that only continues another one the key of that other."""
    leads: dict[ChangeKey, ChangeKey] = {}
    runs = _committed_together(span.changes)
    # Someone who rebases and pushes leaves the same trace as a rebased pull request, so those have to be the rule.
    takes_pulls = (
        cites_pulls(history) or sum(any(change.pull.number for change in run) for run in runs) >= len(runs) / 2
    )
    for run in runs if takes_pulls else ():
        parts = [change for change in run if change.key in drafted]
        lead = min(parts, key=lambda change: (not change.pull.number, not _is_feature(change)), default=None)
        leads |= {part.key: lead.key for part in parts if lead and part is not lead and not part.pull.number}
    earlier: set[ChangeKey] = set()
    for change in (change for change in span.changes if change.key in drafted):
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
