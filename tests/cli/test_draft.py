import json
import os
import subprocess

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from tests.cases import block
from tests.diffs import as_json, go_flag

FLAG = 'parser.add_argument("--tries", default={})\n'


def draft(*arguments, **options):
    return CliRunner().invoke(main, ["draft", *arguments], catch_exceptions=False, **options)


def git(*arguments):
    subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments], check=True)


@pytest.fixture
def commit(tmp_path, monkeypatch):
    """Commits files on the branch `topic` of a new repository, which is the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)

    def write(message, files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        git("add", "--all")
        git("commit", "--quiet", "--message", message)

    git("init", "--quiet", "--initial-branch", "main")
    write("Start", {"app/cli.py": FLAG.format(3), "app/old name.py": "x = 1\n"})
    git("switch", "--quiet", "--create", "topic")
    return write


def test_the_branch_gives_a_block_on_standard_output_alone(commit):
    commit("wip", {"app/cli.py": FLAG.format(5)})
    result = draft()
    assert result.stdout == block("Changed the default of the `--tries` flag from `3` to `5`.") + "\n"
    assert (result.exit_code, result.stderr[:22]) == (0, "Drafted from the diff.")


def test_odd_files_and_git_settings_change_nothing(commit):
    git("config", "color.ui", "always")
    git("config", "diff.noprefix", "true")
    git("mv", "app/old name.py", "app/a née.py")
    commit("wip", {"app/b.bin": b"\0\xff", "app/b.txt": b"caf\xe9\r\ndiff --git a b\n", "app/cli.py": FLAG.format(5)})
    assert "from `3` to `5`" in draft().stdout


def test_work_that_landed_on_the_base_is_not_the_branchs(commit):
    commit("Explain the options", {"docs/options.md": "Text\n"})
    git("switch", "--quiet", "main")
    commit("Drop the option", {"app/cli.py": ""})
    git("switch", "--quiet", "topic")
    assert draft().stdout == block("NONE") + "\n"


def test_the_checkouts_config_and_changelog_are_used_from_any_folder(commit, monkeypatch):
    changelog = "## v1.0.0\n\n- WebUI: Fix the menu.\n- WebUI: Add a theme.\n"
    commit("Set up", {".github/relnote.yml": "preset: prometheus\n", "CHANGELOG.md": changelog})
    commit("Fixed a slow login", {"app/webui/login.py": "x = 1\n"})
    monkeypatch.chdir("app")
    assert draft("--base", "HEAD~1").stdout == block("[BUGFIX] WebUI: Fix a slow login.", "release-notes") + "\n"


def test_with_too_little_to_go_on_the_author_is_asked(commit):
    commit("wip", {"app/more.py": "x = 1\n"})
    result = draft()
    assert (result.exit_code, result.stdout) == (1, "")
    assert draft("--title", "Add a retry limit").stdout == block("Added a retry limit.") + "\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "no commit that main lacks"),
        (("--base", "trunk"), 'no branch or commit "trunk"'),
        (("--base=--all",), "no branch or commit"),
        (("body.md", "--base", "main"), "--base is for the local branch"),
        (("body.md",), "No such file"),
    ],
)
def test_mistakes_get_one_line(commit, arguments, cause):
    result = draft(*arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


def test_outside_a_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    result = draft()
    assert result.exit_code == 2
    assert "Run this in a checkout" in result.stderr


def test_a_description_on_standard_input():
    result = draft("-", "--format", "json", input="\ufeffThis PR adds a retry limit.\r\n")
    assert json.loads(result.stdout)["block"] == block("Added a retry limit.")


def test_a_pull_request_is_only_read(github):
    pull = github.create_repo("acme/widgets").open_pull(title="wip", files=[as_json(go_flag("+", "tries"))])
    assert draft(pull.url, env=github.cli_environment()).stdout == block("Added the `--tries` flag.") + "\n"
    assert not github.log.writes


def test_three_thousand_files_cost_a_request_for_each_hundred(github):
    files = [f"pkg/part{n}/code.go" for n in range(2_999)] + [as_json(go_flag("+", "tries"))]
    pull = github.create_repo("acme/widgets").open_pull(title="wip", files=files)
    assert "`--tries`" in draft(pull.url, env=github.cli_environment()).stdout
    assert len(github.log.reads) <= 30 + 12
