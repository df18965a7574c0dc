"""Reviews against histories of growing size: the time to load and index, a warm review, and memory.

Larger histories are copies of the smallest under new numbers and releases, with every identifier renamed, so that
the vocabulary grows as a real one does. Each size is measured in a new process, from Markdown files.
"""

import json
import multiprocessing
import os
import random
import re
import resource
import statistics
import string
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from bot.habits.project import with_habits_learnt
from bot.history.changelogs import read_changelog
from bot.local.history_files import read_named
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.model.pull import Pull
from bot.review.verdict import review
from bot.rules.catalog import load_config
from bot.rules.context import Context
from tests.history.hostile import CHANGELOGS, filled

IDENTIFIER = re.compile(r"--[a-z][\w-]+|\b[A-Za-z][a-z]+(?:[A-Z_]\w+)")
NOTES_IN_A_RELEASE = 400
UNRELEASED = 300


def generated():
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(6_000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]

    def note():
        first, second, *rest = chance.choices(words, weights, k=chance.randint(10, 40))
        return f"{chance.choice(['Added', 'Fixed', 'Removed'])} the `--{first}-{second}` flag {' '.join(rest)}."

    return [note() for _ in range(8_000)], [f"```release-note\n{note()}\n```" for _ in range(200)]


def real(corpus):
    lines = (corpus / "pulls-kubernetes-1.37.jsonl").read_text().split("\n")
    texts = [note.text for note in read_named([corpus / "history/kubernetes"]).history.notes]
    return texts, [json.loads(line)["body"] for line in lines if line]


def write_changelogs(folder, texts, size):
    for first in range(0, size, NOTES_IN_A_RELEASE):
        entries = [f"## v1.{(size - first) // NOTES_IN_A_RELEASE}.0"]
        for at in range(first, min(size, first + NOTES_IN_A_RELEASE)):
            copy, index = divmod(at, len(texts))
            text = IDENTIFIER.sub(rf"\g<0>{string.ascii_lowercase[copy] * 2}", texts[index]) if copy else texts[index]
            entries.append(f"- {text} (#{1_000_000 + at}, @author{at % 900}) [SIG Node]".replace("\n", "\n  "))
        if not first:
            entries[0], entries[UNRELEASED] = "## Unreleased", entries[0] + "\n" + entries[UNRELEASED]
        (folder / f"part-{first}.md").write_text("\n".join(entries))


def peak_megabytes():
    """Linux carries `ru_maxrss` over from the parent process, so its own record is preferred."""
    with suppress(OSError):
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def timed(work, *arguments):
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def measure(folder, bodies):
    history, reading = timed(lambda: read_named([folder]).history)
    _, indexing = timed(lambda: with_habits_learnt(history.warmed()))
    config = load_config(preset="kubernetes")
    for _ in range(2):
        times = [timed(review, Context(Pull(body), config, history))[1] for body in bodies]
    return len(history.notes), reading, indexing, statistics.quantiles(times, n=20)[-1] * 1000, peak_megabytes()


def measure_hostile(name, size):
    text = filled(CHANGELOGS[name], size)
    started = time.process_time()
    with suppress(UserError):
        read_changelog(text)
    return time.process_time() - started, peak_megabytes()


def in_new_process(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def run():
    corpus = os.environ.get("RELNOTE_CORPUS")
    texts, bodies = real(Path(corpus)) if corpus else generated()
    smallest = None
    for size in (len(texts), 10 * len(texts), 100_000):
        with tempfile.TemporaryDirectory() as folder:
            write_changelogs(Path(folder), texts, size)
            count, reading, indexing, p95, peak = in_new_process(measure, Path(folder), bodies)
        smallest = smallest or p95
        yield (
            f"History of {count:,} {'Kubernetes' if corpus else 'generated'} notes",
            f"read in {reading:.1f} s, indexed in {indexing:.1f} s ({indexing / count * 1e6:.0f} µs a note), "
            f"warm review p95 {p95:.1f} ms ({p95 / smallest:.1f} times the smallest), peak {peak:.0f} MB",
        )
    yield from hostile()


def hostile():
    """Shapes with more lines than the limit allows are refused at full size, and so are not among the slowest."""
    within = [name for name, (_, piece) in CHANGELOGS.items() if len(piece) > 42 * piece.count("\n")]
    slowest = max(within, key=lambda name: measure_hostile(name, CHANGELOG_BYTES // 100)[0])
    for name in (slowest, "one long line"):
        quarter, _ = in_new_process(measure_hostile, name, CHANGELOG_BYTES // 4)
        full, peak = in_new_process(measure_hostile, name, CHANGELOG_BYTES)
        yield (
            f"Hostile changelog of 20 MB ({name}{f', slowest of {len(within)} shapes' * (name == slowest)})",
            f"{full:.1f} s, {full / quarter:.1f} times as long as at a quarter of the size; peak {peak:.0f} MB",
        )


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}", flush=True)
