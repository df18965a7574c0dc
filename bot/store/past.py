"""Each repository's latest merged pull requests, with the notes that they hold."""

import json
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.model.past import PastChange
from bot.store.database import key_column, metadata, required_column, upsert

past_changes = sa.Table(
    "past_changes",
    metadata,
    key_column("repo_id"),
    key_column("number", sa.Integer),
    required_column("installation", sa.BigInteger),
    required_column("merged_at", sa.Text),
    required_column("change", sa.Text),
)

MOST_KEPT = 500

_CHANGE = TypeAdapter(PastChange)


def _newest_first(column: sa.Column[Any], repo_id: int) -> sa.Select[Any]:
    return sa.select(column).filter_by(repo_id=repo_id).order_by(sa.desc("merged_at"), sa.desc("number"))


def load(database: sa.Engine, repo_id: int) -> list[PastChange]:
    """Read the repository's stored changes, newest first."""
    with database.connect() as connection:
        rows = connection.scalars(_newest_first(past_changes.c.change, repo_id))
        return [_CHANGE.validate_python(json.loads(row)) for row in rows]


def save(database: sa.Engine, installation: int, repo_id: int, merged_at: str, change: PastChange) -> None:
    """Add the change, and drop the oldest ones past the limit."""
    key, stored = {"repo_id": repo_id, "number": change.number}, json.dumps(asdict(change))
    kept = _newest_first(past_changes.c.number, repo_id).limit(MOST_KEPT)
    with database.begin() as connection:
        upsert(connection, past_changes, key, installation=installation, merged_at=merged_at, change=stored)
        connection.execute(past_changes.delete().filter_by(repo_id=repo_id).where(past_changes.c.number.not_in(kept)))
