"""A proposed note: the first of several outlines, fullest first, that passes the project's own rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.change.kinds import type_for
from bot.drafting.evidence import Evidence
from bot.drafting.finish import Finished, finished
from bot.drafting.needs_note import reason_for_none
from bot.drafting.outlines import outlines
from bot.drafting.styling import written
from bot.model.verdict import NONE, Draft, Status
from bot.rules.context import Context

_MOST_TRIED = 8
_ASK = "Say in one sentence what changes for users."


def propose(context: Context) -> Draft:
    evidence = Evidence(context)
    if reason := _none_from_parents(context) or (not _parents_note(evidence) and reason_for_none(evidence)):
        return Draft(NONE, reason)
    tried: list[Finished] = []
    for draft in islice(_drafts(evidence), _MOST_TRIED):
        tried.append(finished(draft, context))
        if not tried[-1].faults and not tried[-1].warns:
            return tried[-1].with_advice()
    # Advice is about the change, such as that it has a note already, and no other wording would answer it.
    if sound := next((it for it in tried if not it.faults), None):
        return sound.with_advice()
    if tried:
        return Draft(None, f"{_ASK} No draft passed this project's rules: {tried[-1].faults[0].message}")
    return Draft(None, f"The title, description and diff give too little to draft from. {_ASK}")


def _drafts(evidence: Evidence) -> Iterator[Draft]:
    if inherited := _parents_note(evidence):
        yield inherited
    for outline in outlines(evidence):
        yield written(outline, evidence.context.config)


def _none_from_parents(context: Context) -> str | None:
    if context.parents and not context.label_requiring_note and all(it.status is Status.NONE for it in context.parents):
        return f"It backports {', '.join(f'#{it.number}' for it in context.parents)}, which needed no note."
    return None


def _parents_note(evidence: Evidence) -> Draft | None:
    """A backport makes the changes of its parents, so where all of them have spoken, it says what they say."""
    parents, dialect = evidence.context.parents, evidence.context.config.dialect
    noted = {f"#{parent.number}": parent.note for parent in parents if parent.note}
    if not noted or any(parent.status is Status.MISSING for parent in parents):
        return None
    draft = Draft("\n\n".join(noted.values()), f"Taken from {', '.join(noted)}, which this backports.")
    return replace(draft, type=type_for(evidence.kind, dialect)) if dialect.typed_fence else draft
