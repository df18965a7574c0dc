"""Connections for the queue, apart from those of reviews, so that neither waits behind the other."""

from typing import Any

from sqlalchemy import URL, Engine, create_engine, event


def open_pool(url: URL, size: int, *, durable: bool) -> Engine:
    """Without `durable`, a power cut can undo the last commits. For a job's progress, that only runs it again."""
    options: dict[str, Any]
    if url.drivername == "sqlite":
        options = {"connect_args": {"timeout": 30, "isolation_level": "IMMEDIATE"}}
        settings = ["PRAGMA foreign_keys = ON", f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}"]
    else:
        network = {"connect_timeout": 3, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
        options = {"connect_args": network, "pool_pre_ping": True}
        # A process that freezes inside a transaction must not keep its locks.
        settings = ["SET idle_in_transaction_session_timeout = '20s'"]
    engine = create_engine(url, pool_size=size, max_overflow=0, hide_parameters=True, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        for setting in settings:
            connection.execute(setting)
        connection.commit()

    return engine
