"""Keeping what the bot has said true when GitHub refuses some of its writes."""

import logging
from dataclasses import replace

from bot.github.posts import apply_plan, read_check, read_posts
from bot.model.actions import Posted, RefusedWrite
from bot.model.pull import PullRef
from bot.review.case import Case
from bot.review.notices import describe_refusal, lacks_suggestions
from bot.review.plan import feedback_edits, review_check_actions
from bot.service.gather import Reviewer

_log = logging.getLogger(__name__)


def log_refusals(writes: list[RefusedWrite]) -> None:
    for write in writes:
        _log.warning("A write was refused: %s", write.reason)


async def report_refusals(reviewer: Reviewer, ref: PullRef, case: Case, writes: list[RefusedWrite]) -> tuple[str, ...]:
    """Make the check say what was refused this time, and return that."""
    log_refusals(writes)
    now = _with_refusals(case, writes)
    if now.record.refused != case.record.refused:
        posted = await read_check(reviewer.api, ref.repo, case.context.pull.head_sha, str(ref.number), reviewer.app)
        await apply_plan(reviewer.api, ref, review_check_actions(now, posted))
        await correct_feedback(reviewer, ref, case, writes)
    return now.record.refused


async def correct_feedback(reviewer: Reviewer, ref: PullRef, case: Case, writes: list[RefusedWrite]) -> None:
    """Make the comment point to the inline suggestions only if GitHub took them."""
    api, now = reviewer.api, _with_refusals(case, writes)
    if lacks_suggestions(now) != lacks_suggestions(case):
        posted = Posted(
            comments=await read_posts(api, ref, "comments", reviewer.app),
            reviews=await read_posts(api, ref, "reviews", reviewer.app),
            inline=await read_posts(api, ref, "inline", reviewer.app),
        )
        await apply_plan(api, ref, feedback_edits(now, posted))


def _with_refusals(case: Case, writes: list[RefusedWrite]) -> Case:
    refused = tuple(dict.fromkeys(map(describe_refusal, writes)))
    return replace(case, record=replace(case.record, refused=refused))
