"""Changes that a project has already merged."""

from bot.model.values import value_class


@value_class
class PastChange:
    """A merged change, and the note that it became. The App stores it as JSON, so a new field needs a default."""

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
