"""The command line's long listings, through PyGithub: patient with rate limits, and never repeating a write."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from itertools import count
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from github import Auth, Github

from bot.github.api import API_VERSION, environment_token
from bot.github.bulk_shapes import PullShape, ReleaseShape, check_shape
from bot.github.contents import Published, published
from bot.github.errors import GitHubError, RateLimited, Unavailable, refusal
from bot.local.environment import api_url
from bot.model.pull import Repo

PAGE_SIZE = 100
READ_RETRY_SECONDS = (0.5, 2.0, 8.0)
MOST_WAITS = 6

Progress = Callable[[str], None]
Result = TypeVar("Result")


class Bulk:
    """Sends the command line's many requests, and waits out rate limits.

    Replies are plain JSON: PyGithub's own objects fetch each attribute that a list left out, a request apiece.
    """

    def __init__(self, client: Github, progress: Progress, sleep: Callable[[float], None]) -> None:
        self.progress = progress
        self._requester = client.requester
        self._sleep = sleep

    def get(self, path: str, *, shape: Any = Any, **query: str | int) -> Any:
        content = self._request("GET", path, query)[1]
        check_shape(content, shape, f"GET {unquote(path)}")
        return content

    def pages(
        self, path: str, *, first: int = 1, key: str | None = None, shape: Any = Any, **query: str | int
    ) -> Iterator[Any]:
        """Each page from `first` on, fetched when asked for. `key` names the list where a page is an object."""
        for page in count(first):
            headers, content = self._request("GET", path, {**query, "per_page": PAGE_SIZE, "page": page})
            if not isinstance(content.get(key) if key and isinstance(content, dict) else content, list):
                raise Unavailable(f"The answer to GET {unquote(path)} is not a list. Check GITHUB_API_URL.")
            check_shape(content, shape, f"GET {unquote(path)}")
            yield content
            if 'rel="next"' not in headers.get("link", ""):
                return

    def items(self, path: str, *, shape: Any = Any, **query: str | int) -> Iterator[Any]:
        for page in self.pages(path, first=1, key=None, shape=list[shape], **query):
            yield from page

    def write(self, method: str, path: str, data: Mapping[str, object], shape: Any = Any) -> Any:
        content = self._request(method, path, {}, data)[1]
        check_shape(content, shape, f"{method} {unquote(path)}")
        return content

    def _request(
        self, method: str, path: str, query: Mapping[str, str | int], data: Mapping[str, object] | None = None
    ) -> tuple[dict[str, Any], Any]:
        return self.patiently(lambda: self._exchange(method, path, query, data), writes=method != "GET")

    def patiently(self, attempt: Callable[[], Result], *, writes: bool = False) -> Result:
        """Make an attempt, and repeat it after a rate limit or, for a read, an outage."""
        # A write that failed may have taken effect; one that was rate-limited has not.
        retries = iter(() if writes else READ_RETRY_SECONDS)
        waits = 0
        while True:
            try:
                return attempt()
            except RateLimited as error:
                waits += 1
                if waits > MOST_WAITS:
                    raise
                hint = "" if self._requester.auth else " A token in GITHUB_TOKEN has a higher limit."
                self.progress(f"GitHub's rate limit is used up. Waiting {error.retry_after:.0f} s.{hint}")
                self._sleep(error.retry_after)
            except Unavailable as error:
                seconds = next(retries, None)
                if seconds is None:
                    raise
                self.progress(f"{error} Trying again.")
                self._sleep(seconds)

    def _exchange(
        self, method: str, path: str, query: Mapping[str, str | int], data: Mapping[str, object] | None
    ) -> tuple[dict[str, Any], Any]:
        request = f"{method} {unquote(path)}"
        try:
            status, headers, text = self._requester.requestJson(method, path, dict(query), input=data)
        except OSError as error:
            # The exception is left out because it can carry the request's headers.
            cause = type(error).__name__
            raise Unavailable(f"No answer from {self._requester.base_url} to {request} ({cause}).") from None
        except (RuntimeError, AssertionError):
            # How PyGithub refuses a redirect to another host, port or prefix.
            raise GitHubError(f"Refused to follow the redirect of {request}. Check GITHUB_API_URL.") from None
        if status >= 300:
            raise refusal(request, status, headers, text.encode())
        try:
            return headers, None if status == HTTPStatus.NO_CONTENT else json.loads(text)
        except ValueError:
            raise Unavailable(f"The answer to {request} is not JSON. Check GITHUB_API_URL.", status) from None


def repo_path(repo: Repo, *segments: str | int) -> str:
    """The API path of a repository, or of something in it. Slashes within a segment are kept, as refs need."""
    return "/".join(["/repos", *(quote(str(segment)) for segment in (repo.owner, repo.name, *segments))])


@contextmanager
def open_bulk(progress: Progress, sleep: Callable[[float], None] = time.sleep) -> Iterator[Bulk]:
    """Open a client with GITHUB_TOKEN or GH_TOKEN, or an anonymous one."""
    token = environment_token()
    with Github(
        auth=Auth.Token(token) if token else None,
        base_url=api_url(),
        user_agent="relnote",
        api_version=API_VERSION,
        timeout=60,
        retry=None,
        seconds_between_requests=None,
    ) as client:
        yield Bulk(client, progress, sleep)


def all_pulls(bulk: Bulk, repo: Repo, first_page: int) -> Iterator[Any]:
    """Pages of every pull request, oldest first. Only this order keeps each on its page while others open and close."""
    path = repo_path(repo, "pulls")
    return bulk.pages(path, first=first_page, shape=list[PullShape], state="all", sort="created", direction="asc")


def closed_pulls(bulk: Bulk, repo: Repo) -> Iterator[Any]:
    """Pages of closed pull requests, from the last updated back."""
    return bulk.pages(repo_path(repo, "pulls"), shape=list[PullShape], state="closed", sort="updated", direction="desc")


def last_pull_update(bulk: Bulk, repo: Repo) -> str:
    """When any pull request was last updated; empty if there is none."""
    path = repo_path(repo, "pulls")
    latest = bulk.get(path, shape=list[PullShape], state="all", sort="updated", direction="desc", per_page=1)
    return latest[0]["updated_at"] if latest else ""


def all_releases(bulk: Bulk, repo: Repo) -> list[Published]:
    return published(bulk.items(repo_path(repo, "releases"), shape=ReleaseShape))
