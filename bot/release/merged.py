"""What was merged in a range."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.model.pull import Pull, Repo

_NAMED = re.compile(r"^Merge pull request #(\d{1,9}) |\(#(\d{1,9})\)$")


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
        named = _NAMED.search(self.subject)
        return int(named[1] or named[2]) if named else None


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
