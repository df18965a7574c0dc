"""Keeping an installation inside GitHub's limits, across all processes."""

import re
import time
from urllib.parse import urlsplit

from sqlalchemy import Connection

from bot.github.errors import RateLimited
from bot.github.transport import HttpReply
from bot.jobs import metrics
from bot.jobs.queue import Queue
from bot.store import budgets, jobs

# Checks and labels decide whether a pull request can merge, so part of each window is kept for them.
_URGENT = re.compile(r"/check-runs(/\d+)?$|/issues/\d+/labels(/[^/]+)?$")
_SHARE_FOR_THE_REST = 0.75


class Pacer:
    """Checks each of a job's requests against the write budget. It never sleeps: a job that must wait is postponed."""

    def __init__(self, queue: Queue, claim: jobs.JobClaim, limits: budgets.Limits) -> None:
        self._queue = queue
        self._claim = claim
        self._limits = limits
        self.has_written = False
        """Whether the job has tried to write."""

    async def admit(self, method: str, url: str) -> None:
        self._queue.webhook_priority.wait_for_webhooks()
        if method == "GET":
            return
        share = 1 if _URGENT.search(urlsplit(url).path) else _SHARE_FOR_THE_REST
        limits = {seconds: max(1, int(most * share)) for seconds, most in self._limits.items()}
        wait = await self._queue.transact_async(self._spend, limits)
        if wait:
            metrics.WRITES_HELD.inc()
            raise RateLimited("The installation's write budget is used up.", retry_after=wait)
        self.has_written = True

    async def observe(self, method: str, reply: HttpReply, error: Exception | None) -> None:
        self._queue.webhook_priority.wait_for_webhooks()
        installation = self._claim.installation
        metrics.GITHUB_REQUESTS.labels(method, reply.status).inc()
        remaining = reply.headers.get("x-ratelimit-remaining", "")
        if remaining.isdecimal():
            metrics.GITHUB_BUDGET.labels(installation).set(int(remaining))
        if isinstance(error, RateLimited):
            unstated = "retry-after" not in reply.headers and remaining != "0"
            await self._queue.transact_async(
                budgets.pause, installation, error.retry_after, time.time(), growing=unstated
            )

    def _spend(self, connection: Connection, limits: budgets.Limits) -> float:
        if not jobs.is_held(connection, self._claim):
            raise jobs.ClaimLapsed
        return budgets.spend(connection, self._claim.installation, limits, time.time())
