"""The server's routes."""

import hmac
import json
import re
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.model.limits import WEBHOOK_BYTES
from tests.operations.bodies import GOOD, KUBERNETES
from tests.standin.webhooks import Event

pytestmark = pytest.mark.also_served


def deliver(app, body, changes=None, event="pull_request"):
    headers, body = app.github.webhooks.request(Event(str(uuid.uuid4()), event, None, body))
    headers = {name: value for name, value in (headers | (changes or {})).items() if value is not None}
    status, text = app.server.request("POST", "/webhook", body, headers)
    return status, json.loads(text)


@pytest.fixture
def opened(app):
    """A pull request, and the body of its undelivered event."""
    app.github.webhooks.hold()
    pull = app.create_repo(config=KUBERNETES).open_pull(GOOD)
    body = app.github.webhooks.held[0].body
    app.github.webhooks.drop(record=False)
    return pull, body


def test_a_signed_delivery_is_reviewed_and_its_repeat_is_not(app, opened):
    pull, body = opened
    same = {"X-GitHub-Delivery": str(uuid.uuid4())}
    assert deliver(app, body, same) == (202, {"outcome": "queued"})
    app.settle()
    assert (pull.check.conclusion, pull.labels) == ("success", ["release-note"])
    assert deliver(app, body, same) == (200, {"outcome": "repeated"})
    assert app.logged(delivery=same["X-GitHub-Delivery"], kind="Refresh", pull=f"{pull.repo.full_name}#1")


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"X-Hub-Signature-256": None}, 401),
        ({"X-Hub-Signature-256": "sha256=" + "0" * 64}, 401),
        ({"X-Hub-Signature-256": "sha256=é"}, 401),
        ({"X-GitHub-Delivery": None}, 400),
        ({"X-GitHub-Delivery": "x" * 200}, 400),
        ({"X-GitHub-Event": None}, 400),
        ({"Content-Type": None}, 400),
        ({"Content-Type": "text/plain"}, 400),
        ({"Content-Type": "application/json; charset=klingon"}, 400),
        ({"Content-Type": "application/x-www-form-urlencoded"}, 400),
        ({"Content-Length": str(26 * 1024 * 1024)}, 413),
    ],
)
def test_bad_headers_are_refused(app, opened, changes, status):
    pull, body = opened
    answer = deliver(app, body, changes)
    app.settle()
    assert (answer[0], list(answer[1]), pull.check) == (status, ["error"], None)


def test_sha_1_is_not_enough(app, opened):
    body = opened[1]
    legacy = "sha1=" + hmac.new(app.github.app.webhook_secret.encode(), body, "sha1").hexdigest()
    assert deliver(app, body, {"X-Hub-Signature-256": None, "X-Hub-Signature": legacy})[0] == 401


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff", b"[" * 99_999, b'{"action": "opened"}'], ids=range(6))
def test_bad_bodies_are_refused(app, body):
    assert deliver(app, body)[0] == 400


@pytest.mark.parametrize(("event", "body"), [("ping", b"{}"), ("pull_request", b'{"action": "stacked"}')])
def test_what_is_unknown_is_acknowledged(app, event, body):
    assert deliver(app, body, event=event) == (200, {"outcome": "ignored"})


def test_a_form_is_read_too(app, monkeypatch):
    monkeypatch.setattr(app.github.app, "content_type", "form")
    pull = app.create_repo().open_pull(GOOD)
    app.settle()
    assert pull.check.conclusion == "success"


def test_metrics_show_the_queue_outcomes_and_budget(app):
    done = app.server.metric("relnote_jobs_total", kind="Refresh", outcome="done")
    gate = app.github.faults.gate("POST */check-runs")
    repo = app.create_repo()
    repo.open_pull(GOOD)
    gate.wait()
    assert app.server.metric("relnote_queue_jobs") == 1
    assert app.server.metric("relnote_queue_age_seconds") > 0
    gate.release()
    app.settle()
    assert app.server.metric("relnote_queue_age_seconds") == 0
    assert app.server.metric("relnote_jobs_total", kind="Refresh", outcome="done") == done + 1
    remaining = app.server.metric("relnote_github_budget_remaining", installation=str(repo.installation.id))
    assert remaining == 5_000 - len(app.github.log.reads) - len(app.github.log.writes)


@pytest.mark.parametrize("fork", [False, True])
def test_a_suite_is_rerun_for_a_pull_request_and_a_merge_group(app, fork):
    pull = app.create_repo().open_pull(GOOD, fork=fork)
    queued = pull.enqueue()
    app.settle()
    app.github.log.clear()
    pull.rerun_suite()
    pull.repo.emit("check_suite", {"action": "rerequested", "check_suite": {"head_sha": queued, "pull_requests": []}})
    app.settle()
    assert sorted(request.json["external_id"] for request in app.github.log.writes) == ["1", "merge-group"]


@pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc")
def test_huge_bodies_without_the_secret_take_no_memory(deploy):
    app = deploy()
    status = Path("/proc", app.logged(message="Running jobs.")[0]["worker"].split("-")[-2], "status")
    body, forged = b"{}".ljust(WEBHOOK_BYTES), {"X-Hub-Signature-256": "sha256=" + "0" * 64}
    with ThreadPoolExecutor(8) as senders:
        assert set(senders.map(lambda _: deliver(app, body, forged)[0], range(8))) == {401}
    assert int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) < 200 * 1024
    assert [deliver(app, it, event="ping")[0] for it in (body, body + b" ")] == [200, 413]
