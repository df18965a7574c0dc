"""Prepares a release from a clone, from GitHub or from krel's JSON, and delivers it. It prints nothing."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path

from bot.changelog.document import Changelog
from bot.local.checkout import find_templates
from bot.local.files import is_there, read_text, save_text
from bot.local.git import checkout_root
from bot.local.project import (
    chosen_config,
    chosen_history,
    config_in,
    local_config,
    with_checkout_settings,
    with_found_at,
    with_past,
)
from bot.local.ranges import CloneReader, Revision
from bot.local.release_files import map_texts, open_changelog, usual_maps_file
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.model.pull import Pull, Repo
from bot.origins.finding import find_notes
from bot.origins.krel import read_krel
from bot.origins.maps import Maps, read_maps
from bot.release.changes import ChangeKey
from bot.release.entry import Entry
from bot.release.krel import stated_range
from bot.release.listing import Listing
from bot.release.numbering import Distance, Numbering, package_in
from bot.release.packages import USUAL_CHANGELOG, folder_covered, package_changelog
from bot.release.prepared import PreparedRelease
from bot.release.reading import read_accounts
from bot.review.phrases import counted
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.settings.config import Config, FormName
from bot.text.versions import release_in_name, tag_key, version_in_tag
from bot.tools.catalog import with_project_settings

Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class ReleaseRequest:
    """Which changes make the release, and what is wanted of it. The fields are the command line's options."""

    repo: Repo | None = None
    start: str | None = None
    end: str | None = None
    last: int | None = None
    json_path: Path | None = None
    preset: str | None = None
    config_path: Path | None = None
    history_paths: tuple[Path, ...] = ()
    map_paths: tuple[Path, ...] = ()
    titles: bool = False
    diffs: bool = False
    name: str | None = None
    date: datetime | None = None
    form: FormName | None = None
    fix: bool = False
    tracker_url: str = ""
    write: bool = False
    changelog: Path | None = None
    """The file to write, if it is not the config's."""
    publish: bool = False
    strict: bool = False

    @property
    def release_name(self) -> str | None:
        if self.json_path:
            return self.name or release_in_name(self.json_path.name)
        return self.name or (self.end if version_in_tag(self.end or "") else None)

    @property
    def package(self) -> str:
        """The one that its tags name."""
        return package_in(self.release_name or "") or package_in(self.start or "")


def prepare_release(request: ReleaseRequest, progress: Progress) -> PreparedRelease:
    """Read all that the release is made from. `progress` is told of slow steps."""
    paths = request.map_paths or filter(is_there, [usual_maps_file(request.repo, request.json_path)])
    return with_name(read_release(request, read_maps(map_texts(paths).items()), progress), request)


def read_release(request: ReleaseRequest, maps: Maps, progress: Progress) -> PreparedRelease:
    """Read the release, and leave it without a name if that follows from its entries."""
    stated: dict[ChangeKey, Entry] = {}
    if request.json_path:
        release, stated = _from_json(request, request.json_path, progress)
    elif request.repo:
        release = _from_github(request, request.repo, progress)
    else:
        release = _from_clone(request, progress)
    span, listing = release.span, release.listing
    latest = counted(len(span.changes), "merged pull request" if request.repo else "change")
    first = span.start or "the first commit"
    return replace(
        release,
        written=read_accounts(span, release.context, listing, stated),
        maps=maps,
        has_lasting_maps=not request.map_paths,
        scope=f"the last {latest}" if request.last else f"{first} to {request.end or 'HEAD'}",
        date=(request.date.isoformat() if request.date else span.date or datetime.now(UTC).isoformat())[:10],
        form_name=request.form,
        fix=request.fix,
        tracker_url=request.tracker_url,
        changelog=open_changelog(request.changelog or release.root / listing.path) if request.write else None,
    )


def with_name(release: PreparedRelease, request: ReleaseRequest) -> PreparedRelease:
    """Name the release by its entries, if nothing else has named it."""
    span, listing = release.span, release.listing
    if not (release.name or request.last or request.json_path) and (version_in_tag(span.start) or not span.start):
        name, reason = release.numbering.following(
            span.start, release.entries, date.fromisoformat(release.date), is_apart=bool(span.shipped)
        )
        release = replace(
            release, listing=replace(listing, name=name), remarks=(*release.remarks, _named(name, reason))
        )
    return release


def deliver(request: ReleaseRequest, release: PreparedRelease, progress: Progress) -> str | None:
    """Write and publish the release as the request asks, and give the draft's URL. A refusal changes nothing."""
    changelog, url = release.changelog, None
    if not release.name:
        raise UserError("The release has no version yet. Name it with --release, such as --release v1.2.0.")
    if release.gap and request.strict:
        raise UserError(f"{release.gap}, which --strict refuses. Nothing was changed.")
    for obstacle in release.obstacles():
        raise UserError(f"{obstacle} Nothing was changed.")
    text = release.added_to(changelog) if changelog else ""
    # Publishing can be repeated and writing cannot, so a run that fails between the two can be run again.
    if request.publish and request.repo:
        from bot.github.bulk import open_bulk, save_draft
        from bot.github.bulk_range import read_repository

        commit = release.span.end or None
        with open_bulk(progress) as bulk:
            url = save_draft(bulk, read_repository(bulk, request.repo), release.name, release.description(), commit)
    if changelog:
        save_text(Path(changelog.name), text)
    return url


def _from_json(
    request: ReleaseRequest, path: Path, progress: Progress
) -> tuple[PreparedRelease, dict[ChangeKey, Entry]]:
    context = Context(Pull(), local_config(request.preset, request.config_path), chosen_history(request.history_paths))
    notes = read_krel(read_text(path, CHANGELOG_BYTES), str(path))
    if notes is None:
        raise UserError(f"{path}: not krel's JSON, which is an object of notes keyed by pull request number.")
    span, stated = stated_range(notes)
    path_in_project = _changelog_path(request, context.config, Path())
    changelog = _changelog(path_in_project, Path(), progress, lambda _: None if request.write else "")
    listing = _listing(request, context.config, changelog, path_in_project)
    return PreparedRelease(span, context, listing, from_json=True), stated


def _from_github(request: ReleaseRequest, repo: Repo, progress: Progress) -> PreparedRelease:
    from bot.github.bulk import open_bulk
    from bot.github.bulk_range import read_commit, read_distance, read_last, read_range, read_repository, read_tags
    from bot.service.ranges import read_changelog, read_config, read_paths, read_template, with_diffs

    chosen, history = chosen_config(request.preset, request.config_path), chosen_history(request.history_paths)
    with open_bulk(progress) as bulk:
        repo = read_repository(bulk, repo)
        config = read_config(bulk, repo, chosen)
        config = _with_titles(config) if request.titles or not config.notes.required else config
        context = Context(Pull(), config, history, read_template(bulk, repo))
        end = "" if request.last else read_commit(bulk, repo, request.end or "HEAD").sha
        tags = [] if request.last else read_tags(bulk, repo)
        paths = read_paths(bulk, repo) if request.package or "/" in _changelog_path(request, config, Path()) else []
        path, folder = _package(request, config, Path(), paths, tags)
        changelog = _changelog(
            path,
            Path(),
            progress,
            lambda path: None if request.write else read_changelog(bulk, repo, path, end),
        )
        request, numbering, remarks = _filled_in(
            request, tags, changelog, folder, partial(read_distance, bulk, repo, end=end)
        )
        span = (
            read_last(bulk, repo, request.last)
            if request.last
            else replace(read_range(bulk, repo, request.start, request.end or "HEAD"), folder=folder)
        )
        listing = _listing(request, config, changelog, path)
        # Which titles are worth publishing is told from their diffs, and so is who wrote an entry that has no number.
        whole = request.diffs or "title" in config.notes.origins
        is_unclear = listing.section and not all(
            span.pulls.keys() & line.parts.pulls for line in listing.section.entries
        )
        if whole or is_unclear or folder or config.notes.in_diff or config.exempt.paths:
            span = with_diffs(bulk, span, config, listing.path, whole=whole)
    return PreparedRelease(
        span, context, listing, project=str(repo), has_diffs=whole, remarks=remarks, numbering=numbering
    )


def _from_clone(request: ReleaseRequest, progress: Progress) -> PreparedRelease:
    root = checkout_root("Run this in a clone, or give --repo OWNER/REPO.")
    clone = CloneReader(root)
    end = clone.resolve(request.end or "HEAD")
    # A range that ends earlier goes by the files as they were then.
    earlier = Revision(root, end) if end != clone.head else None
    chosen = config_in(root, request.preset, request.config_path)
    config = with_found_at(chosen or load_config(), root, end)
    config = (
        with_project_settings(config, earlier)
        if earlier and config.notes.in_diff
        else with_checkout_settings(config, root)
    )
    tags, here = clone.tags(), Path(os.path.relpath(Path.cwd(), root)).as_posix()
    path, folder = _package(request, config, root, Revision(root, end).paths, tags, here)
    if (root / path).is_file() and not request.changelog:
        config = config.with_keys("changelog", path=path)
    changelog = _changelog(path, root, progress, lambda path: _if_changed(path, earlier, clone) if earlier else None)
    request, numbering, found = _filled_in(request, tags, changelog, folder, partial(clone.distance, end=end))
    span = (
        clone.last(request.last)
        if request.last
        else replace(clone.between(request.start, request.end or "HEAD"), folder=folder)
    )
    listing = _listing(request, config, changelog, path)
    span = clone.with_files(span, config, listing.path, whole=request.diffs)
    is_trial = request.last and not chosen
    has_no_notes = is_trial and not any(find_notes(change.pull, config).note for change in span.changes)
    if request.titles or config.changelog.titles or not config.notes.required or has_no_notes:
        config = _with_titles(config)
    before = clone.resolve(request.start) if request.start else next(iter(span.changes[0].commits[0].parents), None)
    history = Revision(root, before).history(config) if before and not request.history_paths else None
    template = ""
    with suppress(UserError, OSError):
        template = find_templates(root)[0].text or ""
    context = Context(Pull(), config, history or chosen_history(request.history_paths), template)
    return PreparedRelease(
        span,
        with_past(context, root, before) if before else context,
        listing,
        root=root,
        project=str(span.repo) if span.repo.name else root.name,
        has_diffs=request.diffs,
        remarks=(*_where_notes_are(config), *found),
        numbering=numbering,
    )


def _changelog_path(request: ReleaseRequest, config: Config, root: Path) -> str:
    """Give the changelog that the request or the config names. A new file to write shows nothing of the project."""
    if request.changelog and open_changelog(request.changelog).text:
        return Path(os.path.relpath(request.changelog, root)).as_posix()
    takes_entries = "changelog" in config.notes.origins and config.notes.changelogs
    return config.changelog.path or next((path for path in takes_entries or () if "*" not in path), USUAL_CHANGELOG)


def _package(
    request: ReleaseRequest, config: Config, root: Path, paths: Sequence[str], tags: Sequence[str], here: str = ""
) -> tuple[str, str]:
    """Find the changelog, and the folder whose changes count if that is one package's of several."""
    path, own = _changelog_path(request, config, root), package_changelog(paths, tags, request.package, here)
    if request.changelog:
        return path, folder_covered(Path(os.path.relpath(request.changelog, root)).as_posix(), paths)
    return (own, own.rpartition("/")[0]) if own else (path, folder_covered(path, paths))


def _filled_in(
    request: ReleaseRequest, tags: Sequence[str], changelog: Changelog, folder: str, distance: Distance
) -> tuple[ReleaseRequest, Numbering, tuple[str, ...]]:
    """Give the request its start, and any name that the project has already chosen. Say what was found."""
    numbering = Numbering.among(tags, request.package, folder, [old.name or "" for old in changelog.recent])
    start, name, said = request.start, request.release_name, []
    if request.last:
        return request, numbering, ()
    if not start:
        start = numbering.previous(name, distance)
        untagged = [old for old in numbering.untagged(changelog, start) if tag_key(old)[1]]
        if untagged[1:] and not (start and name):
            raise UserError(
                f"{changelog.name} has {untagged[0]} and {untagged[1]}, but neither has a tag. "
                "Run `git fetch --tags`, or name the previous release's commit with --from."
            )
        said.append(f"The previous release is {start}." if start else "No release has a tag, so all changes count.")
    if not name and (announced := numbering.announced(changelog, start, distance)):
        name = announced[0]
        said.append(_named(*announced))
    if folder:
        said.append(f"Only changes under {folder}/ count, since the repository has several packages.")
    return replace(request, start=start, name=name), numbering, tuple(said)


def _named(name: str, reason: str) -> str:
    return f"The next release is {name}, since {reason}. --release gives it another name."


def _if_changed(path: str, earlier: Revision, clone: CloneReader) -> str | None:
    """Give a file's earlier text, if a commit has changed it since."""
    text = earlier.read(path)
    return None if text == Revision(clone.root, clone.head).read(path) else text or ""


def _changelog(path: str, root: Path, progress: Progress, elsewhere: Callable[[str], str | None]) -> Changelog:
    """Read the changelog as the range leaves it: from the disk, unless `elsewhere` has another text for its path."""
    try:
        text = elsewhere(path)
        return open_changelog(root / path) if text is None else Changelog(text, path)
    except UserError as error:
        progress(str(error))
        return Changelog("")


def _listing(request: ReleaseRequest, config: Config, changelog: Changelog, path: str) -> Listing:
    return Listing(changelog, path, request.release_name, request.start or "", "changelog" in config.notes.origins)


def _with_titles(config: Config) -> Config:
    return config.with_keys("notes", origins=tuple(dict.fromkeys([*config.notes.origins, "title"])))


def _where_notes_are(config: Config) -> list[str]:
    """Say where the notes were found to be, and what to do if a clone cannot have them."""
    said = [config.place_found] if config.place_found else []
    if config.notes.origins[0] == "description" and "title" not in config.notes.origins:
        said.append("Git keeps few descriptions. --repo OWNER/REPO reads those on GitHub, and --titles takes titles.")
    return said
