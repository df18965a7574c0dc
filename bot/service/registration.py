"""Registering an App through GitHub's manifest flow."""

import asyncio
import os
import re
import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from yarl import URL

from bot.github.addresses import api_url_of, apps_url_of, is_loopback, typed_url, web_url_of
from bot.github.apps import convert_manifest, set_webhook_secret
from bot.github.auth import open_app
from bot.github.errors import GitHubError, NotFound
from bot.local.environment import AppCredentials, api_url, credentials_path, save_credentials
from bot.model.errors import UserError
from bot.model.values import value_class
from bot.settings.shipped import app_manifest

_LONGEST_NAME = 34


class TryAgain(UserError):
    """The same step can still succeed. The message says how."""


@value_class
class Application:
    """The App that is about to be made."""

    name: str
    webhook_url: str
    api_url: str
    organization: str | None
    public: bool

    @classmethod
    def checked(cls, url: str, name: str | None, organization: str | None, github: str | None, public: bool) -> Self:
        root = api_url_of(github) if github else api_url()
        hook = typed_url(url, "The webhook URL", "https://relnote.example.com")
        if is_loopback(hook) and not is_loopback(URL(root)):
            raise UserError("GitHub cannot reach that webhook URL. Give the server's public address, or a forwarder's.")
        if organization is not None and not re.fullmatch(r"[\w-]{1,39}", organization, re.ASCII):
            raise UserError("--org takes an organisation's login, as it stands in its URL.")
        if name is not None and not 0 < len(name.strip()) <= _LONGEST_NAME:
            raise UserError(f"--name must have 1 to {_LONGEST_NAME} characters.")
        # No two Apps on a GitHub may share a name.
        name = name or f"relnote-{organization or secrets.token_hex(3)}"[:_LONGEST_NAME]
        if hook.path in ("/", "/webhook/"):
            hook = hook.with_path("/webhook", keep_query=True)
        return cls(name.strip(), str(hook), root, organization, public)

    @property
    def web_url(self) -> str:
        return web_url_of(self.api_url)

    @property
    def needs_forwarder(self) -> bool:
        return URL(self.webhook_url).path != "/webhook"

    @property
    def apps_url(self) -> str:
        return apps_url_of(self.api_url, self.organization)

    @property
    def recovery(self) -> str:
        """Say what to do when the flow breaks off. GitHub makes the App before it hands over the key."""
        return (
            f"The App may already exist: look for {self.name}, or the name that you gave it, at {self.apps_url}. "
            "If it is not there, start again. If it is, delete it first. Or keep it: generate a private "
            "key and set a webhook secret in its settings, and give `relnote serve` GITHUB_APP_ID, "
            "GITHUB_PRIVATE_KEY_FILE and GITHUB_WEBHOOK_SECRET."
        )

    def manifest(self, redirect_url: str) -> dict[str, Any]:
        return app_manifest() | {
            "name": self.name,
            "url": f"{self.web_url}/{self.organization or ''}",
            "hook_attributes": {"url": self.webhook_url, "active": True},
            "redirect_url": redirect_url,
            "public": self.public,
        }


@value_class
class NewApp:
    name: str
    install_url: str
    credentials: AppCredentials
    warning: str = ""

    @property
    def credentials_path(self) -> Path:
        return credentials_path()


def check_room_for_credentials() -> None:
    """Check that the credentials can be saved. GitHub hands the key over once, so do this before the App exists."""
    path = credentials_path()
    if os.path.lexists(path):
        raise UserError(f"{path} already holds an App. Move it away, or name another file in RELNOTE_CREDENTIALS.")
    folder = next(filter(os.path.lexists, path.absolute().parents))
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise UserError(f"Cannot write under {folder}. Name another file in RELNOTE_CREDENTIALS.")


def claim(application: Application, code: str) -> NewApp:
    """Trade the code from GitHub's redirect for the credentials. It works once."""
    try:
        app = asyncio.run(convert_manifest(application.api_url, code))
    except NotFound:
        raise UserError("GitHub does not know that code. A code works once, and for an hour.") from None
    except GitHubError as error:
        # Until it is used, the code is as good as the key.
        raise TryAgain(f"{str(error).replace(code, 'CODE')} Reload the page to try again.") from None
    if not isinstance(app, dict) or not all(app.get(key) for key in ("id", "pem", "name", "html_url")):
        raise UserError("GitHub's answer holds no App. Check GitHub's address.")
    credentials = AppCredentials(str(app["id"]), app["pem"], app.get("webhook_secret") or "", application.api_url)
    return NewApp(app["name"], f"{app['html_url']}/installations/new", credentials)


def keep(app: NewApp) -> NewApp:
    """Save the credentials, with a new webhook secret if GitHub made none. After a failure it can be called again."""
    credentials = replace(app.credentials, webhook_secret=app.credentials.webhook_secret or secrets.token_hex(32))
    try:
        if os.path.lexists(credentials_path()):
            raise UserError(f"{credentials_path()} has appeared since this run began, and is not replaced.")
        path = save_credentials(credentials)
    except UserError as error:
        advice = "Leave relnote setup running, as only it has the App's key. Mend that, and reload this page."
        raise TryAgain(f"{error} {advice}") from None
    if not app.credentials.webhook_secret:
        try:
            asyncio.run(_send_secret(credentials))
        except GitHubError as error:
            warning = f"The App has no webhook secret. {error} In its settings, enter the webhook_secret from {path}."
            return replace(app, warning=warning)
    return app


async def _send_secret(credentials: AppCredentials) -> None:
    async with open_app(credentials) as app:
        await set_webhook_secret(app, credentials.webhook_secret)
