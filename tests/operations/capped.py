"""Reading hostile input in a process that dies if it takes too much memory, or never ends. Linux only."""

import cProfile
import multiprocessing
import re
import resource
import signal
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.changelog.document import MOST_LINES
from bot.history.changelogs import read_changelog
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, CHANGELOG_BYTES, CONFIG_BYTES
from tests import hostile
from tests.history.hostile import CHANGELOGS

MEMORY_BYTES = 250 * 2**20
_RUNAWAY_CPU_SECONDS = 300


class Kind(NamedTuple):
    shapes: dict[str, tuple[str, ...]]
    limit: int
    read: Callable[[str], object]


# A comment without a command is not parsed at all.
_COMMENTS = {
    name: (opening if "/release-note" in opening + piece else f"/release-note-edit\n{opening}", piece, ending)
    for name, (opening, piece, ending) in hostile.BODIES.items()
}
KINDS = {
    "body": Kind(hostile.BODIES, BODY_BYTES, hostile.review_as_body),
    "comment": Kind(_COMMENTS, BODY_BYTES, hostile.read_as_comment),
    "config": Kind(hostile.CONFIGS, CONFIG_BYTES, hostile.load_and_use),
    "changelog": Kind({name: (*shape, "") for name, shape in CHANGELOGS.items()}, CHANGELOG_BYTES, read_changelog),
}


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int
    """Resident, for the whole process."""


def capped_process():
    """Submit `cost` or `calls` to it. Past the cap they raise MemoryError."""
    cap = (resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), resource.setrlimit, cap)


def cost(kind, name, share):
    """Of reading this share of the limit."""
    shapes, limit, _ = KINDS[kind]
    opening, piece, _ = shapes[name]
    if kind == "changelog" and "\n" in piece:
        # With more lines than this, it would be refused unread.
        limit = min(limit, (MOST_LINES - opening.count("\n")) // piece.count("\n") * len(piece))
    Path("/proc/self/clear_refs").write_text("5")  # Forget the peak so far.
    started = time.process_time()
    _read(kind, name, int(limit * share))
    seconds = time.process_time() - started
    return Cost(seconds, int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024)


def calls(kind, name, size):
    """A measure of work that no busy machine can sway. It cannot see inside a regular expression."""
    with cProfile.Profile() as profile:
        _read(kind, name, size)
    return sum(entry.callcount for entry in profile.getstats())


def _read(kind, name, size):
    shapes, _, read = KINDS[kind]
    signal.setitimer(signal.ITIMER_PROF, _RUNAWAY_CPU_SECONDS)
    with suppress(UserError):
        read(hostile.filled(shapes[name], size))
