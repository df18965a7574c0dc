"""What was merged in a range, and which of it was reverted within that range or has shipped before it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from bot.change.backports import BACKPORT_DEPTH, parent_numbers
from bot.change.merges import pull_in_message
from bot.change.reverts import is_revert_title, reverted_by, reverted_commits, says_in_part, standing_reverts
from bot.change.title import commit_type
from bot.model.pull import Pull, Repo
from bot.release.entry import Entry
from bot.settings.config import Config
from bot.tools.fragments import is_fragment

PullOrCommit = int | str
"""A pull request's number, or the SHA of a commit that is not a whole pull request."""

_SHORTEST_SHA = 7
_PICKED = re.compile(r"\(cherry[ -]picked from commit ([0-9a-f]{40})\)")
_NUMBER_IN_SUBJECT = re.compile(r"\(#(\d{1,9})\)")


def change_name(change: PullOrCommit) -> str:
    return f"#{change}" if isinstance(change, int) else f"commit {change[:10]}"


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
    number: int | None
    """None for a direct commit."""
    pull: Pull
    sha: str
    """The merge commit, the squashed commit, or the last rebased one."""
    at: str
    stated: Entry | None = None
    """Its entry, where the source gives that and not the texts that hold its note."""

    @property
    def key(self) -> PullOrCommit:
        return self.number or self.sha

    @property
    def name(self) -> str:
        return change_name(self.key)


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
    direct: tuple[Merged, ...] = ()
    """The commits that came from no pull request, as far as can be told."""
    start: str = ""
    """The previous release."""
    shipped: "Range | None" = None
    """What that release has and this range's branch lacks, when it was cut from another branch."""
    from_clone: bool = False
    """Commit messages stand in for descriptions, and there are no labels or logins."""
    from_json: bool = False
    folder: str = ""
    """In a repository of several packages, the one whose changes count."""
    listed: dict[PullOrCommit, str] = field(default_factory=dict)
    """The pull requests that the changelog being written has under an earlier release, each with that release."""

    @property
    def fork_point(self) -> str | None:
        """The newest commit of the branch itself that is older than the range."""
        parents = {commit.sha: commit.parents for commit in self.commits}
        sha = self.end.sha if self.end else None
        while sha in parents:
            sha = next(iter(parents[sha]), None)
        return sha

    def commits_by_change(self) -> dict[PullOrCommit, list[Commit]]:
        """Give each change the commit that landed it and, if that is a merge, the commits that it brought."""
        unclaimed, found = {commit.sha: commit for commit in self.commits}, {}
        for change in self.changes:
            commits = [unclaimed.pop(change.sha)] if change.sha in unclaimed else []
            for commit in commits:
                parents = commit.parents[1:] if commit.sha == change.sha else commit.parents
                commits += [unclaimed.pop(sha) for sha in parents if sha in unclaimed]
            found[change.key] = commits
        return found

    @property
    def changes(self) -> list[Merged]:
        """Pull requests and direct commits, in the order in which they landed."""
        places = {commit.sha: place for place, commit in enumerate(self.commits)}
        return sorted((*self.merged, *self.direct), key=lambda each: places.get(each.sha, 0))


@dataclass(frozen=True, slots=True)
class Cancelled:
    reverted_by: dict[PullOrCommit, PullOrCommit]
    reverting: dict[PullOrCommit, tuple[PullOrCommit, ...]]
    """The changes that do nothing but undo others of the range."""


def cancelled(span: Range) -> Cancelled:
    """The changes of a range that its reverts cancel, and the reverts that are cancelled with them."""
    undoes = _undoes(span)
    places: dict[PullOrCommit, int] = {commit.sha: place for place, commit in enumerate(span.commits)}
    places |= {each.key: places.get(each.sha, place) for place, each in enumerate(span.changes)}
    earlier = {
        change: [target for target in undoes[change] if target in places and places[target] < places[change]]
        for change in sorted(undoes, key=places.__getitem__, reverse=True)
    }
    undone_by = standing_reverts((change, target) for change, targets in earlier.items() for target in targets)
    direct = {each.sha for each in span.direct}
    reverting = {}
    for each in span.changes:
        whole = sorted((it for it in undoes[each.key] if isinstance(it, int) or it in direct), key=change_name)
        all_inside = whole and set(whole) <= set(earlier[each.key])
        if all_inside and each.key not in undone_by and _is_only_a_revert(each.pull, span):
            reverting[each.key] = tuple(whole)
    return Cancelled(undone_by, reverting)


def already_shipped(span: Range) -> set[PullOrCommit]:
    """The range's changes of which the previous release holds a copy, as a patch release does of its fixes."""
    copies = span.shipped
    if not copies:
        return set()
    undone = cancelled(copies).reverted_by
    standing = [each for each in copies.changes if each.key not in undone]
    left_out = {each.sha for each in copies.changes if each.key in undone}
    originals = {number for each in standing for number in _lineage(each.pull, copies)}
    picked = set()
    for commit in copies.commits:
        if commit.sha not in left_out and not is_revert_title(commit.subject):
            picked.update(_PICKED.findall(commit.message))
            originals.update(map(int, _NUMBER_IN_SUBJECT.findall(commit.subject)))
    # A copy may show nothing but its title. One that several changes have, such as "Update the docs", proves nothing.
    titles = Counter(each.pull.title for each in span.changes)
    for each in standing:
        title = each.pull.title.partition("] ")[2] if each.pull.title.startswith("[") else each.pull.title
        if (not each.number or title != each.pull.title) and titles[title] == 1 and len(title.split()) > 2:
            picked.update(it.sha for it in span.changes if it.pull.title == title)
    return {
        each.key
        for each in span.changes
        if each.number in originals or each.sha in picked or each.pull.head_sha in picked
    }


def _lineage(pull: Pull, span: Range, depth: int = BACKPORT_DEPTH) -> set[int]:
    """The pull request's number, and those of all that it copies."""
    numbers = {pull.number or 0, *parent_numbers(pull)}
    if depth:
        numbers.update(*(_lineage(parent, span, depth - 1) for parent in _parents(pull, span)))
    return numbers


def _undoes(span: Range) -> dict[PullOrCommit, set[PullOrCommit]]:
    # People shorten the SHAs that they write by hand.
    by_sha: dict[str, PullOrCommit] = {commit.sha: commit.sha for commit in span.commits}
    by_sha |= dict(_whole_pulls(span))
    by_sha |= {sha[:length]: it for sha, it in by_sha.items() for length in range(_SHORTEST_SHA, 13)}
    owners = {sha: each for each in span.changes for sha in (each.sha, each.pull.head_sha)}
    undoes: dict[PullOrCommit, set[PullOrCommit]] = defaultdict(set)
    for commit in span.commits:
        owner = owners.get(commit.sha)
        if not says_in_part(owner.pull.title if owner else commit.subject):
            targets = reverted_commits(commit.message)
            undoes[owner.key if owner else commit.sha].update(by_sha.get(sha, sha) for sha in targets)
    titles: dict[str, PullOrCommit] = {}
    # On a release branch, a change and its revert both arrive as backports.
    backports: dict[PullOrCommit, PullOrCommit] = {}
    landed = {each.number for each in span.merged}
    for each in span.changes:
        for pull in (each.pull, *_parents(each.pull, span)):
            named = _named_targets(pull, span.repo, titles, by_sha)
            undoes[each.key].update(backports.get(target, target) for target in named)
        titles[each.pull.title.strip()] = titles[_bare_title(each.pull.title)] = each.key
        if len(parents := parent_numbers(each.pull)) == 1 and parents[0] not in landed:
            backports[parents[0]] = each.key
    return undoes


def _bare_title(title: str) -> str:
    """A title as a revert may repeat it: without its commit type, quotes, capitals or full stop."""
    title = title.strip(" \"'`.")
    typed = commit_type(title)
    return title[typed.end if typed else 0 :].casefold()


def _parents(pull: Pull, span: Range) -> list[Pull]:
    return [span.pulls[number] for number in parent_numbers(pull) if number in span.pulls]


def _is_only_a_revert(pull: Pull, span: Range) -> bool:
    return all(is_revert_title(each.title) for each in _parents(pull, span) or [pull])


def _whole_pulls(span: Range) -> Iterator[tuple[str, PullOrCommit]]:
    """The commits that hold all of a pull request. Reverting one commit of several undoes only a part."""
    commits = {commit.sha: commit for commit in span.commits}
    for each in span.merged:
        for commit in filter(None, map(commits.get, (each.sha, each.pull.head_sha))):
            lands_it = commit.sha == each.sha and (len(commit.parents) > 1 or commit.named_pull == each.number)
            # GitHub gives a pull request of one commit that commit's subject as its title.
            if lands_it or commit.subject == each.pull.title.strip():
                yield commit.sha, each.key


def _named_targets(
    pull: Pull, repo: Repo, titles: Mapping[str, PullOrCommit], by_sha: Mapping[str, PullOrCommit]
) -> list[PullOrCommit]:
    said = reverted_by(pull, repo if repo.name else None)
    by_commit = [by_sha[sha] for sha in said.commits if sha in by_sha]
    if said.title is None:
        return [*said.numbers, *by_commit]
    # The number in a quoted title is the weakest sign: it may be an issue's, or that of a backport's parent.
    by_title = [titles[title] for title in (said.title, _bare_title(said.title)) if title and title in titles]
    whole_pulls = [it for it in by_commit if isinstance(it, int)]
    return [*(whole_pulls or by_title[:1] or said.numbers), *by_commit]


def last_mends(newest_first: Iterable[tuple[str, Pull]], config: Config) -> dict[tuple[str, str], str]:
    """The commit that last changed each new note file, by the commit that added the file and its path."""
    changed_in: dict[str, str] = {}
    mends = {}
    for sha, pull in newest_first:
        for file in pull.files:
            if file.status == "modified" and is_fragment(file.filename, config):
                changed_in.setdefault(file.filename, sha)
            elif file.status == "added" and file.filename in changed_in:
                mends[sha, file.filename] = changed_in.pop(file.filename)
    return mends
