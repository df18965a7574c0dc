"""The App's past changes: read from GitHub in the background, and kept in the database for drafts to learn from."""

import asyncio
import logging

from cachetools import TTLCache
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from bot.github.api import Api
from bot.github.errors import GitHubError
from bot.github.pulls import latest_merged, with_first_files
from bot.habits.past import Past
from bot.history.index import History
from bot.history.pairing import is_instructive, paired, with_own_note
from bot.model.pull import Repo
from bot.service.computing import compute
from bot.settings.config import Config
from bot.store import past as store

MOST_READ_AT_ONCE = 60
"""How many pull requests one sync reads, at one request each."""

# Pages of closed pull requests to list. Once enough are stored, the first shows all that is new.
_PAGES, _ENOUGH = 3, 150
_CACHED_REPOSITORIES = 20
_FRESH_SECONDS = 600
_PATIENCE_SECONDS = 1

_log = logging.getLogger(__name__)


class PastChanges:
    """Keeps each repository's past changes. There is one to a process, used from one event loop."""

    def __init__(self, database: Engine) -> None:
        self._database = database
        self._cached: TTLCache[int, Past] = TTLCache(_CACHED_REPOSITORIES, _FRESH_SECONDS)

    async def get(self, repo_id: int, history: History) -> Past:
        """Read what is stored so far. A review never waits for GitHub here, nor long for the database."""
        if past := self._cached.get(repo_id):
            return past
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                changes = await asyncio.to_thread(store.load, self._database, repo_id)
        except (TimeoutError, SQLAlchemyError) as error:
            _log.warning("Drafting without the past changes of repository %d: %s", repo_id, type(error).__name__)
            return Past()
        # The indexes of an old history must be free to go.
        numbers = {change.number for change in changes}
        notes = [note for note in history.notes if note.pr in numbers]
        past = Past(lambda: paired(changes, notes))
        if changes:
            self._cached[repo_id] = past
        return past

    async def sync(self, api: Api, installation: int, repo: Repo, config: Config) -> None:
        """Store merged pull requests that are new. What is left, or what GitHub refuses, waits for the next sync."""
        known = {change.number for change in await asyncio.to_thread(store.load, self._database, repo.id)}
        room = MOST_READ_AT_ONCE
        try:
            async for merged, merged_at in latest_merged(api, repo, _PAGES if len(known) < _ENOUGH else 1):
                if merged.number in known or not is_instructive(merged, config):
                    continue
                pull = await with_first_files(api, repo, merged)
                change = await compute(pull.body, with_own_note, pull, config)
                await asyncio.to_thread(store.save, self._database, installation, repo.id, merged_at, change)
                room -= 1
                if not room:
                    break
        except GitHubError as error:
            _log.warning("%s: not all past pull requests were read: %s", repo, error)
        self._cached.pop(repo.id, None)

    def clear(self) -> None:
        """Drop what is cached, since some of it is no longer stored."""
        self._cached.clear()
