"""`relnote check`: the dry run."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli import report
from bot.cli.options import PATH, config_options, format_option, history_option, local_context, model_drafts
from bot.cli.sources import pull_ref, read_batch, read_body
from bot.cli.terminal import say, showing_progress
from bot.local.files import replace_text
from bot.local.parallel import map_on_cores
from bot.local.project import chosen_config, chosen_history
from bot.model.errors import UserError
from bot.model.pull import Pull
from bot.model.values import value_class
from bot.model.verdict import Review, Status
from bot.review.verdict import review
from bot.rules.context import Context

if TYPE_CHECKING:
    from bot.model.actions import Action
    from bot.service.decide import Decision

Reviewing = Callable[[Context], Review]
_GIVE_ONE = "Give one SOURCE (a file, -, a pull request's URL or owner/repo#N), or --batch FILE"


@value_class
class Result:
    """One reviewed pull request or description, ready to print."""

    name: str
    pull: Pull
    review: Review
    file: str | None = None
    plan: "list[Action] | None" = None
    """What the App would write, for a pull request on GitHub."""


@click.command("check")
@click.argument("source", required=False)
@click.option("--batch", type=PATH, help="A file of pull requests, one JSON object a line.")
@config_options
@history_option
@format_option("text", "json", "github")
@click.option("--fix", is_flag=True, help="Apply the safe fixes to the files. Standard input is printed, fixed.")
@click.option("--diff", is_flag=True, help="Show the safe fixes as a diff.")
@click.option("--command", "comment", metavar="TEXT", help="Plan a comment with these commands on a pull request.")
@click.option("--as", "sender", metavar="LOGIN", help="Who writes that comment. By default, the author.")
@click.option("--model", "uses_model", is_flag=True, help="Ask RELNOTE_MODEL_URL for drafts, whatever the config says.")
@click.option("--title", default="", help="The title that goes with a body file or the branch.")
@click.option(
    "--base",
    "base_ref",
    metavar="REF",
    help="What to compare the branch with. By default, the one that it tracks, or main.",
)
@click.option("--allow-missing", is_flag=True, help="Pass a branch that has no note yet.")
def command(
    source: str | None,
    batch: Path | None,
    preset: str | None,
    config_path: Path | None,
    history_paths: tuple[Path, ...],
    output: str,
    fix: bool,
    diff: bool,
    comment: str | None,
    sender: str | None,
    title: str,
    uses_model: bool,
    base_ref: str | None,
    allow_missing: bool,
) -> None:
    """Review a release note, and write nothing to GitHub.

    SOURCE is a file with a pull request's description, - for standard input, a pull request's URL, or owner/repo#N.
    Without it, the current git branch is reviewed, with its uncommitted and new files.
    """
    is_branch = source is None and batch is None
    ref = pull_ref(source) if source else None
    if source is not None and batch:
        raise UserError(f"{_GIVE_ONE}, but not both.")
    if (base_ref or allow_missing) and not is_branch:
        raise UserError("--base and --allow-missing are for the local branch.")
    if fix and (ref or batch):
        raise UserError('--fix changes a file. Use --diff here, or comment "/release-note fix" on the pull request.')
    if (comment or sender) and not (ref and comment):
        raise UserError("--command, with or without --as, needs a pull request: give its URL or owner/repo#N.")

    review_of = _review_with_model() if uses_model else review
    if is_branch:
        from bot.cli.branch import as_pull_request, branch_context
        from bot.local.git import checkout_root, read_branch

        root = checkout_root(f"{_GIVE_ONE}, or run this in a checkout.")
        branch = read_branch(root, base_ref, None if fix else _being_pushed())
        base = branch_context(branch, preset, config_path, history_paths)
        base = replace(base, pull=as_pull_request(branch, base.config, title))
        if _may_be_skipped(base, allow_missing):
            return
        failed = _check_branch(_announced(base, output), root, review_of, fix, diff, output).failed
    elif ref:
        from bot.service.single_run import dry_run

        history = chosen_history(history_paths) if history_paths else None
        decision = dry_run(ref, chosen_config(preset, config_path), history, comment, sender, opt_in=uses_model)
        failed = _print(output, diff, [_planned(str(ref), decision, output, review_of if uses_model else None)])
    else:
        base = _announced(local_context(preset, config_path, history_paths), output)
        if batch:
            # On a terminal, the reviews themselves show how far it has come.
            with nullcontext() if sys.stdout.isatty() else showing_progress("Reviewing the batch"):
                failed = _print(output, diff, _batch(batch, base, review_of))
        else:
            context = replace(base, pull=Pull(read_body(source or "-"), title=title))
            failed = _check_body(context, None if source == "-" else source, review_of, fix, diff, output)
    sys.exit(int(failed))


def _announced(context: Context, output: str) -> Context:
    """Say where the notes were found to be, if that is not where a config says."""
    if output == "text" and (found := context.config.place_found):
        say(found)
    return context


def _planned(name: str, decision: "Decision", output: str, ask: Reviewing | None) -> Result:
    """Make the result of a pull request on GitHub, with the draft that its plan shows if that is a model's."""
    if not (case := decision.case):
        raise UserError(f"{decision.config_error} The App reports this in its check.")
    context, found = _announced(case.context, output), case.review
    if found.draft and case.draft and case.draft.by_model:
        found = replace(found, draft=case.draft)
    elif ask and (context.notes.is_title or context.pull.closed):
        found = ask(context)  # For these, the App asks the model only on a command.
    return Result(name, context.pull, found, plan=decision.actions)


def _review_with_model() -> Reviewing:
    """Make a review that hands its draft to the operator's model."""
    if not (improved := model_drafts()):
        raise UserError("--model needs an endpoint. Set RELNOTE_MODEL_URL and RELNOTE_MODEL_NAME.")

    def review_of(context: Context) -> Review:
        found = review(context)
        return replace(found, draft=found.draft and improved(context, found.draft))

    return review_of


def _being_pushed() -> str | None:
    """Return the commit that pre-commit says is being pushed. What is only on the disk will not go with it."""
    return os.environ.get("PRE_COMMIT_LOCAL_BRANCH") or os.environ.get("PRE_COMMIT_TO_REF")


def _may_be_skipped(context: Context, allow_missing: bool) -> bool:
    """Tell whether the branch passes with no review, and if so print why."""
    if not (context.pull.files or context.pull.commits):
        say("This branch has no change, so there is nothing to review.")
    elif allow_missing and context.status is Status.MISSING and context.is_blank and not context.notes.path:
        say("This branch has no release note yet.")
    else:
        return False
    return True


def _check_branch(context: Context, root: Path, review_of: Reviewing, fix: bool, diff: bool, output: str) -> Review:
    """Print the review of the branch. With `fix`, it is of what the fixes leave."""
    from bot.cli.branch import as_pull_request, fixed_files
    from bot.local.git import read_branch

    found = review_of(context)
    files = fixed_files(found, root) if fix or diff else {}
    if fix and files:
        for path, (_, after) in files.items():
            replace_text(root / path, after)
            say(f"Applied the safe fixes to {path}.")
        pull = as_pull_request(read_branch(root, context.pull.base), context.config, context.pull.title)
        context = replace(context, pull=pull)
        found = review_of(context)
    if diff and output == "text":
        for path, (before, after) in files.items():
            click.echo("\n".join(report.as_diff(path, before, after)))
    else:
        _print(output, diff, [Result("branch", context.pull, found)])
    if (fix or diff) and any(not each.origin.path for each in found.fixes):
        say("A fix for a commit message is left to you: `git commit --amend` changes the latest.")
    if found.status is Status.MISSING and context.config.notes.in_diff:
        say("`relnote draft --write` writes a note. If none is needed, put /release-note-none in a commit message.")
    elif found.status is Status.MISSING:
        say("Here the note goes in the pull request's description. `relnote draft` prints a block to paste there.")
    return found


def _batch(path: Path, base: Context, review_of: Reviewing) -> Iterator[Result]:
    pulls = read_batch(path)
    # A model is asked one question at a time.
    reviews = (map_on_cores if review_of is review else map)(lambda pull: review_of(replace(base, pull=pull)), pulls)
    for index, (pull, reviewed) in enumerate(zip(pulls, reviews, strict=True), 1):
        yield Result(f"#{pull.number}" if pull.number is not None else f"pull request {index}", pull, reviewed)


def _check_body(context: Context, file: str | None, review_of: Reviewing, fix: bool, diff: bool, output: str) -> bool:
    """Print the review of a description, and tell whether it has failed. With `fix`, it is of what the fixes leave."""
    shown = context
    if fix:
        body = review(context).fixed_body
        context = replace(context, pull=replace(context.pull, body=body))
        if not file:
            sys.stdout.buffer.write(body.encode())
            return review(context).failed
        if body != shown.pull.body:
            replace_text(Path(file), body)
            say(f"Applied the safe fixes to {file}.")
        shown = shown if diff else context
    failed = _print(output, diff, [Result(file or "<stdin>", shown.pull, review_of(shown), file)])
    return failed if shown is context else review(context).failed


def _print(output: str, diff: bool, results: Iterable[Result]) -> bool:
    """Print each result as it comes, and tell whether any has failed."""
    failed = False
    for index, result in enumerate(results):
        gap = "\n" if index > 0 and output == "text" and not diff else ""
        click.echo(gap + "".join(f"{line}\n" for line in _lines(result, output, diff)), nl=False)
        failed |= result.review.failed
    return failed


def _lines(result: Result, output: str, diff: bool) -> Iterable[str]:
    """Format one result as JSON, workflow commands, a diff of its fixes, or text with any plan."""
    if output == "json":
        # The escape reads back as the same text, and starts no command in a CI log.
        return [json.dumps(report.as_json(result.pull, result.review, result.plan)).replace("##", r"#\u0023")]
    if output == "github":
        return report.as_workflow_commands(result.name, result.review, result.file)
    if diff:
        return report.fixes_as_diff(result.name, result.review)
    lines = report.as_text(result.name, result.pull, result.review)
    if result.plan is None:
        return lines
    from bot.cli.plan_report import as_text

    return [*lines, *as_text(result.plan)]
