"""A pull request is reviewed again when its config is mended, or the pull request that it copies changes."""

import pytest

from tests.operations.bodies import GOOD, KUBERNETES, MISSING, NEEDED, UNTIDY
from tests.operations.queries import query

pytestmark = pytest.mark.also_served

CONFIG, BROKEN = ".github/relnote.yml", "nonsense: 1"


def waiting(app, repo):
    return query(app, "SELECT number FROM dependencies WHERE subject NOT LIKE 'commit:%' AND repo_id = :id", id=repo.id)


@pytest.mark.parametrize("shared", [False, True])
def test_mending_a_config_reviews_the_pull_requests_that_it_failed(app, shared):
    home = app.create_repo(".github" if shared else None, config=KUBERNETES)
    repo = app.create_repo() if shared else home
    untouched = repo.open_pull(GOOD)
    app.settle()
    home.push({CONFIG: BROKEN})
    good, missing = repo.open_pull(GOOD), repo.open_pull(MISSING)
    app.settle()
    assert (untouched.check.conclusion, good.check.conclusion) == ("success", "failure")
    app.github.log.clear()
    home.push({CONFIG: KUBERNETES})
    app.settle()
    assert (good.check.conclusion, missing.labels, len(missing.comments)) == ("success", [NEEDED], 1)
    assert (app.github.log.matching("GET */pulls/1"), waiting(app, repo)) == ([], [])


def test_a_config_that_is_mended_during_the_review_is_not_missed(app):
    repo = app.create_repo(config=BROKEN)
    gate = app.github.faults.gate(f"GET */{CONFIG}", after=True)
    pull = repo.open_pull(GOOD)
    gate.wait()
    app.github.webhooks.hold()
    repo.push({CONFIG: KUBERNETES})
    app.github.webhooks.drop(record=False)
    gate.release()
    app.settle()
    assert pull.check.conclusion == "success"


@pytest.mark.parametrize("feedback", ["comment", "review"])
def test_findings_do_not_go_stale_while_the_config_is_broken(app, feedback):
    repo = app.create_repo(config=f"feedback: {feedback}")
    pull = repo.open_pull(MISSING)
    app.settle()
    [post] = pull.comments or pull.reviews
    repo.push({CONFIG: BROKEN})
    pull.edit(UNTIDY)
    app.settle()
    assert "config is invalid" in post.body and "/release-note" not in post.body
    repo.push({CONFIG: f"feedback: {feedback}"})
    app.settle()
    assert (pull.comments or pull.reviews, "/release-note fix" in post.body) == ([post], True)


def test_backports_follow_their_parents_note(app):
    repo = app.create_repo(config=KUBERNETES)
    parent = repo.open_pull(MISSING).merge()
    repo.open_pull("Backport of #1").merge()
    backports = [repo.open_pull("Backport of #1"), repo.open_pull("Backport of #2")]
    app.settle()
    assert [pull.labels for pull in backports] == [[NEEDED]] * 2
    parent.comment(f"/release-note-edit\n{GOOD}", by="maintainer")
    app.settle()
    assert [(pull.check.conclusion, pull.labels, pull.comments) for pull in backports] == [
        ("success", ["release-note"], [])
    ] * 2
    backports[0].close()
    backports[1].merge()
    app.settle()
    assert waiting(app, repo) == []


def test_backports_that_name_each_other_come_to_rest_and_are_forgotten_with_the_app(app):
    repo = app.create_repo()
    pulls = [repo.open_pull("Backport of #2"), repo.open_pull("Backport of #1")]
    app.settle()
    pulls[0].push()
    app.settle()
    assert waiting(app, repo)
    app.github.uninstall(repo.installation)
    app.settle()
    assert waiting(app, repo) == []
