"""Changes that a project has already merged."""

from typing import Any, Self

from bot.model.pull import Pull
from bot.model.values import value_class


@value_class
class MergedChange:
    """A commit on a branch's first-parent line, and the pull request that it tells of."""

    pull: Pull
    """Its `number` is None where the message names none, as after a rebase or a direct push."""
    date: str = ""
    """When it was committed, in ISO 8601."""


@value_class
class PastChange:
    """A merged change, and the note that it became."""

    title: str
    paths: tuple[str, ...] = ()
    """Without the files that hold its note."""
    note: str | None = None
    """None only when it is known to have had none."""
    number: int | None = None
    kind: str | None = None
    """The type or section that the note was filed under, as the project spells it."""
    components: tuple[str, ...] = ()
    """The components or packages that the note's file names apart from its text."""
    section: str = ""
    """The tag or heading that it was published under, which may name an area and no kind."""
    labels: tuple[str, ...] = ()
    """The kinds that its labels name, in lower case."""
    description: str = ""
    """Its opening only."""

    @classmethod
    def from_json(cls, row: dict[str, Any]) -> Self:
        """Undo `asdict` and JSON. A change is stored so, and a new field therefore needs a default."""
        tuples: dict[str, Any] = {key: tuple(value) for key, value in row.items() if isinstance(value, list)}
        return cls(**row | tuples)
