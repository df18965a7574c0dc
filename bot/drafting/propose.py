"""Proposing a note: the first draft that passes the project's rules."""

from dataclasses import replace

from bot.drafting.compose import drafts
from bot.drafting.entry import with_fixes
from bot.drafting.evidence import Evidence
from bot.drafting.filing import fence_type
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


def propose(context: Context) -> Draft:
    """Propose a note, or `NONE`. With too little to go on, the draft has no text, and its reason asks."""
    if context.notes.is_misplaced:
        own, faults = finished(Draft(context.reading.note, "Taken from the note in the description."), context)
        if not _is_refused(faults):
            return own
    parents = context.parents
    if parents and not context.label_requiring_note and all(parent.status is Status.NONE for parent in parents):
        return Draft(NONE, f"It backports {', '.join(f'#{each.number}' for each in parents)}, which needed no note.")
    inherited = _parents_note(context)
    if not inherited and (reason := context.need.reason):
        return Draft(NONE, f"{reason[0].upper()}{reason[1:]}.")
    draft, faults = Draft(None, f"The title, description and diff give too little to draft from. {_ASK}"), []
    for candidate in [*inherited, *drafts(Evidence(context))]:
        draft, faults = finished(candidate, context)
        if not faults:
            break
    if _is_refused(faults):
        return Draft(None, f"{_ASK} No draft passed this project's rules: {faults[0].message}")
    # The author's own words are no worse in a draft than in the title.
    return draft


def _is_refused(faults: list[Finding]) -> bool:
    return any(fault.severity is Severity.ERROR or fault.rule == "vague-note" for fault in faults)


def _parents_note(context: Context) -> list[Draft]:
    """Take the notes of the pull requests that a backport copies, unless one of them is still without."""
    parents = context.parents
    noted = {f"#{parent.number}": parent.note for parent in parents if parent.note}
    if not noted or any(parent.status is Status.MISSING for parent in parents):
        return []
    text = "\n\n".join(noted.values())
    return [Draft(text, f"Taken from {', '.join(noted)}, which this backports.", fence_type(text, Evidence(context)))]


def finished(draft: Draft, context: Context) -> tuple[Draft, list[Finding]]:
    """Fix the draft, and list the faults of its wording. The first fault, or else any advice, joins its reason."""
    text = with_fixes(Note(draft.text or "", draft.type), context)
    body = render_block(text, context.config.dialect, draft.type)
    # Wherever the note will go, the rules judge its words alike.
    config = context.config.with_keys("notes", origins=(*context.config.notes.origins, "description"))
    pull = replace(context.pull, body=body)
    applied = replace(context, pull=pull, config=config, parents=(), readings=[read_notes(body, config.dialect)])
    findings = check_pull(applied).findings
    faults = [
        each for each in findings if each.severity is Severity.ERROR or not _is_for_the_author(each.rule, context)
    ]
    reason = " ".join([draft.reason, *(finding.message for finding in (faults or findings)[:1])])
    return replace(draft, text=text, reason=reason), faults


def _is_for_the_author(rule: str, context: Context) -> bool:
    """Tell whether the rule asks about the change, or for a learnt prefix or tag, which a draft can only guess."""
    asks_for_opening = rule == "required-prefix" and not context.config.style.prefixes
    return all_rules()[rule].scope is Scope.ADVICE or rule in _QUESTIONS or asks_for_opening
