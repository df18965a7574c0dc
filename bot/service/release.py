"""Prepares a release from a clone, from GitHub or from krel's JSON. It prints nothing."""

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
    project_root,
    with_checkout_settings,
    with_found_at,
    with_past,
)
from bot.local.ranges import CloneReader, Revision
from bot.local.release_files import map_texts, open_changelog, usual_maps_file
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.model.pull import Pull, Repo
from bot.origins.maps import Maps, read_maps
from bot.release.categories import Categories
from bot.release.changes import Range
from bot.release.drafts import with_drafts
from bot.release.krel import stated_range
from bot.release.listing import Listing
from bot.release.numbering import Distance, Numbering
from bot.release.packages import USUAL_CHANGELOG, folder_covered, package_changelog, refuse_given_up_tags
from bot.release.people import people_of, signs_of
from bot.release.prepared import PreparedRelease
from bot.release.reading import read_accounts
from bot.release.request import ReleaseRequest
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.service.delivering import Progress, reopened
from bot.settings.config import Config
from bot.text.versions import tag_key, version_in_tag
from bot.tools.catalog import with_project_settings


class Project(NamedTuple):
    """What a clone, GitHub or krel's JSON tells of a project."""

    between: Callable[[str], Range]
    """Reads the changes after a release."""
    changelog_text: Callable[[str], str | None]
    """Gives the text at a changelog's path, or None if the file on the disk is to be read."""
    read: Callable[[str], str | None] = lambda _: None
    """Reads a file as the range leaves it."""
    paths: Sequence[str] = ()
    tags: Sequence[str] = ()
    distance: Distance | None = None
    root: Path = Path()
    here: str = ""
    """The current folder, from the top."""


def prepare_release(request: ReleaseRequest, progress: Progress) -> PreparedRelease:
    """Read all that the release is made from. `progress` is told of slow steps."""
    paths = request.map_paths or filter(is_there, [usual_maps_file(request.repo, request.json_path)])
    return with_name(read_release(request, read_maps(map_texts(paths).items()), progress))


def read_release(request: ReleaseRequest, maps: Maps, progress: Progress) -> PreparedRelease:
    """Read the release, and leave it without a name if that follows from its entries."""
    if request.json_path:
        release = _from_json(request, request.json_path, progress)
    elif request.repo:
        release = _from_github(request, request.repo, progress)
    else:
        release = _from_clone(request, progress)
    release = reopened(release)
    return replace(
        release,
        written=read_accounts(release.span, release.context, release.listing),
        maps=maps,
        date=(request.date.isoformat() if request.date else release.span.date or datetime.now(UTC).isoformat())[:10],
    )


def with_name(release: PreparedRelease) -> PreparedRelease:
    """Name the release by its entries, if nothing else has named it. Say why it has a name that was not given."""
    request, start, name, reason = release.request, release.span.start, release.name, release.name_reason
    is_nameless = not (name or request.last or request.json_path) and (version_in_tag(start) or not start)
    if is_nameless or release.is_name_chosen:
        name, reason = release.numbering.following(start, release.entries, date.fromisoformat(release.date))
        release = replace(release, new_name=name, is_name_chosen=True)
    remark = f"The next release is {name}, since {reason}. --release gives it another name."
    return replace(release, remarks=(*release.remarks, remark)) if reason else release


def _from_json(request: ReleaseRequest, path: Path, progress: Progress) -> PreparedRelease:
    config = local_config(request.preset, request.config_path, project_root())
    context = Context(Pull(), config, chosen_history(request.history_paths))
    span = stated_range(read_text(path, CHANGELOG_BYTES), str(path))
    return _with_range(request, context, Project(lambda _: span, lambda _: None if request.write else ""), progress)


def _from_github(request: ReleaseRequest, repo: Repo, progress: Progress) -> PreparedRelease:
    from bot.github.bulk import open_bulk
    from bot.github.bulk_range import has_committed, read_commit, read_distance, read_last, read_range, read_tags
    from bot.service.ranges import as_the_app_reads, read_config, read_paths, read_text_at, with_diffs
    from bot.service.repository import repository_template

    chosen, history = chosen_config(request.preset, request.config_path), chosen_history(request.history_paths)
    with open_bulk(repo, progress) as bulk:
        config = read_config(bulk, chosen)
        end = "" if request.last else read_commit(bulk, request.tip).sha
        read = partial(read_text_at, bulk, end)
        project = Project(
            lambda start: read_last(bulk, request.last) if request.last else read_range(bulk, start, request.tip),
            lambda path: None if request.write else read(path),
            read,
            read_paths(bulk) if request.package or "/" in _changelog_path(request, config, Path()) else [],
            [] if request.last else read_tags(bulk),
            partial(read_distance, bulk, end=end),
        )
        context = Context(Pull(), config, history, as_the_app_reads(bulk, repository_template, bulk.repo))
        release = _with_range(request, context, project, progress)
        span, listing = release.span, release.listing
        config = with_drafts(context, span, asked=request.titles)
        if "title" in config.notes.origins and not request.history_paths:
            history = changelogs_in({listing.path: listing.changelog.text}, config.history.paths, user_cache()).history
        # Which titles are worth publishing is told from their diffs, and so is who wrote an entry that has no number.
        whole = request.diffs or "title" in config.notes.origins
        is_unclear = listing.section and not all(
            span.pulls.keys() & line.parts.pulls for line in listing.section.entries
        )
        if whole or is_unclear or span.folder or config.notes.in_diff or config.exempt.paths:
            span = with_diffs(bulk, span, config, listing.path, whole=whole)
        people = people_of(span, config, lambda person: has_committed(bulk, person.login, span.start))
    context = replace(context, config=config, history=history)
    return replace(release, span=span, context=context, people=people, has_diffs=whole)


def _from_clone(request: ReleaseRequest, progress: Progress) -> PreparedRelease:
    root = checkout_root("Run this in a clone, or give --repo OWNER/REPO.")
    clone = CloneReader(root)
    end = clone.resolve(request.tip)
    # A range that ends earlier goes by the files as they were then.
    files, is_earlier = Revision(root, end), end != clone.head
    config = with_found_at(config_in(root, request.preset, request.config_path) or load_config(), root, end)
    config = with_project_settings(config, files) if is_earlier else with_checkout_settings(config, root)

    def text_if_changed(path: str) -> str | None:
        is_changed = is_earlier and files.read(path) != Revision(root, clone.head).read(path)
        return files.read(path) or "" if is_changed else None

    project = Project(
        lambda start: clone.last(request.last) if request.last else clone.between(start, request.tip),
        text_if_changed,
        files.read,
        files.paths,
        clone.tags(),
        partial(clone.distance, end=end),
        root,
        Path(os.path.relpath(Path.cwd(), root)).as_posix(),
    )
    release = _with_range(request, Context(Pull(), config), project, progress)
    path = release.listing.path
    if (root / path).is_file() and not request.changelog:
        config = config.with_keys("changelog", path=path)
    span = clone.with_files(release.span, config, path, whole=request.diffs)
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


def _with_range(request: ReleaseRequest, context: Context, project: Project, progress: Progress) -> PreparedRelease:
    """Find the package, its changelog, the previous release and any chosen name, and then list the changes."""
    config = context.config
    between, changelog_text, read, paths, tags, distance, root, here = project
    path, own = _changelog_path(request, config, root), package_changelog(paths, tags, request.package, here)
    if own and not request.changelog:
        path, folder = own, own.rpartition("/")[0]
    else:
        folder = folder_covered(Path(os.path.relpath(request.changelog or root / path, root)).as_posix(), paths)
    try:
        text = changelog_text(path)
        changelog = open_changelog(root / path) if text is None else Changelog(text, path)
    except UserError as error:
        progress(str(error))
        changelog = Changelog("")
    numbering = Numbering.among(tags, request.package, folder, [old.name or "" for old in changelog.recent])
    start, name, reason, said = request.start, request.release_name, "", []
    if distance and not request.last:
        if not start:
            start = numbering.previous(name, distance)
            if start and not (numbering.package or changelog.recent):
                refuse_given_up_tags(start, paths, tags, distance)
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
    span = replace(between(start or ""), folder="" if request.last else folder, categories=Categories.find(read))
    return PreparedRelease(
        span,
        context,
        Listing(changelog, path, name, start or "", "changelog" in config.notes.origins),
        request=request,
        project=str(span.repo) if span.repo.name else root.name,
        changelog=open_changelog(request.changelog or root / path) if request.write else None,
        remarks=tuple(said),
        numbering=numbering,
        name_reason=reason,
    )


def _where_notes_are(config: Config) -> list[str]:
    """Say where the notes were found to be, and what to do if a clone cannot have them."""
    said = [config.place_found] if config.place_found else []
    if config.notes.origins[0] == "description" and "title" not in config.notes.origins:
        said.append("Git keeps few descriptions. --repo OWNER/REPO reads those on GitHub, and --titles takes titles.")
    return said
