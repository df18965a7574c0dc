"""The bot's reactions, replies and comments say only what is so."""

import math

import pytest

from bot.review import marks
from tests.cases import KUBERNETES, NOTE, ROUGH, block
from tests.reader import WORDY, instructions
from tests.service.talking import replies, thumbs

NEEDED = "do-not-merge/release-note-label-needed"
FRAGMENTS = "notes: {origins: [files], tool: go-changelog}\n"
TITLES = "notes: {origins: [title]}\n"


@pytest.mark.parametrize(
    ("body", "commands", "why"),
    [
        (block(NOTE), ["/release-note fix"], "no safe fix"),
        (block(NOTE), [f"/release-note-edit {NOTE}"], "already says that"),
        (block("NONE"), ["/release-note-none"], "already says"),
        ("", ["/release-note draft"], "already shows that draft"),
        (block(ROUGH), ["/release-note ignore final-period"] * 2, "silenced already"),
        (block(NOTE), ["/release-note check"], "the result is the same"),
        (block(NOTE), ["/release-note help"], "Start a comment"),
    ],
)
def test_no_thumbs_up_without_a_change(open_pull, say, body, commands, why):
    pull = open_pull(body)
    *_, last = [say(pull, command) for command in commands]
    [reply] = replies(pull)
    assert (thumbs(last), pull.body) == ([], body)
    assert why in reply


def test_a_change_keeps_its_thumbs_up_when_the_job_runs_again(app, open_pull, say):
    pull = open_pull(block(ROUGH))
    app.github.faults.fail("POST */reactions", 502)
    assert (thumbs(say(pull, "/release-note ignore final-period")), replies(pull)) == (["+1"], [])


@pytest.mark.parametrize("status", [403, 422])
def test_an_edit_that_github_refuses_can_be_made_by_hand(app, open_pull, say, status):
    pull = open_pull(block(ROUGH))
    app.github.faults.fail("PATCH */pulls/*", status)
    assert thumbs(say(pull, "/release-note fix")) == []
    [(_, paste)] = instructions(replies(pull)[0], pull)
    paste()
    app.settle()
    assert (pull.body, pull.bot_comments) == (block(NOTE), [])


def test_a_command_whose_job_fails_for_good_gets_a_reply(app, open_pull):
    pull = open_pull(block(ROUGH))
    app.github.faults.fail("GET */files", 403, times=math.inf)
    pull.comment("/release-note fix")
    app.settle(failures=True)
    assert ["could not finish" in reply for reply in replies(pull)] == [True]


def test_a_refusal_stays_until_it_is_untrue(app, open_pull, say):
    pull = open_pull("")
    say(pull, "/release-note fix")
    say(pull, "/release-note help")
    old = say(pull, f"{marks.reply('old')}\n\n`/release-note fix` was not run: no note.", by="relnote[bot]")
    pull.push()
    app.settle()
    assert len(replies(pull)) == 3
    pull.edit(block(NOTE))
    app.settle()
    assert ["Start a comment" in reply for reply in replies(pull)] == [True]
    assert old not in pull.comments


def test_a_refusal_that_is_deleted_before_its_job_ends_is_not_repeated(app, open_pull, say):
    pull = open_pull("")

    def mend_the_note_and_lose_the_answer(request, serve):
        serve()
        pull.edit(block(NOTE))

    posting = app.github.faults.add("POST */comments", mend_the_note_and_lose_the_answer)
    deleting = app.github.faults.lose_reply("DELETE */comments/*", status=502, times=2)
    say(pull, "/release-note-none", by="stranger")
    assert (posting.hits, deleting.hits, replies(pull)) == (1, 2, [])


def test_a_merged_pull_request_follows_a_note_that_is_added_by_hand(app, open_pull):
    pull = open_pull("").merge()
    app.settle()
    assert (pull.check.conclusion, pull.labels, len(pull.comments)) == ("failure", [NEEDED], 1)
    pull.edit(block(NOTE))
    app.settle()
    assert (pull.check.conclusion, pull.labels, pull.comments) == ("success", ["release-note"], [])
    pull.edit(block(ROUGH))
    app.settle()
    assert pull.comments == []


@pytest.mark.parametrize(
    ("least", "severity", "comments"),
    [(None, "suggestion", 0), (None, "warning", 1), ("suggestion", "suggestion", 1), ("error", "warning", 0)],
)
def test_the_least_severity_that_earns_a_comment(open_pull, least, severity, comments):
    config = f"rules: {{final-period: {severity}}}\n" + (f"comment_severity: {least}" if least else "")
    pull = open_pull(block(NOTE.rstrip(".")), config)
    assert (len(pull.comments), "final-period" in pull.check.summary) == (comments, True)


def test_a_suggested_wording_changes_only_its_own_note(open_pull, say):
    pull = open_pull(f"{block(NOTE)}\n\n{block(WORDY)}", "rules: {lost-by-prow: off}")
    assert thumbs(say(pull, "/release-note apply")) == ["+1"]
    assert pull.body == f"{block(NOTE)}\n\n{block('Added a limit on uploads.')}"


def test_fix_edits_a_title_that_is_the_note_and_a_block_wins(open_pull, say):
    pull = open_pull("", TITLES)
    say(pull, "/release-note fix")
    assert (pull.title, pull.body) == (NOTE.rstrip("."), "")
    pull.edit(block("add a theme"), title=ROUGH)
    say(pull, "/release-note fix")
    assert (pull.title, pull.body) == (ROUGH, block("Added a theme."))


@pytest.mark.parametrize("origin", ["description", "title", "files", "changelog"])
@pytest.mark.parametrize("by_label", [False, True])
def test_none_can_be_said_at_every_origin(app, open_pull, origin, by_label):
    pull = open_pull("", f"notes: {{origins: [{origin}], skip_labels: [no news]}}")
    if by_label:
        pull.label("no news")
    else:
        pull.comment("/release-note-none")
    app.settle()
    assert (pull.check.title.partition(":")[0], pull.bot_comments) == ("No release note is needed", [])


def test_a_finding_in_a_file_has_its_line_and_no_button(app):
    repo = app.create_repo(config=KUBERNETES + FRAGMENTS)
    pull = repo.open_pull(contents={".changelog/1.txt": block(ROUGH, "release-note:bug")})
    app.settle()
    assert "[`.changelog/1.txt:2`](" in pull.check.summary
    assert pull.check.buttons == []


def test_advice_on_a_longer_note_goes_once_it_is_followed(open_pull, say):
    pull = open_pull("")
    say(pull, f"/release-note-edit {NOTE}\n\nIt was rare.")
    assert ["Only the first paragraph" in reply for reply in replies(pull)] == [True]
    say(pull, "/release-note-edit\n" + block(f"{NOTE}\n\nIt was rare."))
    assert replies(pull) == []


@pytest.mark.parametrize(("kind", "is_shown"), [("bugfix", True), ("misc", False)])
def test_a_note_of_a_hidden_type_is_not_shown_as_published(app, kind, is_shown):
    repo = app.create_repo(config="preset: towncrier", files={"towncrier.toml": '[tool.towncrier]\ndirectory = "news"'})
    pull = repo.open_pull(contents={f"news/1.{kind}.md": NOTE})
    app.settle()
    assert (pull.check.conclusion, "As it will be published" in pull.check.summary) == ("success", is_shown)
