"""One table of scenarios, through the App, the Action and the dry run."""

import json

import pytest

from tests.cases import KUBERNETES, NOTE, ROUGH, block
from tests.terminal import relnote, run_action

CONFIG = KUBERNETES + "exempt: {labels: [chore], branches: [scratch], authors: [robot]}"
NONE_LABEL = "release-note-none"


def edit(body=..., **changes):
    return lambda pull: pull.edit(body, **changes)


def label(name):
    return lambda pull: pull.label(name)


def unlabel(name):
    return lambda pull: pull.unlabel(name)


def backport_of(body):
    def change(pull):
        pull.edit(f"Cherry pick of #{pull.repo.open_pull(body).number} on release-1.0.")

    return change


# How the pull request is opened and its status then, followed by each change and the status after it.
SCENARIOS = {
    "a note is added and mended": ({}, "missing", [(edit(block(ROUGH)), "note"), (edit(block(NOTE)), "note")]),
    "a note is deleted": ({"body": block(NOTE)}, "note", [(edit(""), "missing")]),
    "a label calls for a note": ({"body": block("NONE")}, "none", [(label("kind/deprecation"), "missing")]),
    "a maintainer's none label": ({}, "missing", [(label(NONE_LABEL), "none"), (unlabel(NONE_LABEL), "missing")]),
    "the exempt label is removed": ({"labels": ["chore"]}, "none", [(unlabel("chore"), "missing")]),
    "the exempt label comes and goes, then a maintainer's": (
        {},
        "missing",
        [(label("chore"), "none"), (unlabel("chore"), "missing"), (label(NONE_LABEL), "none")],
    ),
    "a maintainer's label outlasts an exemption": (
        {"labels": [NONE_LABEL, "chore"]},
        "none",
        [(unlabel("chore"), "none")],
    ),
    "the exempt base is left": ({}, "missing", [(edit(base="scratch"), "none"), (edit(base="main"), "missing")]),
    "an exempt author": ({"author": "robot"}, "none", [(edit(block(NOTE)), "note")]),
    "a backport": ({}, "missing", [(backport_of(block(NOTE)), "note"), (backport_of(""), "missing")]),
}
scenarios = pytest.mark.parametrize(("opening", "first", "changes"), SCENARIOS.values(), ids=SCENARIOS)


def states(repo, opening, first, changes):
    """The pull request after each step, with the status that it should have."""
    repo.branches["scratch"] = repo.branches["main"]
    pull = repo.open_pull(**{"body": "", **opening})
    yield pull, first
    for change, status in changes:
        change(pull)
        yield pull, status


def dry_run(pull, folder):
    done = relnote("check", pull.url, "--format", "json", folder=folder, **pull.github.cli_environment())
    review = json.loads(done.stdout)
    assert done.returncode == (review["status"] == "missing")
    return review


@scenarios
def test_the_app_and_a_dry_run_before_and_after_it(app, tmp_path, opening, first, changes):
    repo = app.create_repo(config=CONFIG)
    app.github.webhooks.hold()
    for pull, status in states(repo, opening, first, changes):
        assert dry_run(pull, tmp_path)["status"] == status
        app.github.webhooks.release()
        app.settle()
        assert pull.check.conclusion == ("failure" if status == "missing" else "success")
        assert (NONE_LABEL in pull.labels) == (status == "none")
        after = dry_run(pull, tmp_path)
        assert (after["status"], after["plan"]) == (status, [])
        app.github.webhooks.hold()


@scenarios
def test_the_action_and_a_dry_run_before_it(github, tmp_path, opening, first, changes):
    repo = github.create_repo(installed=False, files={".github/relnote.yml": CONFIG})
    for pull, status in states(repo, opening, first, changes):
        planned = dry_run(pull, tmp_path)
        step = run_action(pull, tmp_path)
        assert (step.outputs["status"], step.code) == (status, int(status == "missing"))
        del planned["plan"]
        assert json.loads(step.outputs["review"]) == planned


def test_the_action_still_labels_for_an_exempt_author(github, tmp_path):
    repo = github.create_repo(installed=False, files={".github/relnote.yml": CONFIG})
    pull = repo.open_pull("", author="robot", labels=["chore"])
    run_action(pull, tmp_path)
    assert pull.labels == ["chore", NONE_LABEL]


def test_notes_that_only_the_app_saw_merge_teach_it_no_style(app, tmp_path):
    things = [f"the `--level-{n}` flag" for n in range(30)]
    changelog = "## v1.0.0\n\n" + "".join(f"- Added {thing}.\n" for thing in things)
    repo = app.create_repo(files={"CHANGELOG.md": changelog})
    for number in range(12):
        repo.open_pull(block(f"Remove the `--mode-{number}` option")).merge()
    app.settle()
    pull = repo.open_pull(block("Fix a crash when the cache is empty"))
    app.settle()
    after = dry_run(pull, tmp_path)
    assert after["fixed"] == NOTE and after["plan"] == []
