"""The projects' own tools build a changelog from files that relnote drafted and fixed."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.model.pull import ChangedFile
from bot.origins.creating import new_note
from bot.review.verdict import review
from tests.cases import added
from tests.clones import Clone
from tests.notes.projects import PROJECTS, changeset, pull_to

CHANGESETS = os.environ.get("RELNOTE_TEST_CHANGESETS")
ROUGH = "add the --max-age flag to teh cache"


def drafted_and_fixed(project, folder, path, rough):
    """Commit the project with one fragment that relnote drafted, and one that it fixed."""
    code = ChangedFile("packages/ui/src/table.js")
    context = pull_to(project, code, title="Fix a crash when --top is zero")
    new = new_note(review(context).draft.text, context.pull, context.config)
    [fix] = review(replace(context, pull=replace(context.pull, files=(added(path, rough),)))).fixes
    Clone(folder).commit("Add notes", PROJECTS[project][1] | {new.path: new.content, path: fix.after})


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_towncrier(tmp_path):
    drafted_and_fixed("towncrier", tmp_path, "news/13.feature.rst", ROUGH)
    run(sys.executable, "-m", "towncrier", "build", "--yes", "--version", "1.0", folder=tmp_path)
    news = (tmp_path / "NEWS.rst").read_text()
    assert "Features\n--------\n\n- Added the ``--max-age`` flag to the cache. (#13)" in news
    assert "Fixes\n-----\n\n- Fixed a crash when ``--top`` is zero. (#12)" in news


@pytest.mark.slow
@pytest.mark.skipif(not CHANGESETS, reason="RELNOTE_TEST_CHANGESETS does not name the changeset command")
def test_changesets(tmp_path):
    drafted_and_fixed("changesets", tmp_path, ".changeset/age.md", changeset(ROUGH, "'@acme/core': minor"))
    run(CHANGESETS, "version", folder=tmp_path)
    core, ui = ((tmp_path / "packages" / name / "CHANGELOG.md").read_text() for name in ("core", "ui"))
    assert "## 1.1.0" in core and "Added the `--max-age` flag to the cache." in core
    assert "## 1.0.1" in ui and "Fixed a crash when `--top` is zero." in ui
