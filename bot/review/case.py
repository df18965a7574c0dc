"""A review with all that the bot needs to tell people about it."""

from dataclasses import dataclass

from bot.model.ledger import Record
from bot.model.verdict import NONE, Draft, Review, Status
from bot.rules.context import Context


@dataclass(frozen=True)
class Case:
    """What the check, the comment and the labels are made from."""

    context: Context
    review: Review
    record: Record
    published: str = ""
    """The note's line in the changelog."""
    takes_commands: bool = True
    """False in GitHub Actions, where no server hears them."""
    is_remembered: bool = True
    """False in GitHub Actions, where the next run knows nothing of this one."""

    @property
    def draft(self) -> Draft | None:
        return self.record.shown.draft if self.record.shown else None

    @property
    def can_edit(self) -> bool:
        return self.takes_commands and not self.context.by_dependency_bot

    @property
    def can_fix(self) -> bool:
        return self.review.fixed_body != self.context.pull.body

    @property
    def can_say_none(self) -> bool:
        return self.review.status is Status.MISSING and not self.context.label_requiring_note

    @property
    def drafts_none(self) -> bool:
        return self.draft is not None and self.draft.text == NONE

    @property
    def has_news(self) -> bool:
        return bool(self.review.findings or (self.record.shown and self.record.shown.asked_for))
