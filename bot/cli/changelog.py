"""`relnote changelog`: the notes of a release, ready to publish."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args

import click

from bot.cli.options import (
    checked_ref,
    chosen_config,
    chosen_history,
    config_options,
    history_option,
    local_config,
    range_options,
)
from bot.cli.terminal import print_document, say
from bot.local.release_files import load_krel_json, load_maps, open_changelog, save_text
from bot.model.errors import UserError
from bot.model.pull import Pull, Repo
from bot.release.entry import Entry, polished
from bot.release.forms import Release, form_of
from bot.release.krel import Maps, krel_json, mapped, unknown_kinds, unused_maps
from bot.release.outcomes import ReleaseOutcome, account_for, summary
from bot.rules.context import Context
from bot.settings.config import Config, FormName
from bot.text.versions import VERSION, release_in_name


@dataclass(frozen=True, slots=True)
class Options:
    json_path: Path | None
    repo: Repo | None
    start: str | None
    end: str | None
    map_paths: tuple[Path, ...]
    preset: str | None
    config_path: Path | None
    form: FormName | None
    name: str | None
    date: datetime | None
    fix: bool
    history_paths: tuple[Path, ...]
    tracker_url: str
    write: Path | None
    publish: bool


@dataclass(frozen=True, slots=True)
class CollectedNotes:
    entries: list[Entry]
    numbers: Collection[int | None]
    """The number of every pull request that was considered."""
    config: Config
    date: str
    commit: str | None = None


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
@click.option("--write", metavar="FILE", type=click.Path(path_type=Path), help="Insert the release into a changelog.")
@click.option("--publish", is_flag=True, help="Create or update a draft GitHub Release.")
def command(**arguments: Any) -> None:
    """Print the changelog for a range of a repository, or from krel's JSON."""
    options = Options(**arguments)
    name = _release_name(options)
    _check_options(options, name)
    maps = load_maps(options.map_paths)
    history = chosen_history(options.history_paths)
    notes = _from_json(options.json_path, options, maps) if options.json_path else _from_range(options, maps)
    for warning in unused_maps(maps, notes.numbers):
        _warn(warning)
    fixer = Context(Pull(), notes.config, history) if options.fix else None
    entries = [polished(entry, fixer, options.tracker_url) for entry in notes.entries]
    release = Release(name, options.date.date().isoformat() if options.date else notes.date, options.start)
    _deliver(options, replace(notes, entries=entries), release)


def _release_name(options: Options) -> str | None:
    if options.json_path:
        return options.name or release_in_name(options.json_path.name)
    # A branch such as release-1.30 or 1.x holds a version but is not one.
    is_version = re.fullmatch(rf"(?!release[-/]|.*\.x$)(?:[\w./-]+[-/@])?{VERSION}", (options.end or "")[:200])
    return options.name or (options.end if is_version else None)


def _check_options(options: Options, name: str | None) -> None:
    if options.json_path and (options.start or options.end):
        raise UserError("Give --from-json or a range, not both.")
    if not options.json_path and not (options.repo and options.start):
        raise UserError("Give --repo OWNER/REPO with --from TAG and --to REF, or give --from-json FILE.")
    if options.publish and not options.repo:
        raise UserError("--publish needs --repo OWNER/REPO.")
    if (options.write or options.publish) and not name:
        raise UserError("The release has no version yet. Name it with --release, such as --release v1.2.0.")
    if options.tracker_url and not options.tracker_url.startswith(("https://", "http://")):
        raise UserError("--tracker-url must look like https://tracker.example.com/issue/.")
    if options.write and name:
        open_changelog(options.write).refuse_repeat(name)


def _from_json(path: Path, options: Options, maps: Maps) -> CollectedNotes:
    config = local_config(options.preset, options.config_path)
    listed = load_krel_json(path)
    today = datetime.now(UTC).date().isoformat()
    return CollectedNotes(list(mapped(listed, maps, _warn)), [each.entry.number for each in listed], config, today)


def _from_range(options: Options, maps: Maps) -> CollectedNotes:
    from bot.github.bulk import open_bulk
    from bot.github.bulk_range import read_range, read_repository
    from bot.service.ranges import read_config

    assert options.repo and options.start
    config = chosen_config(options.preset, options.config_path)
    with open_bulk(say) as bulk:
        repo = read_repository(bulk, options.repo)
        config = config or read_config(bulk, repo)
        span = read_range(bulk, repo, options.start, options.end or "HEAD")
    accounts = account_for(span, Context(Pull(), config), maps)
    for account in accounts:
        if account.outcome is ReleaseOutcome.MISSING:
            _warn(f"#{account.merged.number}: Left out. {account.reason}")
        for warning in account.warnings:
            _warn(f"#{account.merged.number}: {warning}")
    say(summary(account.outcome for account in accounts))
    assert span.end
    entries = [entry for account in accounts for entry in account.entries]
    return CollectedNotes(entries, span.pulls, config, span.end.date[:10], span.end.sha)


def _warn(message: str) -> None:
    say(f"warning: {message}")


def _deliver(options: Options, notes: CollectedNotes, release: Release) -> None:
    settings = notes.config.changelog
    settings = settings.model_copy(update={"form": options.form or settings.form})
    form = form_of(settings)
    if settings.form == "krel-json":
        if options.write or options.publish:
            raise UserError("--write and --publish take a Markdown form. Redirect the JSON to a file, or give --form.")
        print_document(krel_json(notes.entries, release, form))
        return
    for warning in unknown_kinds(notes.entries, form.sections):
        _warn(warning)
    if not (options.write or options.publish):
        print_document(form.page(notes.entries, release))
    # Publishing can be repeated and writing cannot, so a run that fails between the two can be run again.
    if options.publish and options.repo and release.name:
        _publish(options.repo, release.name, form.body(notes.entries, release), notes.commit)
    if options.write:
        save_text(options.write, open_changelog(options.write).with_release(notes.entries, release, form))
        say(f"Added {release.name} to {options.write}.")


def _publish(repo: Repo, tag: str, body: str, commit: str | None) -> None:
    from bot.github.bulk import open_bulk, save_draft
    from bot.github.bulk_range import read_repository

    with open_bulk(say) as bulk:
        url = save_draft(bulk, read_repository(bulk, repo), tag, body, commit)
    say(f"Saved the draft release {tag}.")
    print_document(f"{url}\n")
