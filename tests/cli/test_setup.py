import json
import re
import shlex
import socket
import threading

import pytest
import requests
import yaml

from bot.github.addresses import api_url_of, web_url_of
from bot.jobs.events import READERS
from bot.service.registration import Application
from bot.settings.shipped import EVENT_REASONS, PERMISSION_REASONS, app_manifest
from bot.web.setup import SetupPages
from tests.browser import needs_chromium, open_page
from tests.harness import RELNOTE
from tests.registering import NO_APP, confirm, finish, page_of
from tests.standin.routes.manifests import ALWAYS_SENT
from tests.terminal import relnote


@pytest.fixture
def host(deploy):
    """A machine that knows GitHub's address and has no App."""
    return deploy(serve=False, **NO_APP)


def start(host, *arguments, hook="https://relnote.example.com", **settings):
    process = host.spawn(*RELNOTE, "setup", "--no-browser", "--webhook-url", hook, *arguments, **settings)
    return process, page_of(process)


def saved(host):
    return json.loads((host.folder / "credentials.json").read_text())


@needs_chromium
def test_from_no_app_to_a_reviewed_pull_request_in_a_browser(host, github):
    repo = github.create_repo(installed=False)
    name = "<i>\"a'&amp;</i>"
    process, url = start(host, "--org", "acme", "--name", name)
    with open_page() as page:
        page.goto(url)
        assert name in page.inner_text("body") and "Post the verdict" in page.inner_text("table")
        page.click("#register")
        page.click("#create")
        assert page.inner_text("h1").endswith("is registered")
        page.reload()
        assert page.locator("ol li").count() == 3
        page.click("#install")
        assert page.inner_text("h1").startswith("Installed")
    assert finish(process) == 0
    assert (github.app.owner, github.webhooks.url) == ("acme", "https://relnote.example.com/webhook")
    assert (host.folder / "credentials.json").stat().st_mode & 0o777 == 0o600
    assert github.app.webhook_secret not in process.output and "PRIVATE KEY" not in process.output

    host.serve(GITHUB_API_URL=None)
    pull = repo.open_pull("```release-note\nadd a flag\n```")
    host.settle()
    assert pull.check.conclusion == "success" and "Added a flag." in pull.bot_comments[0].body


def test_a_user_on_an_enterprise_server(host, github):
    github.prefix = "/api/v3"
    process, url = start(host, "--github-url", github.web_url, GITHUB_API_URL=None)
    assert "is registered" in requests.get(confirm(url), timeout=30).text
    assert finish(process) == 0
    assert (github.app.owner, saved(host)["api_url"]) == ("maintainer", f"{github.web_url}/api/v3")
    assert github.app.permissions == app_manifest()["default_permissions"]
    assert github.app.events == app_manifest()["default_events"]


def test_only_this_runs_state_and_host_are_served(host, github):
    process, url = start(host)
    back = confirm(url)
    for forged in (url.partition("?")[0], back.partition("&state")[0], back + "x", back + "é"):
        assert requests.get(forged, timeout=30).status_code == 403
    assert requests.get(back, headers={"Host": "rebound.example"}, timeout=30).status_code == 400
    assert requests.get(re.sub("code=", "code=../", back), timeout=30).status_code == 400
    assert process.running and not github.log.matching("POST /app-manifests/*")
    assert requests.get(back, timeout=30).status_code == 200


def test_a_failed_exchange_can_be_repeated_and_never_shows_the_code(host, github):
    process, url = start(host)
    back = confirm(url)
    code = re.search(r"code=(\w+)", back)[1]
    github.faults.fail("POST /app-manifests/*")
    failed = requests.get(back, timeout=30).text
    assert "Reload the page" in failed and "delete" not in failed and code not in failed
    assert "works once" in requests.get(back.replace(code, "abc"), timeout=30).text
    requests.get(back, timeout=30)
    assert finish(process) == 0 and code not in process.output
    assert saved(host)["private_key"] == github.app.private_key


@pytest.mark.parametrize("obstacle", ["new", "new/credentials.json"])
def test_a_key_that_cannot_be_saved_is_kept_until_it_can(host, github, obstacle):
    path, in_the_way = host.folder / "new/credentials.json", host.folder / obstacle
    process, url = start(host, RELNOTE_CREDENTIALS=path)
    in_the_way.parent.mkdir(exist_ok=True)
    in_the_way.write_text("another run's")
    back = confirm(url)
    assert "reload this page" in requests.get(back, timeout=30).text and in_the_way.read_text() == "another run's"
    in_the_way.unlink()
    requests.get(back, timeout=30)
    assert finish(process) == 0 and json.loads(path.read_text())["private_key"] == github.app.private_key


@pytest.mark.parametrize(("typed", "path"), [("", "/webhook"), ("/webhook/", "/webhook"), ("/relay", "/relay")])
def test_a_webhook_path_that_the_server_does_not_hear_is_pointed_out(typed, path):
    pages = SetupPages(Application.checked(f"example.com{typed}", None, None, "git.example.com", False), print)
    page = pages.app.test_client().get(f"/?state={pages.app.secret}").text
    assert f"https://example.com{path}<" in page and ("forwarder" in page) == (path != "/webhook")


@pytest.mark.parametrize("github_takes_it", [True, False])
def test_an_app_that_comes_with_no_webhook_secret(host, github, github_takes_it):
    github.gives_webhook_secrets = False
    if not github_takes_it:
        github.faults.fail("PATCH /app/hook/config")
    process, url = start(host)
    requests.get(confirm(url), timeout=30)
    assert finish(process) == 0 and saved(host)["private_key"] == github.app.private_key
    assert saved(host)["webhook_secret"] not in process.output
    assert (saved(host)["webhook_secret"] == github.app.webhook_secret) == github_takes_it
    assert bool(github.app.webhook_secret) == github_takes_it == ("has no webhook secret" not in process.output)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Give the server's public address"),
        ("--webhook-url ftp://example.com", "The webhook URL must look like"),
        ("--webhook-url localhost:8000 --github-url ghe.example.com", "GitHub cannot reach"),
        ("--webhook-url example.com --org a/b", "--org takes"),
        (f"--webhook-url example.com --name {'n' * 35}", "1 to 34 characters"),
        ("--export env", "Not set: GITHUB_APP_ID"),
    ],
)
def test_refusals(github, tmp_path, arguments, message):
    result = relnote("setup", "--no-browser", *arguments.split(), folder=tmp_path, input="", GITHUB_API_URL=github.url)
    assert result.returncode == 2 and message in result.stderr


def set_up(github, folder, monkeypatch, browse):
    """Run setup in this process. `browse` gets the page's address, and setup does not end before it has."""
    done = threading.Event()

    def open_in_browser(url):
        try:
            browse(url)
        finally:
            done.set()

    monkeypatch.setattr("webbrowser.open", open_in_browser)
    monkeypatch.setattr("bot.cli.setup._keep_page_up", lambda: done.wait(30))
    return relnote("setup", "--webhook-url", "relnote.example.com", folder=folder, GITHUB_API_URL=github.url)


def test_the_last_page_survives_a_reload_and_lists_what_is_next(github, tmp_path, monkeypatch):
    pages = []

    def browse(url):
        back = confirm(url)
        pages.extend(requests.get(it, timeout=30).text for it in (back, back, url))

    result = set_up(github, tmp_path, monkeypatch, browse)
    assert result.returncode == 0 and pages == [pages[0]] * 3
    steps = r"relnote serve.*https://relnote.example.com/webhook.*/installations/new.*relnote doctor"
    assert re.search(steps, pages[0], re.DOTALL) and re.search(steps, result.stdout, re.DOTALL)


@pytest.mark.parametrize("query", ["", "&code=unknown"])
def test_a_cancelled_or_failed_exchange_says_that_the_app_may_exist(github, query):
    told = []
    pages = SetupPages(
        Application("widgets-notes", "https://example.com/webhook", github.url, "acme", False), told.append
    )
    page = pages.app.test_client().get(f"/created?state={pages.app.secret}{query}").text
    for text in (page, told[0]):
        assert "may already exist: look for widgets-notes" in text and "delete it first" in text
        assert "/organizations/acme/settings/apps" in text
    assert "Create the App" in pages.app.test_client().get(re.search(r'id="back" href="(.+?)"', page)[1]).text


def test_so_does_the_terminal_after_ctrl_c_or_an_hour(github, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.web.setup._FLOW_SECONDS", 0)
    late = set_up(github, tmp_path, monkeypatch, lambda url: None)
    monkeypatch.setattr("bot.web.setup.open_in_browser", interrupt)
    stopped = set_up(github, tmp_path, monkeypatch, lambda url: None)
    assert (late.returncode, stopped.returncode) == (2, 130)
    assert "may already exist" in late.stderr and "may already exist" in stopped.stderr


def test_a_port_in_use(github, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = ["--no-browser", "--webhook-url", "example.com", f"--port={taken.getsockname()[1]}"]
        result = relnote("setup", *arguments, folder=tmp_path, GITHUB_API_URL=github.url)
    assert result.returncode == 2 and "Choose another with --port" in result.stderr


def test_saved_credentials_are_exported_and_never_replaced(host, github):
    process, url = start(host)
    requests.get(confirm(url), timeout=30)
    finish(process)
    before = saved(host)
    assert "already holds an App" in host.run("setup", "--no-browser", "--webhook-url", "example.com").stderr
    assert saved(host) == before

    variables = dict(line.split("=", 1) for line in shlex.split(host.run("setup", "--export", "env").stdout))
    assert yaml.safe_load(host.run("setup", "--export", "app-engine").stdout) == {"env_variables": variables}
    (host.folder / "credentials.json").unlink()
    doctor = host.spawn(*RELNOTE, "doctor", **variables)
    doctor.popen.wait(60)
    assert f"App {github.app.id}" in doctor.output


def test_the_manifest_asks_for_the_events_that_are_read_and_gives_a_reason_for_all():
    manifest = app_manifest()
    assert set(manifest["default_events"]) == {event for event, _ in READERS} - ALWAYS_SENT == set(EVENT_REASONS)
    assert set(manifest["default_permissions"]) == set(PERMISSION_REASONS)


@pytest.mark.parametrize(
    ("typed", "api", "web"),
    [
        ("github.com", "https://api.github.com", "https://github.com"),
        ("https://WWW.GitHub.com/acme/", "https://api.github.com", "https://github.com"),
        ("acme.ghe.com", "https://api.acme.ghe.com", "https://acme.ghe.com"),
        ("git.example.com:8443/", "https://git.example.com:8443/api/v3", "https://git.example.com:8443"),
        ("https://api.example.com/api/v3", "https://api.example.com/api/v3", "https://api.example.com"),
    ],
)
def test_githubs_two_addresses(typed, api, web):
    assert (api_url_of(typed), web_url_of(api)) == (api, web)
