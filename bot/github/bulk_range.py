"""The pull requests of a range, however they were merged."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.change.backports import BACKPORT_DEPTH, unread_parents
from bot.change.merges import is_merge_subject, pull_in_message
from bot.github.bulk import Bulk, closed_pulls, repo_path
from bot.github.bulk_shapes import CommitShape, ComparisonShape, PullShape, RepositoryShape
from bot.github.errors import NotFound, Rejected
from bot.github.pulls import pull_from, repo_from
from bot.model.errors import UserError
from bot.model.pull import Pull, Repo
from bot.release.merged import Commit, Merged, Range

_NOW = "9999"
# A commit made outside GitHub has the time of its maker's clock.
_CLOCK_ERROR = timedelta(days=1)
# GitHub names only the last commit of a rebased pull request, and commits them all at once.
_REBASE_TIME = timedelta(seconds=10)


class ClosedPulls:
    """Reads a repository's closed pull requests, only as far back as is needed.

    The list runs back in time by last update. A merge is an update, so all that merged after `horizon` is known.
    """

    def __init__(self, bulk: Bulk, repo: Repo) -> None:
        self.pulls: dict[int, Pull] = {}
        self.merged: dict[int, Merged] = {}
        self.horizon = _NOW
        """Empty once the list is exhausted."""
        self._bulk, self._repo = bulk, repo
        self._pages = closed_pulls(self._bulk, self._repo)
        self._newest, self._page_count = "", 0
        self._asked: set[int] = set()

    def read_until(self, enough: Callable[[], bool]) -> None:
        while self.horizon and not enough():
            page: list[Any] = next(self._pages, [])
            self._keep(page)
            self.horizon = page[-1]["updated_at"] if page else ""
            if page:
                self._newest = self._newest or page[0]["updated_at"]
                self._page_count += 1
                self._bulk.progress(f"Read {len(self.pulls):,} pull requests, back to {self.horizon[:10]}.")

    def read_while_cheaper(self, lacking: Callable[[], Collection[object]]) -> None:
        """Go on until the pages have cost as much as a request for each thing still lacking would."""
        before = self._page_count
        self.read_until(lambda: len(lacking()) <= self._page_count - before + 1)

    def catch_up(self) -> None:
        """Read the front of the list again: one that was updated meanwhile has jumped there, past the reader."""
        if self._page_count <= 1:
            return
        for page in closed_pulls(self._bulk, self._repo):
            self._keep(page)
            if not page or page[-1]["updated_at"] <= self._newest:
                return

    def fetch(self, numbers: Collection[int]) -> None:
        """Read these pull requests. A number that is an issue's, or nothing's, is passed over."""

        def lacking() -> list[int]:
            return sorted(set(numbers) - self.pulls.keys() - self._asked)

        self.read_while_cheaper(lacking)
        for number in lacking():
            self._bulk.progress(f"Reading #{number}.")
            self._asked.add(number)
            with suppress(NotFound):
                self._keep([self._bulk.get(repo_path(self._repo, "pulls", number), shape=PullShape)])

    def fetch_for_commit(self, sha: str) -> None:
        self._bulk.progress(f"Reading the pull requests of commit {sha[:10]}.")
        self._keep(self._bulk.items(repo_path(self._repo, "commits", sha, "pulls"), shape=PullShape))

    def _keep(self, items: Iterable[Any]) -> None:
        for item in items:
            number = item["number"]
            self.pulls[number] = pull_from(item)
            if item["merged_at"]:
                sha = item.get("merge_commit_sha") or ""
                self.merged[number] = Merged(number, self.pulls[number], sha, item["merged_at"])


def read_repository(bulk: Bulk, repo: Repo) -> Repo:
    """Read the id and present name, since PyGithub does not follow a renamed repository's redirect on a write."""
    return repo_from(bulk.get(repo_path(repo), shape=RepositoryShape))


def read_range(bulk: Bulk, repo: Repo, start: str, end: str) -> Range:
    """Read the commits between two refs, and the pull requests that they came from.

    Under each way of merging, a pull request's `merge_commit_sha` is a commit that it put on the branch.
    """
    tip = _resolve(bulk, repo, end)
    commits, previous = _commits(bulk, repo, start, end, tip)
    closed = ClosedPulls(bulk, repo)
    span = replace(_landed(closed, repo, commits, tip), start=start)
    fork = span.fork_point
    if not (fork and previous) or fork == previous.sha:
        return span
    # The previous release was cut from another branch, and what was copied there has shipped.
    shipped, _ = _commits(bulk, repo, fork, start, previous)
    return replace(span, shipped=_landed(closed, repo, shipped, previous))


def _landed(closed: ClosedPulls, repo: Repo, commits: Mapping[str, Commit], tip: Commit) -> Range:
    mainline = list(_mainline(commits, tip))
    if commits:
        _find_pulls(closed, commits, mainline)
    landed = {number: each for number, each in closed.merged.items() if each.sha in commits}
    landed = dict(_picked(closed, landed, mainline)) | landed
    places = {sha: place for place, sha in enumerate(commits)}
    merged = sorted(landed.values(), key=lambda each: (places[each.sha], each.number))
    direct = tuple(_direct(mainline, merged))[::-1]
    return replace(_with_parents(closed, repo, merged), commits=tuple(commits.values()), end=tip, direct=direct)


def _direct(mainline: list[Commit], merged: list[Merged]) -> Iterator[Merged]:
    """The branch's commits that came from no pull request, newest first."""
    owners = {each.sha: each for each in merged}
    rebased_at = None
    for commit in mainline:
        at = datetime.fromisoformat(commit.date)
        if owner := owners.get(commit.sha):
            rebased_at = None if commit.named_pull == owner.number or len(commit.parents) > 1 else at
        elif rebased_at is None or rebased_at - at > _REBASE_TIME:
            rebased_at = None
            if not is_merge_subject(commit.subject):
                yield Merged(None, replace(pull_in_message(commit.message), number=None), commit.sha, commit.date)


def read_last(bulk: Bulk, repo: Repo, count: int) -> Range:
    """The pull requests merged last, into any branch."""
    closed = ClosedPulls(bulk, repo)
    closed.read_until(lambda: sum(each.at > closed.horizon for each in closed.merged.values()) >= count)
    closed.catch_up()
    return _with_parents(closed, repo, sorted(closed.merged.values(), key=lambda each: (each.at, each.number))[-count:])


def _resolve(bulk: Bulk, repo: Repo, ref: str) -> Commit:
    try:
        return _commit(bulk.get(repo_path(repo, "commits", ref), shape=CommitShape))
    except (NotFound, Rejected):
        raise UserError(f'{repo} has no tag, branch or commit "{ref}".') from None


def _commits(bulk: Bulk, repo: Repo, start: str, end: str, tip: Commit) -> tuple[dict[str, Commit], Commit | None]:
    """The commits that the tip has and `start` lacks, and the commit that `start` names."""
    commits: dict[str, Commit] = {}
    try:
        # By SHA, so that a push between two pages changes nothing.
        path = repo_path(repo, "compare", f"{start}...{tip.sha}")
        for page in bulk.pages(path, key="commits", shape=ComparisonShape):
            if page["status"] == "behind":
                raise UserError(f"{end} is older than {start}. Swap --from and --to.")
            commits |= {item["sha"]: _commit(item) for item in page["commits"]}
            expected = max(page["total_commits"], page["ahead_by"])
            bulk.progress(f"Read {len(commits):,} of {expected:,} commits.")
    except NotFound:
        raise UserError(f'{repo} has no tag, branch or commit "{start}" that shares history with "{end}".') from None
    if len(commits) != expected or (commits and tip.sha not in commits):
        raise UserError(
            f"GitHub listed only {len(commits):,} of the range's {expected:,} commits. Take a shorter range."
        )
    return commits, _commit(page["base_commit"]) if page.get("base_commit") else None


def _commit(item: Any) -> Commit:
    parents = tuple(parent["sha"] for parent in item["parents"])
    return Commit(item["sha"], item["commit"]["message"], parents, item["commit"]["committer"]["date"])


def _mainline(commits: Mapping[str, Commit], tip: Commit) -> Iterator[Commit]:
    commit = commits.get(tip.sha)
    while commit:
        yield commit
        commit = commits.get(commit.parents[0]) if commit.parents else None


def _find_pulls(closed: ClosedPulls, commits: Mapping[str, Commit], mainline: list[Commit]) -> None:
    oldest = datetime.fromisoformat(min(commit.date for commit in mainline))
    since = (oldest - _CLOCK_ERROR).strftime("%Y-%m-%dT%H:%M:%SZ")
    closed.read_until(lambda: closed.horizon < since)

    # A branch that was merged in can hold older commits, and pull requests that were merged into it.
    def older() -> list[str]:
        return [sha for sha, commit in commits.items() if commit.date <= closed.horizon]

    closed.read_while_cheaper(older)
    for sha in older():
        closed.fetch_for_commit(sha)
    closed.catch_up()


def _picked(closed: ClosedPulls, landed: Mapping[int, Merged], mainline: list[Commit]) -> Iterator[tuple[int, Merged]]:
    """Pull requests that were merged elsewhere, and whose commit was cherry-picked straight onto the branch."""
    claimed = {each.sha for each in landed.values()}
    named = {commit.named_pull: commit for commit in mainline if commit.named_pull and commit.sha not in claimed}
    closed.fetch(named.keys())
    for number, commit in named.items():
        merged = closed.merged.get(number)
        # The number alone could be that of another repository's pull request.
        if merged and any(
            sign and sign in f"{commit.sha} {commit.message}" for sign in (merged.sha, merged.pull.title)
        ):
            yield number, replace(merged, sha=commit.sha)


def _with_parents(closed: ClosedPulls, repo: Repo, merged: list[Merged]) -> Range:
    pulls = {each.number: each.pull for each in merged if each.number}
    generation = list(pulls.values())
    for _ in range(BACKPORT_DEPTH):
        numbers = unread_parents(generation, pulls)
        closed.fetch(numbers)
        found = {number: closed.pulls[number] for number in numbers if number in closed.pulls}
        pulls |= found
        generation = list(found.values())
    return Range(repo, tuple(merged), pulls=pulls)
