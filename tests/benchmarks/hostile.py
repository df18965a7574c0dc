"""Awkward bodies, comments and configs at their limits: the time there, and its growth from a quarter of the size."""

import time
import tracemalloc
from contextlib import suppress

from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, CONFIG_BYTES
from tests.hostile import BODIES, CONFIGS, filled, load_and_use, read_as_comment, review_as_body

KINDS = {
    "body": (BODIES, BODY_BYTES, review_as_body),
    "comment": (BODIES, BODY_BYTES, read_as_comment),
    "config": (CONFIGS, CONFIG_BYTES, load_and_use),
}


def seconds(work, text):
    started = time.process_time()
    with suppress(UserError):
        work(text)
    return time.process_time() - started


def run():
    for kind, (shapes, limit, work) in KINDS.items():
        work("")
        times = {name: seconds(work, filled(shape, limit)) for name, shape in shapes.items()}
        slowest = sorted(times, key=times.get, reverse=True)
        growth = max(times[name] / seconds(work, filled(shapes[name], limit // 4)) for name in slowest[:5])
        tracemalloc.start()
        seconds(work, filled(shapes[slowest[0]], limit))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield (
            f"Slowest of {len(shapes)} hostile shapes of a {kind}, at its limit ({slowest[0]})",
            f"{times[slowest[0]]:.2f} s, {peak / 1e6:.0f} MB; the five slowest take at most {growth:.1f} times "
            "as long as at a quarter of the size",
        )


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
