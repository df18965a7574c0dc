"""Storing a job, with the priority that it has in the queue and in the write budget."""

import time

from sqlalchemy import Connection

from bot.jobs.encoding import Rescan, Work, encode, lane, topic
from bot.model.tasks import Forget, MergeGroup, Priority, SyncHistory
from bot.store import jobs

# Many bots run under a user's account. Whoever does one thing to more pull requests than this is taken for one.
_MOST_PULLS_BY_HAND = 10
_BY_HAND_SECONDS = 300


def add_job(
    connection: Connection,
    delivery: str,
    installation: int,
    work: Work,
    *,
    receipt: str | None = None,
    cause: str | None = None,
    priority: Priority = Priority.BULK,
    delay: float = 0,
) -> bool:
    """Store a job. Returns False for a repeated delivery.

    `cause` says what a person did to ask for it. A job that another job asks for has that one's `priority`.
    """
    now = time.time()
    job_lane = lane(installation, work)
    if isinstance(work, MergeGroup):
        priority = Priority.MERGE_QUEUE
    elif isinstance(work, SyncHistory | Rescan | Forget):
        priority = Priority.BULK
    elif cause:
        others = jobs.count_other_lanes(connection, cause, job_lane, now - _BY_HAND_SECONDS, _MOST_PULLS_BY_HAND)
        priority = Priority.PERSON if others < _MOST_PULLS_BY_HAND else Priority.BULK
    job = jobs.NewJob(
        receipt, delivery, installation, job_lane, topic(work), encode(work), now, now + delay, priority, cause
    )
    return jobs.add(connection, job)
