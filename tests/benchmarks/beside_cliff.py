"""`relnote changelog` beside git-cliff, each with no options but the range, as whole processes taking turns.

RELNOTE_CLONE names a checkout, which is only read. RELNOTE_RANGE is `FROM..TO`; its default is for a clone of
prometheus/alertmanager.
"""

import os
import shutil

from tests.benchmarks.timing import RELNOTE, side_by_side


def run():
    clone, span = os.environ.get("RELNOTE_CLONE"), os.environ.get("RELNOTE_RANGE", "v0.31.0..v0.34.0~1")
    if not clone or not shutil.which("git-cliff"):
        yield "Beside git-cliff", "skipped: it needs RELNOTE_CLONE, and git-cliff on PATH"
        return
    start, _, end = span.partition("..")
    ours = [RELNOTE, "changelog", "--from", start, "--to", end]
    yield f"{span}, from the second run on", side_by_side([ours, ["git-cliff", span]], clone, 15)
    yield "The same with --titles", side_by_side([[*ours, "--titles"], ["git-cliff", span]], clone, 15)


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
