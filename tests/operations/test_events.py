"""Events that come in bursts, late, twice, or from the App itself."""

from dataclasses import replace

import pytest

from tests.harness import wait_for
from tests.operations.bodies import GOOD, KUBERNETES, MISSING, NEEDED, NONE, UNTIDY, block

pytestmark = pytest.mark.also_served


def test_a_burst_is_acknowledged_while_github_hangs_and_merges_into_one_run(app):
    gate = app.github.faults.gate("GET */pulls/1")
    pull = app.create_repo().open_pull(MISSING)
    gate.wait()
    for number in range(30):
        pull.edit(block(f"Added option number {number}."))
    app.github.webhooks.drain()
    assert [delivery.status_code for delivery in app.github.webhooks.deliveries[-30:]] == [202] * 30
    gate.release()
    app.settle()
    assert "number 29" in pull.check.summary
    assert len(app.logged(kind="Refresh")) == 2


def test_an_edit_during_a_run_gets_a_run_of_its_own(app):
    gate = app.github.faults.gate("POST */check-runs")
    pull = app.create_repo().open_pull(MISSING)
    gate.wait()
    pull.edit(GOOD)
    app.github.webhooks.drain()
    gate.release()
    app.settle()
    assert ([check.conclusion for check in pull.checks], pull.bot_comments) == (["success"], [])


def test_late_repeated_and_reordered_events_leave_the_newest_verdict(app):
    webhooks = app.github.webhooks
    webhooks.hold()
    pull = app.create_repo(config=KUBERNETES).open_pull(MISSING)
    pull.edit(GOOD)
    pull.push()
    late = webhooks.held.pop(0)
    pull.edit(NONE)
    webhooks.release(shuffle=1, repeat=3)
    app.settle()
    app.github.log.clear()
    webhooks.send(late)
    app.settle()
    assert (pull.labels, len(pull.checks), app.github.log.writes) == (["release-note-none"], 1, [])


def test_a_stale_read_is_not_acted_on(app):
    pull = app.create_repo().open_pull(MISSING)
    app.settle()
    app.github.faults.stale("GET */pulls/1", times=2)
    pull.edit(GOOD)
    app.settle()
    assert pull.check.conclusion == "success"
    assert len(app.logged(outcome="retried")) == 2


def test_a_late_event_with_a_stale_read_does_not_bring_back_an_old_verdict(app):
    repo = app.create_repo()
    with app.github.lock:
        pull, opened = repo.open_pull(MISSING), app.github.webhooks.events[-1]
    app.settle()
    pull.edit(GOOD)
    app.settle()
    app.github.faults.stale("GET */pulls/1")
    app.github.webhooks.send(replace(opened, guid="late"))
    app.settle()
    assert (pull.check.conclusion, pull.bot_comments) == ("success", [])
    assert app.logged(delivery="late", outcome="retried")


def test_an_event_from_the_future_does_not_block_its_pull_request(app):
    app.github.webhooks.hold()
    pull = app.create_repo().open_pull(GOOD)
    pull.updated_at += 999
    pull.emit("edited", by=pull.author)
    pull.updated_at -= 999
    app.github.webhooks.release()
    app.settle()
    assert pull.check.conclusion == "success"


def test_the_apps_own_writes_start_no_loop(app):
    pull = app.create_repo(config=KUBERNETES).open_pull(MISSING)
    app.settle()
    assert (pull.labels, len(pull.bot_comments), len(app.github.log.writes)) == ([NEEDED], 1, 3)
    assert not app.logged(kind="Comment")


def test_a_label_war_stops_by_itself(app):
    pull = app.create_repo(config=KUBERNETES).open_pull(GOOD)
    for _ in range(20):
        app.settle()
        if not pull.labels:
            break
        pull.unlabel("release-note", by="rival[bot]")
    assert pull.labels == []
    assert len(app.github.log.matching("POST */labels")) <= 6


def test_commands_keep_their_order_while_the_first_waits_to_be_retried(app):
    pull = app.create_repo().open_pull(MISSING)
    app.settle()
    app.github.faults.fail("PATCH */pulls/1", times=2)
    first = pull.comment(f"/release-note-edit\n{UNTIDY}")
    wait_for(lambda: app.logged(kind="Comment", outcome="retried"))
    second = pull.comment("/release-note fix")
    app.settle()
    assert GOOD.strip() in pull.body
    assert [len(first.reactions), len(second.reactions)] == [1, 1]


def test_commands_keep_their_order_across_a_rate_limit(app):
    repo = app.create_repo()
    pull = repo.open_pull(MISSING)
    app.settle()
    app.github.faults.rate_limit(repo.installation, 1, secondary=True)
    pull.comment(f"/release-note-edit\n{UNTIDY}")
    wait_for(lambda: app.logged(kind="Comment", outcome="limited"))
    pull.comment("/release-note fix")
    app.settle()
    assert GOOD.strip() in pull.body


def test_what_the_author_types_during_a_command_is_kept(app):
    pull = app.create_repo().open_pull(UNTIDY)
    app.settle()
    app.github.faults.before("GET */pulls/1/files", lambda: pull.edit(f"More context.\n\n{UNTIDY}"))
    pull.comment("/release-note fix")
    app.settle()
    assert pull.body == f"More context.\n\n{GOOD}"


def test_a_huge_pull_request_full_of_emoji_gets_its_check(app):
    files = [f"src/file{number}.py" for number in range(3_100)]
    pull = app.create_repo().open_pull(block("add " + "🎉 " * 25_000), files=files)
    app.settle()
    assert pull.check.status == "completed"
    assert len(app.github.log.matching("GET */files")) == 30
    assert {request.status for request in app.github.log.writes} == {201}


def test_a_forged_marker_and_a_mention_stay_text(app):
    pull = app.create_repo().open_pull(MISSING)
    app.settle()
    ours = pull.bot_comments[0]
    forged = pull.comment(ours.body.replace("/release-note", "release-note"), by="stranger")
    words = forged.body
    pull.edit("````release-note\nadd a greeting for @everyone\n```\n/approve\n````")
    app.settle()
    assert (pull.bot_comments, forged.body) == ([ours], words)
    assert "\n/approve" not in ours.body
