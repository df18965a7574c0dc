"""Examining an App, its database and its model endpoint. Nothing is written, and nothing else is called."""

import asyncio
import os
import time
from collections.abc import Iterator

from bot.github import apps
from bot.github.addresses import apps_url_of, web_url_of
from bot.github.api import Api
from bot.github.auth import App, AppKey, open_app
from bot.github.contents import read_labels
from bot.github.errors import ClockSkewed, GitHubError, NotFound, Unauthorized
from bot.llm.endpoint import ModelEndpoint, ModelError
from bot.local.environment import AppCredentials, credentials_path, load_credentials
from bot.model.errors import UserError
from bot.model.pull import Repo
from bot.onboarding import diagnosis
from bot.onboarding.diagnosis import Diagnosis, Json
from bot.service.repository import own_config
from bot.settings.parse import ConfigError
from bot.store.database import database_url, parse_url
from bot.store.inspection import inspect_database

_HEARTBEAT_SECONDS = 60
_OVERDUE_SECONDS = 300
_MOST_REPOSITORIES = 100


def examine() -> Iterator[Diagnosis]:
    yield from _examine_app()
    yield _examine_database()
    yield from _examine_model()


def _examine_app() -> Iterator[Diagnosis]:
    try:
        credentials = load_credentials(need_secret=False)
        AppKey(credentials.app_id, credentials.private_key).sign()
    except UserError as error:
        yield Diagnosis("problem", "Key", str(error))
        return
    if not credentials.webhook_secret:
        yield Diagnosis("problem", "Secret", "GITHUB_WEBHOOK_SECRET is not set.", "Set it to the App's webhook secret.")
    path = credentials_path()
    if os.name == "posix" and os.access(path, os.R_OK) and path.stat().st_mode & 0o077:
        yield Diagnosis("warning", "Key", f"Other users can read {path}.", f"Run: chmod 600 {path}")
    yield from asyncio.run(_examine_github(credentials))


async def _examine_github(credentials: AppCredentials) -> list[Diagnosis]:
    found: list[Diagnosis] = []
    async with open_app(credentials) as session:
        try:
            app = await apps.read_app(session)
            settings_url = _settings_url(app, credentials.api_url)
            found.append(Diagnosis("ok", "Key", f"GitHub knows it as that of {app['name']}, App {app['id']}."))
            found += diagnosis.judge_permissions(app, settings_url)
            found += diagnosis.judge_events(app, settings_url)
            installations = [installation async for installation in apps.list_installations(session)]
            found += diagnosis.judge_installations(app, installations)
            found += await _examine_webhook(session, settings_url)
            found += await _examine_repositories(session, installations, web_url_of(credentials.api_url))
        except ClockSkewed as error:
            found.append(Diagnosis("problem", "Clock", str(error)))
        except (Unauthorized, NotFound) as error:
            mend = "Check GITHUB_APP_ID, GITHUB_API_URL and this machine's clock, or generate a new key for the App."
            found.append(Diagnosis("problem", "Key", f"GitHub refuses it with {error.status}.", mend))
        except GitHubError as error:
            found.append(Diagnosis("problem", "GitHub", str(error), "Check GITHUB_API_URL and the network."))
        except (LookupError, TypeError, AttributeError):
            found.append(Diagnosis("problem", "GitHub", "That is not GitHub's answer.", "Check GITHUB_API_URL."))
    return found


async def _examine_webhook(app: App, settings_url: str) -> list[Diagnosis]:
    try:
        hook = await apps.read_webhook(app)
        deliveries = await apps.latest_deliveries(app)
    except NotFound:
        return [diagnosis.judge_webhook({}, settings_url)]
    return [diagnosis.judge_webhook(hook, settings_url), *diagnosis.judge_deliveries(deliveries)]


async def _examine_repositories(app: App, installations: list[Json], web_url: str) -> list[Diagnosis]:
    """Look for missing labels in the first repositories. Each costs a few requests of its installation's budget."""
    found: list[Diagnosis] = []
    examined = 0
    for installation in (each for each in installations if not each.get("suspended_at")):
        api = app.installation(installation["id"])
        try:
            async for repo in apps.active_repositories(api):
                if examined == _MOST_REPOSITORIES:
                    return [*found, Diagnosis("ok", "Labels", f"Only the first {examined} repositories were examined.")]
                examined += 1
                found += await _examine_labels(api, repo, web_url)
        except GitHubError as error:
            found.append(Diagnosis("warning", "Labels", f"Not every repository could be examined. {error}"))
    return found or [Diagnosis("ok", "Labels", "No repository lacks one that its config names.")]


async def _examine_labels(api: Api, repo: Repo, web_url: str) -> list[Diagnosis]:
    try:
        wanted = (await own_config(api, repo)).labels.managed
    except ConfigError as error:
        return [Diagnosis("warning", "Config", f"{repo}: {error}", "No note is reviewed there until that is mended.")]
    present = await read_labels(api, repo) if wanted else ()
    missing = [name for name in wanted if name.casefold() not in present]
    message = f"{repo} lacks labels that its config names: {', '.join(missing)}."
    mend = f"The App may not be allowed to, so create them at {web_url}/{repo}/labels"
    return [Diagnosis("warning", "Labels", message, mend)] if missing else []


def _settings_url(app: Json, api_url: str) -> str:
    owner = app.get("owner") or {}
    organization = owner["login"] if owner.get("type") == "Organization" else None
    return f"{apps_url_of(api_url, organization)}/{app['slug']}"


def _examine_database() -> Diagnosis:
    try:
        activity = inspect_database(_HEARTBEAT_SECONDS)
    except UserError as error:
        return Diagnosis("problem", "Database", str(error))
    url = parse_url(database_url())
    name = f"SQLite at {url.database}" if url.drivername == "sqlite" else "PostgreSQL"
    if activity is None:
        return Diagnosis("ok", "Database", f"{name} is usable. The server will create or upgrade the tables.")
    if not activity.processes:
        return Diagnosis("warning", "Database", f"No server is running on {name}.", "Start `relnote serve`.")
    if activity.backlog.overdue_seconds > _OVERDUE_SECONDS:
        message = f"A job has been due for {activity.backlog.overdue_seconds / 60:.0f} minutes."
        return Diagnosis("problem", "Database", message, "See the server's log and /healthz, or add a worker.")
    figures = f"Processes running: {activity.processes}. Jobs waiting: {activity.backlog.waiting}."
    return Diagnosis("ok", "Database", f"{name}. {figures}")


def _examine_model() -> Iterator[Diagnosis]:
    """Ask the endpoint, if there is one, a question that tells it nothing of any repository."""
    try:
        if endpoint := ModelEndpoint.from_environment():
            started = time.monotonic()
            asyncio.run(endpoint.complete([{"role": "user", "content": "Answer with the one word: ready"}]))
            yield Diagnosis("ok", "Model", f"{endpoint.name} answered in {time.monotonic() - started:.1f} s.")
    except UserError as error:
        yield Diagnosis("problem", "Model", str(error))
    except ModelError as error:
        mend = "Check RELNOTE_MODEL_URL, RELNOTE_MODEL_NAME, RELNOTE_MODEL_KEY and RELNOTE_MODEL_TIMEOUT."
        yield Diagnosis("problem", "Model", f"It cannot be used: {error}.", mend)
