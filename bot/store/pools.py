"""Pools of connections. The queue's are apart from those of reviews, so that neither waits behind the other."""

from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

# Without these, a connection to a server that has vanished hangs for a quarter of an hour or more.
_NETWORK = {"connect_timeout": 3, "keepalives_idle": 10, "tcp_user_timeout": 15_000}


def open_pool(url: URL, size: int, *, durable: bool) -> Engine:
    """Without `durable`, a power cut can undo the last commits. For a job's progress, that only runs it again."""
    if url.drivername != "sqlite":
        return postgres_pool(url, size)
    options = {"timeout": 30, "isolation_level": "IMMEDIATE"}
    engine = create_engine(url, pool_size=size, max_overflow=0, hide_parameters=True, connect_args=options)
    return on_connect(engine, "PRAGMA foreign_keys = ON", f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")


def postgres_pool(url: URL, size: int, overflow: int = 0) -> Engine:
    engine = create_engine(
        url, pool_size=size, max_overflow=overflow, hide_parameters=True, pool_pre_ping=True, connect_args=_NETWORK
    )
    # A machine that freezes or vanishes inside a transaction must not keep its locks.
    return on_connect(engine, "SET idle_in_transaction_session_timeout = '20s'")


def on_connect(engine: Engine, *statements: str) -> Engine:
    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        for statement in statements:
            connection.execute(statement)
        connection.commit()

    return engine
