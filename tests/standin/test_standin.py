"""Every other test trusts the stand-in, so what makes it strict is tested here."""

import hmac
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt
import pytest
import requests

from tests.standin import GitHub, openapi
from tests.standin.exchange import ROUTES
from tests.standin.records import key_pair

REPO = "/repos/acme/widgets"
needs_description = pytest.mark.skipif(openapi.description() is None, reason="RELNOTE_TEST_OPENAPI is not set")


def client(github, token):
    def call(method, path, json=None, **headers):
        headers = {
            "Authorization": f"Bearer {token}",
            **{key.replace("_", "-"): value for key, value in headers.items()},
        }
        return requests.request(
            method, github.url + path, json=json, headers=headers, allow_redirects=False, timeout=30
        )

    return call


def as_app(github, key=None):
    claims = {"iss": str(github.app.id), "iat": int(time.time()) - 60, "exp": int(time.time()) + 500}
    return client(github, jwt.encode(claims, key or github.app.private_key, "RS256"))


@pytest.fixture
def repo(github):
    return github.create_repo(files={"docs/a.md": "one\n"})


@pytest.fixture
def call(github, repo):
    return client(github, github.tokens.installation(repo.installation))


@pytest.fixture
def received(github):
    deliveries = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            deliveries.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response_only(202)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        github.webhooks.url = f"http://127.0.0.1:{server.server_port}/webhook"
        yield deliveries
        server.shutdown()


def test_tokens_need_the_apps_key_and_expire(github, repo):
    mint = f"/app/installations/{repo.installation.id}/access_tokens"
    assert as_app(github, key_pair("other")[0])("POST", mint).status_code == 401
    call = client(github, as_app(github)("POST", mint).json()["token"])
    assert call("GET", REPO).status_code == 200
    github.advance(3601)
    assert call("GET", REPO).status_code == 401


def test_a_read_only_token_cannot_write(github, repo):
    repo.open_pull()
    call = client(github, github.tokens.actions(read_only=True))
    assert call("POST", f"{REPO}/issues/1/comments", {"body": "Hello"}).status_code == 403


def test_pages_and_etags_are_logged_apart(github, repo, call):
    repo.open_pull(files=[f"file{number}" for number in range(31)])
    first = call("GET", f"{REPO}/pulls/1/files")
    assert len(first.json()) == 30
    assert len(call("GET", first.links["next"]["url"].removeprefix(github.url)).json()) == 1
    again = call("GET", f"{REPO}/pulls/1/files", If_None_Match=first.headers["ETag"])
    assert (again.status_code, again.headers["X-RateLimit-Used"]) == (304, "2")
    assert (len(github.log.reads), len(github.log.not_modified), github.log.writes) == (2, 1, [])


def test_files_by_path_tree_and_blob(repo, call):
    pull = repo.open_pull(contents={"docs/a.md": "two\n"})
    raw = {"Accept": "application/vnd.github.raw"}
    assert call("GET", f"{REPO}/contents/docs/a.md?ref={pull.head_sha}", **raw).text == "two\n"
    [entry] = call("GET", f"{REPO}/contents/docs").json()
    assert call("GET", f"{REPO}/git/blobs/{entry['sha']}", **raw).text == "one\n"
    assert [each["path"] for each in call("GET", f"{REPO}/git/trees/HEAD?recursive=1").json()["tree"]] == [
        "docs",
        "docs/a.md",
    ]


def test_the_apps_writes_come_back_signed(github, repo, call, received):
    repo.open_pull()
    call("POST", f"{REPO}/issues/1/labels", {"labels": ["kind/bug"]})
    github.webhooks.drain()
    headers, body = received[-1]
    digest = hmac.new(github.app.webhook_secret.encode(), body, "sha256").hexdigest()
    assert headers["X-Hub-Signature-256"] == f"sha256={digest}"
    event = github.webhooks.events[-1]
    assert (event.body, event.action, event.payload["sender"]["login"]) == (body, "labeled", "relnote[bot]")


def test_a_dropped_event_can_be_redelivered(github, repo, received):
    github.webhooks.hold()
    repo.open_pull()
    github.webhooks.drop()
    [failed] = as_app(github)("GET", "/app/hook/deliveries").json()
    assert (failed["status_code"], received) == (0, [])
    as_app(github)("POST", f"/app/hook/deliveries/{failed['id']}/attempts")
    github.webhooks.drain()
    assert [headers["X-GitHub-Delivery"] for headers, _ in received] == [failed["guid"]]


def test_check_output_is_limited_in_bytes_and_buttons_carry_the_run(github, repo, call):
    pull = repo.open_pull(fork=True)
    button = {"label": "Fix", "description": "Apply the fixes", "identifier": "fix"}
    run = {
        "name": "notes",
        "head_sha": pull.head_sha,
        "status": "completed",
        "conclusion": "success",
        "actions": [button],
    }
    assert (
        call("POST", f"{REPO}/check-runs", {**run, "output": {"title": "T", "summary": "é" * 40_000}}).status_code
        == 422
    )
    assert call("POST", f"{REPO}/check-runs", {**run, "external_id": "1"}).status_code == 201
    pull.click("fix")
    clicked = github.webhooks.events[-1].payload["check_run"]
    assert (clicked["external_id"], clicked["pull_requests"]) == ("1", [])


def test_inline_comments_must_point_into_the_diff(repo, call):
    pull = repo.open_pull(contents={"docs/a.md": "one\ntwo\n"})
    for line, status in [(3, 422), (2, 200)]:
        review = {"event": "COMMENT", "comments": [{"path": "docs/a.md", "line": line, "body": "Hm"}]}
        assert call("POST", f"{REPO}/pulls/1/reviews", review).status_code == status
    assert [comment.line for comment in pull.review_comments] == [2]


def test_a_renamed_repository_redirects(github, repo, call):
    repo.open_pull()
    repo.rename("gadgets")
    assert call("POST", f"{REPO}/issues/1/comments", {"body": "Hello"}).status_code == 307
    moved = call("GET", f"{REPO}/pulls/1").headers["Location"].removeprefix(github.url)
    assert call("GET", moved).json()["base"]["repo"]["name"] == "gadgets"


def test_a_lost_reply_still_writes(github, repo, call):
    pull = repo.open_pull()
    github.faults.lose_reply("POST */comments")
    with pytest.raises(requests.ConnectionError):
        call("POST", f"{REPO}/issues/1/comments", {"body": "Hello"})
    assert [comment.body for comment in pull.bot_comments] == ["Hello"]


def test_a_stale_read_shows_the_state_before(github, repo, call):
    repo.open_pull("old").edit("new")
    github.faults.stale("GET */pulls/1")
    assert [call("GET", f"{REPO}/pulls/1").json()["body"] for _ in range(2)] == ["old", "new"]


def test_a_gate_holds_one_request_while_the_world_moves(github, repo, call):
    pull, gate = repo.open_pull("old"), github.faults.gate("GET */pulls/1")
    with ThreadPoolExecutor() as pool:
        held = pool.submit(call, "GET", f"{REPO}/pulls/1")
        gate.wait()
        pull.edit("new")
        gate.release()
    assert held.result().json()["body"] == "new"


def test_a_limit_binds_one_installation(github, repo, call):
    other = github.create_repo("other/things")
    github.faults.rate_limit(repo.installation, 60, status=429, secondary=True)
    refused = call("GET", REPO)
    assert (refused.status_code, int(refused.headers["Retry-After"]) > 0) == (429, True)
    assert client(github, github.tokens.installation(other.installation))("GET", "/repos/other/things").ok


def test_random_faults_repeat_with_their_seed(github, call):
    def statuses():
        github.faults.randomly(7, 0.5, kinds=["server-error", "secondary-limit"])
        return [call("GET", REPO).status_code for _ in range(12)]

    first = statuses()
    assert statuses() == first and 0 < first.count(200) < 12


@needs_description
def test_every_route_is_one_of_githubs(github):
    paths = openapi.description()["paths"]
    api = [each for each in ROUTES if each.needs != "browser" and each.template not in openapi.NOT_DESCRIBED]
    assert [each.template for each in api if each.method.lower() not in paths.get(each.template, {})] == []


@needs_description
@pytest.mark.parametrize(
    ("method", "path", "body", "complaint"),
    [
        ("GET", "/pull/1", None, "not an endpoint"),
        ("GET", "/pulls?order=asc", None, 'unknown query parameter "order"'),
        ("GET", "/pulls?state=merged", None, "not a valid state"),
        ("POST", "/issues/1/comments", {"body": 1}, "not of type 'string'"),
        ("PATCH", "/pulls/1", {"text": "x"}, "'text' was unexpected"),
    ],
)
def test_an_invalid_request_fails_the_test(method, path, body, complaint):
    with pytest.raises(AssertionError, match=complaint), GitHub(prefix="/api/v3") as github:
        github.create_repo().open_pull()
        client(github, github.tokens.user())(method, REPO + path, body)


def test_a_person_opens_and_comments_through_the_pages(github, repo):
    assert 'action="/acme/widgets/compare"' in requests.get(github.web_url, timeout=30).text
    opened = requests.post(f"{github.web_url}/acme/widgets/compare", {"title": "<T>", "body": "B"}, timeout=30)
    shown = requests.post(opened.url, {"comment": "**Hello**"}, timeout=30).text
    assert "&lt;T&gt;" in shown and "<strong>Hello</strong>" in shown
    assert [event.name for event in github.webhooks.events] == ["pull_request", "issue_comment"]
