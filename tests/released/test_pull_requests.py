"""Sign-offs and posts that a release left on an open pull request still count. See `samples` for how they were made."""

import json
import sqlite3
from contextlib import closing

import pytest
import yaml

from tests.released.samples import for_each_case, read_sample
from tests.standin.records import CheckRun, Comment, Review, ReviewComment

POSTS = yaml.safe_load(read_sample("0.2.0/posts.yml"))
SIGNED_OFF = "is signed off by"


def open_unseen(app, case, *, with_check=True):
    """Open the pull request as the release left it, with no event."""
    github = app.github
    github.webhooks.hold()
    pull = app.create_repo(files=case["files"]).open_pull(**case["pull"])
    now, head = github.now(), pull.head_sha
    if with_check:
        check = CheckRun(github.next_id(), github.app, "release-note", head, now, "completed", "neutral")
        check.external_id, check.text = str(pull.number), case["mark"]
        pull.repo.check_runs.append(check)
    pull.comments += [Comment(**post, created_at=now, updated_at=now) for post in case.get("comments", ())]
    pull.reviews += [Review(**post, commit_id=head, created_at=now) for post in case.get("reviews", ())]
    for post in case.get("review_comments", ()):
        pull.review_comments.append(ReviewComment(**post, commit_id=head, created_at=now))
    github.webhooks.drop(record=False)
    return pull


def review_again(app, pull):
    pull.label("area/cache")
    app.settle()
    assert pull.check.summary


def reword(pull, old, new):
    pull.edit(pull.body.replace(old, new), title=pull.title.replace(old, new))
    if pull.contents:
        pull.push(contents={path: text.replace(old, new) for path, text in pull.contents.items()})


def post_ids(pull):
    return [post.id for post in (*pull.comments, *pull.reviews, *pull.review_comments)]


@for_each_case("0.2.0/sign-offs.yml")
def test_a_sign_off_in_the_ledger_holds_until_the_note_changes(app, case):
    pull = open_unseen(app, case, with_check=False)
    row = (pull.repo.id, pull.number, pull.repo.installation.id, case["ledger"])
    with closing(sqlite3.connect(app.folder / "relnote.db", timeout=30)) as database, database:
        database.execute("INSERT INTO ledgers (repo_id, number, installation, ledger) VALUES (?, ?, ?, ?)", row)
    review_again(app, pull)
    assert SIGNED_OFF in pull.check.summary
    reword(pull, "crash", "leak")
    app.settle()
    assert SIGNED_OFF not in pull.check.summary and pull.check.conclusion == "failure"


@for_each_case("0.2.0/sign-offs.yml")
def test_a_sign_off_in_the_checks_mark_holds_for_the_dry_run(app, case):
    pull = open_unseen(app, case)
    plan = json.loads(app.run("check", pull.url, "--format", "json").stdout)["plan"]
    [check] = [action["check"] for action in plan if action["action"] == "post-check"]
    assert SIGNED_OFF in check["summary"]


@for_each_case("0.2.0/posts.yml")
def test_no_post_is_repeated_or_lost(app, case):
    pull = open_unseen(app, case)
    before = post_ids(pull)
    review_again(app, pull)
    assert post_ids(pull) == before


@pytest.mark.parametrize("name", ["comment", "review"])
def test_the_old_post_follows_the_note(app, name):
    pull = open_unseen(app, POSTS[name])
    reword(pull, "crash", "leak")
    app.settle()
    [post] = pull.comments + pull.reviews
    assert "Fixed a leak in the cache." in post.body


def test_a_refusal_goes_when_the_note_changes(app):
    pull = open_unseen(app, POSTS["refusal"])
    reword(pull, "crash", "leak")
    app.settle()
    assert not pull.bot_comments


def test_a_command_that_was_answered_is_not_answered_again(app):
    pull = open_unseen(app, POSTS["refusal"])
    before, command = post_ids(pull), pull.comments[0]
    pull._emit_comment("created", command, command.author)
    app.settle()
    assert post_ids(pull) == before


def test_apply_writes_the_draft_that_was_shown(app):
    case = POSTS["draft"]
    # With this title, the words can only come from the check's mark.
    pull = open_unseen(app, case | {"pull": case["pull"] | {"title": "Add a pager"}})
    pull.comment("/release-note apply")
    app.settle()
    assert "Added a dark theme." in pull.body
