"""A pull request, and how to name one."""

from collections.abc import Iterable

from bot.model.values import value_class


@value_class
class Repo:
    owner: str
    name: str
    id: int = 0
    """What stored state is keyed by, since names change. 0 when not yet known."""

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"


@value_class
class PullRef:
    repo: Repo
    number: int

    def __str__(self) -> str:
        return f"{self.repo}#{self.number}"


@value_class
class User:
    login: str
    id: int


@value_class
class ChangedFile:
    filename: str
    status: str = "modified"
    patch: str | None = None
    text: str | None = None
    """The whole file as the pull request leaves it. It is read only for a note whose patch does not say enough."""
    problem: str | None = None
    """Why that text could not be read, as a sentence."""
    previous_filename: str | None = None
    is_untracked: bool = False
    """It is only on this disk, and git does not know it, so it is never sent anywhere."""


@value_class
class Pull:
    body: str = ""
    number: int | None = None
    title: str = ""
    labels: tuple[str, ...] = ()
    author: str = ""
    base: str = ""
    files: tuple[ChangedFile, ...] = ()
    commits: tuple[str, ...] = ()
    author_id: int = 0
    head_sha: str = ""
    url: str = ""
    updated_at: str = ""
    draft: bool = False
    closed: bool = False
    merged: bool = False
    cut_short: tuple[str, ...] = ()
    """The lists of which only a part was read: "files", "patches", "commits"; or "diff" if no file could be."""
    head_ref: str = ""
    head_url: str = ""
    """The web address of the repository that has the branch `head_ref`. Empty once a fork is deleted."""

    def has_label(self, name: str | None) -> bool:
        return name is not None and name.casefold() in map(str.casefold, self.labels)


def label_set(names: Iterable[str]) -> tuple[str, ...]:
    """Put labels in a form that compares equal whatever their order and letter case."""
    return tuple(sorted({name.casefold() for name in names}))
