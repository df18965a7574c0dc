"""Every benchmark in one run: `python -m tests.benchmarks [NAME]...`."""

import subprocess
import sys
from pathlib import Path

# Each gets a process of its own, so that one's memory is not counted against another.
names = sys.argv[1:] or sorted(it.stem for it in Path(__file__).parent.glob("*.py") if "\ndef run(" in it.read_text())
failed = []
for name in names:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
