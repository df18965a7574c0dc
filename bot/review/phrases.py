"""The verdict in words, the same in a check, a comment and a terminal."""

from bot.model.verdict import INVALID_CONFIG, NONE, SIGN_OFF, Review, Severity, Status


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def headline(review: Review) -> str:
    if any(finding.rule == INVALID_CONFIG for finding in review.findings):
        return "This pull request would leave the relnote config invalid"
    if review.status is Status.MISSING:
        needs_one = review.failed and not (review.draft and review.draft.text == NONE)
        return "This pull request needs a release note" if needs_one else "This pull request has no release note yet"
    errors = {finding.rule for finding in review.findings if finding.severity is Severity.ERROR}
    if errors == {SIGN_OFF}:
        return "The release note is waiting for sign-off"
    if errors:
        return "The release note needs a change"
    if review.findings:
        subject = "The release note is accepted" if review.status.has_note else "No release note"
        return f"{subject}, with {counted(len(review.findings), 'suggestion')}"
    if review.spared:
        return f"No release note seems to be needed: {review.spared}"
    if review.status is Status.NONE:
        return f"No release note is needed: {review.exemption}" if review.exemption else "No release note is needed"
    verdict = "The release note is inherited" if review.inherited else "The release note is ready"
    return f"{verdict}, and requires action" if review.status is Status.ACTION_REQUIRED else verdict
