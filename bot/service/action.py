"""One review from a GitHub Actions workflow, whose own result stands in for the check."""

import asyncio
from dataclasses import dataclass, replace

from bot.github.api import Api, token_api
from bot.github.auth import AppIdentity
from bot.github.errors import Forbidden, GitHubError, NotFound
from bot.github.posts import write
from bot.github.pulls import read_pull
from bot.llm.endpoint import ModelEndpoint
from bot.model.actions import Check, PostCheck
from bot.model.pull import PullRef
from bot.review.case import Case
from bot.service.decide import Reviewer, decide
from bot.service.repository import repository_history
from bot.settings.config import Config
from bot.settings.parse import ConfigError


@dataclass(frozen=True, slots=True)
class Outcome:
    check: Check | None
    """None for a closed pull request."""
    case: Case | None
    config_error: ConfigError | None = None
    refusal: GitHubError | None = None
    """Why the comment or a label could not be written."""


def review_in_workflow(ref: PullRef, config: Config | None) -> Outcome:
    async def run() -> Outcome:
        async with token_api() as api:
            return await _review(api, ref, config)

    return asyncio.run(run())


async def _review(api: Api, ref: PullRef, config: Config | None) -> Outcome:
    # The event file can be days old on a re-run, and the count of comments can lag behind the last run's.
    fetched = replace(await read_pull(api, ref), has_comments=True)
    if fetched.pull.closed:
        return Outcome(None, None)
    history = await repository_history(api, fetched.ref.repo, config)
    reviewer = Reviewer(api, history, await _owner(api), ModelEndpoint.from_environment(), config, in_workflow=True)
    decision = await decide(reviewer, fetched)
    check = refusal = None
    for action in decision.actions:
        try:
            if isinstance(action, PostCheck):
                check = action.check
            elif not refusal:
                await write(api, fetched.ref, action)
        except GitHubError as error:
            refusal = error
    return Outcome(check, decision.case, decision.config_error, refusal)


async def _owner(api: Api) -> AppIdentity | None:
    """Whose comments are ours, when the token is a person's. A workflow's or an App's token has no user."""
    try:
        return AppIdentity(0, (await api.get("/user"))["login"])
    except (Forbidden, NotFound):
        return None
