"""An App's own endpoints: its registration, its webhook and its installations. Answers are GitHub's JSON."""

from collections.abc import AsyncIterator
from typing import Any

from bot.github.api import Api, Credentials
from bot.github.auth import App
from bot.github.pulls import REPO, repo_from, repo_vars
from bot.github.transport import open_transport
from bot.model.pull import Repo


async def convert_manifest(api_url: str, code: str) -> Any:
    """Trade the code from the manifest flow for the new App, with its key."""
    async with open_transport(api_url) as transport:
        return await Api(transport, Credentials()).post("/app-manifests/{code}/conversions", {"code": code})


async def read_app(app: App) -> Any:
    return await app.api.get("/app")


def list_installations(app: App) -> AsyncIterator[Any]:
    return app.api.iterate("/app/installations")


async def installation_on(app: App, repo: Repo) -> int:
    installation: int = (await app.api.get(REPO + "/installation", repo_vars(repo)))["id"]
    return installation


async def read_repository(installation: Api, repo: Repo) -> Any:
    return await installation.get(REPO, repo_vars(repo))


async def active_repositories(installation: Api) -> AsyncIterator[Repo]:
    """List the installation's repositories that are not archived."""
    async for repository in installation.iterate("/installation/repositories", key="repositories"):
        if not repository.get("archived"):
            yield repo_from(repository)


async def read_webhook(app: App) -> Any:
    return await app.api.get("/app/hook/config")


async def set_webhook_secret(app: App, secret: str) -> None:
    await app.api.patch("/app/hook/config", data={"secret": secret})


def list_deliveries(app: App) -> AsyncIterator[Any]:
    """List every delivery that GitHub still has, newest first, without payloads."""
    return app.api.iterate("/app/hook/deliveries")


async def latest_deliveries(app: App) -> Any:
    return await app.api.get("/app/hook/deliveries?per_page=100")


async def read_delivery(app: App, attempt: int) -> Any:
    """Read one delivery, with its payload."""
    return await app.api.get("/app/hook/deliveries/{id}", {"id": attempt}, fresh=True)
