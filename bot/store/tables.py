"""The tables, as queries see them. Their keys, indexes and defaults are stated once, in the migrations."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

_SQL_TYPES: dict[type, Any] = {int: sa.BigInteger, float: sa.Double, str: sa.Text, bool: sa.Boolean, object: sa.JSON}


def _table(name: str, /, **columns: type) -> sa.TableClause:
    """Name a table and what its columns hold. An `object` is stored as JSON."""
    return sa.table(name, *(sa.column(column, _SQL_TYPES[kind]) for column, kind in columns.items()))


jobs = _table(
    "jobs",
    id=int,
    receipt=str,
    delivery=str,
    installation=int,
    lane=str,
    topic=str,
    task=str,
    state=str,
    claim=str,
    attempts=int,
    starts=int,
    created_at=float,
    due_at=float,
    priority=int,
    cause=str,
)
workers = _table("workers", id=str, seen_at=float)
sweeps = _table("sweeps", name=str, swept_at=float)
pauses = _table("pauses", installation=int, began_at=float, ends_at=float)
writes = _table("writes", installation=int, sent_at=float)

ledgers = _table("ledgers", repo_id=int, number=int, installation=int, ledger=str)
dependencies = _table("dependencies", repo_id=int, number=int, subject=str, installation=int, owner=str, name=str)
found_settings = _table("found_settings", repo_id=int, installation=int, found=str)
past_changes = _table("past_changes", repo_id=int, number=int, installation=int, merged_at=str, change=str)

histories = _table("histories", repo_id=int, installation=int, revision=str, synced_at=float)
sources = _table("note_sources", repo_id=int, name=str, version=str, release=str, dated=str, overrides=object)
notes = _table(
    "notes",
    repo_id=int,
    source=str,
    position=int,
    text=str,
    pr=int,
    ids=object,
    author=str,
    releases=object,
    kind=str,
    sigs=object,
    action_required=bool,
    ends_after_reference=bool,
)


def upsert(
    connection: sa.Connection, table: sa.TableClause, key: dict[str, Any], values: dict[str, Any], **first: Any
) -> None:
    """Set these values in the row that has this primary key. If there is none, add it, with the `first` values too."""
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    row = insert(table).values(key | values | first)
    connection.execute(row.on_conflict_do_update(index_elements=key, set_=values))


def forget_pulls_and_settings(database: sa.Engine, installation: int, repo_ids: Collection[int] | None) -> None:
    """Delete all but the notes of these repositories of the installation, or with None of all its repositories."""
    for table in (past_changes, ledgers, dependencies, found_settings):
        chosen = table.delete().filter_by(installation=installation)
        with database.begin() as connection:
            connection.execute(chosen if repo_ids is None else chosen.where(table.c.repo_id.in_(repo_ids)))
