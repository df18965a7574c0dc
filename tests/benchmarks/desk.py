"""How quickly the desk opens and answers, in Chromium, with a release of 2,000 changes."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.browser import open_page
from tests.desk.projects import project
from tests.desk.serving import Person, served

CHANGES = 2_000
VERBS = ("Added", "Fixed", "Removed", "Changed", "add")


def large_project(folder):
    """Of every ten changes, one has no note, one needs none, and two have a note with a slip."""
    clone, commands = project(folder, notes={}), []
    for number in range(1, CHANGES):
        note = "NONE" if number % 10 == 1 else f"{VERBS[number % 5]} the `--limit-{number}` flag of the server."
        block = f"\n\n```release-note\n{note}\n```" if number % 10 else ""
        message, code = f"Add limit {number} to the server (#{number}){block}", f"limit = {number}\n"
        parent = "from refs/heads/main^0\n" if number == 1 else ""
        commands.append(
            f"commit refs/heads/main\ncommitter dev <dev@example.com> {2_000_000_000 + 60 * number} +0000\n"
            f"data {len(message)}\n{message}\n{parent}M 644 inline main.py\ndata {len(code)}\n{code}\n"
        )
    subprocess.run(["git", "fast-import", "--quiet"], input="".join(commands).encode(), cwd=clone.root, check=True)
    clone.git("reset", "-q", "--hard")
    return clone


def seconds(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def run():
    with tempfile.TemporaryDirectory() as folder, open_page() as page:
        clone, started = large_project(Path(folder)), time.perf_counter()
        with served(clone.root) as address:
            editor = Person(page, address)
            yield f"Opening the desk with {CHANGES:,} changes", f"{time.perf_counter() - started:.1f} s"
            for what, key in [("Going to the next entry", "j"), ("Leaving one out", "x"), ("Moving one down", "J")]:
                yield what, f"{statistics.median(seconds(editor.press, key) for _ in range(9)):.2f} s"
            editor.press("S")
            maps = clone.maps.read_text().count("\n---\n")
            yield f"Leaving one out, with {maps} maps", f"{seconds(editor.press, 'x'):.2f} s"


if __name__ == "__main__":
    for what, figure in run():
        print(f"{what}: {figure}")
