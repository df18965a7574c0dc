"""The pull requests of a range, however they were merged."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from bot.change.backports import BACKPORT_DEPTH, unread_parents
from bot.github.bulk import Bulk, closed_pulls, repo_path
from bot.github.bulk_shapes import (
    CommitFilesShape,
    CommitShape,
    ComparisonShape,
    NamedShape,
    PullShape,
    RefShape,
    RepositoryShape,
    TagShape,
)
from bot.github.errors import NotFound, Rejected
from bot.github.pulls import file_from, pull_from, repo_from
from bot.model.commit import Commit
from bot.model.errors import UserError
from bot.model.pull import ChangedFile, Pull, Repo
from bot.release.changes import Change, Range, find_changes, in_landing_order, pulls_in_messages
from bot.text.versions import version_in_tag

_NOW = "9999"
# A commit made outside GitHub has the time of its maker's clock.
_CLOCK_ERROR = timedelta(days=1)


class Merged(NamedTuple):
    pull: Pull
    sha: str
    at: str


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
                self.merged[number] = Merged(self.pulls[number], sha, item["merged_at"])


def read_repository(bulk: Bulk, repo: Repo) -> Repo:
    """Read the id and present name, since PyGithub does not follow a renamed repository's redirect on a write."""
    return repo_from(bulk.get(repo_path(repo), shape=RepositoryShape))


def read_tags(bulk: Bulk, repo: Repo) -> list[str]:
    return [tag["name"] for tag in bulk.items(repo_path(repo, "tags"), shape=NamedShape)]


def has_committed(bulk: Bulk, repo: Repo, login: str, end: str) -> bool:
    return bool(bulk.get(repo_path(repo, "commits"), shape=list[CommitShape], sha=end, author=login, per_page=1))


def read_distance(bulk: Bulk, repo: Repo, tag: str, end: str) -> tuple[int, int]:
    """Count the commits that only the tag has, and those that only `end` has."""
    try:
        compared = bulk.get(repo_path(repo, "compare", f"{tag}...{end}"), shape=ComparisonShape, per_page=1)
    except NotFound:  # They share no history.
        return 1, 0
    return compared.get("behind_by", 0), compared["ahead_by"]


def read_range(bulk: Bulk, repo: Repo, start: str | None, end: str) -> Range:
    """Read the changes after `start`, or else all."""
    tip, closed = read_commit(bulk, repo, end), ClosedPulls(bulk, repo)
    if start:
        commits, previous = _compared(bulk, repo, start, end, tip)
    else:
        listed = bulk.items(repo_path(repo, "commits"), shape=CommitShape, sha=tip.sha)
        commits, previous = list(map(_commit, listed)), None
    span = replace(_range(closed, repo, commits, tip), start=start or "", date=_tagged_at(bulk, repo, end) or tip.date)
    fork = span.fork_point
    if not (start and fork and previous) or fork == previous.sha:
        return span
    # The previous release was cut from another branch, and what was copied there has shipped.
    return replace(span, shipped=_range(closed, repo, _compared(bulk, repo, fork, start, previous)[0], previous))


def _range(closed: ClosedPulls, repo: Repo, listed: Iterable[Commit], tip: Commit) -> Range:
    """Find the pull requests of these commits. However one is merged, its `merge_commit_sha` is the last of them."""
    commits = in_landing_order(listed, tip.sha)
    if commits:
        _find_pulls(closed, commits)
    shas = {commit.sha for commit in commits}
    landed: dict[str, list[Pull]] = {}
    for _, merged in sorted(closed.merged.items(), reverse=True):
        if merged.sha in shas:
            landed.setdefault(merged.sha, []).append(merged.pull)
    changes = find_changes(commits, dict(_picked(closed, commits, landed)) | landed)
    return Range(repo, changes, commits, _parents(closed, changes), end=tip.sha)


def read_last(bulk: Bulk, repo: Repo, count: int) -> Range:
    """Read the pull requests that were merged last, into any branch."""
    closed = ClosedPulls(bulk, repo)
    closed.read_until(lambda: sum(merged.at > closed.horizon for merged in closed.merged.values()) >= count)
    closed.catch_up()
    latest = sorted(closed.merged.values(), key=lambda merged: (merged.at, merged.pull.number))[-count:]
    changes = [Change(pull, (Commit(sha, f"{pull.title} (#{pull.number})"),)) for pull, sha, _ in latest]
    return Range(repo, changes, [change.commits[0] for change in changes], _parents(closed, changes))


def read_commit_files(bulk: Bulk, repo: Repo, sha: str) -> tuple[ChangedFile, ...]:
    pages = bulk.pages(repo_path(repo, "commits", sha), key="files", shape=CommitFilesShape)
    return tuple(file_from(item) for page in pages for item in page["files"])


def _tagged_at(bulk: Bulk, repo: Repo, ref: str) -> str | None:
    """Read when a version's tag was made, which only an annotated one tells."""
    with suppress(NotFound):
        named = version_in_tag(ref) and bulk.get(repo_path(repo, "git/ref/tags", ref), shape=RefShape)["object"]
        if named and named["type"] == "tag":
            return str(bulk.get(repo_path(repo, "git/tags", named["sha"]), shape=TagShape)["tagger"]["date"])
    return None


def read_commit(bulk: Bulk, repo: Repo, ref: str) -> Commit:
    try:
        return _commit(bulk.get(repo_path(repo, "commits", ref), shape=CommitShape))
    except (NotFound, Rejected):
        raise UserError(f'{repo} has no tag, branch or commit "{ref}".') from None


def _compared(bulk: Bulk, repo: Repo, start: str, end: str, tip: Commit) -> tuple[list[Commit], Commit | None]:
    """Read the commits that the tip has and `start` lacks, and the commit that `start` names."""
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
    return list(commits.values()), _commit(page["base_commit"]) if page.get("base_commit") else None


def _commit(item: Any) -> Commit:
    parents = tuple(parent["sha"] for parent in item["parents"])
    return Commit(item["sha"], item["commit"]["message"], parents, item["commit"]["committer"]["date"])


def _find_pulls(closed: ClosedPulls, commits: Sequence[Commit]) -> None:
    oldest = datetime.fromisoformat(min(commit.date for commit in commits if not commit.merged_by))
    since = (oldest - _CLOCK_ERROR).strftime("%Y-%m-%dT%H:%M:%SZ")
    closed.read_until(lambda: closed.horizon < since)

    # A branch that was merged in can hold older commits, and pull requests that were merged into it.
    def older() -> list[str]:
        return [commit.sha for commit in commits if commit.date <= closed.horizon]

    closed.read_while_cheaper(older)
    for sha in older():
        closed.fetch_for_commit(sha)
    closed.catch_up()


def _picked(closed: ClosedPulls, commits: Sequence[Commit], landed: Container[str]) -> Iterator[tuple[str, list[Pull]]]:
    """Find the commits that were cherry-picked from a pull request that was merged elsewhere."""
    named = {sha: said.number or 0 for sha, [said] in pulls_in_messages(commits).items() if sha not in landed}
    closed.fetch(named.values())
    for commit in commits:
        merged = closed.merged.get(named.get(commit.sha, 0))
        # The number alone could be that of another repository's pull request.
        if merged and any(sign and sign in commit.message for sign in (merged.sha, merged.pull.title)):
            yield commit.sha, [merged.pull]


def _parents(closed: ClosedPulls, changes: Iterable[Change]) -> dict[int, Pull]:
    generation = [change.pull for change in changes]
    read = {pull.number or 0: pull for pull in generation}
    for _ in range(BACKPORT_DEPTH):
        numbers = unread_parents(generation, read)
        closed.fetch(numbers)
        generation = [closed.pulls[number] for number in numbers if number in closed.pulls]
        read |= {pull.number or 0: pull for pull in generation}
    return {number: pull for number, pull in read.items() if number}
