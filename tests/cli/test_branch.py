"""`relnote check` and `relnote draft --write` on the checked-out branch."""

import json
import shlex
from pathlib import Path

import pytest
import yaml

from tests.cases import NOTE, ROUGH, block
from tests.clones import Clone
from tests.notes.projects import CHANGELOG, PROJECTS, STYLE, changeset, chloggen
from tests.terminal import relnote

CODE = {"packages/core/retry.py": "LIMIT = 3\n"}
FRAGMENT = ".changeset/limit.md"


@pytest.fixture
def branch(tmp_path):
    def start(project, message="feat: add a retry limit", files=None):
        config, own = PROJECTS.get(project, ("", {}))
        clone = Clone(tmp_path)
        clone.commit("Start", own | (files or {}) | {".github/relnote.yml": f"{config}\n{STYLE}"})
        clone.git("switch", "-q", "-c", "work")
        if message:
            clone.commit(message, CODE)
        return clone

    return start


def reviewed(folder, *arguments):
    return json.loads(relnote("check", "--format", "json", *arguments, folder=folder).stdout)


@pytest.mark.parametrize("state", ["new", "staged", "committed", "edited"])
def test_a_note_is_found_however_far_it_has_come_and_from_any_folder(branch, tmp_path, state):
    clone = branch("changesets")
    if state == "edited":
        clone.commit("Note", {FRAGMENT: changeset("Earlier words.")})
    (tmp_path / FRAGMENT).write_text(changeset(ROUGH))
    if state == "staged":
        clone.git("add", "-A")
    if state == "committed":
        clone.commit("Note")
    before = clone.git("status", "--porcelain")
    found = reviewed(tmp_path / "packages/core")
    assert (found["note"], found["fixed"]) == (ROUGH, NOTE)
    assert {(it["path"], it["line"]) for it in found["findings"]} == {(FRAGMENT, 5)}
    assert clone.git("status", "--porcelain") == before


def mixed_changelog(note):
    text = CHANGELOG.replace("(#7)\n", f"(#7)\n- {note} (#12)\r\n- Added themes. (#12)  \n")
    return text.replace("# Changelog\n", "# Changelog\r\n").rstrip()


@pytest.mark.parametrize(
    ("project", "path", "holding"),
    [
        ("changesets", FRAGMENT, lambda note: changeset(note).replace("\n", "\r\n")),
        ("towncrier", "news/12.feature.rst", "\ufeff{}".format),
        ("chloggen", ".chloggen/limit.yaml", chloggen),
        ("entries", "CHANGELOG.md", mixed_changelog),
    ],
)
def test_fix_changes_only_the_note_and_diff_changes_nothing(branch, tmp_path, project, path, holding):
    branch(project, files={path: mixed_changelog("x").replace("- x (#12)\r\n", "")} if project == "entries" else {})
    file = tmp_path / path
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(holding(ROUGH).encode())
    shown = relnote("check", "--diff", folder=tmp_path).stdout
    assert f"+++ {path}" in shown and NOTE in shown and file.read_bytes() == holding(ROUGH).encode()
    done = relnote("check", "--fix", "--format", "json", folder=tmp_path)
    assert file.read_bytes() == holding(NOTE).encode() and f"fixes to {path}" in done.stderr
    assert not any(it["fixable"] for it in json.loads(done.stdout)["findings"])


def test_a_fragment_that_is_not_text_is_named_and_left_alone(branch, tmp_path):
    branch("changesets")
    (tmp_path / FRAGMENT).write_bytes(b"caf\xe9")
    [finding] = reviewed(tmp_path, "--fix")["findings"]
    assert "not UTF-8" in finding["message"] and (tmp_path / FRAGMENT).read_bytes() == b"caf\xe9"


def test_notes_that_a_merge_brings_in_are_not_the_branchs(branch, tmp_path):
    clone = branch("changesets")
    clone.git("switch", "-q", "main")
    clone.commit("Other work", {FRAGMENT: changeset(ROUGH)})
    clone.git("switch", "-q", "work")
    clone.git("merge", "--no-commit", "main")
    assert reviewed(tmp_path, "--fix")["status"] == "missing"
    assert (tmp_path / FRAGMENT).read_text() == changeset(ROUGH)


@pytest.mark.parametrize(
    ("project", "message", "code", "said"),
    [
        ("changesets", "Add a retry limit", 1, "relnote draft --write"),
        ("changesets", "Add a retry limit\n\n/release-note-none", 0, "branch: No"),
        ("changesets", None, 0, "nothing to review"),
        ("description", "Add a retry limit", 1, "goes in the pull request's description"),
        ("description", f"Retry\n\n{block(NOTE)}", 0, "is ready"),
        ("titles", "add a retry limit", 0, "title:1:1"),
    ],
)
def test_a_branch_with_no_note_file(branch, tmp_path, project, message, code, said):
    branch(project, message)
    done = relnote("check", folder=tmp_path)
    assert done.returncode == code and said in done.stdout + done.stderr


def test_standard_input_is_still_a_description(branch, tmp_path):
    branch("description")
    assert relnote("check", "-", "--fix", folder=tmp_path, input=block(ROUGH)).stdout == block(NOTE)


@pytest.mark.parametrize(
    ("project", "path", "numbered", "said"),
    [
        ("towncrier", "news/+added-a-retry-limit.feature.rst", "news/12.feature.rst", "Rename the file"),
        ("changesets", ".changeset/added-a-retry-limit.md", ".changeset/added-a-retry-limit-12.md", "Created"),
        ("go-changelog", ".changelog/0.txt", ".changelog/12.txt", "Rename the file"),
        ("entries", "CHANGELOG.md", "CHANGELOG.md", "has no reference"),
    ],
)
def test_a_draft_is_written_once_and_passes(branch, tmp_path, project, path, numbered, said):
    clone = branch(project)
    done = relnote("draft", "--write", folder=tmp_path / "packages")
    written = (tmp_path / path).read_text()
    assert done.returncode == 0 and "Added a retry limit." in written and said in done.stderr
    again = relnote("draft", "--write", "--title", "Fix a leak", folder=tmp_path)
    assert "nothing is written" in again.stderr and (tmp_path / path).read_text() == written
    assert clone.git("status", "--porcelain", "-uall").split()[1:] == [path]

    clone.git("stash", "-u")
    done = relnote("draft", "--write", "--number", "12", "--format", "json", folder=tmp_path)
    assert json.loads(done.stdout)["written"] == numbered and "number yet" not in done.stderr
    assert reviewed(tmp_path)["findings"] == []


@pytest.mark.parametrize(
    ("project", "message", "code", "said"),
    [
        ("go-changelog", "feat: add a retry limit", 2, "already exists"),
        ("description", "feat: add a retry limit", 2, "keeps no notes in files"),
        ("changesets", "test: refactor the tests", 0, "Nothing is written"),
        ("chloggen", "feat: add a retry limit", 1, "--number gives it"),
        ("changesets", "wip", 1, "--title"),
        ("changesets", None, 2, "no commit that main lacks"),
    ],
)
def test_when_nothing_is_written_it_says_why(branch, tmp_path, project, message, code, said):
    taken = {".changelog/0.txt": block("Fixed a leak.", "release-note:bug")}
    clone = branch(project, message, files=taken if project == "go-changelog" else {})
    done = relnote("draft", "--write", folder=tmp_path)
    assert done.returncode == code and said in done.stderr and not clone.git("status", "--porcelain")


def test_the_hooks_let_a_commit_through_without_a_note_but_not_a_push(branch, tmp_path):
    hooks = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    commands = {hook["stages"][0]: shlex.split(hook["entry"])[1:] for hook in hooks}

    def codes():
        return [relnote(*commands[stage], folder=tmp_path).returncode for stage in ("pre-commit", "pre-push")]

    branch("changesets")
    assert codes() == [0, 1]
    (tmp_path / FRAGMENT).write_text(changeset(NOTE, "'@acme/core': huge"))
    assert codes() == [1, 1]
    (tmp_path / FRAGMENT).write_text(changeset(ROUGH))
    assert codes() == [0, 0] and (tmp_path / FRAGMENT).read_text() == changeset(NOTE)


def test_a_new_note_is_no_evidence_for_its_own_words(branch, tmp_path):
    branch("changesets")
    (tmp_path / FRAGMENT).write_text(changeset("Fixed a crash on recieving with --max-retries."))
    assert reviewed(tmp_path)["fixed"] == "Fixed a crash on receiving with `--max-retries`."


@pytest.mark.parametrize("variable", ["PRE_COMMIT_TO_REF", "PRE_COMMIT_LOCAL_BRANCH"])
def test_the_pre_push_hook_judges_the_commit_that_is_pushed(branch, tmp_path, variable):
    clone = branch("changesets")

    def code():
        return relnote("check", folder=tmp_path, **{variable: "refs/heads/work"}).returncode

    (tmp_path / FRAGMENT).write_text(changeset(NOTE))
    assert code() == 1
    clone.commit("Note")
    clone.git("switch", "-q", "-c", "other", "main")
    clone.commit("Other work", CODE)
    assert code() == 0


@pytest.mark.parametrize("remote", [False, True])
def test_a_branch_is_compared_with_the_one_that_it_tracks(branch, tmp_path, remote):
    clone = branch("changesets", None)
    clone.commit("Someone else's work", {FRAGMENT: changeset(ROUGH)})
    clone.git("branch", "-m", "release-1.0")
    if remote:
        push(clone, "release-1.0")
    else:
        clone.git("switch", "-q", "-c", "mine", "--track", "release-1.0")
    (tmp_path / "packages/core/retry.py").write_text("LIMIT = 3\n")
    assert reviewed(tmp_path, "--fix")["status"] == "missing"
    assert (tmp_path / FRAGMENT).read_text() == changeset(ROUGH)


def test_a_branch_is_not_compared_with_its_own_pushed_copy(branch, tmp_path):
    clone = branch("changesets")
    clone.commit("Note", {FRAGMENT: changeset(NOTE)})
    push(clone, "work")
    assert reviewed(tmp_path)["note"] == NOTE


def push(clone, name):
    clone.git("remote", "add", "origin", ".")
    clone.git("fetch", "-q", "origin", name)
    clone.git("branch", "-u", f"origin/{name}")
