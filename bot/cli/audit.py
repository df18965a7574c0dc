"""`relnote audit`: what became of every pull request's note."""

import sys
from pathlib import Path

import click

from bot.cli.options import chosen_config, chosen_history, config_options, history_option, range_options
from bot.cli.terminal import print_document, printable, say
from bot.local.release_files import load_maps
from bot.model.errors import UserError
from bot.model.pull import Pull, Repo
from bot.release.audit import Audit, Row, audit_json, audit_of, audit_page, audit_table, reviewed
from bot.release.outcomes import Account, account_for
from bot.review.phrases import counted
from bot.rules.context import Context

_PROGRESS_STEP = 250


@click.command()
@range_options
@click.option("--last", metavar="N", type=click.IntRange(1, 10_000), help="Replay the last N merged pull requests.")
@config_options
@history_option
@click.option("--diffs", is_flag=True, help="Also run the rules that read the diff, at a request for each.")
@click.option("--ignores", is_flag=True, help="Honour `/release-note ignore`, at a request for each with a finding.")
@click.option("--format", "output", type=click.Choice(["table", "json", "html"], case_sensitive=False), default="table")
def command(
    repo: Repo | None,
    start: str | None,
    end: str | None,
    map_paths: tuple[Path, ...],
    last: int | None,
    preset: str | None,
    config_path: Path | None,
    history_paths: tuple[Path, ...],
    diffs: bool,
    ignores: bool,
    output: str,
) -> None:
    """Account for every pull request of a range, or try a config on the last N.

    Exits with 1 when a note is missing or has an error.
    """
    from bot.github.bulk import open_bulk
    from bot.github.bulk_range import read_last, read_range, read_repository
    from bot.service.ranges import read_config, read_template, with_diffs, with_ignored

    if not repo or bool(start) == bool(last) or (last and end):
        raise UserError("Give --repo OWNER/REPO, and either --from TAG with --to REF, or --last N.")
    config = chosen_config(preset, config_path)
    maps = load_maps(map_paths)
    history = chosen_history(history_paths)
    with open_bulk(say) as bulk:
        repo = read_repository(bulk, repo)
        shared = Context(Pull(), config or read_config(bulk, repo), history, read_template(bulk, repo))
        span = read_range(bulk, repo, start, end or "HEAD") if start else read_last(bulk, repo, last or 0)
        if diffs:
            span = with_diffs(bulk, span)
        rows = _reviewed(account_for(span, shared, maps))
        if ignores:
            span = with_ignored(bulk, span, [row.account.merged for row in rows if row.review.findings], shared.config)
            rows = _reviewed(account_for(span, shared, maps))
    scope = f"{start} to {end or 'HEAD'}" if start else f"the last {counted(len(rows), 'merged pull request')}"
    print_document(_rendered(audit_of(f"Release notes of {repo}, {scope}", rows, shared.config), output))
    sys.exit(1 if any(row.blocks_release for row in rows) else 0)


def _reviewed(accounts: list[Account]) -> list[Row]:
    rows = []
    for done, account in enumerate(accounts, 1):
        rows.append(reviewed(account))
        if done % _PROGRESS_STEP == 0:
            say(f"Reviewed {done:,} of {len(accounts):,} pull requests.")
    return rows


def _rendered(audit: Audit, output: str) -> str:
    if output == "html":
        return audit_page(audit)
    return audit_json(audit) if output == "json" else printable(audit_table(audit))
