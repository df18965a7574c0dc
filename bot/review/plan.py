"""Wanted state minus present state. Once a plan is applied, the next one is empty."""

from dataclasses import replace

from bot.model.actions import (
    Action,
    AddLabel,
    Channel,
    Check,
    DeleteComment,
    Post,
    PostCheck,
    Posted,
    PostFeedback,
    PostInline,
    RemoveLabel,
)
from bot.model.ledger import LabelRounds, Ledger
from bot.model.pull import Pull
from bot.model.text import fingerprint
from bot.model.verdict import Status
from bot.review import marks
from bot.review.case import Case
from bot.review.inline import inline_actions
from bot.review.messages import (
    check_for,
    comment_text,
    config_comment_text,
    failure_check,
    merge_group_check,
    settled_review_text,
)
from bot.review.notices import fails_by_itself, on_shared_commit, with_notices
from bot.review.replies import outdated_refusals
from bot.rules.context import Context

MOST_ROUNDS = 5
"""Labels that have to be set this often within the window are being undone by another bot."""
_WINDOW_SECONDS = 3_600


def plan(case: Case, posted: Posted, *, rerun: bool = False) -> tuple[Action, ...]:
    """Plan the writes for a review. The check comes first: it is the one write that a merge waits for."""
    actions = (
        *review_check_actions(case, posted, rerun=rerun),
        *_label_actions(case),
        *_feedback_actions(case, "comment", posted),
        *_feedback_actions(case, "review", posted),
        *inline_actions(case, posted),
        *outdated_refusals(case, posted),
    )
    return tuple(action for action in actions if not (case.record.quiet_at and starts_post(action)))


def plan_after_merge(case: Case, posted: Posted) -> tuple[Action, ...]:
    """Correct what the bot has said of a merged pull request whose note was mended by hand. It starts no new post."""
    context, last = case.context, marks.record_on(posted.check)
    if not posted.check or case.review.status is Status.MISSING:
        return ()
    has_comment = any(post.body.startswith(marks.REVIEW) for post in posted.comments)
    was_blocked = posted.check.conclusion == "failure" or context.pull.has_label(context.config.labels.missing)
    is_mended = (was_blocked and not case.review.failed) or (has_comment and not case.has_news)
    if not is_mended and (last is None or last.completed(case.record.note).note == case.record.note):
        return ()
    return tuple(action for action in plan(case, posted) if not starts_post(action))


def starts_post(action: Action) -> bool:
    """Whether it makes a new comment or review, of which GitHub notifies people."""
    return isinstance(action, PostInline) or (isinstance(action, PostFeedback) and action.id is None)


def quiet_state(pull: Pull) -> str:
    """A digest of what its author can change."""
    return fingerprint((pull.head_sha, pull.title, pull.body))


def invalid_config_actions(posted: Posted) -> list[Action]:
    """Withdraw findings that can no longer be kept true. Unlike deleting and posting again, editing notifies nobody."""
    text = config_comment_text()
    channels: dict[Channel, tuple[Post, ...]] = {"comment": posted.comments, "review": posted.reviews}
    return [
        PostFeedback(channel, text, post.id)
        for channel, posts in channels.items()
        for post in posts
        if post.body.startswith(marks.REVIEW) and post.body not in (text, settled_review_text())
    ]


def feedback_edits(case: Case, posted: Posted) -> list[Action]:
    """Plan only the edit of the comment or review that is already there."""
    actions = [*_feedback_actions(case, "comment", posted), *_feedback_actions(case, "review", posted)]
    return [action for action in actions if not starts_post(action)]


def failure_plan(pull: Pull, posted: Posted) -> tuple[Action, ...]:
    """Plan the check that says that the review has failed for good."""
    if pull.closed:
        return ()
    # The text holds the record, which a later review or a dry run may need.
    check = replace(failure_check(), text=posted.check.text if posted.check else "")
    return check_actions(pull, check, posted)


def merge_group_plan(head_sha: str, external_id: str, posted: Posted) -> tuple[Action, ...]:
    """Plan a merge queue's check. It is posted even when it is there already, because a re-run waits for an answer."""
    return (PostCheck(head_sha, external_id, merge_group_check(), posted.check_id),)


def review_check_actions(case: Case, posted: Posted, *, rerun: bool = False) -> tuple[Action, ...]:
    return check_actions(case.context.pull, with_notices(check_for(case), case), posted, rerun=rerun)


def check_actions(pull: Pull, check: Check, posted: Posted, *, rerun: bool = False) -> tuple[Action, ...]:
    """Plan the check. It becomes a new run where another pull request's run hides it and has less to say."""
    check = on_shared_commit(check, pull.number, posted.shared)
    is_hidden = not pull.closed and any(
        not other.is_open or rerun or (fails_by_itself(check) and not fails_by_itself(other.check))
        for other in posted.shared
        if other.is_newer
    )
    if not rerun and not is_hidden and posted.check == replace(check, buttons=()):
        return ()
    return (PostCheck(pull.head_sha, str(pull.number), check, None if is_hidden else posted.check_id),)


def _label_actions(case: Case) -> list[Action]:
    pull, labels, wanted = case.context.pull, case.context.config.labels, case.review.labels
    if not labels.manage or case.record.labels_paused:
        return []
    # A draft's labels are left alone, except one that would vouch for a wording that nobody has read.
    ours = [] if pull.draft else [labels.for_status(status) for status in Status]
    in_workflow = not case.takes_commands
    if not in_workflow:
        ours.append(labels.signed_off)
    unwanted = {name.casefold() for name in ours if name} - {name.casefold() for name in wanted}
    missing = [name for name in wanted if name in ours and not pull.has_label(name)]
    # A later run could not tell that label from a maintainer's, and would accept it after the exemption has gone.
    if in_workflow and is_none_by_exemption(case.context) and _exemption_can_end(case.context):
        missing = []
    # Adding first means that a blocking label is never absent for a moment.
    added: list[Action] = [AddLabel(name) for name in missing]
    return added + [RemoveLabel(name) for name in pull.labels if name.casefold() in unwanted]


def will_have_label(case: Case, name: str | None) -> bool:
    """Whether the pull request has this label once the plan is applied."""
    for action in _label_actions(case):
        if name and isinstance(action, AddLabel | RemoveLabel) and action.name.casefold() == name.casefold():
            return isinstance(action, AddLabel)
    return case.context.pull.has_label(name)


def is_none_by_exemption(context: Context) -> bool:
    """Whether it needs no note because it is exempt, and not because its author says so."""
    return bool(context.exemption) and context.status is Status.NONE and context.notes.status is not Status.NONE


def _exemption_can_end(context: Context) -> bool:
    """Whether the exemption rests on something that can change, as all but the author can."""
    return replace(context, pull=Pull(author=context.pull.author)).exemption is None


def _feedback_actions(case: Case, channel: Channel, posted: Posted) -> list[Action]:
    posts = posted.comments if channel == "comment" else posted.reviews
    ours = [post for post in posts if post.body.startswith(marks.REVIEW)]
    # A draft gets nothing unasked, but what was said before it became one must stay true.
    is_welcome = bool(ours) or not case.context.pull.draft or case.was_asked_for_draft
    speaks = case.context.config.feedback == channel and case.has_news and is_welcome
    actions: list[Action] = []
    if speaks:
        text, kept = comment_text(case, posted), ours.pop(0) if ours else None
        if not kept or kept.body != text:
            actions.append(PostFeedback(channel, text, kept.id if kept else None))
    for post in ours:
        if channel == "comment":
            actions.append(DeleteComment(post.id))
        elif post.body != settled_review_text():
            actions.append(PostFeedback(channel, settled_review_text(), post.id))
    return actions


def label_state(note_digest: str, pull: Pull) -> str:
    return f"{note_digest} {pull.head_sha}"


def after_label_round(ledger: Ledger, pull: Pull, now: float) -> Ledger:
    """Count one more setting of the labels, and pause them after too many for one note and commit."""
    state, rounds = label_state(ledger.record.note, pull), ledger.label_rounds
    if rounds.state != state or now - rounds.since > _WINDOW_SECONDS:
        rounds = LabelRounds(state, 0, now)
    if rounds.count + 1 < MOST_ROUNDS:
        return replace(ledger, label_rounds=replace(rounds, count=rounds.count + 1))
    return replace(ledger, label_rounds=LabelRounds(), record=replace(ledger.record, labels_paused=state))
