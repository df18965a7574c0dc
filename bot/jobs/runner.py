"""A lane's turn: running its jobs one by one, and settling what becomes of each."""

import asyncio
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from bot.github.auth import App
from bot.github.errors import Forbidden, NotFound, RateLimited
from bot.jobs import lookups, metrics, retries
from bot.jobs.encoding import RerunSuite, Rescan, UnknownWork, Work, decode, merge
from bot.jobs.logs import log_context
from bot.jobs.queue import Queue
from bot.jobs.rate_limits import Pacer
from bot.llm.endpoint import ModelEndpoint
from bot.local.tuning import Tuning
from bot.model.errors import UserError
from bot.model.tasks import Comment, Forget, PullTask, Refresh, Task
from bot.service.apply import StaleRead
from bot.service.history_store import Histories
from bot.service.tasks import Services, perform, report_failure
from bot.store import budgets, jobs
from bot.store.jobs import Claim, ClaimLapsed

log = logging.getLogger(__name__)

_MOST_STARTS = 6
_STALE_ATTEMPTS = 5
_WRITES_PER_RESCANNED_PULL = 4
"""One more than a pull request can need, so that a rescan leaves room for live events."""


@dataclass(frozen=True, slots=True)
class Outcome:
    name: Literal["done", "retried", "limited", "refused", "failed"]
    error: Exception | None = None
    delay: float = 0
    following: Sequence[tuple[Task, float]] = ()
    """Further tasks, each with its delay."""


class KeepsCrashing(UserError):
    pass


class Runner:
    def __init__(self, queue: Queue, app: App, tuning: Tuning, model: ModelEndpoint | None) -> None:
        self._queue = queue
        self._app = app
        self._tuning = tuning
        self._model = model
        self._histories = Histories(queue.database)
        self.turns = 0
        """How many are under way."""
        self.stopping = False

    async def take_turn(self, lane: str, due_at: float) -> None:
        self.turns += 1
        try:
            while claimed := await self._queue.transact_async(self._claim, lane, due_at):
                await self._run(*claimed)
        except ClaimLapsed:
            log.warning("Another process has taken this lane over.", extra={"lane": lane})
        except Exception:
            log.exception("A turn was cut short. Its jobs stay in the queue.", extra={"lane": lane})
        finally:
            self.turns -= 1

    def _claim(self, connection: Connection, lane: str, due_at: float) -> tuple[Claim, float] | None:
        """The next job, and the seconds that its installation must wait."""
        if self.stopping:
            self._queue.add_turn(connection, lane, 0)
            return None
        now = time.time()
        found = jobs.claim_next(connection, lane, max(now, due_at))
        if isinstance(found, Claim):
            return found, budgets.wait(connection, found.installation, self._tuning.write_limits, now)
        if found is not None:
            self._queue.add_turn(connection, lane, found)
        return None

    async def _run(self, claim: Claim, wait: float) -> None:
        started = time.monotonic()
        with log_context(delivery=claim.deliveries[-1], installation=claim.installation, lane=claim.lane):
            try:
                work = merge([decode(task) for task in claim.tasks])
            except UnknownWork as error:
                await self._conclude(claim, "unknown", self._judge(claim, error), started)
                return
            with log_context(**({"pull": str(work.pull)} if isinstance(work, PullTask) else {})):
                outcome = await self._attempt(claim, work, wait)
                await self._conclude(claim, work.kind, outcome, started)

    async def _attempt(self, claim: Claim, work: Work, wait: float) -> Outcome:
        if wait and not isinstance(work, Forget):
            # Reading would be wasted. The longer a job has waited, the less often it asks.
            age = time.time() - claim.created_at
            return Outcome("limited", delay=retries.spread(max(wait, min(age / 4, 300))))
        pacer = Pacer(self._queue, claim, self._tuning.write_limits)
        try:
            if claim.starts > _MOST_STARTS:
                raise KeepsCrashing(f"The job was cut off {_MOST_STARTS} times in a row.")
            async with asyncio.timeout(self._tuning.job_seconds):
                return Outcome("done", following=await self._perform(claim, work, await self._services(claim, pacer)))
        except Exception as error:
            outcome = self._judge(claim, error)
        # A refused write would only be refused again; and if it was the comment, the check is already right.
        if outcome.name == "failed" or (outcome.name == "refused" and not pacer.has_written):
            return await self._report(claim, work, pacer, outcome)
        return outcome

    async def _services(self, claim: Claim, pacer: Pacer) -> Services:
        api = self._app.installation(claim.installation, pacer)
        identity = await self._app.identity()
        database = jobs.under_claim(self._queue.database, claim)
        return Services(api, claim.installation, identity, database, self._histories, self._model)

    async def _perform(self, claim: Claim, work: Work, services: Services) -> list[tuple[Task, float]]:
        match work:
            case Rescan():
                hourly = self._tuning.writes_per_hour
                spacing = 3_600 * _WRITES_PER_RESCANNED_PULL / hourly if hourly else 0
                missed = await lookups.missed_refreshes(work, services.api)
                return [(refresh, place * spacing) for place, refresh in enumerate(missed)]
            case RerunSuite():
                return [(task, 0) for task in await lookups.reruns(work, services.api, services.app.id)]
            case Comment() if work.sender.login == services.app.login:
                return []
        try:
            following = await perform(work, services)
        except StaleRead:
            if not isinstance(work, Refresh) or claim.attempts + 1 < min(_STALE_ATTEMPTS, self._tuning.attempts):
                raise
            # No replica lags this long, so it is the event's time that is wrong.
            following = await perform(Refresh(work.pull), services)
        return [(task, 0) for task in following]

    def _judge(self, claim: Claim, error: Exception) -> Outcome:
        delay = retries.retry_delay(error, claim.attempts + 1, self._tuning.attempts)
        if delay is None or retries.is_too_old(claim.created_at):
            return Outcome("refused" if isinstance(error, Forbidden | NotFound) else "failed", error)
        return Outcome("limited" if isinstance(error, RateLimited) else "retried", error, delay)

    async def _report(self, claim: Claim, work: Work, pacer: Pacer, outcome: Outcome) -> Outcome:
        if not isinstance(work, PullTask):
            return outcome
        try:
            async with asyncio.timeout(self._tuning.job_seconds):
                await report_failure(work, await self._services(claim, pacer))
        except Exception as error:
            if retries.is_passing(error) and not retries.is_too_old(claim.created_at):
                # GitHub is out of reach altogether. Giving up now would leave a required check missing.
                return Outcome("retried", outcome.error, retries.backoff(claim.attempts + 1))
            log.warning("The failure cannot be shown on the pull request: %s", error)
        return outcome

    async def _conclude(self, claim: Claim, kind: str, outcome: Outcome, started: float) -> None:
        await self._queue.transact_async(self._settle, claim, outcome)
        if outcome.following:
            self._queue.wake()
        metrics.JOBS.labels(kind, outcome.name).inc()
        if outcome.name == "done":
            metrics.JOB_DELAY.observe(time.time() - claim.created_at)
        fields: dict[str, object] = {"kind": kind, "outcome": outcome.name, "attempt": claim.attempts + 1}
        fields["seconds"] = round(time.monotonic() - started, 3)
        if len(claim.deliveries) > 1:
            fields["merged"] = claim.deliveries[-51:-1]
        if outcome.delay:
            fields["retry_in"] = round(outcome.delay, 1)
        if error := outcome.error:
            fields["error"] = f"{type(error).__name__}: {error}"
        level = {"done": logging.INFO, "limited": logging.INFO, "failed": logging.ERROR}.get(outcome.name)
        bug = error if error and retries.is_bug(error) else None
        log.log(level or logging.WARNING, "Job %s.", outcome.name, extra=fields, exc_info=bug)

    def _settle(self, connection: Connection, claim: Claim, outcome: Outcome) -> None:
        if outcome.delay:
            attempts = claim.attempts + (outcome.name == "retried")
            held = jobs.postpone(connection, claim, time.time() + outcome.delay, attempts)
        else:
            held = jobs.finish(connection, claim, "done" if outcome.name == "done" else "failed")
        if not held:
            raise ClaimLapsed
        for task, delay in outcome.following:
            self._queue.add(connection, claim.deliveries[-1], claim.installation, task, delay=delay)
