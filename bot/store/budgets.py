"""What each installation has written lately, and whether GitHub has told it to pause. All processes share this."""

from collections.abc import Mapping

import sqlalchemy as sa

from bot.store.tables import pauses, writes

_HOUR = 3_600
# Locks the installation's row, making it if need be. The update changes nothing.
_LOCK = sa.text("""
    INSERT INTO pauses VALUES (:installation, 0, 0)
    ON CONFLICT (installation) DO UPDATE SET ends_at = pauses.ends_at
    RETURNING began_at, ends_at
""")

Limits = Mapping[int, int]
"""The most writes in any window of so many seconds."""


def wait(connection: sa.Connection, installation: int, limits: Limits, now: float) -> float:
    """Return the seconds until the installation may write."""
    free_at = connection.scalar(sa.select(pauses.c.ends_at).filter_by(installation=installation)) or 0.0
    newest_first = sa.select(writes.c.sent_at).filter_by(installation=installation).order_by(writes.c.sent_at.desc())
    for seconds, most in limits.items():
        # A window is full if it has a write this far back, and has room again once that one has left it.
        if oldest := connection.scalar(newest_first.where(writes.c.sent_at > now - seconds).offset(most - 1).limit(1)):
            free_at = max(free_at, oldest + seconds)
    return max(0.0, free_at - now)


def spend(connection: sa.Connection, installation: int, limits: Limits, now: float) -> float:
    """Count one write and return 0, or return the seconds to wait for it."""
    if not limits:
        return wait(connection, installation, limits, now)
    connection.execute(_LOCK, {"installation": installation}).one()
    seconds = wait(connection, installation, limits, now)
    if not seconds:
        connection.execute(writes.insert(), {"installation": installation, "sent_at": now})
    return seconds


def pause(connection: sa.Connection, installation: int, seconds: float, now: float, growing: bool) -> None:
    """Pause an installation's writes. With `growing`, a pause that comes soon after another lasts twice as long."""
    began_at, ends_at = connection.execute(_LOCK, {"installation": installation}).one()
    last_length = ends_at - began_at
    if growing and 0 <= now - ends_at < last_length:
        seconds = max(seconds, min(2 * last_length, _HOUR))
    if now + seconds > ends_at:
        longer = pauses.update().values(began_at=now, ends_at=now + seconds)
        connection.execute(longer.filter_by(installation=installation))


def prune(connection: sa.Connection, now: float) -> None:
    connection.execute(writes.delete().where(writes.c.sent_at < now - _HOUR))
    connection.execute(pauses.delete().where(pauses.c.ends_at < now - _HOUR))
