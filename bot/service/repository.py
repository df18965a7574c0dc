"""Reading a repository's config, pull request template and changelogs, from its default branch."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from cachetools import TTLCache

from bot.github.api import Api
from bot.github.contents import (
    Published,
    TreeEntry,
    is_private,
    list_all_files,
    list_files_under,
    list_folder,
    read_blobs,
    read_file,
    read_releases,
    read_template,
)
from bot.github.errors import TooLarge
from bot.history.finding import MOST_FILES, Chosen, fragment_tool, is_named, named_by, within_limits
from bot.history.index import History
from bot.history.sources import NoteSource, history_of, read_source, release_source
from bot.local.files import decode
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, CHANGELOG_BYTES, CONFIG_BYTES, SETTINGS_BYTES
from bot.model.pull import Pull, Repo
from bot.onboarding.finding import find_settings
from bot.onboarding.project import Project
from bot.origins.diff import files_to_read
from bot.rules.catalog import load_config
from bot.service.holdings import in_repository, read_text
from bot.settings.config import CONFIG_PATH, Config
from bot.settings.found import Found, leaves_open, with_found
from bot.settings.notes import NotesSettings
from bot.settings.parse import ConfigError
from bot.tools.catalog import with_project_settings
from bot.tools.fragments import is_fragment

Finder = Callable[[Api, Repo, Config], Awaitable[Found]]

RECENT_RELEASES = 30

_log = logging.getLogger(__name__)
# Finding that there is no template takes three requests, and one that is ten minutes old does no harm.
_templates: TTLCache[int, str] = TTLCache(4_000_000, ttl=600, getsizeof=lambda text: len(text) + 1_000)


async def find_in_repository(api: Api, repo: Repo, given: Config) -> Found:
    """Find the settings on the default branch, with those of its tool, so that no review has to read them again."""

    def find(project: Project) -> Found:
        found = find_settings(project) if leaves_open(given) else Found()
        notes = with_project_settings(with_found(given, found), project).notes
        keys = notes.model_dump(mode="json", exclude_unset=True)
        return replace(found, notes=keys, details=notes.details, config_digest=digest_of(given))

    return await in_repository(api, repo, find)


def digest_of(config: Config) -> str:
    return sha256(config.model_dump_json(exclude_unset=True).encode()).hexdigest()


async def own_config(api: Api, repo: Repo) -> Config:
    """Read the repository's config, or else its owner's, or else take the defaults.

    An invalid file raises ConfigError. An unreachable one raises too: it never means the defaults.
    """
    config = await config_at(api, repo, CONFIG_PATH)
    if config is None and repo.name != ".github":
        config = await _owners_config(api, repo)
    return config or _parsed(b"", CONFIG_PATH)


async def repository_config(
    api: Api, repo: Repo, chosen: Config | None = None, find: Finder = find_in_repository
) -> Config:
    """Lay the chosen config, or else the repository's own, over what is found on the default branch."""
    given = chosen or await own_config(api, repo)
    if not (leaves_open(given) or given.notes.in_diff):
        return given
    found = await find(api, repo, given)
    notes = NotesSettings.model_validate(found.notes).with_details(found.details)
    return with_found(given, found).model_copy(update={"notes": notes})


async def config_or_error(
    api: Api, repo: Repo, chosen: Config | None = None, find: Finder = find_in_repository
) -> Config | ConfigError:
    """Read the config in force. What is wrong with an invalid one is returned, for the review to report."""
    try:
        return await repository_config(api, repo, chosen, find)
    except ConfigError as error:
        return error


async def _owners_config(api: Api, repo: Repo) -> Config | None:
    """Read the config of the owner's `.github` repository. A private one's own words stay out of public reviews."""
    shared = Repo(repo.owner, ".github")
    source = f"{shared}/{CONFIG_PATH}"

    async def is_confidential() -> bool:
        return await is_private(api, shared) and not await is_private(api, repo)

    try:
        config = await config_at(api, shared, source)
    except ConfigError:
        if await is_confidential():
            raise ConfigError(source, 1, "invalid, and private. Run `relnote config check` there to see why.") from None
        raise
    if config and any(config.style.forbidden.values()) and await is_confidential():
        return config.with_keys("style", forbidden=dict.fromkeys(config.style.forbidden))
    return config


async def with_note_files(api: Api, repo: Repo, pull: Pull, config: Config) -> Pull:
    """Read, at the pull request's head, the few note files whose patches do not say enough."""
    read = {}
    for file in files_to_read(pull, config):
        limit = BODY_BYTES if is_fragment(file.filename, config) else SETTINGS_BYTES
        text = await read_text(api, repo, file.filename, limit, pull.head_sha)
        read[file.filename] = (
            replace(file, problem=str(text)) if isinstance(text, UserError) else replace(file, text=text)
        )
    return replace(pull, files=tuple(read.get(file.filename, file) for file in pull.files))


async def config_at(api: Api, repo: Repo, source: str, ref: str | None = None) -> Config | None:
    """Read the repository's config file, if it has one. Errors call the file `source`."""
    try:
        data = await read_file(api, repo, CONFIG_PATH, CONFIG_BYTES, ref)
    except TooLarge:
        raise ConfigError(source, 1, f"larger than the limit of {CONFIG_BYTES:,} bytes.") from None
    return None if data is None else _parsed(data, source)


@lru_cache(256)
def _parsed(data: bytes, source: str) -> Config:
    try:
        text = decode(data, source, CONFIG_BYTES)
    except UserError:
        raise ConfigError(source, 1, "not UTF-8 text. Save it as UTF-8.") from None
    return load_config(text, source)


async def repository_template(api: Api, repo: Repo) -> str:
    template = _templates.get(repo.id)
    if template is None:
        try:
            template = (await read_template(api, repo) or b"").decode("utf-8-sig", errors="replace")
        except TooLarge:
            template = ""
        _templates[repo.id] = template
    return template


async def repository_history(api: Api, repo: Repo, config: Config) -> History:
    """Read the changelogs and the latest releases: all that is known without a database."""
    files = sorted(await find_changelogs(api, repo, config), key=lambda file: file.path)
    releases = sorted(await recent_releases(api, repo, config), key=lambda release: release.tag)
    # In the order in which the App loads them, since that decides between two wordings of one note.
    sources = [source async for _, source in changelog_notes(api, repo, files, config)]
    sources += [await release_notes(release) for release in releases]
    return history_of(sources, RECENT_RELEASES)


async def find_changelogs(api: Api, repo: Repo, config: Config) -> list[TreeEntry]:
    """List the changelogs and fragments, as many as the limits allow."""
    chosen = config.history.paths
    files = await list_all_files(api, repo) if chosen is None else None
    if files is None:
        files = await _files_by_folder(api, repo, chosen)
    found = {file.path: file for file in files if named_by(file.path, chosen, config)}
    kept = within_limits({path: file.size for path, file in found.items()}, config)
    if past := sum(not fragment_tool(path, config) for path in found.keys() - kept):
        _log.warning("%s: %d changelog files are past the limits and are not read", repo, past)
    return [found[path] for path in kept]


async def _files_by_folder(api: Api, repo: Repo, chosen: Chosen) -> list[TreeEntry]:
    """List the files at the paths that the config names, or else at usual names at the top and in `docs`."""
    if chosen is None:
        _log.warning("%s: the tree is too large to search. Name the changelogs of packages in history.paths", repo)
    folders = ["", "doc", "docs"] if chosen is None else [path.rpartition("/")[0] for path in chosen]
    listed = [entry for folder in dict.fromkeys(folders) for entry in await list_folder(api, repo, folder)]
    entries = [entry for entry in listed if is_named(entry.path, chosen)]
    for path in chosen or ():
        if not any(is_named(entry.path, (path,)) for entry in entries):
            _log.warning("%s: nothing is at the history path %r", repo, path)
    files = [entry for entry in entries if not entry.is_folder]
    for entry in entries:
        if entry.is_folder and len(files) <= MOST_FILES:
            files += await list_files_under(api, repo, entry)
    return files


async def changelog_notes(
    api: Api, repo: Repo, files: Sequence[TreeEntry], config: Config
) -> AsyncIterator[tuple[TreeEntry, NoteSource]]:
    """Download and parse changelogs that are within the limits, and yield each with its notes."""
    async for file, data in read_blobs(api, repo, files, CHANGELOG_BYTES):
        yield file, await asyncio.to_thread(_notes_in, repo, file, data, config)


def _notes_in(repo: Repo, file: TreeEntry, data: bytes, config: Config) -> NoteSource:
    """Parse a changelog. One that cannot be read is logged, and counts as empty until it changes."""
    try:
        source = read_source(decode(data, file.path, CHANGELOG_BYTES), file.path, config.history.paths, config)
    except UserError as error:
        _log.warning("%s: a changelog is left out: %r", repo, str(error))
        return NoteSource()
    for remark in source.unread:
        _log.info("%s: part of a changelog is not read: %r", repo, remark)
    return source


async def recent_releases(api: Api, repo: Repo, config: Config) -> list[Published]:
    return await read_releases(api, repo, RECENT_RELEASES) if config.history.releases else []


async def release_notes(release: Published) -> NoteSource:
    return await asyncio.to_thread(release_source, release.tag, release.body, release.at)
