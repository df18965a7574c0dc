"""Merge queues and people go ahead of bots, in the queue and in the write budget."""

import sys

import pytest

from tests.harness import wait_for
from tests.operations.bodies import GOOD, MISSING, UNTIDY
from tests.operations.queries import query

BOT = "updater[bot]"


def assert_people_are_served(app, repo, flooded):
    new, queued = repo.open_pull(MISSING, author="ann"), flooded[-2].enqueue(by="merge-queue[bot]")
    command = flooded[-1].comment(f"/release-note-edit\n{GOOD}", by="maintainer")
    wait_for(lambda: new.check and new.comments and repo.checks_on(queued) and command.reactions)
    assert flooded[-1].check.conclusion == "success"


@pytest.mark.parametrize(("author", "window"), [(BOT, "MINUTE"), ("robot-with-a-users-account", "HOUR")])
def test_a_flood_leaves_budget_for_people(embed, author, window):
    app = embed(**{f"RELNOTE_WRITES_PER_{window}": 60})
    repo = app.create_repo()
    flooded = [repo.open_pull(UNTIDY, author=author) for _ in range(40)]
    wait_for(lambda: len({line["lane"] for line in app.logged(kind="Refresh")}) == 40)
    assert not all(pull.check for pull in flooded)
    assert_people_are_served(app, repo, flooded)


def test_people_leave_budget_for_the_merge_queue(embed):
    app = embed(RELNOTE_WRITES_PER_HOUR=20)
    repo = app.create_repo()
    pulls = [repo.open_pull(GOOD, author=f"user{number}") for number in range(21)]
    wait_for(lambda: len({line["lane"] for line in app.logged(kind="Refresh")}) == 21)
    assert sum(len(pull.checks) for pull in pulls) == 19
    queued = pulls[0].enqueue()
    wait_for(lambda: repo.checks_on(queued))


def test_a_flood_leaves_slots_for_people_and_takes_turns_with_other_installations(deploy, github, database_url):
    app = deploy(DATABASE_URL=database_url, RELNOTE_CONCURRENCY=4)
    repo = app.create_repo("busy/widgets")
    first = github.faults.gate("GET /repos/busy/widgets/pulls/1/files")
    github.faults.gate("GET /repos/busy/widgets/pulls/[2-9]/files", times=8)
    flooded = [repo.open_pull(MISSING, author=BOT) for _ in range(30)]
    wait_for(lambda: len(github.log.matching("GET */files")) == 3)
    assert_people_are_served(app, repo, flooded)

    other = app.create_repo("quiet/widgets").open_pull(GOOD, author=BOT)
    github.webhooks.drain()
    first.release()
    wait_for(lambda: other.check)
    assert not any(pull.check for pull in flooded[1:-1])
    assert query(app, "SELECT count(*) FROM jobs WHERE state = 'waiting'")[0][0] >= 28


SLOW_REVIEW = """
import pathlib, bot.rules.context as it
find_notes = it.find_notes
def slowly(pull, *more):
    while pull.title == "Slow" and not pathlib.Path("go").exists():
        pathlib.Path("began").touch()
    return find_notes(pull, *more)
it.find_notes = slowly
import bot.__main__
"""


def test_a_slow_review_does_not_stall_the_other_jobs(deploy):
    app = deploy(serve=False)
    app.route_to(app.spawn(sys.executable, "-c", SLOW_REVIEW, "serve", "--port", "0").wait_until_ready())
    repo = app.create_repo()
    slow = repo.open_pull(GOOD, title="Slow")
    wait_for((app.folder / "began").exists)
    other = repo.open_pull(GOOD)
    wait_for(lambda: other.check, seconds=30)
    assert slow.check is None
    (app.folder / "go").touch()
    wait_for(lambda: slow.check)
