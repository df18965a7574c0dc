"""Asking the optional model for a note. Whatever goes wrong, the built-in draft stands."""

import logging

from bot.drafting.answer import Unusable, accepted
from bot.drafting.prompt import Message, drafting_prompt, rewording_prompt
from bot.llm.endpoint import ModelEndpoint, ModelError
from bot.model.verdict import NONE, Draft
from bot.rules.context import Context

log = logging.getLogger(__name__)


async def draft_with_model(endpoint: ModelEndpoint, context: Context, builtin: Draft) -> Draft:
    """Whether a note is needed at all is not the model's to decide, and a backport keeps its parents' words."""
    if not context.config.drafting.model or builtin.text in (None, NONE) or context.inherited:
        return builtin
    return await _ask(endpoint, context, drafting_prompt(context, builtin), builtin) or builtin


async def rewrite_with_model(endpoint: ModelEndpoint, context: Context) -> Draft | None:
    """None when there is no single note to reword, or no usable answer."""
    if not context.config.drafting.model or len(context.reading.entries) != 1:
        return None
    original = Draft(context.reading.note, type=context.reading.entries[0][0].type)
    return await _ask(endpoint, context, rewording_prompt(context), original, rewording=True)


async def _ask(
    endpoint: ModelEndpoint, context: Context, prompt: list[Message], basis: Draft, rewording: bool = False
) -> Draft | None:
    try:
        return accepted(await endpoint.complete(prompt), context, basis, rewording)
    except (ModelError, Unusable) as error:
        log.warning("The model's note is not used: %s.", error)
        return None
