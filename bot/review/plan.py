"""Wanted state minus present state. Once a plan is applied, the next one is empty."""

from dataclasses import replace

from bot.model.actions import (
    Action,
    AddLabel,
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
from bot.review.inline import subject_of, wanted_suggestions
from bot.review.messages import FAILURE_CHECK, INVALID_CONFIG_TEXT, SETTLED_TEXT, check_for, comment_text
from bot.review.notices import fails_by_itself, on_shared_commit, with_notices
from bot.review.replies import state_of
from bot.rules.context import Context

MOST_ROUNDS = 5
"""Labels that have to be set this often within the window are being undone by another bot."""
_WINDOW_SECONDS = 3_600


def plan(case: Case, posted: Posted, *, rerun: bool = False) -> list[Action]:
    """Plan the writes for a review. The check comes first: it is the one write that a merge waits for."""
    actions = check_actions(case.context.pull, with_notices(check_for(case), case), posted, rerun=rerun)
    actions += _label_actions(case) + _post_actions(case, posted)
    return [action for action in actions if not (case.record.quiet_at and starts_post(action))]


def plan_after_merge(case: Case, posted: Posted) -> list[Action]:
    """Correct what the bot has said of a merged pull request whose note was mended by hand. It starts no new post."""
    pull, config = case.context.pull, case.context.config
    if not posted.check or case.review.status is Status.MISSING:
        return []
    has_comment = any(post.channel == "comment" for post in _feedback_in(posted))
    was_blocked = posted.check.conclusion == "failure" or pull.has_label(config.labels.missing)
    is_mended = (was_blocked and not case.review.failed) or (has_comment and not case.has_news)
    actions = plan(case, posted) if is_mended or _has_new_note(case, posted) else []
    return [action for action in actions if not starts_post(action)]


def _has_new_note(case: Case, posted: Posted) -> bool:
    """Tell whether the note differs from the one that the posted check is about."""
    last = marks.record_on(posted.check)
    return last is not None and last.completed(case.record.note).note != case.record.note


def starts_post(action: Action) -> bool:
    """Tell whether the action makes a new comment or review, of which GitHub notifies people."""
    return isinstance(action, PostInline) or (isinstance(action, PostFeedback) and action.id is None)


def quiet_state(pull: Pull) -> str:
    """Hash all that the author can change. A comment that a rescan held back waits until this changes."""
    return fingerprint((pull.head_sha, pull.title, pull.body))


def invalid_config_actions(posted: Posted) -> list[Action]:
    """Withdraw findings that can no longer be kept true. Unlike deleting and posting again, editing notifies nobody."""
    standing = (post for post in _feedback_in(posted) if post.body not in (INVALID_CONFIG_TEXT, SETTLED_TEXT))
    return [PostFeedback(post.channel, INVALID_CONFIG_TEXT, post.id) for post in standing]


def failure_plan(pull: Pull, posted: Posted) -> list[Action]:
    """Plan the check that says that the review has failed for good."""
    # The text holds the record, which a later review or a dry run may need.
    check = replace(FAILURE_CHECK, text=posted.check.text if posted.check else "")
    return [] if pull.closed else check_actions(pull, check, posted)


def check_actions(pull: Pull, check: Check, posted: Posted, *, rerun: bool = False) -> list[Action]:
    """Plan the check. It becomes a new run where another pull request's run hides it and has less to say."""
    check = on_shared_commit(check, pull.number, posted.shared)
    is_hidden = not pull.closed and any(
        not other.is_open or rerun or (fails_by_itself(check) and not fails_by_itself(other.check))
        for other in posted.shared
        if other.is_newer
    )
    if not rerun and not is_hidden and posted.check == replace(check, buttons=()):
        return []
    return [PostCheck(pull.head_sha, str(pull.number), check, None if is_hidden else posted.check_id)]


def _label_actions(case: Case) -> list[Action]:
    pull, labels, wanted = case.context.pull, case.context.config.labels, case.review.labels
    if not labels.manage or case.record.labels_paused:
        return []
    # A draft's labels are left alone, except one that would vouch for a wording that nobody has read.
    ours = [] if pull.draft else [labels.for_status(status) for status in Status]
    if case.takes_commands:
        ours.append(labels.signed_off)
    unwanted = {name.casefold() for name in ours if name} - {name.casefold() for name in wanted}
    missing = [name for name in wanted if name in ours and not pull.has_label(name)]
    # A later run could not tell that label from a maintainer's, and would accept it after the exemption has gone.
    # Only an exemption that rests on the author alone cannot go.
    by_author_alone = replace(case.context, pull=Pull(author=pull.author))
    if not case.takes_commands and is_none_by_exemption(case.context) and not by_author_alone.exemption:
        missing = []
    # Adding first means that a blocking label is never absent for a moment.
    added: list[Action] = [AddLabel(name) for name in missing]
    return added + [RemoveLabel(name) for name in pull.labels if name.casefold() in unwanted]


def will_have_label(case: Case, name: str | None) -> bool:
    """Tell whether the pull request has this label once the plan is applied."""
    actions, pull = _label_actions(case), case.context.pull
    kept = tuple(label for label in pull.labels if RemoveLabel(label) not in actions)
    return AddLabel(name or "") in actions or Pull(labels=kept).has_label(name)


def is_none_by_exemption(context: Context) -> bool:
    """Tell whether no note is needed because of an exemption, and not because the author says so."""
    return bool(context.exemption) and context.status is Status.NONE and context.notes.status is not Status.NONE


def _feedback_in(posted: Posted) -> list[Post]:
    return [post for post in posted.posts if post.body.startswith(marks.REVIEW)]


def _post_actions(case: Case, posted: Posted) -> list[Action]:
    """Post what the present review calls for, and withdraw every post that it does not."""
    pull, channel = case.context.pull, case.context.config.feedback
    ours = next((post for post in _feedback_in(posted) if post.channel == channel), None)
    # A draft gets nothing unasked, but what was said before it became one must stay true.
    speaks = case.has_news and (ours or not pull.draft or case.was_asked_for_draft)
    actions: list[Action] = []
    if speaks and channel != "check":
        text = comment_text(case)
        if not ours or ours.body != text:
            actions.append(PostFeedback(channel, text, ours.id if ours else None))
    unposted = wanted_suggestions(case)
    for post in posted.posts:
        if post.channel == "inline":
            is_wanted = bool(unposted.pop(subject_of(post), None))
        elif reply := marks.REPLY.match(post.body):
            # The first release's refusals name no state, so they go when the note next changes.
            is_old_refusal = "` was not run: " in post.body and _has_new_note(case, posted)
            is_wanted = reply["state"] == state_of(case) if reply["state"] else not is_old_refusal
        else:
            is_wanted = post.body == SETTLED_TEXT or (post is ours and bool(speaks))
        if not is_wanted:
            actions.append(_withdrawal(post))
    if unposted:
        # A review cannot be deleted, so its own text has to stay true.
        text = f"Reviewed the wording as of {pull.head_sha[:7]}. The `release-note` check has the latest verdict."
        actions.append(PostInline(pull.head_sha, text, tuple(unposted.values())))
    return actions


def _withdrawal(post: Post) -> Action:
    if post.channel == "review":
        return PostFeedback("review", SETTLED_TEXT, post.id)
    return DeleteComment(post.id, post.channel)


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
