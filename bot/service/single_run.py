"""Reads one pull request with a token and no database: for the Action, a dry run and `relnote draft`."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import replace

from bot.commands.typos import commands_in
from bot.github.api import Api, token_api
from bot.github.auth import token_owner
from bot.github.errors import GitHubError
from bot.github.posts import apply_plan
from bot.github.pulls import read_pull
from bot.history.index import History
from bot.llm.endpoint import ModelEndpoint
from bot.model.actions import PostInline, RefusedWrite
from bot.model.errors import UserError
from bot.model.pull import PullRef, Repo, User
from bot.model.tasks import Comment
from bot.review.incoming import request_of
from bot.rules.context import Context
from bot.service.decide import Decision, Occasion, decide
from bot.service.gather import Reviewer, read_for_review, read_snapshot
from bot.service.refusals import report_refusals
from bot.service.repository import config_or_error, repository_config, repository_history
from bot.settings.config import Config


async def review_in_workflow(ref: PullRef, config: Config | None) -> tuple[Decision | None, list[RefusedWrite]]:
    """Review and post. Returns the decision, which is None for a closed pull request, and the writes that failed."""
    async with token_api() as api:
        # The event file can be days old on a re-run, and the count of comments can lag behind the last run's.
        fetched = replace(await read_pull(api, ref), has_comments=True)
        if fetched.pull.closed:
            return None, []
        reviewer = await _reviewer(api, fetched.ref.repo, config)
        reviewer = replace(reviewer, app=await token_owner(api), occasion=Occasion.WORKFLOW)
        decision = decide(await read_snapshot(reviewer, fetched))
        refused = (await apply_plan(api, fetched.ref, decision.actions, can_retry=False)).refused
        if decision.case and any(isinstance(write.action, PostInline) for write in refused):
            with suppress(GitHubError):  # The verdict stands, and the refusal is reported either way.
                await report_refusals(reviewer, fetched, decision.case, refused)
        return decision, refused


def dry_run(
    ref: PullRef,
    config: Config | None,
    history: History | None,
    comment: str | None = None,
    sender: str | None = None,
    *,
    opt_in: bool = False,
) -> Decision:
    """Decide as the App would, and write nothing.

    With no `config` or `history`, the repository's own are read. `comment` is by `sender`, or by the author.
    `opt_in` turns `drafting.model` on.
    """
    if comment and not commands_in(comment):
        raise UserError('--command holds no command of ours. Try "/release-note help".')

    async def run() -> Decision:
        async with token_api() as api:
            fetched = await read_pull(api, ref)
            reviewer = await _reviewer(api, fetched.ref.repo, config, history)
            if opt_in and isinstance(reviewer.config, Config):
                reviewer = replace(reviewer, config=reviewer.config.with_keys("drafting", model=True))
            written = Comment(ref, 0, User(sender or fetched.pull.author, 0), comment or "", fetched.pull.body)
            request = replace(request_of(written), place=sys.maxsize) if comment else None
            return decide(await read_snapshot(reviewer, fetched, request=request))

    return asyncio.run(run())


def read_context(ref: PullRef, config: Config | None, history: History | None) -> Context:
    """Read all that drafting needs to know about a pull request."""

    async def run() -> Context:
        async with token_api() as api:
            fetched = await read_pull(api, ref)
            chosen = await repository_config(api, fetched.ref.repo, config)
            earlier = history or await repository_history(api, fetched.ref.repo, chosen)
            return await read_for_review(api, fetched, Context(fetched.pull, chosen, earlier), for_draft=True)

    return asyncio.run(run())


async def _reviewer(api: Api, repo: Repo, chosen: Config | None, history: History | None = None) -> Reviewer:
    """Read the config and the history, where the caller has chosen none."""
    config = await config_or_error(api, repo, chosen)
    if isinstance(config, Config):
        history = history or await repository_history(api, repo, config)
    return Reviewer(api, config, history or History(), ModelEndpoint.from_environment())
