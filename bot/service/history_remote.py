"""Finding and reading a repository's changelogs and releases on GitHub."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from bot.github.api import Api
from bot.github.errors import GitHubError, NotFound, TooLarge
from bot.history.index import History
from bot.history.sources import Source, combine, is_usual_name, may_hold_notes, read_source, release_source
from bot.local.files import decode
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.model.pull import Repo
from bot.settings.config import HistorySettings
from bot.text.versions import release_in_name, release_key

MOST_FILES = 300
MOST_BYTES = 2 * CHANGELOG_BYTES
RECENT_RELEASES = 30

_REPO = "/repos/{owner}/{repo}"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Blob:
    path: str
    sha: str
    size: int


@dataclass(frozen=True, slots=True)
class Published:
    tag: str
    body: str
    at: str

    @property
    def version(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()

    async def read(self) -> Source:
        return await asyncio.to_thread(release_source, self.tag, self.body, self.at)


async def read_history(api: Api, repo: Repo, settings: HistorySettings) -> History:
    """What the App knows of a repository before it has seen any pull request merge."""
    blobs = sorted(await find_changelogs(api, repo, settings), key=lambda blob: blob.path)
    sources = [await read_blob(api, repo, blob) for blob in blobs]
    return History(combine(sources + [await each.read() for each in await recent_releases(api, repo, settings)]))


async def find_changelogs(api: Api, repo: Repo, settings: HistorySettings) -> list[Blob]:
    """The files on the default branch; past the limits, those of the newest releases."""
    found: dict[str, Blob] = {}
    async for entry in (
        _usual_entries(api, repo) if settings.paths is None else _chosen_entries(api, repo, settings.paths)
    ):
        if entry["type"] == "file":
            found[entry["path"]] = Blob(entry["path"], entry["sha"], entry["size"])
        elif entry["type"] == "dir" and len(found) <= MOST_FILES:
            inside = await _files_under(api, repo, entry)
            # A folder named "releases" is as likely to hold manifests as notes.
            found |= {it.path: it for it in inside if settings.paths or not it.path.endswith((".yaml", ".yml"))}
    kept: list[Blob] = []
    size = 0
    for blob in sorted(found.values(), key=_newness, reverse=True):
        if blob.size > CHANGELOG_BYTES or size + blob.size > MOST_BYTES or len(kept) == MOST_FILES:
            continue
        kept.append(blob)
        size += blob.size
    if len(kept) < len(found):
        _log.warning("%s: %d changelog files are past the limits and are not read", repo, len(found) - len(kept))
    return kept


async def read_blob(api: Api, repo: Repo, blob: Blob) -> Source:
    """A file that cannot be read counts as empty until it changes."""
    try:
        data = await api.get_raw(_REPO + "/git/blobs/{sha}", _names(repo, sha=blob.sha), limit=CHANGELOG_BYTES)
        return await asyncio.to_thread(lambda: read_source(decode(data, blob.path, CHANGELOG_BYTES), blob.path))
    except UserError as error:
        if isinstance(error, GitHubError) and not isinstance(error, TooLarge):
            raise
        _log.warning("%s: a changelog is left out: %r", repo, str(error))
        return Source()


async def recent_releases(api: Api, repo: Repo, settings: HistorySettings) -> list[Published]:
    if not settings.releases:
        return []
    page = await api.get(_REPO + "/releases{?per_page}", _names(repo, per_page=RECENT_RELEASES))
    return [Published(it["tag_name"], it.get("body") or "", it["published_at"]) for it in page if not it["draft"]]


async def _usual_entries(api: Api, repo: Repo) -> AsyncIterator[Any]:
    top = await _listing(api, repo, "")
    docs = [it["path"] for it in top if it["type"] == "dir" and it["name"].lower() in ("doc", "docs")]
    for entry in top + [it for folder in docs for it in await _listing(api, repo, folder)]:
        if is_usual_name(entry["name"]) and (entry["type"] == "dir" or may_hold_notes(entry["name"])):
            yield entry


async def _chosen_entries(api: Api, repo: Repo, paths: tuple[str, ...]) -> AsyncIterator[Any]:
    # Asking for the folder gives each file's blob id without its content.
    listings: dict[str, list[Any]] = {}
    for path in paths:
        folder, _, pattern = path.rpartition("/")
        if folder not in listings:
            listings[folder] = await _listing(api, repo, folder)
        matching = [it for it in listings[folder] if it["name"] == pattern or fnmatchcase(it["name"], pattern)]
        if not matching:
            _log.warning("%s: nothing is at the history path %r", repo, path)
        for entry in matching:
            yield entry


async def _listing(api: Api, repo: Repo, folder: str) -> list[Any]:
    try:
        entries = await api.get(_REPO + "/contents/{+path}", _names(repo, path=folder))
    except NotFound:
        return []
    return entries if isinstance(entries, list) else []


async def _files_under(api: Api, repo: Repo, folder: Any) -> list[Blob]:
    tree = await api.get(_REPO + "/git/trees/{sha}?recursive=1", _names(repo, sha=folder["sha"]))
    return [
        Blob(f"{folder['path']}/{it['path']}", it["sha"], it["size"])
        for it in tree["tree"]
        if it["type"] == "blob" and may_hold_notes(it["path"].rpartition("/")[2])
    ]


def _newness(blob: Blob) -> tuple[object, ...]:
    release = release_in_name(blob.path)
    return release is None, release_key(release or ""), -blob.path.count("/"), blob.path


def _names(repo: Repo, **others: object) -> dict[str, object]:
    return {"owner": repo.owner, "repo": repo.name, **others}
