"""The Action on a push: one draft release that is always up to date."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.model.pull import Repo
from bot.release.request import ReleaseRequest
from bot.service.draft_action import update_draft
from tests.cases import block
from tests.harness import ROOT
from tests.standin import shapes
from tests.terminal import relnote, runner_files, step_result


@pytest.fixture
def repo(github):
    repo = github.create_repo(installed=False, private=True, files={".github/relnote.yml": ""})
    repo.tag("v1.0.0")
    return repo


def merge(repo, note, **more):
    repo.open_pull(block(note), **more).merge("squash")


@pytest.fixture
def push(github, repo, tmp_path):
    def run(ref="refs/heads/main", token=None, **event):
        files = runner_files(tmp_path, {"ref": ref, "repository": shapes.repository(repo), **event})
        access = {"GITHUB_API_URL": github.url, "GITHUB_TOKEN": token or github.tokens.actions()}
        return step_result(relnote("action", folder=tmp_path, **files, **access), files)

    return run


def test_one_draft_follows_the_branch_until_it_is_published(github, repo, push):
    assert push().code == 0 and not github.log.writes
    merge(repo, "Fixed a crash.")
    step = push()
    [draft] = repo.releases
    assert (step.code, draft.tag_name) == (0, "v1.0.1") and step.outputs["draft-url"] in step.summary
    merge(repo, "Added a pager.")
    push()
    assert (repo.releases, draft.draft, draft.name, list(repo.tags)) == ([draft], True, "v1.1.0", ["v1.0.0"])
    assert draft.target_commitish == repo.branches["main"].sha and draft.body.count("\n- ") == 2

    draft.draft, published = False, draft.body
    repo.tag("v1.1.0")
    merge(repo, "Fixed a leak.")
    push()
    assert [(each.tag_name, each.body.count("\n- ")) for each in repo.releases] == [("v1.1.0", 2), ("v1.1.1", 1)]
    assert draft.body == published


def test_the_summary_lists_guesses_and_what_needs_a_person(repo, push):
    merge(repo, "Fixed a crash.")
    merge(repo, "Fixed a crash.")
    repo.open_pull("```release-note\n```", title="::error::Add `a` <img> @all", files=["main.py"]).merge("squash")
    step = push()
    needs, guesses = step.summary.split("### Needs a person: 1\n")[1].split("### Left out on a guess: 1\n")
    assert "#3 `` ::error::Add `a` <img> @all ``" in needs and "#2" in guesses and not step.commands

    repo.releases[0].body = "Hello.\n\n" + repo.releases[0].body
    repo.pulls[3].edit(block("Fixed a leak."))
    assert "Needs a person" not in push().summary and "Fixed a leak." in repo.releases[0].body


@pytest.mark.parametrize("moment", ["POST */releases", "PATCH */releases/*"])
@pytest.mark.parametrize("is_newer", [False, True])
def test_two_runs_at_once_double_nothing(github, repo, monkeypatch, moment, is_newer):
    for name, value in {"GITHUB_API_URL": github.url, "GITHUB_TOKEN": github.tokens.actions()}.items():
        monkeypatch.setenv(name, value)

    def run():
        widgets = Repo("acme", "widgets")
        update_draft(ReleaseRequest(widgets, end="HEAD", publish=True), lambda _: None)

    merge(repo, "Fixed a crash.")
    if moment.startswith("PATCH"):
        run()
        repo.releases[0].body = "Hello.\n\n" + repo.releases[0].body
    merge(repo, "Fixed a leak.")
    gate = github.faults.gate(moment)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(run)
        gate.wait()
        if is_newer:
            merge(repo, "Added a pager.")
        run()
        gate.release()
        slow.result()
    [draft] = repo.releases
    assert [draft.body.count(word) for word in ("crash", "leak", "pager")] == [1, 1, is_newer]
    assert (draft.tag_name, draft.target_commitish) == ("v1.1.0" if is_newer else "v1.0.1", repo.branches["main"].sha)


def test_a_release_branch_has_its_own_draft_and_other_refs_have_none(repo, push):
    repo.branch("release-1.0")
    repo.branch("topic")
    for branch in ("main", "release-1.0", "topic"):
        merge(repo, f"Fixed a crash in `{branch}`.", base=branch)
    for ref in ("heads/main", "heads/release-1.0", "heads/topic", "tags/v1.0.0", "heads/main"):
        assert push(f"refs/{ref}").code == 0
    assert push("refs/heads/release-0.9", deleted=True).code == 0
    assert [("`main`" in each.body, "`release" in each.body) for each in repo.releases] == [
        (True, False),
        (False, True),
    ]


def test_a_token_that_cannot_write_is_told_what_it_needs(github, repo, push):
    merge(repo, "Fixed a crash.")
    step = push(token=github.tokens.actions(read_only=True))
    assert step.code == 2 and "contents: write" in step.log


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_example_workflow_with_this_action(tmp_path):
    path = tmp_path / ".github/workflows/draft-release.yml"
    path.parent.mkdir(parents=True)
    (tmp_path / ".git").mkdir()
    shutil.copy(ROOT / "action.yml", tmp_path)
    workflow = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/action.md").read_text(), re.DOTALL)[1]
    for text, is_sound in [(workflow, 1), (workflow.replace("OWNER/relnote@main", "./"), 1), (workflow + "x: 1", 0)]:
        path.write_text(text)
        assert (subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True).returncode == 0) == is_sound
