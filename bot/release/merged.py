"""What was merged in a range, and which of it was reverted within that range."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from bot.change.backports import parent_numbers
from bot.change.merges import pull_in_message
from bot.change.reverts import is_revert_title, reverted_by, reverted_commits, says_in_part, standing_reverts
from bot.model.pull import Pull, Repo

PullOrCommit = int | str
"""A pull request's number, or the SHA of a commit that is not a whole pull request."""


@dataclass(frozen=True, slots=True)
class Commit:
    sha: str
    message: str
    parents: tuple[str, ...]
    date: str

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()

    @property
    def named_pull(self) -> int | None:
        """The number that a merge or a squash puts in the subject."""
        return pull_in_message(self.subject).number


@dataclass(frozen=True, slots=True)
class Merged:
    number: int
    pull: Pull
    sha: str
    """The merge commit, the squashed commit, or the last rebased one."""
    at: str


@dataclass(frozen=True, slots=True)
class Range:
    repo: Repo
    merged: tuple[Merged, ...]
    """In the order in which they landed."""
    commits: tuple[Commit, ...] = ()
    """Oldest first."""
    pulls: Mapping[int, Pull] = field(default_factory=dict)
    """Those merged, and the parents of the backports among them."""
    end: Commit | None = None
    ignored: Mapping[int, frozenset[str]] = field(default_factory=dict)
    """The rules silenced on each pull request, where they were read."""


@dataclass(frozen=True, slots=True)
class Cancelled:
    reverted_by: dict[int, PullOrCommit]
    reverting: dict[int, tuple[int, ...]]
    """The pull requests that do nothing but undo others of the range."""


def cancelled(span: Range) -> Cancelled:
    """The pull requests of a range that its reverts cancel, and the reverts that are cancelled with them."""
    undoes = _undoes(span)
    places: dict[PullOrCommit, int] = {commit.sha: place for place, commit in enumerate(span.commits)}
    places |= {each.number: places.get(each.sha, place) for place, each in enumerate(span.merged)}
    earlier = {
        change: [target for target in undoes[change] if target in places and places[target] < places[change]]
        for change in sorted(undoes, key=places.__getitem__, reverse=True)
    }
    undone_by = standing_reverts((change, target) for change, targets in earlier.items() for target in targets)
    reverting = {}
    for each in span.merged:
        numbers = sorted(target for target in undoes[each.number] if isinstance(target, int))
        all_inside = numbers and set(numbers) <= set(earlier[each.number])
        if all_inside and each.number not in undone_by and _is_only_a_revert(each.pull, span):
            reverting[each.number] = tuple(numbers)
    return Cancelled({number: by for number, by in undone_by.items() if isinstance(number, int)}, reverting)


def _undoes(span: Range) -> dict[PullOrCommit, set[PullOrCommit]]:
    whole = dict(_whole_pulls(span))
    owners = {sha: each for each in span.merged for sha in (each.sha, each.pull.head_sha)}
    undoes: dict[PullOrCommit, set[PullOrCommit]] = defaultdict(set)
    for commit in span.commits:
        owner = owners.get(commit.sha)
        if not says_in_part(owner.pull.title if owner else commit.subject):
            targets = reverted_commits(commit.message)
            undoes[owner.number if owner else commit.sha].update(whole.get(sha, sha) for sha in targets)
    titles: dict[str, int] = {}
    # On a release branch, a change and its revert both arrive as backports.
    backports: dict[int, int] = {}
    landed = {each.number for each in span.merged}
    for each in span.merged:
        for pull in (each.pull, *_parents(each.pull, span)):
            numbers = _named_targets(pull, span.repo, titles, whole)
            undoes[each.number].update(backports.get(number, number) for number in numbers)
        titles[each.pull.title.strip()] = each.number
        if len(parents := parent_numbers(each.pull)) == 1 and parents[0] not in landed:
            backports[parents[0]] = each.number
    return undoes


def _parents(pull: Pull, span: Range) -> list[Pull]:
    return [span.pulls[number] for number in parent_numbers(pull) if number in span.pulls]


def _is_only_a_revert(pull: Pull, span: Range) -> bool:
    return all(is_revert_title(each.title) for each in _parents(pull, span) or [pull])


def _whole_pulls(span: Range) -> Iterator[tuple[str, int]]:
    """The commits that hold all of a pull request. Reverting one commit of several undoes only a part."""
    commits = {commit.sha: commit for commit in span.commits}
    for each in span.merged:
        for commit in filter(None, map(commits.get, (each.sha, each.pull.head_sha))):
            lands_it = commit.sha == each.sha and (len(commit.parents) > 1 or commit.named_pull == each.number)
            # GitHub gives a pull request of one commit that commit's subject as its title.
            if lands_it or commit.subject == each.pull.title.strip():
                yield commit.sha, each.number


def _named_targets(pull: Pull, repo: Repo, titles: dict[str, int], whole: dict[str, int]) -> list[int]:
    said = reverted_by(pull, repo)
    by_commit = [whole[sha] for sha in said.commits if sha in whole]
    if said.title is None:
        return [*said.numbers, *by_commit]
    # The number in a quoted title is the weakest sign: it may be an issue's, or that of a backport's parent.
    by_title = [titles[said.title]] if said.title in titles else []
    return by_commit or by_title or list(said.numbers)
