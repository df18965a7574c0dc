import os
import socket
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from bot.store.database import open_database
from tests.harness import isolated_environment
from tests.standin.records import key_pair


@pytest.fixture
def doctor(github, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    github.webhooks.url = "https://relnote.example.com/webhook"

    def run(**settings):
        environment = dict.fromkeys(os.environ) | isolated_environment(tmp_path) | github.environment() | settings
        result = CliRunner().invoke(main, ["doctor"], env=environment, catch_exceptions=False)
        return result.exit_code, " ".join(result.output.split())

    return run


@pytest.fixture
def repo(github):
    return github.create_repo()


def test_a_sound_set_up_is_left_untouched(doctor, github, repo, tmp_path):
    code, said = doctor()
    assert code == 0 and "problem" not in said and "warning" not in said
    for subject in ("Key", "Permissions", "Events", "Installations", "Webhook", "Deliveries", "Database"):
        assert f"ok {subject}:" in said
    assert not github.log.writes and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"GITHUB_APP_ID": None}, "problem Key: Not set: GITHUB_APP_ID. Run `relnote setup`"),
        ({"GITHUB_PRIVATE_KEY": "hunter2"}, "not an RSA key"),
        ({"GITHUB_APP_ID": "1"}, "GitHub refuses it with 404. Check GITHUB_APP_ID"),
        ({"GITHUB_WEBHOOK_SECRET": None}, "problem Secret:"),
        ({"DATABASE_URL": "mysql://me:hunter2@db/x"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "sqlite://"}, "kept in memory"),
        ({"DATABASE_URL": "sqlite:///absent/relnote.db"}, "Create its folder"),
        ({"DYNO": "web.1"}, "Heroku erases a SQLite database at each restart. Set DATABASE_URL"),
    ],
)
def test_wrong_settings(doctor, repo, settings, message):
    code, said = doctor(**settings)
    assert code == 1 and message in said and "hunter2" not in said


def test_another_apps_key(doctor):
    assert "GitHub refuses it with 401" in doctor(GITHUB_PRIVATE_KEY=key_pair("other")[0])[1]


def test_nothing_answers(doctor):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        code, said = doctor(GITHUB_API_URL=f"http://{address}", DATABASE_URL=f"postgres://me:hunter2@{address}/x")
    assert code == 1 and "GitHub: No answer" in said and "Database: Cannot open it" in said and "hunter2" not in said


@pytest.mark.parametrize(
    ("harm", "code", "message"),
    [
        (lambda it: it.app.permissions.update(checks="read"), 1, "checks needs write access. Post the verdict"),
        (lambda it: it.app.permissions.pop("issues"), 1, "/settings/apps/relnote/permissions"),
        (lambda it: it.app.events.remove("issue_comment"), 1, "Not subscribed to issue_comment"),
        (lambda it: it.app.events.remove("check_run"), 0, "ok Events"),
        (lambda it: it.app.permissions.update(contents="write"), 1, "more than it uses: contents"),
        (
            lambda it: it.installations["acme"].permissions.pop("checks"),
            1,
            "acme has not yet accepted access to checks",
        ),
        (lambda it: it.installations.clear(), 1, "/apps/relnote/installations/new"),
        (lambda it: setattr(it.installations["acme"], "suspended", True), 0, "Suspended on acme"),
        (lambda it: setattr(it.webhooks, "url", None), 1, "It has no URL"),
        (lambda it: setattr(it.webhooks, "url", "https://u:hunter2@example.com/?k=hunter2"), 0, "not end in /webhook"),
        (lambda it: setattr(it.webhooks, "url", "http://example.com/webhook"), 0, "Use https"),
        (lambda it: setattr(it.app, "webhook_secret", ""), 1, "It has no secret"),
        (lambda it: it.faults.fail("GET /app", 200, body=b"[]"), 1, "not GitHub's answer"),
    ],
)
def test_what_is_wrong_on_github(doctor, github, repo, harm, code, message):
    harm(github)
    result = doctor()
    assert result[0] == code and message in result[1] and "hunter2" not in result[1]


def test_deliveries_and_the_database_of_a_running_server(doctor, deploy, github, repo, database_url):
    app = deploy(DATABASE_URL=database_url)
    right, url = github.app.webhook_secret, github.webhooks.url

    def after_a_delivery():
        repo.open_pull("```release-note\nNONE\n```")
        app.settle()
        return doctor(DATABASE_URL=database_url)

    github.app.webhook_secret = "changed on one side"
    code, said = after_a_delivery()
    assert code == 1 and "1 of the latest 1 failed" in said and "Make GITHUB_WEBHOOK_SECRET the same" in said
    github.app.webhook_secret, github.webhooks.url = right, url.replace("/webhook", "/old/webhook")
    assert "the server's exact address" in after_a_delivery()[1]
    github.webhooks.url = url
    code, said = after_a_delivery()
    assert code == 0 and "Deliveries arrive again" in said and "Processes running: 1. Jobs waiting: 0." in said
    app.server.stop()
    assert "No server is running" in doctor(DATABASE_URL=database_url)[1]


def test_a_database_from_a_later_release_or_none_at_all(doctor, repo, tmp_path):
    open_database("sqlite:///relnote.db").dispose()
    with closing(sqlite3.connect("relnote.db")) as database, database:
        database.execute("UPDATE relnote_version SET version_num = '9999'")
    assert "written by a newer relnote" in doctor()[1]
    (tmp_path / "notes.txt").write_text("Not a database, and long enough to have a header.")
    assert "file is not a database" in doctor(DATABASE_URL="sqlite:///notes.txt")[1]


def test_credentials_that_others_can_read(doctor, repo, tmp_path):
    (tmp_path / "credentials.json").write_text("{}")
    (tmp_path / "credentials.json").chmod(0o644)
    assert "chmod 600" in doctor()[1]


def test_labels_that_a_config_names_and_its_repository_lacks(doctor, github):
    repo = github.create_repo(files={".github/relnote.yml": "preset: kubernetes\nlabels: {signed_off: read}"})
    github.create_repo("acme/broken", files={".github/relnote.yml": "preset: kubernets"})
    for name in ("Release-Note", "release-note-none"):
        repo.label(name)
    code, said = doctor()
    assert code == 0 and "names: release-note-action-required, do-not-merge/release-note-label-needed, read." in said
    assert "warning Config: acme/broken" in said and not github.log.writes
