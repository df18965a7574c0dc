"""A checkout and GitHub's tree give the same changelogs."""

import asyncio

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from bot.github.api import token_api
from bot.history.finding import MOST_FILES, is_changelog, within_limits
from bot.local.history_files import read_changelogs
from bot.model.limits import CHANGELOG_BYTES
from bot.model.pull import Repo
from bot.service.repository import find_changelogs
from tests.cases import NOTE, block

USUAL = ["CHANGES", "Docs/News.md", "changelog.md", "packages/cli/CHANGELOG.md", "releases/1.0/notes.md"]
OTHERS = ["notes/v1.md", "notes/old/v0.md", "releases/README.md", "releases/.draft/a.md", "vendor/a/NEWS"]
MANIFEST = "releases/1.0/deploy.yaml"


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        (None, USUAL),
        (("notes",), ["notes/old/v0.md", "notes/v1.md"]),
        (("notes/*.md", "missing"), ["notes/v1.md"]),
        (("releases/README.md",), ["releases/README.md"]),
        ((), []),
    ],
)
def test_a_checkout_github_and_a_diff_agree(github, tmp_path, monkeypatch, chosen, expected):
    files = {path: f"# 1.0\n- {path}" for path in USUAL + OTHERS} | {MANIFEST: "kind: ["}
    write(tmp_path, files)
    repo = github.create_repo(installed=False, files=files)
    for name, value in github.cli_environment().items():
        monkeypatch.setenv(name, value)

    async def on_github():
        async with token_api() as api:
            return await find_changelogs(api, Repo(repo.owner, repo.name), chosen)

    local = read_changelogs(tmp_path, chosen)
    assert (sorted(note.text for note in local.history.notes), local.left_out) == (expected, [])
    assert sorted(file.path for file in asyncio.run(on_github())) == expected
    assert sorted(path for path in files if is_changelog(path, chosen)) == expected


def test_past_the_limits_the_newest_releases_are_kept():
    sizes = {f"changes/1.{minor}.md": 10 for minor in range(MOST_FILES + 1)} | {"NEWS.md": CHANGELOG_BYTES + 1}
    assert sizes.keys() - within_limits(sizes) == {"changes/1.0.md", "NEWS.md"}


@pytest.mark.parametrize("broken", ["NEWS.md", "changes/1.1.md"])
@pytest.mark.parametrize("arguments", [["check", "-"], ["history", "search", "crash"]])
def test_an_unreadable_changelog_is_named_and_the_rest_are_kept(tmp_path, monkeypatch, broken, arguments):
    config = "history: {paths: [NEWS.md, changes]}"
    write(tmp_path, {".github/relnote.yml": config, "changes/1.0.md": f"- {NOTE} (#412)", broken: b"- caf\xe9"})
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, arguments, input=block(NOTE))
    assert result.exit_code == 0 and "#412" in result.stdout
    assert result.stderr == f"Left out of the history: {broken}:1: not UTF-8 text. Save it as UTF-8.\n"
