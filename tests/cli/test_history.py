import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from bot.github import bulk
from tests.cases import block

CRASH = "Fixed a crash in the exporter when the upload queue is empty."
CHANGELOG = f"## v1.3.0\n### Feature\n- Added a dark theme. (#11, @bo) [SIG UI]\n### Fixed\n- {CRASH} (#12, @ada)\n"
OUTPUT = Path("release-notes.jsonl")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def relnote(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_export_reads_a_folder_and_can_be_read_back():
    Path("log/old").mkdir(parents=True)
    Path("log/CHANGELOG.MD").write_text(CHANGELOG)
    Path("log/old/notes-1.2.9.json").write_text(json.dumps({"12": {"text": CRASH, "author": "ada"}}))
    Path("log/README.md").write_text("- How to add a note.")
    Path("log/logo.png").write_bytes(b"\x89PNG\0")
    exported = relnote("history", "export", "log").stdout
    theme, crash = rows(exported)
    assert theme == {
        "text": "Added a dark theme.",
        "pr": 11,
        "ids": [],
        "author": "bo",
        "release": "v1.3.0",
        "releases": ["v1.3.0"],
        "kind": "Feature",
        "sigs": ["UI"],
        "action_required": False,
    }
    assert crash["releases"] == ["1.2.9", "v1.3.0"]
    OUTPUT.write_text(exported)
    assert relnote("history", "export", OUTPUT).stdout == exported


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "No such file"), (b"# Title\n", "no release notes found"), ("- é".encode("utf-16"), "not UTF-8")],
)
def test_export_names_what_is_wrong(content, message):
    if content:
        Path("a.md").write_bytes(content)
    result = relnote("history", "export", "a.md")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("relnote: a.md") and message in result.stderr


def test_search_finds_the_changelog_and_the_note():
    assert "No changelog in this folder" in relnote("history", "search", "crash").stderr
    Path("CHANGELOG.md").write_text(CHANGELOG.replace("exporter", "exporter\x1b[2J"))
    found = relnote("history", "search", "exporters", "crashing").stdout
    assert "#12 (v1.3.0)" in found and "theme" not in found and "\x1b" not in found
    assert [row["pr"] for row in rows(relnote("history", "search", "themes", "--format", "json").stdout)] == [11]
    assert "No earlier note" in relnote("history", "search", "zebra").stderr


def test_check_takes_a_history():
    Path("a.md").write_text(CHANGELOG)
    [review] = rows(relnote("check", "-", "--history", "a.md", "--format", "json", input=block(CRASH)).stdout)
    assert [finding["rule"] for finding in review["findings"]] == ["duplicate"]
    assert review["similar"] == [{"pr": 12, "release": "v1.3.0", "text": CRASH, "score": 1}]


@pytest.fixture
def repo(github):
    return github.create_repo(installed=False)


def merge(repo, text, **details):
    repo.github.advance(2)
    pull = repo.open_pull(block(text), **details)
    pull.merge()
    return pull


def run_import(repo, *arguments):
    return relnote("history", "import", repo.full_name, *arguments, env=repo.github.cli_environment())


def imported():
    return {row["pr"]: (row["text"], row["release"]) for row in rows(OUTPUT.read_text())}


def test_import_takes_merged_notes_and_releases(repo):
    merge(repo, "fix exporter crash")
    repo.release("v1.0.0", f"## What's Changed\n* {CRASH} (#1)\n* Added a dark theme.")
    repo.release("v2.0.0", "* A draft.", draft=True)
    merge(repo, "Added zones. <!-- a hint -->", labels=["kind/feature", "sig/node"])
    merge(repo, "NONE")
    merge(repo, "Bumped a library.", author="dependabot[bot]")
    repo.open_pull(block("Never merged.")).close()
    result = run_import(repo)
    assert (result.exit_code, result.stdout) == (0, "") and "Wrote 3 notes" in result.stderr
    assert imported() == {1: (CRASH, "v1.0.0"), 2: ("Added zones.", None), None: ("Added a dark theme.", "v1.0.0")}
    assert (
        rows(OUTPUT.read_text())[-1].items() >= {"kind": "feature", "sigs": ["node"], "author": "contributor"}.items()
    )
    assert "#2 (not yet released)" in relnote("history", "search", "zones").stdout
    assert not repo.github.log.writes


def test_import_leaves_out_what_was_reverted_before_it_shipped(repo):
    merge(repo, "Added zones.")
    merge(repo, "Added a knob.")
    merge(repo, "NONE", title="Revert #2")
    run_import(repo)
    assert imported() == {1: ("Added zones.", None)}


def test_import_resumes_and_later_catches_up(repo, monkeypatch):
    monkeypatch.setattr(bulk, "PAGE_SIZE", 2)
    pulls = [merge(repo, f"Fixed part {number}.") for number in range(1, 8)]
    faults, log = repo.github.faults, repo.github.log
    faults.before("GET */pulls", lambda: None, times=4)
    faults.fail("GET */pulls", 401, message="Bad credentials")
    assert run_import(repo).exit_code == 2 and not OUTPUT.exists()
    with Path(f"{OUTPUT}.progress").open("a") as progress:
        progress.write('\n{"subject": "cut sh')
    log.clear()
    assert "Resuming" in run_import(repo).stderr
    assert sorted(imported()) == list(range(1, 8))
    assert [request.query["page"] for request in log if request.query.get("sort") == "created"] == ["3", "4"]

    repo.github.advance(2)
    pulls[0].edit(block("NONE"))
    pulls[1].edit(block("Fixed it better."))
    merge(repo, "Added zones.")
    log.clear()
    assert run_import(repo).exit_code == 0
    assert sorted(imported()) == list(range(2, 9)) and imported()[2] == ("Fixed it better.", None)
    assert len(log.matching("GET */pulls")) == 4


def test_import_waits_out_a_rate_limit(repo):
    merge(repo, CRASH)
    repo.github.faults.fail("GET */pulls", 429, message="Slow down", headers={"Retry-After": "1"})
    assert "Waiting 1 s" in run_import(repo).stderr
    assert imported() == {1: (CRASH, None)}


def test_import_loses_and_mixes_nothing(repo, github):
    assert "no release notes found" in run_import(repo, "--output", "empty.jsonl").stderr
    merge(repo, CRASH)
    Path("mine.md").write_text("Mine.")
    assert "already there" in run_import(repo, "--output", "mine.md").stderr
    assert Path("mine.md").read_text() == "Mine."
    assert "cannot write" in run_import(repo, "--output", "no/folder.jsonl").stderr
    run_import(repo)
    assert "another repository" in run_import(github.create_repo("acme/other")).stderr
    assert "OWNER/REPO" in relnote("history", "import", "acme/..").stderr
