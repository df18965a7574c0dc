"""`relnote check` beside Vale, as whole processes taking turns: one body, and the v1.37 bodies as a batch."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.settings.shipped import DATA

RELNOTE = str(Path(sys.executable).with_name("relnote"))
VALE_CONFIG = "StylesPath = styles\nMinAlertLevel = suggestion\n\n[*.md]\nBasedOnStyles = Vale, Notes\n"
TENSE_RULE = (
    "extends: existence\nmessage: Use the past tense.\nlevel: warning\nscope: raw\n"
    "raw: ['(?m)^(Add|Fix|Remove|Update|Promote|Deprecate)(s|es)?\\b']\n"
)


def side_by_side(commands, folder, rounds):
    times = [[] for _ in commands]
    for _ in range(rounds + 1):
        for command, taken in zip(commands, times, strict=True):
            started = time.perf_counter()
            done = subprocess.run(command, cwd=folder, capture_output=True)
            taken.append(time.perf_counter() - started)
            assert done.returncode in (0, 1) and done.stdout, done.stderr
    ours, vale = (statistics.median(taken[1:]) for taken in times)
    return f"{ours:.2f} s, Vale {vale:.2f} s: {ours / vale:.2f} times Vale's (median of {rounds})"


def run():
    if not shutil.which("vale"):
        yield "Beside Vale", "skipped: vale is not on PATH"
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "styles/Notes").mkdir(parents=True)
        (folder / "styles/Notes/Tense.yml").write_text(TENSE_RULE)
        (folder / ".vale.ini").write_text(VALE_CONFIG)
        shutil.copy(DATA / "example-pr.md", folder / "body.md")
        ours = [RELNOTE, "check", "--preset", "kubernetes"]
        yield "One body, cold", side_by_side([[*ours, "body.md"], ["vale", "body.md"]], folder, 15)

        if "RELNOTE_CORPUS" not in os.environ:
            yield "A batch", "skipped: RELNOTE_CORPUS is not set"
            return
        batch = Path(os.environ["RELNOTE_CORPUS"], "pulls-kubernetes-1.37.jsonl").resolve()
        bodies = [json.loads(line)["body"] or "" for line in batch.read_bytes().splitlines()]
        (folder / "bodies").mkdir()
        for index, body in enumerate(bodies):
            (folder / f"bodies/{index}.md").write_bytes(body.encode())
        commands = [[*ours, "--batch", str(batch)], ["vale", "bodies"]]
        yield f"{len(bodies)} bodies as a batch, no history", side_by_side(commands, folder, 5)


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
