"""`relnote audit`: what became of every pull request's note."""

import shlex
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from bot.cli.options import config_options, history_option, range_options
from bot.cli.range_sources import RangeRequest, ReadRange, read_requested
from bot.cli.terminal import print_document, printable, say, warn
from bot.commands.handlers import silenced
from bot.commands.sign_off import uses_sign_off
from bot.local.release_files import load_maps, open_changelog
from bot.model.errors import UserError
from bot.model.ledger import Record
from bot.model.pull import Repo
from bot.release.audit import Audit, AuditSource, Row, audit_json, audit_of, audit_table, reviewed
from bot.release.audit_page import audit_page
from bot.release.forms import Release
from bot.release.insertion import SELF_WRITING_TOOLS
from bot.release.maps import Maps, unused_maps
from bot.release.merged import Merged
from bot.release.outcomes import Account, ReleaseOutcome, account_for
from bot.release.unreleased import Unreleased
from bot.review.phrases import counted
from bot.text.versions import version_in_tag

_PROGRESS_STEP = 250


@click.command()
@range_options
@click.option("--last", metavar="N", type=click.IntRange(1, 10_000), help="Replay the last N merged changes.")
@config_options
@history_option
@click.option("--diffs", is_flag=True, help="Also run the rules that read the diff, at a request for each.")
@click.option("--ignores", is_flag=True, help="Honour `/release-note ignore`, at a request for each with a finding.")
@click.option(
    "--sign-offs/--no-sign-offs",
    default=None,
    help="Show who signed off each note, at a request for each. On with --repo if the config uses sign-off.",
)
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
    sign_offs: bool | None = None,
) -> None:
    """Account for every pull request of a range, or try a config on the last N.

    Exits with 1 when a note is missing or has an error.
    """
    if bool(start) == bool(last) or (last and end):
        raise UserError("Give either --from TAG with --to REF, or --last N. Without --repo, this clone is read.")
    if ignores and not repo:
        raise UserError("--ignores needs --repo OWNER/REPO, since git does not know what was silenced.")
    if sign_offs and not repo:
        raise UserError("--sign-offs needs --repo OWNER/REPO, since git does not know who signed off.")
    maps = load_maps(map_paths)
    request = RangeRequest(repo, start, end, preset, config_path, history_paths, titles, last, diffs, for_audit=True)
    read = read_requested(request)
    source = _source(request, read, maps)
    for warning in source.warnings:
        warn(warning)
    span, shared = replace(read.span, listed=read.listed_before(source.release.name)), read.shared
    rows = _reviewed(account_for(span, shared, maps), source, is_release=bool(start))
    if sign_offs is None:
        sign_offs = bool(repo) and uses_sign_off(shared.config)
    wanted = [row for row in rows if (ignores and row.review.findings) or (sign_offs and row.has_own_note)]
    records = _records(span.repo, [row.account.merged for row in wanted]) if wanted else {}
    if ignores:
        span = replace(span, ignored={number: silenced(record, shared.config) for number, record in records.items()})
        rows = _reviewed(account_for(span, shared, maps), source, is_release=bool(start))
    if sign_offs:
        rows = [replace(row, record=records.get(row.account.merged.number or 0)) for row in rows]
    noun = "merged pull request" if repo else "change"
    scope = f"{start} to {end or 'HEAD'}" if start else f"the last {counted(len(rows), noun)}"
    print_document(_rendered(audit_of(f"Release notes of {read.name}, {scope}", rows, shared.config, source), output))
    if last and output == "table":
        say("Add `--format html > audit.html` for a page on which to read and correct these notes.")
    sys.exit(1 if any(row.blocks_release for row in rows) else 0)


def _source(request: RangeRequest, read: ReadRange, maps: Maps) -> AuditSource:
    span, notes = read.span, read.shared.config.notes
    remarks = list(read.limits)
    if read.clone and uses_sign_off(read.shared.config):
        remarks.append("Git does not know who signed off a note.")
    if notes.tool in SELF_WRITING_TOOLS and "files" in notes.origins:
        remarks.append(
            f"{notes.tool} writes this changelog and reads no maps, so make corrections in the notes' files."
        )
    if "changelog" in notes.origins:
        remarks.append(
            "Each change shows its entries as it added them. The Unreleased section is published as it stands now,"
            " with your corrections and without the safe fixes."
        )
    name = request.end if version_in_tag(request.end or "") else None
    return AuditSource(
        project=read.name,
        release=Release(name, span.end.date[:10] if span.end else "", request.start),
        command=_changelog_command(request, read),
        maps=maps,
        unreleased=_unreleased(read),
        has_diffs=read.has_diffs,
        remarks=tuple(remarks),
        warnings=tuple(unused_maps(maps, span.pulls, lists_withheld=True)),
    )


def _unreleased(read: ReadRange) -> Unreleased | None:
    """The unreleased entries of the clone's changelog, if it is as the range leaves it."""
    clone, name, end = read.clone, read.shared.config.changelog.path, read.span.end
    with suppress(UserError):
        if clone and name and end and not clone.has_changed_since(end.sha, clone.root / name):
            return open_changelog(clone.root / name).unreleased
    return None


def _changelog_command(request: RangeRequest, read: ReadRange) -> str:
    """The command that prints the changelog of the same changes."""
    before = read.span.fork_point if read.clone else None
    options = [
        ("--repo", request.repo),
        ("--from", request.start or (before[:12] if before else "TAG")),
        ("--to", request.end),
        ("--preset", request.preset),
        ("--config", request.config_path),
        *(("--history", path) for path in request.history_paths),
    ]
    words = [word for option, value in options if value for word in (option, str(value))]
    if request.titles or (request.last and "title" in read.shared.config.notes.origins):
        words.append("--titles")
    return shlex.join(["relnote", "changelog", *words])


def _records(repo: Repo, wanted: list[Merged]) -> dict[int, Record]:
    from bot.github.bulk import open_bulk
    from bot.service.ranges import read_records

    with open_bulk(say) as bulk:
        return read_records(bulk, repo, wanted)


def _reviewed(accounts: list[Account], source: AuditSource, *, is_release: bool) -> list[Row]:
    rows = []
    for done, account in enumerate(accounts, 1):
        # The last N changes may reach back past a release, whose entries have left the section.
        if source.unreleased and (is_release or account.outcome is ReleaseOutcome.MISSING):
            account = source.unreleased.settled(account)
        rows.append(reviewed(account))
        if done % _PROGRESS_STEP == 0:
            say(f"Reviewed {done:,} of {len(accounts):,} pull requests.")
    return rows


def _rendered(audit: Audit, output: str) -> str:
    if output == "html":
        return audit_page(audit)
    return audit_json(audit) if output == "json" else printable(audit_table(audit))
