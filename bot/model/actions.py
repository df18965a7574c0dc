"""What the bot has posted on a pull request, and the writes that a plan is made of."""

from dataclasses import dataclass
from typing import Literal

Channel = Literal["comment", "review"]


@dataclass(frozen=True, slots=True)
class CheckButton:
    label: str
    description: str
    identifier: str


@dataclass(frozen=True, slots=True)
class Check:
    conclusion: str
    title: str
    summary: str
    text: str = ""
    buttons: tuple[CheckButton, ...] = ()


@dataclass(frozen=True, slots=True)
class PostCheck:
    head_sha: str
    external_id: str
    check: Check
    id: int | None = None
    """The run to update; None creates one."""


@dataclass(frozen=True, slots=True)
class AddLabel:
    name: str


@dataclass(frozen=True, slots=True)
class RemoveLabel:
    name: str


@dataclass(frozen=True, slots=True)
class PostFeedback:
    channel: Channel
    body: str
    id: int | None = None
    """The comment or review to edit; None creates one."""


@dataclass(frozen=True, slots=True)
class DeleteComment:
    id: int


@dataclass(frozen=True, slots=True)
class InlineComment:
    path: str
    first_line: int
    line: int
    body: str


@dataclass(frozen=True, slots=True)
class PostInline:
    """Comments on lines of the diff, sent as one review so that they notify once."""

    head_sha: str
    body: str
    comments: tuple[InlineComment, ...]


@dataclass(frozen=True, slots=True)
class EditBody:
    before: str
    body: str


@dataclass(frozen=True, slots=True)
class React:
    comment_id: int
    content: str


@dataclass(frozen=True, slots=True)
class Reply:
    body: str


Action = PostCheck | AddLabel | RemoveLabel | PostFeedback | DeleteComment | PostInline | EditBody | React | Reply


@dataclass(frozen=True, slots=True)
class Post:
    id: int
    body: str


@dataclass(frozen=True, slots=True)
class Present:
    check_id: int | None = None
    check: Check | None = None
    """Without its buttons, which GitHub does not give back."""
    comments: tuple[Post, ...] = ()
    reviews: tuple[Post, ...] = ()
    inline: tuple[Post, ...] = ()
