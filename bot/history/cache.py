"""What the history asks of a cache. `bot.local.cache` keeps one on disk; this one keeps nothing."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Result = TypeVar("Result")


class Cache:
    def about(self, texts: Iterable[str]) -> "Cache":
        """Return the part of the cache for results that depend on these texts, and on nothing else but the code."""
        return self

    def recall(self, name: str, work_out: Callable[[], Result]) -> Result:
        """Return the result that is kept under this name, or else work it out. It is made of plain values."""
        return work_out()


NO_CACHE = Cache()
