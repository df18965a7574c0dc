"""Proposing a note: the first of several outlines that, in the project's style, passes the project's rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from bot.change.kinds import type_for
from bot.drafting.evidence import Evidence
from bot.drafting.needs_note import reason_for_none
from bot.drafting.outlines import outlines
from bot.drafting.wording import written
from bot.model.verdict import NONE, Draft, Finding, Severity, Status
from bot.notes.note import Note
from bot.notes.reading import read_notes
from bot.notes.writing import render_block
from bot.rules.catalog import all_rules
from bot.rules.context import Context
from bot.rules.definition import Scope
from bot.rules.engine import LONGEST_NOTE, check_note, check_pull

_MOST_REWRITES = 3
_MOST_TRIED = 8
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
    # The author's own words are no worse in a draft than in the title, where a project's titles are known to serve.
    if evidence.retelling and (plain := next((it for it in reversed(tried) if not it.is_refused), None)):
        return replace(plain, advice=plain.faults).with_advice()
    if tried:
        return Draft(None, f"{_ASK} No draft passed this project's rules: {tried[-1].faults[0].message}")
    return Draft(None, f"The title, description and diff give too little to draft from. {_ASK}")


def _drafts(evidence: Evidence) -> Iterator[Draft]:
    if inherited := _parents_note(evidence):
        yield inherited
    for outline in outlines(evidence):
        yield written(outline, evidence)


def _none_from_parents(context: Context) -> str | None:
    if context.parents and not context.label_requiring_note and all(it.status is Status.NONE for it in context.parents):
        return f"It backports {', '.join(f'#{it.number}' for it in context.parents)}, which needed no note."
    return None


def _parents_note(evidence: Evidence) -> Draft | None:
    """The notes of the pull requests that a backport copies, unless one of them is still without."""
    parents, dialect = evidence.context.parents, evidence.context.config.dialect
    noted = {f"#{parent.number}": parent.note for parent in parents if parent.note}
    if not noted or any(parent.status is Status.MISSING for parent in parents):
        return None
    draft = Draft("\n\n".join(noted.values()), f"Taken from {', '.join(noted)}, which this backports.")
    return replace(draft, type=type_for(evidence.kind, dialect)) if dialect.typed_fence else draft


def finished(draft: Draft, context: Context) -> Finished:
    """Fixes the draft, and checks the pull request as it would be with it."""
    text = _fixed(Note((draft.text or "")[: LONGEST_NOTE + 1], draft.type), context)
    body = render_block(text, context.config.dialect, draft.type)
    # Wherever the note will go, the rules judge its words alike.
    config = context.config.with_keys("notes", origins=(*context.config.notes.origins, "description"))
    pull = replace(context.pull, body=body)
    applied = replace(context, pull=pull, config=config, parents=(), readings=[read_notes(body, config.dialect)])
    findings = check_pull(applied).findings
    advice = [it for it in findings if it.severity is not Severity.ERROR and _is_for_the_author(it.rule, context)]
    return Finished(replace(draft, text=text), [it for it in findings if it not in advice], advice)


def _fixed(note: Note, context: Context) -> str:
    """The note after the safe fixes and the suggested ones, but for a doubtful spelling, which may be a name."""
    past = context.past
    if context.style["backticks"].tally and past.is_telling and context.habits.retelling.adds_backticks:
        context = replace(context, config=context.config.with_keys("style", backticks="code"))
    for _ in range(_MOST_REWRITES):
        hits, text = check_note(note, context)
        rewrite = next((hit.suggestion for hit in hits if hit.suggestion and hit.rule.name != "misspelling"), None)
        if not rewrite:
            return text
        note = replace(note, text=rewrite)
    return check_note(note, context)[1]


def _is_for_the_author(rule: str, context: Context) -> bool:
    """Whether the rule asks about the change, or for a learnt prefix or tag, which a draft can only guess."""
    asks_for_opening = rule == "required-prefix" and not context.config.style.prefixes
    return all_rules()[rule].scope is Scope.ADVICE or rule in _QUESTIONS or asks_for_opening
