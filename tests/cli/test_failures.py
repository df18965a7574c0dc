"""What the command line does when the terminal, the disk or a file gets in its way."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from tests.cases import NOTE, ROUGH, block
from tests.notes.projects import CHANGELOG, STYLE, changed
from tests.terminal import relnote


@pytest.fixture
def body(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "body.md").write_text(block(ROUGH))
    return tmp_path / "body.md"


@pytest.mark.parametrize("options", [[], ["--diff"]])
def test_a_character_that_the_output_lacks_is_escaped(body, options):
    body.write_bytes(block("rename a → b").encode())
    done = CliRunner(charset="cp1252").invoke(main, ["check", "body.md", *options], catch_exceptions=False)
    assert done.exit_code == 0 and "a \\u2192 b" in done.stdout


def run_into(output):
    command = [sys.executable, "-m", "bot", "check", "body.md"]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, check=False)
    return done.returncode, done.stderr


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly(body):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert run_into(pipe) == (141, "")


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_no_finding(body):
    with Path("/dev/full").open("wb") as full:
        assert run_into(full) == (2, "relnote: Cannot read or write: No space left on device.\n")


def test_ctrl_c_is_no_finding(body, monkeypatch):
    def interrupt(source):
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.cli.check.read_body", interrupt)
    done = relnote("check", "-", folder=body.parent)
    assert (done.returncode, done.stderr) == (130, "relnote: Interrupted.\n")


def test_fix_refuses_a_read_only_file(body):
    body.chmod(0o444)
    done = relnote("check", body, "--fix", folder=body.parent)
    assert done.returncode == 2 and "read-only" in done.stderr and body.read_text() == block(ROUGH)


@pytest.mark.parametrize("is_linked", [False, True])
def test_fix_keeps_the_owner_the_mode_and_other_names(body, is_linked):
    body.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(body, 1234, 5678)
    other = body.with_name("other.md") if is_linked else body
    if is_linked:
        other.hardlink_to(body)
    before = body.stat()
    relnote("check", body, "--fix", folder=body.parent)
    after = body.stat()
    assert (after.st_uid, after.st_gid, after.st_mode) == (before.st_uid, before.st_gid, before.st_mode)
    assert body.read_text() == other.read_text() == block(NOTE)


@pytest.mark.parametrize("note", ["add a limit", "add a limit" + " and a very long tail" * 7])
def test_findings_on_one_line_share_one_copy_of_it(body, note):
    lines = relnote("check", "-", folder=body.parent, input=block(note)).stdout.splitlines()
    assert lines[2:4] == [f"   2 | {note}", f"     | ^{' ' * (len(note) - 1)}^"]
    assert sum(note[:11] in line for line in lines) == 1 and sum(it.startswith("<stdin>:2:") for it in lines) > 1


def test_the_diff_of_a_pull_requests_entry_has_its_file_and_line(body):
    patch = changed("CHANGELOG.md", CHANGELOG, CHANGELOG.replace("(#7)\n", f"(#7)\n- {ROUGH}\n")).patch
    row = json.dumps({"body": "", "files": [{"filename": "CHANGELOG.md", "patch": patch}]})
    body.write_text(f"notes: {{origins: [changelog]}}\n{STYLE}")
    shown = relnote("check", "--batch", "-", "--diff", "--config", body, folder=body.parent, input=row).stdout
    assert shown.endswith(f"+++ CHANGELOG.md\n@@ -8 +8 @@\n-- {ROUGH}\n+- {NOTE}\n")
