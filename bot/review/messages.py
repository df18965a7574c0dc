"""The bot's comment and its check."""

from itertools import groupby

from bot.commands.sign_off import needs_sign_off, uses_sign_off
from bot.commands.table import COMMANDS
from bot.model.actions import Check, CheckButton
from bot.model.limits import GITHUB_CHECK_BYTES
from bot.model.verdict import SIGN_OFF, Finding, Severity, Status
from bot.review import advice, marks
from bot.review.case import Case
from bot.review.links import edit_file_link
from bot.review.phrases import counted, headline
from bot.settings.parse import ConfigError
from bot.text.escape import code, fenced, fitted, folded, sentence

SETTLED_TEXT = f"{marks.REVIEW}\nNothing more to say here. The `release-note` check has the verdict."
"""For a review that has nothing left to say, since a review cannot be deleted."""
INVALID_CONFIG_TEXT = (
    f"{marks.REVIEW}\nThis repository's relnote config is invalid, and the `release-note` check says why. "
    "The note will be reviewed again as soon as the config is mended."
)
FAILURE_CHECK = Check(
    "failure",
    "relnote could not review this pull request",
    "It will try again on the next push or edit, or when you re-run this check.",
)
MERGE_GROUP_CHECK = Check(
    "success", "Reviewed before the queue", "Each release note is reviewed on its own pull request."
)

_FINDINGS_IN_VIEW = 5
_MOST_FOLDED = 45
_CUT_SHORT = {
    "files": "GitHub lists only the first 3,000 files, so the rest were not read.",
    "diff": "GitHub could not list the changed files, so the diff was not read.",
    "patches": "The diff is large, so only part of it was read.",
    "commits": "GitHub lists only the first 250 commits, so the rest were not read.",
}


def comment_text(case: Case) -> str:
    parts = [
        f"{marks.REVIEW}\n**{headline(case.review)}.**",
        *_review(case),
        folded("About this review", "\n\n".join(_background(case))),
    ]
    return fitted(parts, GITHUB_CHECK_BYTES)


def check_for(case: Case) -> Check:
    review = case.review
    summary = [
        f"**{headline(review)}.**",
        case.published and f"As it will be published:\n\n{fenced(case.published, 'markdown')}",
        *_review(case),
        case.context.config.place_found or "",
    ]
    return Check(
        conclusion="failure" if review.failed else "success",
        title=headline(review),
        summary=fitted(summary, GITHUB_CHECK_BYTES),
        text=fitted([marks.of_record(case.record), *_background(case)], GITHUB_CHECK_BYTES),
        buttons=_buttons(case) if case.takes_commands else (),
    )


def _buttons(case: Case) -> tuple[CheckButton, ...]:
    """Offer only the commands that can work."""
    context, review = case.context, case.review
    is_writable = not (context.notes.path if case.drafts_none else context.notes.need_file)
    needs_note = context.label_requiring_note or context.reading.note
    offered = {
        "fix": case.can_edit and any(not fix.origin.path for fix in review.fixes),
        "apply": case.can_edit and case.draft and case.draft.text and is_writable,
        "none": case.can_edit and review.status is Status.MISSING and not needs_note,
        "approve": _is_for_sign_off(case) and not case.signed_off_by,
    }
    return tuple(each.button for each in COMMANDS if each.button and offered[each.button.identifier])


def config_check(error: ConfigError, mended_here: bool) -> Check:
    """Make the check for an invalid config. It lets through the pull request that mends the file."""
    step = "This pull request mends it." if mended_here else "No note is reviewed until the default branch is mended."
    summary = f"{fenced(str(error))}\n\n{step} `relnote config check` tests the file before you push."
    return Check("neutral" if mended_here else "failure", "The relnote config is invalid", summary)


def _review(case: Case) -> list[str]:
    """Write what the comment and the check both say under the verdict."""
    return [
        *advice.corrections(case),
        *advice.proposal(case),
        *(f"Inherited from #{parent.number}:\n\n{fenced(parent.note or '')}" for parent in case.review.inherited),
        *_findings(case),
        advice.by_hand(case),
        _authorship(case),
        _sign_off_status(case),
    ]


def _findings(case: Case) -> list[str]:
    """List the gravest findings, and fold the rest away. A file's correction already shows the lesser ones in it."""
    # What is left to do by hand comes before what one command mends.
    findings = [finding for finding in case.review.findings if finding.rule != SIGN_OFF]
    findings.sort(key=lambda finding: (finding.severity is not Severity.ERROR, finding.fixable))
    seen = [each for each in findings if each.severity is Severity.ERROR or not (each.fixable and each.origin.path)]
    del seen[_FINDINGS_IN_VIEW:]
    rest = [finding for finding in findings if finding not in seen]
    hidden = _by_place(case, rest[:_MOST_FOLDED])
    if len(rest) > _MOST_FOLDED:
        hidden += f"\n- And {len(rest) - _MOST_FOLDED} more."
    summary = counted(len(rest), "more finding") if seen else "What is corrected"
    return [_by_place(case, seen), folded(summary, hidden) if rest else ""]


def _by_place(case: Case, findings: list[Finding]) -> str:
    """List findings under the lines that they are about. Those with no place come first, under nothing."""
    lists: dict[str, list[str]] = {"": []}
    for finding in findings:
        path, line = finding.origin.path, finding.line
        place = f"In {edit_file_link(code(f'{path}:{line}'), case.context.pull, path, line)}:\n\n" if path else ""
        lists.setdefault(place, []).append(_finding(case, finding))
    return "\n\n".join(place + "\n".join(dict.fromkeys(items)) for place, items in lists.items() if items)


def _finding(case: Case, finding: Finding) -> str:
    level = "**Required:** " if finding.severity is Severity.ERROR else ""
    item = f"- {level}{sentence(finding.message)} <sub>{finding.rule}</sub>"
    if finding.suggestion:
        suggestion = f"{fenced(finding.suggestion)}\n\n{advice.taking(case, finding)}"
        item += "".join(f"\n  {line}" if line else "\n" for line in suggestion.split("\n"))
    return item


def _authorship(case: Case) -> str:
    """Say who made the unbroken run of changes that ends in the present note."""
    names: list[str] = []
    digest = case.record.note
    for change in reversed(case.record.changes):
        if change.after == digest:
            names.insert(0, code(change.by))
            digest = change.before
    return f"The note was changed by {', then '.join(name for name, _ in groupby(names))}." if names else ""


def _sign_off_status(case: Case) -> str:
    """Describe the state of the note's sign-off, or return "" if there is nothing to say."""
    if case.signed_off_by:
        return f"This wording is signed off by {code(case.signed_off_by)}."
    if not case.takes_commands:
        return "The config requires sign-off, which only the App can record." if needs_sign_off(case.context) else ""
    lapsed = case.record.sign_off
    if lapsed and not case.review.status.has_note:
        return f"The note that {code(lapsed.by)} signed off has been withdrawn, and will not be published."
    if lapsed:
        return f"The note has changed since {code(lapsed.by)} signed it off. {advice.signing_off(case)}"
    state = "needs sign-off" if needs_sign_off(case.context) else "is not signed off"
    return f"This note {state}. {advice.signing_off(case)}" if _is_for_sign_off(case) else ""


def _is_for_sign_off(case: Case) -> bool:
    """Tell whether this is a note of the pull request's own, in a project that signs notes off."""
    context = case.context
    return uses_sign_off(context.config) and context.status.has_note and not context.inherited


def _background(case: Case) -> list[str]:
    ignored = (each for each in case.record.ignored if each.rule in case.context.ignored)
    lines = [f"{code(each.rule)} is silenced here by {code(each.by)}." for each in ignored]
    lines += [_CUT_SHORT[name] for name in case.context.pull.cut_short]
    if case.record.labels_paused:
        lines.append(
            "Something else keeps changing the release-note labels, so they are left until the note or commit changes."
        )
    about = "The release note is what users will read about this change in the changelog."
    if case.review.findings and not case.review.failed:
        about += " Nothing here blocks merging."
    if case.takes_commands:
        if any(finding.severity is not Severity.ERROR for finding in case.review.findings):
            about += " If a rule is wrong here, `/release-note ignore RULE` silences it."
        about += " `/release-note help` lists the commands."
    return [*lines, about]
