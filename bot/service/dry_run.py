"""The App's decision on a pull request, made with the user's own token and not carried out."""

import asyncio
import sys
from dataclasses import replace

from bot.commands.typos import commands_in
from bot.github.api import token_api
from bot.github.pulls import read_pull
from bot.history.index import History
from bot.llm.endpoint import ModelEndpoint
from bot.model.errors import UserError
from bot.model.pull import PullRef, User
from bot.model.tasks import Comment
from bot.review.incoming import request_of
from bot.rules.context import Context
from bot.service.decide import Decision, decide
from bot.service.gather import Reviewer, read_for_review, read_snapshot
from bot.service.repository import config_and_history, repository_config, repository_history
from bot.settings.config import Config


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
            chosen, earlier = await config_and_history(api, fetched.ref.repo, config, history)
            if chosen and opt_in:
                chosen = chosen.with_keys("drafting", model=True)
            reviewer = Reviewer(api, earlier, model=ModelEndpoint.from_environment(), config=chosen)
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
