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
from bot.rules.catalog import load_config
from bot.service.repository import find_changelogs, repository_history
from bot.settings.config import Config
from tests.cases import NOTE, block
from tests.clones import Clone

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
            return await find_changelogs(api, Repo(repo.owner, repo.name), Config().with_keys("history", paths=chosen))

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
    assert result.stderr.startswith(f"Left out of the history: {broken}:1: not UTF-8 text. Save it as UTF-8.\n")


READ = [
    "CHANGES.rst",
    "core/CHANGELOG.md",
    "crates/net/http/NEWS",
    "doc/en/changelog.rst",
    "docs/source/release-notes/2.1.rst",
    "changelogs/CHANGELOG-v1.2.0.md",
    "news/12.bugfix.rst",
    "news/certs.vendor.rst",
    "src/widgets/newsfragments/12.feature",
    ".changeset/calm-owls.md",
    "changelogs/unreleased/12-ada-small.md",
]
NOT_READ = [
    "RELEASE.md",
    "node_modules/pad/CHANGELOG.md",
    "tests/data/CHANGELOG.md",
    ".github/workflows/changelog.yml",
    "src/history/api.md",
    "src/app/news.json",
    "src/app/changelog.py",
    "docs/guide/history-api.md",
    "a/b/c/d/e/CHANGELOG.md",
    ".changeset/README.md",
    ".changeset/config.json",
    ".chloggen/TEMPLATE.yaml",
    "changelogs/unreleased/small-sample.md",
]


def test_a_checkout_and_github_find_packages_docs_and_fragments(github, tmp_path, monkeypatch):
    files = {path: f"- Fixed {chr(ord('a') + at)}. (#{at + 1})" for at, path in enumerate(READ + NOT_READ)}
    files[".changeset/calm-owls.md"] = "---\ncore: patch\n---\nFixed an owl."
    write(tmp_path, files)
    repo = github.create_repo(installed=False, files=files)
    for name, value in github.cli_environment().items():
        monkeypatch.setenv(name, value)

    async def on_github():
        async with token_api() as api:
            return await repository_history(api, Repo(repo.owner, repo.name), Config())

    local, remote = read_changelogs(tmp_path).history.notes, asyncio.run(on_github()).notes
    assert sorted(note.path for note in local) == sorted(READ)
    assert [(note.path, note) for note in remote] == [(note.path, note) for note in local]


def test_git_says_which_files_are_the_projects(tmp_path):
    clone = Clone(tmp_path)
    clone.commit("Start", {".gitignore": "build", "core/CHANGELOG.md": "# 1.0\n- Fixed it."})
    clone.git("sparse-checkout", "set", "other")
    write(tmp_path, {"build/CHANGELOG.md": "# 1.0\n- Built it.", "NEWS.md": "- Added it."})
    assert [note.text for note in read_changelogs(tmp_path).history.notes] == ["Added it.", "Fixed it."]


def test_export_names_what_it_does_not_read(tmp_path, monkeypatch):
    files = {
        "CHANGELOG.md": "## 1.1\nWe fixed it.\n## 1.0\n- Added it.",
        "docs/releases.md": "## 1.1\n- **End of Life**: 2027-01-30\n- **Status**: Supported",
        "docs/history.md": "- The project began in a shed.",
        "docs/changes.rst": ".. include:: ../CHANGELOG.md",
    }
    write(tmp_path, files)
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["history", "export"])
    assert result.exit_code == 0 and result.stdout.count("\n") == 1 and "Added it." in result.stdout
    assert [line.split(":")[1].strip() for line in result.stderr.splitlines()] == [
        "CHANGELOG.md",
        "docs/history.md",
        "docs/releases.md",
    ]


@pytest.mark.parametrize("paths", ["", "history: {paths: [meta/pending]}"])
def test_fragments_are_found_in_the_folders_that_the_config_names(github, tmp_path, monkeypatch, paths):
    config = load_config(f"notes: {{origins: [files], folders: [meta/pending]}}\n{paths}")
    files = {"meta/pending/7-pager.txt": "Added a pager.", "meta/pending/README.md": "- Put notes here."}
    write(tmp_path, files)
    repo = github.create_repo(installed=False, files=files)
    for name, value in github.cli_environment().items():
        monkeypatch.setenv(name, value)

    async def on_github():
        async with token_api() as api:
            return await repository_history(api, Repo(repo.owner, repo.name), config)

    for history in (read_changelogs(tmp_path, config.history.paths, config=config).history, asyncio.run(on_github())):
        assert [(note.text, note.pr, note.is_fragment) for note in history.notes] == [("Added a pager.", 7, True)]


@pytest.mark.parametrize("arguments", [[], ["releasenotes/notes"]])
def test_renos_notes_are_read(tmp_path, monkeypatch, arguments):
    write(tmp_path, {"releasenotes/notes/pager-0123456789abcdef.yaml": "features:\n  - Added a pager."})
    monkeypatch.chdir(tmp_path)
    assert "Added a pager." in CliRunner().invoke(main, ["history", "export", *arguments]).stdout
