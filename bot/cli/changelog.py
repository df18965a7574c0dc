"""`relnote changelog`: the notes of a release, ready to publish."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args

import click

from bot.cli.options import checked_ref, chosen_history, config_options, history_option, local_config, range_options
from bot.cli.range_sources import RangeRequest, ReadRange, read_requested
from bot.cli.terminal import print_document, say, warn
from bot.local.files import save_text
from bot.local.release_files import USUAL_CHANGELOG, load_krel_json, load_maps, open_changelog
from bot.model.errors import UserError
from bot.model.pull import Pull, Repo
from bot.notes.paths import takes_entries
from bot.release.entry import Entry, polished
from bot.release.forms import Form, Release, form_of
from bot.release.insertion import SELF_WRITING_TOOLS, Changelog
from bot.release.krel import krel_json, publishable, unknown_kinds
from bot.release.learning import settings_for
from bot.release.maps import Maps, mapped, unused_maps
from bot.release.outcomes import ReleaseOutcome, account_for, summary_of
from bot.release.unreleased import Correction, Unreleased, corrections_of
from bot.review.phrases import counted
from bot.rules.context import Context
from bot.settings.config import Config, FormName
from bot.text.escape import without_mentions
from bot.text.versions import release_in_name, version_in_tag

_CONFIGURED = "(the config's)"
_MOST_LISTED = 25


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
    write: str | Path | None
    publish: bool
    strict: bool = False
    titles: bool = False

    @property
    def named_file(self) -> Path | None:
        return None if self.write in (None, _CONFIGURED) else Path(self.write or "")

    @property
    def delivers(self) -> bool:
        return self.write is not None or self.publish


@dataclass(frozen=True, slots=True)
class CollectedNotes:
    entries: list[Entry]
    numbers: Collection[int | None]
    """The number of every pull request that was considered."""
    shared: Context
    date: str
    commit: str | None = None
    missing: int = 0
    direct: int = 0
    """How many direct commits have no note."""
    path: Path | None = None
    """The file to write."""
    unreleased: Unreleased | None = None
    """The changelog's section that becomes the release."""
    corrections: Sequence[Correction] = ()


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
def command(**arguments: Any) -> None:
    """Print the changelog for a range of this clone or of a repository on GitHub, or from krel's JSON."""
    options = Options(**arguments)
    name = _release_name(options)
    _check_options(options, name)
    maps = load_maps(options.map_paths)
    for override in maps.values():
        if override.cut and options.delivers:
            raise UserError(f"{override.cut} Nothing was changed.")
    notes = _from_json(options.json_path, options, maps) if options.json_path else _from_range(options, maps)
    for warning in unused_maps(maps, notes.numbers, lists_withheld=not options.json_path):
        warn(warning)
    _refuse_gaps(options, notes)
    entries = [polished(entry, notes.shared if options.fix else None, options.tracker_url) for entry in notes.entries]
    day = options.date.date().isoformat() if options.date else notes.date
    lacks_notes = bool(notes.missing or notes.direct) and not options.json_path
    _deliver(options, replace(notes, entries=entries), Release(name, day, options.start, lacks_notes))


def _release_name(options: Options) -> str | None:
    if options.json_path:
        return options.name or release_in_name(options.json_path.name)
    return options.name or (options.end if version_in_tag(options.end or "") else None)


def _check_options(options: Options, name: str | None) -> None:
    if options.json_path and (options.start or options.end):
        raise UserError("Give --from-json or a range, not both.")
    if not options.json_path and not options.start:
        raise UserError("Give --repo OWNER/REPO with --from TAG, or --from TAG alone in a clone, or --from-json FILE.")
    if options.publish and not options.repo:
        raise UserError("--publish needs --repo OWNER/REPO.")
    if options.delivers and not name:
        raise UserError("The release has no version yet. Name it with --release, such as --release v1.2.0.")
    if options.tracker_url and not options.tracker_url.startswith(("https://", "http://")):
        raise UserError("--tracker-url must look like https://tracker.example.com/issue/.")
    if options.named_file and name:
        changelog = open_changelog(options.named_file)
        changelog.refuse_unwritable()
        changelog.refuse_repeat(name)


def _file_to_write(options: Options, config: Config, root: Path) -> Path | None:
    if options.write is None:
        return None
    tool = config.notes.tool
    if tool in SELF_WRITING_TOOLS and "files" in config.notes.origins:
        raise UserError(f"{tool} writes this project's changelog. Run `relnote audit` on the range, and then {tool}.")
    return options.named_file or root / (config.changelog.path or USUAL_CHANGELOG)


def _from_json(path: Path, options: Options, maps: Maps) -> CollectedNotes:
    config = local_config(options.preset, options.config_path)
    shared = Context(Pull(), config, chosen_history(options.history_paths))
    listed = load_krel_json(path)
    entries = list(mapped(listed, maps, warn))
    if (options.form or config.changelog.form) != "krel-json":
        entries = list(map(publishable, entries))
    known = {entry.number for entry in entries} | {number for number, it in maps.items() if it.do_not_publish}
    missing = sum(not it.withheld and it.entry.number not in known for it in listed)
    target = _file_to_write(options, config, Path())
    unreleased = open_changelog(target).unreleased if target else None
    today = datetime.now(UTC).date().isoformat()
    numbers = [each.entry.number for each in listed]
    return CollectedNotes(entries, numbers, shared, today, missing=missing, path=target, unreleased=unreleased)


def _from_range(options: Options, maps: Maps) -> CollectedNotes:
    chosen = (options.preset, options.config_path, options.history_paths, options.titles)
    read = read_requested(RangeRequest(options.repo, options.start, options.end, *chosen, changelog=options.named_file))
    span, config = read.span, read.shared.config
    target = _file_to_write(options, config, read.clone.root if read.clone else Path())
    unreleased = _unreleased_section(options, read, target)
    if target and read.clone and not (span.commits or unreleased):
        raise UserError(f"There is no commit after {options.start}. --from takes the release before this one.")
    span = replace(span, listed=read.listed_before(_release_name(options), target))
    accounts = account_for(span, read.shared, maps)
    entries = [entry for account in accounts for entry in account.entries]
    if unreleased:
        # The section has the last word on its entries, which may have been mended since they were added.
        entries = [entry for entry in entries if not takes_entries(entry.origin.path or "", config)]
        accounts = [unreleased.settled(account) for account in accounts]
        say(f"The release takes the {len(unreleased):,} unreleased {'entry' if len(unreleased) == 1 else 'entries'}.")
    missing = [account for account in accounts if account.outcome is ReleaseOutcome.MISSING]
    for account in missing[:_MOST_LISTED]:
        warn(f"{account.merged.name}: Left out. {account.reason}")
    if len(missing) > _MOST_LISTED:
        warn(f"{len(missing) - _MOST_LISTED:,} more are left out for want of a note. `relnote audit` lists them.")
    for account in accounts:
        for warning in account.warnings:
            warn(f"{account.merged.name}: {warning}")
    say(summary_of(accounts))
    assert span.end
    direct = sum(account.outcome is ReleaseOutcome.DIRECT for account in accounts)
    notes = CollectedNotes(entries, span.pulls, read.shared, span.end.date[:10], span.end.sha, len(missing), direct)
    return replace(notes, path=target, unreleased=unreleased, corrections=corrections_of(accounts, maps))


def _unreleased_section(options: Options, read: ReadRange, target: Path | None) -> Unreleased | None:
    """The unreleased entries of the file to write, or of the clone's changelog where it is as the range leaves it."""
    config, clone = read.shared.config, read.clone
    path = target
    if not path and clone and config.changelog.path and not options.form and config.changelog.form != "krel-json":
        path = clone.root / config.changelog.path
    unreleased = open_changelog(path).unreleased if path else None
    if not (unreleased and path and clone and read.span.end and clone.has_changed_since(read.span.end.sha, path)):
        return unreleased
    if target:
        raise UserError(f"{target} has changed since {options.end}, so its unreleased entries may not be in that.")
    return None


def _refuse_gaps(options: Options, notes: CollectedNotes) -> None:
    missing = f"{counted(notes.missing, 'note')} {'is' if notes.missing == 1 else 'are'} missing"
    if options.delivers and not (notes.entries or notes.unreleased) and (notes.missing or notes.direct):
        gaps = missing if notes.missing else f"the range has {counted(notes.direct, 'direct commit')} without one"
        raise UserError(f"No note was found, and {gaps}, so nothing was changed. `relnote audit` says more.")
    if notes.missing and options.strict:
        raise UserError(f"{missing}, which --strict refuses. Nothing was changed.")
    if notes.missing and options.delivers:
        warn(f"{missing} from this release. --strict would refuse it.")


def _deliver(options: Options, notes: CollectedNotes, release: Release) -> None:
    settings = notes.shared.config.changelog
    settings = settings.built_in(options.form) if options.form else settings
    form = form_of(settings)
    if settings.form == "krel-json":
        if options.delivers:
            raise UserError("--write and --publish take a Markdown form. Redirect the JSON to a file, or give --form.")
        print_document(krel_json(notes.entries, release, form))
        return
    for warning in unknown_kinds(notes.entries, form.sections):
        warn(warning)
    if not options.delivers:
        print_document(f"{form.heading(release)}\n\n{_body(notes, release, form)}")
    written = _with_release(open_changelog(notes.path), notes, release, form) if notes.path else ""
    # Publishing can be repeated and writing cannot, so a run that fails between the two can be run again.
    if options.publish and options.repo and release.name:
        body = _body(notes, release, form_of(settings_for(settings, "release.md", "")))
        _publish(options.repo, release.name, without_mentions(body) if notes.unreleased else body, notes.commit)
    if notes.path:
        save_text(notes.path, written)
        say(f"Added {release.name} to {os.path.relpath(notes.path)}.")


def _body(notes: CollectedNotes, release: Release, form: Form) -> str:
    if notes.unreleased:
        return notes.unreleased.body(notes.entries, form, notes.corrections)
    return form.body(notes.entries, release)


def _with_release(changelog: Changelog, notes: CollectedNotes, release: Release, form: Form) -> str:
    settings = settings_for(form.settings, changelog.name, changelog.layout.source.text)
    return changelog.cut(notes.entries, release, form_of(settings), notes.corrections)


def _publish(repo: Repo, tag: str, body: str, commit: str | None) -> None:
    from bot.github.bulk import open_bulk, save_draft
    from bot.github.bulk_range import read_repository

    with open_bulk(say) as bulk:
        url = save_draft(bulk, read_repository(bulk, repo), tag, body, commit)
    say(f"Saved the draft release {tag}.")
    print_document(f"{url}\n")
