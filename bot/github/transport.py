"""One HTTP exchange with GitHub: to its address only, bounded in time and size."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from bot.github.addresses import graphql_url_of
from bot.github.errors import Rejected, TooLarge, Unavailable
from bot.model.values import value_class

_TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10, sock_read=20)
_REDIRECTS = (301, 302, 307, 308)
_MOST_REDIRECTS = 3


@value_class
class HttpReply:
    status: int
    headers: Mapping[str, str]
    """Names are in lower case."""
    body: bytes


class Transport:
    def __init__(self, session: aiohttp.ClientSession, root: str) -> None:
        self.root = root
        self.graphql_url = graphql_url_of(root)
        self._session = session
        # aiohttp's own `trust_env` would also send what it finds in ~/.netrc.
        direct = not root.startswith("https:") or proxy_bypass(urlsplit(root).netloc)
        self._proxy = None if direct else getproxies().get("https")

    def describe(self, method: str, url: str) -> str:
        return f"{method} {url.removeprefix(self.root).partition('?')[0]}"

    async def send(self, method: str, url: str, headers: Mapping[str, str], body: bytes, limit: int) -> HttpReply:
        # Redirects are followed here: aiohttp would turn a POST answered with 301 into a GET and report success.
        for _ in range(_MOST_REDIRECTS + 1):
            self._check(url)
            reply = await self._exchange(method, url, headers, body, limit)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                break
            url = urljoin(url, reply.headers["location"])
        return reply

    def _check(self, url: str) -> None:
        if url != self.graphql_url and not url.startswith(f"{self.root}/"):
            raise Rejected(f"Refused to follow a link that leads away from {self.root}. Check GITHUB_API_URL.")
        if {".", ".."} & set(unquote(urlsplit(url).path).split("/")):
            raise Rejected('Refused to ask GitHub for a path with "." or ".." in it.')

    async def _exchange(self, method: str, url: str, headers: Mapping[str, str], body: bytes, limit: int) -> HttpReply:
        try:
            async with self._session.request(
                method,
                URL(url, encoded=True),
                headers=headers,
                data=body or None,
                allow_redirects=False,
                proxy=self._proxy,
            ) as response:
                content = bytearray()
                async for chunk in response.content.iter_any():
                    content += chunk
                    if len(content) <= limit:
                        continue
                    if response.status == 200:
                        raise TooLarge(f"{self.describe(method, url)}: larger than the limit of {limit:,} bytes.", 200)
                    break
                names = {name.lower(): value for name, value in response.headers.items()}
                return HttpReply(response.status, names, bytes(content))
        except (aiohttp.ClientError, TimeoutError) as error:
            # The exception is left out because it can carry the request's headers.
            cause = type(error).__name__
            raise Unavailable(f"No answer from {self.root} to {self.describe(method, url)} ({cause}).") from None


@asynccontextmanager
async def open_transport(root: str) -> AsyncIterator[Transport]:
    async with aiohttp.ClientSession(timeout=_TIMEOUT, cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield Transport(session, root)
