"""Reading all that a decision depends on, into one snapshot."""

from dataclasses import field, replace

from bot.change.backports import BACKPORT_DEPTH, MOST_PARENTS, unread_parents
from bot.commands.handlers import silenced
from bot.commands.request import Access, CommandRequest
from bot.commands.sign_off import APPROVE, CANCEL
from bot.commands.table import uses
from bot.github.api import Api
from bot.github.auth import AppIdentity
from bot.github.errors import GitHubError, NotFound, RateLimited
from bot.github.posts import read_check, read_posts
from bot.github.pulls import FetchedPull, read_pull, read_role, with_commits, with_files
from bot.habits.past import Past
from bot.history.index import History
from bot.llm.endpoint import ModelEndpoint
from bot.model.actions import Channel, Posted
from bot.model.ledger import Ledger, Record, ShownDraft
from bot.model.pull import Pull, PullRef, Repo
from bot.model.values import value_class
from bot.model.verdict import Status
from bot.review.incoming import is_answered, with_replies
from bot.review.inline import may_suggest
from bot.review.marks import record_on
from bot.review.parents import may_inherit, with_written_parents
from bot.rules.context import Context
from bot.service.computing import compute
from bot.service.decide import InvalidConfig, Occasion, Snapshot
from bot.service.drafts import new_model_draft, requested_draft, requested_rewording
from bot.service.repository import (
    config_at,
    repository_template,
    with_note_files,
)
from bot.settings.config import CONFIG_PATH, Config, matches_any
from bot.settings.parse import ConfigError

_DRAFT = "/release-note draft"
_REWRITE = "/release-note rewrite"


@value_class
class Reviewer:
    """What the App, the Action or the dry run brings to a review."""

    api: Api
    config: Config | ConfigError
    history: History
    model: ModelEndpoint | None
    app: AppIdentity | None = None
    """Whose posts count as the bot's own. With None, any bot's do."""
    occasion: Occasion = Occasion.EVENT
    lacks_history: bool = False
    """The App has not read the changelogs yet, so it will review again once it has."""
    past: Past = field(default_factory=Past)

    async def read_check(self, fetched: FetchedPull) -> Posted:
        if self.occasion is Occasion.WORKFLOW:
            return Posted()
        return await read_check(self.api, fetched.ref.repo, fetched.pull.head_sha, str(fetched.ref.number), self.app)


async def read_snapshot(
    reviewer: Reviewer, fetched: FetchedPull, ledger: Ledger | None = None, request: CommandRequest | None = None
) -> Snapshot:
    """Read GitHub, and ask the model if one is due. With no stored `ledger`, the check's record stands in for it."""
    api, config, ref = reviewer.api, reviewer.config, fetched.ref
    posted = await reviewer.read_check(fetched)
    record = ledger.record if ledger else record_on(posted.check) or Record()
    ledger = ledger or Ledger(record, none_by_exemption=record.none_by_exemption)
    # The check is always written first, so before it there is no fresh comment for the count to lag behind.
    posts = (
        await read_posts(api, ref, reviewer.app, "comment") if fetched.has_comments or request or posted.check else ()
    )
    ledger = with_replies(ledger, posts)
    if request and is_answered(request.key, ledger):
        request = None

    context: Context | InvalidConfig
    channels: set[Channel] = {"review"} if record.has_review else set()
    model_draft = None
    if isinstance(config, ConfigError):
        context = InvalidConfig(fetched.pull, config, await _mends_config(api, fetched))
    else:
        known = Context(fetched.pull, config, reviewer.history, past=reviewer.past, kept_guess=record.guess)
        known = replace(known, ignored=silenced(record, config), trusts_none_label=not ledger.none_by_exemption)
        for_draft = request is not None and uses(request, _DRAFT, _REWRITE)
        context = await read_for_review(api, fetched, known, for_draft=for_draft)
        if config.feedback == "review":
            channels.add("review")
        if may_suggest(context):
            channels.add("inline")
        if context.status is Status.MISSING and not (context.pull.closed or context.is_unasked):
            model_draft = await new_model_draft(reviewer.model, context, record.shown)
        if request:
            last = model_draft or (record_on(posted.check) or record).shown
            request = await _with_access_and_drafts(request, reviewer, ref.repo, context, last)
    posts += await read_posts(api, ref, reviewer.app, *sorted(channels))
    return Snapshot(context, replace(posted, posts=posts), ledger, reviewer.occasion, model_draft, request)


async def read_for_review(api: Api, fetched: FetchedPull, known: Context, *, for_draft: bool = False) -> Context:
    """Add what the rules and the drafter look at: the files, the template, the parents and, for a draft, commits."""
    repo = fetched.ref.repo
    pull = await with_note_files(api, repo, await with_files(api, fetched), known.config)
    context = replace(known, pull=pull, template=await repository_template(api, repo))
    context = await _with_notes_read(replace(context, config_problem=await _proposed_config_problem(api, repo, pull)))
    ancestors = await _ancestors(api, repo, context)
    if ancestors:
        texts = "".join(parent.body for parent in ancestors.values() if parent)
        context = await _with_notes_read(await compute(texts, with_written_parents, context, ancestors))
    if for_draft or context.status is Status.MISSING:
        context = await _with_notes_read(replace(context, pull=await with_commits(api, fetched, pull)))
    return context


async def _with_notes_read(context: Context) -> Context:
    """Have the notes found on another thread. The context keeps them."""
    await compute(context.pull.body, lambda: context.status)
    return context


def _changes_config(pull: Pull) -> bool:
    return any(file.filename == CONFIG_PATH for file in pull.files)


async def _mends_config(api: Api, fetched: FetchedPull) -> bool:
    """Tell whether the pull request would replace the invalid config with a valid one."""
    if fetched.pull.closed:
        return False
    pull = await with_files(api, fetched)
    return _changes_config(pull) and not await _proposed_config_problem(api, fetched.ref.repo, pull)


async def _proposed_config_problem(api: Api, repo: Repo, pull: Pull) -> str | None:
    """Say what is wrong with the pull request's own copy of the config, which is validated and never obeyed."""
    try:
        if _changes_config(pull):
            await config_at(api, repo, CONFIG_PATH, pull.head_sha)
    except ConfigError as error:
        return str(error)
    return None


async def _ancestors(api: Api, repo: Repo, context: Context) -> dict[int, Pull | None]:
    """Read a backport's parents and theirs, at most MOST_PARENTS in all. None stands for one that does not exist."""
    found: dict[int, Pull | None] = {}
    generation = [context]
    for _ in range(BACKPORT_DEPTH):
        heirs = [member.pull for member in generation if may_inherit(member)]
        numbers = await compute("".join(heir.body for heir in heirs), unread_parents, heirs, found)
        generation = []
        for number in numbers[: MOST_PARENTS - len(found)]:
            try:
                parent = (await read_pull(api, PullRef(repo, number))).pull
            except NotFound:
                found[number] = None
            else:
                found[number] = parent
                generation.append(await _with_notes_read(Context(parent, context.config)))
    return found


async def _with_access_and_drafts(
    request: CommandRequest, reviewer: Reviewer, repo: Repo, context: Context, last: ShownDraft | None
) -> CommandRequest:
    """Add the sender's access, and the drafts that the commands ask for."""
    request = replace(request, access=await _access(reviewer.api, repo, context, request))
    if request.access >= Access.EDITOR and uses(request, _DRAFT):
        request = replace(request, proposal=await requested_draft(reviewer.model, context, last))
    if request.access >= Access.EDITOR and uses(request, _REWRITE):
        request = replace(request, rewording=await requested_rewording(reviewer.model, context, last))
    return request


async def _access(api: Api, repo: Repo, context: Context, request: CommandRequest) -> Access:
    """Find out what the sender may do. GitHub is asked only where its answer can matter."""
    sender, admitted = request.sender, context.config.commands
    is_editor = request.is_by_author(context.pull) or matches_any(sender.login, admitted.users)
    if is_editor and not uses(request, "/release-note ignore", APPROVE, CANCEL):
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
