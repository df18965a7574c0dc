"""A note against the project's earlier ones. The comparisons are imported on use: many checks have no history."""

from collections.abc import Iterator
from functools import partial
from posixpath import dirname

from bot.change.backports import parent_numbers
from bot.change.reverts import reverted_by
from bot.history.index import cite, source_of
from bot.model.earlier import EarlierNote
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Need, Problem, Scope, Written, rule
from bot.rules.engine import MOST_NOTES
from bot.text.sentences import series

_COMPARED = 5
_MOST_CITED = 5
_NO_NEWS = Written.EARLIER | Written.AS_BACKPORT

_history_rule = partial(rule, scope=Scope.ADVICE, needs=Need.HISTORY)


def _released(text: str) -> Given:
    return Given(history=(EarlierNote(text, 12, releases=("v1.3",)),))


@_history_rule(
    "duplicate",
    Severity.WARNING,
    bad="Fixed the crash of the exporter on an empty queue.",
    good="Fixed a crash of the importer on a full disk.",
    given=_released("Fixed a crash in the exporter when the queue is empty."),
    not_for=Written.EARLIER,
)
def duplicate(note: Note, context: Context) -> Iterator[Problem]:
    """The project has already announced this change, perhaps in other words.

    Another version, flag, feature, component or condition is another change. So is one that says more than a short
    note did.
    A pull request's own note, a backport's parent and recurring upkeep, such as updated translations, do not count.
    """
    from bot.history.duplicates import is_recurring, is_same_change

    closest = context.earlier.similar(note.text, _COMPARED, context.pull.number)
    same = [each.note for each in closest if is_same_change(note.text, each.note.text, each.score)]
    same = [earlier for earlier in same if not _is_of_other_package(earlier, context)]
    if not same or is_recurring(note.text, len({earlier.release for earlier in same if earlier.release})):
        return
    # Where the parent's note is repeated, the other copies are its backports to other branches.
    parents = parent_numbers(context.pull)
    if not any(each.note.pr in parents for each in closest) and not any(parent.note for parent in context.parents):
        yield Problem(f"This reads like {cite(same[0])}. Say what is new, or that no note is needed.")


@_history_rule(
    "near-miss",
    Severity.WARNING,
    bad="Fixed the default of `--queue-lenght`.",
    good="Fixed the default of `--queue-length`.",
    given=_released("Added the `--queue-length` flag."),
)
def near_miss(note: Note, context: Context) -> Iterator[Problem]:
    """An identifier is one letter away from one in an earlier note, and the word that differs is no word.

    A plural, another number or another real word makes another identifier.
    """
    from bot.history.typos import slips_in

    for name, spelling, earlier in slips_in(note.text, context.earlier, context.pull.number):
        message = f"Did you mean `{spelling}`? No earlier note has `{name.text}`; see {source_of(earlier)}."
        yield Problem(message, suggestion=name.replaced(spelling))


@_history_rule(
    "stage-reached",
    Severity.WARNING,
    bad="Promoted the `FastSync` feature gate to beta.",
    good="Promoted the `FastSync` feature gate to GA.",
    given=_released("`FastSync` is now beta and enabled by default."),
    not_for=_NO_NEWS,
)
def stage_reached(note: Note, context: Context) -> Iterator[Problem]:
    """The note announces a stage that an earlier note says the feature has reached, or passed."""
    from bot.history.lifecycle import stages_reached

    for claim, stage, earlier in stages_reached(note.text, context.earlier, context.pull.number):
        yield _about(claim.subject, note, f"already reached {stage.label} in {cite(earlier)}. Check the stage.")


@_history_rule(
    "already-added",
    Severity.WARNING,
    bad="Added the `queue_depth_total` metric.",
    good="Added the `queue_age_seconds` metric.",
    given=_released("Introduced a new metric `queue_depth_total`, which counts waiting jobs."),
    not_for=_NO_NEWS,
)
def already_added(note: Note, context: Context) -> Iterator[Problem]:
    """The note adds what an earlier note added. A flag or field of another command or type is another thing."""
    from bot.history.lifecycle import added_before

    for claim, earlier in added_before(note.text, context.earlier, context.pull.number):
        yield _about(claim.subject, note, f"was already added in {cite(earlier)}. Say what changed.")


@_history_rule(
    "removed-undeprecated",
    Severity.SUGGESTION,
    bad="Removed the `--fast-sync` flag.",
    good="Deprecated the `--fast-sync` flag. Use `--sync` instead.",
    given=_released("Added the `--fast-sync` flag."),
    not_for=Written.AS_BACKPORT,
)
def removed_undeprecated(note: Note, context: Context) -> Iterator[Problem]:
    """The note removes a flag, field or feature gate that no earlier note deprecated.

    It is quiet when the note itself says that the thing was deprecated or alpha, and for the gate of a stable feature.
    """
    from bot.history.lifecycle import removed_unwarned

    if removals := list(removed_unwarned(note.text, context.earlier, context.pull.number)):
        claim, first = removals[0]
        names = series((f"`{each.subject}`" for each, _ in removals), "or")
        known = f", known from {cite(first)}" if first else ""
        advice = "Say that its feature is stable" if claim.sort == "feature gate" else "Say why it goes at once"
        message = f"No earlier note deprecates {names}{known}. {advice}, or deprecate it first."
        yield Problem(message, max(0, note.text.find(claim.subject)))


@_history_rule(
    "superseded",
    Severity.WARNING,
    scope=Scope.BODY,
    bad="```release-note\nUpdated libfoo to v2.2.\n```",
    good="```release-note\nUpdated libbar to v2.2.\n```",
    given=Given(history=(EarlierNote("Updated libfoo to v2.1.", 12),)),
    not_for=_NO_NEWS,
)
def superseded(context: Context) -> Iterator[Problem]:
    """The pull request reverts or updates a change that has not shipped, so readers need one note or none."""
    if not context.earlier.unreleased.notes:
        return
    from bot.history.lifecycle import overtaken

    pull, notes = context.pull, context.notes
    reverted = reverted_by(pull, note=notes.note).mentioned
    seen = [note for note in context.earlier.unreleased.notes if note.pr in reverted]
    for earlier in seen[:_MOST_CITED]:
        yield Problem(f"This reverts {cite(earlier)}. Withdraw that note, or edit it if part of the change stays.")
    for entry in notes.entries[:MOST_NOTES]:
        found = overtaken(entry.text, context.earlier, pull.number)
        undone = {earlier: is_undone for earlier, is_undone in found if earlier not in seen}
        if undone:
            seen += undone
            latest, *older = sorted(undone, key=lambda earlier: -(earlier.pr or 0))[:_MOST_CITED]
            also = f", as well as {', '.join(map(source_of, older))}" if older else ""
            verb, advice = ("undoes", "Withdraw that note.") if undone[latest] else ("updates", "Merge them into one.")
            yield Problem.about(entry, f"This {verb} {cite(latest)}{also}. {advice}")


def _is_of_other_package(earlier: EarlierNote, context: Context) -> bool:
    """Tell whether the note is of a package such as `packages/a`, and the pull request changes only others."""
    package = dirname(earlier.path)
    beside = [file.filename for file in context.pull.files if file.filename.startswith(f"{dirname(package)}/")]
    return bool(beside) and not earlier.is_fragment and not any(path.startswith(f"{package}/") for path in beside)


def _about(subject: str, note: Note, remark: str) -> Problem:
    return Problem(f"`{subject}` {remark}", max(0, note.text.find(subject)))
