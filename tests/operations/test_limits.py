"""Hostile input takes work in step with its size, and fits under a memory cap at the stated limits."""

import os
import sys

import pytest

from tests.operations.capped import KINDS, MEMORY_BYTES, calls, capped_process, cost

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="The cap is Linux's")]

SMALL_BYTES = 4_000
SHAPES = [(kind, name) for kind in KINDS for name in KINDS[kind].shapes]


@pytest.fixture(scope="module")
def process():
    with capped_process() as pool:
        for kind in KINDS:
            # What is loaded on first use would hide a small input's growth.
            pool.submit(calls, kind, next(iter(KINDS[kind].shapes)), 200).result()
        yield pool


@pytest.mark.parametrize(("kind", "name"), SHAPES)
def test_twice_the_input_is_about_twice_the_work(process, kind, name):
    opening, piece, ending = (len(part.encode()) for part in KINDS[kind].shapes[name])
    pieces = max(1, SMALL_BYTES // piece)
    sizes = (opening + count * piece + ending for count in (pieces, 2 * pieces))
    small, large = (process.submit(calls, kind, name, size).result() for size in sizes)
    assert large < 2.2 * small


@pytest.mark.skipif(not os.environ.get("RELNOTE_TEST_FULL_SOAK"), reason="RELNOTE_TEST_FULL_SOAK is not set")
@pytest.mark.parametrize(("kind", "name"), SHAPES)
def test_input_at_its_limit_fits_under_the_cap(process, kind, name):
    # Changelogs of very many lines take minutes together, so the benchmark `hostile` reads those at their limit.
    share = 1 / 100 if kind == "changelog" and "\n" in KINDS[kind].shapes[name][1] else 1
    assert process.submit(cost, kind, name, share).result().peak_bytes < MEMORY_BYTES
