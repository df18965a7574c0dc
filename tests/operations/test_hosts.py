"""Starting up: the hosts' own commands, and settings that are wrong."""

import os
import re
import socket
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
import yaml

from tests.harness import QUICK_TAKEOVER, RELNOTE, ROOT, wait_for
from tests.operations.bodies import GOOD
from tests.standin.records import key_pair
from tests.terminal import relnote

PROCFILE = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())
APP_YAML = yaml.safe_load((ROOT / "app.yaml").read_text())


def start(app, command, **settings):
    """As a host does: through a shell, with the project's Python first on the path."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return app.spawn("sh", "-c", f"exec {command}", PATH=path, PORT=0, **settings).wait_until_ready()


def test_the_procfile_on_heroku(deploy, postgres_url):
    heroku_url = postgres_url.replace("postgresql://", "postgres://")
    app = deploy(serve=False, DATABASE_URL=heroku_url, DYNO="web.1", WEB_CONCURRENCY=2)
    web, worker = (start(app, PROCFILE[name]) for name in ("web", "worker"))
    app.route_to(web)
    pull = app.create_repo().open_pull(GOOD)
    app.settle()
    assert pull.check.conclusion == "success"
    assert (len(web.logged(message="Running jobs.")), worker.port) == (1, None)
    assert [web.stop(), worker.stop()] == [0, 0]
    assert not app.logged(severity="CRITICAL")


@pytest.mark.parametrize("command", [PROCFILE["web"], APP_YAML["entrypoint"]])
def test_a_hosts_command_works(deploy, command):
    app = deploy(serve=False)
    server = app.route_to(start(app, command))
    pull = app.create_repo().open_pull(GOOD)
    app.settle()
    assert pull.check.conclusion == "success"
    assert server.request("GET", "/_ah/start")[0] == 204
    assert "127.0.0.1" not in server.logged(port=server.port)[0]["message"]
    assert len(server.logged()) == len(server.output.splitlines())


def test_app_engine_keeps_an_instance_up_on_the_projects_python():
    assert APP_YAML["runtime"] == "python" + (ROOT / ".python-version").read_text().strip().replace(".", "")
    assert (APP_YAML["manual_scaling"]["instances"], APP_YAML["instance_class"][0]) == (1, "B")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"GITHUB_WEBHOOK_SECRET": None}, "Not set: GITHUB_WEBHOOK_SECRET"),
        ({"GITHUB_WEBHOOK_SECRET": " "}, "Not set: GITHUB_WEBHOOK_SECRET"),
        ({"GITHUB_PRIVATE_KEY": "hunter2"}, "private key is not"),
        ({"DATABASE_URL": "mysql://me:hunter2@localhost/x"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "sqlite:///absent/relnote.db"}, "Cannot open the database"),
        ({"DATABASE_URL": "sqlite://"}, "must name a file"),
        ({"DYNO": "web.1"}, "Heroku erases a SQLite database at each restart. Set DATABASE_URL"),
        ({"GAE_ENV": "standard"}, "App Engine erases a SQLite database at each restart. Set DATABASE_URL"),
        ({"RELNOTE_CONCURRENCY": "many"}, "RELNOTE_CONCURRENCY: "),
    ],
)
def test_a_bad_setting_is_one_line(github, tmp_path, monkeypatch, settings, complaint):
    monkeypatch.setattr("bot.web.server.run_server", lambda *_, **__: pytest.fail("The server was started."))
    done = relnote("serve", folder=tmp_path, **{**github.environment(), **settings})
    assert done.returncode == 2
    [line] = (done.stdout + done.stderr).splitlines()
    assert complaint in line
    assert "hunter2" not in line


@pytest.mark.parametrize("name", ["", "relnote.db", "relnote.db-lock"])
def test_a_read_only_folder_or_file_is_one_line(github, tmp_path, monkeypatch, name):
    (tmp_path / name).touch()
    # Root may write anywhere, whatever the mode says.
    monkeypatch.setattr("os.access", lambda path, mode: Path(path) != tmp_path / name)
    done = relnote("serve", folder=tmp_path, **github.environment())
    [line] = done.stderr.splitlines()
    assert (done.returncode, f"{tmp_path / name} is read-only" in line) == (2, True)


@pytest.mark.parametrize(("seconds", "way"), [(900, "ahead of"), (-900, "behind")])
def test_a_skewed_clock_is_named_by_the_doctor(github, tmp_path, seconds, way):
    github.clock_error = seconds
    done = relnote("doctor", folder=tmp_path, **github.environment())
    assert re.search(f"clock is (899|900|901) s {way} GitHub's", done.stdout), done.stdout


def test_a_skewed_clock_is_named_in_the_log_and_in_healthz(deploy, github):
    github.clock_error = 900
    server = deploy(RELNOTE_SWEEP_SECONDS=0.2).server
    [problem] = wait_for(lambda: server.health()["problems"])
    assert "s ahead of GitHub's" in problem and "s ahead of GitHub's" in server.output
    github.clock_error = 0
    wait_for(lambda: not server.health()["problems"])


def test_an_idle_connection_is_kept_and_does_not_delay_the_stop(deploy):
    server = deploy().server
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for pause in (3.5, 0):  # By default gunicorn would hang up after 2 s.
            connection.request("GET", "/healthz")
            assert b"problems" in connection.getresponse().read()
            time.sleep(pause)
        assert server.stop() == 0
    assert server.logged(message="Stopped.")


def test_a_busy_port_is_one_line(deploy):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = deploy(serve=False).spawn(*RELNOTE, "serve", "--port", str(taken.getsockname()[1]))
        assert process.popen.wait(60) == 2
    [line] = process.output.splitlines()
    assert "Cannot listen on 127.0.0.1" in line


def test_a_key_that_github_refuses_shows_in_healthz(deploy):
    server = deploy(GITHUB_PRIVATE_KEY=key_pair("another")[0]).server
    wait_for(lambda: server.request("GET", "/healthz")[0] == 503)
    assert server.health()["problems"] == ["GitHub refuses the App's id or private key."]


def test_a_stuck_job_loop_shows_in_healthz_and_deliveries_are_still_stored(deploy, github):
    stuck = "import time, bot.jobs.runner as it; it.perform = lambda *_: time.sleep(999); import bot.__main__"
    app = deploy(serve=False, **QUICK_TAKEOVER)
    server = app.route_to(app.spawn(sys.executable, "-c", stuck, "serve", "--port", "0").wait_until_ready())
    repo = app.create_repo()
    repo.open_pull(GOOD)
    wait_for(lambda: "The job loop is stuck." in server.health()["problems"])
    repo.open_pull(GOOD)
    github.webhooks.drain()
    assert (server.request("GET", "/healthz")[0], github.webhooks.deliveries[-1].status_code) == (503, 202)
