"""The work that is waiting, and a receipt for each delivery that is finished.

A lane is a line of jobs that run one at a time: a pull request's, say. Jobs of a lane that share a topic merge into
one run. Jobs without a topic never merge and never overtake one another, however long the first has to wait.
"""

import uuid
from dataclasses import asdict
from typing import Literal

import sqlalchemy as sa

from bot.model.tasks import Priority
from bot.model.values import value_class
from bot.store.tables import jobs

_WAITING = jobs.c.state == "waiting"
_IN_LANE = _WAITING & (jobs.c.lane == sa.bindparam("wanted"))
_LANE_JOBS = sa.select(jobs.c.id, jobs.c.topic, jobs.c.due_at).where(_IN_LANE).order_by(jobs.c.id)
# A job without a topic may start only when it is the first such job of its lane.
_FIRST_IN_ORDER = sa.select(sa.func.min(jobs.c.id)).where(_WAITING, jobs.c.topic.is_(None)).group_by(jobs.c.lane)
_MAY_START = jobs.c.topic.is_not(None) | jobs.c.id.in_(_FIRST_IN_ORDER.correlate(None))
_MERGED = (jobs.c.topic == sa.bindparam("its_topic")) | (jobs.c.id == sa.bindparam("chosen"))
# Claims the chosen job and those of its topic, and clears any older claim on the rest of the lane.
_CLAIM = (
    jobs.update()
    .where(_IN_LANE)
    .values(claim=sa.case((_MERGED, sa.bindparam("token"))), starts=jobs.c.starts + sa.case((_MERGED, 1), else_=0))
    .returning(jobs)
)

_DUE = _WAITING & (jobs.c.due_at <= sa.bindparam("now"))
_ANY_DUE = sa.select(jobs.c.id).where(_DUE).limit(1)
_PRIORITY, _FIRST = sa.func.min(jobs.c.priority), sa.func.min(jobs.c.id)
_PLACE_IN_INSTALLATION = sa.func.row_number().over(partition_by=(jobs.c.installation, _PRIORITY), order_by=_FIRST)
_DUE_LANES = (
    sa.select(jobs.c.lane, _PRIORITY)
    .where(_DUE, _MAY_START)
    .group_by(jobs.c.lane, jobs.c.installation)
    .order_by(_PRIORITY, _PLACE_IN_INSTALLATION, _FIRST)
    .limit(sa.bindparam("most"))
)

# SQLite and PostgreSQL both accept this. A repeated delivery is dropped, unless its job had failed.
_ADD = sa.text("""
    INSERT INTO jobs (receipt, delivery, installation, lane, topic, task, state, attempts, starts,
        created_at, due_at, priority, cause)
    VALUES (:receipt, :delivery, :installation, :lane, :topic, :task, 'waiting', 0, 0,
        :created_at, :due_at, :priority, :cause)
    ON CONFLICT (receipt) DO UPDATE
    SET state = 'waiting', attempts = 0, starts = 0, installation = excluded.installation, lane = excluded.lane,
        topic = excluded.topic, task = excluded.task, created_at = excluded.created_at, due_at = excluded.due_at
    WHERE jobs.state = 'failed'
    RETURNING id
""")


@value_class
class NewJob:
    receipt: str | None
    """The delivery id, by which a repeat is recognised. None for a job that another job asked for."""
    delivery: str
    installation: int
    lane: str
    topic: str | None
    task: str
    created_at: float
    due_at: float
    priority: Priority
    cause: str | None
    """Who did what, where a person asked for the job."""


@value_class
class JobClaim:
    """The right to run some merged jobs. It lapses when anyone claims the same lane."""

    token: str
    lane: str
    installation: int
    deliveries: tuple[str, ...]
    tasks: tuple[str, ...]
    attempts: int
    """Earlier runs that ended in an error."""
    starts: int
    """Runs in a row that have not ended, this one included. More than one means that a process died."""
    created_at: float
    priority: Priority


class ClaimLapsed(BaseException):
    """Another process took this one for dead and claimed the lane. As with a cancellation, no job may catch it."""


@value_class
class Backlog:
    waiting: int
    oldest_seconds: float
    overdue_seconds: float
    """Like `oldest_seconds`, less the time that jobs were told to wait."""


def add(connection: sa.Connection, job: NewJob) -> bool:
    """Store a job. Returns False for a delivery that is already waiting or done."""
    if connection.execute(_ADD, {**asdict(job), "priority": job.priority.value}).first() is None:
        return False
    if job.topic is None:
        # It cannot overtake the jobs before it, so they become as urgent as it is.
        ahead = jobs.update().where(_IN_LANE, jobs.c.topic.is_(None), jobs.c.priority > job.priority.value)
        connection.execute(ahead, {"wanted": job.lane, "priority": job.priority.value, "due_at": job.due_at})
    return True


def count_other_lanes(connection: sa.Connection, cause: str, lane: str, since: float, most: int) -> int:
    """Count, up to `most`, the other lanes that have had a job of this cause since that time."""
    lanes = sa.select(jobs.c.lane).filter_by(cause=cause).where(jobs.c.created_at > since, jobs.c.lane != lane)
    return len(connection.execute(lanes.distinct().limit(most)).all())


def claim_next(connection: sa.Connection, lane: str, now: float) -> JobClaim | None:
    """Claim the lane's first job that is due and may start, with those that merge with it."""
    waiting = connection.execute(_LANE_JOBS, {"wanted": lane}).all()
    first_in_order = next((row for row in waiting if row.topic is None), None)
    free = (row for row in waiting if row.topic is not None or row is first_in_order)
    chosen = next((row for row in free if row.due_at <= now), None)
    if chosen is None:
        return None
    token = uuid.uuid4().hex
    changed = connection.execute(
        _CLAIM, {"wanted": lane, "its_topic": chosen.topic, "chosen": chosen.id, "token": token}
    )
    rows = sorted((row for row in changed if row.claim == token), key=lambda row: row.id)
    if not rows:
        return None
    newest = rows[-1]
    return JobClaim(
        token=token,
        lane=lane,
        installation=newest.installation,
        deliveries=tuple(dict.fromkeys(row.delivery for row in rows)),
        tasks=tuple(row.task for row in rows),
        attempts=newest.attempts,
        starts=max(row.starts for row in rows),
        created_at=newest.created_at,
        priority=Priority(min(row.priority for row in rows)),
    )


def _claimed(claim: JobClaim) -> sa.ColumnElement[bool]:
    return _WAITING & (jobs.c.lane == claim.lane) & (jobs.c.claim == claim.token)


def is_held(connection: sa.Connection, claim: JobClaim) -> bool:
    return connection.scalar(sa.select(jobs.c.id).where(_claimed(claim)).limit(1)) is not None


def under_claim(database: sa.Engine, claim: JobClaim) -> sa.Engine:
    """Return an engine that remembers the claim, for `confirm_claim` to check."""
    return database.execution_options(relnote_claim=claim)


def confirm_claim(connection: sa.Connection) -> None:
    """Raise `ClaimLapsed` if the job that uses this connection has lost its claim."""
    claim = connection.get_execution_options().get("relnote_claim")
    if claim and not is_held(connection, claim):
        raise ClaimLapsed


def _release(connection: sa.Connection, claim: JobClaim, **changes: object) -> bool:
    return connection.execute(jobs.update().where(_claimed(claim)).values(claim=None, **changes)).rowcount > 0


def finish(connection: sa.Connection, claim: JobClaim, state: Literal["done", "failed"]) -> bool:
    """Close the claimed jobs and erase what people wrote in them. Returns False if the claim has lapsed."""
    return _release(connection, claim, state=state, task="")


def postpone(connection: sa.Connection, claim: JobClaim, due_at: float, attempts: int) -> bool:
    """Put the claimed jobs back, to be run at that time. Returns False if the claim has lapsed."""
    return _release(connection, claim, due_at=due_at, attempts=attempts, starts=0)


def has_receipt(connection: sa.Connection, receipt: str) -> bool:
    return connection.scalar(sa.select(jobs.c.id).filter_by(receipt=receipt)) is not None


def has_due(connection: sa.Connection, now: float) -> bool:
    return connection.scalar(_ANY_DUE, {"now": now}) is not None


def due_lanes(connection: sa.Connection, now: float, most: int) -> dict[str, Priority]:
    """List the lanes with a job that may start: the most urgent first, and among equals each installation in turn."""
    return {lane: Priority(priority) for lane, priority in connection.execute(_DUE_LANES, {"now": now, "most": most})}


def backlog(connection: sa.Connection, now: float) -> Backlog:
    figures = sa.select(
        sa.func.count(), sa.func.min(jobs.c.created_at), sa.func.min(sa.case((_MAY_START, jobs.c.due_at)))
    )
    count, created_at, due_at = connection.execute(figures.where(_WAITING)).one()
    return Backlog(count, max(0.0, now - (created_at or now)), max(0.0, now - (due_at or now)))


def prune(connection: sa.Connection, before: float, most: int) -> int:
    old = sa.select(jobs.c.id).where(jobs.c.state.in_(("done", "failed")), jobs.c.due_at < before).limit(most)
    return connection.execute(jobs.delete().where(jobs.c.id.in_(old.correlate(None)))).rowcount
