"""Asking the optional model for a note. Whatever goes wrong, the built-in draft stands."""

import logging

from bot.drafting.answer import Unusable, accepted
from bot.drafting.evidence import Evidence
from bot.drafting.prompt import LONGEST_NOTE, drafting_prompt, rewording_prompt
from bot.llm.endpoint import ModelEndpoint, ModelError
from bot.model.verdict import NONE, Draft
from bot.rules.context import Context

log = logging.getLogger(__name__)


async def draft_with_model(endpoint: ModelEndpoint, context: Context, builtin: Draft) -> Draft:
    """Whether a note is needed is not the model's to decide, and with nothing to read it could only invent."""
    evidence = Evidence(context)
    if not context.config.drafting.model or builtin.text == NONE or len(builtin.text or "") > LONGEST_NOTE:
        return builtin
    if not (builtin.text or evidence.sentences or evidence.diff.patches):
        return builtin
    return await _ask(endpoint, evidence, builtin, rewording=False) or builtin


def why_not_reworded(context: Context) -> str | None:
    """The model is given one short note, or is not asked."""
    reading = context.reading
    if len(reading.entries) != 1:
        return f"The model rewords a single note, and this description has {len(reading.entries)}."
    if len(reading.note) > LONGEST_NOTE:
        return f"The model rewords a note of at most {LONGEST_NOTE:,} characters, and this has {len(reading.note):,}."
    return None


async def rewrite_with_model(endpoint: ModelEndpoint, context: Context) -> Draft | None:
    """None when there is no single short note to reword, or no usable answer."""
    reading = context.reading
    if not context.config.drafting.model or why_not_reworded(context):
        return None
    original = Draft(reading.note, type=reading.entries[0][0].type)
    return await _ask(endpoint, Evidence(context), original, rewording=True)


async def _ask(endpoint: ModelEndpoint, evidence: Evidence, basis: Draft, rewording: bool) -> Draft | None:
    prompt = rewording_prompt(evidence) if rewording else drafting_prompt(evidence, basis)
    try:
        return accepted(await endpoint.complete(prompt), evidence, basis, rewording)
    except (ModelError, Unusable) as error:
        log.warning("The model's note is not used: %s.", error)
        return None
