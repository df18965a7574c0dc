"""Starts, watches and stops the jobs of one process."""

import asyncio
import logging
import os
import socket
import threading
import time
import uuid
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress
from dataclasses import field
from typing import Any, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from bot.github.auth import App, AppKey, open_app
from bot.github.errors import ClockSkewed, GitHubError, Unauthorized
from bot.jobs import heartbeat
from bot.jobs.dispatcher import POLL_SECONDS, dispatch
from bot.jobs.encoding import Work
from bot.jobs.missed_events import catch_up
from bot.jobs.queue import Queue
from bot.jobs.runner import Runner
from bot.jobs.webhook_priority import DatabaseDown, TimedDatabaseCalls, first_line
from bot.llm.endpoint import ModelEndpoint
from bot.local.environment import AppCredentials, Tuning, load_credentials, read_tuning
from bot.model.values import value_class
from bot.store import jobs, workers
from bot.store.database import database_url, open_database, parse_url, require_lasting

log = logging.getLogger(__name__)

_ANSWER_SECONDS = 4
"""GitHub waits ten seconds for a webhook's answer."""
_RETRY_SECONDS = 1

Result = TypeVar("Result")


@value_class
class WorkerSettings:
    credentials: AppCredentials
    tuning: Tuning
    database_url: str = field(repr=False)
    model: ModelEndpoint | None = field(repr=False)

    @property
    def secrets(self) -> list[str]:
        """List the secrets for the log to hide. Very short ones are left out, as they would hide ordinary words."""
        keys = [value for name, value in os.environ.items() if name.startswith("RELNOTE_") and name.endswith("_KEY")]
        found = [self.credentials.webhook_secret, parse_url(self.database_url).password or "", *keys]
        return [secret for secret in found if len(secret) >= 8]


def read_settings(*, need_secret: bool) -> WorkerSettings:
    """Read the environment. Raises UserError for every mistake that can be found without calling GitHub."""
    credentials = load_credentials(need_secret=need_secret)
    AppKey(credentials.app_id, credentials.private_key).sign()
    settings = WorkerSettings(credentials, read_tuning(), database_url(), ModelEndpoint.from_environment())
    require_lasting(parse_url(settings.database_url))
    open_database(settings.database_url).dispose()
    return settings


class Worker:
    """Runs jobs on background threads. It starts them at once, so create it after any fork."""

    def __init__(self, settings: WorkerSettings) -> None:
        self.id = f"{socket.gethostname()}-{os.getpid()}-{uuid.uuid4().hex[:8]}"
        self._settings = settings
        self._queue = Queue(open_database(settings.database_url))
        self.webhook_priority = self._queue.webhook_priority
        self._heartbeat = heartbeat.Heartbeat(self._queue, self.id, settings.tuning)
        self._timed_calls = TimedDatabaseCalls(_ANSWER_SECONDS)
        self._loop = asyncio.new_event_loop()
        self._resources = AsyncExitStack()
        self._stopped = threading.Event()
        self._refusal: Unauthorized | None = None
        self._has_refused_delivery = False
        self._sweep_now = threading.Event()
        threading.Thread(target=self._loop.run_forever, name="jobs", daemon=True).start()
        self._app, self._runner = self._on_loop(self._start()).result()
        self._loop_seen_at = time.monotonic()
        self._loop.call_soon_threadsafe(self._tick)
        self._queue.listen(settings.tuning.concurrency)
        self._repeat(self._dispatch, POLL_SECONDS, self._queue.changed)
        self._repeat(self._keep_watch, self._heartbeat.interval)
        self._repeat(self._sweep, settings.tuning.sweep_seconds, self._sweep_now)
        log.info("Running jobs.", extra={"worker": self.id, "database": self._queue.database.dialect.name})

    def accept(self, delivery: str, installation: int, work: Work, cause: str | None = None) -> bool:
        """Store a delivery's job. Returns False for a repeated delivery."""
        try:
            return self._timed_calls.ask(lambda: self._queue.accept(delivery, installation, work, cause))
        except DatabaseDown:
            self._has_refused_delivery = True
            raise

    def backlog(self) -> jobs.Backlog:
        return self._timed_calls.ask(self._queue.backlog)

    @property
    def running(self) -> int:
        """Count the lanes that this process is working on."""
        return self._runner.running_turns

    def problems(self) -> list[str]:
        """List what keeps this process from running jobs."""
        found = [] if self._heartbeat.is_regular() else ["The heartbeat has stopped."]
        # A huge description can hold the loop for seconds, which is no reason to have the process restarted.
        if time.monotonic() - self._loop_seen_at > self._settings.tuning.takeover_seconds:
            found.append("The job loop is stuck.")
        if self._heartbeat.stalled_lanes:
            found.append("Jobs are due and nothing is running them.")
        if isinstance(self._refusal, ClockSkewed):
            found.append(str(self._refusal))
        elif self._refusal:
            found.append("GitHub refuses the App's id or private key.")
        return found

    def stop(self) -> None:
        """Let running jobs finish, for a while. What is left stays in the queue for another process."""
        self._runner.stopping = True
        log.info("Stopping.", extra={"running": self.running})
        self._queue.close(self._settings.tuning.drain_seconds)
        self._stopped.set()
        with suppress(TimeoutError):
            self._on_loop(self._cancel_jobs()).result(_ANSWER_SECONDS)
        with suppress(DatabaseDown):
            self._timed_calls.ask(lambda: self._queue.transact(workers.sign_off, self.id))
        log.info("Stopped.")

    async def _start(self) -> tuple[App, Runner]:
        app = await self._resources.enter_async_context(open_app(self._settings.credentials))
        runner = Runner(self._queue, app, self._settings.tuning, self._settings.model)
        self._resources.enter_context(heartbeat.share_sqlite_file(self._queue))
        self._heartbeat.beat()
        self._queue.launch(self.id, runner.take_turn)
        return app, runner

    async def _cancel_jobs(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._resources.aclose()

    def _tick(self) -> None:
        """Record that the job loop still turns, and ask it to do so again."""
        self._loop_seen_at = time.monotonic()
        self._loop.call_later(self._heartbeat.interval, self._tick)

    def _dispatch(self) -> None:
        if not self._runner.stopping:
            dispatch(self._queue, self.id, self._settings.tuning.concurrency)

    def _keep_watch(self) -> None:
        """Send a heartbeat, sweep soon after an outage, and free the lanes that are stuck."""
        self._heartbeat.beat()
        if self._has_refused_delivery:
            # The database takes writes again.
            self._has_refused_delivery = False
            self._sweep_now.set()
        if not self._runner.stopping:
            self._heartbeat.rescue()

    def _sweep(self) -> None:
        """Delete old rows, and queue the deliveries that were missed."""
        heartbeat.prune(self._queue, self._settings.tuning)
        try:
            self._on_loop(catch_up(self._app, self._settings.credentials.app_id, self._queue)).result()
        except GitHubError as error:
            self._refusal = error if isinstance(error, Unauthorized) else None
            log.warning("Cannot catch up with GitHub's deliveries: %s", error)
        else:
            self._refusal = None

    def _repeat(self, chore: Callable[[], None], seconds: float, sooner: threading.Event | None = None) -> None:
        """Do a chore on a thread of its own, every so many seconds, or when `sooner` is set."""

        def run() -> None:
            while not self._stopped.is_set():
                try:
                    chore()
                except SQLAlchemyError as error:
                    log.warning("The database does not answer: %s", first_line(error))
                    self._stopped.wait(_RETRY_SECONDS)
                except Exception:
                    if not self._runner.stopping:
                        log.exception("Upkeep failed, and will be tried again.")
                    self._stopped.wait(_RETRY_SECONDS)
                (sooner or self._stopped).wait(seconds)
                if sooner:
                    sooner.clear()

        threading.Thread(target=run, name=chore.__name__, daemon=True).start()

    def _on_loop(self, coroutine: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)
