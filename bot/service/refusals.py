"""Keeping what the bot has said true when GitHub refuses some of its writes."""

import logging
from dataclasses import replace

from bot.github.posts import apply_plan, read_posts
from bot.github.pulls import FetchedPull
from bot.model.actions import PostCheck, PostFeedback, RefusedWrite
from bot.review.case import Case
from bot.review.notices import describe_refusal
from bot.review.plan import plan, starts_post
from bot.service.gather import Reviewer

_log = logging.getLogger(__name__)


async def report_refusals(
    reviewer: Reviewer, fetched: FetchedPull, case: Case, writes: list[RefusedWrite]
) -> tuple[str, ...]:
    """Correct the check and the comment for what was refused this time, and return that."""
    refused = tuple(dict.fromkeys(map(describe_refusal, writes)))
    for write in writes:
        _log.warning("A write was refused: %s", write.reason)
    if refused != case.record.refused:
        posts = await read_posts(reviewer.api, fetched.ref, reviewer.app, "comment", "review")
        posted = replace(await reviewer.read_check(fetched), posts=posts)
        kinds = (PostCheck, PostFeedback) if case.takes_commands else PostFeedback
        planned = plan(replace(case, record=replace(case.record, refused=refused)), posted)
        corrections = (action for action in planned if isinstance(action, kinds) and not starts_post(action))
        await apply_plan(reviewer.api, fetched.ref, corrections)
    return refused
