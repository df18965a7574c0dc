"""The wording rules: on ordinary notes, on hostile ones at the limit, and under the largest config."""

import json
import statistics
import time
import tracemalloc
from itertools import product

from bot.habits.vocabulary import Vocabulary
from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.notes.note import Note
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.rules.engine import LONGEST_NOTE, check_note

ORDINARY = "kubelet: fix a bug since 1.30 where pods with spec.field{0} set ignore --flag-{0} and recieve no update"
PIECES = [
    *[
        "a",
        "A",
        "aB",
        "a.",
        "a/",
        "a-",
        "a_",
        "a=",
        "a@",
        "a:",
        "a,",
        "(",
        ")",
        "[",
        "]",
        "'",
        '"',
        "“",
        "`",
        "<",
        "<a>",
        "*",
        "-",
        "#",
        "1",
        "1.",
        "\\",
        "&",
        "$",
        "(a)",
        "[a]",
        "a.Also",
    ],
    *["a ", "the ", "teh ", "'a' ", '"a ', "(a ", "[a] ", "<a> ", "`a` ", "- a\n", "a\n\n", " ", "\n", "--a ", "1.30 "],
    *["kubectl get ", "pods ", "Adds a. ", "e.g. ", "AbCd field ", "http://a ", "add a and ", "$ a\n", "](", "w "],
]


def seconds(text, context):
    started = time.process_time()
    check_note(Note(text), context)
    return time.process_time() - started


def slowest(context):
    times = {it: seconds("add " + it * ((LONGEST_NOTE - 5) // len(it)) + "z", context) for it in PIECES}
    piece = max(times, key=times.get)
    return f"{times[piece]:.2f} s ({piece!r} repeated)"


def run():
    notes = [EarlierNote(ORDINARY.format(it)) for it in range(100_000)]
    started = time.process_time()
    Vocabulary(notes)
    taken = time.process_time() - started
    tracemalloc.start()
    Vocabulary(notes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield "Vocabulary of 100,000 generated notes", f"{taken:.2f} s, {peak / 1e6:.0f} MB"

    context = Context(Pull(), load_config(preset="kubernetes"), History(notes[:3000]))
    times = [seconds(ORDINARY.format(it), context) for it in range(201)][1:]
    yield "Fixing a rough note, warm", f"median {statistics.median(times) * 1000:.1f} ms"
    yield f"Slowest of {len(PIECES)} hostile notes of {LONGEST_NOTE:,} characters", slowest(context)

    phrases = [f"{'a ' * count}{last}" for count, last in product(range(29), ["b", "bb"])]
    style = {
        "terms": dict.fromkeys(phrases, "code"),
        "forbidden": dict.fromkeys(phrases, "No."),
        "substitutions": dict.fromkeys(phrases, "c") | {"w": "x " * 30},
    }
    context = Context(Pull(), load_config(json.dumps({"style": style})))
    yield "The same, with phrases of every length in the config", slowest(context)


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
