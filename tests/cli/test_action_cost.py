"""What a run of the Action costs: the packages that it installs, and the requests that it sends."""

import ast
import json
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
import yaml

from tests.cases import block
from tests.harness import ROOT, isolated_environment
from tests.terminal import event_of, run_action, runner_files, step_result

STEPS = {step["id"]: step for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]}
PACKAGES = STEPS["install"]["env"]["PACKAGES"].split()
CRASH = "Fixed a crash in the exporter when the upload queue is empty."
CONFIG = "rules: {duplicate: error}"


def normal(name):
    return name.lower().replace("_", "-")


def imported_by(module):
    """Every module that one of ours imports, at its top or inside a function."""
    path = ROOT / module.replace(".", "/")
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    for node in ast.walk(ast.parse(path.read_text())) if path.exists() else ():
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


RELEASE_PACKAGES = STEPS["install"]["env"]["RELEASE_PACKAGES"].split()


@pytest.mark.parametrize("is_push", [False, True])
def test_every_package_that_a_run_can_import_is_installed(is_push):
    rules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in (ROOT / "bot/rules").rglob("*.py")]
    seen, waiting = (
        set() if is_push else {"bot.service.draft_action", "bot.service.release"},
        ["bot.cli.main", "bot.cli.action", *rules],
    )
    while waiting:
        if (module := waiting.pop()) not in seen:
            seen.add(module)
            waiting += imported_by(module) if module.startswith("bot") else []
    owners = metadata.packages_distributions()
    tops = {module.partition(".")[0] for module in seen} - {"bot", *sys.stdlib_module_names}
    # Only an App signs with a key.
    assert {normal(owners[top][0]) for top in tops} - set(PACKAGES) == ({"pyjwt", "pygithub"} if is_push else {"pyjwt"})
    assert {"pyjwt", "pygithub"} <= set(RELEASE_PACKAGES)


def test_everything_that_the_action_fetches_is_pinned():
    pinned = {line.partition("==")[0] for line in (ROOT / "requirements.txt").read_text().splitlines()}
    assert {*PACKAGES, *RELEASE_PACKAGES} <= pinned
    assert all(re.search(r"@[0-9a-f]{40}$", step["uses"]) for step in STEPS.values() if "uses" in step)


@pytest.mark.slow
@pytest.mark.parametrize("event", ["pull_request", "push"])
def test_both_steps_run_on_those_packages_alone(github, tmp_path, event):
    """The packages are linked from this environment, in place of the download."""
    folder = tmp_path / "runner temp/relnote/packages"
    folder.mkdir(parents=True)
    for package in map(metadata.distribution, PACKAGES + RELEASE_PACKAGES * (event == "push")):
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            (folder / top).symlink_to(package.locate_file(top))
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\n[ "$3" = pip ] || exec "{Path(sys.executable).resolve()}" "$@"\n')
    python.chmod(0o755)
    (tmp_path / "yaml.py").write_text("raise SystemExit('imported from the workspace')")
    # With a changelog alone, notes would be taken to be written at release time, and none would be missing.
    held = {"CHANGELOG.md": f"## v1.0.0\n\n- {CRASH} (#412)\n", ".github/pull_request_template.md": block("")}
    repo = github.create_repo(installed=False, files=held)

    def run(step, pull):
        pushed = {"ref": "refs/heads/main", "repository": event_of(pull)["repository"]}
        files = runner_files(tmp_path, pushed if event == "push" else event_of(pull))
        runner = {"RUNNER_TEMP": tmp_path / "runner temp", "GITHUB_ACTION_PATH": ROOT, "GITHUB_API_URL": github.url}
        given = {
            "PYTHON": python,
            "PACKAGES": " ".join(PACKAGES),
            "RELEASE_PACKAGES": " ".join(RELEASE_PACKAGES),
            "GITHUB_EVENT_NAME": event,
            "PRESET": "",
            "GITHUB_TOKEN": github.tokens.actions(),
        }
        environment = isolated_environment(tmp_path, **runner, **given, **files)
        command = ["bash", "-eo", "pipefail", "-c", STEPS[step]["run"]]
        return step_result(
            subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True), files
        )

    repeated, missing = repo.open_pull(block(CRASH.replace("empty", "emtpy"))), repo.open_pull(title="Add a flag")
    assert run("install", repeated).code == 0
    if event == "push":
        repo.tag("v1.0.0")
        repo.open_pull(block("Added a pager.")).merge()
        assert run("review", repeated).code == 0 and "Added a pager." in repo.releases[0].body
        return
    result = run("review", repeated)
    assert result.code == 0 and "412" in result.summary, result.log
    assert run("review", missing).outputs["status"] == "missing"


def many_changelogs():
    files = {f"CHANGELOG/1.{n}.md": f"- Added the `--level-{n}` flag. (#{1000 + n})\n" for n in range(297)}
    # GraphQL alters the text of the first, and cuts the second short.
    files["CHANGELOG/0.8.md"] = "- Fixed the café's clock. (#410)\n".encode("utf-16")
    files["CHANGELOG/0.9.md"] = f"<!-- {'x' * 512_000} -->\n\n- {CRASH} (#412)\n"
    return files


@pytest.mark.parametrize("note", [CRASH, "Added the `--level-7` flag."])
def test_hundreds_of_changelogs_cost_few_requests_and_give_the_apps_verdict(app, tmp_path, note):
    repo = app.create_repo(config=CONFIG)
    repo.push(many_changelogs())
    app.settle()
    pull = repo.open_pull(block(note))
    app.settle()
    app.github.log.clear()
    step = run_action(pull, tmp_path)
    assert len(app.github.log) <= 20, list(map(str, app.github.log))
    assert (step.code, pull.check.conclusion) == (1, "failure")
    assert "duplicate" in [it["rule"] for it in json.loads(step.outputs["review"])["findings"]]


@pytest.mark.parametrize(("prefix", "refusals", "downloads"), [("", 0, 0), ("/api/v3", 0, 0), ("", 1, 6)])
def test_the_verdict_is_the_same_with_and_without_graphql(github, tmp_path, prefix, refusals, downloads):
    github.prefix = prefix
    files = {f"CHANGELOG/1.{n}.md": f"- Added the `--level-{n}` flag. (#{1000 + n})\n" for n in range(6)}
    repo = github.create_repo(installed=False, files={".github/relnote.yml": CONFIG, **files})
    github.faults.fail("POST */graphql", 403, times=refusals)
    assert run_action(repo.open_pull(block("Added the `--level-3` flag.")), tmp_path).code == 1
    assert len(github.log.matching("GET */git/blobs/*")) == downloads
