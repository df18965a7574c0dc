"""Records that this process is alive, takes over the work of dead ones, and deletes old rows."""

import fcntl
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.jobs import metrics
from bot.jobs.queue import Queue
from bot.local.tuning import Tuning
from bot.store import budgets, jobs, workers

log = logging.getLogger(__name__)

_BATCH = 500
_KEEP_TURNS_SECONDS = 3_600


class Heartbeat:
    def __init__(self, queue: Queue, worker: str, takeover_seconds: float) -> None:
        self._queue = queue
        self._worker = worker
        self._takeover_seconds = takeover_seconds
        self._last_beat: float | None = None
        self._judge_from = 0.0
        self.interval = takeover_seconds / 6

    def beat(self) -> None:
        self._queue.transact(workers.beat, self._worker, time.time())
        now = time.monotonic()
        if self._last_beat is not None and now - self._last_beat > self._takeover_seconds / 2:
            # What silenced this process, such as a database outage, may have silenced the others.
            self._judge_from = now + self._takeover_seconds
        self._last_beat = now

    def is_regular(self) -> bool:
        return self._last_beat is not None and time.monotonic() - self._last_beat < self._takeover_seconds

    def rescue(self) -> None:
        """Take over from dead processes, and restart stalled lanes. DBOS does neither by itself."""
        cutoff = time.time() - self._takeover_seconds
        if time.monotonic() >= self._judge_from:
            dead = self._queue.busy_workers() - self._queue.transact(workers.alive, cutoff) - {self._worker}
            count = self._queue.take_over(dead) if dead else 0
            if count:
                metrics.TAKEOVERS.inc(count)
                log.warning("Took over from processes that died.", extra={"workers": sorted(dead), "turns": count})
        overdue = self._queue.transact(jobs.overdue_lanes, cutoff)
        if overdue:
            for lane in overdue - self._queue.attended_lanes():
                log.warning("A lane had jobs and no turn.", extra={"lane": lane})
                self._queue.transact(self._queue.add_turn, lane, 0)


@contextmanager
def share_sqlite_file(queue: Queue) -> Iterator[None]:
    """Hold a shared lock beside a SQLite file.

    A process that finds no other holder knows that the others are dead, and need not wait to take over.
    """
    if queue.database.dialect.name != "sqlite":
        yield
        return
    with Path(f"{queue.database.url.database}-lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            log.info("Another relnote process is using this SQLite file.")
        else:
            queue.transact(workers.prune, math.inf)
        fcntl.flock(lock, fcntl.LOCK_SH)
        yield


def prune(queue: Queue, tuning: Tuning) -> None:
    """Delete old rows, in transactions so small that no webhook waits behind one."""
    now = time.time()
    keep_seconds = tuning.keep_days * 86_400
    while queue.transact(jobs.prune, now - keep_seconds, _BATCH) == _BATCH:
        pass
    while queue.prune_turns(now - min(keep_seconds, _KEEP_TURNS_SECONDS), _BATCH) == _BATCH:
        pass
    queue.transact(budgets.prune, now)
    queue.transact(workers.prune, now - 10 * tuning.takeover_seconds)
