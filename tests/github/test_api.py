import asyncio
import math
import time

import pytest

from bot.github import errors
from bot.github.api import ReplyCache, environment_token, token_api
from bot.github.auth import AppIdentity, AppKey, open_app
from bot.github.transport import HttpReply
from bot.local.environment import AppCredentials, api_url
from bot.model.errors import UserError
from tests.standin import GitHub

PULL = "/repos/acme/widgets/pulls/1"
COMMENTS = "/repos/acme/widgets/issues/1/comments"
FILE = "/repos/acme/widgets/contents/{+path}"


@pytest.fixture
def repo(github):
    repo = github.create_repo(files={"notes.md": "café", "a b/c#1?%41.md": "odd", "big.md": "x" * 300_000})
    repo.open_pull("A body")
    return repo


def as_app(github, scenario):
    async def run():
        async with open_app(AppCredentials(str(github.app.id), github.app.private_key, api_url=github.url)) as app:
            return await scenario(app)

    return asyncio.run(run())


def as_installation(repo, scenario):
    return as_app(repo.github, lambda app: scenario(app.installation(repo.installation.id)))


async def listed(items):
    return [item async for item in items]


@pytest.mark.parametrize(
    ("status", "headers", "message", "expected"),
    [
        (401, {}, "Bad credentials", errors.Unauthorized),
        (403, {}, "Resource not accessible by integration", errors.Forbidden),
        (403, {"X-RateLimit-Remaining": "0"}, "No", errors.RateLimited),
        (403, {"Retry-After": "5"}, "No", errors.RateLimited),
        (403, {}, "You have exceeded a secondary rate limit", errors.RateLimited),
        (429, {}, "No", errors.RateLimited),
        (422, {}, "Validation Failed: was submitted too quickly", errors.RateLimited),
        (404, {}, "Not Found", errors.NotFound),
        (422, {}, "Validation\nFailed", errors.Rejected),
        (502, {}, "Bad Gateway", errors.Unavailable),
        (520, {}, "Unknown", errors.Unavailable),
    ],
)
def test_refusals_are_sorted(github, repo, status, headers, message, expected):
    github.faults.fail("GET */pulls/1", status, message=message, headers=headers, times=math.inf)

    async def scenario():
        async with token_api() as api:
            await api.get(PULL)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(expected) as raised:
        for name, value in github.cli_environment().items():
            patch.setenv(name, value)
        asyncio.run(scenario())
    assert raised.value.status == status
    assert "\n" not in str(raised.value)
    assert len(github.log) == 1


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "7"}, 7),
        ({"retry-after": "soon"}, 60),
        ({"retry-after": "1e9"}, 3_700),
        ({"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1"}, 1),
        ({"x-ratelimit-remaining": "12", "x-ratelimit-reset": "1"}, 60),
    ],
)
def test_the_wait_is_the_one_that_github_asks_for(headers, seconds):
    assert errors.refusal("GET /", 429, headers, b"").retry_after == seconds


def test_a_primary_limit_lasts_until_its_reset():
    headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 900)}
    assert errors.refusal("GET /", 403, headers, b"").retry_after == pytest.approx(900, abs=30)


@pytest.mark.parametrize("body", [b"<html>", b"\xff\xfe", b""])
def test_a_success_that_is_not_json_is_passing_trouble(github, repo, body):
    github.faults.fail("GET */pulls/1", 200, body=body)
    with pytest.raises(errors.Unavailable):
        as_installation(repo, lambda api: api.get(PULL))


def test_a_post_whose_reply_is_lost_is_not_sent_again(github, repo):
    github.faults.lose_reply("POST */comments")
    with pytest.raises(errors.Unavailable):
        as_installation(repo, lambda api: api.post(COMMENTS, None, {"body": "Once"}))
    assert [comment.body for comment in repo.pulls[1].comments] == ["Once"]


def test_a_repeated_read_is_conditional_and_cannot_be_altered(github, repo):
    async def scenario(api):
        (await api.get(PULL))["body"] = "altered"
        return (await api.get(PULL))["body"], (await api.get(PULL, fresh=True))["body"]

    assert as_installation(repo, scenario) == ("A body", "A body")
    assert [request.status for request in github.log.matching("GET */pulls/1")] == [200, 304, 200]


def test_the_cache_keeps_installations_and_media_types_apart(github, repo):
    other = github.create_repo("other/tools").installation

    async def scenario(app):
        await app.installation(repo.installation.id).get(FILE, {"path": "notes.md"})
        await app.installation(other.id).get(FILE, {"path": "notes.md"})
        return await app.installation(other.id).get_raw(FILE, {"path": "notes.md"}, limit=100)

    assert as_app(github, scenario) == "café".encode()
    assert [request.headers["If-None-Match"] for request in github.log.matching("GET */notes.md")] == [None] * 3


def test_the_cache_is_bounded_in_bytes():
    cache = ReplyCache(1_000_000)
    for number in range(100):
        cache.keep((1, "json", str(number)), HttpReply(200, {"etag": "x"}, b"." * 50_000))
    cache.keep((1, "json", "huge"), HttpReply(200, {"etag": "x"}, b"." * 2_000_000))
    assert 500_000 < sum(len(reply.body) for reply in cache.values()) <= 1_000_000


def test_an_item_after_a_full_cached_page_is_seen(repo):
    for number in range(100):
        repo.pulls[1].comment(str(number))

    async def scenario(api):
        await listed(api.iterate(COMMENTS))
        repo.pulls[1].comment("the hundred and first")
        return await listed(api.iterate(COMMENTS)), await listed(api.iterate(COMMENTS))

    assert [len(comments) for comments in as_installation(repo, scenario)] == [101, 101]


def test_a_list_inside_an_object_needs_its_key(repo):
    url = f"/repos/acme/widgets/commits/{repo.pulls[1].head_sha}/check-runs"
    assert as_installation(repo, lambda api: listed(api.iterate(url, key="check_runs"))) == []
    with pytest.raises(errors.Unavailable, match="not a list"):
        as_installation(repo, lambda api: listed(api.iterate(url)))


def test_paths_are_escaped_and_stay_in_their_repository(repo):
    assert as_installation(repo, lambda api: api.get_raw(FILE, {"path": "a b/c#1?%41.md"}, limit=10)) == b"odd"
    with pytest.raises(errors.Rejected):
        as_installation(repo, lambda api: api.get(FILE, {"path": "../../secrets/contents/key"}))


def test_a_file_past_the_limit_is_refused_and_a_missing_one_is_still_missing(repo):
    with pytest.raises(errors.TooLarge, match="1,000 bytes"):
        as_installation(repo, lambda api: api.get_raw(FILE, {"path": "big.md"}, limit=1_000))
    with pytest.raises(errors.NotFound):
        as_installation(repo, lambda api: api.get_raw(FILE, {"path": "absent.md"}, limit=1))


def test_a_write_answered_with_301_stays_a_write(github, repo):
    github.faults.fail("POST */comments", 301, headers={"Location": github.url + COMMENTS})
    as_installation(repo, lambda api: api.post(COMMENTS, None, {"body": "Moved"}))
    assert [comment.body for comment in repo.pulls[1].comments] == ["Moved"]


def test_the_token_goes_to_no_other_server(github, repo):
    with GitHub() as elsewhere:
        github.faults.fail("GET */pulls/1", 302, headers={"Location": elsewhere.url + PULL})
        for url in (PULL, elsewhere.url + PULL):
            with pytest.raises(errors.Rejected, match="leads away"):
                as_installation(repo, lambda api, url=url: api.get(url))
        assert not elsewhere.log


def test_enterprise_server_keeps_its_prefix_and_has_no_limit_headers():
    with GitHub(prefix="/api/v3") as github:
        github.hourly_limit = None
        repo = github.create_repo()
        repo.open_pull("A body")
        assert as_installation(repo, lambda api: api.get(PULL))["body"] == "A body"
        assert github.log[-1].headers["X-GitHub-Api-Version"] == "2022-11-28"


def test_one_token_serves_many_requests_at_once(github, repo):
    async def scenario(app):
        await asyncio.gather(*(app.installation(repo.installation.id).get(PULL) for _ in range(10)))
        return await app.identity()

    assert as_app(github, scenario) == AppIdentity(4242, "relnote[bot]")
    assert len(github.log.matching("POST */access_tokens")) == 1


def test_a_new_token_is_given_a_moment_and_then_replaced(github, repo):
    github.faults.fail("GET */pulls/1", 401, times=2)
    assert as_installation(repo, lambda api: api.get(PULL))["number"] == 1
    first, second, third = (request.headers["Authorization"] for request in github.log.matching("GET */pulls/1"))
    assert first == second != third


def test_a_removed_installation_does_not_read_as_a_missing_file(github, repo):
    with pytest.raises(errors.Forbidden, match="no longer installed"):
        as_app(github, lambda app: app.installation(1).get(PULL))


def test_a_bad_key_token_or_address_is_named(monkeypatch):
    with pytest.raises(UserError, match="private key"):
        AppKey("1", "not a key").sign()
    with pytest.raises(UserError, match="GITHUB_API_URL"):
        api_url("github.example")
    monkeypatch.setenv("GITHUB_TOKEN", "ghp_one\ntwo")
    with pytest.raises(UserError, match="token"):
        environment_token()
