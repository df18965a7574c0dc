"""Asking the optional model for a draft, once for each state of a pull request."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.drafting.answer import Unusable, accepted
from bot.drafting.evidence import Evidence
from bot.drafting.prompt import LONGEST_NOTE, drafting_prompt, rewording_prompt, second_prompt
from bot.drafting.propose import propose
from bot.history.index import History
from bot.llm.endpoint import ModelBusy, ModelEndpoint, ModelError
from bot.model.ledger import ShownDraft
from bot.model.verdict import NONE, Draft
from bot.review.drafts import best_draft, model_basis
from bot.rules.context import Context
from bot.service.computing import compute

log = logging.getLogger(__name__)


async def improved_by_model(endpoint: ModelEndpoint, context: Context, builtin: Draft) -> Draft:
    """Have the model improve on the built-in draft, which stands if it cannot."""
    with suppress(ModelBusy):
        return await _improved(endpoint, context, builtin) or builtin
    return builtin


async def _improved(endpoint: ModelEndpoint, context: Context, builtin: Draft) -> Draft | None:
    """Ask the model for a better draft, if there is anything for it to go on."""
    if builtin.text != NONE and any(file.is_untracked for file in context.pull.files):
        # The built-in draft is sent too, so it must not have drawn on those files either.
        context = _without_untracked(context)
        builtin = await _builtin(context)
    evidence = Evidence(context)
    # Whether a note is needed is not the model's to decide, and with nothing to read it could only invent.
    if builtin.text == NONE or len(builtin.text or "") > LONGEST_NOTE:
        return None
    if not await compute(context.pull.body, lambda: builtin.text or evidence.sentences or evidence.diff.patches):
        return None
    return await _ask(endpoint, evidence, builtin, rewording=False)


def _without_untracked(context: Context) -> Context:
    untracked = {file.filename for file in context.pull.files if file.is_untracked}
    files = tuple(file for file in context.pull.files if not file.is_untracked)
    history = History(note for note in context.history.notes if note.path not in untracked)
    return replace(context, pull=replace(context.pull, files=files), history=history)


async def _ask(endpoint: ModelEndpoint, evidence: Evidence, basis: Draft, rewording: bool) -> Draft | None:
    """Ask, and if the answer is refused, ask once more with the reason. Only `ModelBusy` is raised."""
    context, body = evidence.context, evidence.context.pull.body
    prompt = await compute(body, lambda: rewording_prompt(evidence) if rewording else drafting_prompt(evidence, basis))
    try:
        answer = await endpoint.complete(prompt)
        try:
            return await compute(body, accepted, answer, evidence, basis, rewording)
        except Unusable as refusal:
            log.info("The model is asked again: %s.", refusal)
            answer = await endpoint.complete(second_prompt(prompt, answer, refusal.objection, context))
        return await compute(body, accepted, answer, evidence, basis, rewording)
    except (ModelError, Unusable) as error:
        log.warning("The model's note is not used: %s.", error)
        if isinstance(error, ModelBusy):
            raise
        return None


async def _builtin(context: Context) -> Draft:
    return await compute(context.pull.body, propose, context)


async def new_model_draft(model: ModelEndpoint | None, context: Context, last: ShownDraft | None) -> ShownDraft | None:
    """Ask the model, unless there is none to ask or `last` is its answer for this very state."""
    basis = model_basis(context, "draft")
    if not (model and context.config.drafting.model) or (last and last.basis == basis):
        return None
    builtin = await _builtin(context)
    with suppress(ModelBusy):
        return ShownDraft(await _improved(model, context, builtin) or builtin, basis)
    return None  # Nothing is kept, so the next review asks again.


async def requested_draft(model: ModelEndpoint | None, context: Context, last: ShownDraft | None) -> ShownDraft:
    """Make the draft that `/release-note draft` shows."""
    answer = await new_model_draft(model, context, last)
    return replace(best_draft(context, await _builtin(context), answer, last), asked_for=context.notes.digest)


async def requested_rewording(
    model: ModelEndpoint | None, context: Context, last: ShownDraft | None
) -> ShownDraft | None:
    """Make the draft that `/release-note rewrite` shows. None means that there is no note, or no model to ask."""
    if not (model and context.config.drafting.model and context.notes.note):
        return None
    basis, notes = model_basis(context, "rewrite"), context.notes
    if last and last.basis == basis:
        return last
    why = f"The model rewords only a single note of at most {LONGEST_NOTE:,} characters."
    if len(notes.entries) == 1 and len(notes.note) <= LONGEST_NOTE:
        why, original = "The model gave no usable answer.", Draft(notes.note, type=notes.entries[0].type)
        try:
            if draft := await _ask(model, Evidence(context), original, rewording=True):
                return ShownDraft(draft, basis, notes.digest)
        except ModelBusy:
            basis = ""  # The next command asks again.
    builtin = await _builtin(context)
    return ShownDraft(replace(builtin, reason=f"{why} {builtin.reason}"), basis, notes.digest)
