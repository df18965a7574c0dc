"""An open pull request's note as the changelog will have it."""

from dataclasses import replace

from bot.change.backports import parent_numbers
from bot.release.entry import entries_in, own_entries
from bot.release.forms import form_of
from bot.rules.context import Context
from bot.rules.engine import MOST_NOTES


def published_lines(context: Context) -> str:
    """An open pull request's notes as the changelog would list them, with no fixes. Empty if it would list none."""
    if not context.status.has_note:
        return ""
    entries = own_entries(context)
    if entries and parent_numbers(context.pull):
        # The changelog credits the parents' authors, and a review does not read the parents of a backport with a note.
        entries = [replace(entry, authors=()) for entry in entries]
    entries = entries or [
        entry
        for parent in context.inherited
        for entry in entries_in(parent.note or "", replace(context.pull, author=parent.author), context.config)
    ]
    return "\n".join(map(form_of(context.config.changelog).line, entries[:MOST_NOTES]))
