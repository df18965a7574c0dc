"""Runs a lane's jobs one by one, and decides whether each is done, has failed, or is tried again later."""

import asyncio
import logging
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from sqlalchemy import Connection

from bot.github.auth import App
from bot.github.errors import Forbidden, NotFound, RateLimited, Unauthorized, Unavailable
from bot.jobs import lookups, metrics
from bot.jobs.admission import add_job
from bot.jobs.encoding import RerunSuite, Rescan, UnknownWork, Work, decode, merge
from bot.jobs.logs import log_context
from bot.jobs.queue import Queue
from bot.jobs.rate_limits import Pacer
from bot.jobs.webhook_priority import first_line
from bot.llm.endpoint import ModelEndpoint
from bot.local.environment import Tuning
from bot.model.errors import UserError
from bot.model.tasks import Button, Comment, Forget, PullTask, Refresh, SyncHistory, Task
from bot.model.values import value_class
from bot.service.apply import StaleRead
from bot.service.history_store import Histories
from bot.service.past import PastChanges
from bot.service.tasks import Services, perform, report_failure
from bot.store import jobs
from bot.store.database import OUTAGES
from bot.store.jobs import ClaimLapsed, JobClaim

log = logging.getLogger(__name__)

_LOG_LEVELS = {"done": logging.INFO, "limited": logging.INFO, "failed": logging.ERROR}
_MOST_STARTS = 6
_OLDEST_SECONDS = 86_400
_FEW_ATTEMPTS = 3
_LONGEST_BACKOFF_SECONDS = 300
_STALE_ATTEMPTS = 5
_WRITES_PER_RESCANNED_PULL = 4
"""One more than a pull request can need, so that a rescan leaves room for live events."""
_PAUSE_SECONDS = 1

Result = TypeVar("Result")


@value_class
class JobResult:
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
        self._past = PastChanges(queue.database)
        self.running_turns = 0
        self.stopping = False

    async def take_turn(self, lane: str, due_at: float) -> None:
        """Run the lane's jobs until none is due."""
        self.running_turns += 1
        try:
            while claim := await self._transact_patiently(lambda connection: self._claim(connection, lane, due_at)):
                await self._run(claim)
        except ClaimLapsed:
            log.warning("Another process has taken this lane over.", extra={"lane": lane})
        except Exception:
            log.exception("A turn was cut short. Its jobs stay in the queue.", extra={"lane": lane})
            await asyncio.sleep(_PAUSE_SECONDS)  # The next turn would begin at once.
        finally:
            self.running_turns -= 1

    async def _transact_patiently(self, action: Callable[[Connection], Result]) -> Result:
        """Run a transaction, waiting out an outage of the database."""
        has_warned = False
        while True:
            try:
                return await self._queue.transact_async(action)
            except OUTAGES as error:
                if self.stopping:
                    raise
                if not has_warned:
                    log.warning("A job waits for the database: %s", first_line(error))
                    has_warned = True
                await asyncio.sleep(_PAUSE_SECONDS)

    def _claim(self, connection: Connection, lane: str, due_at: float) -> JobClaim | None:
        return None if self.stopping else jobs.claim_next(connection, lane, max(time.time(), due_at))

    async def _run(self, claim: JobClaim) -> None:
        started = time.monotonic()
        with log_context(delivery=claim.deliveries[-1], installation=claim.installation, lane=claim.lane):
            try:
                work = merge([decode(task) for task in claim.tasks])
            except (UnknownWork, ValueError, LookupError) as error:
                await self._finish(claim, "unknown", self._result_of_error(claim, error), started)
                return
            fields = {"pull": str(work.pull)} if isinstance(work, PullTask) else {}
            with log_context(**fields):
                outcome = await self._attempt(claim, work)
                await self._finish(claim, work.kind, outcome, started)

    async def _attempt(self, claim: JobClaim, work: Work) -> JobResult:
        """Try the job once, if the write budget allows. A failure for good is shown on the pull request."""
        pacer = Pacer(self._queue, claim, self._tuning.write_limits, is_command=isinstance(work, Comment | Button))
        try:
            wait = await pacer.wait(writes=not isinstance(work, SyncHistory | Rescan))
            if wait and not isinstance(work, Forget):
                # Reading would be wasted. The longer a job has waited, the less often it asks.
                age = time.time() - claim.created_at
                return JobResult("limited", delay=spread(max(wait, min(age / 4, 300))))
            if claim.starts > _MOST_STARTS:
                raise KeepsCrashing(f"The job was cut off {_MOST_STARTS} times in a row.")
            async with asyncio.timeout(self._tuning.job_seconds):
                services = await self._services(claim, pacer)
                return JobResult("done", following=await self._perform(claim, work, services))
        except Exception as error:
            outcome = self._result_of_error(claim, error)
        # If it is the check that was refused, saying so in a check would be refused too.
        if outcome.name == "failed" or (outcome.name == "refused" and not pacer.has_written):
            return await self._show_failure(claim, work, pacer, outcome)
        return outcome

    async def _services(self, claim: JobClaim, pacer: Pacer) -> Services:
        api = self._app.installation(claim.installation, pacer)
        identity = await self._app.identity()
        database = jobs.under_claim(self._queue.database, claim)
        return Services(api, claim.installation, identity, database, self._histories, self._model, self._past)

    async def _perform(self, claim: JobClaim, work: Work, services: Services) -> list[tuple[Task, float]]:
        match work:
            case Rescan():
                hourly = self._tuning.writes_per_hour
                # Someone waits for a rescan of one repository, and it posts no comments: the budget alone paces it.
                spacing = 3_600 * _WRITES_PER_RESCANNED_PULL / hourly if hourly and not work.repo else 0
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
            following = await perform(replace(work, updated_at=""), services)
        return [(task, 0) for task in following]

    def _result_of_error(self, claim: JobClaim, error: Exception) -> JobResult:
        delay = retry_delay(error, claim.attempts + 1, self._tuning.attempts)
        is_paced = isinstance(error, RateLimited) and not error.status
        if delay is None or (is_too_old(claim.created_at) and not is_paced):
            return JobResult("refused" if isinstance(error, Forbidden | NotFound) else "failed", error)
        return JobResult("limited" if isinstance(error, RateLimited) else "retried", error, delay)

    async def _show_failure(self, claim: JobClaim, work: Work, pacer: Pacer, outcome: JobResult) -> JobResult:
        if not isinstance(work, PullTask):
            return outcome
        try:
            async with asyncio.timeout(self._tuning.job_seconds):
                await report_failure(work, await self._services(claim, pacer))
        except Exception as error:
            if is_temporary(error) and not is_too_old(claim.created_at):
                # GitHub is out of reach altogether. Giving up now would leave a required check missing.
                return JobResult("retried", outcome.error, backoff(claim.attempts + 1))
            log.warning("The failure cannot be shown on the pull request: %s", error)
        return outcome

    async def _finish(self, claim: JobClaim, kind: str, outcome: JobResult, started: float) -> None:
        """Store the job's outcome, count it and log it."""
        await self._transact_patiently(lambda connection: self._store_result(connection, claim, outcome))
        if outcome.following or outcome.delay:
            asyncio.get_running_loop().call_later(outcome.delay, self._queue.changed.set)
        metrics.JOBS.labels(kind, outcome.name).inc()
        if outcome.name == "done":
            metrics.JOB_DELAY.observe(time.time() - claim.created_at)
        fields: dict[str, object] = {"kind": kind, "outcome": outcome.name, "attempt": claim.attempts + 1}
        fields["seconds"] = round(time.monotonic() - started, 3)
        if len(claim.deliveries) > 1:
            fields["merged"] = claim.deliveries[-51:-1]
        if outcome.delay:
            fields["retry_in"] = round(outcome.delay, 1)
        error = outcome.error
        if error:
            fields["error"] = f"{type(error).__name__}: {error}"
        bug = error if error and is_bug(error) else None
        log.log(_LOG_LEVELS.get(outcome.name, logging.WARNING), "Job %s.", outcome.name, extra=fields, exc_info=bug)

    def _store_result(self, connection: Connection, claim: JobClaim, outcome: JobResult) -> None:
        if outcome.delay:
            attempts = claim.attempts + 1 if outcome.name == "retried" else claim.attempts
            held = jobs.postpone(connection, claim, time.time() + outcome.delay, attempts)
        else:
            held = jobs.finish(connection, claim, "done" if outcome.name == "done" else "failed")
        if not held:
            raise ClaimLapsed
        for task, delay in outcome.following:
            add_job(connection, claim.deliveries[-1], claim.installation, task, priority=claim.priority, delay=delay)


def is_temporary(error: Exception) -> bool:
    """Tell whether the cause lies outside this job, and should end by itself or when the operator fixes it."""
    return isinstance(error, (Unavailable, RateLimited, Unauthorized, TimeoutError, StaleRead, UnknownWork, *OUTAGES))


def is_bug(error: Exception) -> bool:
    return not isinstance(error, UserError) and not is_temporary(error)


def is_too_old(created_at: float) -> bool:
    """Tell whether the job is so old that any error ends it."""
    return time.time() - created_at > _OLDEST_SECONDS


def retry_delay(error: Exception, attempts: int, most_attempts: int) -> float | None:
    """Return the seconds until the next try after this many failed ones, or None to give up."""
    if isinstance(error, RateLimited):
        return spread(error.retry_after)
    if is_temporary(error):
        allowed = most_attempts
    elif isinstance(error, NotFound) or is_bug(error):
        # What was made a moment ago can be absent from a replica, and a bug may depend on timing.
        allowed = min(most_attempts, _FEW_ATTEMPTS)
    else:
        allowed = 1
    return backoff(attempts) if attempts < allowed else None


def backoff(attempts: int) -> float:
    return spread(min(_LONGEST_BACKOFF_SECONDS, 2.0 ** min(attempts - 2, 20)))


def spread(seconds: float) -> float:
    """Add a little at random, so that jobs which were stopped together do not come back together."""
    return seconds + random.uniform(0, min(seconds / 4, 30))
