"""Commands and buttons, with their refusals and races."""

from dataclasses import replace
from uuid import uuid4

import pytest

from tests.cases import NOTE, ROUGH, block, described
from tests.service.talking import forget_stored_state, replies, thumbs

NEEDED = "do-not-merge/release-note-label-needed"
OTHER = "Added a limit on retries."


def edit(text):
    return f"/release-note-edit\n{block(text)}"


def body_writes(app):
    return app.github.log.matching("PATCH */pulls/*")


def redeliver(app, name):
    """People's last event again; a comment also under a new id, as when the queue has forgotten the old."""
    webhooks = app.github.webhooks
    event = next(it for it in reversed(webhooks.events) if it.name == name and it.payload["sender"]["type"] == "User")
    webhooks.send(event, redelivery=True)
    if name == "issue_comment":
        webhooks.send(replace(event, guid=str(uuid4())), redelivery=True)
    app.settle()


@pytest.mark.parametrize(
    ("before", "command", "after", "label"),
    [
        (described(ROUGH), "/release-note fix", described(NOTE), "release-note"),
        (described(""), "Thanks!\r\n/Release-Note APPLY", described(NOTE), "release-note"),
        (described(""), "/release-note-none", described("NONE"), "release-note-none"),
        (described("NONE"), edit(OTHER), described(OTHER), "release-note"),
        ("No block.", edit(OTHER), f"No block.\n\n{block(OTHER)}", "release-note"),
        (described(OTHER), f"{edit(ROUGH)}\n/release-note fix", described(NOTE), "release-note"),
        (described(OTHER), "/release-note draft\n/release-note apply", described(NOTE), "release-note"),
    ],
    ids=["fix", "apply", "none", "edit", "edit adds", "two in one", "draft and apply"],
)
def test_success_is_an_edit_a_reaction_and_an_updated_review(app, open_pull, say, before, command, after, label):
    pull = open_pull(before)
    comment = say(pull, command)
    assert (pull.body, pull.labels, thumbs(comment), pull.bot_comments) == (after, [label], ["+1"], [])
    assert "changed by `contributor`" in pull.check.summary
    assert [request.json for request in body_writes(app)] == [{"body": after}]


@pytest.mark.parametrize(
    ("body", "options", "command", "why"),
    [
        (described(NOTE), {}, "/release-note-none", "holds a release note"),
        ("", {"labels": ["kind/deprecation"]}, "/release-note-none", "kind/deprecation"),
        ("", {}, "/release-note-none is not right here", "stand alone"),
        ("", {}, "/release-note-edit", "needs the new note"),
        ("", {}, "/release-note fix", "no note to fix"),
        (described(NOTE), {}, "/release-note apply", "no draft"),
        (described(NOTE), {}, "/release-note draft", "the same as the note"),
        (described(NOTE), {}, "/release-note rewrite", "needs a model"),
        (described(ROUGH), {}, "/release-note fxi", "Did you mean `/release-note fix`?"),
        (described(ROUGH), {}, "/release-note ignore final-perod", "final-period"),
        ("", {}, "/release-note ignore missing-note", "write access"),
        ("x" * 65_520, {}, edit(NOTE), "65,536 characters"),
        ("Bumps a library.", {"author": "dependabot[bot]"}, edit(NOTE), "dependency bot"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refusal_says_why_once(app, open_pull, say, body, options, command, why):
    pull = open_pull(body, **options)
    comment = say(pull, command, by="maintainer" if "author" in options else None)
    redeliver(app, "issue_comment")
    [reply] = replies(pull)
    assert why in reply
    assert (pull.body, thumbs(comment)) == (body, [])


@pytest.mark.parametrize(
    ("login", "config", "admitted"),
    [
        ("maintainer", "", True),
        ("lead", "", True),
        ("triager", "", False),
        ("reader", "commands: {triage: true}", False),
        ("passer-by", "", False),
        ("triager", "commands: {triage: true}", True),
        ("passer-by", "commands: {users: [Passer-By]}", True),
    ],
)
def test_who_may(open_pull, say, login, config, admitted):
    pull = open_pull(described(ROUGH), config)
    say(pull, "/release-note fix", by=login)
    assert (pull.body, len(replies(pull))) == ((described(NOTE), 0) if admitted else (described(ROUGH), 1))
    assert (f"changed by `{login}`" in pull.check.summary) == admitted


@pytest.mark.parametrize("status", [403, 404, 502])
def test_a_failed_lookup_admits_no_one(app, open_pull, say, status):
    pull = open_pull(described(ROUGH))
    app.github.faults.fail("GET */permission", status)
    say(pull, "/release-note fix", by="maintainer")
    assert (pull.body, len(replies(pull))) == (described(ROUGH), 1)


def test_a_refused_command_stays_refused_when_state_is_rebuilt(app, open_pull, say):
    pull = open_pull("")
    say(pull, "/release-note ignore missing-note", by="reader")
    pull.repo.roles["reader"] = "write"
    forget_stored_state(app, pull)
    pull.label("area/cache")
    redeliver(app, "issue_comment")
    assert (pull.check.conclusion, len(replies(pull))) == ("failure", 1)


def test_an_ignored_rule_stays_silent_after_a_push_and_a_rebuild(app, open_pull, say):
    pull = open_pull(described(NOTE.rstrip(".")))
    assert thumbs(say(pull, "/release-note ignore final-period")) == ["+1"]
    pull.push()
    app.settle()
    forget_stored_state(app, pull)
    pull.label("area/cache")
    app.settle()
    assert pull.bot_comments == []
    assert "`final-period` is silenced here by `contributor`" in pull.check.text


def test_write_access_can_silence_an_error(open_pull, say):
    pull = open_pull("")
    say(pull, "/release-note ignore missing-note", by="maintainer")
    assert (pull.check.conclusion, pull.labels, pull.bot_comments) == ("success", ["release-note-none"], [])


def test_draft_proposes_beside_a_note_and_apply_writes_it(open_pull, say):
    pull = open_pull(described(OTHER))
    say(pull, "/release-note draft")
    assert block(NOTE) in pull.bot_comments[0].body
    assert pull.body == described(OTHER)
    say(pull, "/release-note apply")
    assert (pull.body, pull.bot_comments) == (described(NOTE), [])


def test_apply_writes_the_draft_that_was_shown_and_not_a_newer_one(app, open_pull, say):
    pull = open_pull(described(""))
    pull.title = "add a limit on retries"
    say(pull, "/release-note apply")
    assert pull.body == described(NOTE)


def test_check_reviews_again_under_a_new_config(open_pull, say):
    pull = open_pull(described(ROUGH))
    pull.repo.push({".github/relnote.yml": "rules: {final-period: error}"})
    assert thumbs(say(pull, "/release-note check")) == ["+1"]
    assert pull.check.conclusion == "failure"


@pytest.mark.parametrize("command", ["/release-note help", "/release-note", "/release-note-action-required"])
def test_help_is_for_anyone(open_pull, say, command):
    pull = open_pull(described(NOTE))
    say(pull, command, by="passer-by")
    [reply] = replies(pull)
    assert "`/release-note ignore RULE`" in reply


def test_similar_lists_earlier_notes(open_pull, say):
    changelog = "## v1.2.0\n\n- Fixed a crash when the cache is full. (#41, @contributor)\n- Added a theme. (#42)\n"
    pull = open_pull(described(NOTE), repo_files={"CHANGELOG.md": changelog})
    say(pull, "/release-note similar")
    assert "#41, in `v1.2.0`" in replies(pull)[0]


@pytest.mark.parametrize(
    ("text", "by"),
    [
        ("> /release-note fix\n\n```\n/release-note fix\n```\n<!--\n/release-note fix\n-->", None),
        ("/lgtm\n/release-note-translate", None),
        ("/release-note fix", "relnote[bot]"),
    ],
)
def test_what_is_not_a_command_gets_no_answer(app, open_pull, say, text, by):
    pull = open_pull(described(ROUGH), "commands: {users: ['*']}")
    app.github.log.clear()
    say(pull, text, by=by)
    assert app.github.log.writes == []


def test_a_note_that_changed_since_the_command_is_not_overwritten(app, open_pull):
    pull = open_pull(described(ROUGH))
    app.github.webhooks.hold()
    pull.comment(edit(NOTE), by="maintainer")
    pull.edit(described(OTHER))
    app.github.webhooks.release()
    app.settle()
    assert pull.body == described(OTHER)
    assert "has changed since" in replies(pull)[0]


@pytest.mark.parametrize(
    ("meanwhile", "after"),
    [(described(ROUGH) + " New text.", described(NOTE) + " New text."), (described(OTHER), described(OTHER))],
    ids=["around the note", "in the note"],
)
def test_an_edit_by_hand_while_the_job_runs_is_kept(app, open_pull, say, meanwhile, after):
    pull = open_pull(described(ROUGH))
    app.github.faults.before("GET */permission", lambda: pull.edit(meanwhile))
    say(pull, "/release-note fix", by="maintainer")
    assert (pull.body, len(replies(pull))) == (after, int(meanwhile == after))


def test_two_commands_at_once_both_take_effect_in_order(app, open_pull):
    pull = open_pull(described(OTHER))
    app.github.webhooks.hold()
    comments = [pull.comment(edit(ROUGH), by="maintainer"), pull.comment("/release-note fix")]
    app.github.webhooks.release()
    app.settle()
    assert (pull.body, list(map(thumbs, comments)), replies(pull)) == (described(NOTE), [["+1"], ["+1"]], [])
    assert "changed by `maintainer`, then `contributor`" in pull.check.summary


def test_a_redelivered_command_takes_effect_once(app, open_pull, say):
    pull = open_pull(described(OTHER))
    say(pull, edit(NOTE))
    pull.edit(described(OTHER))
    redeliver(app, "issue_comment")
    assert (pull.body, len(body_writes(app)), replies(pull)) == (described(OTHER), 1, [])


def test_an_edit_whose_reply_was_lost_is_neither_repeated_nor_refused(app, open_pull, say):
    pull = open_pull(described(""))
    app.github.faults.lose_reply("PATCH */pulls/*", status=502)
    comment = say(pull, "/release-note apply")
    assert (pull.body, len(body_writes(app)), thumbs(comment), replies(pull)) == (described(NOTE), 1, ["+1"], [])


def test_an_edit_that_failed_is_made_on_the_next_try(app, open_pull, say):
    pull = open_pull(described(""))
    app.github.faults.fail("PATCH */pulls/*", 502)
    say(pull, "/release-note apply")
    assert (pull.body, replies(pull)) == (described(NOTE), [])


def test_a_merged_note_can_be_edited_and_never_gets_the_blocking_label(open_pull, say):
    pull = open_pull(described("NONE")).merge()
    say(pull, edit(NOTE), by="maintainer")
    assert (pull.body, pull.labels) == (described(NOTE), ["release-note"])
    pull.edit("")
    say(pull, "/release-note check")
    assert NEEDED not in pull.labels


def test_help_on_a_merged_pull_request_changes_nothing_else(app, open_pull, say):
    pull = open_pull(described(NOTE)).merge()
    pull.edit("")
    say(pull, "/release-note help", by="passer-by")
    assert (pull.labels, pull.check.conclusion, len(pull.bot_comments)) == (["release-note"], "success", 1)


def test_a_refusal_beside_an_edit_survives_a_retry(app, open_pull, say):
    pull = open_pull("")
    app.github.faults.fail("POST */reactions", 502)
    say(pull, f"{edit(NOTE)}\n/release-note-none")
    assert "holds a release note" in replies(pull)[0]


def test_an_edit_that_github_rejects_is_explained(app, open_pull, say):
    pull = open_pull(described(ROUGH))
    app.github.faults.fail("PATCH */pulls/*", 422, message="Validation Failed")
    say(pull, "/release-note fix")
    assert (pull.body, pull.check.conclusion) == (described(ROUGH), "success")
    assert "Validation Failed" in replies(pull)[0]


def test_a_stale_read_never_puts_an_old_description_back(app, open_pull, say):
    pull = open_pull(described(ROUGH))
    pull.edit(pull.body + " New text.")
    app.settle()
    app.github.faults.stale("GET */pulls/1", times=2)
    pull.click("fix")
    app.settle()
    assert pull.body == described(NOTE) + " New text."


def test_a_closed_pull_request_takes_no_edit(open_pull, say):
    pull = open_pull(described(ROUGH))
    pull.close()
    say(pull, "/release-note fix")
    assert pull.body == described(ROUGH)
    assert "closed" in replies(pull)[0]


def test_a_command_under_an_invalid_config_is_refused(open_pull, say):
    pull = open_pull(described(ROUGH), "nonsense: 1")
    say(pull, "/release-note fix")
    assert pull.body == described(ROUGH)
    assert "config is invalid" in replies(pull)[0]


@pytest.mark.parametrize("fork", [False, True])
@pytest.mark.parametrize(
    ("before", "button", "after"), [(ROUGH, "fix", NOTE), ("", "apply", NOTE), ("", "none", "NONE")]
)
def test_buttons(app, open_pull, before, button, after, fork):
    pull = open_pull(described(before), fork=fork)
    pull.click(button)
    app.settle()
    assert (pull.body, pull.bot_comments, pull.check.buttons) == (described(after), [], [])


def test_a_button_has_the_same_permissions(app, open_pull):
    pull = open_pull(described(ROUGH))
    pull.click("fix", by="reader")
    redeliver(app, "check_run")
    assert (pull.body, len(replies(pull))) == (described(ROUGH), 1)


def test_a_button_on_an_old_check_does_not_overwrite_a_newer_note(app, open_pull):
    pull = open_pull(described(""))
    old = pull.check
    pull.push()
    pull.edit(described(OTHER))
    app.settle()
    pull.click("apply", check=old)
    app.settle()
    assert pull.body == described(OTHER)
    assert "has changed since" in replies(pull)[0]


@pytest.mark.parametrize("rerun", ["rerun_check", "rerun_suite"])
def test_a_rerun_is_always_answered(app, open_pull, rerun):
    pull = open_pull(described(NOTE), fork=True)
    app.github.log.clear()
    getattr(pull, rerun)()
    app.settle()
    assert (len(app.github.log.matching("PATCH */check-runs/*")), len(pull.checks)) == (1, 1)


def test_a_merge_group_gets_its_check(app, open_pull):
    pull = open_pull(described(NOTE))
    head = pull.enqueue()
    app.settle()
    assert [(run.name, run.conclusion) for run in pull.repo.checks_on(head)] == [(pull.check.name, "success")]


def missed(app, act):
    """Do something whose delivery is lost, and return a function that delivers it after all."""
    webhooks = app.github.webhooks
    webhooks.hold()
    act()
    event = webhooks.events[-1]
    webhooks.drop(record=False)

    def deliver():
        webhooks.send(event, redelivery=True)
        app.settle()

    return deliver


@pytest.mark.parametrize("later", [edit(NOTE), edit(ROUGH), "click"], ids=["edit", "edit that keeps it", "click"])
def test_a_late_edit_does_not_undo_a_later_command(app, open_pull, say, later):
    pull = open_pull(described(ROUGH))
    deliver = missed(app, lambda: pull.comment(edit(OTHER)))
    pull.click("fix") if later == "click" else pull.comment(later)
    app.settle()
    settled = pull.body
    deliver()
    assert pull.body == settled and "a later command has already run" in replies(pull)[-1]
    say(pull, edit(OTHER))
    assert pull.body == described(OTHER)


def test_a_late_click_does_not_undo_a_later_edit(app, open_pull, say):
    pull = open_pull(described(""))
    deliver = missed(app, lambda: pull.click("apply"))
    say(pull, edit(OTHER))
    deliver()
    assert pull.body == described(OTHER)


def test_a_late_edit_runs_if_nothing_later_settled_the_note(app, open_pull, say):
    pull = open_pull(described(ROUGH))
    deliver = missed(app, lambda: pull.comment(edit(OTHER)))
    say(pull, "/release-note ignore final-period")
    say(pull, edit(NOTE), by="passer-by")
    deliver()
    assert pull.body == described(OTHER)


def test_a_late_sign_off_does_not_undo_its_withdrawal(app, open_pull, say):
    pull = open_pull(described(NOTE), "sign_off: {required: always}")
    deliver = missed(app, lambda: pull.comment("/release-note approve", by="maintainer"))
    say(pull, "/release-note approve cancel", by="maintainer")
    deliver()
    assert pull.check.conclusion == "failure"


def test_a_deleted_comment_is_not_run(app, open_pull):
    pull = open_pull(described(NOTE))
    deliver = missed(app, lambda: pull.comment(edit(OTHER)))
    pull.delete_comment(pull.comments[-1])
    deliver()
    assert (pull.body, pull.comments) == (described(NOTE), [])


def test_a_comment_that_one_replica_lacks_is_run(app, open_pull, say):
    pull = open_pull(described(NOTE))
    app.github.faults.fail("GET */issues/comments/*", 404)
    say(pull, edit(OTHER))
    assert pull.body == described(OTHER)


def test_a_click_whose_edit_failed_is_not_late_on_the_next_try(app, open_pull):
    pull = open_pull(described(ROUGH))
    app.github.faults.fail("PATCH */pulls/*", 502)
    pull.click("fix")
    app.settle()
    assert (pull.body, replies(pull)) == (described(NOTE), [])
