"""Who is calling, and what they may do."""

import math
import secrets
import time
from dataclasses import dataclass

import jwt

from tests.standin.exchange import Refusal
from tests.standin.records import ACTIONS, PERMISSIONS, App, Installation, key_pair


@dataclass
class Caller:
    login: str | None
    permissions: dict
    app: App | None = None
    installation: Installation | None = None
    expires_at: float = math.inf
    is_jwt: bool = False

    @property
    def budget(self):
        """Whose rate limit its requests count against."""
        return self.installation.id if self.installation else self.login


def _all(level):
    return dict.fromkeys(PERMISSIONS, level)


class Tokens:
    def __init__(self, github):
        self.github = github
        self.lifetime = 3600
        """Seconds, for installation tokens minted from now on."""
        self.issued = {}

    def user(self, login="maintainer", *, read_only=False):
        """A personal token. It sees every repository."""
        return self._issue("ghp_", Caller(login, _all("read") if read_only else {**_all("write"), "checks": "read"}))

    def actions(self, *, read_only=False):
        """A workflow's GITHUB_TOKEN, which is read-only for a pull request from a fork."""
        return self._issue("ghs_", Caller(ACTIONS.login, _all("read" if read_only else "write"), ACTIONS))

    def installation(self, installation):
        app = self.github.app
        caller = Caller(app.login, installation.permissions, app, installation, self.github.now() + self.lifetime)
        return self._issue(f"ghs_{app.id}_{secrets.token_urlsafe(27)}.{secrets.token_urlsafe(330)}.", caller)

    def expire(self):
        """End every installation token now, earlier than was promised."""
        with self.github.lock:
            for caller in self.issued.values():
                if caller.installation:
                    caller.expires_at = 0

    def _issue(self, prefix, caller):
        token = prefix + secrets.token_hex(18)
        with self.github.lock:
            self.issued[token] = caller
        return token

    def identify(self, authorization):
        if not authorization:
            return Caller(None, _all("read"))
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() == "bearer" and token.startswith("eyJ"):
            return self._verify_jwt(token)
        caller = self.issued.get(token)
        if not caller or caller.expires_at <= self.github.now():
            raise Refusal(401, "Bad credentials")
        if caller.installation and caller.installation not in self.github.installations.values():
            raise Refusal(401, "Bad credentials")
        return caller

    def _verify_jwt(self, token):
        app = self.github.app
        try:
            claims = jwt.decode(token, key_pair(app.key_name)[1], ["RS256"], options={"require": ["exp", "iat", "iss"]})
        except jwt.PyJWTError:
            raise Refusal(401, "A JSON web token could not be decoded") from None
        now = time.time() - self.github.clock_error
        if claims["iat"] > now:
            raise Refusal(401, "'Issued at' claim ('iat') must be an Integer representing the time of issue")
        if claims["exp"] < now:
            raise Refusal(401, "'Expiration time' claim ('exp') must be a numeric value representing a future time")
        if claims["exp"] > now + 600:
            raise Refusal(401, "'Expiration time' claim ('exp') is too far in the future")
        if str(claims["iss"]) not in (str(app.id), app.client_id):
            raise Refusal(404, "Integration not found")
        return Caller(app.login, {}, app, is_jwt=True)


def authorise(request, needs):
    caller, repo, writing = request.caller, request.repo, request.method != "GET"
    if needs in (None, "browser"):
        return
    if (needs == "jwt") != caller.is_jwt:
        raise Refusal(401, "Bad credentials" if caller.is_jwt else "A JSON web token could not be decoded")
    if caller.is_jwt:
        return
    if caller.installation and caller.installation.suspended:
        raise Refusal(403, "This installation has been suspended")
    outsider = caller.login is None or (repo and caller.installation and caller.installation is not repo.installation)
    if repo and repo.private and outsider:
        raise Refusal(404, "Not Found")
    if writing and caller.login is None:
        raise Refusal(401, "Requires authentication")
    if caller.permissions.get(needs) not in (("write",) if writing else ("read", "write")) or (writing and outsider):
        raise Refusal(403, f"Resource not accessible by {'integration' if caller.app else 'personal access token'}")
    if writing and repo and repo.archived:
        raise Refusal(403, "Repository was archived so is read-only.")
