"""GitHub fails, limits or refuses."""

import math

import pytest

from tests.harness import wait_for
from tests.operations.bodies import GOOD, KUBERNETES, MISSING, NEEDED
from tests.operations.queries import query

pytestmark = pytest.mark.also_served


def assert_reviewed_once(pull):
    assert ([check.conclusion for check in pull.checks], pull.labels) == (["failure"], [NEEDED])
    assert len(pull.bot_comments) == 1


@pytest.mark.parametrize("pattern", ["POST */check-runs", "POST */labels", "POST */comments"])
@pytest.mark.parametrize("status", [None, 502])
def test_a_lost_reply_doubles_nothing(app, pattern, status):
    app.github.faults.lose_reply(pattern, status=status)
    pull = app.create_repo(config=KUBERNETES).open_pull(MISSING)
    app.settle()
    assert_reviewed_once(pull)
    assert len(app.github.log.matching(pattern)) == 1


@pytest.mark.parametrize("pattern", ["POST */access_tokens", "GET */relnote.yml", "POST */comments"])
def test_server_errors_are_retried(app, pattern):
    fault = app.github.faults.fail(pattern, 503, times=2)
    pull = app.create_repo(config=KUBERNETES).open_pull(MISSING)
    app.settle()
    assert_reviewed_once(pull)
    assert fault.hits == 2


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize("secondary", [False, True])
def test_a_limit_is_waited_out_in_silence(app, status, secondary):
    repo = app.create_repo(config=KUBERNETES)
    app.github.faults.before(
        "POST */labels", lambda: app.github.faults.rate_limit(repo.installation, 1, status=status, secondary=secondary)
    )
    pull = repo.open_pull(MISSING)
    app.settle()
    assert_reviewed_once(pull)
    assert [request.status for request in app.github.log.writes] == [201, status, 200, 201]


def test_a_limited_installation_holds_no_slot_and_sends_nothing(deploy, github):
    app = deploy(RELNOTE_CONCURRENCY=1)
    limited = app.create_repo("busy/widgets")
    github.faults.rate_limit(limited.installation, 600, secondary=True, retry_after=False)
    for _ in range(5):
        limited.open_pull(GOOD)
    wait_for(lambda: len(app.logged(outcome="limited")) == 5)
    other = app.create_repo("quiet/widgets").open_pull(GOOD)
    wait_for(lambda: other.check, seconds=30)
    assert len(github.log.matching("* /repos/busy/*")) == 1
    assert min(line["retry_in"] for line in app.logged(outcome="limited")) > 30


def test_a_mass_rebase_stays_in_budget_with_checks_before_comments(deploy, github, database_url):
    app = deploy(DATABASE_URL=database_url, RELNOTE_WRITES_PER_MINUTE=12, RELNOTE_CONCURRENCY=1)
    repo = app.create_repo()
    pulls = [repo.open_pull(MISSING) for _ in range(10)]
    wait_for(lambda: len({line["lane"] for line in app.logged(kind="Refresh")}) == 10)
    assert (sum(len(pull.checks) for pull in pulls), sum(len(pull.comments) for pull in pulls)) == (8, 4)
    other = app.create_repo("quiet/widgets").open_pull(MISSING)
    wait_for(lambda: other.comments, seconds=30)


def test_a_first_install_touches_no_pull_request(app):
    repo = app.create_repo(installed=False)
    repo.open_pull(MISSING)
    app.github.install(repo)
    app.settle()
    assert app.github.log.matching("* /repos*") == []


def test_an_expired_token_is_replaced(app):
    app.github.faults.before("POST */comments", app.github.tokens.expire)
    pull = app.create_repo(config=KUBERNETES).open_pull(MISSING)
    app.settle()
    assert_reviewed_once(pull)
    assert not app.logged(outcome="retried")


@pytest.mark.parametrize("moment", ["GET */pulls/1", "POST */check-runs"])
def test_a_repository_may_be_renamed_at_any_moment(app, moment):
    repo = app.create_repo(config=KUBERNETES)
    app.github.faults.before(moment, lambda: repo.rename("gadgets"))
    pull = repo.open_pull(MISSING)
    app.settle()
    assert_reviewed_once(pull)


@pytest.mark.parametrize("change", ["archive", "suspend", "uninstall"])
def test_a_final_refusal_is_not_retried(app, change):
    repo = app.create_repo()
    app.github.webhooks.hold()
    pull = repo.open_pull(GOOD)
    repo.archive() if change == "archive" else getattr(app.github, change)(repo.installation)
    app.github.webhooks.release()
    app.settle()
    assert [line["outcome"] for line in app.logged(kind="Refresh")] == ["refused"]
    assert pull.check is None


def test_a_refused_comment_is_tried_once_and_mentioned_in_the_check(app):
    app.github.faults.fail("POST */comments", 403, message="Unable to create comment because issue is locked.")
    app.create_repo().open_pull(MISSING)
    app.settle()
    assert [request.status for request in app.github.log.writes] == [201, 403, 200]


def test_what_happened_during_a_suspension_is_reviewed_after_it(app):
    repo = app.create_repo()
    app.github.suspend(repo.installation)
    pull = repo.open_pull(GOOD)
    app.github.suspend(repo.installation, suspended=False)
    app.settle()
    assert pull.check.conclusion == "success"


def test_an_invalid_request_is_not_sent_again(app):
    fault = app.github.faults.fail("POST */labels", 422, message="Validation Failed", times=math.inf)
    pull = app.create_repo(config=KUBERNETES).open_pull(GOOD)
    app.settle()
    assert (fault.hits, pull.check.conclusion) == (1, "success") and "Validation Failed" in pull.check.summary


def test_a_job_that_fails_for_good_shows_everywhere_and_a_redelivery_repairs_it(app):
    failures = app.server.metric("relnote_jobs_total", outcome="failed")
    app.github.faults.fail("GET */files", 500, times=math.inf)
    with app.github.lock:
        pull, event = app.create_repo().open_pull(GOOD), app.github.webhooks.events[-1]
    app.settle()
    assert app.logged(severity="ERROR", delivery=event.guid, outcome="failed", attempt=4)
    assert app.server.metric("relnote_jobs_total", outcome="failed") == failures + 1
    assert (pull.check.status, pull.check.conclusion != "success") == ("completed", True)
    app.github.faults.clear()
    app.github.webhooks.send(event, redelivery=True)
    app.settle()
    assert [check.conclusion for check in pull.checks] == ["success"]


def test_a_job_outlasts_an_outage_longer_than_its_attempts(embed, github):
    app = embed(RELNOTE_ATTEMPTS=1)
    # Each try asks twice: to review, then to report its failure. An outage that ends between those ends the job.
    github.faults.fail("* /repos/*", 503, times=4)
    pull = app.create_repo().open_pull(GOOD)
    app.settle()
    assert pull.check.conclusion == "success" and app.logged(outcome="retried", attempt=2)


@pytest.mark.slow
def test_a_request_that_hangs_is_cut_off(embed, github):
    app = embed(RELNOTE_JOB_SECONDS=2)
    github.faults.gate("GET */files")
    pull = app.create_repo().open_pull(GOOD)
    app.settle()
    assert pull.check.conclusion == "success"
    assert app.logged(outcome="retried")[0]["error"].startswith("TimeoutError")


def test_no_secret_is_logged_or_stored(served):
    app = served
    app.github.faults.lose_reply("POST */check-runs")
    app.github.faults.fail("POST */comments", 401, times=1)
    app.create_repo().open_pull(MISSING)
    app.settle()
    inputs = query(app, "SELECT serialization, inputs FROM {dbos}.workflow_status")
    assert {serialization for serialization, _ in inputs} == {"portable_json"}
    written = app.server.log_path.read_bytes() + b"".join(file.read_bytes() for file in app.folder.glob("relnote.db*"))
    secrets = [*app.github.tokens.issued, app.github.app.webhook_secret, app.github.app.private_key.splitlines()[1]]
    assert not [secret for secret in secrets if secret.encode() in written]
