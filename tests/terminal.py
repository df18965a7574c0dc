"""`relnote` and the Action's step, run in the test's own process.

done = relnote("check", pull.url, folder=tmp_path, **github.cli_environment())
assert done.returncode == 0 and "is ready" in done.stdout

step = run_action(pull, tmp_path)
assert (step.code, step.outputs["status"]) == (1, "missing") and "..." in step.summary
"""

import json
import os
from contextlib import chdir
from subprocess import CompletedProcess
from types import SimpleNamespace

from click.testing import CliRunner

from bot.cli.main import main
from tests.standin import shapes

_OUTSIDE_SETTINGS = ("GITHUB_", "GH_", "RELNOTE_", "DATABASE_URL", "PORT", "DYNO", "GAE_", "K_SERVICE", "DBOS")


def own_environment(folder, **settings):
    """These settings, and nothing of the developer's own App or database. None removes a variable."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_OUTSIDE_SETTINGS)}
    merged = {**kept, "RELNOTE_CREDENTIALS": folder / "credentials.json", **settings}
    return {name: str(value) for name, value in merged.items() if value is not None}


def relnote(*arguments, folder, input=None, **settings):  # noqa: A002
    """Run a command in `folder`, with settings as environment variables. A traceback fails the test."""
    arguments = [str(argument) for argument in arguments]
    environment = dict.fromkeys(os.environ) | own_environment(folder, **settings)
    with chdir(folder):
        result = CliRunner().invoke(main, arguments, input, environment, catch_exceptions=False, prog_name="relnote")
    return CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)


def event_of(pull):
    return {"pull_request": shapes.pull(pull), "repository": shapes.repository(pull.repo)}


def runner_files(folder, event):
    """The variables that name a workflow runner's files. `event` is a payload, or the text of one."""
    files = {name: folder / name for name in ("GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT")}
    for path in files.values():
        path.write_text("")
    files["GITHUB_EVENT_PATH"].write_text(event if isinstance(event, str) else json.dumps(event))
    return files


def step_result(done, files):
    """What a workflow runner would make of the finished step."""
    log = done.stdout + done.stderr
    return SimpleNamespace(
        code=done.returncode,
        log=log,
        commands=[line for line in map(str.strip, log.splitlines()) if line.startswith("::") or "##[" in line],
        summary=files["GITHUB_STEP_SUMMARY"].read_text(),
        outputs=dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines()),
    )


def run_action(pull, folder, *arguments, token=None, event=None, **settings):
    """Run `relnote action` for a pull request of the stand-in, by default with a workflow's token that may write."""
    github = pull.repo.github
    files = runner_files(folder, event or event_of(pull))
    access = {"GITHUB_API_URL": github.url, "GITHUB_TOKEN": token or github.tokens.actions()}
    return step_result(relnote("action", *arguments, folder=folder, **files, **access, **settings), files)
