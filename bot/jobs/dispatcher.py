"""Decides which lanes get this process's free slots. DBOS alone would choose among them at random."""

import time

from bot.jobs.queue import Queue
from bot.model.tasks import Priority
from bot.store import jobs

POLL_SECONDS = 0.25
"""How soon work that another process stored is noticed."""


def slots_for(priority: Priority, concurrency: int) -> int:
    """Say how many slots may be busy once such a job has started. Bulk work leaves a quarter free for people."""
    return max(1, concurrency * 3 // 4) if priority is Priority.BULK else concurrency


def dispatch(queue: Queue, worker: str, concurrency: int) -> None:
    """Give a turn to each of the most urgent lanes that have work due and no turn, as far as there is room."""
    now = time.time()
    if not queue.transact(jobs.has_due, now):
        return
    turns = queue.turns()
    with_turn = {turn.lane for turn in turns}
    elsewhere = {turn.lane for turn in turns if turn.worker not in (None, worker)}
    busy = len(with_turn - elsewhere)
    if busy >= concurrency:
        return
    chosen: list[str] = []
    for lane, priority in queue.transact(jobs.due_lanes, now, len(with_turn) + concurrency).items():
        if lane not in with_turn and busy + len(chosen) < slots_for(priority, concurrency):
            chosen.append(lane)
    if chosen:
        queue.start_turns(chosen, now)
