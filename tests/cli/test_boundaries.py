"""Nothing is read or written outside the checkout, and no text becomes a command in a CI log."""

import json
import re

import pytest

from bot.cli.terminal import printable
from tests.cases import block
from tests.clones import Clone
from tests.terminal import relnote, run_action

PRIVATE = "## v9.0.0\n\n- Fixed the Falcon login bypass. (#9)\n"


@pytest.fixture
def clone(tmp_path):
    (tmp_path / "away").mkdir()
    (tmp_path / "away/NEWS.md").write_text(PRIVATE)
    (tmp_path / "checkout").mkdir()
    clone = Clone(tmp_path / "checkout")
    clone.commit("Start", {"main.py": "start()\n"})
    clone.git("tag", "v1.0.0")
    clone.commit(f"Mend (#2)\n\n{block('Fixed a crash on exit.')}", {"main.py": "stop()\n"})
    return clone


def write_release(clone):
    return relnote("changelog", "--from", "v1.0.0", "--release", "v1.1.0", "--write", folder=clone.root)


@pytest.mark.parametrize("target", ["../away/NEWS.md", "../away/new.md", ".git/description"])
def test_a_release_is_not_written_through_a_link_that_leads_out(clone, target):
    file = clone.root / target
    before = file.exists() and file.read_text()
    (clone.root / "CHANGELOG.md").symlink_to(target)
    done = write_release(clone)
    assert (done.returncode, "leads out of the checkout" in done.stderr) == (2, True)
    assert (file.exists() and file.read_text()) == before


def test_a_link_within_the_checkout_is_written_through(clone):
    (clone.root / "HISTORY.md").write_text("# Changelog\n")
    (clone.root / "CHANGELOG.md").symlink_to("HISTORY.md")
    write_release(clone)
    assert "Fixed a crash on exit." in (clone.root / "HISTORY.md").read_text()


def test_init_does_not_write_through_a_linked_folder(clone):
    (clone.root / ".github").symlink_to("../away")
    done = relnote("init", "--add-block", folder=clone.root)
    assert (done.returncode, [path.name for path in (clone.root / "../away").iterdir()]) == (2, ["NEWS.md"])


@pytest.mark.parametrize(
    ("link", "target", "named"),
    [("NEWS.md", "../away/NEWS.md", "NEWS.md"), ("old", "../away", "old"), ("old", "../away", "old/*.md")],
)
def test_history_is_not_read_through_a_link_that_leads_out(clone, link, target, named):
    clone.commit("Configure", {".github/relnote.yml": f"history: {{paths: ['{named}']}}"})
    (clone.root / link).symlink_to(target)
    done = relnote("check", "-", "--format", "json", folder=clone.root, input=block("Fixed the login bypass."))
    assert (done.returncode, json.loads(done.stdout)["similar"]) == (0, [])


@pytest.mark.parametrize(
    "text", ["::stop-commands::x", "a\n \t::error::x", "a\r::error::x", "a ##[error]x", "##vso[a]"]
)
def test_printable_text_starts_no_command(text):
    assert not re.search(r"^\s*::|##(vso)?\[|\r", printable(text), re.MULTILINE)


def test_printable_text_keeps_a_path_of_names():
    assert printable("Fixed `Pool::close`.\n## Notes") == "Fixed `Pool::close`.\n## Notes"


def test_json_starts_no_command_and_reads_back_the_same(tmp_path):
    note = "Fixed ##[error] and ###[error] lines."
    done = relnote("check", "-", "--format", "json", folder=tmp_path, input=block(note))
    assert "##[" not in done.stdout and json.loads(done.stdout)["note"] == note


def test_a_files_name_starts_no_command_in_the_actions_log(github, tmp_path):
    repo = github.create_repo(files={".github/relnote.yml": "notes: {origins: [files], folders: [changes]}"})
    pull = repo.open_pull("", contents={"changes/a\n::set-output name=x::y\nb.md": "fix teh thing\n"})
    done = run_action(pull, tmp_path)
    assert "set-output" in done.log and not [line for line in done.commands if line.startswith("::set-output")]


@pytest.mark.parametrize("config", ["style: {forbidden: {crash: Falcon is why.}}", "Falcon: 1"])
@pytest.mark.parametrize(
    ("is_config_private", "is_review_private", "is_shown"),
    [(True, False, False), (True, True, True), (False, False, True)],
)
def test_a_private_configs_words_stay_out_of_public_reviews(
    embed, config, is_config_private, is_review_private, is_shown
):
    app = embed()
    app.create_repo(".github", config=config, private=is_config_private)
    pull = app.create_repo(private=is_review_private).open_pull(block("Fixed a crash on exit."))
    app.settle()
    posted = str([vars(post) for post in (pull.check, *pull.bot_comments)])
    assert ("falcon" in posted.lower()) == is_shown
    assert "avoids `crash`" in posted or "relnote.yml" in posted
