"""Every benchmark in one run: `python -m tests.benchmarks [NAME]...`. Linux only."""

import os
import platform
import shutil
import subprocess
import sys
import time
from pathlib import Path

NEEDS = {
    "vale on PATH, to compare `relnote check` with": shutil.which("vale"),
    "git-cliff on PATH, to compare `relnote changelog` with": shutil.which("git-cliff"),
    "RELNOTE_CLONE, a checkout to write a changelog for": os.environ.get("RELNOTE_CLONE"),
    "npm on PATH, to install Probot in a temporary folder": shutil.which("npm"),
    "RELNOTE_TEST_POSTGRES_URL, for PostgreSQL: see .ci/postgres": os.environ.get("RELNOTE_TEST_POSTGRES_URL"),
    "RELNOTE_CORPUS, for real pull requests and changelogs": os.environ.get("RELNOTE_CORPUS"),
}

known = sorted(it.stem for it in Path(__file__).parent.glob("*.py") if "\ndef run(" in it.read_text())
names = sys.argv[1:] or known
if not set(names) <= set(known):
    sys.exit(f"usage: python -m tests.benchmarks [NAME]...\nThe names are {', '.join(known)}.")

print(f"Python {platform.python_version()} on {os.cpu_count()} {platform.machine()} cores")
for need in (need for need, found in NEEDS.items() if not found):
    print(f"Some figures are left out for want of {need}")
failed = []
for name in names:
    print(f"\n== {name} (load average {os.getloadavg()[0]:.1f})", flush=True)
    started = time.monotonic()
    # Each gets a process of its own, so that one's memory is not counted against another.
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]).returncode:
        failed.append(name)
    print(f"({time.monotonic() - started:.0f} s)", flush=True)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
