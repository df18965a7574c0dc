"""The Python API, and the example in its page."""

import json
import re
from pathlib import Path

import pytest

from bot import api
from bot.model.limits import BODY_BYTES
from tests.terminal import relnote

PAGE = (Path(__file__).parent.parent / "docs/python.md").read_text(encoding="utf-8")
UNTIDY = "```release-note\nadded a `--quiet` flag\n```"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def block(language):
    return re.search(rf"^(`{{3,}}){language}\n(.*?)^\1$", PAGE, re.MULTILINE | re.DOTALL)[2]


def test_the_example_prints_what_the_page_says(capsys):
    Path("CHANGELOG.md").write_text(block("markdown"))
    exec(block("python"), {})
    assert capsys.readouterr().out == block("text")


def test_the_page_describes_every_name():
    assert [name for name in api.__all__ if not re.search(rf"`{name}[`(]", PAGE)] == []


@pytest.mark.parametrize("body", [UNTIDY, "No note here.", "```release-note\nNONE\n```"])
def test_a_review_agrees_with_the_command_line(body, tmp_path):
    printed = json.loads(relnote("check", "-", "--format=json", folder=tmp_path, input=body).stdout)
    review = api.review(body)
    assert (review.status, review.note, review.fixed) == (printed["status"], printed["note"], printed["fixed"])
    assert [it.rule for it in review.findings] == [it["rule"] for it in printed["findings"]]


def test_a_config_file_applies_as_it_was_saved():
    Path("relnote.yml").write_bytes(b"\xef\xbb\xbfpreset: kubernetes\r\nrules:\r\n  final-period: error\r\n")
    assert api.review(UNTIDY, api.load_config("relnote.yml")).failed
    assert not api.review(UNTIDY, api.load_config(preset="kubernetes")).failed
    assert api.load_config(Path("relnote.yml"), preset="default").preset == "default"


def test_a_review_uses_the_history():
    Path("CHANGELOG.md").write_text("## v1.0.0\n- Added a `--quiet` flag. (#3)\n")
    assert api.review(UNTIDY, history=api.read_changelog("CHANGELOG.md")).similar[0].note.pr == 3


def test_a_draft_uses_the_files():
    pull = api.Pull(title="Cover the exporter", files=(api.ChangedFile("tests/test_export.py"),))
    assert api.draft(pull).text == "NONE"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: api.load_config("absent.yml"), "absent.yml: No such file"),
        (lambda: api.load_config(preset="kubernets"), 'Did you mean "kubernetes"'),
        (lambda: api.read_changelog("absent.md"), "absent.md: No such file"),
        (lambda: api.review("x" * (BODY_BYTES + 1)), "larger than the limit"),
        (lambda: api.draft("x" * (BODY_BYTES + 1)), "larger than the limit"),
    ],
)
def test_bad_input_is_a_user_error(call, message):
    with pytest.raises(api.UserError, match=message):
        call()
