"""Asking the running App to review a repository's open pull requests."""

import asyncio
import uuid
from collections.abc import Sequence

from bot.github import apps
from bot.github.auth import open_app
from bot.github.errors import NotFound
from bot.github.pulls import repo_from
from bot.jobs.admission import add_job
from bot.jobs.encoding import Rescan
from bot.local.environment import AppCredentials, load_credentials, read_tuning
from bot.model.errors import UserError
from bot.model.pull import Repo
from bot.store.database import OUTAGES, database_url, open_database
from bot.store.inspection import inspect_database


def queue_rescans(repos: Sequence[Repo]) -> list[Repo]:
    """Queue a quiet rescan of each repository, or of none if one cannot have it. Returns them as GitHub names them."""
    credentials = load_credentials(need_secret=False)
    try:
        activity = inspect_database(read_tuning().takeover_seconds)
    except UserError as error:
        raise UserError(f"The database cannot be used. {error}") from None
    if not (activity and activity.processes):
        raise UserError("No server is running on this database. Run this in the server's folder, or set DATABASE_URL.")
    installations = asyncio.run(_installations(credentials, repos))
    database = open_database(database_url())
    try:
        with database.begin() as connection:
            for repo, installation in installations.items():
                add_job(connection, f"rescan-{uuid.uuid4()}", installation, Rescan(0, repo))
    except OUTAGES:
        raise UserError("The database refuses writes, so nothing is queued. Try again later.") from None
    finally:
        database.dispose()
    return list(installations)


async def _installations(credentials: AppCredentials, repos: Sequence[Repo]) -> dict[Repo, int]:
    found = {}
    async with open_app(credentials) as app:
        for repo in repos:
            try:
                installation = await apps.installation_on(app, repo)
            except NotFound:
                raise UserError(f"The App is not installed on {repo}, or there is no such repository.") from None
            repository = await apps.read_repository(app.installation(installation), repo)
            if repository.get("archived"):
                raise UserError(f"{repo} is archived, so no check can be posted there.")
            found[repo_from(repository)] = installation
    return found
