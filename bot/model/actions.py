"""What the bot has posted on a pull request, and the writes that a plan is made of.

The dry run's JSON shows an action's `kind` and its fields under their names, so neither may change.
"""

from typing import ClassVar, Literal

from bot.model.values import value_class

Channel = Literal["comment", "review", "inline"]


@value_class
class CheckButton:
    label: str
    description: str
    identifier: str


@value_class
class Check:
    conclusion: str
    title: str
    summary: str
    text: str = ""
    buttons: tuple[CheckButton, ...] = ()


@value_class
class PostCheck:
    kind: ClassVar[str] = "post-check"
    head_sha: str
    external_id: str
    check: Check
    id: int | None = None
    """The run to update; None creates one."""


@value_class
class AddLabel:
    kind: ClassVar[str] = "add-label"
    name: str


@value_class
class RemoveLabel:
    kind: ClassVar[str] = "remove-label"
    name: str


@value_class
class PostFeedback:
    kind: ClassVar[str] = "post-feedback"
    channel: Channel
    body: str
    id: int | None = None
    """The comment or review to edit; None creates one."""


@value_class
class DeleteComment:
    kind: ClassVar[str] = "delete-comment"
    id: int
    channel: Channel = "comment"


@value_class
class InlineComment:
    path: str
    first_line: int
    line: int
    body: str


@value_class
class PostInline:
    """Comments on lines of the diff, sent as one review so that they notify once."""

    kind: ClassVar[str] = "post-inline"
    head_sha: str
    body: str
    comments: tuple[InlineComment, ...]


@value_class
class EditBody:
    kind: ClassVar[str] = "edit-body"
    before: str
    body: str


@value_class
class EditTitle:
    kind: ClassVar[str] = "edit-title"
    before: str
    title: str


@value_class
class React:
    kind: ClassVar[str] = "react"
    comment_id: int
    content: str


@value_class
class Reply:
    kind: ClassVar[str] = "reply"
    body: str


EditPull = EditBody | EditTitle
Action = PostCheck | AddLabel | RemoveLabel | PostFeedback | DeleteComment | PostInline | EditPull | React | Reply


@value_class
class RefusedWrite:
    """A write that GitHub will not take, however often it is sent."""

    action: Action
    status: int
    reason: str


@value_class
class SharedCheck:
    """The bot's check for another pull request, on the same commit."""

    number: int
    check: Check
    is_newer: bool
    """GitHub shows the newest."""
    is_open: bool
    """Whether that pull request is open, and still has this commit as its head."""


@value_class
class Post:
    id: int
    body: str
    channel: Channel
    path: str | None = None
    """The file of an inline comment, until that is outdated. GitHub then cannot commit its suggestion."""


@value_class
class Posted:
    """What the bot already has on a pull request."""

    check_id: int | None = None
    check: Check | None = None
    """Without its buttons, which GitHub does not give back."""
    posts: tuple[Post, ...] = ()
    shared: tuple[SharedCheck, ...] = ()
