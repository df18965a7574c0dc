"""`relnote audit`: what became of every pull request's note."""

import sys
from typing import Any

import click

from bot.cli.changelog import command_for
from bot.cli.options import config_options, format_option, history_option, range_options
from bot.cli.terminal import print_document, printable, say, showing_progress, warn
from bot.model.errors import UserError
from bot.release.audit import audit_json, audit_table
from bot.release.request import ReleaseRequest
from bot.service.audit import audit_release
from bot.service.release import prepare_release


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
@format_option("table", "json", "html")
def command(ignores: bool, sign_offs: bool | None, output: str, **options: Any) -> None:
    """Account for every pull request of a range, or try a config on the last N.

    Exits with 1 when a note is missing or has an error.
    """
    request = ReleaseRequest(**options)
    if request.last and (request.start or request.end):
        raise UserError("Give either --from TAG with --to REF, or --last N. Without --repo, this clone is read.")
    if ignores and not request.repo:
        raise UserError("--ignores needs --repo OWNER/REPO, since git does not know what was silenced.")
    if sign_offs and not request.repo:
        raise UserError("--sign-offs needs --repo OWNER/REPO, since git does not know who signed off.")
    with showing_progress("Reading the changes"):
        release = prepare_release(request, say)
    for remark in release.remarks:
        say(remark)
    for warning in release.warnings:
        warn(warning)
    with showing_progress("Reviewing the notes"):
        audit = audit_release(release, say, ignores=ignores, sign_offs=sign_offs)
    if output == "html":
        from bot.release.audit_page import audit_page

        print_document(audit_page(audit, command_for("edit", release)))
    else:
        print_document(audit_json(audit) if output == "json" else printable(audit_table(audit)))
    if request.last and output == "table":
        say("Add `--format html > audit.html` for a page on which to read these notes.")
    sys.exit(1 if any(row.blocks_release for row in audit.rows) else 0)
