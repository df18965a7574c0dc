"""Which processes are alive, and how far GitHub's deliveries have been swept."""

import sqlalchemy as sa

from bot.store.tables import sweeps, upsert, workers


def beat(connection: sa.Connection, worker: str, now: float) -> None:
    upsert(connection, workers, {"id": worker}, {"seen_at": now})


def alive(connection: sa.Connection, since: float) -> set[str]:
    return set(connection.scalars(sa.select(workers.c.id).where(workers.c.seen_at >= since)))


def sign_off(connection: sa.Connection, worker: str) -> None:
    connection.execute(workers.delete().filter_by(id=worker))


def prune(connection: sa.Connection, before: float) -> None:
    connection.execute(workers.delete().where(workers.c.seen_at < before))


def last_sweep(connection: sa.Connection) -> float | None:
    swept_at: float | None = connection.scalar(sa.select(sweeps.c.swept_at))
    return swept_at


def record_sweep(connection: sa.Connection, swept_at: float) -> None:
    upsert(connection, sweeps, {"name": "deliveries"}, {"swept_at": swept_at})
