"""Finds the changes in a graph of commits, whether git or GitHub gave those."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from datetime import datetime, timedelta
from functools import cached_property

from bot.change.backports import parent_numbers
from bot.change.kinds import prepares_release
from bot.change.merges import pull_in_commit, pull_in_message
from bot.change.title import read_title
from bot.model.commit import Commit
from bot.model.pull import Pull, Repo
from bot.model.values import value_class
from bot.release.categories import Categories
from bot.release.entry import Entry
from bot.text.sentences import series

ChangeKey = int | str
"""A pull request's number, or the SHA of a direct commit."""

_MOST_NAMED = 10
# GitHub names only the last commit of a rebased pull request, and commits them all at once.
_REBASE_TIME = timedelta(seconds=10)
_BRANCH = r"\W?(?:\w+/)?(?:main|master|trunk|dev|develop|next|stable|staging|release\S*|v?\d+\.[\dx.]+)\W?"
_JOINS_BRANCHES = re.compile(
    rf"""(?:chore:[ ])? (?: merge | sync | promote ) (?: [ ](?:back|remote-tracking|branch|tag) )* [ ]
         (?: {_BRANCH} (?: [ ](?:back[ ])?(?:into|to|with)[ ]\S+ )? | \S+ [ ](?:back[ ])?(?:into|to)[ ] {_BRANCH} )
       | {_BRANCH}""",
    re.IGNORECASE | re.VERBOSE,
)


@value_class
class Change:
    """A pull request, or a commit that came from none."""

    pull: Pull
    commits: tuple[Commit, ...]
    """Oldest first, so the last one landed it. Those of a pull request that it brought are that one's."""
    inside: ChangeKey | None = None
    """The change whose merge brought it to the branch."""
    only_joins: bool = False
    """It merges one long-lived branch into another, so all that it brings are changes of their own."""
    stated: Entry | None = None
    """Its entry, where the source gives that ready-made, as krel's JSON does."""

    @property
    def sha(self) -> str:
        return self.commits[-1].sha if self.commits else ""

    @property
    def key(self) -> ChangeKey:
        return self.pull.number or self.sha

    @property
    def name(self) -> str:
        return change_names([self.key])

    @property
    def work(self) -> Sequence[Commit]:
        """List its commits apart from merges, or else the merge that is all it has."""
        return [commit for commit in self.commits if not commit.is_merge] or self.commits


@value_class
class Range:
    """What a branch gained since a release."""

    repo: Repo
    changes: Sequence[Change]
    """In the order in which they landed."""
    commits: Sequence[Commit] = ()
    """As `in_landing_order` gives them."""
    parents: Mapping[int, Pull] = field(default_factory=dict)
    """The pull requests outside the range that its backports copy."""
    start: str = ""
    """The previous release."""
    end: str = ""
    """The SHA of the last commit."""
    date: str = ""
    """That of the tag at the end, or else of the last commit."""
    shipped: "Range | None" = None
    """What the previous release has and this branch lacks, when that was cut from another branch."""
    from_clone: bool = False
    """Commit messages stand in for descriptions, and there are no labels or logins."""
    folder: str = ""
    """In a repository of several packages, the one whose changes count."""
    categories: Categories = field(default_factory=Categories)

    @cached_property
    def pulls(self) -> dict[int, Pull]:
        return {**self.parents, **{change.pull.number: change.pull for change in self.changes if change.pull.number}}

    @property
    def fork_point(self) -> str | None:
        """Give the newest commit of the branch itself that is older than the range."""
        oldest = next((commit for commit in self.commits if not commit.merged_by), None)
        return next(iter(oldest.parents), None) if oldest else self.end

    def is_elsewhere(self, change: Change) -> bool:
        """Tell whether the change is to other packages alone."""
        pull = change.pull
        is_inside = pull.cut_short or any(file.filename.startswith(f"{self.folder}/") for file in pull.files)
        return bool(self.folder and change.commits and not is_inside)

    def with_pulls(self, pulls: Iterable[Pull]) -> "Range":
        """Give each change, in order, a pull request of which more has been read."""
        changes = [replace(change, pull=pull) for change, pull in zip(self.changes, pulls, strict=True)]
        return replace(self, changes=changes)


def change_names(keys: Iterable[ChangeKey]) -> str:
    """Name changes in a sentence, as in "#1, #2 and commit 0a1b2c3d4e"."""
    names = (f"#{key}" if isinstance(key, int) else f"commit {key[:10]}" if key else "Unreleased" for key in keys)
    return series(dict.fromkeys(names), most=_MOST_NAMED)


def is_long_lived(branch: str) -> bool:
    return bool(re.fullmatch(_BRANCH, branch))


def in_landing_order(commits: Iterable[Commit], tip: str) -> list[Commit]:
    """Put each commit after its parents, and what a merge brought right before that merge. Fill in `merged_by`."""
    unseen = {commit.sha: commit for commit in commits}
    ordered: list[Commit] = []
    # Merges can be nested too deeply for recursion.
    waiting: list[tuple[str, str] | Commit] = [(tip, "")]
    while waiting:
        step = waiting.pop()
        if isinstance(step, Commit):
            ordered.append(step)
        elif commit := unseen.pop(step[0], None):
            waiting.append(replace(commit, merged_by=step[1]))
            waiting += [(parent, commit.sha) for parent in reversed(commit.parents[1:])]
            waiting += [(parent, step[1]) for parent in commit.parents[:1]]
    return ordered


def pulls_in_messages(commits: Sequence[Commit]) -> dict[str, list[Pull]]:
    """Find the commits whose messages say that they landed a pull request."""
    said = {commit.sha: pull_in_commit(commit) for commit in commits}
    return {
        commit.sha: [pull]
        for commit in commits
        if (pull := said[commit.sha]).number and (commit.is_merge or not _is_about(said.get(commit.merged_by), pull))
    }


def _is_about(merge: Pull | None, commit: Pull) -> bool:
    """Tell whether a commit with a number is only the work of the merge that brought it, as in a backport."""
    if not merge:
        return False
    named = [merge.number, *parent_numbers(merge), *map(int, re.findall(r"#(\d{1,9})", merge.title))]
    return commit.number in named or commit.title in merge.title


def find_changes(commits: Sequence[Commit], landed: Mapping[str, Sequence[Pull]]) -> list[Change]:
    """Give every commit to a change. `landed` has the pull requests by the commit that put each on a branch."""
    merges_with_commits = {commit.merged_by for commit in commits}
    changes: list[Change] = []
    owners: dict[str, Change] = {}
    rebased: dict[str, Change] = {}
    own_commits: dict[str, list[Commit]] = {}
    for commit in reversed(commits):
        outer, last = owners.get(commit.merged_by), rebased.get(commit.sha)
        outer = None if outer and outer.only_joins else outer
        is_rebased = last and not commit.is_merge and at_one_time(commit, last.commits[-1])
        owner = None if commit.sha in landed else last if is_rebased else outer
        if not owner:
            for pull in landed.get(commit.sha) or [replace(pull_in_commit(commit), number=None)]:
                only_joins = commit.is_merge and (commit.sha not in merges_with_commits or _joins_branches(pull))
                owner = Change(pull, (commit,), outer.key if outer else None, only_joins)
                changes.append(owner)
            is_rebased = not commit.is_merge and commit.sha in landed and not pull_in_message(commit.subject).number
        assert owner
        owners[commit.sha] = owner
        own_commits.setdefault(owner.sha, []).append(commit)
        if is_rebased and commit.parents:
            rebased[commit.parents[0]] = owner
    whole = (replace(change, commits=tuple(reversed(own_commits[change.sha]))) for change in reversed(changes))
    return _numbered_once(whole)


def at_one_time(earlier: Commit, later: Commit) -> bool:
    """Tell whether one rebase can have made both commits."""
    return datetime.fromisoformat(later.date) - datetime.fromisoformat(earlier.date) <= _REBASE_TIME


def _joins_branches(merge: Pull) -> bool:
    """Tell whether a merge only brings one long-lived branch into another."""
    # Git lists any conflicts where a pull request's title would be.
    if not merge.title or merge.title.startswith(("#", "Conflicts:")):
        return not merge.number
    return bool(_JOINS_BRANCHES.fullmatch(merge.title)) or prepares_release(read_title(merge.title))


def _numbered_once(changes: Iterable[Change]) -> list[Change]:
    """Settle a number that comes again: with the same title it is a copy, and with another it was an issue's."""
    found: dict[ChangeKey, Change] = {}
    for change in changes:
        first = found.get(change.key)
        if first and first.pull.title == change.pull.title:
            change = replace(change, commits=found.pop(change.key).commits + change.commits)
        elif first:
            change = replace(change, pull=replace(change.pull, number=None))
        found[change.key] = change
    return list(found.values())
