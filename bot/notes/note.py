"""One note, as the rules see it."""

from dataclasses import dataclass
from functools import cached_property

from bot.notes.markdown import Source


@dataclass(frozen=True)
class Note:
    text: str
    type: str | None = None
    """The type on its fence, in dialects that put one there."""

    @cached_property
    def source(self) -> Source:
        return Source(self.text)
