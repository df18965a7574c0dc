"""What each open pull request's verdict depends on outside itself, so that it is reviewed again when that changes."""

from collections.abc import Set

import sqlalchemy as sa

from bot.model.pull import PullRef, Repo
from bot.store.jobs import confirm_claim
from bot.store.tables import dependencies

BROKEN_CONFIG = "config"
UNREAD_HISTORY = "history"


def commit(sha: str) -> str:
    """Name the subject that stands for a head commit, whose check every pull request with that commit shares."""
    return f"commit:{sha}"


def parent(number: int) -> str:
    """Name the subject that stands for a pull request which a backport copies, or which has the same head commit."""
    return f"pull:{number}"


def save(database: sa.Engine, installation: int, ref: PullRef, subjects: Set[str]) -> Set[str]:
    """Replace a pull request's subjects, and return those that are new."""
    pull = {"repo_id": ref.repo.id, "number": ref.number}
    row = dependencies.insert().values(installation=installation, owner=ref.repo.owner, name=ref.repo.name, **pull)
    with database.begin() as connection:
        known = set(connection.scalars(sa.select(dependencies.c.subject).filter_by(**pull)))
        if known == subjects:
            return set()
        connection.execute(dependencies.delete().filter_by(**pull))
        for subject in subjects:
            connection.execute(row.values(subject=subject))
        confirm_claim(connection)
    return subjects - known


def dependents(database: sa.Engine, repo: Repo, subject: str) -> list[PullRef]:
    """List the repository's pull requests that depend on a subject, newest first."""
    numbers = sa.select(dependencies.c.number).filter_by(repo_id=repo.id, subject=subject)
    with database.connect() as connection:
        return [PullRef(repo, number) for number in sorted(connection.scalars(numbers), reverse=True)]


def repos_with_broken_config(database: sa.Engine, installation: int) -> list[Repo]:
    """List the installation's repositories in which a pull request waits for the config to be mended."""
    repos = sa.select(*dependencies.c["owner", "name", "repo_id"])
    repos = repos.filter_by(installation=installation, subject=BROKEN_CONFIG)
    with database.connect() as connection:
        return [Repo(*row) for row in connection.execute(repos.distinct())]
