"""Presets against the tools that their projects publish with."""

import pytest

from bot.model.pull import ChangedFile
from bot.notes.writing import Wording, with_notes
from bot.review.verdict import review
from tests.cases import NOTE, block, context_of, rules_in

RULE = "lost-by-publisher"
ENTRY = "[BUGFIX] TSDB: Fix a slow start."
CREDITED = "bugfix operator github.com/acme/widgets #12 @contributor"


def reviewed(preset, body, **pull):
    return review(context_of(body, f"preset: {preset}", **pull))


@pytest.mark.parametrize("eol", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("preset", "lost", "mended"),
    [
        ("electron", f"**Notes:** {NOTE}", f"Notes: {NOTE}"),
        ("electron", f"Notes:{NOTE}", f"Notes: {NOTE}"),
        ("electron", f"Notes:\n- {NOTE}\n- Added a tray icon.", f"Notes:\n* {NOTE}\n* Added a tray icon."),
        ("electron", "Notes: Fixed a crash when\nthe cache is empty.", f"Notes: {NOTE}"),
        ("electron", "**Notes**:\n- Fixed a crash when\n  the cache is empty.", f"Notes:\n* {NOTE}"),
        ("electron", "Notes: N/A", "Notes: none"),
        ("electron", "Notes: none (tests only)", None),
        ("prometheus", block("None", "release-notes"), block("NONE", "release-notes")),
        ("prometheus", block("N/A"), block("NONE", "release-notes")),
        ("prometheus", block(ENTRY), block(ENTRY, "release-notes")),
        ("prometheus", block(ENTRY.replace("a slow", "a\nslow"), "release-notes"), block(ENTRY, "release-notes")),
        ("kubernetes", f"<!-- For no note, comment /release-note-none -->\n\n{block(NOTE)}", None),
        ("terraform", block("acme_queue", "release-note:new-data-source"), None),
        ("terraform", block("storage: fixed a crash", "release-note:none"), None),
    ],
)
def test_a_note_that_the_tool_would_lose_gets_a_warning(preset, lost, mended, eol):
    def described(text):
        return f"Background.\n\n{text}\n\nMore.".replace("\n", eol)

    found = reviewed(preset, described(lost))
    assert RULE in rules_in(found) and not found.failed
    assert found.fixed_body == described(mended or lost)
    assert (RULE in rules_in(reviewed(preset, found.fixed_body))) == (mended is None)


@pytest.mark.parametrize(
    ("preset", "body"),
    [
        ("electron", f"notes: {NOTE}"),
        ("electron", "Notes: None."),
        ("electron", "Notes: no-notes"),
        ("prometheus", block(f"{ENTRY}\n[PERF] API: Reduce allocations.", "release-notes")),
        ("kubernetes", f"/release-note-none\n\n{block('NONE')}"),
        ("terraform", block("", "release-note:none")),
        ("terraform", block("storage: added `max_age`", "release-note:improvement")),
        ("terraform", block("`acme_restart`", "release-note:new-action")),
        ("default", f"<!-- /release-note-none -->\n\n{block('Fixed a crash when' + chr(10) + 'the cache is empty.')}"),
    ],
)
def test_what_the_tool_takes_gets_no_finding(preset, body):
    assert not reviewed(preset, body).findings


@pytest.mark.parametrize("entry", ["TSDB: Fix a slow start.", "[bugfix] TSDB: Fix a slow start."])
def test_a_missing_or_lower_case_type_is_reported(entry):
    assert "note-type" in rules_in(reviewed("prometheus", block(entry, "release-notes")))


@pytest.mark.parametrize(("kind", "rules"), [("new-guide", {RULE}), ("improvement", set())])
def test_the_types_of_note_files(kind, rules):
    file = ChangedFile(".changelog/7.txt", "added", f"@@ -0,0 +1,3 @@\n+```release-note:{kind}\n+`acme_queue`\n+```")
    assert rules_in(reviewed("terraform", "", number=7, files=(file,))) == rules


@pytest.mark.parametrize("fence", [CREDITED, "other user github.com/acme/widgets $0123abc @contributor"])
def test_the_credit_on_a_cherry_picks_fence_outlasts_fixes_and_edits(fence):
    assert not reviewed("gardener", block(NOTE, fence)).findings
    assert reviewed("gardener", block("fixed a crash", fence)).fixed_body == block("Fixed a crash.", fence)
    assert reviewed("gardener", f"```{fence}\n{NOTE}").fixed_body == block(NOTE, fence)
    reading = context_of(block("Fixed it.", fence), "preset: gardener").reading
    assert with_notes(reading, [Wording(NOTE)]) == block(NOTE, fence)


def test_a_note_on_such_a_fence_is_still_moved_off_it():
    assert reviewed("gardener", f"```bugfix user {NOTE}\n```").fixed_body == block(NOTE, "bugfix user")


def test_the_blocks_to_paste_keep_their_credit(app):
    body = f"{block('fixed a crash', CREDITED)}\n\n{block('Added a flag.', 'feature user')}"
    pull = app.create_repo(config="preset: gardener").open_pull(body)
    app.settle()
    assert block("Fixed a crash.", CREDITED) in pull.comments[0].body
