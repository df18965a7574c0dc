"""A note as the changelog will have it."""

from bot.model.verdict import Review
from bot.rules.context import Context


def published_line(context: Context, review: Review) -> str:
    return f"- {context.reading.note}" if review.status.has_note and context.reading.note else ""
