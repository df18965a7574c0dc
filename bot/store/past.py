"""Each repository's latest merged pull requests, with the notes that they hold."""

import json
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.model.past import PastChange
from bot.store.tables import past_changes, upsert

MOST_KEPT = 500

_CHANGE = TypeAdapter(PastChange)


def _newest_first(column: str, repo_id: int) -> sa.Select[Any]:
    return (
        sa.select(past_changes.c[column]).filter_by(repo_id=repo_id).order_by(sa.desc("merged_at"), sa.desc("number"))
    )


def load(database: sa.Engine, repo_id: int) -> list[PastChange]:
    """Read the repository's stored changes, newest first."""
    with database.connect() as connection:
        rows = connection.scalars(_newest_first("change", repo_id))
        return [_CHANGE.validate_python(json.loads(row)) for row in rows]


def save(database: sa.Engine, installation: int, repo_id: int, merged_at: str, change: PastChange) -> None:
    """Add the change, and drop the oldest ones past the limit."""
    values = {"installation": installation, "merged_at": merged_at, "change": json.dumps(asdict(change))}
    kept = _newest_first("number", repo_id).limit(MOST_KEPT)
    with database.begin() as connection:
        upsert(connection, past_changes, {"repo_id": repo_id, "number": change.number}, values)
        connection.execute(past_changes.delete().filter_by(repo_id=repo_id).where(past_changes.c.number.not_in(kept)))
