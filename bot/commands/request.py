"""A comment or a click, and what comes of it."""

from dataclasses import dataclass, field
from enum import IntEnum

from bot.model.ledger import Record, ShownDraft
from bot.rules.context import Context


class Access(IntEnum):
    UNKNOWN = 0
    """The lookup failed, which admits no one."""
    OUTSIDER = 1
    EDITOR = 2
    """The author, or someone whom the config admits."""
    WRITER = 3


@dataclass(frozen=True, slots=True)
class Invocation:
    name: str
    """As typed, in lower case: "/release-note fix", "/release-note-none"."""
    argument: str = ""
    rest: str = ""
    """The text from the end of its name to the next command."""


@dataclass(frozen=True, slots=True)
class Request:
    key: str
    sender: str
    access: Access
    invocations: tuple[Invocation, ...]
    seen_note: str
    """The digest of the note when the request was made."""
    seen_draft: ShownDraft | None = None
    proposal: ShownDraft | None = None
    """What `draft` shows. This and the next are made beforehand, since a model may be asked."""
    rewording: ShownDraft | None = None


@dataclass
class Progress:
    """A request part-way through: each command sees what the earlier ones left."""

    request: Request
    context: Context
    record: Record
    answers: list[str] = field(default_factory=list)
    """Markdown for the reply, from commands whose result is an answer."""
    refusals: list[str] = field(default_factory=list)
    succeeded: bool = False
    changes_review: bool = False
    rerun: bool = False


class Refusal(Exception):
    """Its message says why, as plain text with code spans."""
