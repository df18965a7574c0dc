"""One review from a GitHub Actions workflow, whose own result stands in for the check."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.github.api import token_api
from bot.github.auth import token_owner
from bot.github.errors import GitHubError
from bot.github.posts import apply_plan
from bot.github.pulls import read_pull
from bot.llm.endpoint import ModelEndpoint
from bot.model.actions import PostInline, RefusedWrite
from bot.model.pull import PullRef
from bot.service.decide import Decision, Occasion, decide
from bot.service.gather import Reviewer, read_snapshot
from bot.service.refusals import report_refusals
from bot.service.repository import config_and_history
from bot.settings.config import Config


def review_in_workflow(ref: PullRef, config: Config | None) -> tuple[Decision | None, list[RefusedWrite]]:
    """Review and post. Returns the decision, which is None for a closed pull request, and the writes that failed."""
    return asyncio.run(_review(ref, config))


async def _review(ref: PullRef, config: Config | None) -> tuple[Decision | None, list[RefusedWrite]]:
    async with token_api() as api:
        # The event file can be days old on a re-run, and the count of comments can lag behind the last run's.
        fetched = replace(await read_pull(api, ref), has_comments=True)
        if fetched.pull.closed:
            return None, []
        config, history = await config_and_history(api, fetched.ref.repo, config)
        model = ModelEndpoint.from_environment()
        reviewer = Reviewer(api, history, await token_owner(api), model, config, Occasion.WORKFLOW)
        decision = decide(await read_snapshot(reviewer, fetched))
        refused = (await apply_plan(api, fetched.ref, decision.actions, can_retry=False)).refused
        if decision.case and any(isinstance(write.action, PostInline) for write in refused):
            with suppress(GitHubError):  # The verdict stands, and the refusal is reported either way.
                await report_refusals(reviewer, fetched, decision.case, refused)
        return decision, refused
