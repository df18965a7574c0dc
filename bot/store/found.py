"""The settings that were found on each repository's default branch, kept until the next push there."""

import json
from dataclasses import asdict

import sqlalchemy as sa

from bot.settings.found import Found
from bot.store.tables import found_settings, upsert


def load_found(database: sa.Engine, repo_id: int) -> Found | None:
    with database.connect() as connection:
        stored = connection.scalar(sa.select(found_settings.c.found).filter_by(repo_id=repo_id))
    return None if stored is None else Found(**json.loads(stored))


def save_found(database: sa.Engine, installation: int, repo_id: int, found: Found) -> None:
    stored = json.dumps(asdict(found), default=str)
    with database.begin() as connection:
        upsert(connection, found_settings, {"repo_id": repo_id}, {"installation": installation, "found": stored})
