"""Each repository's latest merged pull requests, with the notes that they hold."""

import json
from dataclasses import asdict

import sqlalchemy as sa

from bot.model.past import PastChange
from bot.store.database import metadata

past_changes = sa.Table(
    "past_changes",
    metadata,
    sa.Column("repo_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("installation", sa.BigInteger, nullable=False),
    sa.Column("merged_at", sa.Text, nullable=False),
    sa.Column("change", sa.Text, nullable=False),
)

MOST_KEPT = 500

_NEWEST_FIRST = (past_changes.c.merged_at.desc(), past_changes.c.number.desc())


def load(database: sa.Engine, repo_id: int) -> list[PastChange]:
    """Read the repository's stored changes, newest first."""
    query = sa.select(past_changes.c.change).where(past_changes.c.repo_id == repo_id).order_by(*_NEWEST_FIRST)
    with database.connect() as connection:
        return [PastChange.from_json(json.loads(row)) for row in connection.scalars(query)]


def save(database: sa.Engine, installation: int, repo_id: int, merged_at: str, change: PastChange) -> None:
    """Add the change, and drop the oldest ones past the limit."""
    its_rows = past_changes.delete().where(past_changes.c.repo_id == repo_id)
    kept = sa.select(past_changes.c.number).where(past_changes.c.repo_id == repo_id).order_by(*_NEWEST_FIRST)
    row = {"repo_id": repo_id, "number": change.number, "installation": installation, "merged_at": merged_at}
    with database.begin() as connection:
        connection.execute(its_rows.where(past_changes.c.number == change.number))
        connection.execute(past_changes.insert().values(change=json.dumps(asdict(change)), **row))
        connection.execute(its_rows.where(past_changes.c.number.not_in(kept.limit(MOST_KEPT))))
