"""`relnote changelog`: the notes of a release, ready to publish."""

import os
from pathlib import Path
from typing import Any, get_args

import click

from bot.cli.options import checked_ref, config_options, history_option, range_options
from bot.cli.terminal import print_document, say, warn
from bot.model.errors import UserError
from bot.release.prepared import PreparedRelease
from bot.service.release import ReleaseRequest, deliver, prepare_release
from bot.settings.config import FormName

_CONFIGURED = "(the config's)"
_MOST_LISTED = 25


@click.command()
@click.option("--from-json", "json_path", type=click.Path(path_type=Path), help="krel's JSON, in place of a range.")
@range_options
@config_options
@click.option("--form", type=click.Choice(get_args(FormName), case_sensitive=False), help="Default: the config's.")
@click.option("--release", "name", metavar="NAME", callback=checked_ref, help="Default: --to, if that is a version.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="Default: the last commit's.")
@click.option("--fix", is_flag=True, help="Apply the safe fixes to each note.")
@history_option
@click.option("--tracker-url", default="", metavar="URL", help="What goes before a ticket's id, in the kotlin form.")
@click.option(
    "--write",
    metavar="[FILE]",
    is_flag=False,
    flag_value=_CONFIGURED,
    help="Insert the release into a changelog. Default: the config's.",
)
@click.option("--publish", is_flag=True, help="Create or update a draft GitHub Release.")
@click.option("--strict", is_flag=True, help="Refuse if any note is missing.")
def command(write: str | None, strict: bool, **options: Any) -> None:
    """Print the changelog for a range of this clone or of a repository on GitHub, or from krel's JSON."""
    named = Path(write) if write and write != _CONFIGURED else None
    request = ReleaseRequest(write=write is not None, changelog=named, **options)
    _check_options(request)
    release = prepare_release(request, say)
    _report(release)
    if release.gap and strict:
        raise UserError(f"{release.gap}, which --strict refuses. Nothing was changed.")
    if not (request.write or request.publish):
        print_document(release.page())
        return
    url = deliver(request, release, say)
    if release.gap:
        warn(f"{release.gap} from this release. --strict would refuse it.")
    if url:
        say(f"Saved the draft release {release.name}.")
        print_document(f"{url}\n")
    if request.write and release.changelog:
        say(f"Added {release.name} to {os.path.relpath(release.changelog.name)}.")


def _check_options(request: ReleaseRequest) -> None:
    if request.json_path and (request.start or request.end):
        raise UserError("Give --from-json or a range, not both.")
    if not request.json_path and not request.start:
        raise UserError("Give --repo OWNER/REPO with --from TAG, or --from TAG alone in a clone, or --from-json FILE.")
    if request.publish and not request.repo:
        raise UserError("--publish needs --repo OWNER/REPO.")
    if request.tracker_url and not request.tracker_url.startswith(("https://", "http://")):
        raise UserError("--tracker-url must look like https://tracker.example.com/issue/.")


def _report(release: PreparedRelease) -> None:
    for remark in release.remarks:
        say(remark)
    if release.unreleased:
        count = len(release.unreleased)
        say(f"The release takes the {count:,} unreleased {'entry' if count == 1 else 'entries'}.")
    for account in release.missing[:_MOST_LISTED]:
        warn(f"{account.merged.name}: Left out. {account.reason}")
    if unlisted := release.missing[_MOST_LISTED:]:
        warn(f"{len(unlisted):,} more are left out for want of a note. `relnote audit` lists them.")
    for account in release.accounts:
        for warning in account.warnings:
            warn(f"{account.merged.name}: {warning}")
    for warning in release.warnings:
        warn(warning)
    say(release.summary)
