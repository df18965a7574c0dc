"""`relnote draft`: a block to paste into a description, or a note written to its file."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import click

from bot.cli.branch import as_pull_request, branch_context, left_to_do, write_note
from bot.cli.options import config_options, format_option, history_option, local_context, model_drafts
from bot.cli.sources import pull_ref, read_body
from bot.cli.terminal import print_document, printable, say
from bot.drafting.filing import placed
from bot.drafting.propose import propose
from bot.local.git import checkout_root, read_branch
from bot.local.project import chosen_config, chosen_history
from bot.model.errors import UserError
from bot.model.pull import Pull
from bot.model.verdict import NONE, Draft
from bot.notes.writing import render_block
from bot.origins.creating import NewNote
from bot.rules.context import Context


@click.command("draft")
@click.argument("source", required=False)
@config_options
@history_option
@click.option("--base", metavar="REF", help="What to compare the branch with. By default, the one that it tracks.")
@click.option("--title", help="The title to draft from, in place of the pull request's or the commit's.")
@format_option("text", "json")
@click.option("--write", is_flag=True, help="Create the branch's note file, or add its changelog entry.")
@click.option("--number", type=click.IntRange(1), metavar="N", help="The pull request's number, for --write.")
def command(
    source: str | None,
    preset: str | None,
    config_path: Path | None,
    history_paths: tuple[Path, ...],
    base: str | None,
    title: str | None,
    output: str,
    write: bool,
    number: int | None,
) -> None:
    """Propose a release note, and write nothing to GitHub.

    SOURCE is a pull request's URL, owner/repo#N, a file with a description, or - for standard input. Without it, the
    note is for the commits of the current git branch. Exits 1 when there is too little to draft from.
    """
    if (write and source is not None) or (number and not write):
        raise UserError("--write, with or without --number, is for the local branch. Give it with no SOURCE.")
    if source is None:
        branch = read_branch(
            checkout_root("Run this in a checkout, or give a SOURCE."), base, None if write else "HEAD"
        )
        if not (branch.pull.commits or (write and branch.pull.files)):
            lacking = branch.pull.base or "its base"
            raise UserError(f"This branch has no commit that {lacking} lacks. Commit your change, or name a --base.")
        context = branch_context(branch, preset, config_path, history_paths)
        if write:
            pull = replace(as_pull_request(branch, context.config, title or ""), number=number)
            sys.exit(_write(replace(context, pull=pull), branch.root, output))
    elif base:
        raise UserError("--base is for the local branch. Leave out SOURCE or --base.")
    elif ref := pull_ref(source):
        from bot.service.single_run import read_context

        history = chosen_history(history_paths) if history_paths else None
        context = read_context(ref, chosen_config(preset, config_path), history)
    else:
        context = replace(local_context(preset, config_path, history_paths), pull=Pull(read_body(source)))
    if title is not None:
        context = replace(context, pull=replace(context.pull, title=title))
    draft = _drafted(context)
    _print(draft, context, output)
    sys.exit(1 if draft.text is None else 0)


def _write(context: Context, root: Path, output: str) -> int:
    """Write the draft where the project keeps its notes, and return the exit code."""
    settings = context.config.notes
    if not settings.in_diff:
        raise UserError("This project keeps no notes in files. Leave out --write, and paste the block where it goes.")
    if context.notes.path and not context.notes.is_mended:
        _print(Draft(None, f"The branch's note is in {context.notes.path}, so nothing is written."), context, output)
        return 0
    # A file is wanted here, even where the bot would ask for a block first.
    origins = tuple(origin for origin in settings.origins if origin in ("files", "changelog"))
    context = replace(context, config=context.config.with_keys("notes", origins=origins))
    draft = _drafted(context)
    new = placed(draft.text, context, draft.type) if draft.text else None
    if new is None:
        _print(draft, context, output)
        say("Nothing is written." if draft.text == NONE else "Nothing is written. Give your own words with --title.")
        return 0 if draft.text else 1
    if new.is_refused:
        _print(draft, context, output, replace(new, path=""))
        asked = [f"Nothing is written, as relnote cannot tell all that {new.path} needs.", *left_to_do(new, context)]
        say(" ".join(asked + ["--number gives it the pull request's number."] * (not context.pull.number)))
        return 1
    write_note(new, root)
    _print(draft, context, output, new)
    say(" ".join([f"{'Added the entry to' if new.is_entry else 'Created'} {new.path}.", *left_to_do(new, context)]))
    return 0


def _drafted(context: Context) -> Draft:
    draft, improved = propose(context), context.config.drafting.model and model_drafts()
    return improved(context, draft) if improved else draft


def _print(draft: Draft, context: Context, output: str, written: NewNote | None = None) -> None:
    block = draft.text and render_block(draft.text, context.config.dialect, draft.type)
    if output == "json":
        fields = {"draft": draft.text, "draft_reason": draft.reason, "block": block, "by_model": draft.by_model}
        click.echo(json.dumps({"number": context.pull.number, **fields, "written": (written and written.path) or None}))
        return
    reason = draft.reason
    if draft.by_model:
        reason = f"Written by a language model, so read it with care. {reason}"
    if context.pull.cut_short:
        reason += " The change is large, so only part of it was read."
    say(reason)
    shown = written.content.rstrip() if written else block
    if shown:
        print_document(f"{printable(shown)}\n")
