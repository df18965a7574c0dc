from tests.cases import block
from tests.diffs import as_json, go_flag

OPTED_IN = "drafting: {model: true}"
GOOD = "Added the `--max-retries` flag, a retry limit for failed uploads."
FILES = [as_json(go_flag("+", "max-retries"))]


def test_a_models_draft_is_asked_for_once_and_applied_as_shown(embed, model):
    app, model.answer = embed(**model.environment()), GOOD
    other = app.create_repo().open_pull("", title="Add a retry limit", files=FILES)
    pull = app.create_repo(config=OPTED_IN).open_pull("", title="Add a retry limit", files=FILES)
    app.settle()
    (comment,) = pull.bot_comments
    assert GOOD in comment.body and "language model" in comment.body
    assert "language model" not in other.bot_comments[0].body

    model.answer = "Added a retry limit for uploads."
    pull.label("kind/feature")
    pull.rerun_check()
    app.settle()
    pull.comment("/release-note apply")
    app.settle()
    assert pull.body == block(GOOD)
    assert len(model.requests) == 1


def test_a_rewrite_is_only_a_suggestion_and_a_failure_falls_back(embed, model):
    app, model.answer = embed(**model.environment(), RELNOTE_MODEL_KEY="open-sesame"), GOOD
    repo, body = app.create_repo(config=OPTED_IN), block("Added `--max-retries` for uploads.")
    pull = repo.open_pull(body, title="Add a retry limit", files=FILES)
    app.settle()
    assert not model.requests
    for _ in range(2):
        pull.comment("/release-note rewrite")
        app.settle()
    assert GOOD in pull.bot_comments[0].body
    assert (pull.body, len(model.requests)) == (body, 1)
    pull.comment("/release-note apply")
    app.settle()
    assert pull.body == block(GOOD)

    model.reply = (500, {}, b"")
    failed = repo.open_pull("", title="Add a retry limit", files=FILES)
    app.settle()
    assert "Added a retry limit." in failed.bot_comments[0].body
    assert "language model" not in failed.bot_comments[0].body

    model.reply = None
    failed.rerun_check()
    app.settle()
    assert GOOD in failed.bot_comments[0].body
    assert "open-sesame" not in app.server.output
