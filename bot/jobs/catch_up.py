"""Finding the deliveries that never reached the queue. GitHub does not send them again by itself."""

import asyncio
import logging
import time
from datetime import datetime

from bot.github.auth import App
from bot.github.errors import NotFound
from bot.jobs import metrics
from bot.jobs.events import READERS, MalformedEvent, work_for
from bot.jobs.logs import log_context
from bot.jobs.queue import Queue
from bot.jobs.work import Rescan
from bot.store import jobs, workers

log = logging.getLogger(__name__)

_KEPT_BY_GITHUB_SECONDS = 3 * 86_400
_LISTED_LATE_SECONDS = 15 * 60
_MOST_DELIVERIES = 50_000


async def catch_up(app: App, app_id: str, queue: Queue) -> None:
    """Any number of processes may do this at once: a delivery's id lets it in only once."""
    now = time.time()
    last = await queue.transact_async(workers.last_sweep)
    since = (last or now - _KEPT_BY_GITHUB_SECONDS) - _LISTED_LATE_SECONDS
    failed, complete = await _failed_deliveries(app, since)
    # Fetched oldest first, not redelivered: that keeps commands in order, and works while the webhook URL is wrong.
    for delivery, attempt in reversed(failed.items()):
        if not await queue.transact_async(jobs.has_receipt, delivery):
            with log_context(delivery=delivery):
                await _recover(app, app_id, queue, delivery, attempt)
    # A new database has missed nothing, and pull requests from before its time are left alone.
    if last and (not complete or now - last > _KEPT_BY_GITHUB_SECONDS):
        log.warning("GitHub no longer lists all that was missed, so open pull requests are rescanned.")
        async for installation in app.api.iterate("/app/installations"):
            if not installation.get("suspended_at"):
                receipt = f"rescan-{installation['id']}-{last:.0f}"
                await asyncio.to_thread(queue.accept, receipt, installation["id"], Rescan(since))
    await queue.transact_async(workers.record_sweep, now)
    metrics.LAST_SWEEP.set(now)


async def _failed_deliveries(app: App, since: float) -> tuple[dict[str, int], bool]:
    """An attempt's id for each delivery that never succeeded, newest first; and whether the list was read out."""
    failed: dict[str, int] = {}
    succeeded: set[str] = set()
    complete = True
    async for attempt in app.api.iterate("/app/hook/deliveries"):
        if datetime.fromisoformat(attempt["delivered_at"]).timestamp() < since:
            break
        if len(failed) + len(succeeded) >= _MOST_DELIVERIES:
            complete = False
            break
        if attempt["status"] == "OK":
            succeeded.add(attempt["guid"])
        elif attempt["event"] in READERS:
            failed.pop(attempt["guid"], None)  # Its place is that of its first attempt.
            failed[attempt["guid"]] = attempt["id"]
    return {delivery: attempt for delivery, attempt in failed.items() if delivery not in succeeded}, complete


async def _recover(app: App, app_id: str, queue: Queue, delivery: str, attempt: int) -> None:
    try:
        record = await app.api.get("/app/hook/deliveries/{id}", {"id": attempt}, fresh=True)
        asked = work_for(record["event"], delivery, record["request"]["payload"], app_id)
    except (NotFound, MalformedEvent) as error:
        log.warning("A missed delivery cannot be read: %s", error)
        return
    if asked is None:
        return
    if await asyncio.to_thread(queue.accept, delivery, *asked):
        metrics.DELIVERIES.labels("caught_up").inc()
        log.info("Caught up with a missed delivery.")
