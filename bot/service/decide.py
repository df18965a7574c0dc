"""From a snapshot to a plan, with no I/O. The App, the Action and the dry run all decide here."""

from dataclasses import replace
from enum import Enum, auto

from bot.commands.request import CommandRequest
from bot.commands.run import run_request
from bot.commands.sign_off import with_sign_off
from bot.model.actions import Action, Check, EditBody, EditTitle, PostCheck, Posted
from bot.model.ledger import Ledger, Record, ShownDraft
from bot.model.pull import Pull
from bot.model.values import value_class
from bot.model.verdict import Status
from bot.release.forms import published_lines
from bot.review import marks, replies
from bot.review.case import Case
from bot.review.drafts import draft_to_show
from bot.review.messages import config_check
from bot.review.plan import (
    check_actions,
    invalid_config_actions,
    is_none_by_exemption,
    label_state,
    plan,
    plan_after_merge,
    quiet_state,
    starts_post,
    will_have_label,
)
from bot.review.verdict import review
from bot.rules.context import Context
from bot.settings.parse import ConfigError


class Occasion(Enum):
    """Why a pull request is reviewed, where that changes what is posted."""

    EVENT = auto()
    RERUN = auto()
    """Someone has asked for the check again, so it is posted even if it is the same."""
    RESCAN = auto()
    """The check and the labels are wanted, and no new comment."""
    WORKFLOW = auto()
    """A workflow has no check run of its own, hears no commands, and remembers nothing between runs."""


@value_class
class InvalidConfig:
    """Takes the place of a review's context while the default branch's config cannot be used."""

    pull: Pull
    error: ConfigError
    mended_here: bool
    """Whether this pull request would leave the config valid."""


@value_class
class Snapshot:
    """Everything that a decision on one pull request depends on, read beforehand."""

    context: Context | InvalidConfig
    posted: Posted
    ledger: Ledger
    occasion: Occasion
    model_draft: ShownDraft | None = None
    """The model's draft of a missing note, if it was asked just now."""
    request: CommandRequest | None = None
    """Commands that have not been answered yet."""


@value_class
class Decision:
    actions: list[Action]
    """The plan: every write that is needed, in order."""
    ledger: Ledger
    """What to remember."""
    case: Case | None = None
    config_error: ConfigError | None = None
    """Set, in place of `case`, when the repository's config is invalid."""
    shares_commit_with: tuple[int, ...] = ()
    """The other open pull requests whose verdicts the check takes in."""
    job_result: Check | None = None
    """In a workflow, the check that the job itself stands for. It is not in the plan."""
    before_commands: Case | None = None
    """The review that still holds if GitHub rejects the plan's edit."""


def decide(snapshot: Snapshot) -> Decision:
    """Review the pull request, run its commands in memory, and plan the writes."""
    if isinstance(snapshot.context, InvalidConfig):
        decision = _on_invalid_config(snapshot, snapshot.context)
    else:
        decision = _on_review(snapshot, snapshot.context)
    match snapshot.occasion, decision.actions:
        case Occasion.WORKFLOW, [PostCheck(check=check), *others]:
            return replace(decision, actions=others, job_result=check)
    return replace(decision, shares_commit_with=tuple(each.number for each in snapshot.posted.shared if each.is_open))


def _on_review(snapshot: Snapshot, context: Context) -> Decision:
    stored = snapshot.ledger.record.completed(context.notes.digest)
    case = _reviewed_case(snapshot, context, stored)
    if case.record.note != stored.note:
        snapshot = replace(snapshot, ledger=replace(snapshot.ledger, note_since=context.pull.updated_at))
    if snapshot.request:
        return _on_commands(snapshot, snapshot.request, case)
    rerun = snapshot.occasion is Occasion.RERUN
    case, ledger = _finish_record(snapshot, case, rerun=rerun)
    if rerun or not context.pull.closed:
        return Decision(plan(case, snapshot.posted, rerun=rerun), ledger, case)
    return Decision(plan_after_merge(case, snapshot.posted) if context.pull.merged else [], ledger, case)


def _on_commands(snapshot: Snapshot, request: CommandRequest, before: Case) -> Decision:
    pull, posted = before.context.pull, snapshot.posted
    run = run_request(_as_seen(request, snapshot, before), before.context, before.record)
    case, ledger = _finish_record(snapshot, _reviewed_case(snapshot, run.context, run.record), rerun=run.rerun)
    changed = run.succeeded or ledger.changed_by == request.key or (run.rerun and bool(plan(case, posted)))
    actions: list[Action] = []
    if run.context.pull.body != pull.body:
        actions.append(EditBody(pull.body, run.context.pull.body))
    if run.context.pull.title != pull.title:
        actions.append(EditTitle(pull.title, run.context.pull.title))
    # A closed pull request is left alone, except that the review follows a command that changes it.
    if changed or run.rerun or not pull.closed:
        actions += plan(case, posted, rerun=run.rerun)
    actions += replies.answer(run, case, changed=changed)
    ledger = replace(ledger, changed_by=request.key) if changed else ledger
    return Decision(actions, ledger, case, before_commands=before)


def _on_invalid_config(snapshot: Snapshot, invalid: InvalidConfig) -> Decision:
    actions, ledger = [], snapshot.ledger
    if not invalid.pull.closed:
        check = config_check(invalid.error, invalid.mended_here)
        actions = check_actions(invalid.pull, check, snapshot.posted, rerun=snapshot.occasion is Occasion.RERUN)
        actions += invalid_config_actions(snapshot.posted)
    if snapshot.request:
        actions.append(replies.invalid_config_reply(snapshot.request))
    if snapshot.occasion is Occasion.RESCAN:
        ledger = replace(ledger, record=replace(ledger.record, quiet_at=quiet_state(invalid.pull)))
    return Decision(actions, ledger, config_error=invalid.error)


def _reviewed_case(snapshot: Snapshot, context: Context, record: Record) -> Case:
    """Review the note, and bring the record up to date with it."""
    verdict = review(context)
    shown = draft_to_show(context, verdict, record.shown, snapshot.model_draft)
    if verdict.draft and shown:
        verdict = replace(verdict, draft=shown.draft)
    still_paused = record.labels_paused == label_state(context.notes.digest, context.pull)
    record = replace(
        record,
        note=context.notes.digest,
        shown=shown,
        guess=context.need if context.status is Status.MISSING else record.guess,
        has_review=record.has_review or context.config.feedback == "review",
        labels_paused=record.labels_paused if still_paused else "",
    )
    is_app = snapshot.occasion is not Occasion.WORKFLOW
    if is_app:
        verdict = with_sign_off(verdict, context, record)
    return Case(context, verdict, record, published_lines(context), takes_commands=is_app)


def _as_seen(request: CommandRequest, snapshot: Snapshot, case: Case) -> CommandRequest:
    """Add what the sender was looking at, and whether a later command has overtaken theirs."""
    context, ledger, comment = case.context, snapshot.ledger, request.comment
    shown = request.clicked_on or marks.record_on(snapshot.posted.check)
    shown = (shown or (ledger.record if ledger.record.note else case.record)).completed(context.notes.digest)
    seen_note, after = shown.note, shown.settled_at
    if comment:
        seen = replace(context.pull, body=comment.seen_body, title=comment.seen_title or context.pull.title)
        # A comment's event holds the title and the description, but says nothing of the files.
        is_gone = context.notes.path and "" < comment.seen_at < ledger.note_since
        seen_note, after = "" if is_gone else replace(context, pull=seen).notes.digest, request.place
    return replace(
        request,
        seen_note=seen_note,
        # A draft stands for the note that it was shown beside, and no other.
        seen_draft=shown.shown if shown.note == seen_note else None,
        is_late=after < case.record.settled_at and ledger.changed_by != request.key,
    )


def _finish_record(snapshot: Snapshot, case: Case, *, rerun: bool) -> tuple[Case, Ledger]:
    """Finish the record, and put it in the ledger."""
    context, record, label = case.context, case.record, case.context.config.labels.none
    # A rescan's comment is held back until the author changes something or someone gives a command.
    state = quiet_state(context.pull)
    is_quiet = record.quiet_at == state and not snapshot.request
    is_quiet |= snapshot.occasion is Occasion.RESCAN and any(map(starts_post, plan(case, snapshot.posted)))
    record = replace(record, quiet_at=state if is_quiet else "", labels_paused="" if rerun else record.labels_paused)
    will_have = will_have_label(replace(case, record=record), label)
    if context.pull.has_label(label):
        # The ledger keeps this until the label is seen to be gone: the job may be cut short before it is removed.
        by_exemption = snapshot.ledger.none_by_exemption
    else:
        by_exemption = will_have and is_none_by_exemption(context)
    record = replace(record, none_by_exemption=by_exemption and will_have)
    return replace(case, record=record), replace(snapshot.ledger, record=record, none_by_exemption=by_exemption)
