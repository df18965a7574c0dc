"""Prepares a release from a clone, from GitHub or from krel's JSON, and delivers it. It prints nothing."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from bot.changelog.document import Changelog
from bot.local.cache import user_cache
from bot.local.checkout import find_templates
from bot.local.files import is_there, read_text
from bot.local.git import checkout_root
from bot.local.history_files import changelogs_in
from bot.local.log import read_authors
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
from bot.model.values import value_class
from bot.origins.krel import read_krel
from bot.origins.maps import Maps, read_maps
from bot.release.categories import Categories
from bot.release.changes import ChangeKey, Range
from bot.release.drafts import with_drafts
from bot.release.entry import Entry
from bot.release.krel import stated_range
from bot.release.listing import Listing
from bot.release.numbering import Distance, Numbering, package_in
from bot.release.packages import USUAL_CHANGELOG, folder_covered, package_changelog
from bot.release.people import people_of, signs_of
from bot.release.prepared import PreparedRelease
from bot.release.reading import read_accounts
from bot.review.phrases import counted
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.service.delivering import changelog_with, publish, reopened, save_changelog
from bot.settings.config import Config, FormName
from bot.text.versions import release_in_name, tag_key, version_in_tag
from bot.tools.catalog import with_project_settings

Progress = Callable[[str], None]


@value_class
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


class Project(NamedTuple):
    """What a clone or GitHub tells before any change is read."""

    root: Path
    here: str
    """The current folder, from the top."""
    paths: Sequence[str]
    tags: Sequence[str]
    distance: Distance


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
    release = reopened(release)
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
    """Name the release by its entries, if nothing else has named it. Say why it has a name that was not given."""
    start, name, reason = release.span.start, release.name, release.name_reason
    is_nameless = not (name or request.last or request.json_path) and (version_in_tag(start) or not start)
    if is_nameless or release.is_name_chosen:
        name, reason = release.numbering.following(start, release.entries, date.fromisoformat(release.date))
        release = replace(release, new_name=name, is_name_chosen=True)
    remark = f"The next release is {name}, since {reason}. --release gives it another name."
    return replace(release, remarks=(*release.remarks, remark)) if reason else release


def deliver(
    request: ReleaseRequest, release: PreparedRelease, progress: Progress, *, rewrites: bool = False
) -> str | None:
    """Write and publish the release as the request asks, and give the draft's URL. A refusal changes nothing."""
    changelog, url = release.changelog, None
    if not release.name:
        raise UserError("The release has no version yet. Name it with --release, such as --release v1.2.0.")
    if release.gap and request.strict:
        raise UserError(f"{release.gap}, which --strict refuses. Nothing was changed.")
    for obstacle in release.obstacles():
        raise UserError(f"{obstacle} Nothing was changed.")
    updated = changelog and changelog_with(release, changelog, progress, rewrites=rewrites)
    if request.publish and request.repo:
        branch = "" if version_in_tag(request.end or "") else request.end or "HEAD"
        url = publish(release, request.repo, branch, is_named=bool(request.release_name), progress=progress)
    if updated:
        save_changelog(*updated)
    return url


def _from_json(
    request: ReleaseRequest, path: Path, progress: Progress
) -> tuple[PreparedRelease, dict[ChangeKey, Entry]]:
    context = Context(Pull(), local_config(request.preset, request.config_path), chosen_history(request.history_paths))
    notes = read_krel(read_text(path, CHANGELOG_BYTES), str(path))
    if notes is None:
        raise UserError(f"{path}: not krel's JSON, which is an object of notes keyed by pull request number.")
    span, stated = stated_range(notes)
    release = _outlined(request, context.config, progress, lambda _: None if request.write else "")
    return replace(release, span=span, context=context, from_json=True), stated


def _from_github(request: ReleaseRequest, repo: Repo, progress: Progress) -> PreparedRelease:
    from bot.github.bulk import open_bulk
    from bot.github.bulk_range import (
        has_committed,
        read_commit,
        read_distance,
        read_last,
        read_range,
        read_tags,
    )
    from bot.service.ranges import as_the_app_reads, read_changelog, read_config, read_paths, with_diffs
    from bot.service.repository import repository_template

    chosen, history = chosen_config(request.preset, request.config_path), chosen_history(request.history_paths)
    with open_bulk(repo, progress) as bulk:
        config = read_config(bulk, chosen)
        end = "" if request.last else read_commit(bulk, request.end or "HEAD").sha
        tags = [] if request.last else read_tags(bulk)
        paths = read_paths(bulk) if request.package or "/" in _changelog_path(request, config, Path()) else []
        release = _outlined(
            request,
            config,
            progress,
            lambda path: None if request.write else read_changelog(bulk, path, end),
            Project(Path(), "", paths, tags, partial(read_distance, bulk, end=end)),
        )
        listing, folder = release.listing, release.span.folder
        span = (
            read_last(bulk, request.last)
            if request.last
            else replace(read_range(bulk, listing.previous, request.end or "HEAD"), folder=folder)
        )
        span = replace(span, categories=Categories.find(partial(read_changelog, bulk, ref=end)))
        context = Context(Pull(), config, history, as_the_app_reads(bulk, repository_template, bulk.repo))
        config = with_drafts(context, span, asked=request.titles)
        if "title" in config.notes.origins and not request.history_paths:
            history = changelogs_in({listing.path: listing.changelog.text}, config.history.paths, user_cache()).history
        # Which titles are worth publishing is told from their diffs, and so is who wrote an entry that has no number.
        whole = request.diffs or "title" in config.notes.origins
        is_unclear = listing.section and not all(
            span.pulls.keys() & line.parts.pulls for line in listing.section.entries
        )
        if whole or is_unclear or folder or config.notes.in_diff or config.exempt.paths:
            span = with_diffs(bulk, span, config, listing.path, whole=whole)
        people = people_of(span, config, lambda person: has_committed(bulk, person.login, span.start))
    context = replace(context, config=config, history=history)
    return replace(release, span=span, context=context, people=people, project=str(bulk.repo), has_diffs=whole)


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
    here = Path(os.path.relpath(Path.cwd(), root)).as_posix()
    files = Revision(root, end)
    project = Project(root, here, files.paths, clone.tags(), partial(clone.distance, end=end))
    release = _outlined(request, config, progress, partial(_if_changed, earlier, clone), project)
    listing = release.listing
    if (root / listing.path).is_file() and not request.changelog:
        config = config.with_keys("changelog", path=listing.path)
    span = (
        clone.last(request.last)
        if request.last
        else replace(clone.between(listing.previous, request.end or "HEAD"), folder=release.span.folder)
    )
    span = clone.with_files(span, config, listing.path, whole=request.diffs)
    span = replace(span, categories=Categories.find(files.read))
    before = clone.resolve(span.start) if span.start else next(iter(span.changes[0].commits[0].parents), None)
    history = Revision(root, before).history(config) if before and not request.history_paths else None
    template = ""
    with suppress(UserError, OSError):
        template = find_templates(root)[0].text or ""
    context = Context(Pull(), config, history or chosen_history(request.history_paths), template)
    context = replace(context, config=with_drafts(context, span, asked=request.titles))
    known = cache(lambda: signs_of(read_authors(root, before or end)))
    return replace(
        release,
        span=span,
        context=with_past(context, root, before) if before else context,
        project=str(span.repo) if span.repo.name else root.name,
        people=people_of(span, config, lambda person: clone.is_shallow or bool(person.signs & known())),
        has_diffs=request.diffs,
        remarks=(*_where_notes_are(context.config), *release.remarks),
    )


def _changelog_path(request: ReleaseRequest, config: Config, root: Path) -> str:
    """Give the changelog that the request or the config names. A new file to write shows nothing of the project."""
    if request.changelog and open_changelog(request.changelog).text:
        return Path(os.path.relpath(request.changelog, root)).as_posix()
    takes_entries = "changelog" in config.notes.origins and config.notes.changelogs
    return config.changelog.path or next((path for path in takes_entries or () if "*" not in path), USUAL_CHANGELOG)


def _outlined(
    request: ReleaseRequest,
    config: Config,
    progress: Progress,
    elsewhere: Callable[[str], str | None],
    project: Project | None = None,
) -> PreparedRelease:
    """Find all that precedes the changes: the package, its changelog, the previous release and any chosen name.

    The changelog is read from the disk, unless `elsewhere` has another text for its path.
    """
    root, here, paths, tags, distance = project or Project(Path(), "", [], [], lambda _: (0, 0))
    path, own = _changelog_path(request, config, root), package_changelog(paths, tags, request.package, here)
    if own and not request.changelog:
        path, folder = own, own.rpartition("/")[0]
    else:
        folder = folder_covered(Path(os.path.relpath(request.changelog or root / path, root)).as_posix(), paths)
    try:
        text = elsewhere(path)
        changelog = open_changelog(root / path) if text is None else Changelog(text, path)
    except UserError as error:
        progress(str(error))
        changelog = Changelog("")
    numbering = Numbering.among(tags, request.package, folder, [old.name or "" for old in changelog.recent])
    start, name, reason, said = request.start, request.release_name, "", []
    if project and not request.last:
        if not start:
            start = numbering.previous(name, distance)
            untagged = [old for old in numbering.untagged(changelog, start) if tag_key(old)[1]]
            if untagged[1:] and not (start and name):
                raise UserError(
                    f"{changelog.name} has {untagged[0]} and {untagged[1]}, but neither has a tag. "
                    "Run `git fetch --tags`, or name the previous release's commit with --from."
                )
            said.append(f"The previous release is {start}." if start else "No release has a tag, so all changes count.")
        if not name:
            name, reason = numbering.announced(changelog, start, distance) or (None, "")
        if folder:
            said.append(f"Only changes under {folder}/ count, since the repository has several packages.")
    return PreparedRelease(
        Range(Repo("", ""), (), folder=folder),
        Context(Pull(), config),
        Listing(changelog, path, name, start or "", "changelog" in config.notes.origins),
        root=root,
        remarks=tuple(said),
        numbering=numbering,
        name_reason=reason,
    )


def _if_changed(earlier: Revision | None, clone: CloneReader, path: str) -> str | None:
    """Give a file's earlier text, if a commit has changed it since."""
    if not earlier:
        return None
    text = earlier.read(path)
    return None if text == Revision(clone.root, clone.head).read(path) else text or ""


def _where_notes_are(config: Config) -> list[str]:
    """Say where the notes were found to be, and what to do if a clone cannot have them."""
    said = [config.place_found] if config.place_found else []
    if config.notes.origins[0] == "description" and "title" not in config.notes.origins:
        said.append("Git keeps few descriptions. --repo OWNER/REPO reads those on GitHub, and --titles takes titles.")
    return said
