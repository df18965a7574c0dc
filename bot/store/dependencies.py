"""What each open pull request's verdict depends on outside itself, so that it is reviewed again when that changes."""

from collections.abc import Set

import sqlalchemy as sa

from bot.model.pull import PullRef, Repo
from bot.store.database import metadata
from bot.store.jobs import confirm_claim

dependencies = sa.Table(
    "dependencies",
    metadata,
    sa.Column("repo_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("installation", sa.BigInteger, nullable=False),
    sa.Column("owner", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
)

BROKEN_CONFIG = "config"
UNREAD_HISTORY = "history"


def commit(sha: str) -> str:
    """The subject that stands for a head commit, whose check every pull request with that commit shares."""
    return f"commit:{sha}"


def parent(number: int) -> str:
    """The subject that stands for a pull request which a backport copies, or which has the same head commit."""
    return f"pull:{number}"


def save(database: sa.Engine, installation: int, ref: PullRef, subjects: Set[str]) -> Set[str]:
    """Replace a pull request's subjects, and return those that are new."""
    its_rows = (dependencies.c.repo_id == ref.repo.id) & (dependencies.c.number == ref.number)
    row = {"repo_id": ref.repo.id, "number": ref.number, "owner": ref.repo.owner, "name": ref.repo.name}
    with database.begin() as connection:
        known = set(connection.scalars(sa.select(dependencies.c.subject).where(its_rows)))
        if known == subjects:
            return set()
        connection.execute(dependencies.delete().where(its_rows))
        for subject in subjects:
            connection.execute(dependencies.insert().values(installation=installation, subject=subject, **row))
        confirm_claim(connection)
    return subjects - known


def dependents(database: sa.Engine, repo: Repo, subject: str) -> list[PullRef]:
    """List the repository's pull requests that depend on a subject, newest first."""
    numbers = sa.select(dependencies.c.number).where(
        dependencies.c.repo_id == repo.id, dependencies.c.subject == subject
    )
    with database.connect() as connection:
        return [PullRef(repo, number) for number in sorted(connection.scalars(numbers), reverse=True)]


def repos_with_dependents(database: sa.Engine, installation: int, subject: str) -> list[Repo]:
    repos = sa.select(dependencies.c.owner, dependencies.c.name, dependencies.c.repo_id).where(
        dependencies.c.installation == installation, dependencies.c.subject == subject
    )
    with database.connect() as connection:
        return [Repo(*row) for row in connection.execute(repos.distinct())]
