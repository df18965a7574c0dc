"""Opening the database and its pools of connections, with its tables brought up to date."""

import os
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.local.environment import vanishing_disk
from bot.model.errors import UserError

_DRIVERS = {"postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg", "sqlite": "sqlite"}
_MIGRATION_LOCK = int.from_bytes(b"relnote")
MIGRATIONS = Path(__file__).with_name("migrations")
# Without these, a connection to a server that has vanished hangs for a quarter of an hour or more.
_NETWORK = {"connect_timeout": 3, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
_READ_ONLY = "25006"

OUTAGES = (OperationalError, InternalError, InterfaceError, PoolTimeout)
"""The errors of a database that is away, full, locked or read-only."""


def open_pool(url: URL, size: int, *, durable: bool) -> Engine:
    """Open a pool of connections.

    Without `durable`, a power cut can undo SQLite's last commits. For a job's progress, that only runs the job again.
    """
    if url.drivername != "sqlite":
        return postgres_pool(url, size)
    options = {"timeout": 30, "isolation_level": "IMMEDIATE"}
    engine = create_engine(url, pool_size=size, max_overflow=0, hide_parameters=True, connect_args=options)
    return on_connect(engine, "PRAGMA foreign_keys = ON", f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")


def postgres_pool(url: URL, size: int, overflow: int = 0) -> Engine:
    engine = create_engine(
        url, pool_size=size, max_overflow=overflow, hide_parameters=True, pool_pre_ping=True, connect_args=_NETWORK
    )
    event.listen(engine, "handle_error", _reconnect_if_read_only)
    # A machine that freezes or vanishes inside a transaction must not keep its locks.
    return on_connect(engine, "SET idle_in_transaction_session_timeout = '20s'")


def _reconnect_if_read_only(context: ExceptionContext) -> None:
    """Drop the pool's connections, which after a failover would stay with what is now a read-only standby."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def on_connect(engine: Engine, *statements: str) -> Engine:
    """Have the engine run these statements on each new connection."""

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        for statement in statements:
            connection.execute(statement)
        connection.commit()

    return engine


def database_url() -> str:
    return os.environ.get("DATABASE_URL") or "sqlite:///relnote.db"


def parse_url(url: str) -> URL:
    """Parse the URL and choose its driver. The error does not repeat the URL, which may hold a password."""
    try:
        parsed = make_url(url)
        return parsed.set(drivername=_DRIVERS[parsed.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise UserError("DATABASE_URL must look like sqlite:///FILE or postgresql://USER@HOST/NAME.") from None


def require_lasting(url: URL) -> None:
    """Raise UserError for a SQLite database that would be lost, or that cannot be written."""
    if url.drivername != "sqlite":
        return
    if not url.database or url.database == ":memory:":
        raise UserError("DATABASE_URL must name a file: jobs kept in memory would be lost.")
    if host := vanishing_disk():
        raise UserError(f"{host} erases a SQLite database at each restart. Set DATABASE_URL to a PostgreSQL database.")
    if reason := _why_unwritable(Path(url.database).absolute()):
        raise UserError(f"Cannot open the database: {reason}")


def _why_unwritable(path: Path) -> str | None:
    """Say what keeps SQLite from writing. It needs the folder too, for the files that it keeps beside the database."""
    if not path.parent.is_dir():
        return f"{path} is in a folder that does not exist. Create its folder, or set DATABASE_URL."
    if not os.access(path.parent, os.W_OK | os.X_OK):
        return f"the folder {path.parent} is read-only for this user. Mend that, or set DATABASE_URL."
    for file in (path, *(Path(f"{path}-{ending}") for ending in ("wal", "shm", "lock"))):
        if file.exists() and not os.access(file, os.W_OK):
            return f"{file} is read-only for this user. Mend that, or set DATABASE_URL."
    return None


def open_database(url: str) -> Engine:
    parsed = parse_url(url)
    if parsed.drivername == "sqlite":
        engine = create_engine(parsed, connect_args={"timeout": 8}, hide_parameters=True)
        on_connect(engine, "PRAGMA journal_mode=WAL")
    else:
        # Small hosted plans allow 20 connections in all, and the queue needs its own.
        engine = postgres_pool(parsed, 2, overflow=2)
    try:
        _migrate(engine)
    except DBAPIError as error:
        raise UserError(f"Cannot open the database: {str(error.orig).splitlines()[0]}") from None
    except CommandError:
        raise UserError("The database was written by a newer relnote. Upgrade relnote.") from None
    return engine


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        # Processes that start together must not migrate together.
        is_sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        )
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
