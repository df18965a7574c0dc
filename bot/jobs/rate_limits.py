"""Keeping an installation inside GitHub's limits, across all processes."""

import re
import time
from urllib.parse import urlsplit

from sqlalchemy import Connection

from bot.github.errors import RateLimited
from bot.github.transport import HttpReply
from bot.jobs import metrics
from bot.jobs.queue import Queue
from bot.model.tasks import Priority
from bot.store import budgets, jobs

# These writes decide whether a pull request can merge, so part of each share is kept for them and for commands.
_DECISIVE = re.compile(r"/check-runs(/\d+)?$|/issues/\d+/labels(/[^/]+)?$")
_SHARE_FOR_THE_REST = 0.75
_KEPT_FROM: dict[Priority, dict[int, float]] = {
    Priority.MERGE_QUEUE: {60: 0, 3_600: 0},
    Priority.PERSON: {60: 0.05, 3_600: 0.05},
    Priority.BULK: {60: 0.75, 3_600: 0.5},
}
"""The part of each window, by its length in seconds, that a job must leave for more urgent ones."""


class Pacer:
    """Checks each of a job's requests against the write budget. It never sleeps: a job that must wait is postponed."""

    def __init__(self, queue: Queue, claim: jobs.JobClaim, limits: budgets.Limits, *, is_command: bool) -> None:
        self._queue = queue
        self._claim = claim
        kept = _KEPT_FROM[claim.priority]
        self._limits = {seconds: most - int(most * kept[seconds]) for seconds, most in limits.items()}
        self._is_command = is_command
        self.has_written = False
        """Whether the job has tried to write."""

    async def wait(self, *, writes: bool) -> float:
        """Return the seconds until it is worth starting the job. One that never `writes` waits only for a pause."""
        limits = self._limits if writes else {}
        return await self._queue.transact_async(budgets.wait, self._claim.installation, limits, time.time())

    async def admit(self, method: str, url: str) -> None:
        """Count a write before it is sent, or raise RateLimited if the budget has no room for it."""
        self._queue.webhook_priority.wait_for_webhooks()
        if method == "GET":
            return
        share = 1 if self._is_command or _DECISIVE.search(urlsplit(url).path) else _SHARE_FOR_THE_REST
        limits = {seconds: max(1, int(most * share)) for seconds, most in self._limits.items()}
        wait = await self._queue.transact_async(self._spend, limits)
        if wait:
            metrics.WRITES_HELD.inc()
            raise RateLimited("The installation's write budget is used up.", retry_after=wait)
        self.has_written = True

    async def observe(self, method: str, reply: HttpReply, error: Exception | None) -> None:
        """Count GitHub's answer, and pause the installation if it tells of a rate limit."""
        self._queue.webhook_priority.wait_for_webhooks()
        installation = self._claim.installation
        metrics.GITHUB_REQUESTS.labels(method, reply.status).inc()
        remaining = reply.headers.get("x-ratelimit-remaining", "")
        if remaining.isdecimal():
            metrics.GITHUB_BUDGET.labels(installation).set(int(remaining))
        if isinstance(error, RateLimited):
            unstated = "retry-after" not in reply.headers and remaining != "0"
            await self._queue.transact_async(budgets.pause, installation, error.retry_after, time.time(), unstated)

    def _spend(self, connection: Connection, limits: budgets.Limits) -> float:
        if not jobs.is_held(connection, self._claim):
            raise jobs.ClaimLapsed
        return budgets.spend(connection, self._claim.installation, limits, time.time())
