"""The bot's comment and its check."""

from bot.commands.sign_off import needs_sign_off, uses_sign_off
from bot.commands.table import BUTTONS
from bot.model.actions import Check, Posted
from bot.model.limits import GITHUB_CHECK_BYTES
from bot.model.verdict import SIGN_OFF, Finding, Severity
from bot.review import advice, marks
from bot.review.case import Case
from bot.review.inline import suggested_fixes
from bot.review.links import edit_file_url, linked
from bot.review.phrases import counted, headline
from bot.settings.parse import ConfigError
from bot.text.escape import code, fenced, fitted, folded, sentence

_FINDINGS_IN_VIEW = 5
_MOST_FINDINGS = 50
_CUT_SHORT = {
    "files": "GitHub lists only the first 3,000 files, so the rest were not read.",
    "diff": "GitHub could not list the changed files, so the diff was not read.",
    "patches": "The diff is large, so only part of it was read.",
    "commits": "GitHub lists only the first 250 commits, so the rest were not read.",
}


def comment_text(case: Case, posted: Posted) -> str:
    parts = [
        f"{marks.REVIEW}\n**{headline(case.review)}.**",
        *advice.corrections(case, suggested_fixes(case, posted)),
        *_review(case),
        folded("About this review", "\n\n".join([*_background(case), _about(case)])),
    ]
    return fitted(parts, GITHUB_CHECK_BYTES)


def settled_review_text() -> str:
    """The text for a review that has nothing left to say, since a review cannot be deleted."""
    return f"{marks.REVIEW}\nNothing more to say here. The `release-note` check has the verdict."


def check_for(case: Case) -> Check:
    review = case.review
    summary = [
        f"**{headline(review)}.**",
        case.published and f"As it will be published:\n\n{fenced(case.published, 'markdown')}",
        *advice.corrections(case),
        *_review(case),
    ]
    offered = {
        "fix": case.can_edit and case.can_fix,
        "apply": case.can_edit and case.can_apply,
        "none": case.can_edit and case.can_say_none,
        "approve": case.takes_commands and _is_for_sign_off(case) and not case.signed_off_by,
    }
    return Check(
        conclusion="failure" if review.failed else "success",
        title=headline(review),
        summary=fitted(summary, GITHUB_CHECK_BYTES),
        text=fitted([marks.of_record(case.record), *_background(case), _about(case)], GITHUB_CHECK_BYTES),
        buttons=tuple(button for button in BUTTONS if offered[button.identifier]),
    )


def config_check(error: ConfigError, mended_here: bool) -> Check:
    """The check for an invalid config. It lets through the pull request that mends the file."""
    step = "This pull request mends it." if mended_here else "No note is reviewed until the default branch is mended."
    summary = f"{fenced(str(error))}\n\n{step} `relnote config check` tests the file before you push."
    return Check("neutral" if mended_here else "failure", "The relnote config is invalid", summary)


def config_comment_text() -> str:
    """The text that replaces a review's findings while they cannot be kept up to date."""
    return (
        f"{marks.REVIEW}\nThis repository's relnote config is invalid, and the `release-note` check says why. "
        "The note will be reviewed again as soon as the config is mended."
    )


def failure_check() -> Check:
    summary = "It will try again on the next push or edit, or when you re-run this check."
    return Check("failure", "relnote could not review this pull request", summary)


def merge_group_check() -> Check:
    return Check("success", "Reviewed before the queue", "Each release note is reviewed on its own pull request.")


def _review(case: Case) -> list[str]:
    """What the comment and the check both say under the verdict and the corrections."""
    return [
        *advice.proposal(case),
        _inheritance(case),
        *_findings(case),
        advice.by_hand(case),
        _authorship(case),
        _sign_off(case),
    ]


def _inheritance(case: Case) -> str:
    notes = (f"Inherited from #{it.number}:\n\n{fenced(it.note or '')}" for it in case.review.inherited)
    return "\n\n".join(notes)


def _findings(case: Case) -> list[str]:
    findings = {(_place(case, it), _finding(case, it)): it for it in case.review.findings if it.rule != SIGN_OFF}
    # What is left to do by hand comes before what one command mends.
    items = sorted(findings, key=lambda it: (findings[it].severity is not Severity.ERROR, findings[it].fixable))
    seen = [it for it in items if not _is_corrected_above(case, findings[it])][:_FINDINGS_IN_VIEW]
    rest = [it for it in items if it not in seen]
    hidden = _by_place(rest[: _MOST_FINDINGS - len(seen)])
    if len(items) > _MOST_FINDINGS:
        hidden += f"\n- And {len(items) - _MOST_FINDINGS} more."
    summary = counted(len(rest), "more finding") if seen else "What is corrected"
    return [_by_place(seen), folded(summary, hidden) if rest else ""]


def _is_corrected_above(case: Case, finding: Finding) -> bool:
    """Whether a file's correction already shows it. Listing each under its line too would fill a phone's screen."""
    is_shown = any(fix.origin == finding.origin for fix in case.review.fixes[: advice.MOST_CORRECTIONS])
    return is_shown and bool(finding.origin.path) and finding.fixable and finding.severity is not Severity.ERROR


def _by_place(items: list[tuple[str, str]]) -> str:
    """List findings under the lines that they are about. Those with no place come first, under nothing."""
    lists: dict[str, list[str]] = {"": []}
    for place, item in items:
        lists.setdefault(place, []).append(item)
    return "\n\n".join(place + "\n".join(found) for place, found in lists.items() if found)


def _place(case: Case, finding: Finding) -> str:
    path, line = finding.origin.path, finding.line
    return f"In {linked(code(f'{path}:{line}'), edit_file_url(case.context.pull, path, line))}:\n\n" if path else ""


def _finding(case: Case, finding: Finding) -> str:
    level = "**Required:** " if finding.severity is Severity.ERROR else ""
    item = f"- {level}{sentence(finding.message)} <sub>{finding.rule}</sub>"
    if finding.suggestion:
        suggestion = f"{fenced(finding.suggestion)}\n\n{advice.taking(case, finding)}"
        item += "".join(f"\n  {line}" if line else "\n" for line in suggestion.split("\n"))
    return item


def _authorship(case: Case) -> str:
    """Say who made the unbroken run of changes that ends in the present note."""
    names, digest = [], case.record.note
    for change in reversed(case.record.changes):
        if change.after == digest:
            names.append(code(change.by))
            digest = change.before
    return f"The note was changed by {', then '.join(dict.fromkeys(reversed(names)))}." if names else ""


def _sign_off(case: Case) -> str:
    if case.signed_off_by:
        return f"This wording is signed off by {code(case.signed_off_by)}."
    if not case.takes_commands:
        return "The config requires sign-off, which only the App can record." if needs_sign_off(case.context) else ""
    lapsed = case.record.sign_off
    if lapsed and case.review.status.has_note:
        return f"The note has changed since {code(lapsed.by)} signed it off. {advice.signing_off(case)}"
    if not _is_for_sign_off(case):
        return ""
    state = "This note needs sign-off." if case.awaits_sign_off else "This note is not signed off."
    return f"{state} {advice.signing_off(case)}"


def _is_for_sign_off(case: Case) -> bool:
    """Whether this is a note of the pull request's own, in a project that signs notes off."""
    context = case.context
    return uses_sign_off(context.config) and context.status.has_note and not context.inherited


def _background(case: Case) -> list[str]:
    ignored = [it for it in case.record.ignored if it.rule in case.context.ignored]
    lines = [f"{code(it.rule)} is silenced here by {code(it.by)}." for it in ignored]
    lines += [_CUT_SHORT[name] for name in case.context.pull.cut_short]
    if case.record.labels_paused:
        lines.append(
            "Something else keeps changing the release-note labels, so they are left until the note or commit changes."
        )
    return lines


def _about(case: Case) -> str:
    about = "The release note is what users will read about this change in the changelog."
    if case.review.findings and not case.review.failed:
        about += " Nothing here blocks merging."
    if case.takes_commands and any(it.severity is not Severity.ERROR for it in case.review.findings):
        about += " If a rule is wrong here, `/release-note ignore RULE` silences it."
    if case.takes_commands:
        about += " `/release-note help` lists the commands."
    return about
