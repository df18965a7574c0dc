"""The commands in a comment or a click, as they arrive, and the reply to them."""

from dataclasses import dataclass

from bot.commands.request import Invocation, parse_commands
from bot.commands.run import addressed_to_us
from bot.commands.table import BY_NAME, clicked
from bot.model.actions import Action, Posted, Reply
from bot.model.ledger import Ledger, Record
from bot.model.limits import GITHUB_CHECK_BYTES
from bot.model.pull import Pull, User
from bot.model.tasks import Button, Comment
from bot.review import marks
from bot.text.escape import fitted, sentence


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

    def sender_on(self, pull: Pull) -> User:
        return self.sender or User(pull.author, pull.author_id)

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
            f"comment:{task.comment_id}", commands_in(task.text), task.sender, task.comment_id, task.seen_body
        )
    return IncomingCommands(
        f"click:{task.key}", clicked(task.identifier), task.sender, seen_record=marks.read_record(task.check_text)
    )


def is_answered(incoming: IncomingCommands, ledger: Ledger, posted: Posted) -> bool:
    """Whether an earlier run finished these commands. One that was cut short after its reply left only that."""
    return incoming.key in ledger.handled or any(
        it.body.startswith(marks.reply(incoming.key)) for it in posted.comments
    )


def reply_to(incoming: IncomingCommands, parts: list[str]) -> Reply:
    return Reply(fitted([marks.reply(incoming.key), *parts], GITHUB_CHECK_BYTES))


def plan_for_rejected_edit(incoming: IncomingCommands, reason: str) -> tuple[Action, ...]:
    return (reply_to(incoming, [sentence(f"The description was not changed. {reason}")]),)
