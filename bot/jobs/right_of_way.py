"""Webhooks go first: GitHub gives up on a slow answer, while a job can wait a moment."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_YIELD_SECONDS = 0.05


class RightOfWay:
    """Jobs and webhooks compete for the interpreter, and on SQLite for the one write lock, and neither is fair."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._takers = 0

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._changed:
            self._takers += 1
        try:
            yield
        finally:
            with self._changed:
                self._takers -= 1
                if not self._takers:
                    self._changed.notify_all()

    def give(self) -> None:
        """Block the thread while a webhook is being answered; briefly, so that a flood cannot stop the jobs."""
        with self._changed:
            self._changed.wait_for(lambda: not self._takers, _LONGEST_YIELD_SECONDS)
