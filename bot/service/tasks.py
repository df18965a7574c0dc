"""What the App does for each task. Any of it may be cut short and run again."""

import asyncio
from dataclasses import replace
from typing import assert_never

from sqlalchemy import Engine

from bot.commands.request import CommandRequest
from bot.github.api import Api
from bot.github.auth import AppIdentity
from bot.github.errors import GitHubError, RateLimited
from bot.github.posts import apply_plan, comment_ids, has_comment, post_check, read_check, read_posts
from bot.github.pulls import FetchedPull, read_pull
from bot.llm.endpoint import ModelEndpoint
from bot.model.actions import PostCheck
from bot.model.ledger import Ledger
from bot.model.pull import PullRef, Repo
from bot.model.tasks import Button, Comment, Forget, MergeGroup, PullTask, Refresh, Rerun, SyncHistory, Task
from bot.model.values import value_class
from bot.review.incoming import is_answered, request_of, with_replies
from bot.review.messages import MERGE_GROUP_CHECK
from bot.review.plan import failure_plan
from bot.review.replies import failure_reply
from bot.service.apply import LedgerKeeper, StaleRead, carry_out
from bot.service.computing import compute
from bot.service.decide import Occasion
from bot.service.gather import Reviewer
from bot.service.history_store import Histories
from bot.service.past import PastChanges
from bot.service.repository import config_or_error, digest_of, find_in_repository, repository_config
from bot.settings.config import Config
from bot.settings.found import Found
from bot.settings.parse import ConfigError
from bot.store import dependencies
from bot.store.found import load_found, save_found
from bot.store.ledgers import load_ledger
from bot.store.tables import forget_pulls_and_settings

MERGE_GROUP_ID = "merge-group"
_FIRST_SYNC_SECONDS = 3


@value_class
class Services:
    """What a task may use, for one installation."""

    api: Api
    installation: int
    app: AppIdentity
    database: Engine
    histories: Histories
    model: ModelEndpoint | None
    past: PastChanges

    async def find_again(self, api: Api, repo: Repo, given: Config) -> Found:
        """Find the repository's settings, and store them for every process."""
        found = await find_in_repository(api, repo, given)
        await asyncio.to_thread(save_found, self.database, self.installation, repo.id, found)
        return found

    async def last_found(self, api: Api, repo: Repo, given: Config) -> Found:
        """Take the stored settings, if they are for this config. A push to the default branch has them found again."""
        found = await asyncio.to_thread(load_found, self.database, repo.id)
        return found if found and found.config_digest == digest_of(given) else await self.find_again(api, repo, given)

    async def ledger_of(self, ref: PullRef) -> Ledger | None:
        return await asyncio.to_thread(load_ledger, self.database, ref)

    async def reviews_depending_on(self, repo: Repo, subject: str) -> list[Task]:
        """Make a review for each open pull request whose verdict depends on this subject."""
        return [Refresh(ref) for ref in await asyncio.to_thread(dependencies.dependents, self.database, repo, subject)]


async def perform(task: Task, services: Services) -> list[Task]:
    """Do a task, and return the tasks that should follow."""
    match task:
        case Refresh() | Rerun() | Comment() | Button():
            return await _review_pull(task, services)
        case MergeGroup(repo, head_sha):
            posted = await read_check(services.api, repo, head_sha, MERGE_GROUP_ID, services.app)
            # It is posted even when it is there already, because a re-run waits for an answer.
            await post_check(
                services.api, repo, PostCheck(head_sha, MERGE_GROUP_ID, MERGE_GROUP_CHECK, posted.check_id)
            )
        case SyncHistory(repo):
            return await _sync(repo, services, with_past=True)
        case Forget(repo_ids, last_held):
            await services.histories.forget(services.installation, repo_ids)
            await services.histories.forget(services.installation, last_held)
            await asyncio.to_thread(forget_pulls_and_settings, services.database, services.installation, repo_ids)
            services.past.clear()
        case _:
            assert_never(task)
    return []


async def report_failure(task: Task, services: Services) -> None:
    """Say on the pull request that its job failed for good."""
    if not isinstance(task, PullTask):
        return
    fetched = await read_pull(services.api, task.pull)
    ref, pull = fetched.ref, fetched.pull
    posted = await read_check(services.api, ref.repo, pull.head_sha, str(ref.number), services.app)
    await apply_plan(services.api, ref, failure_plan(pull, posted))
    request = await _request_in(task)
    if request and request.invocations:
        ledger = await services.ledger_of(ref) or Ledger()
        posts = await read_posts(services.api, ref, services.app, "comment")
        if not is_answered(request.key, with_replies(ledger, posts)):
            await apply_plan(services.api, ref, [failure_reply(request)])


async def _request_in(task: PullTask) -> CommandRequest | None:
    if isinstance(task, Comment):
        return await compute(task.text, request_of, task)
    return request_of(task) if isinstance(task, Button) else None


async def _review_pull(task: PullTask, services: Services) -> list[Task]:
    """Review a pull request after running the task's commands, and return the tasks that should follow."""
    api, request = services.api, await _request_in(task)
    if (request and not request.invocations) or (isinstance(task, Refresh) and await _is_echo(task, services)):
        return []
    fetched = await read_pull(api, task.pull, fresh=request is not None)
    ref, pull = fetched.ref, fetched.pull
    keeper = LedgerKeeper(services.database, services.installation, ref, await services.ledger_of(ref))
    following = await _after_event(task, fetched, services) if isinstance(task, Refresh) else []
    match task:
        case Rerun() if pull.closed:
            # Whoever asks may be looking at an open pull request with the same commit.
            posted = await read_check(api, ref.repo, pull.head_sha, str(ref.number), services.app)
            following += [Refresh(PullRef(ref.repo, other.number)) for other in posted.shared if other.is_open]
        case Comment() if not await has_comment(api, ref, task.comment_id):
            request = None
        case Button() if request:
            request = replace(request, place=max(await comment_ids(api, ref), default=0) + 1)
    if pull.closed and not pull.merged and not request:
        await keeper.depend_on(set())
        return following
    following += await _first_sync(ref.repo, services)

    histories = services.histories
    lacks_history = not await histories.was_synced(ref.repo.id)
    history = await histories.current(ref.repo.id)
    past = await services.past.get(ref.repo.id, history)
    # A push has the settings found again as bulk work, which whoever asks for a re-run must not have to wait for.
    find = services.find_again if isinstance(task, Rerun) else services.last_found
    config = await config_or_error(api, ref.repo, find=find)
    reviewer = Reviewer(api, config, history, services.model, services.app, _occasion_of(task), lacks_history, past)
    decision = await carry_out(reviewer, keeper, fetched, request)
    if keeper.has_new_dependency:
        # It may have changed between being read and being recorded, when nothing would have told this pull request.
        following.append(Refresh(ref))
    # A review that another job asked for is passed on only if it changed the check, so that the two come to rest.
    is_passed_on = isinstance(task, Refresh) and not task.head_sha
    if decision and (not is_passed_on or any(isinstance(action, PostCheck) for action in decision.actions)):
        sharing = await services.reviews_depending_on(ref.repo, dependencies.commit(pull.head_sha))
        following += [review for review in sharing if review != Refresh(ref)]
    if pull.merged and decision and decision.case:
        context = decision.case.context
        await histories.record(services.installation, ref.repo, context.pull, decision.case.review, context.config)
    if histories.sync_due(ref.repo.id) or lacks_history:
        following.append(SyncHistory(ref.repo))
    return list(dict.fromkeys(following))


def _occasion_of(task: PullTask) -> Occasion:
    if isinstance(task, Refresh) and task.quiet:
        return Occasion.RESCAN
    return Occasion.RERUN if isinstance(task, Rerun) else Occasion.EVENT


async def _is_echo(task: Refresh, services: Services) -> bool:
    """Tell whether the event is only about the labels that the last review set."""
    if task.labels is None:
        return False
    ledger = await services.ledger_of(task.pull)
    return ledger is not None and ledger.labels_left == task.labels


async def _sync(repo: Repo, services: Services, *, with_past: bool = False) -> list[Task]:
    """Read the changelogs that have changed, and return the reviews that have waited for them or for the config."""
    try:
        config = await repository_config(services.api, repo, find=services.find_again)
    except ConfigError:
        return []  # Each pull request's check reports it.
    await services.histories.sync(services.api, services.installation, repo, config)
    waiting = await services.reviews_depending_on(repo, dependencies.BROKEN_CONFIG)
    if repo.name == ".github":
        # Its config also serves the owner's repositories that have none.
        others = await asyncio.to_thread(
            dependencies.repos_with_broken_config, services.database, services.installation
        )
        waiting += [SyncHistory(other) for other in others if other.id != repo.id]
    waiting += await services.reviews_depending_on(repo, dependencies.UNREAD_HISTORY)
    # Past changes only shape drafts, so no review is kept waiting for them.
    if with_past and not waiting:
        await services.past.sync(services.api, services.installation, repo, config)
    return waiting


async def _first_sync(repo: Repo, services: Services) -> list[Task]:
    """Give a repository's changelogs a moment to be read before its first review, which then need not be redone."""
    if await services.histories.was_synced(repo.id) or not services.histories.sync_due(repo.id):
        return []
    try:
        async with asyncio.timeout(_FIRST_SYNC_SECONDS):
            return await _sync(repo, services)
    except RateLimited:
        raise
    except (TimeoutError, GitHubError):
        return []  # A job of its own goes on with it.


async def _after_event(task: Refresh, fetched: FetchedPull, services: Services) -> list[Task]:
    """Raise StaleRead if the answer is older than the event, and return the other reviews that the event calls for."""
    ref, pull = fetched.ref, fetched.pull
    if pull.updated_at < task.updated_at:
        raise StaleRead
    # Reviews that a job asked for are not passed on, or two backports that name each other would never rest.
    if not task.head_sha:
        return []
    following = await services.reviews_depending_on(ref.repo, dependencies.parent(ref.number))
    # Within one second there is no telling whether the event or the answer is the older.
    if pull.updated_at == task.updated_at and task.head_sha != pull.head_sha:
        following.append(Refresh(ref))
    return following
