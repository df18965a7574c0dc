"""What the App does for each task. Any of it may be cut short and run again."""

import asyncio
from dataclasses import dataclass
from typing import assert_never

from sqlalchemy import Engine

from bot.github.api import Api
from bot.github.auth import AppIdentity
from bot.github.posts import apply_plan, read_check
from bot.github.pulls import FetchedPull, read_pull
from bot.llm.endpoint import ModelEndpoint
from bot.model.tasks import Button, Comment, Forget, MergeGroup, PullTask, Refresh, Rerun, SyncHistory, Task
from bot.review.incoming import commands_of
from bot.review.plan import failure_plan, merge_group_plan
from bot.service import dependents
from bot.service.apply import LedgerKeeper, StaleRead, carry_out
from bot.service.computing import compute
from bot.service.gather import Reviewer
from bot.service.history_store import Histories
from bot.service.repository import repository_config
from bot.settings.parse import ConfigError
from bot.store import dependencies
from bot.store.ledgers import forget_ledgers

MERGE_GROUP_ID = "merge-group"


@dataclass(frozen=True)
class Services:
    api: Api
    installation: int
    app: AppIdentity
    database: Engine
    histories: Histories
    model: ModelEndpoint | None = None


async def perform(task: Task, services: Services) -> tuple[Task, ...]:
    """Do a task, and return the tasks that should follow."""
    match task:
        case Refresh() | Rerun() | Comment() | Button():
            return await _attend(task, services)
        case MergeGroup(repo, head_sha):
            posted = await read_check(services.api, repo, head_sha, MERGE_GROUP_ID, services.app)
            await apply_plan(services.api, repo, merge_group_plan(head_sha, MERGE_GROUP_ID, posted))
        case SyncHistory(repo):
            try:
                config = await repository_config(services.api, repo)
            except ConfigError:
                return ()  # Each pull request's check reports it.
            await services.histories.sync(services.api, services.installation, repo, config)
            return tuple(await dependents.after_valid_config(services.database, services.installation, repo))
        case Forget(repo_ids, last_held):
            await services.histories.forget(services.installation, repo_ids)
            await services.histories.forget(services.installation, last_held)
            await asyncio.to_thread(forget_ledgers, services.database, services.installation, repo_ids)
            await asyncio.to_thread(dependencies.forget, services.database, services.installation, repo_ids)
        case _:
            assert_never(task)
    return ()


async def report_failure(task: Task, services: Services) -> None:
    """Say on the pull request that its job failed for good."""
    if not isinstance(task, PullTask):
        return
    fetched = await read_pull(services.api, task.pull)
    ref, pull = fetched.ref, fetched.pull
    posted = await read_check(services.api, ref.repo, pull.head_sha, str(ref.number), services.app)
    await apply_plan(services.api, ref, failure_plan(pull, posted))


async def _attend(task: PullTask, services: Services) -> tuple[Task, ...]:
    incoming = None
    if isinstance(task, Comment | Button):
        incoming = await compute(task.text if isinstance(task, Comment) else "", commands_of, task)
    if incoming and not incoming.invocations:
        return ()
    fetched = await read_pull(services.api, task.pull, fresh=incoming is not None)
    ref, pull = fetched.ref, fetched.pull
    following = await _after_event(task, fetched, services) if isinstance(task, Refresh) else []
    keeper = await LedgerKeeper.open(services.database, services.installation, ref)
    if pull.closed and not pull.merged and not incoming:
        await keeper.depend_on(set())
        return tuple(following)
    reviewer = Reviewer(services.api, await services.histories.get(ref.repo.id), services.app, services.model)
    quiet = isinstance(task, Refresh) and task.quiet
    case = await carry_out(reviewer, keeper, fetched, incoming, rerun=isinstance(task, Rerun), quiet=quiet)
    if keeper.has_new_dependency:
        # It may have changed between being read and being recorded, when nothing would have told this pull request.
        following.append(Refresh(ref))
    if pull.merged and case:
        context = case.context
        await services.histories.record(services.installation, ref.repo, context.pull, case.review, context.config)
    if services.histories.sync_due(ref.repo.id):
        following.append(SyncHistory(ref.repo))
    return tuple(following)


async def _after_event(task: Refresh, fetched: FetchedPull, services: Services) -> list[Task]:
    """Raise StaleRead if the answer is older than the event, and return the other reviews that the event calls for."""
    ref, pull = fetched.ref, fetched.pull
    if pull.updated_at < task.updated_at:
        raise StaleRead
    # Reviews that a job asked for are not passed on, or two backports that name each other would never rest.
    if not task.head_sha:
        return []
    following = await dependents.after_change_of(services.database, ref)
    # Within one second there is no telling whether the event or the answer is the older.
    if pull.updated_at == task.updated_at and task.head_sha != pull.head_sha:
        following.append(Refresh(ref))
    return following
