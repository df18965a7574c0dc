"""A repository's default branch, as the `Project` in which settings are found."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import cached_property
from typing import Any, TypeVar

from bot.github.api import Api
from bot.github.contents import list_all_files, list_folder, read_file
from bot.github.errors import TooLarge
from bot.github.log import read_changed_files, read_commits
from bot.github.pulls import latest_merged
from bot.local.files import decode
from bot.model.commit import Commit
from bot.model.errors import UserError
from bot.model.limits import SETTINGS_BYTES
from bot.model.pull import ChangedFile, Pull, Repo
from bot.onboarding.project import RECENT_COMMITS
from bot.settings.config import TEMPLATE_FOLDERS
from bot.tools.project import names_below

Result = TypeVar("Result")

# These threads wait for the event loop, so they must not take up those that it waits for.
_readers = ThreadPoolExecutor(8, "repository")


async def in_repository(api: Api, repo: Repo, work: Callable[["RemoteProject"], Result]) -> Result:
    """Run a function that reads the default branch as it goes."""
    project = RemoteProject(api, repo)
    try:
        return await asyncio.get_running_loop().run_in_executor(_readers, work, project)
    except _Unreachable as failure:
        raise failure.args[0] from None
    finally:
        project.is_closed = True


async def read_text(api: Api, repo: Repo, path: str, limit: int, ref: str | None = None) -> str | UserError | None:
    """Read a text file. What is wrong with the file is returned, and what is wrong with GitHub is raised."""
    try:
        data = await read_file(api, repo, path, limit, ref)
    except TooLarge:
        return UserError(f"{path}: larger than the limit of {limit:,} bytes.")
    try:
        return None if data is None else decode(data, path, limit)
    except UserError as error:
        return error


class _Unreachable(Exception):
    """Carries a failure of GitHub's past the readers, which would take it for a file that cannot be read."""


class RemoteProject:
    """Sends its requests through the event loop that made it, and so is used from another thread."""

    def __init__(self, api: Api, repo: Repo) -> None:
        self._api, self._repo, self._loop = api, repo, asyncio.get_running_loop()
        self._texts: dict[str, str | UserError | None] = {}
        self._tree: list[str] | None = None
        self.is_closed = False
        """Set once nobody waits for the result, so that the thread stops at its next request."""

    def _ask(self, request: Callable[..., Coroutine[Any, Any, Result]], *arguments: Any) -> Result:
        """Make a request about the repository on the event loop, and wait for its answer."""
        if self.is_closed:
            raise CancelledError
        try:
            return asyncio.run_coroutine_threadsafe(request(self._api, self._repo, *arguments), self._loop).result()
        except Exception as error:
            raise _Unreachable(error) from None

    @cached_property
    def paths(self) -> list[str]:
        """List every file or, of a tree that is too large to list, those near the top."""
        if (files := self._ask(list_all_files)) is not None:
            self._tree = [file.path for file in files]
            return self._tree
        entries = (entry for folder in TEMPLATE_FOLDERS for entry in self._ask(list_folder, folder))
        return [entry.path for entry in entries if not entry.is_folder]

    def read(self, path: str) -> str | None:
        if path not in self._texts:
            self._texts[path] = self._ask(read_text, path, SETTINGS_BYTES)
        if isinstance(text := self._texts[path], UserError):
            raise text
        return text

    def names_in(self, path: str) -> list[str]:
        if self._tree is not None:
            return names_below(path, self._tree)
        return sorted(entry.name + "/" * entry.is_folder for entry in self._ask(list_folder, path))

    def commits(self, path: str = "", since: str = "") -> Sequence[Commit]:
        return self._ask(read_commits, RECENT_COMMITS, path, since)

    def changed_by(self, commit: Commit, patched: str = "") -> Sequence[ChangedFile]:
        return self._ask(read_changed_files, commit.sha)

    def merged_pulls(self) -> Sequence[Pull]:
        async def read(api: Api, repo: Repo) -> list[Pull]:
            return [pull async for pull, _ in latest_merged(api, repo, 1)]

        return self._ask(read)
