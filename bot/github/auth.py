"""Acting as the App, and as one of its installations."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import LRUCache, TTLCache

from bot.github.api import Api, Credentials, Gate, ReplyCache
from bot.github.errors import Forbidden, NotFound, Unavailable
from bot.github.transport import Transport, open_transport
from bot.local.environment import AppCredentials
from bot.model.errors import UserError
from bot.model.values import value_class

# Each is dropped well before GitHub lets it lapse: a JWT after ten minutes, a token after an hour.
_JWT_SECONDS = 5 * 60
_TOKEN_SECONDS = 50 * 60
_REPLICATION_SECONDS = 1


@value_class
class AppIdentity:
    id: int
    login: str
    """The author of the App's comments: "slug[bot]"."""


class AppKey(Credentials):
    """The App's own credentials. Signing takes tens of milliseconds, so a JWT is used again."""

    def __init__(self, app_id: str, private_key: str) -> None:
        self._app_id = app_id
        self._private_key = private_key
        self._signed: TTLCache[str, str] = TTLCache(1, _JWT_SECONDS)

    def sign(self) -> str:
        # Imported on use, as the Action has no key and does not install these.
        from gidgethub.apps import get_jwt
        from jwt import PyJWTError

        try:
            return get_jwt(app_id=self._app_id, private_key=self._private_key, expiration=9 * 60)
        except (PyJWTError, ValueError, TypeError, AttributeError):
            raise UserError("The App's private key is not an RSA key in PEM form. Use GitHub's .pem file.") from None

    async def token(self) -> str:
        token = self._signed.get(self._app_id)
        if not token:
            token = self._signed[self._app_id] = self.sign()
        return token

    async def refused(self, token: str | None, status: int) -> bool:
        self._signed.clear()
        return False


class App:
    """Acts as the App, and mints its installations' tokens. Use it only on the event loop that made it."""

    def __init__(self, transport: Transport, key: AppKey) -> None:
        self._transport = transport
        self._cache = ReplyCache()
        self._identity: AppIdentity | None = None
        self._tokens: LRUCache[int, _InstallationToken] = LRUCache(10_000)
        self.api = Api(transport, key, cache=self._cache)
        """For the endpoints under /app."""

    async def identity(self) -> AppIdentity:
        if self._identity is None:
            app = await self.api.get("/app")
            self._identity = AppIdentity(app["id"], f"{app['slug']}[bot]")
        return self._identity

    def installation(self, installation: int, gate: Gate | None = None) -> Api:
        credentials = self._tokens.setdefault(installation, _InstallationToken(self.api, installation))
        return Api(self._transport, credentials, cache=self._cache, installation=installation, gate=gate)


class _InstallationToken(Credentials):
    """Mints an installation's token when it is needed. All requests of the installation share it."""

    def __init__(self, app: Api, installation: int) -> None:
        super().__init__()
        self._app, self._installation = app, installation
        self._minting = asyncio.Lock()
        self._minted_at = 0.0

    async def token(self) -> str | None:
        async with self._minting:
            if not self._token or time.monotonic() - self._minted_at > _TOKEN_SECONDS:
                self._token = await self._mint()
                self._minted_at = time.monotonic()
            return self._token

    async def refused(self, token: str | None, status: int) -> bool:
        if status == 401 and time.monotonic() - self._minted_at < _REPLICATION_SECONDS:
            # A new token takes a moment to reach all of GitHub's servers.
            await asyncio.sleep(_REPLICATION_SECONDS)
        elif token == self._token:
            # After a 403 too: a token keeps the permissions that it was minted with.
            self._token = None
        return status == 401

    async def _mint(self) -> str:
        try:
            minted = await self._app.post("/app/installations/{id}/access_tokens", {"id": self._installation})
        except NotFound as error:
            # As NotFound, it would read as "the file or comment that you asked for is absent".
            raise Forbidden(
                f"The App is no longer installed as installation {self._installation}.", error.status
            ) from None
        token = minted.get("token") if isinstance(minted, dict) else None
        if not isinstance(token, str):
            raise Unavailable("GitHub's answer holds no installation token.")
        return token


@asynccontextmanager
async def open_app(credentials: AppCredentials) -> AsyncIterator[App]:
    async with open_transport(credentials.api_url) as transport:
        yield App(transport, AppKey(credentials.app_id, credentials.private_key))


async def token_owner(api: Api) -> AppIdentity | None:
    """Find the person whose token this is. A workflow's or an App's token has none."""
    try:
        return AppIdentity(0, (await api.get("/user"))["login"])
    except (Forbidden, NotFound):
        return None
