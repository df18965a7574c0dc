"""Finding the pull requests to review again because something outside them has changed."""

import asyncio

from sqlalchemy import Engine

from bot.model.pull import Pull, PullRef, Repo
from bot.model.tasks import Refresh, SyncHistory, Task
from bot.service.decide import Decision
from bot.store import dependencies


def subjects_of(decision: Decision, pull: Pull, *, lacks_history: bool = False) -> set[str]:
    """What a verdict depends on: a broken config, an unread history, a backport's ancestors, or a shared commit."""
    if pull.closed:
        return set()
    subjects = {dependencies.commit(pull.head_sha), *map(dependencies.parent, decision.shares_commit_with)}
    if decision.case is None:
        return subjects | {dependencies.BROKEN_CONFIG}
    for parent in decision.case.context.parents:
        subjects.update(map(dependencies.parent, (parent.number, *parent.ancestors)))
    return subjects | {dependencies.UNREAD_HISTORY} if lacks_history else subjects


async def after_check_of(database: Engine, ref: PullRef, head_sha: str) -> list[Task]:
    """Return a review for each other open pull request that has this commit."""
    sharing = await asyncio.to_thread(dependencies.dependents, database, ref.repo, dependencies.commit(head_sha))
    return [Refresh(other) for other in sharing if other.number != ref.number]


async def after_sync(database: Engine, repo: Repo) -> list[Task]:
    """Return a review for each pull request that was reviewed before the changelogs had been read."""
    waiting = await asyncio.to_thread(dependencies.dependents, database, repo, dependencies.UNREAD_HISTORY)
    return [Refresh(ref) for ref in waiting]


async def after_change_of(database: Engine, ref: PullRef) -> list[Task]:
    """Return a review for each open backport of this pull request, and each that shares its commit."""
    backports = await asyncio.to_thread(dependencies.dependents, database, ref.repo, dependencies.parent(ref.number))
    return [Refresh(backport) for backport in backports]


async def after_valid_config(database: Engine, installation: int, repo: Repo) -> list[Task]:
    """Return a review for each pull request that met this config while it was broken."""
    broken = dependencies.BROKEN_CONFIG
    waiting = await asyncio.to_thread(dependencies.dependents, database, repo, broken)
    tasks: list[Task] = [Refresh(ref) for ref in waiting]
    if repo.name == ".github":
        # Its config also serves the owner's repositories that have none.
        others = await asyncio.to_thread(dependencies.repos_with_dependents, database, installation, broken)
        tasks += [SyncHistory(other) for other in others if other.id != repo.id]
    return tasks
