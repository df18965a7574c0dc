import pytest

from bot.commands.handlers import silenced
from bot.commands.request import Access, CommandRequest
from bot.commands.run import run_request
from bot.commands.typos import commands_in
from bot.model.ledger import Ignored, Record
from bot.model.pull import User
from bot.rules.catalog import load_config
from tests.cases import NOTE, ROUGH, block, context_of

EDIT = f"/release-note-edit\n{block(NOTE)}"


def run(comment, context, record=None, access=Access.EDITOR):
    sender, seen = User("contributor", 0), context.notes.digest
    request = CommandRequest("key", commands_in(comment), sender, access=access, seen_note=seen)
    return run_request(request, context, record or Record())


@pytest.mark.parametrize(
    ("preset", "body", "comment", "expected"),
    [
        ("default", "", EDIT, block(NOTE)),
        ("default", "Text\r\nmore", EDIT, "Text\r\nmore\r\n\r\n" + block(NOTE).replace("\n", "\r\n")),
        ("default", "```go\nnever closed", EDIT, f"{block(NOTE)}\n\n```go\nnever closed"),
        ("default", block("Old."), f"/release-note-edit\n{block(NOTE, '')}", block(NOTE)),
        ("default", block("Old."), f"/release-note-edit {block(NOTE)}", block(NOTE)),
        ("default", block("Old."), f"/release-note-edit\n{block('none')}", block("NONE")),
        ("default", block("Old."), f"/release-note-edit\n{block(ROUGH)}\n/release-note fix", block(NOTE)),
        ("default", f"{block('A.')}\nkept\n{block('B.')}", EDIT, f"{block(NOTE)}\nkept\n"),
        ("default", block("Old."), f"/release-note-edit {NOTE}", block(NOTE)),
        ("default", block("Old."), f"/release-note-edit: {NOTE}\r\n/lgtm", block(NOTE)),
        ("default", block("Old."), f"/release-note edit\r\n\r\n{NOTE}\r\n\r\n> Sent by e-mail", block(NOTE)),
        ("default", block("Old."), "/release-note-edit One,\nand two.\n\nThanks!", block("One,\nand two.")),
        ("default", block("Old."), "/release-note-edit none", block("NONE")),
        ("default", block("TBD"), "/release-note-none", block("NONE")),
        ("default", block("n/a"), "/release-note-none", block("n/a")),
        ("prometheus", block("[PERF] Old.", "release-notes"), EDIT, block(f"[PERF] {NOTE}", "release-notes")),
        ("prometheus", block("", "release-notes"), EDIT, block(NOTE, "release-notes")),
        ("terraform", block("", "release-note:REPLACEME"), "/release-note-none", block("", "release-note:none")),
        ("terraform", block("old", "release-note:bug"), EDIT, block(NOTE, "release-note:bug")),
        ("gardener", block("", "other operator"), EDIT, block(NOTE, "other operator")),
        (
            "gardener",
            block("", "other operator"),
            f"/release-note-edit\n{block(NOTE, 'bugfix user')}",
            block(NOTE, "bugfix user"),
        ),
        ("moby", block("", "markdown changelog"), EDIT, block(NOTE, "markdown changelog")),
        ("electron", "Notes: <!-- fill in -->\n\nEnd", EDIT, f"Notes: {NOTE}\n\nEnd"),
        ("electron", "Text", "/release-note-none", "Text\n\nNotes: none"),
    ],
)
def test_edits_are_written_in_the_dialect(preset, body, comment, expected):
    progress = run(comment, context_of(body, f"preset: {preset}"))
    assert (progress.refusals, progress.context.pull.body) == ([], expected)


@pytest.mark.parametrize(
    ("comment", "offered"),
    [
        ("/release-note Fixed a crash", "/release-note-edit Fixed a crash"),
        ("/release-note\nFixed a crash", "/release-note-edit\n> Fixed a crash"),
        ("/release-note fix a crash in `run`", "/release-note-edit fix a crash in `run`"),
        ("/release-note Check the config on start", "/release-note-edit Check the config on start"),
        ("/release-note Edit mode is faster", "/release-note-edit Edit mode is faster"),
        ("/releasenote: Fixed a crash", "/release-note-edit Fixed a crash"),
        ("/release-note edti Fixed a crash", "/release-note-edit Fixed a crash"),
        ("/release-note ignor past-tense", "/release-note ignore past-tense"),
        ("/release-note ignore past-tens", "`/release-note ignore past-tense`"),
        ("/releasenote fix", "`/release-note fix`"),
        ("/release-note add Fixed a crash", "/release-note-edit Fixed a crash"),
        ("/release-note set fixed a crash", "/release-note-edit fixed a crash"),
        ("/release-note update\nFixed a crash", "/release-note-edit\n> Fixed a crash"),
        ("/release-note-add Fixed a crash", "/release-note-edit Fixed a crash"),
        ("/release-note Add a dark theme", "/release-note-edit Add a dark theme"),
        ("/release-note Update Go to 1.22", "/release-note-edit Update Go to 1.22"),
        ("/release-note added a theme", "/release-note-edit added a theme"),
        ("/release-note remove the old flag", "/release-note-edit remove the old flag"),
        ("/release-note remove", "`/release-note-edit NONE`"),
        ("/release-note delete this note", "`/release-note-edit NONE`"),
        ("/release-note-remove", "`/release-note-edit NONE`"),
        ("/release-note lgtm", "`/release-note approve`"),
        ("/release-note LGTM, thanks!", "`/release-note approve`"),
        ("/release-note lgtm great work", "`/release-note approve`"),
        ("/release-note Add: Fixed a crash", "/release-note-edit Fixed a crash"),
        ("/release-note-approve cancel", "`/release-note approve cancel`"),
        ("/release-note-edit TEXT Fixed a crash", "`/release-note-edit Fixed a crash on startup.`"),
        ("/release-note aprove cancel", "`/release-note approve cancel`"),
        ("/release-note lgtm cancel", "`/release-note approve cancel`"),
        ("/relase-note fix", "`/release-note fix`"),
        ("/relase-note", "`/release-note help`"),
        ("/realease-ntoe-edit Fixed a crash", "/release-note-edit Fixed a crash"),
        ("/release-note-edit TEXT", "`/release-note-edit Fixed a crash on startup.`"),
        ("/release-note-edit <text>", "`/release-note-edit Fixed a crash on startup.`"),
        ("/release-note-edit TBD", "`/release-note-edit Fixed a crash on startup.`"),
    ],
)
def test_what_was_meant_is_offered_and_not_done(comment, offered):
    progress = run(comment, context_of(block(ROUGH)))
    assert (progress.succeeded, progress.context.pull.body) == (False, block(ROUGH))
    assert offered in progress.steps[0]


def test_a_job_that_runs_again_after_its_edit_neither_edits_nor_refuses():
    first = run(EDIT, context_of(block("Old.")))
    again = run_request(first.request, first.context, first.record)
    assert (again.refusals, again.succeeded, again.record) == ([], True, first.record)


def test_too_many_commands_do_nothing():
    progress = run("/release-note fix\n" * 21, context_of(block(ROUGH)))
    assert progress.context.pull.body == block(ROUGH)
    assert "at most 20" in progress.refusals[0]


def test_an_authors_ignore_lapses_when_the_rule_becomes_an_error():
    record = Record(ignored=(Ignored("final-period", "contributor", False), Ignored("past-tense", "maintainer", True)))
    assert silenced(record, load_config()) == {"final-period", "past-tense"}
    assert silenced(record, load_config("rules: {final-period: error, past-tense: error}")) == {"past-tense"}


@pytest.mark.parametrize(
    "first",
    [
        "/release-note-edit TBD",
        "/release-note edti New.",
        "/relase-note-edit New.",
        "/release-note-foo New.",
        "release-note-edit New.",
    ],
)
def test_no_sign_off_follows_an_edit_that_was_refused_or_mistyped(first):
    progress = run(f"{first}\n/release-note approve", context_of(block(ROUGH)), access=Access.WRITER)
    assert progress.record.sign_off is None and "a command before it" in progress.refusals[1]
