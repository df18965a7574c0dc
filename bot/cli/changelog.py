"""`relnote changelog`: the notes of a release, ready to publish."""

import os
import shlex
from pathlib import Path
from typing import Any, get_args

import click

from bot.cli.options import PATH, config_options, history_option, range_options, stacked
from bot.cli.terminal import print_document, say, showing_progress, warn
from bot.model.errors import UserError
from bot.release.prepared import PreparedRelease
from bot.release.request import ReleaseRequest
from bot.service.delivering import deliver
from bot.service.release import prepare_release
from bot.settings.config import FormName

_CONFIGURED = "(the config's)"
_MOST_LISTED = 25
release_options = stacked(
    click.option("--from-json", "json_path", type=PATH, help="krel's JSON, in place of a range."),
    range_options,
    config_options,
    click.option("--form", type=click.Choice(get_args(FormName), case_sensitive=False), help="Default: the config's."),
    click.option(
        "--date",
        type=click.DateTime(["%Y-%m-%d"]),
        metavar="YYYY-MM-DD",
        help="Default: the tag's, or the last commit's.",
    ),
    click.option("--fix", is_flag=True, help="Apply the safe fixes to each note."),
    history_option,
    click.option(
        "--tracker-url", default="", metavar="URL", help="What goes before a ticket's id, in the kotlin form."
    ),
    click.option(
        "--write",
        metavar="[FILE]",
        is_flag=False,
        flag_value=_CONFIGURED,
        help="Insert the release into a changelog. Default: the config's.",
    ),
    click.option("--publish", is_flag=True, help="Create or update a draft GitHub Release."),
    click.option("--strict", is_flag=True, help="Refuse if any note is missing."),
)


@click.command()
@release_options
def command(**options: Any) -> None:
    """Print the changelog for a range of this clone or of a repository on GitHub, or from krel's JSON."""
    request = release_request(**options)
    with showing_progress("Reading the changes"):
        release = prepare_release(request, say)
    _report(release)
    release.refuse_gap()
    if not (request.write or request.publish):
        print_document(release.page())
        return
    url = deliver(release, say)
    if release.gap:
        warn(f"{release.gap} from this release. --strict would refuse it.")
    if url:
        say("Saved the draft release.")
        print_document(f"{url}\n")
    if release.changelog:
        say(f"Wrote {release.name} into {os.path.relpath(release.changelog.name)}.")


def release_request(write: str | None, **options: Any) -> ReleaseRequest:
    named = Path(write) if write and write != _CONFIGURED else None
    request = ReleaseRequest(write=write is not None, changelog=named, **options)
    if request.json_path and (request.start or request.end):
        raise UserError("Give --from-json or a range, not both.")
    if request.publish and not request.repo:
        raise UserError("--publish needs --repo OWNER/REPO.")
    if request.tracker_url and not request.tracker_url.startswith(("https://", "http://")):
        raise UserError("--tracker-url must look like https://tracker.example.com/issue/.")
    return request


def _report(release: PreparedRelease) -> None:
    """Say on standard error what the release takes and leaves out."""
    audit = command_for("audit", release)
    for remark in release.remarks:
        say(remark)
    if count := sum(bool(entry.line) for entry in release.entries):
        say(f"The release takes the {count:,} unreleased {'entry' if count == 1 else 'entries'}.")
    for account in release.missing[:_MOST_LISTED]:
        warn(f"{account.change.name}: Left out. {account.fate.reason}")
    if unlisted := release.missing[_MOST_LISTED:]:
        warn(f"{len(unlisted):,} more are left out for want of a note. `{audit}` lists them.")
    for warning in release.all_warnings:
        warn(warning)
    if guesses := release.guesses:
        say(f"Left out on a guess, which a map with `do_not_publish: false` overrules: {len(guesses):,}")
        for account in guesses[:_MOST_LISTED]:
            say(f'  {account.change.name} "{account.change.pull.title}": {account.fate.reason}')
    if unlisted := guesses[_MOST_LISTED:]:
        say(f"  And {len(unlisted):,} more. `{audit}` lists them.")
    say(release.summary)


def command_for(name: str, release: PreparedRelease) -> str:
    """Give the `edit` or `audit` command that reads the same changes."""
    request = release.request
    before = release.span.changes[0].commits[0].parents if request.last and release.span.changes else ()
    options = [
        ("--repo", request.repo),
        ("--from", (before[0][:12] if before else "TAG") if request.last else request.start),
        ("--to", request.end),
        ("--release", request.name),
        ("--preset", request.preset),
        ("--config", request.config_path),
        *(("--history", path) for path in request.history_paths),
        *(("--maps", path) for path in request.map_paths),
    ]
    words = [word for option, value in options if value for word in (option, str(value))]
    if request.titles or (request.last and "title" in release.context.config.notes.origins):
        words.append("--titles")
    return shlex.join(["relnote", name, *words])
