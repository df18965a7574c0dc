"""Which processes are alive, and how far GitHub's deliveries have been swept."""

import sqlalchemy as sa

from bot.store.database import metadata

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seen_at", sa.Double, nullable=False),
)
sweeps = sa.Table(
    "sweeps",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("swept_at", sa.Double, nullable=False),
)
_BEAT = sa.text("INSERT INTO workers VALUES (:id, :now) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at")
_SWEPT = sa.text(
    "INSERT INTO sweeps VALUES ('deliveries', :at) ON CONFLICT (name) DO UPDATE SET swept_at = excluded.swept_at"
)


def beat(connection: sa.Connection, worker: str, now: float) -> None:
    connection.execute(_BEAT, {"id": worker, "now": now})


def alive(connection: sa.Connection, since: float) -> set[str]:
    return set(connection.scalars(sa.select(workers.c.id).where(workers.c.seen_at >= since)))


def sign_off(connection: sa.Connection, worker: str) -> None:
    connection.execute(workers.delete().where(workers.c.id == worker))


def prune(connection: sa.Connection, before: float) -> None:
    connection.execute(workers.delete().where(workers.c.seen_at < before))


def last_sweep(connection: sa.Connection) -> float | None:
    swept_at: float | None = connection.scalar(sa.select(sweeps.c.swept_at))
    return swept_at


def record_sweep(connection: sa.Connection, swept_at: float) -> None:
    connection.execute(_SWEPT, {"at": swept_at})
