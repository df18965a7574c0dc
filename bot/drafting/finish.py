"""A draft after the project's fixes, and what its rules would say of it once applied."""

from dataclasses import dataclass, replace

from bot.model.verdict import Draft, Finding, Severity
from bot.notes.note import Note
from bot.notes.origins import in_description
from bot.notes.writing import render_block
from bot.rules.catalog import all_rules
from bot.rules.context import Context
from bot.rules.definition import Scope
from bot.rules.engine import LONGEST_NOTE, check_note, check_pull

_MOST_REWRITES = 3


@dataclass(frozen=True, slots=True)
class Finished:
    draft: Draft
    faults: list[Finding]
    """Any error, and anything about the wording or the block. A draft with one is not shown."""
    advice: list[Finding]
    """Questions about the change that only the author can answer."""

    @property
    def warns(self) -> bool:
        return any(finding.severity is Severity.WARNING for finding in self.advice)

    def with_advice(self) -> Draft:
        return replace(self.draft, reason=" ".join([self.draft.reason, *(it.message for it in self.advice[:1])]))


def finished(draft: Draft, context: Context) -> Finished:
    text = _fixed(Note((draft.text or "")[: LONGEST_NOTE + 1], draft.type), context)
    body = render_block(text, context.config.dialect, draft.type)
    applied = replace(context, pull=replace(context.pull, body=body), parents=(), finders=(in_description,))
    findings = check_pull(applied).findings
    advice = [it for it in findings if it.severity is not Severity.ERROR and _is_about_the_change(it.rule)]
    return Finished(replace(draft, text=text), [it for it in findings if it not in advice], advice)


def _fixed(note: Note, context: Context) -> str:
    """A person judges a draft before it is applied, so it takes the suggested rewrites too."""
    for _ in range(_MOST_REWRITES):
        hits, text = check_note(note, context)
        rewrite = next((hit.suggestion for hit in hits if hit.suggestion), None)
        if not rewrite:
            return text
        note = replace(note, text=rewrite)
    return check_note(note, context)[1]


def _is_about_the_change(rule: str) -> bool:
    return all_rules()[rule].scope is Scope.ADVICE or rule in ("superseded", "none-with-change")
