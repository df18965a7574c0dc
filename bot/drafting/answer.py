"""A model's answer, which is untrusted until it has passed every test here."""

from bot.model.verdict import Draft
from bot.rules.context import Context
from bot.rules.engine import fix_text


class Unusable(Exception):
    """Says why, without quoting the answer."""


def accepted(answer: str, context: Context, basis: Draft, rewording: bool) -> Draft:
    if not answer.strip():
        raise Unusable("it is empty")
    return Draft(fix_text(answer.strip(), context), "", basis.type, by_model=True)
