"""With no config, the App, the Action, a dry run and a clone find the same settings."""

import json
import re

import pytest

from bot.jobs.events import READERS
from tests.cases import NOTE, block
from tests.clones import Clone
from tests.notes.projects import CHANGELOG, PROJECTS, PYPROJECT
from tests.terminal import relnote, run_action

RELEASED = "# Changelog\n\n" + CHANGELOG[CHANGELOG.index("## 1.1.0") :]
TOWNCRIER = {"pyproject.toml": PYPROJECT}
NOTE_FILE = {"news/99.bugfix.rst": f"{NOTE}\n"}
CODE = {"src/cache.py": "def read(cache):\n    return cache or {}\n"}
TITLE = "Fix a crash when the cache is empty"


def with_entries(count):
    lines = "".join(f"- Added export {n}. (#{n})\n" for n in range(20, 20 + count))
    return {"CHANGELOG.md": CHANGELOG.replace("(#7)\n", f"(#7)\n{lines}")}


# The first files, what each merged change adds, what the check says was found, and a change's note.
KINDS = {
    "a tool's files": (
        TOWNCRIER,
        lambda n: {f"news/{n}.feature.rst": f"Added export {n}."},
        "files that towncrier reads",
        NOTE_FILE,
    ),
    "packages": (
        PROJECTS["changesets"][1],
        lambda n: {f".changeset/n{n}.md": '---\n"@acme/ui": patch\n---\n\nAdded an export.\n'},
        "under `.changeset`",
        {".changeset/new.md": f'---\n"@acme/core": patch\n---\n\n{NOTE}\n'},
    ),
    "plain files": ({}, lambda n: {f"changes/{n}.md": NOTE}, "in files under `changes`", {"changes/99.md": NOTE}),
    "entries": (
        with_entries(0),
        with_entries,
        "entries of `CHANGELOG.md`",
        {"CHANGELOG.md": with_entries(12)["CHANGELOG.md"].replace("(#7)\n", f"(#7)\n- {NOTE}\n")},
    ),
    "at release time": ({"CHANGELOG.md": RELEASED}, lambda n: {}, "written at release time", None),
    "a template's block": (
        {"CHANGELOG.md": RELEASED, ".github/pull_request_template.md": block("")},
        lambda n: {},
        "since the template has",
        {},
    ),
    "no sign": ({}, lambda n: {}, "nothing shows another place", {}),
}


def changes(adds):
    return [(f"Add export {n} (#{n})", {f"src/export{n}.py": f"n = {n}\n"} | adds(n)) for n in range(1, 13)]


def project(app, files, adds=lambda n: {}, **options):
    repo = app.create_repo(files=files, **options)
    for message, changed in changes(adds):
        repo.push(changed, message=message)
    app.settle()
    return repo


def opened(app, repo, contents=CODE, body="", number=99):
    pull = repo.open_pull(body, title=TITLE, contents=contents, number=number)
    app.settle()
    return pull


def verdict(review):
    return review["status"], review["note"], [finding["rule"] for finding in review["findings"]]


@pytest.mark.parametrize("has_note", [True, False])
@pytest.mark.parametrize(("files", "adds", "said", "note"), KINDS.values(), ids=KINDS)
def test_every_way_of_running_agrees(app, tmp_path, files, adds, said, note, has_note):
    contents, body = CODE | (note if has_note and note else {}), block(NOTE) if has_note and not note else ""
    status = "note" if has_note else "none" if note is None else "missing"
    pull = opened(app, project(app, files, adds), contents, body)
    assert said in pull.check.summary and (pull.check.conclusion == "failure") == (status == "missing")
    assert status != "none" or not (pull.bot_comments or pull.labels)

    planned = json.loads(app.run("check", pull.url, "--format", "json").stdout)
    assert (planned["status"], planned["plan"]) == (status, [])
    step = run_action(pull, tmp_path)
    assert said in step.summary and verdict(json.loads(step.outputs["review"])) == verdict(planned)

    clone = Clone(tmp_path / "clone")
    for message, changed in [("Start", files), *changes(adds)]:
        clone.commit(message, changed)
    clone.git("checkout", "-q", "-b", "work")
    clone.commit(f"{TITLE}\n\n{body}", contents)
    assert said in relnote("check", folder=clone.root).stderr
    assert verdict(json.loads(relnote("check", "--format", "json", folder=clone.root).stdout)) == verdict(planned)


@pytest.mark.parametrize(
    ("kind", "reads"), [("a tool's files", 6), ("entries", 7), ("at release time", 5), ("no sign", 5)]
)
def test_a_new_pull_request_costs_no_request_for_finding(app, kind, reads):
    files, adds, _, note = KINDS[kind]
    repo = project(app, files, adds)
    opened(app, repo, number=98)
    app.github.log.clear()
    opened(app, repo, CODE | (note or {}), "" if note else block(NOTE))
    # A request with a ref reads the pull request's own copy of a file.
    asked = [request.path for request in app.github.log if request.method == "GET" and "ref" not in request.query]
    assert all(re.search(r"/pulls/\d+|/check-runs$|/relnote\.yml$", path) for path in asked)
    assert len(app.github.log.reads) == reads


def test_what_was_found_holds_until_the_default_branch_changes(app):
    repo = project(app, {"CHANGELOG.md": RELEASED})
    template = {".github/pull_request_template.md": block("")}
    repo.branch("trial")
    repo.push(template, branch="trial")
    assert opened(app, repo, CODE | template, number=98).check.conclusion == "success"
    repo.push(template)
    app.settle()
    assert opened(app, repo).check.conclusion == "failure"


def test_a_rerun_does_not_wait_for_the_job_that_a_push_queues(app, monkeypatch):
    repo = project(app, {"CHANGELOG.md": RELEASED})
    pull = opened(app, repo)
    assert pull.check.conclusion == "success"
    monkeypatch.delitem(READERS, ("push", None))
    repo.push({".github/pull_request_template.md": block("")})
    pull.rerun_check()
    app.settle()
    assert pull.check.conclusion == "failure"


def test_blocks_in_recent_pull_requests_outweigh_a_changelog(app):
    repo = app.create_repo(files={"CHANGELOG.md": RELEASED})
    for n in range(3):
        repo.open_pull(block(f"Added export {n}."), title=f"Add export {n}").merge()
    app.settle()
    check = opened(app, repo).check
    assert check.conclusion == "failure" and "recent pull requests have a block" in check.summary


@pytest.mark.parametrize(
    ("config", "contents", "conclusion"),
    [
        ("style: {tense: past}", NOTE_FILE, "success"),
        ("style: {tense: past}", {}, "failure"),
        ("notes: {required: false}", {}, "success"),
        ("notes: {origins: [description]}", NOTE_FILE, "failure"),
        ("preset: kubernetes", NOTE_FILE, "failure"),
    ],
)
def test_a_config_overrides_only_its_own_keys(app, config, contents, conclusion):
    repo = project(app, TOWNCRIER, KINDS["a tool's files"][1], config=config)
    assert opened(app, repo, CODE | contents).check.conclusion == conclusion
