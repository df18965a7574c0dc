"""Names that programs and operators rely on, and that come from Python names, stay as 0.2.0 had them."""

import json

import pytest

from bot.local.environment import read_tuning
from bot.model.errors import UserError
from tests.cases import KUBERNETES, NOTE, ROUGH, block

PLAN_KEYS = {
    "post-check": {"head_sha", "external_id", "check", "id"},
    "add-label": {"name"},
    "remove-label": {"name"},
    "post-feedback": {"channel", "body", "id"},
    "delete-comment": {"id"},
    "post-inline": {"head_sha", "body", "comments"},
    "edit-body": {"before", "body"},
    "edit-title": {"before", "title"},
    "react": {"comment_id", "content"},
    "reply": {"body"},
}
VARIABLES = (
    *("WRITES_PER_MINUTE", "WRITES_PER_HOUR", "CONCURRENCY", "ATTEMPTS", "JOB_SECONDS", "DRAIN_SECONDS"),
    *("TAKEOVER_SECONDS", "SWEEP_SECONDS", "KEEP_DAYS"),
)


def test_the_keys_of_a_plan(app):
    def open_pull(config="", **pull):
        return app.create_repo(config=KUBERNETES + config, installed=False).open_pull(**pull)

    def plan(pull, *options):
        printed = json.loads(app.run("check", pull.url, "--format", "json", *options).stdout)
        return {action["action"]: action for action in printed["plan"]}

    in_file = open_pull("notes: {origins: [files], tool: go-changelog}", contents={".changelog/1.txt": block(ROUGH)})
    reviewed = app.create_repo(config=KUBERNETES).open_pull()
    app.settle()
    actions = {
        **plan(in_file),
        **plan(open_pull("notes: {origins: [title]}", title=ROUGH), "--command", "/release-note fix"),
        **plan(reviewed, "--command", f"/release-note-edit {NOTE}"),
        **plan(open_pull(body=block(ROUGH)), "--command", "/release-note help"),
    }
    for name, keys in PLAN_KEYS.items():
        assert keys <= actions[name].keys()
    check = actions["post-check"]["check"]
    assert {"conclusion", "title", "summary", "text", "buttons"} <= check.keys()
    assert {"label", "description", "identifier"} <= check["buttons"][0].keys()
    assert {"path", "first_line", "line", "body"} <= actions["post-inline"]["comments"][0].keys()


def test_the_keys_of_the_health_report(app):
    assert {"waiting", "oldest_seconds", "overdue_seconds"} <= app.server.health()["queue"].keys()


@pytest.mark.parametrize("name", VARIABLES)
def test_the_operators_variables_are_read(name, monkeypatch):
    monkeypatch.setenv(f"RELNOTE_{name}", "many")
    with pytest.raises(UserError, match=f"RELNOTE_{name}"):
        read_tuning()
