"""Looking at a database without creating or upgrading anything in it."""

import time
from pathlib import Path

import sqlalchemy as sa
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import DBAPIError

from bot.model.errors import UserError
from bot.model.values import value_class
from bot.store import jobs, workers
from bot.store.database import MIGRATIONS, database_url, parse_url, require_lasting


@value_class
class Activity:
    backlog: jobs.Backlog
    processes: int


def inspect_database(silence_seconds: float) -> Activity | None:
    """Report the backlog and the live processes. None means that the tables are absent or not yet upgraded.

    A process counts as alive unless it has been silent for `silence_seconds`.
    """
    url, now = parse_url(database_url()), time.time()
    require_lasting(url)
    is_file = url.drivername == "sqlite"
    if is_file and not Path(url.database or "").exists():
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
            return Activity(jobs.backlog(connection, now), len(workers.alive(connection, now - silence_seconds)))
    except DBAPIError as error:
        reason = str(error.orig).splitlines()[0].rstrip(".")
        raise UserError(f"Cannot open it: {reason}. Check DATABASE_URL, and that the database is running.") from None
