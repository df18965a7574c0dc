"""What the check says above the review: what GitHub refused, and who else has the same commit."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model import actions
from bot.model.actions import Check, RefusedWrite, SharedCheck
from bot.model.limits import GITHUB_CHECK_BYTES
from bot.model.verdict import Status
from bot.review.case import Case
from bot.text.escape import code, fitted, sentence
from bot.text.sentences import series

# Later reviews tell by this title that a failed check's own pull request passes.
_HELD_BACK = "Another pull request with this commit fails"
_NO_SUGGESTIONS = "The suggestions could not be posted."


def with_notices(check: Check, case: Case) -> Check:
    """Add what could not be read or written."""
    context, notices = case.context, []
    if "diff" in context.pull.cut_short:
        notices.append("GitHub could not list the changed files, so this was reviewed without the diff.")
        if context.status is Status.MISSING and context.config.notes.in_diff and not case.review.failed:
            title = "The release note could not be looked for"
            check = replace(
                check, conclusion="neutral", title=title, summary="Please look for each in the files by hand."
            )
    if case.record.refused:
        notices.append(refusals_text(case.record.refused))
    return _led_by(notices, check)


def refusals_text(refused: Sequence[str]) -> str:
    items = "".join(f"- {said}\n" for said in refused)
    return f"**Not everything could be done.** This does not change the verdict.\n\n{items}\nThen re-run this check."


def describe_refusal(refused: RefusedWrite) -> str:
    """Say in Markdown what could not be done, and how to mend it."""
    mend = "Check that relnote may write to pull requests, and that the conversation is not locked."
    match refused.action:
        case actions.AddLabel(name):
            said = f"The label {code(name)} could not be added. Create it if the repository does not have it yet."
        case actions.RemoveLabel(name):
            said = f"The label {code(name)} could not be removed. {mend}"
        case actions.PostFeedback(channel):
            said = f"The {channel} could not be posted. {mend}"
        case actions.PostInline():
            said = f"{_NO_SUGGESTIONS} {mend}"
        case _:
            said = f"A comment could not be answered or deleted. {mend}"
    return f"{said} {sentence(refused.reason)}"


def lacks_suggestions(case: Case) -> bool:
    """Tell whether GitHub refused the inline suggestions when they were last tried."""
    return any(said.startswith(_NO_SUGGESTIONS) for said in case.record.refused)


def fails_by_itself(check: Check) -> bool:
    return check.conclusion == "failure" and check.title != _HELD_BACK


def on_shared_commit(check: Check, number: int | None, others: Sequence[SharedCheck]) -> Check:
    """Fail the check while that of another open pull request with the commit fails, as GitHub shows only one."""
    checks = {f"#{other.number}": other.check for other in others if other.is_open}
    if not checks:
        return check
    notice = (
        f"This is the review of #{number}. Its last commit is also that of {series(checks)}, "
        "and GitHub shows only one check for a commit."
    )
    if failing := [name for name in checks if fails_by_itself(checks[name])]:
        notice += f" It cannot pass until you mend or close {series(failing)}, or push another commit."
        if check.conclusion != "failure":
            check = replace(check, conclusion="failure", title=_HELD_BACK)
    return _led_by([notice], check)


def _led_by(notices: list[str], check: Check) -> Check:
    return replace(check, summary=fitted([*notices, check.summary], GITHUB_CHECK_BYTES)) if notices else check
