"""Answering webhooks in time: ahead of the jobs, and with a refusal when the database hangs."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy.exc import SQLAlchemyError

_THREADS = 2

Result = TypeVar("Result")


class DatabaseDown(Exception):
    pass


class Door:
    """On threads of its own, because no driver's timeout covers a database that has frozen in mid-answer."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._threads = ThreadPoolExecutor(_THREADS, "door")
        self._hanging: set[Future[Any]] = set()

    def ask(self, action: Callable[[], Result]) -> Result:
        if len(self._hanging) >= _THREADS:
            # If each caller waited its turn, a few deliveries a second would use up the server's threads.
            raise DatabaseDown("earlier calls are still unanswered")
        answer = self._threads.submit(action)
        try:
            return answer.result(self._seconds)
        except TimeoutError:
            if not answer.cancel():
                self._hanging.add(answer)
                answer.add_done_callback(self._hanging.discard)
            raise DatabaseDown(f"no answer in {self._seconds} s") from None
        except SQLAlchemyError as error:
            raise DatabaseDown(first_line(error)) from None


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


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
