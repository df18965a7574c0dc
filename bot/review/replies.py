"""The answer to a comment's commands, and its removal once it is no longer true."""

from bot.commands.request import CommandRun
from bot.model.actions import Action, DeleteComment, Posted, React, Reply
from bot.model.limits import GITHUB_CHECK_BYTES
from bot.model.text import fingerprint
from bot.notes.writing import Wording
from bot.review import advice, marks
from bot.review.case import Case
from bot.review.incoming import IncomingCommands
from bot.review.inline import suggested_fixes
from bot.review.phrases import headline
from bot.text.escape import fenced, fitted, sentence

INVALID_CONFIG_STATE = "invalid-config"


def answer(incoming: IncomingCommands, run: CommandRun, case: Case, posted: Posted, *, changed: bool) -> list[Action]:
    """React if something changed, and else say why not. The reply is last: its mark says that all is done."""
    actions: list[Action] = []
    if changed and incoming.comment_id is not None:
        actions.append(React(incoming.comment_id, "+1"))
    reasons = list(run.refusals)
    if not changed:
        reasons += run.needless
    if run.rerun and not changed:
        reasons.append(f"The note was reviewed again, and the result is the same: **{headline(case.review)}.**")
    steps = []
    if run.unwritten:
        steps = [advice.in_a_file(case, run.unwritten, "To use it")]
    elif run.untaken:
        steps = [advice.suggested_wording(case, run.untaken)]
    elif run.refusals or (reasons and (case.review.findings or case.draft)):
        steps = run.steps or advice.next_step(case, suggested_fixes(case, posted))
    if reasons or run.answers:
        parts = list(dict.fromkeys([*reasons, *steps, *run.answers]))
        actions.append(reply_to(incoming, parts, state_of(case) if reasons else None))
    return actions


def reply_to(incoming: IncomingCommands, parts: list[str], state: str | None = None) -> Reply:
    """Make a reply. One that is true only of the present `state` is marked with it."""
    mark = marks.reply(incoming.key) + (f"\n{marks.state(state)}" if state else "")
    return Reply(fitted([mark, *parts], GITHUB_CHECK_BYTES))


def invalid_config_reply(incoming: IncomingCommands) -> Reply:
    said = (
        "Nothing was done, because this repository's relnote config is invalid. The `release-note` check says why. "
        "Ask again once a maintainer has mended it."
    )
    return reply_to(incoming, [said], INVALID_CONFIG_STATE)


def rejected_edit_reply(incoming: IncomingCommands, reason: str, before: Case, after: Case) -> Reply:
    """Say that GitHub refused an edit, and how to make it by hand."""
    pull = after.context.pull
    if pull.body == before.context.pull.body:
        place, step = "title", f"To do it by hand, make this the title:\n\n{fenced(pull.title)}"
    else:
        blocks = [block for block in after.context.reading.blocks if block.content or block.is_none]
        paste, how = advice.to_paste(before, [Wording.of(block, block.text or "NONE") for block in blocks])
        place, step = "description", f"To do it by hand, {how.replace('paste it', 'paste this')}:\n\n{paste}"
    return reply_to(incoming, [sentence(f"The {place} was not changed. {reason}"), step], state_of(before))


def failure_reply(incoming: IncomingCommands) -> Reply:
    return reply_to(incoming, ["relnote could not finish this command. Please ask again, or make the change by hand."])


def state_of(case: Case) -> str:
    """A digest of what a refusal can rest on."""
    context, record = case.context, case.record
    state = (
        (record.note.partition(".")[0], case.draft and case.draft.text, sorted(context.ignored), case.signed_off_by),
        (case.review.status, context.label_requiring_note, context.pull.closed and not context.pull.merged),
        sorted({finding.rule for finding in case.review.findings}),
        [(reading.origin.path, reading.origin.first_line) for reading in context.notes.readings],
    )
    return fingerprint(state)


def outdated_refusals(case: Case, posted: Posted) -> list[Action]:
    """Delete each refusal that was about another state of the pull request."""
    present, last = state_of(case), marks.record_on(posted.check)
    actions: list[Action] = []
    for post in posted.comments:
        if state := marks.state_in(post.body):
            is_outdated = state != present
        else:
            # The first release's refusals name no state, so they go when the note next changes.
            is_refusal = marks.is_reply(post.body) and "` was not run: " in post.body
            is_outdated = is_refusal and last is not None and last.completed(case.record.note).note != case.record.note
        if is_outdated:
            actions.append(DeleteComment(post.id))
    return actions
