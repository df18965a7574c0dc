"""The commands in a comment or a click, as they arrive."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.commands.request import Invocation, parse_commands
from bot.commands.run import addressed_to_us
from bot.commands.table import BY_NAME, clicked
from bot.model.actions import Action, DeleteComment, Posted
from bot.model.ledger import Ledger, Record
from bot.model.pull import Pull, User
from bot.model.tasks import Button, Comment
from bot.review import marks

_KEYS_KEPT = 500


@dataclass(frozen=True, slots=True)
class IncomingCommands:
    """One comment or click. Its `key` is unique, so that it is answered once."""

    key: str
    invocations: tuple[Invocation, ...]
    sender: User | None
    """None stands for the author, in a dry run."""
    comment_id: int | None = None
    seen_body: str | None = None
    seen_record: Record | None = None
    seen_title: str | None = None
    seen_at: str = ""

    def sender_on(self, pull: Pull) -> User:
        return self.sender or User(pull.author, pull.author_id)

    def is_by_author(self, pull: Pull) -> bool:
        sender = self.sender_on(pull)
        return sender.id == pull.author_id if sender.id else sender.login.casefold() == pull.author.casefold()

    def uses(self, *names: str) -> bool:
        return any(it.name in BY_NAME and BY_NAME[it.name].name in names for it in self.invocations)

    @property
    def wants_draft(self) -> bool:
        return self.uses("/release-note draft", "/release-note rewrite")


def commands_in(comment: str) -> tuple[Invocation, ...]:
    return addressed_to_us(parse_commands(comment))


def commands_of(task: Comment | Button) -> IncomingCommands:
    if isinstance(task, Comment):
        return IncomingCommands(
            f"comment:{task.comment_id}",
            commands_in(task.text),
            task.sender,
            task.comment_id,
            task.seen_body,
            seen_title=task.seen_title,
            seen_at=task.seen_at,
        )
    return IncomingCommands(
        f"click:{task.key}", clicked(task.identifier), task.sender, seen_record=marks.read_record(task.check_text)
    )


def is_answered(incoming: IncomingCommands, ledger: Ledger, posted: Posted) -> bool:
    """Whether an earlier run finished these commands. One that was cut short after its reply left only that."""
    mark = marks.reply(incoming.key)
    return mark in map(marks.reply, ledger.handled) or any(it.body.startswith(mark) for it in posted.comments)


def with_answered(ledger: Ledger, key: str) -> Ledger:
    """Remember a key, whether it is spelt as it arrived or as in a reply's mark."""
    if marks.reply(key) in map(marks.reply, ledger.handled):
        return ledger
    return replace(ledger, handled=(*ledger.handled, key)[-_KEYS_KEPT:])


def with_deleted_replies(ledger: Ledger, posted: Posted, actions: Sequence[Action]) -> Ledger:
    """Remember what the plan's deleted replies answered: a job that was cut short may have left no other trace."""
    for post in posted.comments:
        if marks.is_reply(post.body) and DeleteComment(post.id) in actions:
            ledger = with_answered(ledger, marks.key_in(post.body))
    return ledger
