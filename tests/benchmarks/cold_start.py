"""`relnote check` beside Vale, as whole processes taking turns.

It is timed on one body, on that body with Kubernetes' changelogs as history, and on the v1.37 bodies as a batch.
The first round is not counted: it compiles the bytecode, and fills a new cache where there is a history.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path

from bot.settings.shipped import DATA
from tests.benchmarks.timing import RELNOTE, side_by_side

VALE_CONFIG = "StylesPath = styles\nMinAlertLevel = suggestion\n\n[*.md]\nBasedOnStyles = Vale, Notes\n"
TENSE_RULE = (
    "extends: existence\nmessage: Use the past tense.\nlevel: warning\nscope: raw\n"
    "raw: ['(?m)^(Add|Fix|Remove|Update|Promote|Deprecate)(s|es)?\\b']\n"
)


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
        yield "One body, cold", side_by_side([[*ours, "body.md"], ["vale", "body.md"]], folder, 25)
        yield "The same with no preset", side_by_side([[RELNOTE, "check", "body.md"], ["vale", "body.md"]], folder, 25)

        if "RELNOTE_CORPUS" not in os.environ:
            yield "A history, and a batch", "skipped: RELNOTE_CORPUS is not set"
            return
        history = Path(os.environ["RELNOTE_CORPUS"], "history/kubernetes").resolve()
        commands = [[*ours, "--history", str(history), "body.md"], ["vale", "body.md"]]
        yield "The same with a history, from the second run on", side_by_side(commands, folder, 15)

        batch = Path(os.environ["RELNOTE_CORPUS"], "pulls-kubernetes-1.37.jsonl").resolve()
        bodies = [json.loads(line)["body"] or "" for line in batch.read_bytes().splitlines()]
        (folder / "bodies").mkdir()
        for index, body in enumerate(bodies):
            (folder / f"bodies/{index}.md").write_bytes(body.encode())
        commands = [[*ours, "--batch", str(batch)], ["vale", "bodies"]]
        yield f"{len(bodies)} bodies as a batch, no history", side_by_side(commands, folder, 9)


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
