"""Where a note is written, and a change to the text there."""

from enum import StrEnum

from bot.model.values import value_class


class OriginKind(StrEnum):
    DESCRIPTION = "description"
    FILE = "file"
    TITLE = "title"


class Markup(StrEnum):
    MARKDOWN = "markdown"
    RESTRUCTUREDTEXT = "restructuredtext"


@value_class
class Origin:
    """A pull request's description, its title, or a run of whole lines in a file that it changes.

    A patch shows only parts of a file, so one file can hold several origins. They never overlap.
    """

    kind: OriginKind
    path: str | None = None
    first_line: int = 1
    """The number of the run's first line, in the file as the pull request leaves it."""
    markup: Markup = Markup.MARKDOWN
    is_new: bool = True
    """False for a note that was there before, and that the pull request only mends."""


DESCRIPTION = Origin(OriginKind.DESCRIPTION)
TITLE = Origin(OriginKind.TITLE)


@value_class
class Fix:
    """All the text at one origin, before and after its safe fixes."""

    origin: Origin
    before: str
    after: str
