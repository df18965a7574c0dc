"""Looking at a database without creating or upgrading anything in it."""

from pathlib import Path

import sqlalchemy as sa
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import DBAPIError

from bot.model.errors import UserError
from bot.model.values import value_class
from bot.store import jobs, workers
from bot.store.database import MIGRATIONS, parse_url, why_unwritable


@value_class
class Activity:
    backlog: jobs.Backlog
    processes: int


def inspect_database(address: str, now: float, alive_since: float) -> Activity | None:
    """Report the backlog and the live processes. None means that the tables are absent or not yet upgraded."""
    url = parse_url(address)
    is_file = url.drivername == "sqlite"
    if is_file and not _file_is_there(url.database):
        return None
    engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args={} if is_file else {"connect_timeout": 5})
    scripts = ScriptDirectory(str(MIGRATIONS))
    try:
        with engine.connect() as connection:
            migrations = MigrationContext.configure(connection, opts={"version_table": "relnote_version"})
            revision = migrations.get_current_revision()
            if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
                raise UserError("It was written by a newer relnote. Upgrade relnote.")
            if revision != scripts.get_current_head():
                return None
            return Activity(jobs.backlog(connection, now), len(workers.alive(connection, alive_since)))
    except DBAPIError as error:
        reason = str(error.orig).splitlines()[0].rstrip(".")
        raise UserError(f"Cannot open it: {reason}. Check DATABASE_URL, and that the database is running.") from None


def _file_is_there(name: str | None) -> bool:
    if not name or name == ":memory:":
        raise UserError("Jobs kept in memory would be lost. Name a file in DATABASE_URL.")
    if reason := why_unwritable(name):
        raise UserError(f"Cannot write to it: {reason}")
    return Path(name).exists()
