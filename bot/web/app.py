"""The server's routes. None of them calls GitHub."""

import hmac
import logging
import math
import re
from dataclasses import asdict
from tempfile import SpooledTemporaryFile
from typing import Any

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from gidgethub import BadRequest, ValidationFailure, sansio
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from werkzeug import exceptions

from bot.jobs import metrics
from bot.jobs.events import MalformedEvent, cause_of, work_for
from bot.jobs.webhook_priority import DatabaseDown
from bot.jobs.worker import Worker
from bot.local.environment import AppCredentials
from bot.model.limits import WEBHOOK_BYTES

log = logging.getLogger(__name__)

_SIGNATURE = re.compile(r"sha256=[0-9a-f]{64}")
_HEADER_VALUE = re.compile(r"[!-~]{1,128}")
_CHUNK_BYTES = 256 * 1024


def create_app(worker: Worker, credentials: AppCredentials, *, webhooks: bool) -> Flask:
    app = Flask(__name__, static_folder=None)
    # Werkzeug refuses the read that would find the end of a body that is just this long.
    app.config["MAX_CONTENT_LENGTH"] = WEBHOOK_BYTES + 1
    app.register_error_handler(exceptions.HTTPException, _refusal)
    app.add_url_rule("/healthz", "health", lambda: _health(worker))
    app.add_url_rule("/metrics", "metrics", lambda: _metrics(worker))
    # App Engine sends these to an instance that is scaled by hand.
    app.add_url_rule("/_ah/<any(start, stop):signal>", "app_engine", lambda signal: ("", 204))
    if webhooks:
        app.add_url_rule("/webhook", "webhook", lambda: _webhook(worker, credentials), methods=["POST"])
    return app


def _webhook(worker: Worker, credentials: AppCredentials) -> ResponseReturnValue:
    fields = {
        "delivery": request.headers.get("X-GitHub-Delivery", "")[:128],
        "event": request.headers.get("X-GitHub-Event", "")[:128],
    }
    try:
        event = _verified_event(credentials.webhook_secret)
        with worker.webhook_priority.answering():
            asked = work_for(event.event, event.delivery_id, event.data, credentials.app_id)
            if not asked:
                outcome = "ignored"
            elif worker.accept(event.delivery_id, *asked, cause_of(event.event, event.data)):
                outcome = "queued"
            else:
                outcome = "repeated"
    except (exceptions.HTTPException, MalformedEvent) as error:
        refusal = error if isinstance(error, exceptions.HTTPException) else exceptions.BadRequest(str(error))
        metrics.DELIVERIES.labels("refused").inc()
        log.warning("Delivery refused: %s", refusal.description, extra=fields)
        raise refusal from None
    except DatabaseDown as error:
        metrics.DELIVERIES.labels("unavailable").inc()
        log.error("Delivery not stored, as the database is down: %s", error, extra=fields)
        raise exceptions.ServiceUnavailable("The database is down. The delivery will be fetched later.") from None
    metrics.DELIVERIES.labels(outcome).inc()
    log.info("Delivery %s.", outcome, extra=fields)
    return {"outcome": outcome}, 202 if outcome == "queued" else 200


def _verified_event(secret: str) -> sansio.Event:
    # gidgethub alone would accept SHA-1, and fails with odd errors on odd headers.
    if not _SIGNATURE.fullmatch(request.headers.get("X-Hub-Signature-256", "")):
        raise exceptions.Unauthorized("X-Hub-Signature-256 is missing or malformed. Set the App's webhook secret.")
    if not all(
        _HEADER_VALUE.fullmatch(request.headers.get(name, "")) for name in ("X-GitHub-Event", "X-GitHub-Delivery")
    ):
        raise exceptions.BadRequest("X-GitHub-Event or X-GitHub-Delivery is missing or malformed.")
    headers = {name.lower(): value for name, value in request.headers}
    try:
        event = sansio.Event.from_http(headers, _signed_body(secret), secret=secret)
    except exceptions.RequestEntityTooLarge:
        raise exceptions.RequestEntityTooLarge(f"A webhook's limit is {WEBHOOK_BYTES:,} bytes.") from None
    except ValidationFailure:
        raise exceptions.Unauthorized("The signature does not match GITHUB_WEBHOOK_SECRET.") from None
    except (BadRequest, LookupError, ValueError, RecursionError):
        raise exceptions.BadRequest("The body must be JSON, or a form with JSON in `payload`.") from None
    if not isinstance(event.data, dict):
        raise exceptions.BadRequest("The body must be a JSON object.")
    return event


def _signed_body(secret: str) -> bytes:
    """Read the body and check its signature. A large one waits on disk, so that strangers cannot fill the memory."""
    digest = hmac.new(secret.encode(), digestmod="sha256")
    with SpooledTemporaryFile(_CHUNK_BYTES) as body:
        while chunk := request.stream.read(_CHUNK_BYTES):
            digest.update(chunk)
            body.write(chunk)
        if not hmac.compare_digest(f"sha256={digest.hexdigest()}", request.headers["X-Hub-Signature-256"]):
            raise ValidationFailure
        body.seek(0)
        return body.read()


def _health(worker: Worker) -> ResponseReturnValue:
    problems = worker.problems()
    queue: dict[str, Any] | None = None
    try:
        queue = {name: round(figure, 1) for name, figure in asdict(worker.backlog()).items()}
    except DatabaseDown:
        problems.insert(0, "The database does not answer.")
    report = {
        "status": "failing" if problems else "ok",
        "problems": problems,
        "queue": queue,
        "running": worker.running,
    }
    return report, 503 if problems else 200


def _metrics(worker: Worker) -> Response:
    try:
        backlog = worker.backlog()
    except DatabaseDown:
        metrics.DATABASE_UP.set(0)
        for gauge in (metrics.QUEUE_JOBS, metrics.QUEUE_AGE, metrics.QUEUE_OVERDUE):
            gauge.set(math.nan)
    else:
        metrics.DATABASE_UP.set(1)
        metrics.QUEUE_JOBS.set(backlog.waiting)
        metrics.QUEUE_AGE.set(backlog.oldest_seconds)
        metrics.QUEUE_OVERDUE.set(backlog.overdue_seconds)
    return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)


def _refusal(error: exceptions.HTTPException) -> ResponseReturnValue:
    return {"error": error.description}, error.code or 500
