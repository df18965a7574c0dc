"""Closed pull requests from the list call, a hundred for one request, and singly where that is cheaper."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from bot.github.bulk import Bulk, repo_path
from bot.github.errors import NotFound
from bot.github.pulls import pull_from
from bot.model.pull import Pull, Repo
from bot.release.merged import Merged

_NOW = "9999"


class ClosedPulls:
    """The list runs back in time by last update. A merge is an update, so all that merged after `horizon` is known."""

    def __init__(self, bulk: Bulk, repo: Repo) -> None:
        self.pulls: dict[int, Pull] = {}
        self.merged: dict[int, Merged] = {}
        self.horizon = _NOW
        """Empty once the list is exhausted."""
        self._bulk, self._repo = bulk, repo
        self._pages = self._list()
        self._newest, self._page_count = "", 0
        self._asked: set[int] = set()

    def read_until(self, enough: Callable[[], bool]) -> None:
        while self.horizon and not enough():
            page: list[Any] = next(self._pages, [])
            self._keep(page)
            self.horizon = page[-1]["updated_at"] if page else ""
            if page:
                self._newest, self._page_count = self._newest or page[0]["updated_at"], self._page_count + 1
                self._bulk.progress(f"Read {len(self.pulls):,} pull requests, back to {self.horizon[:10]}.")

    def read_while_cheaper(self, lacking: Callable[[], Collection[object]]) -> None:
        """Go on until the pages have cost as much as a request for each thing still lacking would."""
        before = self._page_count
        self.read_until(lambda: len(lacking()) <= self._page_count - before + 1)

    def catch_up(self) -> None:
        """One that was updated while the pages were read has jumped to the front, past the reader."""
        for page in self._list() if self._page_count > 1 else ():
            self._keep(page)
            if not page or page[-1]["updated_at"] <= self._newest:
                return

    def fetch(self, numbers: Collection[int]) -> None:
        """A number that is an issue's, or nothing's, is passed over."""

        def lacking() -> list[int]:
            return sorted(set(numbers) - self.pulls.keys() - self._asked)

        self.read_while_cheaper(lacking)
        for number in lacking():
            self._bulk.progress(f"Reading #{number}.")
            self._asked.add(number)
            with suppress(NotFound):
                self._keep([self._bulk.get(repo_path(self._repo, "pulls", number))])

    def fetch_for_commit(self, sha: str) -> None:
        self._bulk.progress(f"Reading the pull requests of commit {sha[:10]}.")
        self._keep(self._bulk.items(repo_path(self._repo, "commits", sha, "pulls")))

    def _list(self) -> Iterator[Any]:
        return self._bulk.pages(repo_path(self._repo, "pulls"), state="closed", sort="updated", direction="desc")

    def _keep(self, items: Iterable[Any]) -> None:
        for item in items:
            number = item["number"]
            self.pulls[number] = pull_from(item)
            if item["merged_at"]:
                self.merged[number] = Merged(
                    number, self.pulls[number], item["merge_commit_sha"] or "", item["merged_at"]
                )
