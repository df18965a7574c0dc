"""Empty databases of both kinds. PostgreSQL is the server at RELNOTE_TEST_POSTGRES_URL (see .ci/postgres)."""

import os
import uuid
from contextlib import contextmanager

import pytest

KINDS = ("sqlite", "postgres")


@contextmanager
def fresh_database(kind, folder):
    """The URL of an empty database."""
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'relnote.db'}"
        return
    if not (server := os.environ.get("RELNOTE_TEST_POSTGRES_URL")):
        pytest.skip("RELNOTE_TEST_POSTGRES_URL is not set")
    # Imported here, as every test run loads this module and most need no database.
    from sqlalchemy import NullPool, create_engine

    from bot.store.database import parse_url

    name = f"relnote_{uuid.uuid4().hex}"
    admin = create_engine(parse_url(server), isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield parse_url(server).set(drivername="postgresql", database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url(tmp_path):
    with fresh_database("postgres", tmp_path) as url:
        yield url


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path):
    """Runs the test once on each kind."""
    with fresh_database(request.param, tmp_path) as url:
        yield url
