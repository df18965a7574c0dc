"""The App's histories: kept in the database, and indexed in each process for the repositories in use."""

import asyncio
import hashlib
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache
from sqlalchemy import Engine

from bot.change.reverts import reverted_by
from bot.github.api import Api
from bot.habits.project import with_habits_learnt
from bot.history.index import History
from bot.history.sources import FILE, PULL, RELEASE, NoteSource, history_of, pull_note, pull_source
from bot.model.pull import Pull, Repo
from bot.model.verdict import Review
from bot.notes.meaning import without_comments
from bot.service.repository import RECENT_RELEASES, changelog_notes, find_changelogs, recent_releases, release_notes
from bot.settings.config import Config
from bot.store.notes import NoteStore

SYNC_SECONDS = 3_600
"""Pushes keep a history current; this catches a lost push, and new releases."""
CACHED_NOTES = 50_000
SMALL_HISTORY = 1_000
"""So few notes are indexed in the time of a request to GitHub, so they do not queue behind large histories."""
READER_VERSION = 3
"""Raise it when the same changelog gives other notes, so that the App reads again what it has stored."""

_ASK_AGAIN_SECONDS = 120
_NOTES_WORTH_OF_OVERHEAD = 200


class _Indexed(NamedTuple):
    revision: str
    history: History


class Histories:
    """Keeps each repository's history. There is one to a process, used from one event loop."""

    def __init__(self, database: Engine) -> None:
        self._store = NoteStore(database)
        self._indexed: LRUCache[int, _Indexed] = LRUCache(CACHED_NOTES, getsizeof=_weight)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._indexing: set[asyncio.Task[History]] = set()
        self._synced_at: LRUCache[int, float] = LRUCache(10_000)
        self._asked: TTLCache[int, bool] = TTLCache(10_000, _ASK_AGAIN_SECONDS)
        # Large histories take turns, which bounds their memory and leaves threads for everything else.
        self._slow_lane = ThreadPoolExecutor(1, "history")

    async def current(self, repo_id: int) -> History:
        """Wait for the history as it is stored now. A review uses this, so its verdict never depends on the cache."""
        return await asyncio.shield(self._start_indexing(repo_id))

    async def was_synced(self, repo_id: int) -> bool:
        """Tell whether the repository's changelogs have ever been read to their end."""
        if not self._synced_at.get(repo_id):
            await self._revision(repo_id)
        return bool(self._synced_at.get(repo_id))

    def sync_due(self, repo_id: int) -> bool:
        """Tell whether the caller should queue a sync, going by what was last seen. A yes is not repeated soon."""
        if repo_id in self._asked or time.time() - self._synced_at.get(repo_id, 0) < SYNC_SECONDS:
            return False
        self._asked[repo_id] = True
        return True

    async def sync(self, api: Api, installation: int, repo: Repo, config: Config) -> None:
        """Store the changelogs and releases that have changed. A sync that is cut short goes on where it stopped."""
        store = self._store
        blobs = {FILE + blob.path: blob for blob in await find_changelogs(api, repo, config)}
        releases = {RELEASE + each.tag: each for each in await recent_releases(api, repo, config)}
        await asyncio.to_thread(store.enrol, installation, repo.id)
        files = await asyncio.to_thread(store.versions, repo.id, FILE)
        tags = await asyncio.to_thread(store.versions, repo.id, RELEASE)
        changed = [blob for name, blob in blobs.items() if files.get(name) != _as_read(blob.sha)]
        async for blob, source in changelog_notes(api, repo, changed, config):
            await asyncio.to_thread(store.put, repo.id, FILE + blob.path, _as_read(blob.sha), source)
        for name, release in releases.items():
            if tags.get(name) != _as_read(release.version):
                source = await release_notes(release)
                await asyncio.to_thread(store.put, repo.id, name, _as_read(release.version), source)
        # Releases that have left the latest page are kept.
        gone = [*(files.keys() - blobs.keys()), *(() if config.history.releases else tags)]
        await asyncio.to_thread(store.drop, repo.id, gone)
        await asyncio.to_thread(store.mark_synced, repo.id, time.time())
        self._synced_at[repo.id] = time.time()
        if changed:
            self._start_indexing(repo.id)

    async def record(self, installation: int, repo: Repo, pull: Pull, review: Review, config: Config) -> None:
        """Keep a merged pull request's note as it now reads, or withdraw it."""
        if pull.merged:
            text = without_comments(review.note or "") if review.status.has_note else ""
            source = pull_source(pull_note(pull, text, config), reverted_by(pull, repo).numbers, pull.updated_at)
            await asyncio.to_thread(self._record, installation, repo.id, f"{PULL}{pull.number}", source)
            self._start_indexing(repo.id)

    async def forget(self, installation: int, repo_ids: Iterable[int] | None) -> None:
        for repo_id in await asyncio.to_thread(self._store.forget, installation, repo_ids):
            await self.current(repo_id)  # It finds nothing stored, and drops the index.
            self._asked.pop(repo_id, None)

    def _record(self, installation: int, repo_id: int, name: str, source: NoteSource) -> None:
        known = self._store.versions(repo_id, name).get(name)
        version = hashlib.sha256(ascii((source.notes, source.overrides)).encode()).hexdigest()
        if not source.notes:
            self._store.drop(repo_id, [name] if known else [])
        elif known != version:
            self._store.enrol(installation, repo_id)
            self._store.put(repo_id, name, version, source, keep_date=True)

    async def _revision(self, repo_id: int) -> str | None:
        """Read which revision is stored. None if nothing is."""
        stamp = await asyncio.to_thread(self._store.stamp, repo_id)
        if stamp is None:
            self._indexed.pop(repo_id, None)
            self._synced_at.pop(repo_id, None)
            return None
        self._synced_at[repo_id] = stamp.synced_at
        return str(stamp.revision)

    def _start_indexing(self, repo_id: int) -> asyncio.Task[History]:
        """Index what has changed in a task of its own, which goes on if the job that started it ends."""
        task = asyncio.create_task(self._index(repo_id))
        self._indexing.add(task)
        task.add_done_callback(self._indexing.discard)
        return task

    async def _index(self, repo_id: int) -> History:
        async with self._turns.setdefault(repo_id, asyncio.Lock()):
            # The revision is read first, so that a write during the load leaves the index marked as old.
            revision = await self._revision(repo_id)
            if revision is None:
                return History()
            if (indexed := self._indexed.get(repo_id)) and indexed.revision == revision:
                return indexed.history
            is_small = await asyncio.to_thread(self._store.count, repo_id) <= SMALL_HISTORY
            lane = None if is_small else self._slow_lane
            history = await asyncio.get_running_loop().run_in_executor(lane, self._load, repo_id)
            self._indexed[repo_id] = _Indexed(revision, history)
            return history

    def _load(self, repo_id: int) -> History:
        return with_habits_learnt(history_of(self._store.load(repo_id), RECENT_RELEASES).warmed())


def _as_read(version: str) -> str:
    """Add the reader's version to a source's, so that a change of either has the source read again."""
    return f"{version} {READER_VERSION}"


def _weight(indexed: _Indexed) -> int:
    # One huge history must leave room for the small ones, or each would push the other out for ever.
    return min(CACHED_NOTES * 3 // 5, len(indexed.history.notes) + _NOTES_WORTH_OF_OVERHEAD)
