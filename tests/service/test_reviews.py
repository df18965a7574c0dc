"""What the App does to a pull request."""

import json
import math

import pytest

from bot.review import marks
from tests.cases import KUBERNETES, NOTE, ROUGH, block, described

NEEDED = "do-not-merge/release-note-label-needed"
CONFIG = ".github/relnote.yml"


@pytest.fixture
def repo(app):
    return app.create_repo(config=KUBERNETES)


def opened(app, repo, body, **options):
    pull = repo.open_pull(body, **options)
    app.settle()
    return pull


def dry_run(app, pull):
    return json.loads(app.run("check", pull.url, "--format", "json").stdout)["plan"]


def test_a_clean_pull_request_gets_a_check_and_a_label_but_no_comment(app, repo):
    pull = opened(app, repo, described(NOTE), labels=["kind/bug"])
    [check] = pull.checks
    assert (check.status, check.conclusion) == ("completed", "success")
    assert f"- {NOTE} ([#1]({pull.url}), [@contributor](" in check.summary
    assert (pull.labels, pull.comments) == (["kind/bug", "release-note"], [])


def test_one_comment_follows_the_note_and_goes_when_it_is_mended(app, repo):
    pull = opened(app, repo, None, title=ROUGH)
    [comment] = pull.comments
    assert (pull.check.conclusion, pull.labels, len(app.github.log.writes)) == ("failure", [NEEDED], 3)
    assert block(NOTE) in comment.body
    assert "/release-note apply" in comment.body

    pull.edit(described(ROUGH))
    app.settle()
    assert (pull.comments, pull.labels, pull.body) == ([comment], ["release-note"], described(ROUGH))
    assert block(NOTE) in comment.body
    assert "/release-note fix" in comment.body

    pull.edit(described(f"ACTION REQUIRED: {NOTE} Run `widgets migrate` before you upgrade."))
    app.settle()
    assert (pull.comments, pull.labels, len(pull.checks)) == ([], ["release-note-action-required"], 1)


def test_the_dry_run_plans_what_the_app_then_does(app, repo):
    app.github.webhooks.hold()
    pull = repo.open_pull(described(ROUGH))
    check, label, comment = dry_run(app, pull)
    app.github.webhooks.release()
    app.settle()
    assert (check["check"]["summary"], check["check"]["text"]) == (pull.check.summary, pull.check.text)
    assert ([label["name"]], comment["body"]) == (pull.labels, pull.comments[0].body)
    assert dry_run(app, pull) == []


def test_an_event_that_changes_nothing_writes_nothing(app, repo):
    pull = opened(app, repo, described(ROUGH))
    for _ in range(120):
        pull.comment("Looks good.", by="maintainer")
    pull.comments.append(pull.comments.pop(0))  # The bot's comment is now on the second page.
    app.github.log.clear()
    pull.label("area/cache")
    pull.edit(pull.body + "\n\nAnother thought.")
    app.settle()
    assert app.github.log.not_modified
    assert app.github.log.writes == []


def test_each_head_commit_gets_its_own_check(app, repo):
    pull = opened(app, repo, described(NOTE), fork=True)
    first = pull.head_sha
    pull.push()
    app.settle()
    assert [run.head_sha for run in repo.check_runs] == [first, pull.head_sha]


def test_a_draft_gets_the_check_only_until_it_is_ready(app, repo):
    pull = opened(app, repo, "", draft=True)
    assert (pull.check.conclusion, pull.labels, pull.comments) == ("failure", [], [])
    pull.mark_ready()
    app.settle()
    assert (pull.labels, len(pull.comments)) == ([NEEDED], 1)


@pytest.mark.parametrize("ending", ["close", "merge"])
def test_a_closed_pull_request_is_left_alone(app, repo, ending):
    pull = opened(app, repo, described(NOTE))
    app.github.log.clear()
    getattr(pull, ending)()
    pull.edit("The note is gone.")
    app.settle()
    assert app.github.log.writes == []


def test_reopening_reviews_again(app, repo):
    pull = opened(app, repo, described(NOTE))
    pull.close()
    pull.edit("")
    pull.reopen()
    app.settle()
    assert pull.labels == [NEEDED]


def test_review_feedback_is_one_review_edited_in_place(app):
    pull = opened(app, app.create_repo(config="feedback: review"), described(ROUGH))
    [posted] = pull.reviews
    assert (posted.state, pull.comments) == ("COMMENTED", [])
    assert NOTE in posted.body
    pull.edit(described(NOTE))
    app.settle()
    assert "Nothing more to say" in posted.body
    pull.edit("")
    app.settle()
    assert pull.reviews == [posted]
    assert "needs a release note" in posted.body


def test_changing_the_feedback_setting_clears_the_old_feedback(app):
    repo = app.create_repo(config="feedback: review")
    pull = opened(app, repo, "")
    for feedback, comments in (("comment", 1), ("check", 0)):
        repo.push({CONFIG: f"feedback: {feedback}"})
        pull.push()
        app.settle()
        assert len(pull.comments) == comments
        assert "Nothing more to say" in pull.reviews[0].body


def test_without_a_config_no_label_is_touched_and_the_owners_config_applies_once_there_is_one(app):
    repo = app.create_repo()
    pull = opened(app, repo, "", labels=["release-note"])
    assert (pull.labels, len(pull.comments)) == (["release-note"], 1)
    app.create_repo(".github", config=KUBERNETES + "labels: {missing: 'needs note #1/2'}")
    pull.push()
    app.settle()
    assert pull.labels == ["needs note #1/2"]
    pull.edit(block(NOTE))
    app.settle()
    assert pull.labels == ["release-note"]


def test_prows_labels(app, repo):
    pull = opened(app, repo, block(""))
    pull.label("release-note-none")
    app.settle()
    assert (pull.labels, pull.check.conclusion, pull.comments) == (["release-note-none"], "success", [])
    pull.label("kind/deprecation")
    app.settle()
    assert (pull.labels, pull.check.conclusion) == (["kind/deprecation", NEEDED], "failure")


def test_the_none_label_does_not_outlast_the_exemption_that_gave_it(app):
    pull = opened(app, app.create_repo(config=KUBERNETES + "exempt: {labels: [chore]}"), "", labels=["chore"])
    assert (pull.labels, pull.comments) == (["chore", "release-note-none"], [])
    pull.unlabel("chore")
    app.settle()
    assert pull.labels == [NEEDED]


def test_an_invalid_config_is_a_visible_check_that_lets_its_repair_through(app):
    repo = app.create_repo(config=KUBERNETES + "rules:\n  past-tens: off\n")
    pull = opened(app, repo, described(NOTE))
    assert (pull.check.conclusion, pull.labels, pull.comments) == ("failure", [], [])
    assert f'{CONFIG}:3: unknown rule "past-tens". Did you mean "past-tense"?' in pull.check.summary
    assert opened(app, repo, "", contents={CONFIG: KUBERNETES}).check.conclusion == "neutral"


def test_an_unreachable_config_is_retried_and_never_replaced_by_the_defaults(app):
    repo = app.create_repo(config=KUBERNETES + "feedback: check")
    fault = app.github.faults.fail(f"GET */contents/{CONFIG}", 502, times=2)
    pull = opened(app, repo, "")
    assert (fault.hits, pull.labels, pull.comments) == (2, [NEEDED], [])


def test_a_pull_requests_own_config_is_validated_and_not_obeyed(app, repo):
    pull = opened(app, repo, "", contents={CONFIG: "rules: {missing-note: off}"})
    assert pull.check.conclusion == "failure"
    pull = opened(app, repo, block("NONE"), contents={CONFIG: "\nfeedbak: check"})
    assert pull.check.conclusion == "failure"
    assert 'relnote.yml:2: unknown key "feedbak"' in pull.comments[0].body


def test_a_forged_marker_is_not_taken_for_the_bots_comment(app, repo):
    pull = opened(app, repo, described(NOTE))
    forged = [pull.comment(marks.REVIEW + "\nMine.", by=login) for login in ("contributor", "other[bot]")]
    pull.edit("")
    app.settle()
    assert [comment.body for comment in forged] == [marks.REVIEW + "\nMine."] * 2
    assert len(pull.comments) == 3


def test_a_list_that_github_cuts_short_is_mentioned(app, repo):
    pull = opened(app, repo, "", files=[f"src/{n}.go" for n in range(3_001)], commits=["Work"] * 251)
    assert "first 3,000 files" in pull.check.text
    assert "first 250 commits" in pull.check.text


@pytest.mark.parametrize("wording", ["Cherry pick of #1 #2 on release-1.0.", "Backport of #1 and #2"])
def test_an_empty_backport_inherits_its_parents_notes(app, repo, wording):
    for note in (NOTE, "Added a limit on retries."):
        repo.open_pull(block(note)).merge()
    pull = opened(app, repo, f"{wording}\n\n{block('')}")
    assert (pull.check.conclusion, pull.labels, pull.comments) == ("success", ["release-note"], [])
    assert NOTE in pull.check.summary
    assert "Added a limit on retries." in pull.check.summary
    assert opened(app, repo, "This is an automated cherry-pick of #3").labels == ["release-note"]


def test_a_parent_without_a_note_is_named_and_the_backports_own_note_wins(app, repo):
    repo.open_pull(block(NOTE))
    repo.open_pull(block("NONE"))
    pull = opened(app, repo, "Backport of #1 #2 #99")
    assert pull.labels == [NEEDED]
    assert "inherit from #2, #99." in pull.comments[0].body
    pull.edit(f"{pull.body}\n\n{block('Added a limit on retries.')}")
    app.settle()
    assert pull.labels == ["release-note"]
    assert NOTE not in pull.check.summary


def test_a_parent_that_cannot_be_read_is_asked_for_again(app, repo):
    opened(app, repo, block(NOTE))
    app.github.faults.fail("GET */pulls/1", 503)
    assert opened(app, repo, "Backport of #1").labels == ["release-note"]


def test_each_new_changelog_entry_gets_its_suggestion_once(app):
    old = "# Changelog\n\n## Unreleased\n\n### Fixed\n\n{}- fix an old entry (#1)\n"
    repo = app.create_repo(files={"CHANGELOG.md": old.format("")})
    entries = f"- {ROUGH} (#7, @contributor)\n- Added a limit on retries.\n"
    pull = opened(app, repo, block("NONE"), contents={"CHANGELOG.md": old.format(entries)})
    [comment] = pull.review_comments
    assert (comment.path, comment.line) == ("CHANGELOG.md", 7)
    assert block(f"- {NOTE} (#7, @contributor)", "suggestion") in comment.body

    pull.push(contents={"CHANGELOG.md": old.format("- remove a stale lock\n  on start-up\n" + entries)})
    app.settle()
    assert [(it.start_line, it.line) for it in pull.review_comments] == [(None, 7), (7, 8)]
    assert dry_run(app, pull) == []


def test_a_failed_job_is_reported_without_losing_what_the_check_records(app, repo):
    pull = opened(app, repo, described(ROUGH))
    record = marks.read_record(pull.check.text)
    app.github.faults.fail("GET */files", 400, times=math.inf)
    pull.label("area/cache")
    app.settle(failures=True)
    assert "could not review" in pull.check.title
    assert marks.read_record(pull.check.text) == record


@pytest.mark.parametrize(("body", "most"), [(described(NOTE), 3), ("", 4)])
def test_the_echo_of_the_bots_own_label_costs_no_read(app, repo, body, most):
    opened(app, repo, described(NOTE))
    app.github.log.clear()
    assert opened(app, repo, body).labels
    assert len(app.github.log.reads) <= most


def test_another_bots_label_is_no_echo(app, repo):
    pull = opened(app, repo, described("NONE"))
    pull.label("kind/deprecation", by="labeler[bot]")
    app.settle()
    assert pull.check.conclusion == "failure"
