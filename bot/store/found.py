"""The settings that were found on each repository's default branch, kept until the next push there."""

import json
from dataclasses import asdict

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.settings.found import Found
from bot.store.database import metadata

found_settings = sa.Table(
    "found_settings",
    metadata,
    sa.Column("repo_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("installation", sa.BigInteger, nullable=False),
    sa.Column("found", sa.Text, nullable=False),
)


def load_found(database: sa.Engine, repo_id: int) -> Found | None:
    with database.connect() as connection:
        stored = connection.scalar(sa.select(found_settings.c.found).where(found_settings.c.repo_id == repo_id))
    return None if stored is None else Found(**json.loads(stored))


def save_found(database: sa.Engine, installation: int, repo_id: int, found: Found) -> None:
    insert = sqlite.insert if database.dialect.name == "sqlite" else postgresql.insert
    values = {"installation": installation, "found": json.dumps(asdict(found), default=str)}
    row = insert(found_settings).values(repo_id=repo_id, **values)
    with database.begin() as connection:
        connection.execute(row.on_conflict_do_update(index_elements=["repo_id"], set_=values))
