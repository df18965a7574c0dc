"""`relnote audit`: what became of every pull request's note."""

import sys
from pathlib import Path

import click

from bot.cli.options import config_options, history_option, range_options
from bot.cli.range_sources import RangeRequest, read_requested
from bot.cli.terminal import print_document, printable, say
from bot.local.release_files import load_maps
from bot.model.errors import UserError
from bot.model.pull import Repo
from bot.release.audit import Audit, Row, audit_json, audit_of, audit_page, audit_table, reviewed
from bot.release.merged import Merged, Range
from bot.release.outcomes import Account, account_for
from bot.review.phrases import counted
from bot.settings.config import Config

_PROGRESS_STEP = 250


@click.command()
@range_options
@click.option("--last", metavar="N", type=click.IntRange(1, 10_000), help="Replay the last N merged changes.")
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
    titles: bool = False,
) -> None:
    """Account for every pull request of a range, or try a config on the last N.

    Exits with 1 when a note is missing or has an error.
    """
    if bool(start) == bool(last) or (last and end):
        raise UserError("Give either --from TAG with --to REF, or --last N. Without --repo, this clone is read.")
    if ignores and not repo:
        raise UserError("--ignores needs --repo OWNER/REPO, since git does not know what was silenced.")
    maps = load_maps(map_paths)
    read = read_requested(
        RangeRequest(repo, start, end, preset, config_path, history_paths, titles, last, diffs, for_audit=True)
    )
    span, shared = read.span, read.shared
    rows = _reviewed(account_for(span, shared, maps))
    if ignores:
        span = _with_ignored(span, [row.account.merged for row in rows if row.review.findings], shared.config)
        rows = _reviewed(account_for(span, shared, maps))
    noun = "merged pull request" if repo else "change"
    scope = f"{start} to {end or 'HEAD'}" if start else f"the last {counted(len(rows), noun)}"
    print_document(_rendered(audit_of(f"Release notes of {read.name}, {scope}", rows, shared.config), output))
    sys.exit(1 if any(row.blocks_release for row in rows) else 0)


def _with_ignored(span: Range, wanted: list[Merged], config: Config) -> Range:
    from bot.github.bulk import open_bulk
    from bot.service.ranges import with_ignored

    with open_bulk(say) as bulk:
        return with_ignored(bulk, span, wanted, config)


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
