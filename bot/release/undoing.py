"""Finds the changes of a range that are not news: those that it reverts, and those that have shipped before it."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence

from bot.change.backports import BACKPORT_DEPTH, parent_numbers
from bot.change.merges import split_number
from bot.change.reverts import is_revert_title, reverted_by, reverted_commits, says_in_part
from bot.change.title import commit_type
from bot.model.commit import Commit
from bot.model.pull import Pull
from bot.release.changes import Change, ChangeKey, Range, change_names
from bot.release.entry import Fate, Outcome

_SHORTEST_SHA = 7
_OUTSIDE: Sequence[Commit | None] = (None,)
_PICKED = re.compile(r"\(cherry[ -]picked from commit ([0-9a-f]{40})\)")
_NUMBER_IN_SUBJECT = re.compile(r"\(#(\d{1,9})\)")


def find_reverts(span: Range, shipped: Container[ChangeKey] = ()) -> dict[ChangeKey, Fate]:
    """Find the changes that are reverted, and the reverts that do nothing else. A reverted revert undoes nothing."""
    index, fates = _Index(span), {}
    targets: dict[str, list[Commit | None]] = defaultdict(list)
    for commit, target in (pair for change in span.changes for pair in index.targets_of(change)):
        targets[commit.sha].append(target)
    undone = _undone_commits(span, targets, index)

    def is_undone(change: Change, before: Commit | None = None) -> bool:
        return all(commit.sha in undone for commit in change.work if not before or index.is_before(commit, before))

    for change in span.changes:
        owners = [target and index.owners[target.sha] for commit in change.commits for target in targets[commit.sha]]
        others = [other for other in owners if other is not change]
        if is_undone(change):
            revert = undone[change.work[-1].sha]
            fates[change.key] = Fate(
                Outcome.REVERTED, f"Reverted by {change_names([revert])}.", is_firm=True, by=revert
            )
        elif others and _is_titled_as_revert(change.pull, span):
            # Users have what has shipped, so they are told of its revert.
            inside = [
                other.key for other in others if other and other.key not in shipped and is_undone(other, change.work[0])
            ]
            if len(inside) == len(others):
                fates[change.key] = Fate(
                    Outcome.REVERTED, f"It reverts {change_names(inside)}, in the same range.", is_firm=True
                )
    return fates


def _undone_commits(span: Range, targets: dict[str, list[Commit | None]], index: "_Index") -> dict[str, ChangeKey]:
    """Map each commit that is reverted for good to the change that reverted it."""
    undone: dict[str, ChangeKey] = {}
    # What a merge brought and took back itself goes with it, unless a later commit has restored it.
    restored: set[str] = set()
    for commit in reversed(span.commits):
        if commit.merged_by in undone and commit.sha not in restored:
            if commit.sha in undone:
                restored |= {target.sha for target in targets[commit.sha] if target}
            undone.setdefault(commit.sha, undone[commit.merged_by])
        if commit.sha not in undone:
            undone |= {target.sha: index.owners[commit.sha].key for target in targets[commit.sha] if target}
    return undone


class _Index:
    """Looks up what a revert names: a commit, a number or a title."""

    def __init__(self, span: Range) -> None:
        self._span = span
        self._places = {commit.sha: place for place, commit in enumerate(span.commits)}
        self.owners = {commit.sha: change for change in span.changes for commit in change.commits}
        # People shorten the SHAs that they write by hand.
        self._commits = {commit.sha[:_SHORTEST_SHA]: commit for change in span.changes for commit in change.commits}
        self._named: dict[int | str, list[Change]] = defaultdict(list)
        for change in span.changes:
            # On a release branch, a change and its revert both arrive as backports.
            parents = parent_numbers(change.pull)
            for name in {change.key, _bare_title(change.pull.title), *(parents if len(parents) == 1 else ())}:
                self._named[name].append(change)

    def is_before(self, commit: Commit, other: Commit) -> bool:
        return self._places[commit.sha] < self._places[other.sha]

    def targets_of(self, change: Change) -> Iterator[tuple[Commit, Commit | None]]:
        """Yield each of its commits that reverts with each that it undoes, or with None for one outside the range."""
        if says_in_part(change.pull.title):
            return
        last = change.work[-1]
        by_sha = [pair for commit in change.commits for pair in self._by_sha(commit, reverted_commits(commit.message))]
        for pull in (change.pull, *_parents(change.pull, self._span)):
            said = reverted_by(pull, self._span.repo if self._span.repo.name else None)
            by_sha += self._by_sha(last, said.commits)
            named = [self._changes_named(number, last) for number in said.numbers]
            # A SHA says more than a quoted title, and that more than the number in it, which may be an issue's.
            if said.title is not None and by_sha:
                named = []
            elif said.title and (titled := self._changes_named(_bare_title(said.title), last)):
                named = [[other for other in titled if other.key in said.numbers] or titled[-1:]]
            for changes in named:
                commits = [commit for other in changes for commit in other.commits if self.is_before(commit, last)]
                yield from ((last, target) for target in commits or _OUTSIDE)
        yield from by_sha

    def _by_sha(self, revert: Commit, shas: Iterable[str]) -> list[tuple[Commit, Commit | None]]:
        found = [self._meant_by(sha, revert) for sha in shas if not says_in_part(revert.subject)]
        # A squash may name only the commits of a branch that is gone, and then its words decide.
        return [(revert, target) for commits in found for target in commits or _OUTSIDE] if any(found) else []

    def _changes_named(self, name: int | str, revert: Commit) -> list[Change]:
        earlier = (change for change in self._named.get(name, ()) if self.is_before(change.commits[0], revert))
        return [change for change in earlier if revert not in change.commits]

    def _meant_by(self, sha: str, revert: Commit) -> list[Commit]:
        """Find a commit, or all of the pull request if that commit is its merge or its squash."""
        commit = self._commits.get(sha[:_SHORTEST_SHA])
        if not (commit and commit.sha.startswith(sha)):
            return []
        owner = self.owners[commit.sha]
        is_squash = (
            owner.pull.number and split_number(commit.subject)[1] == owner.pull.number and commit.merged_by != owner.sha
        )
        meant = owner.commits if is_squash or (commit.is_merge and commit.sha == owner.sha) else [commit]
        return [target for target in meant if self.is_before(target, revert)]


def _bare_title(title: str) -> str:
    """Spell a title as a revert may repeat it: without its commit type, quotes, capitals or full stop."""
    title = title.strip(" \"'`.")
    typed = commit_type(title)
    return title[typed.end if typed else 0 :].casefold()


def _parents(pull: Pull, span: Range) -> list[Pull]:
    return [span.pulls[number] for number in parent_numbers(pull) if number in span.pulls]


def _is_titled_as_revert(pull: Pull, span: Range) -> bool:
    return all(is_revert_title(original.title) for original in _parents(pull, span) or [pull])


def already_shipped(span: Range) -> set[ChangeKey]:
    """Find the changes of which the previous release holds a copy, as a patch release does of its fixes."""
    copies = span.shipped
    if not copies:
        return set()
    undone = {key for key, fate in find_reverts(copies).items() if fate.by}
    standing = [change for change in copies.changes if change.key not in undone]
    commits = [commit for change in standing for commit in change.commits if not is_revert_title(commit.subject)]
    numbers = {number for change in standing for number in _lineage(change.pull, copies)}
    numbers |= {int(number) for commit in commits for number in _NUMBER_IN_SUBJECT.findall(commit.subject)}
    shas = {sha for commit in commits for sha in _shas_of(commit)}
    # A copy may show nothing but its title. One that several changes have, such as "Update the docs", proves nothing.
    uses = Counter(change.pull.title for change in span.changes)
    titles = {re.sub(r"^\[.*?\] ", "", change.pull.title) for change in standing if _may_be_copy(change.pull)}
    titles = {title for title in titles if uses[title] == 1 and len(title.split()) > 2}
    return {
        change.key
        for change in span.changes
        if change.pull.number in numbers
        or change.pull.title in titles
        or change.sha in shas
        or all(shas & _shas_of(commit) for commit in change.work)
    }


def _may_be_copy(pull: Pull) -> bool:
    """Tell whether it looks cherry-picked: it has no number, or its title opens as in "[1.2] Fix a crash"."""
    return not pull.number or pull.title.startswith("[")


def _shas_of(commit: Commit) -> set[str]:
    """Give a commit's SHA, and that of any commit that it was picked from."""
    return {commit.sha, *_PICKED.findall(commit.message)}


def _lineage(pull: Pull, span: Range, depth: int = BACKPORT_DEPTH) -> set[int]:
    """Give the pull request's number, and those of all that it copies."""
    numbers = {pull.number or 0, *parent_numbers(pull)}
    if depth:
        numbers.update(*(_lineage(parent, span, depth - 1) for parent in _parents(pull, span)))
    return numbers
