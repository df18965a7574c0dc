import json

import pytest

from tests.clones import Clone
from tests.diffs import as_json, go_flag
from tests.llm.mock import failure
from tests.terminal import relnote

GOOD = "Added the `--max-retries` flag, a retry limit for failed uploads."
PULL = {"title": "Add retry limit", "body": "", "files": [as_json(go_flag("+", "max-retries"))]}


@pytest.mark.parametrize(("options", "by_model"), [(["--model"], True), ([], False)])
def test_check_asks_the_model_only_with_the_flag(model, tmp_path, options, by_model):
    model.answer = GOOD
    lines = "\n".join(map(json.dumps, [PULL, PULL | {"body": "```release-note\nAdded a retry limit.\n```"}]))
    done = relnote(
        "check", "--batch", "-", "--format", "json", *options, folder=tmp_path, input=lines, **model.environment()
    )
    missing, noted = map(json.loads, done.stdout.splitlines())
    assert (missing["draft"] == GOOD, missing["draft_by_model"], noted["draft_by_model"]) == (by_model, by_model, False)
    assert len(model.requests) == int(by_model)


@pytest.mark.parametrize("config", ["", "drafting: {model: true}", "notes: {origins: [title]}"])
def test_check_asks_once_for_a_pull_request_whatever_its_config(model, github, tmp_path, config):
    model.answer = GOOD
    pull = github.create_repo(files={".github/relnote.yml": config}).open_pull(
        "", title=PULL["title"], files=PULL["files"]
    )
    done = relnote("check", pull.url, "--model", folder=tmp_path, **github.cli_environment(), **model.environment())
    assert GOOD in done.stdout and "Proposed by a language model" in done.stdout
    assert len(model.requests) == 1


def test_the_flag_needs_an_endpoint(tmp_path):
    done = relnote("check", "-", "--model", folder=tmp_path, input="")
    assert done.returncode == 2 and "RELNOTE_MODEL_URL" in done.stderr


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (None, "ok Model: small answered"),
        ((404, {}, failure("No such model for sesame")), "status 404 (No such model for [hidden]). Check RELNOTE"),
    ],
)
def test_doctor_tries_the_endpoint(model, tmp_path, reply, said):
    model.reply = reply
    done = relnote("doctor", folder=tmp_path, RELNOTE_MODEL_KEY="sesame", **model.environment())
    assert said in " ".join(done.stdout.split())


def test_check_asks_the_model_about_the_branch(model, tmp_path):
    model.answer = GOOD
    clone = Clone(tmp_path)
    clone.commit("Start", {".github/relnote.yml": "preset: towncrier"})
    clone.git("switch", "-q", "-c", "work")
    clone.commit(PULL["title"], {"cmd/main.go": 'flag.Int("max-retries", 3, "Retry limit for failed uploads.")\n'})
    done = relnote("check", "--model", folder=tmp_path, **model.environment())
    assert (done.returncode, len(model.requests)) == (1, 1)
    assert "a retry limit for failed uploads" in done.stdout and "Proposed by a language model" in done.stdout


@pytest.mark.parametrize("command", [["check", "--model"], ["draft", "--write"]])
def test_only_what_git_tracks_or_has_staged_is_sent(model, tmp_path, command):
    clone = Clone(tmp_path)
    clone.commit("Start", {".github/relnote.yml": "preset: towncrier\ndrafting: {model: true}"})
    clone.git("switch", "-q", "-c", "work")
    clone.commit("Fix a crash on exit", {"main.py": "close()\n"})
    (tmp_path / "staged.py").write_text("flush_first()\n")
    clone.git("add", "staged.py")
    (tmp_path / ".env").write_text("DUMMY=canary\n")
    (tmp_path / "flags.go").write_text('flag.Int("canary-limit", 3, "Limit of canaries.")\n')
    (tmp_path / "NEWS.md").write_text("## 1.0.0\n\n- Fixed a crash of the canary on exit.\n")
    relnote(*command, folder=tmp_path, **model.environment())
    sent = json.dumps([request["json"] for request in model.requests])
    assert "flush_first" in sent and "canar" not in sent and ".env" not in sent
