"""Proposing a note: the first draft that passes the project's rules."""

from dataclasses import dataclass, replace
from itertools import chain

from bot.drafting.compose import drafts
from bot.drafting.entry import with_fixes
from bot.drafting.evidence import Evidence
from bot.drafting.filing import type_of
from bot.model.verdict import NONE, Draft, Finding, Severity, Status
from bot.notes.note import Note
from bot.notes.reading import read_notes
from bot.notes.writing import render_block
from bot.rules.catalog import all_rules
from bot.rules.context import Context
from bot.rules.definition import Scope
from bot.rules.engine import check_pull

_QUESTIONS = ("superseded", "none-with-change", "misspelling")
_ASK = "Say in one sentence what changes for users."


@dataclass(frozen=True, slots=True)
class Finished:
    """A draft after the project's fixes, and what its rules would say of it once applied."""

    draft: Draft
    faults: list[Finding]
    """Any error, and anything about the wording or the block. A draft with one is not shown."""
    advice: list[Finding]
    """Questions about the change that only the author can answer."""

    @property
    def warns(self) -> bool:
        return any(finding.severity is Severity.WARNING for finding in self.advice)

    @property
    def is_refused(self) -> bool:
        return any(finding.severity is Severity.ERROR or finding.rule == "vague-note" for finding in self.faults)

    def with_advice(self) -> Draft:
        return replace(self.draft, reason=" ".join([self.draft.reason, *(it.message for it in self.advice[:1])]))


def propose(context: Context) -> Draft:
    """A note for the pull request, or `NONE`. With too little to go on, the draft has no text, and its reason asks."""
    if context.notes.is_misplaced:
        own = Draft(context.reading.note, "Taken from the note in the description.")
        if not (moved := finished(own, context)).is_refused:
            return moved.draft
    evidence, inherited = Evidence(context), _parents_note(context)
    if reason := _none_from_parents(context):
        return Draft(NONE, reason)
    if not inherited and (reason := context.need.reason):
        return Draft(NONE, f"{reason[0].upper()}{reason[1:]}.")
    last = None
    for draft in chain(filter(None, [inherited]), drafts(evidence)):
        last = finished(draft, context)
        if not last.faults:
            return last.with_advice()
    if not last:
        return Draft(None, f"The title, description and diff give too little to draft from. {_ASK}")
    if last.is_refused:
        return Draft(None, f"{_ASK} No draft passed this project's rules: {last.faults[0].message}")
    # The author's own words are no worse in a draft than in the title.
    return replace(last, advice=last.faults).with_advice()


def _none_from_parents(context: Context) -> str | None:
    if context.parents and not context.label_requiring_note and all(it.status is Status.NONE for it in context.parents):
        return f"It backports {', '.join(f'#{it.number}' for it in context.parents)}, which needed no note."
    return None


def _parents_note(context: Context) -> Draft | None:
    """The notes of the pull requests that a backport copies, unless one of them is still without."""
    parents, dialect = context.parents, context.config.dialect
    noted = {f"#{parent.number}": parent.note for parent in parents if parent.note}
    if not noted or any(parent.status is Status.MISSING for parent in parents):
        return None
    text = "\n\n".join(noted.values())
    note_type = type_of(text, dialect.types, Evidence(context)) if dialect.typed_fence else None
    return Draft(text, f"Taken from {', '.join(noted)}, which this backports.", note_type)


def finished(draft: Draft, context: Context) -> Finished:
    """Fixes the draft, and checks the pull request as it would be with it."""
    text = with_fixes(Note(draft.text or "", draft.type), context)
    body = render_block(text, context.config.dialect, draft.type)
    # Wherever the note will go, the rules judge its words alike.
    config = context.config.with_keys("notes", origins=(*context.config.notes.origins, "description"))
    pull = replace(context.pull, body=body)
    applied = replace(context, pull=pull, config=config, parents=(), readings=[read_notes(body, config.dialect)])
    findings = check_pull(applied).findings
    advice = [it for it in findings if it.severity is not Severity.ERROR and _is_for_the_author(it.rule, context)]
    return Finished(replace(draft, text=text), [it for it in findings if it not in advice], advice)


def _is_for_the_author(rule: str, context: Context) -> bool:
    """Whether the rule asks about the change, or for a learnt prefix or tag, which a draft can only guess."""
    asks_for_opening = rule == "required-prefix" and not context.config.style.prefixes
    return all_rules()[rule].scope is Scope.ADVICE or rule in _QUESTIONS or asks_for_opening
