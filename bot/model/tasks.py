"""The work that a webhook asks for.

Tasks wait in the queue across deploys, so a new field needs a default. A task's `kind` is its name in the queue,
in metrics and in logs, and never changes.
"""

from enum import IntEnum
from typing import ClassVar

from bot.model.pull import PullRef, Repo, User
from bot.model.values import value_class


class Priority(IntEnum):
    """Who waits for a job. A lower number goes first, in the queue and in the write budget. The numbers are stored."""

    MERGE_QUEUE = 0
    PERSON = 1
    BULK = 2


@value_class
class Refresh:
    """Look at this pull request again."""

    kind: ClassVar[str] = "Refresh"
    pull: PullRef
    updated_at: str = ""
    """The event's `updated_at`: a read that is older is stale."""
    head_sha: str = ""
    """Empty when another job asked for this one, and not an event or a rescan."""
    quiet: bool = False
    """Start no comment or review until the pull request changes."""
    labels: tuple[str, ...] | None = None
    """The pull request's `label_set`, when all that happened is that a bot changed a label."""


@value_class
class Rerun:
    """Someone asked for the check again, so it is posted even when nothing changed."""

    kind: ClassVar[str] = "Rerun"
    pull: PullRef
    key: str
    """The delivery id."""


@value_class
class Comment:
    """A new comment that may hold commands."""

    kind: ClassVar[str] = "Comment"
    pull: PullRef
    comment_id: int
    sender: User
    text: str
    seen_body: str
    """The description when the comment was written."""
    seen_title: str | None = None
    seen_at: str = ""
    """The pull request's `updated_at` then."""


@value_class
class Button:
    """A click on one of the check run's buttons."""

    kind: ClassVar[str] = "Button"
    pull: PullRef
    key: str
    """The delivery id."""
    sender: User
    identifier: str
    check_text: str
    """The check's `output.text` at the click, which records the note and the draft that were on show."""


@value_class
class MergeGroup:
    """A merge queue waits for the check on this commit."""

    kind: ClassVar[str] = "MergeGroup"
    repo: Repo
    head_sha: str


@value_class
class SyncHistory:
    """Read the repository's changelogs again, where they changed, and see whether a broken config is mended."""

    kind: ClassVar[str] = "SyncHistory"
    repo: Repo


@value_class
class Forget:
    """The App was removed: delete what is stored for these repositories, or with None for the whole installation."""

    kind: ClassVar[str] = "Forget"
    repo_ids: tuple[int, ...] | None = None
    last_held: tuple[int, ...] = ()
    """The installation's repositories. Notes imported for one that the App never saw carry no installation."""


PullTask = Refresh | Rerun | Comment | Button
Task = PullTask | MergeGroup | SyncHistory | Forget
