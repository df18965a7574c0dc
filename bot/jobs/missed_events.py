"""Finding the deliveries that never reached the queue. GitHub does not send them again by itself."""

import asyncio
import logging
import time
from datetime import datetime
from typing import NamedTuple

from bot.github import apps
from bot.github.auth import App
from bot.github.errors import NotFound, TooLarge
from bot.jobs import metrics
from bot.jobs.encoding import Rescan
from bot.jobs.events import READERS, MalformedEvent, cause_of, work_for
from bot.jobs.logs import log_context
from bot.jobs.queue import Queue
from bot.store import jobs, workers

log = logging.getLogger(__name__)

_KEPT_BY_GITHUB_SECONDS = 3 * 86_400
_LISTED_LATE_SECONDS = 15 * 60
_MOST_DELIVERIES = 50_000


class _Attempt(NamedTuple):
    id: int
    time: float


async def catch_up(app: App, app_id: str, queue: Queue) -> None:
    """Queue the deliveries that failed since the last sweep.

    Several processes may do this at once, since the queue accepts each delivery's id only once.
    """
    now = time.time()
    last = await queue.transact_async(workers.last_sweep)
    since = (last or now - _KEPT_BY_GITHUB_SECONDS) - _LISTED_LATE_SECONDS
    failed, complete = await _failed_deliveries(app, since)
    # A new database has missed nothing, and pull requests from before its time are left alone.
    if last and (not complete or now - last > _KEPT_BY_GITHUB_SECONDS):
        await _rescan(app, queue, since)
    # Fetched oldest first, not redelivered: that keeps commands in order, and works while the webhook URL is wrong.
    for delivery, attempt in reversed(failed.items()):
        if not await queue.transact_async(jobs.has_receipt, delivery):
            # A long backlog can outlast the rate limit, so the next sweep goes on from here.
            await queue.transact_async(workers.record_sweep, max(attempt.time, last or 0))
            with log_context(delivery=delivery):
                await _recover(app, app_id, queue, delivery, attempt.id)
    await queue.transact_async(workers.record_sweep, now)
    metrics.LAST_SWEEP.set(now)


async def _failed_deliveries(app: App, since: float) -> tuple[dict[str, _Attempt], bool]:
    """Return the first attempt of each delivery that never succeeded, newest first, and whether all were read."""
    failed: dict[str, _Attempt] = {}
    succeeded: set[str] = set()
    complete = True
    count = 0
    async for listed in apps.list_deliveries(app):
        attempt = _Attempt(listed["id"], datetime.fromisoformat(listed["delivered_at"]).timestamp())
        if attempt.time < since:
            break
        count += 1
        if count > _MOST_DELIVERIES:
            complete = False
            break
        if listed["status"] == "OK":
            succeeded.add(listed["guid"])
        elif (listed["event"], listed.get("action")) in READERS:
            failed.pop(listed["guid"], None)
            failed[listed["guid"]] = attempt
    return {delivery: attempt for delivery, attempt in failed.items() if delivery not in succeeded}, complete


async def _rescan(app: App, queue: Queue, since: float) -> None:
    log.warning("GitHub no longer lists all that was missed, so open pull requests are rescanned.")
    async for installation in apps.list_installations(app):
        if not installation.get("suspended_at"):
            receipt = f"rescan-{installation['id']}-{since:.0f}"
            await asyncio.to_thread(queue.accept, receipt, installation["id"], Rescan(since))


async def _recover(app: App, app_id: str, queue: Queue, delivery: str, attempt: int) -> None:
    try:
        record = await apps.read_delivery(app, attempt)
        asked = work_for(record["event"], delivery, record["request"]["payload"], app_id)
    except (NotFound, TooLarge, MalformedEvent) as error:
        log.warning("A missed delivery cannot be read: %s", error)
        return
    if asked is None:
        return
    cause = cause_of(record["event"], record["request"]["payload"])
    if await asyncio.to_thread(queue.accept, delivery, *asked, cause):
        metrics.DELIVERIES.labels("caught_up").inc()
        log.info("Caught up with a missed delivery.")
