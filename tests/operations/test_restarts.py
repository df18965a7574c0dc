"""A process is killed, stopped, replaced or away for days."""

import json
import shutil
import signal
import time

import pytest

from tests.harness import QUICK_TAKEOVER, ROOT, wait_for
from tests.operations.bodies import GOOD, KUBERNETES, MISSING, NEEDED, UNTIDY
from tests.operations.queries import query

DBOS_TABLES = ("workflow_status", "workflow_input", "workflow_output", "operation_outputs")


def test_after_kill_9_at_every_step_each_job_finishes_and_nothing_is_doubled(deploy, github, database_url):
    app = deploy(DATABASE_URL=database_url, **QUICK_TAKEOVER)
    steps = ["GET {}/pulls/1", "POST {}/check-runs", "POST {}/issues/1/labels", "POST {}/issues/1/comments"]
    pulls = []
    for step, took_effect in [(step, took_effect) for step in steps for took_effect in (False, True)]:
        repo = app.create_repo(config=KUBERNETES)
        pattern = step.format(f"/repos/{repo.full_name}")
        gate = github.faults.gate(pattern, after=True) if took_effect else swallow(github, pattern)
        pulls.append(repo.open_pull(MISSING))
        gate.wait()
    github.webhooks.drain()
    app.server.kill()
    assert {check.status for pull in pulls for check in pull.checks} == {"completed"}
    app.serve()
    app.settle()
    assert [(len(pull.checks), pull.labels, len(pull.comments)) for pull in pulls] == [(1, [NEEDED], 1)] * 8
    assert app.server.metric("relnote_takeovers_total") >= 8


def swallow(github, pattern):
    """A gate whose request is never served."""
    gate = github.faults.gate("never")
    github.faults.add(pattern, lambda request, serve: gate.hold())
    return gate


def test_kill_9_in_a_burst_loses_no_acknowledged_delivery(deploy, github):
    app = deploy()
    repo = app.create_repo()
    pulls = [repo.open_pull(GOOD) for _ in range(60)]
    wait_for(lambda: len(github.webhooks.deliveries) >= 15)
    app.server.kill()
    github.webhooks.drain()
    acknowledged = [each.event.payload["number"] for each in github.webhooks.deliveries if each.ok]
    github.webhooks.deliveries.clear()  # So that the sweep cannot help.
    app.serve()
    app.settle()
    assert [len(pulls[number - 1].checks) for number in acknowledged] == [1] * len(acknowledged)


def test_a_command_cut_off_after_its_edit_takes_effect_once(deploy, github):
    app = deploy()
    pull = app.create_repo().open_pull(MISSING)
    app.settle()
    gate = github.faults.gate("PATCH */pulls/1", after=True)
    comment = pull.comment(f"/release-note-edit\n{GOOD}")
    gate.wait()
    app.server.kill()
    app.serve()
    app.settle()
    assert (len(github.log.matching("PATCH */pulls/1")), len(comment.reactions), pull.bot_comments) == (1, 1, [])


def test_a_deploy_of_changed_code_strands_no_job(deploy, github, tmp_path):
    release = tmp_path / "release"
    for name in ("bot", "config"):
        shutil.copytree(ROOT / name, release / name)
    queue = release / "bot/jobs/queue.py"
    changed = queue.read_text().replace("await work(lane, due_at)", "await work(lane, float(due_at))")
    assert changed != queue.read_text()
    queue.write_text(changed)
    app = deploy()
    gate = github.faults.gate("GET */pulls/1")
    pull = app.create_repo().open_pull(UNTIDY)
    gate.wait()
    pull.comment("/release-note fix")
    github.webhooks.drain()
    app.server.kill()
    app.serve(PYTHONPATH=release)
    app.settle()
    assert (pull.body, pull.check.conclusion) == (GOOD, "success")


def test_sigterm_lets_the_running_job_finish_and_leaves_the_rest_queued(deploy, github):
    app = deploy(RELNOTE_CONCURRENCY=1)
    repo = app.create_repo()
    gate = github.faults.gate("POST */check-runs")
    running = repo.open_pull(MISSING)
    gate.wait()
    waiting = repo.open_pull(MISSING)
    github.webhooks.drain()
    app.server.signal(signal.SIGTERM)
    wait_for(lambda: app.logged(message="Stopping.", running=1))
    app.server.signal(signal.SIGTERM)  # Heroku repeats it.
    gate.release()
    assert app.server.popen.wait(60) == 0
    assert (len(running.comments), waiting.check) == (1, None)
    assert not [line for line in app.logged() if line["severity"] != "INFO"]
    app.serve()
    app.settle()
    assert len(waiting.comments) == 1


def test_a_job_too_slow_for_the_drain_is_left_to_the_next_process(deploy, github):
    app = deploy(RELNOTE_DRAIN_SECONDS=1)
    gate = github.faults.gate("GET */pulls/1")
    pull = app.create_repo().open_pull(GOOD)
    gate.wait()
    assert app.server.stop() == 0
    app.serve()
    app.settle(seconds=20)
    assert pull.check.conclusion == "success"


def test_deliveries_missed_while_down_are_fetched_in_order(deploy, github):
    app = deploy()
    repo = app.create_repo()
    pull = repo.open_pull(MISSING)
    app.settle()
    assert app.server.stop() == 0
    pull.comment(f"/release-note-edit\n{UNTIDY}")
    pull.comment("/release-note fix")
    missed = repo.open_pull(GOOD)
    for _ in range(120):
        missed.comment("Enough chatter for a second page.")
    github.webhooks.drain()
    app.serve()
    wait_for(lambda: app.server.metric("relnote_last_sweep_timestamp_seconds"))
    app.settle()
    assert GOOD.strip() in pull.body
    assert missed.check.conclusion == "success"
    assert app.server.metric("relnote_deliveries_total", outcome="caught_up") == 3


def test_the_sweep_runs_on_a_timer_and_takes_each_delivery_once(deploy, github):
    app = deploy(RELNOTE_SWEEP_SECONDS=0.2)
    github.webhooks.hold()
    pull = app.create_repo().open_pull(GOOD)
    github.webhooks.drop()
    wait_for(lambda: pull.check)
    sweeps = len(github.log.matching("GET /app/hook/deliveries"))
    wait_for(lambda: len(github.log.matching("GET /app/hook/deliveries")) > sweeps + 1)
    assert len(github.log.matching("GET /app/hook/deliveries/*")) == 1


def test_a_sweep_that_is_cut_short_goes_on(deploy, github):
    app = deploy(serve=False, RELNOTE_SWEEP_SECONDS=0.2)
    github.webhooks.hold()
    pulls = [app.create_repo().open_pull(GOOD) for _ in range(3)]
    github.webhooks.drop()
    github.faults.fail(f"GET /app/hook/deliveries/{github.webhooks.deliveries[1].id}", 429)
    app.serve()
    wait_for(lambda: all(pull.check for pull in pulls))
    assert len(github.log.matching("GET /app/hook/deliveries/*")) == 4


def test_after_days_away_changed_pull_requests_are_rescanned_at_a_pace(deploy, github):
    app = deploy(RELNOTE_WRITES_PER_HOUR=7_200)
    wait_for(lambda: app.server.metric("relnote_last_sweep_timestamp_seconds"))
    app.server.kill()
    query(app, "UPDATE sweeps SET swept_at = :then", then=time.time() - 5 * 86_400)
    github.webhooks.hold()
    repo = app.create_repo()
    untouched, older, newer = (repo.open_pull(GOOD) for _ in range(3))
    untouched.updated_at -= 6 * 86_400
    older.updated_at -= 4 * 86_400
    github.webhooks.drop(record=False)
    app.serve()
    wait_for(lambda: older.check and newer.check)
    app.settle()
    assert untouched.check is None
    due = [row.due_at for row in query(app, "SELECT due_at FROM jobs WHERE topic = 'refresh' ORDER BY id")]
    assert due[1] - due[0] >= 2


def test_old_jobs_and_their_turns_are_pruned(deploy, database_url):
    app = deploy(DATABASE_URL=database_url, RELNOTE_SWEEP_SECONDS=0.2, RELNOTE_KEEP_DAYS=1e-6)
    pull = app.create_repo().open_pull(GOOD)
    app.settle()
    assert pull.check
    tables = ["jobs", *(f"{{dbos}}.{name}" for name in DBOS_TABLES)]
    wait_for(lambda: not any(query(app, f"SELECT 1 FROM {table}") for table in tables))


@pytest.fixture
def stalled(deploy, github):
    """A killed server that holds one unfinished job, and that job's pull request."""
    app = deploy(**QUICK_TAKEOVER)
    gate = github.faults.gate("GET */pulls/1")
    pull = app.create_repo().open_pull(GOOD)
    gate.wait()
    app.server.kill()
    return app, pull


def test_a_job_that_keeps_killing_its_process_is_given_up(stalled):
    app, pull = stalled
    query(app, "UPDATE jobs SET starts = 6")
    app.serve()
    app.settle()
    assert "cut off 6 times" in app.logged(outcome="failed")[0]["error"]
    assert pull.check.conclusion != "success"


def test_a_job_whose_turn_failed_gets_another(stalled):
    app, pull = stalled
    query(app, "UPDATE {dbos}.workflow_status SET status = 'ERROR'")
    app.serve()
    app.settle()
    assert pull.check.conclusion == "success"


def test_a_job_from_a_newer_release_waits_for_it(stalled):
    app, pull = stalled
    [(task,)] = query(app, "SELECT task FROM jobs")
    query(app, "UPDATE jobs SET task = :task", task=json.dumps(json.loads(task) | {"version": 99}))
    app.serve()
    wait_for(lambda: app.logged(kind="unknown", outcome="retried"))
    query(app, "UPDATE jobs SET task = :task", task=task)
    app.settle()
    assert pull.check.conclusion == "success"
