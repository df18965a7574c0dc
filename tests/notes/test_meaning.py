import pytest

from bot.notes.reading import read_notes
from bot.settings.dialect import Dialect
from tests.cases import block

MEANINGS = {
    "none": [
        "NONE",
        "none.",
        '"NONE"',
        "`None`",
        "**NONE**",
        "- NONE",
        "N/A",
        "na",
        "No",
        "No release note needed",
        "NONE (tests only)",
        "None - a refactoring",
        "NONE test only",
        "No, tests only",
        "No release note needed, tests only.",
        "NONE\nThis only changes tests.",
        "NONE\n\n(nothing ships)",
        "<!-- a hint -->\nNONE",
        "/release-note-none",
    ],
    "missing": [
        "",
        " \n ",
        "<!-- a hint -->",
        "TBD",
        "todo: later",
        "...",
        "-",
        "<your note>",
        "Your release note here",
    ],
    "note": [
        "None of the flags is required now.",
        "No longer logs tokens.",
        "Added a TODO list.",
        "todo-app: fixed a crash.",
        "NONE, except that the default changed.",
        "NONE\nFixed a crash in the internal cache.",
        "Fixed a leak. No action required.",
        "Fixed a leak; no further user action is required.",
        "Fixed a leak. Action required: none.",
        "There isn't any action required.",
        "Made the transaction required.",
        "<!-- say action required if so -->\nFixed a leak.",
    ],
    "action-required": [
        "ACTION REQUIRED: Use `--b`.",
        "[action required] Use `--b`.",
        "**Action Required**: No longer reads `--a`.",
        "Removed `--a`. Action is required before upgrading.",
        "No action required on Linux. Action required on Windows: set `--b`.",
    ],
}


@pytest.mark.parametrize(("text", "status"), [(text, status) for status, texts in MEANINGS.items() for text in texts])
def test_status(text, status):
    assert read_notes(block(text), Dialect()).status == status
