"""Finding the pull requests to review again because something outside them has changed."""

import asyncio

from sqlalchemy import Engine

from bot.model.pull import Pull, PullRef, Repo
from bot.model.tasks import Refresh, SyncHistory, Task
from bot.service.decide import Decision
from bot.store import dependencies


def subjects_of(decision: Decision, pull: Pull) -> set[str]:
    """What a verdict depends on: a config that is broken, or a backport's parents and theirs."""
    if pull.closed:
        return set()
    if decision.case is None:
        return {dependencies.BROKEN_CONFIG}
    parents = decision.case.context.parents
    return {dependencies.parent(number) for parent in parents for number in (parent.number, *parent.ancestors)}


async def after_change_of(database: Engine, ref: PullRef) -> list[Task]:
    """Return a review for each open backport of this pull request."""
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
