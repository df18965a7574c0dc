"""What a project holds, as git and GitHub can both tell it in a few reads."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Protocol

from bot.change.kinds import prepares_release
from bot.change.merges import pull_in_commit
from bot.change.title import read_title
from bot.model.commit import Commit
from bot.model.errors import UserError
from bot.model.pull import ChangedFile, Pull
from bot.tools.project import ProjectFiles

RECENT_COMMITS = 100
_FEWEST_CHANGES = 10
_BOT = re.compile(r"\[bot\]|\bbot\b|renovate", re.IGNORECASE)
_ABOUT_A_RELEASE = re.compile(r"change ?log|\breleas|\bv?\d+\.\d+\.\d+|^(?:bump|version)\b", re.IGNORECASE)


class Project(ProjectFiles, Protocol):
    """The default branch, or a commit of a clone."""

    @property
    def paths(self) -> Sequence[str]:
        """List every file, but for links."""

    def commits(self, path: str = "", since: str = "") -> Sequence[Commit]:
        """List up to RECENT_COMMITS, newest first: all, or those that changed this file or folder since that time."""

    def changed_by(self, commit: Commit, patched: str = "") -> Sequence[ChangedFile]:
        """List the files that a commit added, edited or deleted. The one at the path `patched` has its patch."""

    def merged_pulls(self) -> Sequence[Pull]:
        """List the latest, with their descriptions. Git has none."""


def text_of(project: ProjectFiles, path: str) -> str:
    """Read a file. One that cannot be read shows nothing."""
    try:
        return project.read(path) or ""
    except UserError:
        return ""


class Recent:
    """A project's latest changes."""

    def __init__(self, project: Project) -> None:
        self._commits = {commit.sha: commit for commit in project.commits()}
        since = min((commit.date for commit in self._commits.values()), default="")
        self.touching = cache(lambda path: project.commits(path, since) if since else ())

    @cached_property
    def _landed_by(self) -> dict[str, str]:
        """Map each commit to the one on the branch's own line that brought it."""
        line, commit = [], next(iter(self._commits.values()), None)
        while commit:
            line.append(commit.sha)
            commit = self._commits.get(next(iter(commit.parents), ""))
        landed_by: dict[str, str] = {}
        for landing in reversed(line):
            waiting = [landing]
            while waiting:
                if (sha := waiting.pop()) in self._commits and sha not in landed_by:
                    landed_by[sha] = landing
                    waiting += self._commits[sha].parents
        return landed_by

    @cached_property
    def changes(self) -> dict[str, Pull]:
        """Give people's ordinary changes, by their commits. Where pull requests are the rule, only those count."""
        landings = (self._commits[sha] for sha in dict.fromkeys(self._landed_by.values()))
        pulls = {commit.sha: pull_in_commit(commit) for commit in landings if commit.parents}
        ordinary = {sha: pull for sha, pull in pulls.items() if is_ordinary(pull)}
        numbered = {sha: pull for sha, pull in ordinary.items() if pull.number}
        return numbered if len(numbered) >= _FEWEST_CHANGES else ordinary

    @property
    def are_few(self) -> bool:
        """Tell whether there are too few changes to show a habit."""
        return len(self.changes) < _FEWEST_CHANGES

    def uses(self, *paths: str) -> list[Commit]:
        """List a commit for each change that touched any of these files or folders: its first, which made the note."""
        by_change = {self._landed_by.get(commit.sha): commit for path in paths for commit in self.touching(path)}
        return [commit for landing, commit in by_change.items() if landing in self.changes]

    def count(self, paths: Sequence[str]) -> int:
        return len(self.uses(*paths))


def is_ordinary(pull: Pull) -> bool:
    """Tell whether a person made the change, for something other than a release."""
    is_release = _ABOUT_A_RELEASE.search(pull.title) or prepares_release(read_title(pull.title))
    return not (is_release or _BOT.search(pull.author))
