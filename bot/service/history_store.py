"""The App's histories: kept in the database, and indexed in each process for the repositories in use."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cachetools import LRUCache, TTLCache
from sqlalchemy import Engine

from bot.change.reverts import reverted_by
from bot.github.api import Api
from bot.history.index import History
from bot.history.sources import FILE, PULL, RELEASE, NoteSource, combine, pull_note, pull_source
from bot.model.pull import Pull, Repo
from bot.model.verdict import Review
from bot.notes.meaning import without_comments
from bot.service.repository import changelog_notes, find_changelogs, recent_releases, release_notes
from bot.settings.config import Config
from bot.store.notes import NoteStore

SYNC_SECONDS = 3_600
"""Pushes keep a history current; this catches a lost push, and new releases."""
CACHED_NOTES = 50_000
SMALL_HISTORY = 1_000
"""So few notes are indexed in the time of a request to GitHub, so a review has them at once."""

_ASK_AGAIN_SECONDS = 120
_PATIENCE_SECONDS = 3
_NOTES_WORTH_OF_OVERHEAD = 200

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Indexed:
    revision: str
    history: History


class Histories:
    """Keeps each repository's history. There is one to a process, used from one event loop."""

    def __init__(self, database: Engine) -> None:
        self._store = NoteStore(database)
        self._indexed: LRUCache[int, _Indexed] = LRUCache(CACHED_NOTES, getsizeof=_weight)
        self._building: dict[int, asyncio.Task[None]] = {}
        self._synced_at: LRUCache[int, float] = LRUCache(10_000)
        self._asked: TTLCache[int, bool] = TTLCache(10_000, _ASK_AGAIN_SECONDS)
        # Large histories take turns, which bounds their memory and leaves threads for everything else.
        self._slow_lane = ThreadPoolExecutor(1, "history")

    async def get(self, repo_id: int) -> History:
        """The current history if it is ready or small; otherwise the last one, or an empty one, while it loads."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._refresh(repo_id, wait_for_large=False)
        except Exception as error:
            _log.warning("Reviewing without the latest history of repository %d: %s", repo_id, type(error).__name__)
        indexed = self._indexed.get(repo_id)
        return indexed.history if indexed else History()

    def sync_due(self, repo_id: int) -> bool:
        """Whether the caller should queue a sync, going by what `get` last saw. A yes is not repeated soon."""
        if repo_id in self._asked or time.time() - self._synced_at.get(repo_id, 0) < SYNC_SECONDS:
            return False
        self._asked[repo_id] = True
        return True

    async def sync(self, api: Api, installation: int, repo: Repo, config: Config) -> None:
        """Store the changelogs and releases that have changed. A sync that is cut short goes on where it stopped."""
        store = self._store
        blobs = {FILE + blob.path: blob for blob in await find_changelogs(api, repo, config.history.paths)}
        releases = {RELEASE + each.tag: each for each in await recent_releases(api, repo, config.history)}
        await asyncio.to_thread(store.enrol, installation, repo.id)
        files = await asyncio.to_thread(store.versions, repo.id, FILE)
        tags = await asyncio.to_thread(store.versions, repo.id, RELEASE)
        for name, blob in blobs.items():
            if files.get(name) != blob.sha:
                await asyncio.to_thread(store.put, repo.id, name, blob.sha, await changelog_notes(api, repo, blob))
        for name, release in releases.items():
            if tags.get(name) != release.version:
                await asyncio.to_thread(store.put, repo.id, name, release.version, await release_notes(release))
        # Releases that have left the latest page are kept.
        gone = [*(files.keys() - blobs.keys()), *(() if config.history.releases else tags)]
        await asyncio.to_thread(store.drop, repo.id, gone)
        await asyncio.to_thread(store.mark_synced, repo.id, time.time())
        await self._refresh(repo.id, wait_for_large=True)

    async def record(
        self, installation: int, repo: Repo, pull: Pull, review: Review, config: Config | None = None
    ) -> None:
        """Keep a merged pull request's note as it now reads, or withdraw it."""
        if pull.merged:
            text = without_comments(review.note or "") if review.status.has_note else ""
            source = pull_source(pull_note(pull, text, config), reverted_by(pull, repo).numbers, pull.updated_at)
            await asyncio.to_thread(self._record, installation, repo.id, f"{PULL}{pull.number}", source)
            await self.get(repo.id)

    async def forget(self, installation: int, repo_ids: Iterable[int] | None) -> None:
        for repo_id in await asyncio.to_thread(self._store.forget, installation, repo_ids):
            self._evict(repo_id)
            self._asked.pop(repo_id, None)

    def _record(self, installation: int, repo_id: int, name: str, source: NoteSource) -> None:
        known = self._store.versions(repo_id, name).get(name)
        version = hashlib.sha256(ascii((source.notes, source.overrides)).encode()).hexdigest()
        if not source.notes:
            self._store.drop(repo_id, [name] if known else [])
        elif known != version:
            self._store.enrol(installation, repo_id)
            self._store.put(repo_id, name, version, source, keep_date=True)

    def _evict(self, repo_id: int) -> None:
        self._indexed.pop(repo_id, None)
        self._synced_at.pop(repo_id, None)
        self._building.pop(repo_id, None)

    async def _refresh(self, repo_id: int, *, wait_for_large: bool) -> None:
        stamp = await asyncio.to_thread(self._store.stamp, repo_id)
        if stamp is None:
            self._evict(repo_id)
            return
        self._synced_at[repo_id] = stamp.synced_at
        if self._has(repo_id, stamp.revision):
            return
        is_small = await asyncio.to_thread(self._store.count, repo_id) <= SMALL_HISTORY
        # A build that is under way may have read the notes before the latest write, so a second may be needed.
        for _ in range(2):
            if self._has(repo_id, stamp.revision):
                return
            if repo_id not in self._building:
                self._building[repo_id] = asyncio.create_task(self._build(repo_id, is_small))
            if not (is_small or wait_for_large):
                return
            await asyncio.shield(self._building[repo_id])

    def _has(self, repo_id: int, revision: str) -> bool:
        indexed = self._indexed.get(repo_id)
        return indexed is not None and indexed.revision == revision

    async def _build(self, repo_id: int, is_small: bool) -> None:
        indexed = None
        try:
            lane = None if is_small else self._slow_lane
            indexed = await asyncio.get_running_loop().run_in_executor(lane, self._load, repo_id)
        except Exception:
            _log.exception("Could not load the history of repository %d", repo_id)
        finally:
            # Otherwise the repository was forgotten meanwhile.
            if self._building.get(repo_id) is asyncio.current_task():
                del self._building[repo_id]
                if indexed:
                    self._indexed[repo_id] = indexed

    def _load(self, repo_id: int) -> _Indexed | None:
        # Read first, so that a write during the load leaves the index marked as old.
        stamp = self._store.stamp(repo_id)
        return _Indexed(stamp.revision, History(combine(self._store.load(repo_id))).warmed()) if stamp else None


def _weight(indexed: _Indexed) -> int:
    # One huge history must leave room for the small ones, or each would push the other out for ever.
    return min(CACHED_NOTES * 3 // 5, len(indexed.history.notes) + _NOTES_WORTH_OF_OVERHEAD)
