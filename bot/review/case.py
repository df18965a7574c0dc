"""A review with all that the bot needs to tell people about it."""

from bot.commands.sign_off import signed_off_by
from bot.model.ledger import Record
from bot.model.values import value_class
from bot.model.verdict import NONE, SIGN_OFF, Draft, Review
from bot.rules.context import Context


@value_class
class Case:
    """What the check, the comment and the labels are made from."""

    context: Context
    review: Review
    record: Record
    published: str = ""
    """The note's line in the changelog."""
    takes_commands: bool = True
    """False in GitHub Actions, where no server hears them, and the next run knows nothing of this one."""

    @property
    def draft(self) -> Draft | None:
        return self.record.shown.draft if self.record.shown else None

    @property
    def can_edit(self) -> bool:
        return self.takes_commands and not self.context.by_dependency_bot

    @property
    def drafts_none(self) -> bool:
        return self.draft is not None and self.draft.text == NONE

    @property
    def has_news(self) -> bool:
        """Whether there is enough to say for a comment. Waiting for sign-off is not: it would notify on every note."""
        least = self.context.config.comment_severity
        findings = (finding for finding in self.review.findings if finding.rule != SIGN_OFF)
        return any(finding.severity.is_at_least(least) for finding in findings) or self.was_asked_for_draft

    @property
    def was_asked_for_draft(self) -> bool:
        return bool(self.record.shown and self.record.shown.asked_for)

    @property
    def signed_off_by(self) -> str | None:
        return signed_off_by(self.record, self.context)
