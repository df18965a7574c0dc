"""What the bot would have done with a project's recent changes, or else with its latest notes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice

from bot.habits.conventions import MOST_VOTES
from bot.model.pull import Pull
from bot.model.verdict import Severity, Status
from bot.notes.writing import render_block
from bot.rules.catalog import unsuited
from bot.rules.context import Context
from bot.rules.definition import Written
from bot.rules.engine import check_note, check_pull

MOST_REPLAYED = 50


class ReplayOutcome(Enum):
    QUIET = "passed {} with no comment"
    FIX = "offered a fix on {}"
    ADVICE = "given advice on {}, which blocks nothing"
    REQUEST = "asked for a note on {}, unless a label or the description said that none is needed"
    FAILURE = "failed {}"


@dataclass(frozen=True, slots=True)
class Replayed:
    pull: Pull
    outcome: ReplayOutcome
    message: str = ""
    """That of the weightiest finding, where the outcome does not say it all."""


def replay(pulls: Iterable[Pull], base: Context) -> list[Replayed]:
    """Review merged changes as if they were open, but for those whose note cannot be known from git."""
    pulls = list(pulls)
    # A direct commit gets no review. Where no commit names a pull request, each may have come from one.
    pulls = [pull for pull in pulls if pull.number] or pulls
    published = {note.pr: note.text for note in reversed(base.history.notes) if note.pr}
    # The history has these changes' own notes by now.
    base = replace(base, ignored=unsuited(Written.EARLIER))
    contexts = (_as_it_was(pull, base, published.get(pull.number or 0)) for pull in pulls if pull.title)
    return [_reviewed(context) for context in islice(filter(None, contexts), MOST_REPLAYED)]


def _as_it_was(pull: Pull, base: Context, published: str | None) -> Context | None:
    context = replace(base, pull=replace(pull, closed=False, merged=False))
    if base.config.notes.origins[0] != "description" or context.status is not Status.MISSING:
        return context
    # Git seldom keeps a description, so the published note stands in for it.
    if not published:
        return None
    return replace(context, pull=replace(context.pull, body=render_block(published, base.config.dialect)))


def _reviewed(context: Context) -> Replayed:
    findings = () if context.exemption else check_pull(context).findings
    if findings and context.status is Status.MISSING:
        return Replayed(context.pull, ReplayOutcome.REQUEST)
    if error := next((it for it in findings if it.severity is Severity.ERROR), None):
        return Replayed(context.pull, ReplayOutcome.FAILURE, error.message)
    if fixable := next((it for it in findings if it.fixable), None):
        return Replayed(context.pull, ReplayOutcome.FIX, fixable.message)
    if findings:
        return Replayed(context.pull, ReplayOutcome.ADVICE, findings[0].message)
    return Replayed(context.pull, ReplayOutcome.QUIET)


def rules_by_note(context: Context) -> list[list[str]]:
    """For each of the latest accepted notes, the wording rules that speak up on it."""
    notes = islice(context.habits.accepted, MOST_VOTES)
    return [sorted({hit.rule.name for hit in check_note(note, context).hits}) for note in notes]
