"""The Action's install step beside a full install, taking turns with a warm package cache. It needs a package index."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from tests.harness import ROOT

ROUNDS = 2
FULL = '"$PYTHON" -m venv "$RUNNER_TEMP/all"; "$RUNNER_TEMP/all/bin/pip" install -q -c requirements.txt .'


def seconds_for(script, variables):
    with tempfile.TemporaryDirectory() as folder:
        runner = {"RUNNER_TEMP": folder, "GITHUB_ACTION_PATH": str(ROOT), "PYTHON": str(Path(sys.executable).resolve())}
        started = time.perf_counter()
        environment = os.environ | variables | runner
        subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=environment, cwd=ROOT, check=True)
        return time.perf_counter() - started


def run():
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    step = next(step for step in steps if step["id"] == "install")
    # The first round only warms the cache.
    rounds = [[seconds_for(script, step["env"]) for script in (step["run"], FULL)] for _ in range(ROUNDS + 1)][1:]
    ours, full = (statistics.mean(times) for times in zip(*rounds, strict=True))
    yield "The Action's install step", f"{ours:.1f} s, a full install {full:.1f} s: {ours / full:.2f} of its time"


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
