"""What a model is told about a pull request."""

from bot.model.verdict import Draft
from bot.rules.context import Context

Message = dict[str, str]


def drafting_prompt(context: Context, builtin: Draft) -> list[Message]:
    return [{"role": "user", "content": f"Write a release note for: {context.pull.title}\nFirst draft: {builtin.text}"}]


def rewording_prompt(context: Context) -> list[Message]:
    return [{"role": "user", "content": f"Reword this release note: {context.reading.note}"}]
