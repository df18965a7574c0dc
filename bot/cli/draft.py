"""`relnote draft`: a block to paste into a description."""

import json
import logging
import sys
from dataclasses import replace
from pathlib import Path

import click

from bot.cli.options import (
    checkout_history,
    chosen_config,
    chosen_history,
    config_options,
    history_option,
    local_config,
    local_context,
    with_past,
)
from bot.cli.sources import pull_ref, read_body
from bot.cli.terminal import printable, say
from bot.drafting.propose import propose
from bot.model.errors import UserError
from bot.model.pull import Pull
from bot.model.verdict import Draft
from bot.notes.writing import render_block
from bot.rules.context import Context
from bot.settings.config import CONFIG_PATH


@click.command("draft")
@click.argument("source", required=False)
@config_options
@history_option
@click.option("--base", metavar="REF", help="The branch to compare the local one with. By default, main or master.")
@click.option("--title", help="The title to draft from, in place of the pull request's or the commit's.")
@click.option("--format", "output", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
def command(
    source: str | None,
    preset: str | None,
    config_path: Path | None,
    history_paths: tuple[Path, ...],
    base: str | None,
    title: str | None,
    output: str,
) -> None:
    """Propose a release note, and write nothing to GitHub.

    SOURCE is a pull request's URL, owner/repo#N, a file with a description, or - for standard input. Without it, the
    note is for the commits of the current git branch. Exits 1 when there is too little to draft from.
    """
    if source is None:
        context = _branch(base, preset, config_path, history_paths)
    elif base:
        raise UserError("--base is for the local branch. Leave out SOURCE or --base.")
    elif ref := pull_ref(source):
        from bot.service.dry_run import read_context

        history = chosen_history(history_paths) if history_paths else None
        context = read_context(ref, chosen_config(preset, config_path), history)
    else:
        context = replace(local_context(preset, config_path, history_paths), pull=Pull(read_body(source)))
    if title is not None:
        context = replace(context, pull=replace(context.pull, title=title))
    draft = _with_model(context, propose(context))
    _print(draft, context, output)
    sys.exit(1 if draft.text is None else 0)


def _branch(base: str | None, preset: str | None, config_path: Path | None, history_paths: tuple[Path, ...]) -> Context:
    from bot.local.git import read_branch

    branch = read_branch(base)
    own = branch.root / CONFIG_PATH
    if not preset and not config_path and own.is_file():
        config_path = own
    config = local_config(preset, config_path)
    history = chosen_history(history_paths) if history_paths else checkout_history(branch.root, config)
    return with_past(Context(branch.pull, config, history), branch.root, branch.pull.base)


def _with_model(context: Context, builtin: Draft) -> Draft:
    if not context.config.drafting.model:
        return builtin
    import asyncio

    from bot.llm.endpoint import ModelEndpoint
    from bot.service.drafts import draft_with_model

    endpoint = ModelEndpoint.from_environment()
    logging.basicConfig(format="%(message)s")
    return asyncio.run(draft_with_model(endpoint, context, builtin)) if endpoint else builtin


def _print(draft: Draft, context: Context, output: str) -> None:
    block = draft.text and render_block(draft.text, context.config.dialect, draft.type)
    if output == "json":
        fields = {"draft": draft.text, "draft_reason": draft.reason, "block": block, "by_model": draft.by_model}
        click.echo(json.dumps({"number": context.pull.number, **fields}))
        return
    reason = draft.reason
    if draft.by_model:
        reason = f"Written by a language model, so read it with care. {reason}"
    if context.pull.cut_short:
        reason += " The change is large, so only part of it was read."
    say(reason)
    if block:
        click.echo(printable(block))
