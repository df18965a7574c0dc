"""The durable queue: the only module that speaks to DBOS.

A job is a row of the `jobs` table. When a lane's jobs are due and a process has room, the dispatcher asks for a DBOS
workflow: a turn for that lane. DBOS runs one turn per lane at a time, over all processes. A turn works through what
its lane holds. The rows are the truth, so a turn that is lost is simply replaced.
"""

import asyncio
import threading
import time
import uuid
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import TypeVar, TypeVarTuple

from dbos import DBOS, DBOSClient, DBOSConfig, DBOSPortableJSONSerializer, EnqueueOptions
from dbos import error as dbos_error
from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import DBAPIError

from bot.jobs.admission import add_job
from bot.jobs.encoding import Work
from bot.jobs.webhook_priority import WebhookPriority
from bot.model.values import value_class
from bot.store import jobs
from bot.store.database import open_pool

# DBOS runs a workflow only under the version and name that stored it, so these outlive every release.
APPLICATION_VERSION = "1"
_APPLICATION, _QUEUE, _WORKFLOW = "relnote", "lanes", "turn"
_POLL_SECONDS = 0.25

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


@value_class
class Turn:
    id: str
    lane: str
    worker: str | None
    """The process that has taken it, if one has."""


class Queue:
    def __init__(self, database: Engine) -> None:
        self.database = database
        """The engine that reviews use. The queue has connections of its own."""
        self.webhook_priority = WebhookPriority()
        self.changed = threading.Event()
        """Set when there may be new work, or room for it."""
        self.live_turns: set[str | None] = set()
        """The ids of the turns that really run in this process, whatever DBOS has recorded."""
        self._workflows: set[asyncio.Task[object]] = set()
        # SQLite has one writer at a time, and a pool is a better place to wait than its sleeping lock.
        size = 1 if database.dialect.name == "sqlite" else 3
        self._pool = open_pool(database.url, size, durable=False)
        self._webhook_pool = open_pool(database.url, min(size, 2), durable=True)
        for engine in (database, self._pool):
            event.listen(engine, "checkout", lambda *_: self.webhook_priority.wait_for_webhooks())
        self._client = DBOSClient(
            system_database_engine=self._pool,
            serializer=DBOSPortableJSONSerializer(),
            application_name=_APPLICATION,
            retry_connection_errors=False,
            lazy=True,
        )

    def transact(self, action: Callable[[Connection, *Arguments], Result], *arguments: *Arguments) -> Result:
        """Call `action` with a connection, in one transaction."""
        with self._pool.begin() as connection:
            return action(connection, *arguments)

    async def transact_async(
        self, action: Callable[[Connection, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        return await asyncio.to_thread(lambda: self.transact(action, *arguments))

    def accept(self, delivery: str, installation: int, work: Work, cause: str | None = None) -> bool:
        """Store a delivery's job. Returns False for a repeated delivery."""

        def store() -> bool:
            with self._webhook_pool.begin() as connection:
                return add_job(connection, delivery, installation, work, receipt=delivery, cause=cause)

        try:
            stored = store()
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
            stored = store()  # That connection was from before a failover.
        self.changed.set()
        return stored

    def backlog(self) -> jobs.Backlog:
        with self._webhook_pool.begin() as connection:
            return jobs.backlog(connection, time.time())

    def start_turns(self, lanes: Iterable[str], now: float) -> None:
        """Ask DBOS to have some process work through each lane."""
        with self._pool.begin() as connection:
            for lane in lanes:
                options: EnqueueOptions = {
                    "workflow_name": _WORKFLOW,
                    "workflow_id": str(uuid.uuid4()),
                    "app_version": APPLICATION_VERSION,
                    "queue_name": _QUEUE,
                    "queue_partition_key": lane,
                }
                self._client.enqueue_in_transaction(connection, options, lane, now)
        self._wake()

    def launch(self, worker: str, take_turn: Callable[[str, float], Awaitable[None]]) -> None:
        """Start DBOS under an id that no other process has. Turns run on the caller's event loop."""
        config: DBOSConfig = {
            "name": _APPLICATION,
            "application_version": APPLICATION_VERSION,
            "executor_id": worker,
            "system_database_url": self._pool.url.render_as_string(),
            "system_database_engine": self._pool,
            "serializer": DBOSPortableJSONSerializer(),
            "use_listen_notify": False,
            "log_level": "WARNING",
        }
        engine = DBOS(config=config)

        @DBOS.step(name="work")
        async def work(lane: str, due_at: float) -> None:
            turn_id = DBOS.workflow_id
            self.live_turns.add(turn_id)
            try:
                await take_turn(lane, due_at)
            finally:
                self.live_turns.discard(turn_id)

        @DBOS.workflow(name=_WORKFLOW, max_recovery_attempts=10)
        async def turn(lane: str, due_at: float) -> None:
            if task := asyncio.current_task():
                self._workflows.add(task)
                task.add_done_callback(self._turn_ended)
            await work(lane, due_at)

        DBOS.launch()
        # DBOS has no setting for this. After an outage it would sleep for up to 90 s, holding its lanes and slots.
        engine._sys_db._retry_connection_errors = False

    def listen(self, concurrency: int) -> None:
        DBOS.register_queue(
            _QUEUE, worker_concurrency=concurrency, partition_concurrency=1, polling_interval_sec=_POLL_SECONDS
        )

    def close(self, drain_seconds: int) -> None:
        """Stop DBOS, giving it this long if a turn is running or its end is not yet recorded."""
        DBOS.destroy(workflow_completion_timeout_sec=drain_seconds if self._workflows else 0)

    def _turn_ended(self, task: asyncio.Task[object]) -> None:
        self._workflows.discard(task)
        self._wake()
        self.changed.set()

    def _wake(self) -> None:
        with suppress(dbos_error.DBOSException):  # DBOS is shutting down, and the next process finds the turn.
            DBOS.wake_queue(_QUEUE)

    def turns(self) -> list[Turn]:
        """List the turns that DBOS has as waiting or running."""
        found = self._client.list_workflows(status=["ENQUEUED", "PENDING"], load_input=False, load_output=False)
        return [
            Turn(run.workflow_id, run.queue_partition_key or "", run.executor_id if run.status == "PENDING" else None)
            for run in found
        ]

    def cancel(self, turns: Iterable[Turn]) -> None:
        """Free these turns' lanes for new turns."""
        self._client.cancel_workflows([turn.id for turn in turns])
        self.changed.set()

    def take_over(self, workers: set[str]) -> int:
        """Put these processes' turns back in the queue, and count them."""
        count = len(DBOS.recover_workflows(sorted(workers)))
        self._wake()
        return count

    def prune_turns(self, before: float, most: int) -> int:
        finished = self._client.list_workflows(
            status=["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"],
            end_time=datetime.fromtimestamp(before, UTC).isoformat(),
            limit=most,
            load_input=False,
            load_output=False,
        )
        if finished:
            self._client.delete_workflows([turn.workflow_id for turn in finished])
        return len(finished)
