"""Spreads pure work over the machine's cores."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from threading import Thread
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_CHUNK = 8
_ITEMS_FOR_A_PROCESS = 50
_work: Callable[[Any], Any]


def map_on_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Yield `work(item)` for each item, in order. Only on Linux, where forking is safe, are several cores used."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    processes = min(cores, len(items) // _ITEMS_FOR_A_PROCESS)
    if processes < 2:
        yield from map(work, items)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # The first few load the indexes and word lists, which the processes then inherit.
    yield from map(work, items[:_CHUNK])
    with ProcessPoolExecutor(processes, get_context("fork"), _start, (work,)) as pool:
        yield from pool.map(_run, items[_CHUNK:], chunksize=_CHUNK)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports it, once.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this process if its parent is killed. It would otherwise wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(item: Any) -> Any:
    return _work(item)
