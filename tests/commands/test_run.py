import pytest

from bot.commands.handlers import silenced
from bot.commands.request import Access, CommandRequest, parse_commands
from bot.commands.run import run_request
from bot.model.ledger import Ignored, Record
from bot.rules.catalog import load_config
from tests.cases import NOTE, ROUGH, block, context_of

EDIT = f"/release-note-edit\n{block(NOTE)}"


def run(comment, context, record=None):
    request = CommandRequest("key", "contributor", Access.EDITOR, parse_commands(comment), context.reading.digest)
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
