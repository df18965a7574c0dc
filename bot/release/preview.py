"""An open pull request's note as the changelog will have it."""

from dataclasses import replace

from bot.release.entry import entry_for, own_entries
from bot.release.forms import form_of
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES


def published_lines(context: Context) -> str:
    """Markdown list items, as written and with no fixes; empty when nothing would be published."""
    if not context.status.has_note:
        return ""
    entries = own_entries(context) or [
        entry_for(parent.note or "", replace(context.pull, author=parent.author), context.config)
        for parent in context.inherited
    ]
    return "\n".join(map(form_of(context.config.changelog).line, entries[:MOST_NOTES]))
