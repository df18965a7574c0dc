"""A commit, as git and GitHub both give it."""

from bot.model.values import value_class


@value_class
class Commit:
    sha: str
    message: str = ""
    parents: tuple[str, ...] = ()
    date: str = ""
    """When it was committed, in ISO 8601."""
    author: str = ""
    """A name, which need not be a login."""
    merged_by: str = ""
    """The SHA of the merge that brought it into a range. Empty if it is on the branch's own line."""
    email: str = ""
    is_rewritten: bool = False
    """It was committed later than it was written, as a rebase does."""

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()

    @property
    def is_merge(self) -> bool:
        return len(self.parents) > 1
