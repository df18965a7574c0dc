"""Finding the pull requests to review again because something outside them has changed."""

import asyncio

from sqlalchemy import Engine

from bot.model.pull import Pull, PullRef, Repo
from bot.model.tasks import Refresh, SyncHistory, Task
from bot.service.decide import Decision
from bot.store import dependencies


def subjects_of(decision: Decision, pull: Pull, *, lacks_history: bool) -> set[str]:
    """What a verdict depends on: a broken config, an unread history, a backport's ancestors, or a shared commit."""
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


async def _reviews(database: Engine, repo: Repo, subject: str) -> list[Refresh]:
    return [Refresh(ref) for ref in await asyncio.to_thread(dependencies.dependents, database, repo, subject)]


async def after_check_of(database: Engine, ref: PullRef, head_sha: str) -> list[Task]:
    """Return a review for each other open pull request that has this commit."""
    sharing = await _reviews(database, ref.repo, dependencies.commit(head_sha))
    return [review for review in sharing if review.pull.number != ref.number]


async def after_change_of(database: Engine, ref: PullRef) -> list[Task]:
    """Return a review for each open backport of this pull request, and each that shares its commit."""
    return list(await _reviews(database, ref.repo, dependencies.parent(ref.number)))


async def after_sync(database: Engine, installation: int, repo: Repo) -> list[Task]:
    """Return a review for each pull request that met a broken config, or was reviewed before the changelogs."""
    broken = dependencies.BROKEN_CONFIG
    tasks: list[Task] = list(await _reviews(database, repo, broken))
    if repo.name == ".github":
        # Its config also serves the owner's repositories that have none.
        others = await asyncio.to_thread(dependencies.repos_with_dependents, database, installation, broken)
        tasks += [SyncHistory(other) for other in others if other.id != repo.id]
    return [*tasks, *await _reviews(database, repo, dependencies.UNREAD_HISTORY)]
