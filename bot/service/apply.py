"""The App's turn at a pull request: read, decide, apply and remember, safe to cut short at any point."""

import asyncio
import time
from dataclasses import dataclass, replace
from typing import Self

from sqlalchemy import Engine

from bot.github.errors import EditRejected, Unavailable
from bot.github.posts import apply_plan
from bot.github.pulls import FetchedPull, read_pull
from bot.model.actions import AddLabel, EditBody, RemoveLabel
from bot.model.ledger import Ledger
from bot.model.pull import Pull, PullRef
from bot.review.case import Case
from bot.review.incoming import IncomingCommands, plan_for_rejected_edit
from bot.review.plan import after_label_round
from bot.service.computing import compute
from bot.service.decide import Decision, decide
from bot.service.dependents import subjects_of
from bot.service.gather import Reviewer, read_snapshot
from bot.store import dependencies
from bot.store.ledgers import load_ledger, save_ledger

_KEYS_KEPT = 500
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

    @classmethod
    async def open(cls, database: Engine, installation: int, ref: PullRef) -> Self:
        return cls(database, installation, ref, await asyncio.to_thread(load_ledger, database, ref))

    async def save(self, ledger: Ledger) -> None:
        if ledger != self.stored:
            await asyncio.to_thread(save_ledger, self.database, self.installation, self.ref, ledger)
            self.stored = ledger

    async def depend_on(self, subjects: set[str]) -> None:
        self.has_new_dependency = await asyncio.to_thread(
            dependencies.save, self.database, self.installation, self.ref, subjects
        )


async def carry_out(
    reviewer: Reviewer,
    keeper: LedgerKeeper,
    fetched: FetchedPull,
    incoming: IncomingCommands | None,
    *,
    rerun: bool,
    quiet: bool = False,
) -> Case | None:
    """Decide, and apply the plan. Returns the review, unless the config is invalid or GitHub rejected the edit."""
    api, ref = reviewer.api, fetched.ref
    decision, pull = await _decide_on_the_latest(reviewer, keeper, fetched, incoming, rerun, quiet)
    ledger, before = replace(decision.ledger, updated_at=pull.updated_at), keeper.stored
    # Saved before the writes, so that a second run knows of an edit or a model's answer from the first.
    await keeper.save(ledger)
    await keeper.depend_on(subjects_of(decision, pull))
    try:
        edited_at = await apply_plan(api, ref, decision.actions)
    except EditRejected as error:
        await keeper.save(before or Ledger())
        if incoming:
            await apply_plan(api, ref, plan_for_rejected_edit(incoming, str(error)))
        return None
    if edited_at is not None:
        ledger = replace(ledger, updated_at=edited_at)
    if any(isinstance(action, AddLabel | RemoveLabel) for action in decision.actions):
        ledger = after_label_round(ledger, pull, time.time())
    if incoming and incoming.key not in ledger.handled:
        ledger = replace(ledger, handled=(*ledger.handled, incoming.key)[-_KEYS_KEPT:])
    await keeper.save(ledger)
    return decision.case


async def _decide_on_the_latest(
    reviewer: Reviewer,
    keeper: LedgerKeeper,
    fetched: FetchedPull,
    incoming: IncomingCommands | None,
    rerun: bool,
    quiet: bool,
) -> tuple[Decision, Pull]:
    """Decide, and do so again if the description that the plan would edit has changed meanwhile.

    GitHub has no conditional write. An edit is its plan's first action, so the read here comes just before it.
    """
    if keeper.stored and fetched.pull.updated_at < keeper.stored.updated_at:
        raise StaleRead
    for _ in range(_EDIT_TRIES):
        planned_on = fetched.pull
        snapshot = await read_snapshot(reviewer, fetched, keeper.stored, incoming, rerun=rerun)
        decision = await compute(planned_on.body, decide, replace(snapshot, quiet=quiet))
        if not any(isinstance(action, EditBody) for action in decision.actions):
            return decision, planned_on
        fetched = await read_pull(reviewer.api, fetched.ref, fresh=True)
        if fetched.pull.updated_at < planned_on.updated_at:
            raise StaleRead
        if fetched.pull.body == planned_on.body:
            return decision, planned_on
    raise Unavailable(f"The description of {fetched.ref} keeps changing.")
