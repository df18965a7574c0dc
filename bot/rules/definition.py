"""What a rule is. Decorating a function in any module of this package is all that it takes to add one."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import field
from enum import Enum, Flag, auto
from typing import Any, Self, TypeVar

from bot.model.earlier import EarlierNote
from bot.model.origin import DESCRIPTION, Origin
from bot.model.pull import ChangedFile
from bot.model.text import Edit
from bot.model.values import value_class
from bot.model.verdict import Severity
from bot.notes.block import Block
from bot.notes.note import Note
from bot.settings.section import Section

Check = TypeVar("Check", bound=Callable[..., Iterable["Problem"]])


class Scope(Enum):
    WORDING = auto()
    """`check(note, context)` on any note, drafts and changelog lines too. Its fixes are repeated until they settle."""
    ADVICE = auto()
    """`check(note, context)` once for each note of a pull request, against history or the diff. It never fixes."""
    BODY = auto()
    """`check(context)` once. Offsets and fixes are in the text at the problem's origin. Examples are descriptions."""


class Written(Flag):
    """Where a pull request's note stands, as far as that makes a rule unsuitable."""

    AS_TITLE = auto()
    """It also becomes a commit's subject."""
    AS_TYPED_TITLE = auto()
    """The title has a commit type, and the tool that publishes those sets their case."""
    EARLIER = auto()
    """It is only mended, so the history has its earlier wording."""
    AS_BACKPORT = auto()
    """It tells an older branch what the history has already."""
    BEFORE_REFERENCES = auto()
    """Its sentence goes on in an entry's references."""


class Need(Enum):
    """What a rule cannot run without. The value says so to a reader."""

    DIFF = "needs --diffs"
    HISTORY = "needs earlier notes, from --history"
    FILES = "the project keeps no notes in files"


@value_class
class Problem:
    """What a rule reports."""

    message: str
    """Plain text. Put what the user wrote in backticks."""
    at: int | None = None
    """Its offset; by default that of the fix, or the start."""
    fix: Edit | tuple[Edit, ...] = ()
    """A safe fix, which cannot change the meaning. Its edits apply together or not at all."""
    suggestion: Edit | tuple[Edit, ...] = ()
    """A rewrite that needs a person's judgement. It is shown, never applied."""
    origin: Origin = DESCRIPTION
    """Only for `Scope.BODY`: the origin of the block that the problem is about."""

    @classmethod
    def about(cls, block: Block, message: str, fix: Edit | tuple[Edit, ...] = ()) -> Self:
        """Make a problem of `Scope.BODY` that points at a block's words."""
        return cls(message, block.passage.span.start, fix, origin=block.origin)


@value_class
class Given:
    """What a rule's examples need around them."""

    config: str = ""
    title: str = ""
    labels: tuple[str, ...] = ()
    files: tuple[ChangedFile, ...] = ()
    history: tuple[EarlierNote, ...] = ()
    number: int | None = None
    path: str = ""
    """With this, the examples are the text of a new file at this path, and not descriptions."""
    is_patch: bool = False
    """The examples are that file's patch."""
    content: str = ""
    """With this, the examples are the path of a new file that holds this text."""


def any_note(note: Note) -> bool:
    """Accept every note, as the `about` of a rule of taste that bears on all of them."""
    return True


@value_class
class Rule:
    name: str
    severity: Severity | None
    """None for a rule that is off until a preset or a config gives it one."""
    check: Callable[..., Iterable[Problem]]
    bad: str
    good: str
    scope: Scope = Scope.WORDING
    options: type[Section] = Section
    given: Given = field(default_factory=Given)
    about: Callable[[Note], object] | None = None
    """For a matter of taste, the notes on which it bears. The rule is silent unless nearly all such notes pass it."""
    needs: Need | None = None
    not_for: Written = Written(0)

    @property
    def doc(self) -> str:
        return inspect.getdoc(self.check) or ""


DEFINED: dict[str, Rule] = {}


def rule(name: str, severity: Severity | None, *, bad: str, good: str, **details: Any) -> Callable[[Check], Check]:
    """Define a rule; `details` are `scope`, `options`, `given`, `about`, `needs` and `not_for`."""

    def define(check: Check) -> Check:
        DEFINED[name] = Rule(name, severity, check, bad, good, **details)
        return check

    return define
