"""Notes that a project has already written."""

from dataclasses import field

from bot.model.values import value_class


@value_class
class EarlierNote:
    text: str
    pr: int | None = None
    ids: tuple[str, ...] = ()
    author: str | None = None
    releases: tuple[str, ...] = ()
    """Every release that lists it, the one to cite first. Empty while it has not shipped."""
    kind: str | None = None
    sigs: tuple[str, ...] = ()
    action_required: bool = False
    path: str = field(default="", compare=False)
    """The file that it was read from, if any."""
    is_fragment: bool = field(default=False, compare=False)
    """Whether that file holds this change's note alone, as its author wrote it."""
    ends_after_reference: bool = field(default=False, compare=False)
    """Whether its full stop came after its references, as in "Fix it (#1).", and so is not in `text`."""
    section: str = field(default="", compare=False)
    """The tag or the nearest heading that it was published under, whether or not that names a kind."""
    cited: tuple[int, ...] = field(default=(), compare=False)
    """Every pull request and issue among its references. The App's database keeps neither this nor `section`."""

    @property
    def release(self) -> str | None:
        return self.releases[0] if self.releases else None


@value_class
class Similar:
    note: EarlierNote
    score: float
    """From 0 to 1."""
