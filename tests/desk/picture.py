"""`python -m tests.desk.picture FILE`: photograph `relnote edit` on an invented project. Needs Chromium."""

import sys
import tempfile
from pathlib import Path

from tests.browser import open_page
from tests.desk.projects import project
from tests.desk.serving import Person, served

CHANGES = [
    ("Resume uploads", "Added resumable uploads, which go on where a lost connection left off."),
    ("Limit how often an upload is retried", "add `--max-retries` to limit how often an upload is retried"),
    ("Add a dark theme to the status page", None),
    ("Raise the default timeout", "Changed the default `--timeout` from 10 to 30 seconds."),
    ("Close the journal on exit", "Fixed a hang on exit while an upload was running."),
    ("Close the journal on SIGTERM too", "Fixed a hang on SIGTERM."),
    ("Escape names in the listing", "Fixed the listing of files whose names have a quote."),
    ("Drop the v1 protocol", "Removed the v1 protocol, which was deprecated in 0.8."),
    ("Fix the progress bar for empty files", None),
    ("Tidy the test helpers", "NONE"),
    ("Read the key from a file", "Added `--key-file`, which keeps the key out of the process list."),
]


def photograph(path):
    with tempfile.TemporaryDirectory() as folder:
        clone = project(Path(folder), notes={})
        for number, (title, note) in enumerate(CHANGES, 101):
            block = f"\n\n```release-note\n{note}\n```" if note else ""
            clone.commit(f"{title} (#{number}){block}", {"main.py": f"version = {number}\n"})
        size = {"viewport": {"width": 1180, "height": 880}, "device_scale_factor": 1.5}
        with served(clone.root, "--date", "2031-02-03") as address, open_page(**size) as page:
            editor = Person(page, address)
            editor.click("Merge", on="SIGTERM")
            editor.click("Merge into this entry", on="hang on exit")
            page.reload()
            editor.choose("hang on exit")
            page.screenshot(path=path)


if __name__ == "__main__":
    photograph(*sys.argv[1:])
