"""`relnote action`: the step that action.yml runs."""

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli import report
from bot.cli.options import config_options
from bot.cli.terminal import say
from bot.local.files import read_text, writing
from bot.local.project import chosen_config
from bot.model.actions import AddLabel, RefusedWrite
from bot.model.errors import UserError
from bot.model.limits import WEBHOOK_BYTES
from bot.model.pull import PullRef, Repo
from bot.review.notices import describe_refusal, refusals_text

if TYPE_CHECKING:
    from bot.service.decide import Decision


@click.command("action")
@config_options
def command(preset: str | None, config_path: Path | None) -> None:
    """Review the pull request of a GitHub Actions event, or on a push bring the draft release up to date.

    It prints annotations, writes the job summary, and posts the comment and labels if GITHUB_TOKEN may write.
    """
    from bot.service.single_run import review_in_workflow

    repo, subject = _read_event()
    if subject is None:
        click.echo("Each release note was reviewed on its own pull request, before the merge queue.")
        return
    if isinstance(subject, str):
        _draft_release(repo, subject, preset, config_path)
        return
    ref = PullRef(repo, subject)
    decision, refused = asyncio.run(review_in_workflow(ref, chosen_config(preset, config_path)))
    if decision is None or decision.job_result is None:
        click.echo("The pull request is closed, so it is left alone.")
        return
    failed = decision.job_result.conclusion == "failure"
    _report(str(ref), decision, failed)
    _append("GITHUB_STEP_SUMMARY", f"## Release note\n\n{decision.job_result.summary}\n")
    _report_refusals(refused)
    sys.exit(int(failed))


def _draft_release(repo: Repo, ref: str, preset: str | None, config_path: Path | None) -> None:
    from bot.release.changes import is_long_lived
    from bot.release.job_summary import job_summary
    from bot.release.request import ReleaseRequest
    from bot.service.draft_action import update_draft

    if not (ref == "HEAD" or (ref.startswith("refs/heads/") and is_long_lived(ref.removeprefix("refs/heads/")))):
        click.echo("Only the default branch and release branches have a draft release.")
        return
    warnings = []

    def progress(message: str) -> None:
        say(message)
        if message.startswith("warning: "):
            warnings.append(message.removeprefix("warning: "))

    request = ReleaseRequest(repo, end=ref, preset=preset, config_path=config_path, publish=True)
    release, url = update_draft(request, progress)
    summary = job_summary(release, url, warnings)
    say(summary)
    _append("GITHUB_STEP_SUMMARY", summary)
    _append("GITHUB_OUTPUT", f"draft-url={url or ''}\n")


def _read_event() -> tuple[Repo, int | str | None]:
    """Read the repository, and the pull request's number or the ref that was pushed. A merge queue has neither."""
    if not (path := os.environ.get("GITHUB_EVENT_PATH")):
        raise UserError("GITHUB_EVENT_PATH is not set. Outside GitHub Actions, use `relnote check`.")
    try:
        event = json.loads(read_text(Path(path), WEBHOOK_BYTES).removeprefix("\ufeff"))
        if "merge_group" in event:
            return Repo("", ""), None
        repository = event["repository"]
        repo = Repo(repository["owner"]["login"], repository["name"])
        if "pull_request" in event:
            return repo, int(event["pull_request"]["number"])
        ref = "" if event.get("deleted") else str(event["ref"])
        return repo, "HEAD" if ref == f"refs/heads/{repository.get('default_branch')}" else ref
    except (ValueError, RecursionError):
        raise UserError(f"{path}: not an event's JSON.") from None
    except (LookupError, TypeError):
        raise UserError(
            "This event has no pull request or branch. Run on pull_request, pull_request_target or push."
        ) from None


def _report(name: str, decision: "Decision", failed: bool) -> None:
    lines: list[str] = []
    if decision.case:
        pull, review = decision.case.context.pull, decision.case.review
        lines += [*report.as_text(name, pull, review), *report.as_workflow_commands(name, review)]
        # JSON keeps a note on one line, where it cannot begin another output.
        _append("GITHUB_OUTPUT", f"status={review.status}\nreview={json.dumps(report.as_json(pull, review))}\n")
    elif decision.config_error:
        level = "error" if failed else "notice"
        lines.append(report.workflow_command(level, "The relnote config is invalid", str(decision.config_error)))
    click.echo("\n".join(lines))


def _report_refusals(refused: list[RefusedWrite]) -> None:
    """Say what could not be posted. That the token may only read is no fault, as every fork's is like that."""
    if any(write.status == 403 and "Resource not accessible" in write.reason for write in refused):
        click.echo("The token cannot write here, so a comment or label is left out. The job summary has the review.")
        if any(isinstance(write.action, AddLabel) for write in refused):
            click.echo("If the token should be able to, check that the repository has the config's labels.")
    elif refused:
        said = [describe_refusal(write) for write in refused]
        for text in said:
            click.echo(report.workflow_command("warning", "The comment or a label is not posted", text))
        _append("GITHUB_STEP_SUMMARY", f"\n{refusals_text(said)}\n")


def _append(variable: str, text: str) -> None:
    if not (path := os.environ.get(variable)):
        return
    with writing(variable), Path(path).open("a", encoding="utf-8") as stream:
        stream.write(text)
