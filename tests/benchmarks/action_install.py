"""The Action's install step beside a full install, taking turns with a warm package cache. It needs a package index.

The installed size is that of the files in the full install's site-packages, with bytecode, less pip and setuptools.
"""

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
TOOLS = ("pip", "setuptools", "pkg_resources", "_distutils_hack")
FULL = '"$PYTHON" -m venv "$RUNNER_TEMP/all"; "$RUNNER_TEMP/all/bin/pip" install -q -c requirements.txt .'


def size_in(folder):
    packages = [it for it in folder.glob("all/lib/*/site-packages/*") if not it.name.startswith(TOOLS)]
    return sum(file.stat().st_size for it in packages for file in (it, *it.rglob("*")) if file.is_file())


def install(script, variables):
    """The seconds that the script takes, and the bytes that a full install leaves."""
    with tempfile.TemporaryDirectory() as folder:
        runner = {"RUNNER_TEMP": folder, "GITHUB_ACTION_PATH": str(ROOT), "PYTHON": str(Path(sys.executable).resolve())}
        started = time.perf_counter()
        environment = os.environ | variables | runner
        subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=environment, cwd=ROOT, check=True)
        return time.perf_counter() - started, size_in(Path(folder))


def run():
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    step = next(step for step in steps if step["id"] == "install")
    # The first round only warms the cache.
    rounds = [[install(script, step["env"]) for script in (step["run"], FULL)] for _ in range(ROUNDS + 1)][1:]
    ours, full = (statistics.mean(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
    _, (_, size) = rounds[-1]
    yield "Installed size", f"{size / 2**20:.0f} MB"
    yield "The Action's install step", f"{ours:.1f} s, a full install {full:.1f} s: {ours / full:.2f} of its time"


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
