"""Reading a repository's config, pull request template and changelogs, from its default branch."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from cachetools import LRUCache, TTLCache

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
from bot.history.sources import NoteSource, history_of, read_found, release_source
from bot.local.files import decode
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, CHANGELOG_BYTES, CONFIG_BYTES, SETTINGS_BYTES
from bot.model.pull import Pull, Repo
from bot.origins.diff import files_to_read
from bot.rules.catalog import load_config
from bot.settings.config import CONFIG_PATH, Config, HistorySettings
from bot.settings.notes import NotesSettings
from bot.settings.parse import ConfigError
from bot.tools.catalog import with_project_settings
from bot.tools.fragments import is_fragment
from bot.tools.project import FetchedFiles

RECENT_RELEASES = 30

_log = logging.getLogger(__name__)
_configs: LRUCache[bytes, Config] = LRUCache(256)
_note_settings: LRUCache[tuple[int, int, str], NotesSettings] = LRUCache(256)
# Finding that there is no template takes three requests, and one that is ten minutes old does no harm.
_templates: TTLCache[int, str] = TTLCache(4_000_000, ttl=600, getsizeof=lambda text: len(text) + 1_000)


async def repository_config(api: Api, repo: Repo, chosen: Config | None = None) -> Config:
    """Take the chosen config, or else the repository's, or else its owner's, or else the defaults.

    An invalid file raises ConfigError. An unreachable one raises too: it never means the defaults.
    """
    config = chosen or await config_at(api, repo, CONFIG_PATH)
    if config is None and repo.name != ".github":
        config = await _owners_config(api, repo)
    return await with_repository_settings(api, repo, config or _parsed(b"", CONFIG_PATH))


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


async def with_repository_settings(api: Api, repo: Repo, config: Config) -> Config:
    """Complete the config from the settings of the project's own tool, on the default branch."""
    if not config.notes.in_diff:
        return config
    # Any change to a file changes the id of an entry at the top, so one request tells whether to read again.
    top = await list_folder(api, repo, "")
    key = (repo.id, hash(tuple(entry.sha for entry in top)), config.notes.model_dump_json(exclude_unset=True))
    if key not in _note_settings:
        _note_settings[key] = await _read_note_settings(api, repo, config, FetchedFiles(listings={"": _names(top)}))
    return config.model_copy(update={"notes": _note_settings[key]})


def _names(entries: list[TreeEntry]) -> list[str]:
    return sorted(entry.name + "/" * entry.is_folder for entry in entries)


async def _read_note_settings(api: Api, repo: Repo, config: Config, files: FetchedFiles) -> NotesSettings:
    """One file names the next, so try again until nothing more is wanted. The readers bound what they ask for."""
    while True:
        settings = with_project_settings(config, files).notes
        texts, listings = files.wanted_texts - files.texts.keys(), files.wanted_listings - files.listings.keys()
        if not texts and not listings:
            return settings
        for path in sorted(texts):
            files.texts[path] = await _text_or_error(api, repo, path, SETTINGS_BYTES)
        for path in sorted(listings):
            files.listings[path] = _names(await list_folder(api, repo, path))


async def with_note_files(api: Api, repo: Repo, pull: Pull, config: Config) -> Pull:
    """Read, at the pull request's head, the few note files whose patches do not say enough."""
    read = {}
    for file in files_to_read(pull, config):
        limit = BODY_BYTES if is_fragment(file.filename, config) else SETTINGS_BYTES
        text = await _text_or_error(api, repo, file.filename, limit, pull.head_sha)
        read[file.filename] = (
            replace(file, problem=str(text)) if isinstance(text, UserError) else replace(file, text=text)
        )
    return replace(pull, files=tuple(read.get(file.filename, file) for file in pull.files))


async def _text_or_error(api: Api, repo: Repo, path: str, limit: int, ref: str | None = None) -> str | UserError | None:
    """Read a text file. What is wrong with the file is returned, and what is wrong with GitHub is raised."""
    try:
        data = await read_file(api, repo, path, limit, ref)
    except TooLarge:
        return UserError(f"{path}: larger than the limit of {limit:,} bytes.")
    try:
        return None if data is None else decode(data, path, limit)
    except UserError as error:
        return error


async def config_at(api: Api, repo: Repo, source: str, ref: str | None = None) -> Config | None:
    try:
        data = await read_file(api, repo, CONFIG_PATH, CONFIG_BYTES, ref)
    except TooLarge:
        raise ConfigError(source, 1, f"larger than the limit of {CONFIG_BYTES:,} bytes.") from None
    return None if data is None else _parsed(data, source)


def _parsed(data: bytes, source: str) -> Config:
    if data not in _configs:
        try:
            text = decode(data, source, CONFIG_BYTES)
        except UserError:
            raise ConfigError(source, 1, "not UTF-8 text. Save it as UTF-8.") from None
        _configs[data] = load_config(text, source)
    return _configs[data]


async def repository_template(api: Api, repo: Repo) -> str:
    template = _templates.get(repo.id)
    if template is None:
        try:
            template = (await read_template(api, repo) or b"").decode("utf-8-sig", errors="replace")
        except TooLarge:
            template = ""
        _templates[repo.id] = template
    return template


async def repository_history(api: Api, repo: Repo, config: Config | None) -> History:
    """Read the changelogs and the latest releases: all that is known without a database."""
    try:
        config = config or await repository_config(api, repo)
    except ConfigError:
        return History()  # The decision reports it.
    settings = config.history
    files = sorted(await find_changelogs(api, repo, settings.paths, config), key=lambda file: file.path)
    releases = sorted(await recent_releases(api, repo, settings), key=lambda release: release.tag)
    # In the order in which the App loads them, since that decides between two wordings of one note.
    sources = [source async for _, source in changelog_notes(api, repo, files, settings.paths, config)]
    sources += [await release_notes(release) for release in releases]
    return history_of(sources, RECENT_RELEASES)


async def find_changelogs(api: Api, repo: Repo, chosen: Chosen, config: Config) -> list[TreeEntry]:
    """List the changelogs and fragments, as many as the limits allow."""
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
    api: Api, repo: Repo, files: Sequence[TreeEntry], chosen: Chosen, config: Config
) -> AsyncIterator[tuple[TreeEntry, NoteSource]]:
    """Download and parse changelogs that are within the limits, and yield each with its notes."""
    async for file, data in read_blobs(api, repo, files, CHANGELOG_BYTES):
        yield file, await asyncio.to_thread(_notes_in, repo, file, data, chosen, config)


def _notes_in(repo: Repo, file: TreeEntry, data: bytes, chosen: Chosen, config: Config) -> NoteSource:
    """Parse a changelog. One that cannot be read is logged, and counts as empty until it changes."""
    try:
        source = read_found(decode(data, file.path, CHANGELOG_BYTES), file.path, chosen, config)
    except UserError as error:
        _log.warning("%s: a changelog is left out: %r", repo, str(error))
        return NoteSource()
    for remark in source.unread:
        _log.info("%s: part of a changelog is not read: %r", repo, remark)
    return source


async def recent_releases(api: Api, repo: Repo, settings: HistorySettings) -> list[Published]:
    return await read_releases(api, repo, RECENT_RELEASES) if settings.releases else []


async def release_notes(release: Published) -> NoteSource:
    return await asyncio.to_thread(release_source, release.tag, release.body, release.at)
