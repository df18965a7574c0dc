"""Gets webhooks answered in time: jobs wait for them, and a database that hangs gets them refused."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy.exc import SQLAlchemyError

_THREADS = 2
_LONGEST_YIELD_SECONDS = 0.05

Result = TypeVar("Result")


class DatabaseDown(Exception):
    pass


class TimedDatabaseCalls:
    """Runs database calls with a time limit, and raises `DatabaseDown` when one fails or takes too long.

    They run on threads of their own, because no driver's timeout covers a database that has frozen in mid-answer.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._threads = ThreadPoolExecutor(_THREADS, "database")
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


class WebhookPriority:
    """Makes jobs wait while a webhook is being answered.

    Both compete for the interpreter, and on SQLite for the one write lock, and neither of those is shared fairly.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._answering = 0

    @contextmanager
    def answering(self) -> Iterator[None]:
        with self._changed:
            self._answering += 1
        try:
            yield
        finally:
            with self._changed:
                self._answering -= 1
                if not self._answering:
                    self._changed.notify_all()

    def wait_for_webhooks(self) -> None:
        """Block while a webhook is being answered, but only briefly, so that a flood cannot stop the jobs."""
        with self._changed:
            self._changed.wait_for(lambda: not self._answering, _LONGEST_YIELD_SECONDS)
