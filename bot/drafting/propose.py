"""A proposed note: the first of several outlines, fullest first, that passes the project's own rules."""

from itertools import islice

from bot.drafting.evidence import Evidence
from bot.drafting.finish import Finished, finished, through_rules
from bot.drafting.kinds import type_for
from bot.drafting.need import reason_for_none
from bot.drafting.outlines import outlines
from bot.model.verdict import NONE, Draft, Status
from bot.rules.context import Context

_MOST_TRIED = 8
_ASK = "Say in one sentence what changes for users."


def propose(context: Context) -> Draft:
    evidence = Evidence(context)
    if inherited := _from_parents(evidence):
        return inherited
    if reason := reason_for_none(evidence):
        return Draft(NONE, reason)
    plainest: Finished | None = None
    for outline in islice(outlines(evidence), _MOST_TRIED):
        plainest = finished(outline, context)
        if not plainest.hits:
            return plainest.draft
    if plainest:
        return Draft(None, f"{_ASK} No draft passed this project's rules: {plainest.hits[0].problem.message}")
    return Draft(None, f"The title, description and diff give too little to draft from. {_ASK}")


def _from_parents(evidence: Evidence) -> Draft | None:
    """A backport makes the changes of its parents, so where all of them have spoken, it says what they say."""
    context, dialect = evidence.context, evidence.context.config.dialect
    if not context.parents or any(parent.status is Status.MISSING for parent in context.parents):
        return None
    noted = [parent for parent in context.parents if parent.note]
    numbers = ", ".join(f"#{parent.number}" for parent in noted or context.parents)
    if not noted:
        return None if context.label_requiring_note else Draft(NONE, f"It backports {numbers}, which needed no note.")
    note_type = type_for(evidence.kind, dialect) if dialect.typed_fence else None
    text, hits = through_rules("\n\n".join(parent.note or "" for parent in noted), note_type, context)
    return None if hits else Draft(text, f"Taken from {numbers}, which this backports.", note_type)
