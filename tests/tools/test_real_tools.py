"""Each real tool and relnote get the same files, and agree on the verdict and on the text."""

import os
import random
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.model.pull import ChangedFile, Pull
from bot.model.verdict import Status
from bot.review.verdict import review
from bot.rules.context import Context
from tests.clones import Clone
from tests.notes.projects import CHANGIE, PROJECTS, PYPROJECT, changeset, config_of, drafted_for
from tests.terminal import relnote
from tests.tools.samples import GENERATORS, MARK

pytestmark = pytest.mark.slow

SAMPLES = int(os.environ.get("RELNOTE_TEST_SAMPLES", 20))
# What each project has beyond the usual, and the commands after which the tool has printed or written its changelog.
SET_UPS = {
    "towncrier": (
        {
            "pyproject.toml": PYPROJECT + "issue_pattern = '\\d+'\norphan_prefix = '_'\nsection = [{name='', path=''}]",
            "news/7.bugfix.rst": "Fixed an old fault.\n",
        },
        ["towncrier build --draft --version 1.0"],
    ),
    "changesets": (
        {
            ".changeset/config.json": '{"changelog": "@changesets/cli/changelog", "ignore": ["@acme/demo*"]}',
            "packages/demo/package.json": '{"name": "@acme/demo", "version": "1.0.0"}',
            "packages/site/package.json": '{"name": "site", "private": true}',
        },
        ["changeset version"],
    ),
    "changie": (
        {".changie.yaml": CHANGIE + "projects: [{key: ui, label: UI, changelog: packages/ui/CHANGELOG.md}]"},
        ["changie batch 1.0.0 --project ui --dry-run"],
    ),
    "reno": (
        {"releasenotes/notes/old-aaaaaaaaaaaaaaaa.yaml": "fixes: Fixed an old fault.\n"},
        ["reno lint", "reno report --no-show-source"],
    ),
    "scriv": ({}, ["scriv collect"]),
}


class Project:
    def __init__(self, tool, folder):
        self.tool, self.folder = tool, folder
        files, self.commands = SET_UPS[tool]
        self.config, self.clone = config_of(tool, files=files), Clone(folder)
        self.clone.commit("Start", PROJECTS[tool][1] | files)

    def run(self, command):
        name, *arguments = command.split()
        program = shutil.which(name, path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        if not program:
            pytest.skip(f"{name} is not on the PATH")
        return subprocess.run([program, *arguments], cwd=self.folder, capture_output=True, text=True)

    def published(self, files):
        """Return what the tool publishes with these files, on one line, or None if it refuses them."""
        self.clone.commit("Add notes", files)
        runs = [self.run(command) for command in self.commands]
        written = [path.read_text() for path in self.folder.rglob("CHANGELOG.*")]
        return None if any(run.returncode for run in runs) else " ".join(" ".join([runs[-1].stdout, *written]).split())

    def context(self, path, text):
        return Context(Pull(number=12, files=(ChangedFile(path, "added", text=text),)), self.config)


@pytest.mark.parametrize("seed", range(SAMPLES))
@pytest.mark.parametrize("tool", SET_UPS)
def test_the_check_passes_just_what_the_tool_publishes(tool, seed, tmp_path):
    path, text = GENERATORS[tool](random.Random(seed))
    project = Project(tool, tmp_path)
    published, context = project.published({path: text}), project.context(path, text)
    if "README" in path:  # It holds no note, and the change would be spared as documentation.
        context = replace(context, config=context.config.model_copy(update={"always_ask": True}))
    marks, verdict = set(MARK.findall(published or "")), review(context)
    # An empty changeset is the tool's own way to say that there is no note.
    is_sound = marks or (verdict.status is Status.NONE and published is not None)
    assert verdict.failed == (not is_sound), (path, text, published)
    if marks:
        texts = [" ".join(note.text.split()) for note in context.notes]
        assert all(each in published for each in texts) and set(MARK.findall(" ".join(texts))) == marks, (path, text)


@pytest.mark.parametrize("tool", SET_UPS)
def test_the_tool_publishes_what_relnote_drafted_and_fixed(tool, tmp_path):
    project, files, wanted = Project(tool, tmp_path), {}, []
    texts = ["Fixed `--top`: it no longer stalls.", "Added 'quotes' and a # sign.", "`--all` is **faster**, at last."]
    for number, text in zip((11, None, 13), texts, strict=True):
        pull = Pull(number=number, title="fix: a fault", files=(ChangedFile("packages/ui/src/table.js"),))
        new = drafted_for(text, pull, project.config)
        assert not new.is_refused
        files[new.path] = new.content
        wanted.append(text.rstrip("."))
    rough = drafted_for("add the --max-age flag to teh cache", replace(pull, number=14), project.config)
    [fix] = review(project.context(rough.path, rough.content)).fixes
    published = re.sub("`+", "`", project.published(files | {rough.path: fix.after}))
    assert [text for text in [*wanted, "Added the `--max-age` flag to the cache."] if text not in published] == []


def test_the_releases_of_changesets_pre_mode_need_no_note(tmp_path):
    project = Project("changesets", tmp_path)
    clone = project.clone
    clone.commit("Add the config", {".github/relnote.yml": "preset: changesets"})
    steps = [
        ({".changeset/a.md": changeset("Fixed a crash.")}, "changeset pre enter beta"),
        ({}, "changeset version"),
        ({".changeset/b.md": changeset("Added a pager.", "'@acme/ui': minor")}, "changeset version"),
        ({}, "changeset pre exit"),
        ({}, "changeset version"),
    ]
    for files, command in steps:
        clone.commit("Change the code", {"packages/ui/a.js": str(files), **files})
        assert project.run(command).returncode == 0
        clone.commit(command, {})
        assert relnote("check", "--base", "HEAD~1", folder=tmp_path).returncode == 0, command
    assert "## 1.1.0\n" in (tmp_path / "packages/ui/CHANGELOG.md").read_text()
