"""What the App does for each task. Any of it may be cut short and run again."""

import asyncio
import time
from dataclasses import dataclass, replace
from typing import assert_never

from sqlalchemy import Engine

from bot.github.api import Api
from bot.github.auth import AppIdentity
from bot.github.errors import Unavailable
from bot.github.posts import post_check, read_check, write
from bot.github.pulls import Fetched, read_pull
from bot.llm.endpoint import ModelEndpoint
from bot.model.actions import AddLabel, EditBody, PostCheck, RemoveLabel
from bot.model.ledger import Ledger
from bot.model.tasks import Button, Comment, Forget, MergeGroup, PullTask, Refresh, Rerun, SyncHistory, Task
from bot.review.label_war import after_label_round
from bot.review.messages import failure_check, merge_group_check
from bot.review.plan import check_actions
from bot.service.asks import Ask, ask_of
from bot.service.decide import Decision, Reviewer, decide
from bot.service.history_store import Histories
from bot.service.repository import repository_config
from bot.settings.document import ConfigError
from bot.store.ledgers import forget_ledgers, load_ledger, save_ledger

MERGE_GROUP_ID = "merge-group"

_KEYS_KEPT = 500
_EDIT_TRIES = 3


class StaleRead(Exception):
    """GitHub's answer is older than the event, so the job should run again shortly."""


@dataclass(frozen=True)
class Services:
    api: Api
    installation: int
    app: AppIdentity
    database: Engine
    histories: Histories
    model: ModelEndpoint | None = None


async def perform(task: Task, services: Services) -> tuple[Task, ...]:
    """Returns the tasks that should follow."""
    match task:
        case Refresh() | Rerun() | Comment() | Button():
            return await _attend(task, services)
        case MergeGroup(repo, head_sha):
            present = await read_check(services.api, repo, head_sha, MERGE_GROUP_ID, services.app)
            # Posted even when it is there already, because a re-run waits for an answer.
            check = PostCheck(head_sha, MERGE_GROUP_ID, merge_group_check(), present.check_id)
            await post_check(services.api, repo, check)
        case SyncHistory(repo):
            try:
                config = await repository_config(services.api, repo)
            except ConfigError:
                return ()  # Each pull request's check reports it.
            await services.histories.sync(services.api, services.installation, repo, config)
        case Forget(repo_ids):
            await services.histories.forget(services.installation, repo_ids)
            await asyncio.to_thread(forget_ledgers, services.database, services.installation, repo_ids)
        case _:
            assert_never(task)
    return ()


async def report_failure(task: Task, services: Services) -> None:
    """Say on the pull request that its job failed for good."""
    if not isinstance(task, PullTask):
        return
    fetched = await read_pull(services.api, task.pull)
    ref, pull = fetched.ref, fetched.pull
    present = await read_check(services.api, ref.repo, pull.head_sha, str(ref.number), services.app)
    # The text holds the record, which a later review or a dry run may need.
    check = replace(failure_check(), text=present.check.text if present.check else "")
    for action in () if pull.closed else check_actions(pull, check, present):
        await write(services.api, ref, action)


async def _attend(task: PullTask, services: Services) -> tuple[Task, ...]:
    ask = ask_of(task) if isinstance(task, Comment | Button) else None
    if ask and not ask.invocations:
        return ()
    fetched = await read_pull(services.api, task.pull, fresh=ask is not None)
    ref, pull = fetched.ref, fetched.pull
    following: list[Task] = []
    if isinstance(task, Refresh):
        if pull.updated_at < task.updated_at:
            raise StaleRead
        # Within one second there is no telling whether the event or the answer is the older.
        if pull.updated_at == task.updated_at and task.head_sha not in ("", pull.head_sha):
            following.append(Refresh(ref))
    if pull.closed and not pull.merged and not ask:
        return ()
    decision = await _carry_out(services, fetched, ask, rerun=isinstance(task, Rerun))
    if pull.merged and decision.case:
        case = decision.case
        await services.histories.record(services.installation, ref.repo, case.context.pull, case.review)
    if services.histories.sync_due(ref.repo.id):
        following.append(SyncHistory(ref.repo))
    return tuple(following)


async def _carry_out(services: Services, fetched: Fetched, ask: Ask | None, *, rerun: bool) -> Decision:
    api, ref = services.api, fetched.ref
    reviewer = Reviewer(api, await services.histories.get(ref.repo.id), services.app, services.model)
    stored = await asyncio.to_thread(load_ledger, services.database, ref)

    async def save(ledger: Ledger, saved: Ledger | None) -> None:
        if ledger != saved:
            await asyncio.to_thread(save_ledger, services.database, services.installation, ref, ledger)

    for _ in range(_EDIT_TRIES):
        decision = await decide(reviewer, fetched, stored, ask, rerun=rerun)
        # Saved before the writes, so that a second run knows of an edit or a model's answer from the first.
        await save(decision.ledger, stored)
        if not any(isinstance(action, EditBody) for action in decision.actions):
            break
        # GitHub has no conditional write. The edit is the plan's first action, so this read is just before it.
        planned_on, fetched = fetched.pull.body, await read_pull(api, ref, fresh=True)
        if fetched.pull.body == planned_on:
            break
        await save(stored or Ledger(), decision.ledger)
    else:
        raise Unavailable(f"The description of {ref} keeps changing.")

    for action in decision.actions:
        await write(api, ref, action)
    ledger = decision.ledger
    if any(isinstance(action, AddLabel | RemoveLabel) for action in decision.actions):
        ledger = after_label_round(ledger, fetched.pull, time.time())
    if ask and ask.key not in ledger.handled:
        ledger = replace(ledger, handled=(*ledger.handled, ask.key)[-_KEYS_KEPT:])
    await save(ledger, decision.ledger)
    return decision
