"""The answer to a comment's commands."""

from bot.commands.request import CommandRequest, CommandRun, Step
from bot.model.actions import Action, React, Reply
from bot.model.limits import GITHUB_CHECK_BYTES
from bot.model.text import fingerprint
from bot.notes.writing import Wording
from bot.review import advice, marks
from bot.review.case import Case
from bot.review.phrases import headline
from bot.text.escape import fenced, fitted, sentence

INVALID_CONFIG_STATE = "invalid-config"


def answer(run: CommandRun, case: Case, *, changed: bool) -> list[Action]:
    """React if something changed, and else say why not. The reply is last: its mark says that all is done."""
    comment = run.request.comment
    actions: list[Action] = [React(comment.comment_id, "+1")] if changed and comment else []
    reasons = run.refusals + ([] if changed else run.needless)
    if run.rerun and not changed:
        reasons.append(f"The note was reviewed again, and the result is the same: **{headline(case.review)}.**")
    steps = [_described(step, case) for step in run.steps]
    if not steps and (run.refusals or (reasons and (case.review.findings or case.draft))):
        steps = advice.next_step(case)
    if parts := list(dict.fromkeys(reasons + steps + run.answers)):
        actions.append(reply_to(run.request, parts, state_of(case) if reasons or steps else None))
    return actions


def _described(step: Step, case: Case) -> str:
    if isinstance(step, Wording):
        return advice.in_a_file(case, step, "To use it")
    return step if isinstance(step, str) else advice.suggested_wording(case, step)


def reply_to(request: CommandRequest, parts: list[str], state: str | None = None) -> Reply:
    return Reply(fitted([marks.reply(request.key, state), *parts], GITHUB_CHECK_BYTES))


def invalid_config_reply(request: CommandRequest) -> Reply:
    said = (
        "Nothing was done, because this repository's relnote config is invalid. The `release-note` check says why. "
        "Ask again once a maintainer has mended it."
    )
    return reply_to(request, [said], INVALID_CONFIG_STATE)


def rejected_edit_reply(request: CommandRequest, reason: str, before: Case, after: Case) -> Reply:
    """Say that GitHub refused an edit, and how to make it by hand."""
    pull = after.context.pull
    if pull.body == before.context.pull.body:
        place, step = "title", f"To do it by hand, make this the title:\n\n{fenced(pull.title)}"
    else:
        blocks = [block for block in after.context.reading.blocks if block.is_written]
        paste, where = advice.to_paste(before, [Wording.of(block, block.text or "NONE") for block in blocks])
        place, step = "description", f"To do it by hand, paste this {where}:\n\n{paste}"
    return reply_to(request, [sentence(f"The {place} was not changed. {reason}"), step], state_of(before))


def failure_reply(request: CommandRequest) -> Reply:
    return reply_to(request, ["relnote could not finish this command. Please ask again, or make the change by hand."])


def state_of(case: Case) -> str:
    """Hash what a reply can rest on. Replies store the hash, and are deleted when it changes."""
    context, record = case.context, case.record
    state = (
        (record.note.partition(".")[0], case.draft and case.draft.text, sorted(context.ignored), case.signed_off_by),
        (case.review.status, context.label_requiring_note, context.pull.closed and not context.pull.merged),
        sorted({finding.rule for finding in case.review.findings}),
        [(reading.origin.path, reading.origin.first_line) for reading in context.notes.readings],
    )
    return fingerprint(state)
