"""A verdict does not depend on which histories are in memory."""

import pytest

from bot.service import history_store, tasks
from tests.cases import block
from tests.harness import wait_for

CRASH = "Fixed a crash in the exporter when the upload queue is empty."
FILES = {"CHANGELOG.md": f"# Changelog\n\n## v1.3.0\n\n- {CRASH} (#412)\n"}
CONFIG = "rules: {duplicate: error}"


def test_a_repositorys_first_review_has_its_history(app):
    pull = app.create_repo(config=CONFIG, files=FILES).open_pull(block(CRASH))
    app.settle()
    assert pull.check.conclusion == "failure" and not app.github.log.matching("PATCH *")


def test_a_first_review_that_could_not_wait_is_done_again(app, monkeypatch):
    monkeypatch.setattr(tasks, "_FIRST_SYNC_SECONDS", 0.1)
    gate = app.github.faults.gate("GET */git/blobs/*", times=9)
    pull = app.create_repo(config=CONFIG, files=FILES).open_pull(block(CRASH))
    assert wait_for(lambda: pull.check).conclusion == "success"
    gate.release()
    app.settle()
    assert pull.check.conclusion == "failure"


@pytest.mark.parametrize(("count", "room"), [(20, 500), (2, 100)], ids=["twenty large", "two that each fill it"])
def test_histories_that_do_not_fit_in_memory_flip_no_verdict(embed, monkeypatch, count, room):
    monkeypatch.setattr(history_store, "SMALL_HISTORY", 0)
    monkeypatch.setattr(history_store, "CACHED_NOTES", room)
    app = embed()
    pulls = [app.create_repo(config=CONFIG, files=FILES).open_pull(block(CRASH)) for _ in range(count)]
    app.settle()
    app.github.log.clear()
    for pull in pulls:
        pull.label("unrelated")
    app.settle()
    assert {pull.check.conclusion for pull in pulls} == {"failure"} and not app.github.log.writes


@pytest.mark.slow
def test_a_restart_flips_no_verdict(deploy):
    older = "".join(f"- Added the `--level-{n}` flag. (#{1000 + n})\n" for n in range(1_200))
    app = deploy()
    pull = app.create_repo(config=CONFIG, files={"CHANGELOG.md": FILES["CHANGELOG.md"] + older}).open_pull(block(CRASH))
    app.settle()
    app.server.kill()
    app.serve()
    app.github.log.clear()
    pull.label("unrelated")
    app.settle()
    assert pull.check.conclusion == "failure" and not app.github.log.writes
