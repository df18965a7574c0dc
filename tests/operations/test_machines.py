"""Several processes on one database, and a database that goes away."""

import signal
import sqlite3
from contextlib import closing

import pytest

from tests.harness import QUICK_TAKEOVER, RELNOTE, wait_for
from tests.operations.bodies import GOOD, MISSING, UNTIDY, block
from tests.operations.queries import query
from tests.operations.relay import Relay


def test_processes_that_start_together_share_the_work_and_never_a_pull_request(deploy, github, postgres_url):
    app = deploy(serve=False, DATABASE_URL=postgres_url, RELNOTE_CONCURRENCY=2)
    commands = (["serve", "--port", "0"], ["worker"], ["worker"])
    processes = [app.spawn(*RELNOTE, *command) for command in commands]
    for process in processes:
        process.wait_until_ready()
    app.route_to(processes[0])
    repo = app.create_repo()
    gate = github.faults.gate("POST */check-runs", times=6)
    pulls = [repo.open_pull(MISSING) for _ in range(6)]
    wait_for(lambda: len(github.log.matching("POST */check-runs")) == 6, "every slot of every process to be busy")
    gate.release()
    app.settle()

    gate = github.faults.gate("PATCH */check-runs/*")
    pulls[0].edit(GOOD)
    gate.wait()
    github.log.clear()
    for number in range(10):
        pulls[0].edit(block(f"Added option {number}."))
    witness = repo.open_pull(GOOD)
    wait_for(lambda: witness.check)
    assert github.log.matching("GET */pulls/1") == []
    gate.release()
    app.settle()
    assert "option 9" in pulls[0].check.summary
    assert [(len(pull.checks), len(pull.comments)) for pull in pulls[1:]] == [(1, 1)] * 5
    [(connections,)] = query(app, "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()")
    assert connections <= 3 * 9
    assert [process.stop() for process in processes] == [0, 0, 0]


def test_a_second_process_leaves_a_running_job_alone(deploy, github, database_url):
    app = deploy(DATABASE_URL=database_url)
    repo = app.create_repo()
    gate = github.faults.gate("GET */pulls/1")
    repo.open_pull(GOOD)
    gate.wait()
    app.serve()
    witness = repo.open_pull(GOOD)
    wait_for(lambda: witness.check)
    assert len(github.log.matching("GET */pulls/1")) == 1


def test_a_dead_machines_job_is_taken_over(deploy, github, postgres_url):
    app = deploy(DATABASE_URL=postgres_url, **QUICK_TAKEOVER)
    gate = github.faults.gate("POST */comments", after=True)
    pull = app.create_repo().open_pull(MISSING)
    gate.wait()
    doomed = app.server
    pull.push()
    github.webhooks.drain()
    survivor = app.work("--port", "0")
    doomed.kill()
    wait_for(lambda: pull.check and not survivor.health()["queue"]["waiting"])
    assert len(pull.comments) == 1
    assert survivor.metric("relnote_takeovers_total") == 1
    assert survivor.request("POST", "/webhook")[0] == 404


def test_a_frozen_process_that_wakes_after_a_takeover_writes_nothing(deploy, github, postgres_url):
    app = deploy(DATABASE_URL=postgres_url, **QUICK_TAKEOVER)
    gate = github.faults.gate("GET */files")
    pull = app.create_repo().open_pull(MISSING)
    gate.wait()
    frozen = app.server
    frozen.signal(signal.SIGSTOP)
    app.serve()
    pull.edit(UNTIDY)
    app.settle()
    ledgers = query(app, "SELECT * FROM ledgers")
    frozen.signal(signal.SIGCONT)
    gate.release()
    wait_for(lambda: frozen.logged(message="Another process has taken this lane over."))
    assert (len(pull.checks), len(pull.comments)) == (1, 1)
    assert query(app, "SELECT * FROM ledgers") == ledgers


@pytest.mark.parametrize("outage", ["cut", "freeze"])
def test_without_postgres_the_answer_is_503_and_nothing_is_lost(deploy, github, postgres_url, outage):
    with closing(Relay(postgres_url)) as relay:
        app = deploy(DATABASE_URL=relay.url, RELNOTE_SWEEP_SECONDS=0.5, **QUICK_TAKEOVER)
        repo = app.create_repo()
        gate = github.faults.gate("GET */files")
        running = repo.open_pull(MISSING)
        gate.wait()
        getattr(relay, outage)()
        gate.release()
        refused = repo.open_pull(MISSING)
        status, _ = app.server.request("GET", "/healthz")
        github.webhooks.drain()
        assert (status, github.webhooks.deliveries[-1].status_code) == (503, 503)
        wait_for(lambda: "The heartbeat has stopped." in app.server.health()["problems"])
        assert app.server.metric("relnote_database_up") == 0
        relay.restore()
        wait_for(lambda: running.comments and refused.comments)
        app.settle(failures=True)
        wait_for(lambda: app.server.health()["status"] == "ok")
        assert [(len(pull.checks), len(pull.comments)) for pull in (running, refused)] == [(1, 1)] * 2


def test_a_locked_sqlite_file_is_answered_before_github_gives_up(deploy, github):
    app = deploy(RELNOTE_SWEEP_SECONDS=0.5)
    with closing(sqlite3.connect(app.folder / "relnote.db", isolation_level=None)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        connection.execute("BEGIN IMMEDIATE")
        pull = app.create_repo().open_pull(GOOD)
        github.webhooks.drain()
    assert github.webhooks.deliveries[-1].status_code == 503
    assert wait_for(lambda: pull.check).conclusion == "success"
