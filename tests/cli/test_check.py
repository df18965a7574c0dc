import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from tests.cases import KUBERNETES, NOTE, ROUGH, block, described


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(*arguments, **options):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], catch_exceptions=False, **options)


def test_json_has_the_documented_keys():
    result = check("-", "--format", "json", "--preset", "kubernetes", input=block(ROUGH))
    found = json.loads(result.stdout)
    wanted = {"number": None, "status": "note", "note": ROUGH, "fixed": NOTE, "draft": None, "similar": []}
    assert found.items() >= (wanted | {"labels": ["release-note"]}).items()
    assert found["findings"][-1].items() >= {"rule": "final-period", "severity": "warning", "line": 2}.items()
    assert result.exit_code == 0


def test_text_points_at_each_finding_and_has_colour_only_on_a_terminal():
    plain, coloured = (check("-", input=block("Fixed a crash in `a`"), color=color).stdout for color in (False, True))
    assert "   2 | Fixed a crash in `a`\n     | " + " " * 20 + "^\n<stdin>:2:21: warning:" in plain
    assert "\x1b[" in coloured
    assert "\x1b[" not in plain


@pytest.mark.parametrize("options", [[], ["--diff"], ["--format", "github"]])
def test_a_note_cannot_steer_the_terminal_or_the_runner(options):
    body = "::add-mask::x\n" + block("add a \x1b]0;title\x07 flag ##[error]x\n::error::forged")
    lines = check("-", *options, input=body, color=True).stdout.split("\n")
    assert len(lines) > 1
    assert not [it for it in lines if "\x1b]" in it or "##[" in it or it.lstrip().startswith(("::error", "::add"))]


def test_fix_changes_only_the_note_and_diff_changes_nothing(tmp_path):
    def saved(text):
        return ("\ufeff" + described(text).replace("\n", "\r\n")).encode()

    file = tmp_path / "body.md"
    file.write_bytes(saved(ROUGH))
    assert f"-{ROUGH}\r\n+{NOTE}\r\n".encode() in check(file, "--diff").stdout_bytes
    assert file.read_bytes() == saved(ROUGH)
    assert check(file, "--fix").exit_code == 0
    assert file.read_bytes() == saved(NOTE)
    assert check("-", "--fix", input=saved(ROUGH)).stdout_bytes == saved(NOTE)


def test_a_batch_keeps_its_order_and_fails_if_one_does():
    rows = [{"number": 9, "body": block(NOTE)}, {"body": None, "title": ROUGH}, {"number": 2, "body": block("NONE")}]
    result = check("--batch", "-", "--format", "json", input="\ufeff" + "\r\n\r\n".join(map(json.dumps, rows)))
    found = [(it["number"], it["status"], it["draft"]) for it in map(json.loads, result.stdout.splitlines())]
    assert (found, result.exit_code) == ([(9, "note", None), (None, "missing", NOTE), (2, "none", None)], 1)


def test_the_folders_own_config_applies(tmp_path):
    (tmp_path / ".github").mkdir()
    (tmp_path / ".github/relnote.yml").write_text("rules: {final-period: error}")
    assert check("-", input=block(ROUGH)).exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "given", "message"),
    [
        (["absent.md"], "", "absent.md: No such file"),
        (["."], "", "Is a directory"),
        ([], "", "Give one SOURCE"),
        (["-"], b"caf\xe9", "not UTF-8"),
        (["-"], "x" * 262_145, "262,144 bytes"),
        (["-", "--preset", "kubernete"], "", 'Did you mean "kubernetes"?'),
        (["-", "--config", "absent.yml"], "", "absent.yml: No such file"),
        (["-", "--command", "/release-note fix"], "", "needs a pull request"),
        (["acme/widgets#1", "--fix"], "", "--fix changes a file"),
        (["https://example.com/acme/widgets/issues/1"], "", "not a pull request's"),
        (["--batch", "-"], '{"body": ""}\n\n{"body": ', "line 3: not JSON"),
        (["--batch", "-"], '{"title": "x"}', 'line 1: expected an object with the key "body"'),
        (["--batch", "-"], '{"body": 3}', "body: Input should be a valid string"),
        (["--batch", "-"], '{"body": "", "labels": [{}]}', "labels.0: Input should be a valid string"),
        (["--batch", "-"], '{"body": null, "files": [{}]}', "files.0.filename: Field required"),
        (["--batch", "-"], "[]", "line 1: expected an object"),
        (["--batch", "-"], "[" * 100_000, "line 1:"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gives_one_line_and_exit_2(arguments, given, message):
    result = check(*arguments, input=given)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_checking_a_file_imports_nothing_heavy_that_it_does_not_need(tmp_path):
    (tmp_path / "body.md").write_text(block(ROUGH))
    command = [sys.executable, "-X", "importtime", "-m", "bot", "check", "body.md"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = [line.rpartition("|")[2].strip().split(".") for line in log.splitlines()]
    imported = {".".join(parts[:depth]) for parts in modules for depth in (1, 2)}
    assert "markdown_it" in imported
    heavy = {"flask", "gunicorn", "dbos", "sqlalchemy", "alembic", "sqlite3", "gidgethub", "github", "aiohttp", "numpy"}
    heavy |= {"asyncio", "multiprocessing", "tantivy", "rapidfuzz", "jinja2", "codespell_lib", "tomllib"}
    heavy |= {"bot.drafting", "bot.release", "bot.service", "bot.onboarding", "bot.commands"}
    assert not imported & heavy


def test_a_long_batch_gives_the_same_results_in_order_on_one_core_or_several(tmp_path):
    rows = [{"number": number, "body": block(f"add the --limit-{number} flag")} for number in range(1, 121)]
    (tmp_path / "pulls.jsonl").write_text("\n".join(map(json.dumps, rows)))
    command = [sys.executable, "-m", "bot", "check", "--format", "json", "--batch", "pulls.jsonl"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [json.loads(line)["fixed"] for line in lines] == [f"Added the `--limit-{n}` flag." for n in range(1, 121)]
    assert lines[-1] == check("--format", "json", "--batch", "-", input=json.dumps(rows[-1])).stdout.strip()


def plan_of(github, pull, *arguments):
    result = check(pull.url, "--format", "json", *arguments, env=github.cli_environment(read_only=True))
    return {step.pop("action"): step for step in json.loads(result.stdout)["plan"]}


def test_a_pull_request_gives_the_plan_and_nothing_is_written(github):
    pull = github.create_repo(files={".github/relnote.yml": KUBERNETES}).open_pull(described(ROUGH))
    assert list(plan_of(github, pull)) == ["post-check", "add-label", "post-feedback"]
    fixing = plan_of(github, pull, "--command", "/release-note fix")
    assert list(fixing) == ["edit-body", "post-check", "add-label", "react"]
    assert fixing["edit-body"]["body"] == described(NOTE)
    refused = plan_of(github, pull, "--command", "/release-note fix", "--as", "passer-by")
    assert "write access" in refused["reply"]["body"]
    text = check("acme/widgets#1", "--command", "/release-note fix", env=github.cli_environment()).stdout
    assert f"+{NOTE}" in text
    assert "Add the label release-note" in text
    assert not github.log.writes


@pytest.mark.parametrize(
    ("token", "source", "said"), [("ghp_wrong", "acme/widgets#1", "401"), (None, "acme/widgets#2", "404")]
)
def test_a_bad_token_or_a_missing_pull_request_gives_one_line(github, token, source, said):
    github.create_repo().open_pull()
    environment = github.cli_environment() | ({"GITHUB_TOKEN": token} if token else {})
    result = check(source, env=environment)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert said in result.stderr
    assert environment["GITHUB_TOKEN"] not in result.stderr


def test_the_folders_config_brings_the_changelogs_that_it_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".github").mkdir()
    (tmp_path / ".github/relnote.yml").write_text('history: {paths: ["notes-**.md"]}')
    (tmp_path / "notes-1.md").write_text("## v1.0.0\n\n- Added resumable uploads for large files. (#4, @ada)\n")
    body = "```release-note\nAdded resumable uploads for large files.\n```"
    assert "[duplicate]" in CliRunner().invoke(main, ["check", "-"], input=body).output
    assert "is ready" in CliRunner().invoke(main, ["check", "-", "--preset", "default"], input=body).output


@pytest.mark.parametrize(("options", "is_read"), [([], True), (["--preset", "kubernetes"], False)])
def test_a_preset_alone_leaves_the_folders_changelog_unread(tmp_path, options, is_read):
    (tmp_path / "CHANGELOG.md").write_text(f"## v1.0.0\n\n- {NOTE} (#4, @ada)\n")
    assert ("[duplicate]" in check("-", *options, input=block(NOTE)).output) == is_read
