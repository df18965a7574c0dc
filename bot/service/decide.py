"""From a snapshot to a plan, with no I/O. The App, the Action and the dry run all decide here."""

from dataclasses import dataclass, replace

from bot.commands.request import CommandRequest, CommandRun
from bot.commands.run import run_request
from bot.model.actions import Action, Check, EditBody, PostCheck, React
from bot.model.ledger import Ledger, Record
from bot.notes.reading import read_notes
from bot.release.forms import published_lines
from bot.review import marks
from bot.review.case import Case
from bot.review.drafts import draft_to_show
from bot.review.incoming import IncomingCommands, reply_to
from bot.review.messages import config_check
from bot.review.plan import (
    check_actions,
    invalid_config_actions,
    is_none_by_exemption,
    label_state,
    plan,
    quiet_state,
    starts_post,
    will_have_label,
)
from bot.review.snapshot import InvalidConfig, Snapshot
from bot.review.verdict import review
from bot.rules.context import Context
from bot.settings.parse import ConfigError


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


def decide(snapshot: Snapshot) -> Decision:
    """Review the pull request, run its commands in memory, and plan the writes."""
    if isinstance(snapshot.context, InvalidConfig):
        decision = _on_invalid_config(snapshot, snapshot.context)
    else:
        decision = _on_review(snapshot, snapshot.context)
    decision = replace(decision, shares_commit_with=tuple(it.number for it in snapshot.posted.shared if it.is_open))
    return _without_check_run(decision) if snapshot.in_workflow else decision


def _on_review(snapshot: Snapshot, context: Context) -> Decision:
    pull, incoming, rerun = context.pull, snapshot.incoming, snapshot.rerun
    case = _case(snapshot, context, snapshot.ledger.record)
    actions: list[Action] = []
    answer: list[Action] = []
    # A closed pull request is left alone, except that the review follows a command that changes it.
    keeps_up = not pull.closed
    if incoming:
        run = run_request(_request(snapshot, incoming, case), context, case.record)
        case = _case(snapshot, run.context, run.record)
        if run.context.pull.body != pull.body:
            actions.append(EditBody(pull.body, run.context.pull.body))
        answer = _answer(incoming, run)
        rerun = rerun or run.rerun
        keeps_up = keeps_up or run.changes_review
    if rerun:
        case = replace(case, record=replace(case.record, labels_paused=""))
    case, ledger = _remembered(_with_quiet(case, snapshot), snapshot.ledger)
    if keeps_up or rerun:
        actions += plan(case, snapshot.posted, rerun=rerun)
    return Decision((*actions, *answer), ledger, case)


def _on_invalid_config(snapshot: Snapshot, invalid: InvalidConfig) -> Decision:
    actions: list[Action] = []
    if not invalid.pull.closed:
        check = config_check(invalid.error, invalid.mended_here)
        actions += check_actions(invalid.pull, check, snapshot.posted, rerun=snapshot.rerun)
        actions += invalid_config_actions(snapshot.posted)
    if snapshot.incoming:
        refusal = "Nothing was done, because this repository's relnote config is invalid."
        actions.append(reply_to(snapshot.incoming, [refusal]))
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
    return Case(context, verdict, record, published_lines(context), takes_commands=is_app, is_remembered=is_app)


def _request(snapshot: Snapshot, incoming: IncomingCommands, case: Case) -> CommandRequest:
    """Pair the commands with the note and the draft that their sender was looking at."""
    context, stored = case.context, snapshot.ledger.record
    seen = incoming.seen_record or marks.record_on(snapshot.posted.check) or (stored if stored.note else case.record)
    if incoming.seen_body is not None:
        seen_note = read_notes(incoming.seen_body, context.config.dialect).digest
    elif incoming.seen_record:
        seen_note = incoming.seen_record.note
    else:
        seen_note = context.notes.digest
    # A draft stands for the note that it was shown beside, and no other.
    seen_draft = seen.shown if seen.note == seen_note else None
    sender = incoming.sender_on(context.pull).login
    return CommandRequest(
        incoming.key,
        sender,
        snapshot.access,
        incoming.invocations,
        seen_note,
        seen_draft,
        snapshot.proposal,
        snapshot.rewording,
    )


def _answer(incoming: IncomingCommands, run: CommandRun) -> list[Action]:
    """React and reply to the commands. The reply comes last: its mark says that the whole request is done."""
    actions: list[Action] = []
    if run.succeeded and incoming.comment_id is not None:
        actions.append(React(incoming.comment_id, "+1"))
    said = list(dict.fromkeys(run.refusals + run.answers))
    if said:
        actions.append(reply_to(incoming, said))
    return actions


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
