"""The Action's review: as a command, and as the step of action.yml that a runner's shell would run."""

import json
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.harness import ROOT, isolated_environment
from tests.terminal import event_of, relnote, runner_files, step_result

STEPS = {step["id"]: step for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]}
ROUGH = "```release-note\nadd a flag\n```"


@pytest.fixture
def repo(github):
    return github.create_repo(installed=False, private=True, files={".github/relnote.yml": "preset: kubernetes"})


@pytest.fixture(params=["in process", pytest.param("in a shell", marks=pytest.mark.slow)])
def step(request, github, tmp_path):
    (tmp_path / "relnote").symlink_to(sys.prefix)

    def in_process(files, token, preset):
        arguments = ["--preset", preset] if preset else []
        return relnote("action", *arguments, folder=tmp_path, GITHUB_API_URL=github.url, GITHUB_TOKEN=token, **files)

    def in_a_shell(files, token, preset):
        inputs = {"${{ inputs.token }}": token, "${{ inputs.preset }}": preset}
        inputs["${{ steps.python.outputs.python-path }}"] = sys.executable
        environment = isolated_environment(tmp_path, RUNNER_TEMP=tmp_path, GITHUB_API_URL=github.url, **files)
        environment |= {name: inputs[value] for name, value in STEPS["review"]["env"].items()}
        command = ["bash", "-eo", "pipefail", "-c", STEPS["review"]["run"]]
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)

    def run(event, token=None, preset=""):
        files = runner_files(tmp_path, event if isinstance(event, dict | str) else event_of(event))
        start = in_process if request.param == "in process" else in_a_shell
        return step_result(start(files, token or github.tokens.actions(), preset), files)

    return run


@pytest.mark.parametrize("kind", ["actions", "user"])
def test_one_comment_follows_the_pull_request_until_it_is_mended(step, github, repo, kind):
    token = getattr(github.tokens, kind)()
    pull = repo.open_pull("No block", title="Add a --quiet flag")
    result = step(pull, token)
    assert (result.code, result.outputs["status"]) == (1, "missing")
    assert result.commands[0].startswith("::error title=acme/widgets#1%3A missing-note::")
    assert pull.labels == ["do-not-merge/release-note-label-needed"] and len(pull.comments) == 1
    assert "/release-note" not in pull.comments[0].body + result.summary

    pull.edit(ROUGH)
    result = step(pull, token)
    assert result.code == 0 and "Added a flag." in result.summary
    assert json.loads(result.outputs["review"])["fixed"] == "Added a flag."
    assert pull.labels == ["release-note"] and ["Added a flag." in it.body for it in pull.comments] == [True]
    github.log.clear()
    step(pull, token)
    assert not github.log.writes

    pull.edit("```release-note\nAdded a flag.\n```")
    assert not step(pull, token).commands and not pull.comments and not pull.checks


def test_a_forks_token_gets_annotations_and_the_summary(step, github, repo):
    pull = repo.open_pull(ROUGH, fork=True)
    result = step(pull, github.tokens.actions(read_only=True))
    assert result.code == 0 and "cannot write here" in result.log and "Added a flag." in result.summary
    assert len(result.commands) == 3 and not pull.comments and not pull.labels


def test_a_failed_write_is_a_warning_and_leaves_the_verdict(step, github, repo):
    github.faults.fail("POST */labels")
    result = step(repo.open_pull("```release-note\nAdded a flag.\n```"))
    assert result.code == 0 and result.commands[0].startswith("::warning title=The comment or a label is not posted")


def test_a_pull_requests_text_runs_nothing_and_forges_nothing(step, repo, tmp_path):
    forged = (
        "$(touch pwned) `touch pwned`\n::error::forged\r::add-mask::a\n  ::stop-commands::x ##[error]y\nstatus=none"
    )
    for body in (f"```release-note\nadd {forged}\n```", forged):
        result = step(repo.open_pull(body, title="::error::Add $(touch pwned) ##[error]forged"))
        assert result.commands and all(
            re.match(r"::\w+ title=acme/widgets#\d%3A [a-z-]+::", it) for it in result.commands
        )
        assert "##[" not in result.log and result.outputs["status"] != "none" and len(result.outputs) == 2
    assert not (tmp_path / "pwned").exists()
    assert not [it for it in STEPS.values() if "${{" in it.get("run", "")]


def test_the_preset_input_takes_the_place_of_the_config(step, repo):
    pull = repo.open_pull("Notes: Added a flag.")
    assert step(pull, preset="electron").outputs["status"] == "note" and not pull.labels


def test_an_invalid_config_fails_all_but_the_pull_request_that_mends_it(step, repo):
    repo.push({".github/relnote.yml": "preset: kubernets"})
    result = step(repo.open_pull(ROUGH))
    assert result.code == 1 and 'Did you mean "kubernetes"?' in result.commands[0] and "kubernets" in result.summary
    assert step(repo.open_pull(ROUGH, contents={".github/relnote.yml": "preset: kubernetes"})).code == 0


def test_a_closed_pull_request_and_a_merge_queue_pass(step, github, repo):
    pull = repo.open_pull("No block")
    pull.close()
    assert step(pull).code == step({"merge_group": {"head_sha": "0" * 40}}).code == 0
    assert not github.log.writes


@pytest.mark.parametrize(("event", "message"), [({"ref": "main"}, "Run on pull_request"), ("{", "not an event's JSON")])
def test_other_events(step, event, message):
    result = step(event)
    assert result.code == 2 and message in result.log


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_manuals_workflow_with_this_action(tmp_path):
    workflow = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/action.md").read_text(), re.DOTALL)[1]
    path = tmp_path / ".github/workflows/release-note.yml"
    path.parent.mkdir(parents=True)
    (tmp_path / ".git").mkdir()
    shutil.copy(ROOT / "action.yml", tmp_path)

    def lint(text):
        path.write_text(text)
        return subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True).stdout

    local = workflow.replace("OWNER/relnote@main", "./")
    assert lint(workflow) == lint(local) == ""
    assert 'input "preseet" is not defined' in lint(local + "        with: {preseet: kubernetes}\n")
