"""Times `relnote` and another program as whole processes that take turns."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

RELNOTE = str(Path(sys.executable).with_name("relnote"))


def timed(command, folder, environment):
    """Run a command, and return the seconds that it took on the clock and on the CPU."""
    started, used = time.perf_counter(), sum(getrusage(RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    assert done.returncode in (0, 1) and done.stdout, done.stderr
    return time.perf_counter() - started, sum(getrusage(RUSAGE_CHILDREN)[:2]) - used


def side_by_side(commands, folder, rounds):
    """Compare the medians of two commands. A first round, which compiles and fills a new cache, is not counted."""
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"XDG_CACHE_HOME": cache, "PYTHONDONTWRITEBYTECODE": "", "RELNOTE_NO_CACHE": ""}
        first, *later = ([timed(command, folder, environment) for command in commands] for _ in range(rounds + 1))
    (ours, our_cpu), (theirs, their_cpu) = (
        map(statistics.median, zip(*runs, strict=True)) for runs in zip(*later, strict=True)
    )
    return (
        f"{ours:.2f} s, {commands[1][0]} {theirs:.2f} s: {ours / theirs:.2f} times its time "
        f"({our_cpu / their_cpu:.2f} times its CPU time; median of {rounds}; the first run took {first[0][0]:.2f} s)"
    )
