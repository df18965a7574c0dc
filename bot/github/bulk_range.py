"""The pull requests of a range, however they were merged."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from bot.change.backports import BACKPORT_DEPTH, unread_parents
from bot.github.bulk import Bulk, ListedPull, closed_pulls, list_of, listed_pull
from bot.github.errors import NotFound, Rejected
from bot.github.pulls import commit_from, file_from
from bot.model.commit import Commit
from bot.model.errors import UserError
from bot.model.pull import ChangedFile, Pull, Repo
from bot.release.changes import Change, Range, find_changes, in_landing_order, pulls_in_messages
from bot.text.versions import version_in_tag

_NOW = "9999"
# A commit made outside GitHub has the time of its maker's clock.
_CLOCK_ERROR = timedelta(days=1)


class _Comparison(NamedTuple):
    """One page of what a head has that a base lacks."""

    behind_by: int
    ahead_by: int
    base: Commit | None
    commits: list[Commit]


class ClosedPulls:
    """Reads a repository's closed pull requests, only as far back as is needed.

    The list runs back in time by last update. A merge is an update, so all that merged after `horizon` is known.
    """

    def __init__(self, bulk: Bulk) -> None:
        self.pulls: dict[int, Pull] = {}
        self.merged: dict[int, ListedPull] = {}
        self.horizon = _NOW
        """Empty once the list is exhausted."""
        self._bulk = bulk
        self._pages = closed_pulls(bulk)
        self._newest, self._page_count = "", 0
        self._asked: set[int] = set()

    def read_until(self, enough: Callable[[], bool]) -> None:
        while self.horizon and not enough():
            page = next(self._pages, [])
            self._keep(page)
            self.horizon = page[-1].pull.updated_at if page else ""
            if page:
                self._newest = self._newest or page[0].pull.updated_at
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
        for page in closed_pulls(self._bulk):
            self._keep(page)
            if not page or page[-1].pull.updated_at <= self._newest:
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
                self._keep([self._bulk.get(f"pulls/{number}", listed_pull)])

    def fetch_for_commit(self, sha: str) -> None:
        self._bulk.progress(f"Reading the pull requests of commit {sha[:10]}.")
        self._keep(self._bulk.items(f"commits/{sha}/pulls", listed_pull))

    def _keep(self, page: Iterable[ListedPull]) -> None:
        for listed in page:
            number = listed.pull.number or 0
            self.pulls[number] = listed.pull
            if listed.merged_at:
                self.merged[number] = listed


def read_tags(bulk: Bulk) -> list[str]:
    return bulk.items("tags", itemgetter("name"))


def has_committed(bulk: Bulk, login: str, end: str) -> bool:
    return bool(bulk.get("commits", list_of(commit_from), sha=end, author=login, per_page=1))


def read_distance(bulk: Bulk, tag: str, end: str) -> tuple[int, int]:
    """Count the commits that only the tag has, and those that only `end` has."""
    try:
        return bulk.get(f"compare/{tag}...{end}", _comparison, per_page=1)[:2]
    except NotFound:  # They share no history.
        return 1, 0


def read_range(bulk: Bulk, start: str | None, end: str) -> Range:
    """Read the changes after `start`, or else all."""
    tip, closed = read_commit(bulk, end), ClosedPulls(bulk)
    if start:
        commits, previous = _compared(bulk, start, end, tip)
    else:
        commits, previous = list(chain(*bulk.pages("commits", list_of(commit_from), sha=tip.sha))), None
    span = replace(_range(closed, bulk.repo, commits, tip), start=start or "", date=_tagged_at(bulk, end) or tip.date)
    fork = span.fork_point
    if not (start and fork and previous) or fork == previous.sha:
        return span
    # The previous release was cut from another branch, and what was copied there has shipped.
    return replace(span, shipped=_range(closed, bulk.repo, _compared(bulk, fork, start, previous)[0], previous))


def _range(closed: ClosedPulls, repo: Repo, listed: Iterable[Commit], tip: Commit) -> Range:
    """Find the pull requests of these commits. However one is merged, its `merge_commit_sha` is the last of them."""
    commits = in_landing_order(listed, tip.sha)
    if commits:
        _find_pulls(closed, commits)
    shas = {commit.sha for commit in commits}
    landed: dict[str, list[Pull]] = {}
    for _, merged in sorted(closed.merged.items(), reverse=True):
        if merged.merge_sha in shas:
            landed.setdefault(merged.merge_sha, []).append(merged.pull)
    changes = find_changes(commits, dict(_picked(closed, commits, landed)) | landed)
    return Range(repo, changes, commits, _pulls_with_parents(closed, changes), end=tip.sha)


def read_last(bulk: Bulk, count: int) -> Range:
    """Read the pull requests that were merged last, into any branch."""
    closed = ClosedPulls(bulk)
    closed.read_until(lambda: sum(merged.merged_at > closed.horizon for merged in closed.merged.values()) >= count)
    closed.catch_up()
    latest = sorted(closed.merged.values(), key=lambda merged: (merged.merged_at, merged.pull.number))[-count:]
    changes = [Change(pull, (Commit(sha, f"{pull.title} (#{pull.number})"),)) for pull, _, sha in latest]
    return Range(bulk.repo, changes, [change.commits[0] for change in changes], _pulls_with_parents(closed, changes))


def read_commit_files(bulk: Bulk, sha: str) -> tuple[ChangedFile, ...]:
    return tuple(chain(*bulk.pages(f"commits/{sha}", lambda page: list(map(file_from, page["files"])))))


def _tagged_at(bulk: Bulk, ref: str) -> str | None:
    """Read when a version's tag was made, which only an annotated one tells."""
    if version_in_tag(ref):
        with suppress(NotFound):
            kind, sha = bulk.get(f"git/ref/tags/{ref}", lambda named: (named["object"]["type"], named["object"]["sha"]))
            if kind == "tag":
                return bulk.get(f"git/tags/{sha}", lambda tag: str(tag["tagger"]["date"]))
    return None


def read_commit(bulk: Bulk, ref: str) -> Commit:
    try:
        return bulk.get(f"commits/{ref}", commit_from)
    except (NotFound, Rejected):
        raise UserError(f'{bulk.repo} has no tag, branch or commit "{ref}".') from None


def _compared(bulk: Bulk, start: str, end: str, tip: Commit) -> tuple[list[Commit], Commit | None]:
    """Read the commits that the tip has and `start` lacks, and the commit that `start` names."""
    commits: dict[str, Commit] = {}
    try:
        # By SHA, so that a push between two pages changes nothing.
        for page in bulk.pages(f"compare/{start}...{tip.sha}", _comparison):
            if page.behind_by and not page.ahead_by:
                raise UserError(f"{end} is older than {start}. Swap --from and --to.")
            commits |= {commit.sha: commit for commit in page.commits}
            bulk.progress(f"Read {len(commits):,} of {page.ahead_by:,} commits.")
    except NotFound:
        raise UserError(
            f'{bulk.repo} has no tag, branch or commit "{start}" that shares history with "{end}".'
        ) from None
    if len(commits) != page.ahead_by or (commits and tip.sha not in commits):
        raise UserError(
            f"GitHub listed only {len(commits):,} of the range's {page.ahead_by:,} commits. Take a shorter range."
        )
    return list(commits.values()), page.base


def _comparison(page: Any) -> _Comparison:
    base = page.get("base_commit")
    ahead_by = max(page["total_commits"], page["ahead_by"])
    commits = list(map(commit_from, page["commits"]))
    return _Comparison(page.get("behind_by", 0), ahead_by, base and commit_from(base), commits)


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
        if merged and any(sign and sign in commit.message for sign in (merged.merge_sha, merged.pull.title)):
            yield commit.sha, [merged.pull]


def _pulls_with_parents(closed: ClosedPulls, changes: Iterable[Change]) -> dict[int, Pull]:
    """Fetch the pull requests that the changes backport. Return them and the changes' own, by number."""
    generation = [change.pull for change in changes]
    read = {pull.number or 0: pull for pull in generation}
    for _ in range(BACKPORT_DEPTH):
        numbers = unread_parents(generation, read)
        closed.fetch(numbers)
        generation = [closed.pulls[number] for number in numbers if number in closed.pulls]
        read |= {pull.number or 0: pull for pull in generation}
    return {number: pull for number, pull in read.items() if number}
