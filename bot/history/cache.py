"""What the history asks of a cache. `bot.local.cache` keeps one on disk; this one keeps nothing."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

Result = TypeVar("Result")


def as_it_is(value: Any) -> Any:
    return value


class Cache:
    def about(self, texts: Iterable[str]) -> "Cache":
        """The part of the cache for results that depend on these texts, and on nothing else but the code."""
        return self

    def recall(
        self,
        name: str,
        work_out: Callable[[], Result],
        to_json: Callable[[Result], Any] = as_it_is,
        from_json: Callable[[Any], Result] = as_it_is,
    ) -> Result:
        """The result that is kept under this name, or else a new one. `from_json` must undo `to_json`."""
        return work_out()

    def recall_folder(self, name: str, fill: Callable[[str], object], load: Callable[[str], Result]) -> Result | None:
        """The same for files that `fill` writes in a folder and `load` opens. None if there is no room for files."""
        return None


NO_CACHE = Cache()
