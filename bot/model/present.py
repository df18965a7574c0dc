"""What the bot has already put on a pull request."""

from dataclasses import dataclass

from bot.model.actions import Check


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
