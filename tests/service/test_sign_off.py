"""Who can sign a note off, how long that lasts, and where it shows."""

import json

import pytest

from tests.cases import NOTE, ROUGH, block
from tests.service.talking import forget_stored_state, replies, thumbs
from tests.terminal import run_action

APPROVE = "/release-note approve"
ALWAYS = "sign_off: {required: always, users: [editor]}\nlabels: {signed_off: read}\n"
OTHER = "Added a limit on retries."
URGENT = "ACTION REQUIRED: Removed the `--old` flag. Use `--new` instead."
FRAGMENT = ".changelog/1.txt"


@pytest.fixture
def open_pull(app):
    def open_one(body=None, config=ALWAYS, **options):
        repo = app.create_repo(config=config, roles={"triager": "triage"})
        repo.tag("v1.0.0")
        pull = repo.open_pull(block(NOTE) if body is None else body, **options)
        app.settle()
        return pull

    return open_one


def approve(app, pull, by="maintainer"):
    comment = pull.comment(APPROVE, by=by)
    app.settle()
    return comment


def is_signed(pull):
    signs = {pull.check.conclusion == "success", "read" in pull.labels, "is signed off by" in pull.check.summary}
    assert len(signs) == 1
    return signs.pop()


@pytest.mark.parametrize(
    ("author", "by", "refusal"),
    [
        ("contributor", "maintainer", None),
        ("contributor", "Editor", None),
        ("contributor", "triager", "needs write access"),
        ("contributor", "contributor", "their own note"),
        ("maintainer", "maintainer", "their own note"),
        ("editor", "editor", "their own note"),
    ],
)
def test_who_may(app, open_pull, author, by, refusal):
    pull = open_pull(author=author, config=ALWAYS + "commands: {triage: true}")
    assert (pull.check.title, pull.comments) == ("The release note is waiting for sign-off", [])
    comment = approve(app, pull, by)
    assert (is_signed(pull), thumbs(comment)) == ((False, []) if refusal else (True, ["+1"]))
    assert [refusal in reply for reply in replies(pull)] == ([True] if refusal else [])


@pytest.mark.also_served
def test_it_survives_a_push_and_lapses_with_the_wording(app, open_pull):
    pull = open_pull()
    pull.click("approve", by="maintainer")
    app.settle()
    pull.push()
    pull.edit(f"More background.\n\n{pull.body}")
    app.settle()
    forget_stored_state(app, pull)
    pull.label("area/cache")
    app.settle()
    assert is_signed(pull)
    assert json.loads(app.run("check", pull.url, "--format", "json").stdout)["plan"] == []
    pull.convert_to_draft()
    pull.comment(f"/release-note-edit {OTHER}")
    app.settle()
    assert not is_signed(pull)
    assert "changed since `maintainer` signed it off" in pull.check.summary


@pytest.mark.parametrize(
    ("config", "opened", "change"),
    [
        ("", {}, lambda pull: pull.edit(block(OTHER))),
        ("notes: {origins: [title]}", {"body": "", "title": NOTE}, lambda pull: pull.edit(title=OTHER)),
        (
            "preset: go-changelog",
            {"body": "", "contents": {FRAGMENT: block(NOTE, "release-note:bug")}},
            lambda pull: pull.push(contents={FRAGMENT: block(OTHER, "release-note:bug")}),
        ),
    ],
    ids=["description", "title", "file"],
)
def test_it_is_not_given_to_words_that_came_after_the_comment(app, open_pull, config, opened, change):
    pull = open_pull(config=ALWAYS + config, **opened)
    app.github.webhooks.hold()
    pull.comment(APPROVE, by="maintainer")
    change(pull)
    app.github.webhooks.release()
    app.settle()
    assert not is_signed(pull)
    assert "has changed since" in replies(pull)[0]
    approve(app, pull)
    pull.push(files=["src/cache.py"])
    app.settle()
    assert (is_signed(pull), replies(pull)) == (True, [])


def test_nor_to_words_that_a_command_wrote_meanwhile(app, open_pull):
    pull = open_pull()
    app.github.webhooks.hold()
    pull.comment(f"/release-note-edit {OTHER}")
    pull.comment(APPROVE, by="maintainer")
    app.github.webhooks.release()
    app.settle()
    assert (pull.body, is_signed(pull)) == (block(OTHER), False)


def test_an_editor_can_mend_and_sign_in_one_comment(app, open_pull):
    pull = open_pull(block(ROUGH))
    pull.comment(f"/release-note fix\n{APPROVE}", by="maintainer")
    app.settle()
    assert (pull.body, is_signed(pull)) == (block(NOTE), True)


@pytest.mark.parametrize(
    ("required", "note", "waits"),
    [
        ("action-required", URGENT, True),
        ("action-required", NOTE, False),
        ("always", "NONE", False),
        ("never", URGENT, False),
    ],
)
def test_which_notes_need_it(open_pull, required, note, waits):
    pull = open_pull(block(note), f"sign_off: {{required: {required}}}")
    assert pull.check.conclusion == ("failure" if waits else "success")


def test_neither_the_label_nor_ignore_stands_in_for_it(app, open_pull):
    pull = open_pull()
    pull.label("read")
    pull.comment("/release-note ignore sign-off", by="maintainer")
    app.settle()
    assert not is_signed(pull)


def test_the_action_does_not_enforce_it_and_says_so(github, tmp_path):
    pull = github.create_repo(files={".github/relnote.yml": ALWAYS}, installed=False).open_pull(block(NOTE))
    step = run_action(pull, tmp_path)
    assert step.code == 0
    assert "only the App can record" in step.summary


def test_the_audit_shows_it(app, open_pull):
    signed = open_pull()
    lapsed, unread = signed.repo.open_pull(block(OTHER)), signed.repo.open_pull(block("Added a theme."))
    for pull in (signed, lapsed):
        approve(app, pull)
    for pull in (signed, lapsed, unread):
        pull.merge()
    lapsed.edit(block("Added a limit on uploads."))
    app.settle()

    def audit(*more):
        return app.run("audit", "--repo", signed.repo.full_name, "--from", "v1.0.0", *more).stdout

    rows = json.loads(audit("--format", "json"))["pulls"]
    assert [row["signed_off_by"] for row in rows] == ["maintainer", None, None]
    for text in (audit(), audit("--format", "html")):
        for said in ("Signed off by maintainer.", "Changed since maintainer signed it off.", "Not signed off."):
            assert said in text
    assert "signed" not in audit("--no-sign-offs").lower()
    assert lapsed.labels == []


@pytest.mark.parametrize(
    ("command", "by", "stays"),
    [
        (f"{APPROVE} cancel", "editor", False),
        ("/release-note unapprove", "maintainer", False),
        (f"{APPROVE} cancel", "triager", True),
    ],
)
def test_whoever_may_give_it_may_withdraw_it(app, open_pull, command, by, stays):
    pull = open_pull()
    approve(app, pull)
    pull.comment(command, by=by)
    app.settle()
    assert is_signed(pull) == stays


def test_the_check_says_when_a_signed_note_is_withdrawn(app, open_pull):
    pull = open_pull()
    approve(app, pull)
    pull.edit(block("NONE"))
    app.settle()
    assert "The note that `maintainer` signed off has been withdrawn" in pull.check.summary and pull.labels == []


@pytest.mark.parametrize(
    "edit", [{"title": "fix!: stop a crash"}, {"body": f"{block(NOTE)}\n\nBREAKING CHANGE: Empty the cache."}]
)
def test_it_lapses_with_a_first_breaking_mark(app, open_pull, edit):
    pull = open_pull()
    approve(app, pull)
    pull.edit(**edit)
    app.settle()
    assert not is_signed(pull)


def test_it_lapses_when_an_entry_moves_under_a_heading_that_the_patch_does_not_show(app):
    def changelog(added="", removed=""):
        old = "".join(f"- Changed part {at}.\n" for at in range(9))
        return {"CHANGELOG.md": f"## Unreleased\n\n### Added\n\n{old}{added}\n### Removed\n\n{old}{removed}"}

    repo = app.create_repo(config=ALWAYS + "notes: {origins: [changelog]}", files=changelog())
    pull = repo.open_pull(contents=changelog(added="- The `--old` flag.\n"))
    app.settle()
    approve(app, pull)
    assert is_signed(pull)
    pull.push(contents=changelog(removed="- The `--old` flag.\n"))
    app.settle()
    assert "###" not in pull.files["CHANGELOG.md"]["patch"] and not is_signed(pull)
