"""The manual is true: its commands run, its configs load, and its links and tables match the product."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import click
import pytest
import requests

from bot import api
from bot.cli.main import SUBCOMMANDS, main
from bot.rules.catalog import load_config
from bot.settings.config import Config
from bot.settings.shipped import EVENT_REASONS, PERMISSION_REASONS, app_manifest
from tests.clones import Clone
from tests.demo import CHANGELOG, open_example
from tests.harness import ROOT, isolated_environment
from tests.registering import NO_APP, confirm, page_of
from tests.terminal import relnote

PAGES = {path.name: path for path in [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]}
PATH = f"{Path(sys.executable).parent}:/usr/bin:/bin"


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(rf"^ *```{language}\n(.*?)^ *```$", text_of(page), re.MULTILINE | re.DOTALL)
    return [textwrap.dedent(block) for block in found]


def commands(page, language="sh"):
    """Commands in `sh` blocks run in any folder, and those in `shell` blocks in a clone of the reader's project."""
    return [line for block in blocks(page, language) for line in block.splitlines()]


@pytest.fixture
def clone(tmp_path):
    project = Clone(tmp_path / "project")
    project.commit("Start", {"CHANGELOG.md": CHANGELOG.replace("v1.0.0", "v1.1.0")})
    project.git("tag", "v1.1.0")
    project.commit("Add a pager (#2)\n\n```release-note\nAdded a pager.\n```", {"pager.py": "pass\n"})
    return project.root


# Those two are stories, told below.
@pytest.mark.parametrize("page", [it for it in PAGES if commands(it) and it not in ("README.md", "hosting.md")])
def test_each_command_runs(page, deploy, github, tmp_path):
    app = deploy()
    repo = open_example(app).repo
    repo.tag("v1.1.0")
    repo.open_pull("```release-note\nFixed a crash on an empty queue.\n```").merge()
    shutil.copytree(ROOT / "config", tmp_path / "config")
    (tmp_path / "CHANGELOG.md").write_text(CHANGELOG)
    (tmp_path / "proposed.yml").write_text(blocks("migrating.md", "yaml")[0])
    (tmp_path / "pulls.jsonl").write_text(blocks("cli.md", "json")[0].replace("Notes to come", "/release-note-none"))
    environment = app.environment(PATH=PATH, **github.cli_environment())
    for command in commands(page):
        line = ["bash", "-c", command.replace("OWNER/REPO", repo.full_name)]
        done = subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"


@pytest.mark.slow
@pytest.mark.parametrize("page", [it for it in PAGES if commands(it, "shell")])
def test_each_command_runs_in_a_clone(page, clone, tmp_path):
    (tmp_path / ".venv").symlink_to(Path(sys.executable).parent.parent)
    environment = isolated_environment(tmp_path) | {"PATH": PATH}
    for command in commands(page, "shell"):
        folder = tmp_path if "YOUR-CLONE" in command else clone
        # Less the README's set-up, which .ci/run does too.
        line = ["bash", "-c", command.rpartition("-e . && ")[2].replace("YOUR-CLONE", str(clone))]
        done = subprocess.run(line, cwd=folder, env=environment, input="", capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        (clone / "CHANGELOG.md").write_text(CHANGELOG.replace("v1.0.0", "v1.1.0"))


SLIP = "Fixed a crash when teh cache is empty."
UNRELEASED = CHANGELOG.replace("## v1.0.0", "## Unreleased\n\n{}## v1.0.0")


@pytest.mark.parametrize(
    ("files", "opened"),
    [
        ({}, {"body": f"```release-note\n{SLIP}\n```"}),
        ({"towncrier.toml": "[tool.towncrier]\n"}, {"contents": {"newsfragments/1.bugfix": f"{SLIP}\n"}}),
        ({"CHANGELOG.md": UNRELEASED.format("")}, {"contents": {"CHANGELOG.md": UNRELEASED.format(f"- {SLIP}\n\n")}}),
    ],
    ids=["description", "fragment", "entry"],
)
def test_each_branch_of_the_guide_ends_in_a_corrected_note(app, files, opened):
    assert SLIP in text_of("guide.md")
    pull = app.create_repo(files=files).open_pull(**opened)
    app.settle()
    assert pull.check.conclusion == "success"
    assert "Fixed a crash when the cache is empty" in pull.bot_comments[0].body


def test_installing_ends_in_a_reviewed_pull_request(deploy, github):
    setup, serve, doctor = map(shlex.split, commands("hosting.md"))
    host = deploy(serve=False, PATH=PATH, BROWSER="true", PORT=0, **NO_APP)
    repo = github.create_repo(installed=False)

    registering = host.spawn(*setup)
    requests.get(confirm(page_of(registering)), timeout=30)
    assert registering.popen.wait(60) == 0
    requests.get(re.search(r"repositories: (\S+)", registering.output)[1], timeout=30)
    host.route_to(host.spawn(*serve, "--host", "127.0.0.1").wait_until_ready())

    repo.push({"pull_request_template.md": "```markdown changelog\n\n```"})
    pull = repo.open_pull("```markdown changelog\nAdded teh flag.\n```")
    host.settle()
    assert "Added the flag." in pull.bot_comments[0].body
    examined = host.spawn(*doctor)
    assert examined.popen.wait(60) == 0, examined.output


def test_the_readmes_example_and_demo_run(tmp_path):
    """Less their set-up, which .ci/run does too."""
    _, example, demo = (line.rpartition("&& ")[2].removeprefix(".venv/bin/") for line in commands("README.md"))
    environment = isolated_environment(tmp_path) | {"PATH": PATH}
    for command in (example, demo):
        done = subprocess.run(shlex.split(command), cwd=ROOT, env=environment, input="", capture_output=True, text=True)
        assert done.returncode == 0 and "Added the `--max-retries` flag" in done.stdout, done.stderr
    assert done.stdout.endswith("Labels: release-note\nComment: none\n")


@pytest.mark.parametrize("page", PAGES)
def test_each_subcommand_and_option_that_is_named_exists(page):
    for line in re.findall(r"(?:^|[`/])relnote ([a-z][^`\n|>]*)", text_of(page), re.MULTILINE):
        command, words = main, line.split()
        if words[0] not in SUBCOMMANDS and not re.search(f"[`/]relnote {re.escape(line)}", text_of(page)):
            continue  # A sentence about relnote.
        while isinstance(command, click.Group) and words:
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, line
        known = {name for each in command.params for name in each.opts + each.secondary_opts}
        assert {word for word in words if word.startswith("--")} <= known, line


@pytest.mark.parametrize("page", PAGES)
def test_each_link_leads_somewhere(page):
    prose = re.sub(r"(?s)(`+).*?\1", "code", text_of(page))
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', prose):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.is_file(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]


def test_each_config_loads():
    configs = [it for page in PAGES for it in blocks(page, "yaml") if it.partition(":")[0] in Config.model_fields]
    assert len(configs) > 5
    for config in configs:
        assert load_config(config) != load_config()


def test_the_tables_are_whole(tmp_path):
    levels = app_manifest()["default_permissions"]
    rows = [f"| `{name}` | {levels[name]} | {why} |" for name, why in PERMISSION_REASONS.items()]
    rows += [f"| `{name}` | {why} |" for name, why in EVENT_REASONS.items()]
    assert [row for row in rows if row not in text_of("hosting.md")] == []
    assert [page for page in PAGES if f"{page})" not in text_of("README.md")] == ["README.md"]
    assert [name for name in SUBCOMMANDS if f"`relnote {name}`" not in text_of("cli.md")] == []
    packages = [path.parent.name for path in ROOT.glob("bot/*/__init__.py")]
    assert [name for name in packages if f"`{name}`" not in text_of("architecture.md")] == []
    checked = relnote("check", "-", "--format=json", folder=tmp_path, input="")
    assert [key for key in json.loads(checked.stdout) if f"| `{key}` |" not in text_of("cli.md")] == []


def test_the_changelog_starts_with_this_version_and_passes_its_own_review():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    config = api.load_config(ROOT / ".github/relnote.yml")
    notes = api.read_changelog(ROOT / "CHANGELOG.md").notes
    assert next(it.release for it in notes if it.release) == version
    assert len(notes) == text_of("CHANGELOG.md").count("\n- ")
    assert [it.text for it in notes if api.review(f"```release-note\n{it.text}\n```", config).findings] == []


def test_relnote_writes_the_next_release_into_its_own_changelog(clone):
    released = re.sub(r"(?s)## \[Unreleased\].*?(?=## \[)", "", text_of("CHANGELOG.md"))
    (clone / "CHANGELOG.md").write_text(released)
    shutil.copytree(ROOT / ".github", clone / ".github")
    Clone(clone).commit("Take the files\n\n```release-note\nNONE\n```")
    done = relnote("changelog", "--from=v1.1.0", "--release=9.0.0", "--date=2031-04-03", "--write", folder=clone)
    assert done.returncode == 0, done.stderr
    release = "## [9.0.0] - 2031-04-03\n\n### Added\n\n- Added a pager.\n\n"
    assert (clone / "CHANGELOG.md").read_text() == released.replace("## [", f"{release}## [", 1)


def test_every_action_is_pinned_to_a_commit():
    workflows = "".join(path.read_text() for path in ROOT.glob(".github/workflows/*"))
    used = set(re.findall(r"uses: (\S+)", workflows))
    assert {it for it in used if not re.fullmatch(r"[\w/-]+@[0-9a-f]{40}", it)} == {"./"}


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_workflows():
    workflows = sorted(ROOT.glob(".github/workflows/*"))
    done = subprocess.run(["actionlint", *workflows], cwd=ROOT, capture_output=True, text=True)
    assert workflows and done.returncode == 0, done.stdout + done.stderr
