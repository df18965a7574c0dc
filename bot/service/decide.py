"""From a snapshot to a plan, with no I/O. The App, the Action and the dry run all decide here."""

from dataclasses import dataclass, replace

from bot.commands.request import Access, CommandRequest
from bot.commands.run import run_request
from bot.commands.sign_off import with_sign_off
from bot.model.actions import Action, Check, EditBody, EditTitle, PostCheck, Posted
from bot.model.ledger import Ledger, Record, ShownDraft
from bot.model.pull import Pull
from bot.release.forms import published_lines
from bot.review import marks, replies
from bot.review.case import Case
from bot.review.drafts import draft_to_show
from bot.review.incoming import IncomingCommands, with_deleted_replies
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


@dataclass(frozen=True)
class InvalidConfig:
    """Takes the place of a review's context while the default branch's config cannot be used."""

    pull: Pull
    error: ConfigError
    mended_here: bool
    """Whether this pull request would leave the config valid."""


@dataclass(frozen=True)
class Snapshot:
    """Everything that a decision on one pull request depends on, read beforehand."""

    context: Context | InvalidConfig
    posted: Posted
    ledger: Ledger
    model_draft: ShownDraft | None = None
    """The model's draft of a missing note, if it was asked just now."""
    rerun: bool = False
    """Someone has asked for the check again, so it is posted even if it is the same."""
    in_workflow: bool = False
    """A workflow has no check run of its own, hears no commands, and remembers nothing between runs."""
    quiet: bool = False
    """A rescan asks for the check and the labels, and no new comment."""
    incoming: IncomingCommands | None = None
    """Commands that have not been answered yet. The remaining fields are what they need."""
    access: Access = Access.UNKNOWN
    proposal: ShownDraft | None = None
    rewording: ShownDraft | None = None


@dataclass(frozen=True)
class Decision:
    actions: tuple[Action, ...]
    """The plan: every write that is needed, in order."""
    ledger: Ledger
    """What to remember."""
    case: Case | None = None
    config_error: ConfigError | None = None
    """Set, in place of `case`, when the repository's config is invalid."""
    job_result: Check | None = None
    """In a workflow, the check that the job itself stands for. It is not in the plan."""
    shares_commit_with: tuple[int, ...] = ()
    """The other open pull requests whose verdicts the check takes in."""
    before_commands: Case | None = None
    """The review that still holds if GitHub rejects the plan's edit."""


def decide(snapshot: Snapshot) -> Decision:
    """Review the pull request, run its commands in memory, and plan the writes."""
    if isinstance(snapshot.context, InvalidConfig):
        decision = _on_invalid_config(snapshot, snapshot.context)
    else:
        decision = _on_review(snapshot, snapshot.context)
    decision = replace(decision, ledger=with_deleted_replies(decision.ledger, snapshot.posted, decision.actions))
    decision = replace(decision, shares_commit_with=tuple(it.number for it in snapshot.posted.shared if it.is_open))
    return _without_check_run(decision) if snapshot.in_workflow else decision


def _on_review(snapshot: Snapshot, context: Context) -> Decision:
    stored = snapshot.ledger.record.completed(context.notes.digest)
    case = _case(snapshot, context, stored)
    if case.record.note != stored.note:
        snapshot = replace(snapshot, ledger=replace(snapshot.ledger, note_since=context.pull.updated_at))
    if snapshot.incoming:
        return _on_commands(snapshot, snapshot.incoming, case)
    case, ledger = _settled(snapshot, case, rerun=snapshot.rerun)
    if snapshot.rerun or not context.pull.closed:
        return Decision(plan(case, snapshot.posted, rerun=snapshot.rerun), ledger, case)
    return Decision(plan_after_merge(case, snapshot.posted) if context.pull.merged else (), ledger, case)


def _on_commands(snapshot: Snapshot, incoming: IncomingCommands, before: Case) -> Decision:
    pull, posted = before.context.pull, snapshot.posted
    run = run_request(_request(snapshot, incoming, before), before.context, before.record)
    case, ledger = _settled(snapshot, _case(snapshot, run.context, run.record), rerun=run.rerun)
    changed = run.succeeded or ledger.changed_by == incoming.key or (run.rerun and bool(plan(case, posted)))
    actions: list[Action] = []
    if run.context.pull.body != pull.body:
        actions.append(EditBody(pull.body, run.context.pull.body))
    if run.context.pull.title != pull.title:
        actions.append(EditTitle(pull.title, run.context.pull.title))
    # A closed pull request is left alone, except that the review follows a command that changes it.
    if changed or run.rerun or not pull.closed:
        actions += plan(case, posted, rerun=run.rerun)
    actions += replies.answer(incoming, run, case, posted, changed=changed)
    ledger = replace(ledger, changed_by=incoming.key) if changed else ledger
    return Decision(tuple(actions), ledger, case, before_commands=before)


def _settled(snapshot: Snapshot, case: Case, *, rerun: bool) -> tuple[Case, Ledger]:
    """Finish the record, and put it in the ledger."""
    if rerun:
        case = replace(case, record=replace(case.record, labels_paused=""))
    return _remembered(_with_quiet(case, snapshot), snapshot.ledger)


def _on_invalid_config(snapshot: Snapshot, invalid: InvalidConfig) -> Decision:
    actions: list[Action] = []
    if not invalid.pull.closed:
        check = config_check(invalid.error, invalid.mended_here)
        actions += check_actions(invalid.pull, check, snapshot.posted, rerun=snapshot.rerun)
        actions += invalid_config_actions(snapshot.posted)
    if snapshot.incoming:
        actions.append(replies.invalid_config_reply(snapshot.incoming))
    ledger = snapshot.ledger
    if snapshot.quiet:
        ledger = replace(ledger, record=replace(ledger.record, quiet_at=quiet_state(invalid.pull)))
    return Decision(tuple(actions), ledger, config_error=invalid.error)


def _with_quiet(case: Case, snapshot: Snapshot) -> Case:
    """Hold back a rescan's comment until the author changes something or someone gives a command."""
    state = quiet_state(case.context.pull)
    stays_quiet = case.record.quiet_at == state and not snapshot.incoming
    is_quiet = stays_quiet or (snapshot.quiet and any(map(starts_post, plan(case, snapshot.posted))))
    return replace(case, record=replace(case.record, quiet_at=state if is_quiet else ""))


def _without_check_run(decision: Decision) -> Decision:
    """Take the check out of the plan, to be the workflow job's own result."""
    check = next((it.check for it in decision.actions if isinstance(it, PostCheck)), None)
    actions = tuple(it for it in decision.actions if not isinstance(it, PostCheck))
    return replace(decision, actions=actions, job_result=check)


def _case(snapshot: Snapshot, context: Context, record: Record) -> Case:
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
        has_review=record.has_review or context.config.feedback == "review",
        labels_paused=record.labels_paused if still_paused else "",
    )
    is_app = not snapshot.in_workflow
    if is_app:
        verdict = with_sign_off(verdict, context, record)
    return Case(context, verdict, record, published_lines(context), takes_commands=is_app)


def _request(snapshot: Snapshot, incoming: IncomingCommands, case: Case) -> CommandRequest:
    """Pair the commands with the note and the draft that their sender was looking at."""
    context, stored = case.context, snapshot.ledger.record
    seen = incoming.seen_record or marks.record_on(snapshot.posted.check) or (stored if stored.note else case.record)
    seen = seen.completed(context.notes.digest)
    seen_note = _seen_note(incoming, context, snapshot.ledger)
    # A draft stands for the note that it was shown beside, and no other.
    seen_draft = seen.shown if seen.note == seen_note else None
    sender = incoming.sender_on(context.pull).login
    return CommandRequest(
        incoming.key,
        sender,
        incoming.is_by_author(context.pull),
        snapshot.access,
        incoming.invocations,
        seen_note,
        seen_draft,
        snapshot.proposal,
        snapshot.rewording,
    )


def _seen_note(incoming: IncomingCommands, context: Context, ledger: Ledger) -> str:
    """The digest of the note that the sender was looking at; empty if that was another, which is gone."""
    if incoming.seen_body is None:
        digest = context.notes.digest
        return incoming.seen_record.completed(digest).note if incoming.seen_record else digest
    # A comment's event holds the title and the description, but says nothing of the files.
    if context.notes.path and incoming.seen_at and incoming.seen_at < ledger.note_since:
        return ""
    seen = replace(context.pull, body=incoming.seen_body, title=incoming.seen_title or context.pull.title)
    return replace(context, pull=seen).notes.digest


def _remembered(case: Case, ledger: Ledger) -> tuple[Case, Ledger]:
    """Put the record in the ledger, noting in both whether the none label is only there for an exemption."""
    context, label = case.context, case.context.config.labels.none
    will_have = will_have_label(case, label)
    if context.pull.has_label(label):
        # The ledger keeps this until the label is seen to be gone: the job may be cut short before it is removed.
        by_exemption = ledger.none_by_exemption
    else:
        by_exemption = will_have and is_none_by_exemption(context)
    record = replace(case.record, none_by_exemption=by_exemption and will_have)
    return replace(case, record=record), replace(ledger, record=record, none_by_exemption=by_exemption)
