"""Which draft the review shows. A model is asked once for each state of a pull request."""

import hashlib
from dataclasses import replace

from bot.drafting.propose import propose
from bot.llm.endpoint import ModelEndpoint
from bot.model.ledger import Shown
from bot.model.verdict import Draft, Review
from bot.rules.context import Context
from bot.service.model_drafts import draft_with_model, rewrite_with_model, why_not_reworded


async def draft_to_show(
    model: ModelEndpoint | None, context: Context, review: Review, last: Shown | None
) -> Shown | None:
    if last and last.asked_for == context.reading.digest and not review.draft:
        return last
    return await _draft(model, context, review.draft, last) if review.draft else None


async def requested_draft(model: ModelEndpoint | None, context: Context, last: Shown | None) -> Shown:
    return replace(await _draft(model, context, propose(context), last), asked_for=context.reading.digest)


async def requested_rewording(model: ModelEndpoint | None, context: Context, last: Shown | None) -> Shown | None:
    if not (model and context.config.drafting.model and context.reading.note):
        return None
    basis = _basis(context, "rewrite")
    if last and last.basis == basis:
        return last
    draft = await rewrite_with_model(model, context)
    if draft is None:
        builtin = propose(context)
        why = why_not_reworded(context) or "The model gave no usable answer."
        draft = replace(builtin, reason=f"{why} {builtin.reason}")
    return Shown(draft, basis, context.reading.digest)


async def _draft(model: ModelEndpoint | None, context: Context, builtin: Draft, last: Shown | None) -> Shown:
    if not context.config.drafting.model:
        return Shown(builtin)
    basis = _basis(context, "draft")
    if last and last.basis == basis:
        return Shown(last.draft if last.draft.by_model else builtin, basis)
    return Shown(await draft_with_model(model, context, builtin), basis) if model else Shown(builtin)


def _basis(context: Context, purpose: str) -> str:
    pull = context.pull
    state = (purpose, pull.title, pull.body, pull.head_sha, context.label_requiring_note)
    return hashlib.sha256(ascii(state).encode()).hexdigest()[:16]
