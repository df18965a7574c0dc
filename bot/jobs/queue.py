"""The durable queue: the only module that speaks to DBOS.

A job is a row of the `jobs` table, stored in one transaction with a DBOS workflow: a turn for the job's lane. DBOS
spreads turns over the processes, runs one per lane at a time, and restarts those that were cut off. A turn works
through what its lane holds. The rows are there because DBOS alone lets a later command overtake one that waits.
"""

import asyncio
import time
import uuid
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Concatenate, ParamSpec, TypeVar

from dbos import DBOS, DBOSClient, DBOSConfig, DBOSPortableJSONSerializer, EnqueueOptions
from dbos import error as dbos_error
from sqlalchemy import Connection, Engine, event

from bot.jobs.encoding import Work, encode, lane, topic
from bot.jobs.webhook_priority import WebhookPriority
from bot.store import jobs
from bot.store.database import open_pool

# DBOS runs a workflow only under the version and name that stored it, so these outlive every release.
APPLICATION_VERSION = "1"
_APPLICATION, _QUEUE, _WORKFLOW = "relnote", "lanes", "turn"
_POLL_SECONDS = 0.25

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Queue:
    def __init__(self, database: Engine) -> None:
        self.database = database
        """The engine that reviews use. The queue has connections of its own."""
        self.webhook_priority = WebhookPriority()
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

    def transact(
        self,
        action: Callable[Concatenate[Connection, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Call `action` with a connection, in one transaction."""
        with self._pool.begin() as connection:
            return action(connection, *arguments, **keywords)

    async def transact_async(
        self,
        action: Callable[Concatenate[Connection, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        return await asyncio.to_thread(lambda: self.transact(action, *arguments, **keywords))

    def accept(self, delivery: str, installation: int, work: Work) -> bool:
        """Store a delivery's job. Returns False for a repeated delivery."""
        with self._webhook_pool.begin() as connection:
            stored = self.add(connection, delivery, installation, work, receipt=delivery)
        self.wake()
        return stored

    def backlog(self) -> jobs.Backlog:
        with self._webhook_pool.begin() as connection:
            return jobs.backlog(connection, time.time())

    def add(
        self,
        connection: Connection,
        delivery: str,
        installation: int,
        work: Work,
        *,
        receipt: str | None = None,
        delay: float = 0,
    ) -> bool:
        now = time.time()
        its_lane = lane(installation, work)
        job = jobs.NewJob(receipt, delivery, installation, its_lane, topic(work), encode(work), now, now + delay)
        stored = jobs.add(connection, job)
        if stored and not jobs.joins_another(connection, job):
            self.add_turn(connection, job.lane, job.due_at)
        return stored

    def add_turn(self, connection: Connection, lane: str, due_at: float) -> None:
        """Ask DBOS to have some process work through the lane, at `due_at` or as soon as it can."""
        options: EnqueueOptions = {
            "workflow_name": _WORKFLOW,
            "workflow_id": str(uuid.uuid4()),
            "app_version": APPLICATION_VERSION,
            "queue_name": _QUEUE,
            "queue_partition_key": lane,
        }
        delay = due_at - time.time()
        if delay > 0:
            # With this id, DBOS keeps one delayed turn however many are asked for.
            options |= {"delay_seconds": delay, "workflow_id": f"{lane}@{due_at!r}"}
        self._client.enqueue_in_transaction(connection, options, lane, due_at)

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
        DBOS(config=config)

        @DBOS.step(name="work")
        async def work(lane: str, due_at: float) -> None:
            await take_turn(lane, due_at)

        @DBOS.workflow(name=_WORKFLOW, max_recovery_attempts=10)
        async def turn(lane: str, due_at: float) -> None:
            if task := asyncio.current_task():
                task.add_done_callback(lambda _: self.wake())
            await work(lane, due_at)

        DBOS.launch()

    def listen(self, concurrency: int) -> None:
        DBOS.register_queue(
            _QUEUE, worker_concurrency=concurrency, partition_concurrency=1, polling_interval_sec=_POLL_SECONDS
        )

    def close(self, drain_seconds: int) -> None:
        DBOS.destroy(workflow_completion_timeout_sec=drain_seconds)

    def wake(self) -> None:
        try:
            DBOS.wake_queue(_QUEUE)
        except dbos_error.DBOSException:
            return  # Shutting down: the next process finds the turn.

    def busy_workers(self) -> set[str]:
        running = self._client.list_workflows(status="PENDING", load_input=False, load_output=False)
        return {turn.executor_id for turn in running if turn.executor_id}

    def attended_lanes(self) -> set[str]:
        """Return the lanes that have a turn waiting or running."""
        turns = self._client.list_workflows(status=["ENQUEUED", "PENDING"], load_input=False, load_output=False)
        return {turn.queue_partition_key for turn in turns if turn.queue_partition_key}

    def take_over(self, workers: set[str]) -> int:
        """Put these processes' turns back in the queue, and count them."""
        count = len(DBOS.recover_workflows(sorted(workers)))
        self.wake()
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
