"""GitHub's REST API under one set of credentials.

gidgethub builds the requests and reads the replies. Its client class is not used, because that caches parsed
objects by URL alone, cannot return bytes, and reports secondary rate limits as ordinary bad requests.
"""

import json
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partialmethod
from typing import Any, Protocol
from urllib.parse import quote

from cachetools import LRUCache
from gidgethub import sansio

from bot.github.errors import Forbidden, Unauthorized, Unavailable, refusal
from bot.github.transport import HttpReply, Transport, open_transport
from bot.local.environment import api_url

API_VERSION = "2022-11-28"
_JSON = "application/vnd.github+json"
_RAW = "application/vnd.github.raw+json"
_JSON_BODY = {"accept": _JSON, "content-type": "application/json; charset=utf-8"}
_REPLY_BYTES = 32 * 1024 * 1024
_MOST_PAGES = 1_000
_KEPT_HEADERS = ("etag", "content-type", "link")

UrlVars = Mapping[str, Any] | None


class Credentials:
    """Gives the token for each request. This plain kind always gives the same one, or none."""

    def __init__(self, token: str | None = None) -> None:
        self._token = token

    async def token(self) -> str | None:
        return self._token

    async def refused(self, token: str | None, status: int) -> bool:
        """Hear that GitHub answered 401 or 403, and say whether to send the request again."""
        return False


class Gate(Protocol):
    """Sees every request of an Api, to pace and count them."""

    async def admit(self, method: str, url: str) -> None:
        """Let a request go, or raise RateLimited to hold it back."""

    async def observe(self, method: str, reply: HttpReply, error: Exception | None) -> None: ...


class ReplyCache(LRUCache[tuple[int, str, str], HttpReply]):
    """Replies by installation, media type and URL. They are kept as bytes, so no caller can alter one."""

    def __init__(self, size_bytes: int = 16 * 1024 * 1024) -> None:
        super().__init__(size_bytes, getsizeof=lambda reply: len(reply.body) + 1_000)

    def keep(self, key: tuple[int, str, str], reply: HttpReply) -> None:
        if "etag" in reply.headers and len(reply.body) <= self.maxsize / 16:
            headers = {name: reply.headers[name] for name in _KEPT_HEADERS if name in reply.headers}
            self[key] = HttpReply(reply.status, headers, reply.body)
        else:
            self.pop(key, None)


class Api:
    """Sends requests and caches their replies.

    Each `url` is an RFC 6570 template, filled from `url_vars`. Every failure is a GitHubError.
    """

    def __init__(
        self,
        transport: Transport,
        credentials: Credentials,
        *,
        cache: ReplyCache | None = None,
        installation: int = 0,
        gate: Gate | None = None,
    ) -> None:
        self._transport = transport
        self._credentials = credentials
        self._cache = ReplyCache() if cache is None else cache
        self._installation = installation
        self._gate = gate

    async def get(self, url: str, url_vars: UrlVars = None, *, fresh: bool = False) -> Any:
        """Read JSON. `fresh` passes over the cache, for the read before an edit."""
        return _decode(await self._read(self._fill(url, url_vars), fresh=fresh))[0]

    async def get_raw(self, url: str, url_vars: UrlVars = None, *, limit: int) -> bytes:
        """Read a file's content. Raises TooLarge without reading past `limit` bytes."""
        return (await self._read(self._fill(url, url_vars), _RAW, limit)).body

    async def iterate(self, url: str, url_vars: UrlVars = None, *, key: str | None = None) -> AsyncIterator[Any]:
        """Yield the items of every page. `key` names the list where the reply is an object."""
        page = self._fill(url, url_vars)
        if "per_page=" not in page:
            page += "&per_page=100" if "?" in page else "?per_page=100"
        for _ in range(_MOST_PAGES):
            data, following = _decode(await self._read(page))
            items = data.get(key) if key and isinstance(data, dict) else data
            if not isinstance(items, list):
                raise Unavailable(f"GitHub's answer to {self._transport.describe('GET', page)} is not a list.")
            for item in items:
                yield item
            if not following:
                return
            page = following
        raise Unavailable(f"GitHub's answer to {self._transport.describe('GET', page)} has no last page.")

    async def query(self, query: str, variables: Mapping[str, Any]) -> Any:
        """Read through GraphQL. What GitHub could not resolve is left out of the answer, or is None."""
        answer = await self.post(self._transport.graphql_url, data={"query": query, "variables": variables})
        return answer.get("data") or {}

    async def _write(self, method: str, url: str, url_vars: UrlVars = None, data: Any = None) -> Any:
        body = b"" if data is None else json.dumps(data).encode()
        return _decode(await self._send(method, self._fill(url, url_vars), _JSON_BODY, body, _REPLY_BYTES))[0]

    post = partialmethod(_write, "POST")
    patch = partialmethod(_write, "PATCH")
    put = partialmethod(_write, "PUT")
    delete = partialmethod(_write, "DELETE")

    def _fill(self, url: str, url_vars: UrlVars) -> str:
        # `{+path}` keeps slashes, but would keep a file name's "#" and "?" too.
        values = {name: quote(value) if f"{{+{name}}}" in url else value for name, value in (url_vars or {}).items()}
        return sansio.format_url(url, values, base_url=self._transport.root)

    async def _read(
        self, url: str, accept: str = _JSON, limit: int = _REPLY_BYTES, *, fresh: bool = False
    ) -> HttpReply:
        key = (self._installation, accept, url)
        known = None if fresh else self._cache.get(key)
        if known and len(known.body) > limit:
            known = None
        headers = {"if-none-match": known.headers["etag"]} if known else {}
        reply = await self._send("GET", url, {"accept": accept, **headers}, b"", limit)
        if known and reply.status == 304:
            # A full page keeps its ETag when an item is added after it; only its links change.
            if "link" in reply.headers or not _is_full_last_page(url, known):
                links = {"link": reply.headers["link"]} if "link" in reply.headers else {}
                return HttpReply(known.status, {**known.headers, **links}, known.body)
            return await self._read(url, accept, limit, fresh=True)
        self._cache.keep(key, reply)
        return reply

    async def _send(self, method: str, url: str, headers: Mapping[str, str], body: bytes, limit: int) -> HttpReply:
        """Send a request, and again only if its token was refused: any other may have taken effect."""
        counts_as = "GET" if url == self._transport.graphql_url else method
        if self._gate:
            await self._gate.admit(counts_as, url)
        retries = 4
        while True:
            token = await self._credentials.token()
            common = {**sansio.create_headers("relnote", jwt=token), "x-github-api-version": API_VERSION}
            reply = await self._transport.send(method, url, {**common, **headers}, body, limit)
            error = None
            if reply.status not in (200, 201, 202, 204) and not (reply.status == 304 and "if-none-match" in headers):
                error = refusal(self._transport.describe(method, url), reply.status, reply.headers, reply.body)
            if self._gate:
                await self._gate.observe(counts_as, reply, error)
            if error is None:
                return reply
            about_token = isinstance(error, Unauthorized | Forbidden)
            if not (about_token and retries and await self._credentials.refused(token, reply.status)):
                raise error
            retries -= 1


def _is_full_last_page(url: str, reply: HttpReply) -> bool:
    if "per_page=100" not in url:
        return False
    data, following = _decode(reply)
    return not following and isinstance(data, list) and len(data) == 100


def _decode(reply: HttpReply) -> tuple[Any, str | None]:
    """Return the JSON of a successful reply, and the URL of its next page."""
    headers = {"content-type": "application/json; charset=utf-8", "link": reply.headers.get("link", "")}
    try:
        data, _, following = sansio.decipher_response(reply.status, headers, reply.body)
    except (ValueError, RecursionError):
        raise Unavailable("GitHub's answer is not JSON. Check GITHUB_API_URL.", reply.status) from None
    if data is None and reply.status == 200:
        raise Unavailable("GitHub's answer is empty.", reply.status)
    return data, following


def environment_token() -> str | None:
    token = os.environ.get("GITHUB_TOKEN", "").strip() or os.environ.get("GH_TOKEN", "").strip()
    if not (token.isascii() and token.isprintable()):
        raise Unauthorized("The GitHub token holds characters that no token has. Copy it again.")
    return token or None


@asynccontextmanager
async def token_api() -> AsyncIterator[Api]:
    """Open the command line's Api: with GITHUB_TOKEN or GH_TOKEN, or anonymous."""
    async with open_transport(api_url()) as transport:
        yield Api(transport, Credentials(environment_token()))
