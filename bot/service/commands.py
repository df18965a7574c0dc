"""From a comment or a click to a request, with the reads that its commands need."""

from dataclasses import dataclass

from bot.commands.request import Access, CommandRequest, Invocation, parse_commands
from bot.commands.run import addressed_to_us
from bot.commands.table import BY_NAME, clicked
from bot.github.api import Api
from bot.github.errors import GitHubError, NotFound, RateLimited
from bot.github.pulls import read_role
from bot.llm.endpoint import ModelEndpoint
from bot.model.ledger import Record
from bot.model.pull import Repo, User
from bot.model.tasks import Button, Comment
from bot.notes.reading import read_notes
from bot.review.marks import read_record
from bot.rules.context import Context
from bot.service.drafts import requested_draft, requested_rewording
from bot.settings.config import matches_any


@dataclass(frozen=True, slots=True)
class Ask:
    key: str
    invocations: tuple[Invocation, ...]
    sender: User | None
    """None stands for the author, in a dry run."""
    comment_id: int | None = None
    seen_body: str | None = None
    seen_record: Record | None = None

    def uses(self, *names: str) -> bool:
        return any(it.name in BY_NAME and BY_NAME[it.name].name in names for it in self.invocations)

    @property
    def wants_draft(self) -> bool:
        return self.uses("/release-note draft", "/release-note rewrite")


def commands_in(comment: str) -> tuple[Invocation, ...]:
    return addressed_to_us(parse_commands(comment))


def ask_of(task: Comment | Button) -> Ask:
    if isinstance(task, Comment):
        return Ask(f"comment:{task.comment_id}", commands_in(task.text), task.sender, task.comment_id, task.seen_body)
    return Ask(f"click:{task.key}", clicked(task.identifier), task.sender, seen_record=read_record(task.check_text))


async def make_request(
    api: Api, model: ModelEndpoint | None, repo: Repo, ask: Ask, context: Context, on_show: Record
) -> CommandRequest:
    """`on_show` is what the review showed when this job began."""
    sender = ask.sender or User(context.pull.author, context.pull.author_id)
    access = await _access(api, repo, sender, context, ask)
    seen = ask.seen_record or on_show
    if ask.seen_body is not None:
        seen_note = read_notes(ask.seen_body, context.config.dialect).digest
    else:
        seen_note = ask.seen_record.note if ask.seen_record else context.reading.digest
    # A draft stands for the note that it was shown beside, and no other.
    seen_draft = seen.shown if seen.note == seen_note else None
    proposal = rewording = None
    if access >= Access.EDITOR and ask.uses("/release-note draft"):
        proposal = await requested_draft(model, context, on_show.shown)
    if access >= Access.EDITOR and ask.uses("/release-note rewrite"):
        rewording = await requested_rewording(model, context, on_show.shown)
    return CommandRequest(ask.key, sender.login, access, ask.invocations, seen_note, seen_draft, proposal, rewording)


async def _access(api: Api, repo: Repo, sender: User, context: Context, ask: Ask) -> Access:
    pull, admitted = context.pull, context.config.commands
    is_author = sender.id == pull.author_id if sender.id else sender.login.casefold() == pull.author.casefold()
    is_editor = is_author or matches_any(sender.login, admitted.users)
    if is_editor and not ask.uses("/release-note ignore"):
        return Access.EDITOR
    try:
        role = await read_role(api, repo, sender.login)
    except RateLimited:
        raise  # Not an answer yet: the job waits and asks again.
    except NotFound:
        role = "read"
    except GitHubError:
        return Access.EDITOR if is_editor else Access.UNKNOWN
    if role == "write":
        return Access.WRITER
    return Access.EDITOR if is_editor or (role == "triage" and admitted.triage) else Access.OUTSIDER
