"""The App's turn at a pull request: read, decide, apply and remember, safe to cut short at any point."""

import asyncio
import time
from dataclasses import dataclass, replace

from sqlalchemy import Engine

from bot.commands.request import CommandRequest
from bot.github.errors import EditRejected, Unavailable
from bot.github.posts import apply_plan
from bot.github.pulls import FetchedPull, read_pull
from bot.model.actions import Action, AddLabel, EditPull, RemoveLabel
from bot.model.ledger import Ledger
from bot.model.pull import Pull, PullRef, label_set
from bot.review.incoming import with_answered
from bot.review.plan import after_label_round
from bot.review.replies import rejected_edit_reply
from bot.service.computing import compute
from bot.service.decide import Decision, decide
from bot.service.gather import Reviewer, read_snapshot
from bot.service.refusals import report_refusals
from bot.store import dependencies
from bot.store.ledgers import save_ledger

_EDIT_TRIES = 3


class StaleRead(Exception):
    """GitHub's answer is older than what is known already, so the job should run again shortly."""


@dataclass
class LedgerKeeper:
    """Loads one pull request's ledger, and saves it and the verdict's dependencies when they have changed."""

    database: Engine
    installation: int
    ref: PullRef
    stored: Ledger | None
    has_new_dependency: bool = False

    async def save(self, ledger: Ledger) -> None:
        if ledger != self.stored:
            await asyncio.to_thread(save_ledger, self.database, self.installation, self.ref, ledger)
            self.stored = ledger

    async def depend_on(self, subjects: set[str], head_sha: str = "") -> None:
        """Store what the verdict depends on, and note whether any of that is new."""
        new = await asyncio.to_thread(dependencies.save, self.database, self.installation, self.ref, subjects)
        # The others on its commit are looked up after the check is written, so no change of theirs is missed.
        self.has_new_dependency = bool(new - {dependencies.commit(head_sha)})


async def carry_out(
    reviewer: Reviewer, keeper: LedgerKeeper, fetched: FetchedPull, request: CommandRequest | None
) -> Decision | None:
    """Decide, and apply the plan. Returns the decision, unless GitHub rejected the edit."""
    decision, fetched = await _decide_on_the_latest(reviewer, keeper, fetched, request)
    api, ref, pull = reviewer.api, fetched.ref, fetched.pull
    ledger, before = replace(decision.ledger, updated_at=pull.updated_at, labels_left=None), keeper.stored
    # Saved before the writes, so that a second run knows of an edit or a model's answer from the first.
    await keeper.save(ledger)
    await keeper.depend_on(_subjects_of(decision, pull, lacks_history=reviewer.lacks_history), pull.head_sha)
    try:
        applied = await apply_plan(api, ref, decision.actions)
    except EditRejected as error:
        await keeper.save(before or Ledger())
        if request and decision.before_commands and decision.case:
            reply = rejected_edit_reply(request, str(error), decision.before_commands, decision.case)
            await apply_plan(api, ref, [reply])
        return None
    if decision.case and not pull.closed:
        refused = await report_refusals(reviewer, fetched, decision.case, applied.refused)
        ledger = replace(ledger, record=replace(ledger.record, refused=refused))
    if applied.edited_at is not None:
        ledger = replace(ledger, updated_at=applied.edited_at)
    not_done = [write.action for write in applied.refused]
    ledger = _after_labels(ledger, pull, [action for action in decision.actions if action not in not_done])
    if request:
        ledger = with_answered(ledger, request.key)
    await keeper.save(ledger)
    return decision


def _subjects_of(decision: Decision, pull: Pull, *, lacks_history: bool) -> set[str]:
    """List what a verdict depends on: a broken config, an unread history, a backport's ancestors, a shared commit."""
    if pull.closed:
        return set()
    subjects = {dependencies.commit(pull.head_sha), *map(dependencies.parent, decision.shares_commit_with)}
    if decision.case is None:
        return subjects | {dependencies.BROKEN_CONFIG}
    for parent in decision.case.context.parents:
        subjects.update(map(dependencies.parent, (parent.number, *parent.ancestors)))
    if lacks_history:
        subjects.add(dependencies.UNREAD_HISTORY)
    return subjects


def _after_labels(ledger: Ledger, pull: Pull, done: list[Action]) -> Ledger:
    """Remember that labels were changed, and how they were left."""
    added = [action.name for action in done if isinstance(action, AddLabel)]
    removed = [action.name for action in done if isinstance(action, RemoveLabel)]
    if not added and not removed:
        return ledger
    ledger = after_label_round(ledger, pull, time.time())
    # In these cases the echo has work to do: to announce the pause, or to see that the none label is gone.
    if ledger.record.labels_paused or ledger.none_by_exemption != ledger.record.none_by_exemption:
        return ledger
    return replace(ledger, labels_left=label_set(name for name in (*pull.labels, *added) if name not in removed))


async def _decide_on_the_latest(
    reviewer: Reviewer, keeper: LedgerKeeper, fetched: FetchedPull, request: CommandRequest | None
) -> tuple[Decision, FetchedPull]:
    """Decide, and do so again if the text that the plan would edit has changed meanwhile.

    GitHub has no conditional write. An edit is its plan's first action, so the read here comes just before it.
    """
    if keeper.stored and fetched.pull.updated_at < keeper.stored.updated_at:
        raise StaleRead
    for _ in range(_EDIT_TRIES):
        snapshot = await read_snapshot(reviewer, fetched, keeper.stored, request)
        decision = await compute(fetched.pull.body, decide, snapshot)
        if not any(isinstance(action, EditPull) for action in decision.actions):
            return decision, fetched
        latest = await read_pull(reviewer.api, fetched.ref, fresh=True)
        if latest.pull.updated_at < fetched.pull.updated_at:
            raise StaleRead
        if (latest.pull.title, latest.pull.body) == (fetched.pull.title, fetched.pull.body):
            return decision, fetched
        fetched = latest
    raise Unavailable(f"The description of {fetched.ref} keeps changing.")
