"""Acting as the App, and as one of its installations."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import field
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.github.api import Api, Gate, ReplyCache
from bot.github.errors import Forbidden, NotFound, Unavailable
from bot.github.transport import Transport, open_transport
from bot.model.errors import UserError
from bot.model.values import value_class

# Each is dropped well before GitHub lets it lapse: a JWT after ten minutes, a token after an hour.
_JWT_SECONDS = 5 * 60
_TOKEN_SECONDS = 50 * 60
_REPLICATION_SECONDS = 5


@value_class
class AppIdentity:
    id: int
    login: str
    """The author of the App's comments: "slug[bot]"."""


class AppKey:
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


@value_class
class _Token:
    text: str = field(repr=False)
    minted_at: float


class App:
    """Acts as the App, and mints its installations' tokens. Use it only on the event loop that made it."""

    def __init__(self, transport: Transport, key: AppKey) -> None:
        self._transport = transport
        self._cache = ReplyCache()
        self._identity: AppIdentity | None = None
        self._tokens: TTLCache[int, _Token] = TTLCache(10_000, _TOKEN_SECONDS)
        self._minting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.api = Api(transport, key, cache=self._cache)
        """For the endpoints under /app."""

    async def identity(self) -> AppIdentity:
        if self._identity is None:
            app = await self.api.get("/app")
            self._identity = AppIdentity(app["id"], f"{app['slug']}[bot]")
        return self._identity

    def installation(self, installation: int, gate: Gate | None = None) -> Api:
        credentials = _InstallationCredentials(self, installation)
        return Api(self._transport, credentials, cache=self._cache, installation=installation, gate=gate)

    async def token(self, installation: int) -> _Token:
        async with self._minting.setdefault(installation, asyncio.Lock()):
            token = self._tokens.get(installation)
            if not token:
                token = self._tokens[installation] = _Token(await self._mint(installation), time.monotonic())
            return token

    def drop(self, installation: int, token: _Token) -> None:
        if self._tokens.get(installation) is token:
            self._tokens.pop(installation, None)

    async def _mint(self, installation: int) -> str:
        try:
            minted = await self.api.post("/app/installations/{id}/access_tokens", {"id": installation})
        except NotFound as error:
            # As NotFound, it would read as "the file or comment that you asked for is absent".
            raise Forbidden(f"The App is no longer installed as installation {installation}.", error.status) from None
        token = minted.get("token") if isinstance(minted, dict) else None
        if not isinstance(token, str):
            raise Unavailable("GitHub's answer holds no installation token.")
        return token


class _InstallationCredentials:
    def __init__(self, app: App, installation: int) -> None:
        self._app = app
        self._installation = installation
        self._used: _Token | None = None
        self._doubted: _Token | None = None

    async def token(self) -> str:
        self._used = await self._app.token(self._installation)
        return self._used.text

    async def refused(self, token: str | None, status: int) -> bool:
        used = self._used
        if used is None or used.text != token:
            return status == 401
        if status == 401 and used is not self._doubted and time.monotonic() - used.minted_at < _REPLICATION_SECONDS:
            # A new token takes a moment to reach all of GitHub's servers.
            self._doubted = used
            await asyncio.sleep(1)
        else:
            # After a 403 too: a token keeps the permissions that it was minted with.
            self._app.drop(self._installation, used)
        return status == 401


@asynccontextmanager
async def open_app(app_id: str, private_key: str, api_url: str) -> AsyncIterator[App]:
    async with open_transport(api_url) as transport:
        yield App(transport, AppKey(app_id, private_key))


async def token_owner(api: Api) -> AppIdentity | None:
    """Find the person whose token this is. A workflow's or an App's token has none."""
    try:
        return AppIdentity(0, (await api.get("/user"))["login"])
    except (Forbidden, NotFound):
        return None
