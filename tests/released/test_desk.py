"""An editor's work at the desk of 0.2.0 is kept. See `samples` for how it was made."""

import json

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser import needs_chromium, open_page
from tests.clones import Clone
from tests.released.samples import STORED, read_sample
from tests.terminal import relnote

MAPS = STORED / "0.2.0/relnote-maps.yaml"


@pytest.fixture
def clone(tmp_path, monkeypatch):
    # The work on a direct commit is stored under its hash.
    for name in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
        monkeypatch.setenv(name, "2021-04-03T00:00:00Z")
    sample = yaml.safe_load(read_sample("0.2.0/desk.yml"))
    clone = Clone(tmp_path / "widgets")
    clone.commit("Start", sample["files"])
    clone.git("tag", "v1.0.0")
    clone.git("remote", "add", "origin", "https://github.com/acme/widgets.git")
    for message in sample["commits"]:
        clone.commit(message, {"main.py": message})
    return clone


def test_the_saved_maps_reach_the_changelog(clone):
    printed = relnote("changelog", "--from", "v1.0.0", "--maps", MAPS, "--fix", folder=clone.root).stdout
    entries = [line.partition(" ([#")[0].strip() for line in printed.splitlines() if line.startswith(("-", " "))]
    assert sorted(entries) == [
        "- Added a cache.",
        "- Added a dark theme.",
        "- Added a limit on uploads.",
        "- Added a pager.",
        '- Fixed a "hang" on exit: see #123, <b>é</b> \\ 🙂.',
        "- Fixed a leak.",
        "- Removed the old parser.",
        "- fixed the ID",
        "It was rare.",
    ]


@needs_chromium
@pytest.mark.slow
def test_the_page_goes_on_from_the_work_in_browser_storage(clone, tmp_path):
    audit = relnote("audit", "--from", "v1.0.0", "--format", "html", "--maps", "given.yaml", folder=clone.root)
    (tmp_path / "audit.html").write_text(audit.stdout, encoding="utf-8")
    work = json.loads(read_sample("0.2.0/browser-storage.json"))
    with open_page() as page:
        page.goto((tmp_path / "audit.html").as_uri())
        page.evaluate("work => Object.assign(localStorage, work)", work)
        page.reload()
        expect(page.locator(".if-read:visible")).to_have_count(2)
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(tmp_path / "work.yaml")
    command = ("changelog", "--from", "v1.0.0", "--fix", "--maps")
    rescued = relnote(*command, "given.yaml", "--maps", tmp_path / "work.yaml", folder=clone.root)
    assert rescued.stdout == relnote(*command, MAPS, folder=clone.root).stdout and "warning" not in rescued.stderr
