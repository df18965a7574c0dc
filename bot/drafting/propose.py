"""A proposed note for a pull request that has none."""

from bot.model.verdict import Draft
from bot.rules.context import Context
from bot.rules.engine import fix_text


def propose(context: Context) -> Draft:
    title = context.pull.title.strip()
    if not title:
        return Draft(None, "Say what changes for users.")
    return Draft(fix_text(title, context), "Drafted from the title.")
