"""GitHub refuses a read or a write for good, and the verdict stands."""

import json
import math

import pytest

from tests.cases import KUBERNETES, NOTE, ROUGH, block
from tests.terminal import relnote, run_action

TOO_SLOW = "Server Error: Sorry, this diff is taking too long to generate."


def refuse_diffs(github):
    github.faults.fail("GET */files", 422, message=TOO_SLOW, times=math.inf)


@pytest.mark.parametrize(("body", "conclusion"), [(block(NOTE), "success"), ("", "failure")])
def test_a_note_is_reviewed_without_a_diff_that_github_cannot_make(app, tmp_path, body, conclusion):
    refuse_diffs(app.github)
    pull = app.create_repo(config="exempt: {paths: [docs/]}").open_pull(body, files=["src/main.go"])
    app.settle()
    assert pull.check.conclusion == conclusion and "reviewed without the diff" in pull.check.summary
    step = run_action(pull, tmp_path)
    assert step.code == (conclusion == "failure") and "reviewed without the diff" in step.summary


def test_a_note_that_would_be_in_that_diff_is_not_called_missing(app):
    refuse_diffs(app.github)
    pull = app.create_repo(config="preset: go-changelog").open_pull(contents={".changelog/1.txt": block(NOTE)})
    app.settle()
    assert (pull.check.conclusion, pull.comments) == ("neutral", [])
    assert "by hand" in pull.check.summary


@pytest.mark.also_served
def test_a_missing_label_stops_nothing_and_the_check_says_how_to_mend_it(app):
    repo = app.create_repo(config=KUBERNETES)
    repo.refuses_new_labels = True
    pull = repo.open_pull(block(ROUGH))
    app.settle()
    assert (pull.check.conclusion, pull.labels, len(pull.comments)) == ("success", [], 1)
    assert "The label `release-note` could not be added. Create it" in pull.check.summary

    app.github.log.clear()
    for number in range(6):
        pull.edit(title=f"Change {number} things")
        app.settle()
    assert {str(request).rpartition("/")[2] for request in app.github.log.writes} == {"labels"}

    repo.label("release-note")
    pull.rerun_check()
    app.settle()
    assert pull.labels == ["release-note"] and "could not" not in pull.check.summary


@pytest.mark.parametrize("channel", ["comment", "review"])
def test_a_locked_pull_request_keeps_its_verdict_and_its_label(app, tmp_path, channel):
    pull = app.create_repo(config=f"{KUBERNETES}feedback: {channel}").open_pull(block("NONE"))
    app.settle()
    pull.lock()
    pull.edit(block(ROUGH))
    app.settle()
    assert (pull.check.conclusion, pull.labels) == ("success", ["release-note"])
    assert f"The {channel} could not be posted" in pull.check.summary and "not locked" in pull.check.summary
    done = relnote("check", pull.url, "--format", "json", folder=tmp_path, **app.github.cli_environment())
    assert [action["action"] for action in json.loads(done.stdout)["plan"]] == ["post-feedback"]


def test_a_refused_check_does_not_stop_the_label_and_the_comment(app):
    app.github.faults.fail("POST */check-runs", 403, times=math.inf)
    pull = app.create_repo(config=KUBERNETES).open_pull(block(ROUGH))
    app.settle()
    assert (pull.checks, pull.labels, len(pull.comments)) == ([], ["release-note"], 1)


def test_a_forbidden_edit_is_answered(app):
    pull = app.create_repo().open_pull(block(ROUGH))
    app.settle()
    app.github.faults.fail("PATCH */pulls/1", 403, message="Resource not accessible by integration")
    pull.comment("/release-note fix")
    app.settle()
    assert pull.check.conclusion == "success" and "The description was not changed" in pull.comments[-1].body


def test_the_action_carries_on_past_a_missing_label(github, tmp_path):
    repo = github.create_repo(installed=False, files={".github/relnote.yml": KUBERNETES})
    repo.refuses_new_labels = True
    pull = repo.open_pull(block(ROUGH))
    step = run_action(pull, tmp_path)
    assert (step.code, len(pull.comments)) == (0, 1)
    assert "`release-note` could not be added" in step.summary and "could not be added" in step.commands[-1]


@pytest.mark.parametrize(("status", "comments"), [(502, 1), (429, 0)])
def test_the_action_carries_on_past_an_outage_and_stops_at_a_rate_limit(github, tmp_path, status, comments):
    github.faults.fail("POST */labels", status)
    pull = github.create_repo(installed=False, files={".github/relnote.yml": KUBERNETES}).open_pull(block(ROUGH))
    step = run_action(pull, tmp_path)
    assert (step.code, len(pull.comments)) == (0, comments)
    assert "`release-note` could not be added" in step.summary


FRAGMENT = {"newsfragments/1.bugfix.md": "Fixed a crash in teh cache.\n"}


def test_the_comment_points_to_a_suggestion_only_while_github_takes_it(app):
    fault = app.github.faults.fail("POST */reviews", 422, times=math.inf)
    pull = app.create_repo(config="preset: towncrier").open_pull(contents=FRAGMENT)
    app.settle()
    assert "edit the file" in pull.comments[0].body and "commit the suggestion" not in pull.comments[0].body

    app.github.log.clear()
    pull.edit(title="Change more")
    app.settle()
    assert {str(request).rpartition("/")[2] for request in app.github.log.writes} == {"reviews"}

    fault.times = 0
    pull.rerun_check()
    app.settle()
    assert len(pull.review_comments) == 1 and "commit the suggestion" in pull.comments[0].body


def test_nor_does_the_actions_comment_point_to_a_refused_suggestion(github, tmp_path):
    github.faults.fail("POST */reviews", 422)
    repo = github.create_repo(installed=False, files={".github/relnote.yml": "preset: towncrier"})
    pull = repo.open_pull(contents=FRAGMENT)
    assert run_action(pull, tmp_path).code == 0
    assert "edit the file" in pull.comments[0].body and "commit the suggestion" not in pull.comments[0].body
