"""Records that this process is alive, frees the lanes that nothing is working on, and deletes old rows."""

import fcntl
import logging
import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from bot.jobs import metrics
from bot.jobs.dispatcher import slots_for
from bot.jobs.queue import Queue, Turn
from bot.local.environment import Tuning
from bot.model.tasks import Priority
from bot.store import budgets, jobs, workers

log = logging.getLogger(__name__)

_BATCH = 500
_KEEP_TURNS_SECONDS = 3_600

Suspect = TypeVar("Suspect")


class Suspects(Generic[Suspect]):
    """Tells what is lasting from what only looked wrong for a moment."""

    def __init__(self, patience_seconds: float) -> None:
        self._patience_seconds = patience_seconds
        self._since: dict[Suspect, float] = {}

    def clear(self) -> None:
        self._since = {}

    def confirm(self, suspects: Iterable[Suspect]) -> set[Suspect]:
        """Take the present suspects, and return those that have been so at every call for long enough."""
        now = time.monotonic()
        self._since = {suspect: self._since.get(suspect, now) for suspect in suspects}
        return {suspect for suspect, since in self._since.items() if now - since >= self._patience_seconds}


class Heartbeat:
    def __init__(self, queue: Queue, worker: str, tuning: Tuning) -> None:
        takeover_seconds = tuning.takeover_seconds
        self._queue = queue
        self._worker = worker
        self._takeover_seconds = takeover_seconds
        self._last_beat: float | None = None
        self._judge_from = 0.0
        self._slots = slots_for(Priority.BULK, tuning.concurrency)
        self._idle_turns = Suspects[Turn](takeover_seconds / 3)
        self._idle_lanes = Suspects[str](takeover_seconds * 1.5)
        self.interval = takeover_seconds / 6
        self.stalled_lanes: set[str] = set()
        """Lanes that have had work due and no live run for too long, though this process had room."""

    def beat(self) -> None:
        try:
            self._queue.transact(workers.beat, self._worker, time.time())
        except SQLAlchemyError:
            self._idle_turns.clear()  # No turn can begin during an outage.
            raise
        now = time.monotonic()
        if self._last_beat is not None and now - self._last_beat > self._takeover_seconds / 2:
            # What silenced this process, such as a database outage, may have silenced the others.
            self._judge_from = now + self._takeover_seconds
            self._idle_turns.clear()
        self._last_beat = now

    def is_regular(self) -> bool:
        return self._last_beat is not None and time.monotonic() - self._last_beat < self._takeover_seconds

    def rescue(self) -> None:
        """Free every lane whose turn is not really running. DBOS would wait for it for ever."""
        turns = self._queue.turns()
        alive = self._queue.transact(workers.alive, time.time() - self._takeover_seconds)
        # Each process answers for its own turns.
        live = [turn for turn in turns if turn.id in self._queue.live_turns or turn.worker in alive - {self._worker}]
        self._find_stalled_lanes(live)
        if time.monotonic() >= self._judge_from:
            self._take_over({turn.worker for turn in turns if turn.worker} - alive - {self._worker})
        taken = {turn.lane for turn in turns if turn.worker}
        free_to_begin = [turn for turn in turns if turn.lane not in taken]
        self._replace_lost(free_to_begin + [turn for turn in turns if turn.worker == self._worker and turn not in live])

    def _take_over(self, dead: set[str]) -> None:
        count = self._queue.take_over(dead) if dead else 0
        if count:
            metrics.TAKEOVERS.inc(count)
            log.warning("Took over from processes that died.", extra={"workers": sorted(dead), "turns": count})

    def _replace_lost(self, idle: list[Turn]) -> None:
        """Cancel turns that never began, or whose end the database refused to record."""
        lost = self._idle_turns.confirm(idle)
        if lost:
            self._queue.cancel(lost)
            metrics.LOST_RUNS.inc(len(lost))
            log.warning("Replaced runs that were lost.", extra={"lanes": sorted({turn.lane for turn in lost})[:50]})

    def _find_stalled_lanes(self, live: list[Turn]) -> None:
        next_in_line: set[str] = set()
        # With no slot free the queue is only long.
        if len(self._queue.live_turns) < self._slots:
            next_in_line = set(self._queue.transact(jobs.due_lanes, time.time(), len(live) + self._slots))
        self.stalled_lanes = self._idle_lanes.confirm(next_in_line - {turn.lane for turn in live})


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
