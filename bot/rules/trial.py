"""Trying a rule of taste on the project's accepted notes, to see whether it is the project's rule."""

from functools import partial

from bot.habits.conventions import Tally, with_verdict
from bot.model.pull import Pull
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Rule
from bot.settings.config import Config

PASSES = "passes"


def trial_of(rule: Rule, context: Context) -> Tally | None:
    """Count how the accepted notes fare under the rule. Return None if it applies whatever they do."""
    if rule.about is None or context.style.is_as_configured(rule.name):
        return None
    # The count is kept with the history, so it must not depend on the pull request or the config.
    bare = Context(Pull(), Config(), context.history)
    return context.habits.accepted.tally(("rule", rule.name), partial(_vote, rule, bare))


def is_enforced(rule: Rule, context: Context) -> bool:
    trial = trial_of(rule, context)
    return trial is None or trial.convention == PASSES


def trial_evidence(trial: Tally) -> str:
    if not trial.votes:
        return "it bears on none of your latest notes"
    passed = trial.kept if trial.usual == PASSES else trial.votes - trial.kept
    return with_verdict(f"{passed} of your last {trial.votes} notes on which it bears pass it", trial, PASSES)


def _vote(rule: Rule, context: Context, note: Note) -> str | None:
    if any(rule.check(note, context)):
        return "fails"
    return PASSES if rule.about and rule.about(note) else None
