"""Looking into a running deployment's database, and making it refuse writes."""

import os
from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine, text

from bot.store.database import parse_url


def _url(deployment):
    return parse_url(deployment.settings.get("DATABASE_URL") or f"sqlite:///{deployment.folder / 'relnote.db'}")


def query(deployment, statement, **values):
    """`{dbos}` stands for the schema of DBOS's tables."""
    url = _url(deployment)
    schema = "main" if url.drivername == "sqlite" else "dbos"
    with create_engine(url, poolclass=NullPool).begin() as connection:
        result = connection.execute(text(statement.replace("{dbos}", schema)), values)
        return result.all() if result.returns_rows else None


def writes_refused(deployment):
    """A context in which reads work and writes fail, as on a full disk or after a failover to a standby."""
    if _url(deployment).drivername != "sqlite":
        return _read_only_postgres(_url(deployment).database)
    tables = query(deployment, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return sqlite_tables_refusing(deployment, *(name for (name,) in tables))


@contextmanager
def sqlite_tables_refusing(deployment, *tables):
    """The overflow raises OperationalError, as a full disk does."""
    triggers = {f"refuse_{verb}_{it}": f"{verb} ON {it}" for it in tables for verb in ("INSERT", "UPDATE", "DELETE")}
    engine = create_engine(_url(deployment), poolclass=NullPool, connect_args={"timeout": 30})

    def run(statements):
        with engine.begin() as connection:
            for statement in ("BEGIN IMMEDIATE", *statements):
                connection.exec_driver_sql(statement)

    run(f"CREATE TRIGGER {name} BEFORE {when} BEGIN SELECT abs({-(2**63)}); END" for name, when in triggers.items())
    yield
    run(f"DROP TRIGGER {name}" for name in triggers)


@contextmanager
def _read_only_postgres(name):
    """Connections that are made meanwhile stay read-only afterwards, as those to a demoted server do."""
    server = parse_url(os.environ["RELNOTE_TEST_POSTGRES_URL"])
    with create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as admin:
        admin.exec_driver_sql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        admin.exec_driver_sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
        yield
        admin.exec_driver_sql(f"ALTER DATABASE {name} RESET default_transaction_read_only")
