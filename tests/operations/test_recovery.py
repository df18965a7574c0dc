"""A lane with work and no live run recovers with no restart, and health says when one has not."""

import pytest

from tests.harness import QUICK_TAKEOVER, wait_for
from tests.operations.bodies import GOOD, MISSING
from tests.operations.queries import query, sqlite_tables_refusing, writes_refused

STALLED = "Jobs are due and nothing is running them."


def test_jobs_that_run_while_the_database_refuses_writes_finish_afterwards(deploy, github, database_url):
    app = deploy(DATABASE_URL=database_url, **QUICK_TAKEOVER)
    gate = github.faults.gate("GET */files", times=16)
    pulls = [app.create_repo().open_pull(MISSING, author=f"user{number}") for number in range(16)]
    wait_for(lambda: len(github.log.matching("GET */files")) >= 12)
    github.webhooks.drain()
    with writes_refused(app):
        gate.release()
        wait_for(lambda: app.server.health()["status"] == "failing")
        refused = app.create_repo().open_pull(GOOD)
        github.webhooks.drain()
        assert github.webhooks.deliveries[-1].status_code == 503
        assert not any(pull.check for pull in pulls)
    wait_for(lambda: refused.check)
    app.settle(failures=True)
    assert [(len(pull.checks), len(pull.comments)) for pull in pulls] == [(1, 1)] * 16
    for pull in pulls:
        pull.edit(GOOD)
    app.settle(failures=True)
    assert {pull.check.conclusion for pull in pulls} == {"success"}
    wait_for(lambda: app.server.health()["status"] == "ok")


def test_a_run_whose_end_cannot_be_recorded_does_not_block_its_lane(deploy, github):
    app = deploy(**QUICK_TAKEOVER)
    gate = github.faults.gate("POST */comments")
    pull = app.create_repo().open_pull(MISSING)
    gate.wait()
    with sqlite_tables_refusing(app, "workflow_status", "operation_outputs"):
        gate.release()
        wait_for(lambda: pull.comments and not app.server.health()["running"])
        pull.edit(GOOD)
        wait_for(lambda: app.server.health()["problems"] == [STALLED])
        assert query(app, "SELECT 1 FROM workflow_status WHERE status = 'PENDING'")
    app.settle(failures=True)
    assert pull.check.conclusion == "success"
    assert app.server.metric("relnote_lost_runs_total") >= 1
    wait_for(lambda: app.server.health()["status"] == "ok")


def test_a_long_queue_and_a_slow_job_are_healthy(deploy, github):
    app = deploy(RELNOTE_CONCURRENCY=1, RELNOTE_TAKEOVER_SECONDS=1.5)
    gate = github.faults.gate("GET */files")
    pulls = [app.create_repo().open_pull(GOOD) for _ in range(2)]
    gate.wait()
    wait_for(lambda: app.server.health()["queue"]["overdue_seconds"] > 3)
    assert STALLED not in app.server.health()["problems"]
    gate.release()
    app.settle()
    assert [len(pull.checks) for pull in pulls] == [1, 1]


@pytest.mark.parametrize("task", ["", "{}", '{"version": 1, "kind": "Refresh", "fields": {}}'])
def test_a_damaged_job_fails_and_frees_its_lane(embed, task):
    app = embed()
    repo = app.create_repo()
    columns = "delivery, installation, lane, task, state, attempts, starts, created_at, due_at"
    values = "'d', 1, :lane, :task, 'waiting', 0, 0, 0, 0"
    query(app, f"INSERT INTO jobs ({columns}) VALUES ({values})", lane=f"pull:{repo.id}:1", task=task)
    pull = repo.open_pull(GOOD)
    app.settle(failures=True)
    assert (pull.check.conclusion, len(app.logged(outcome="failed"))) == ("success", 1)
