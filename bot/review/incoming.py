"""The commands in a comment or a click as they arrive, and which of them have been answered."""

from collections.abc import Iterable
from dataclasses import replace

from bot.commands.request import CommandRequest, Invocation
from bot.commands.table import COMMANDS
from bot.commands.typos import commands_in
from bot.model.actions import Post
from bot.model.ledger import Ledger
from bot.model.tasks import Button, Comment
from bot.review import marks

_KEYS_KEPT = 500


def request_of(task: Comment | Button) -> CommandRequest:
    if isinstance(task, Comment):
        return CommandRequest(f"comment:{task.comment_id}", commands_in(task.text), task.sender, task.comment_id, task)
    clicked = (Invocation(each.name) for each in COMMANDS if each.button and each.button.identifier == task.identifier)
    return CommandRequest(
        f"click:{task.key}", tuple(clicked), task.sender, clicked_on=marks.read_record(task.check_text)
    )


def is_answered(key: str, ledger: Ledger) -> bool:
    """Tell whether the ledger has this key, spelt as it arrived or as in a reply's mark."""
    return marks.reply(key) in map(marks.reply, ledger.handled)


def with_answered(ledger: Ledger, key: str) -> Ledger:
    return ledger if is_answered(key, ledger) else replace(ledger, handled=(*ledger.handled, key)[-_KEYS_KEPT:])


def with_replies(ledger: Ledger, posts: Iterable[Post]) -> Ledger:
    """Remember what the bot's replies answer: a job that was cut short may have left no other trace."""
    for post in posts:
        if reply := marks.REPLY.match(post.body):
            ledger = with_answered(ledger, reply["key"])
    return ledger
