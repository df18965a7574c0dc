"""The command line's long listings, through PyGithub: patient with rate limits, and never repeating a write."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from github import Auth, Github

from bot.github.api import API_VERSION, environment_token
from bot.github.contents import Published, published
from bot.github.errors import GitHubError, RateLimited, Unavailable, refusal
from bot.github.pulls import pull_from, repo_from
from bot.local.environment import api_url
from bot.model.pull import Pull, Repo

PAGE_SIZE = 100
READ_RETRY_SECONDS = (0.5, 2.0, 8.0)
MOST_WAITS = 6

Progress = Callable[[str], None]
Result = TypeVar("Result")
Convert = Callable[[Any], Result]
"""Makes a value of GitHub's JSON. Where that has another shape, it may fail in any of the usual ways."""


class ListedPull(NamedTuple):
    pull: Pull
    merged_at: str
    """Empty unless it was merged."""
    merge_sha: str


class Bulk:
    """Sends the command line's many requests about one repository, and waits out rate limits.

    Paths run from the repository's own. Replies are converted from plain JSON as they arrive: PyGithub's objects
    fetch each attribute that a list left out, a request apiece.
    """

    def __init__(self, client: Github, repo: Repo, progress: Progress, sleep: Callable[[float], None]) -> None:
        self.repo = repo
        self.progress = progress
        self._requester = client.requester
        self._sleep = sleep

    def get(self, path: str, convert: Convert[Result], **query: Any) -> Result:
        return self._request("GET", path, convert, query)[0]

    def pages(self, path: str, convert: Convert[Result], *, first: int = 1, **query: Any) -> Iterator[Result]:
        """Yield each page from `first` on, and fetch it only when it is asked for."""
        for page in count(first):
            content, links = self._request("GET", path, convert, query | {"per_page": PAGE_SIZE, "page": page})
            yield content
            if 'rel="next"' not in links:
                return

    def items(self, path: str, convert: Convert[Result]) -> list[Result]:
        """Read the items of every page."""
        return list(chain(*self.pages(path, list_of(convert))))

    def write(self, method: str, path: str, convert: Convert[Result], data: object) -> Result:
        return self._request(method, path, convert, {}, data)[0]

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

    def _request(
        self, method: str, path: str, convert: Convert[Result], query: dict[str, Any], data: object = None
    ) -> tuple[Result, str]:
        """Send a request, and return its converted reply and its links to other pages."""
        path = f"/repos/{self.repo}/{path}".removesuffix("/")
        request = f"{method} {path}"

        def exchange() -> tuple[Any, str]:
            try:
                status, headers, text = self._requester.requestJson(method, quote(path), query, input=data)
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
                return json.loads(text or "null"), headers.get("link", "")
            except ValueError:
                raise Unavailable(f"The answer to {request} is not JSON. Check GITHUB_API_URL.", status) from None

        content, links = self.patiently(exchange, writes=method != "GET")
        try:
            return convert(content), links
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unavailable(f"The answer to {request} is not GitHub's. Check GITHUB_API_URL.") from None


def list_of(convert: Convert[Result]) -> Convert[list[Result]]:
    """Make the converter of a list from that of its items."""

    def convert_all(items: Any) -> list[Result]:
        if not isinstance(items, list):
            raise TypeError
        return list(map(convert, items))

    return convert_all


@contextmanager
def open_bulk(repo: Repo, progress: Progress, sleep: Callable[[float], None] = time.sleep) -> Iterator[Bulk]:
    """Open a client with GITHUB_TOKEN or GH_TOKEN, or an anonymous one. Its `repo` has the id and the present name."""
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
        bulk = Bulk(client, repo, progress, sleep)
        # PyGithub does not follow a renamed repository's redirect on a write.
        if not repo.id:
            bulk.repo = bulk.get("", repo_from)
        yield bulk


def listed_pull(item: Any) -> ListedPull:
    """Convert GitHub's JSON for a pull request, with when and as which commit it was merged."""
    return ListedPull(pull_from(item), item["merged_at"] or "", item.get("merge_commit_sha") or "")


def all_pulls(bulk: Bulk, first_page: int) -> Iterator[list[ListedPull]]:
    """Page through every pull request, oldest first. Only this order keeps each on its page while others close."""
    return bulk.pages("pulls", list_of(listed_pull), first=first_page, state="all", sort="created", direction="asc")


def closed_pulls(bulk: Bulk) -> Iterator[list[ListedPull]]:
    """Page through the closed pull requests, from the last updated back."""
    return bulk.pages("pulls", list_of(listed_pull), state="closed", sort="updated", direction="desc")


def last_pull_update(bulk: Bulk) -> str:
    """Read when any pull request was last updated. It is empty if there is none."""
    latest = bulk.get("pulls", list_of(pull_from), state="all", sort="updated", direction="desc", per_page=1)
    return latest[0].updated_at if latest else ""


def all_releases(bulk: Bulk) -> list[Published]:
    return list(chain(*bulk.pages("releases", published)))
