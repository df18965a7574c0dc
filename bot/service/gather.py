"""Reading all that a decision depends on, into one snapshot."""

from dataclasses import dataclass, field, replace

from bot.change.backports import BACKPORT_DEPTH, MOST_PARENTS, unread_parents
from bot.commands.handlers import silenced
from bot.commands.request import Access
from bot.github.api import Api
from bot.github.auth import AppIdentity
from bot.github.errors import GitHubError, NotFound, RateLimited
from bot.github.posts import read_check, read_posts
from bot.github.pulls import FetchedPull, read_pull, read_role, with_commits, with_files
from bot.habits.past import Past
from bot.history.index import History
from bot.llm.endpoint import ModelEndpoint
from bot.model.actions import Posted
from bot.model.ledger import Ledger, Record
from bot.model.pull import Pull, PullRef, Repo
from bot.model.verdict import Status
from bot.review.incoming import IncomingCommands, is_answered
from bot.review.inline import may_suggest
from bot.review.marks import record_on
from bot.review.parents import may_inherit, with_written_parents
from bot.rules.context import Context
from bot.service.computing import compute
from bot.service.decide import InvalidConfig, Snapshot
from bot.service.drafts import new_model_draft, requested_draft, requested_rewording
from bot.service.repository import config_at, repository_config, repository_template, with_note_files
from bot.settings.config import CONFIG_PATH, Config, matches_any
from bot.settings.parse import ConfigError


@dataclass(frozen=True)
class Reviewer:
    """What the App, the Action or the dry run brings to a review."""

    api: Api
    history: History
    app: AppIdentity | None = None
    """Whose posts count as the bot's own. With None, any bot's do."""
    model: ModelEndpoint | None = None
    config: Config | None = None
    """Takes the place of the repository's own."""
    in_workflow: bool = False
    lacks_history: bool = False
    """The App has not read the changelogs yet, so it will review again once it has."""
    past: Past = field(default_factory=Past)


async def read_snapshot(
    reviewer: Reviewer,
    fetched: FetchedPull,
    ledger: Ledger | None = None,
    incoming: IncomingCommands | None = None,
    *,
    rerun: bool = False,
) -> Snapshot:
    """Read GitHub, and ask the model if one is due. With no stored `ledger`, the check's record stands in for it."""
    api, ref = reviewer.api, fetched.ref
    posted = await _check_and_comments(reviewer, fetched, has_command=incoming is not None)
    if ledger is None:
        record = record_on(posted.check) or Record()
        ledger = Ledger(record, none_by_exemption=record.none_by_exemption)
    if incoming and is_answered(incoming, ledger, posted):
        incoming = None
    try:
        config = await repository_config(api, ref.repo, reviewer.config)
    except ConfigError as error:
        if ledger.record.has_review:
            posted = replace(posted, reviews=await read_posts(api, ref, "reviews", reviewer.app))
        invalid = InvalidConfig(fetched.pull, error, await _mends_config(api, fetched))
        return Snapshot(invalid, posted, ledger, rerun=rerun, in_workflow=reviewer.in_workflow, incoming=incoming)

    known = Context(fetched.pull, config, reviewer.history, past=reviewer.past)
    known = replace(known, ignored=silenced(ledger.record, config), trusts_none_label=not ledger.none_by_exemption)
    context = await read_for_review(api, fetched, known, for_draft=bool(incoming and incoming.wants_draft))
    posted = await _with_reviews(reviewer, ref, posted, context, ledger.record)
    model_draft = None
    if context.status is Status.MISSING and not context.pull.closed:
        model_draft = await new_model_draft(reviewer.model, context, ledger.record.shown)
    snapshot = Snapshot(context, posted, ledger, model_draft, rerun, reviewer.in_workflow)
    return await _with_commands(reviewer, ref.repo, snapshot, context, incoming) if incoming else snapshot


async def read_for_review(api: Api, fetched: FetchedPull, known: Context, *, for_draft: bool = False) -> Context:
    """Add what the rules and the drafter look at: the files, the template, the parents and, for a draft, commits."""
    repo = fetched.ref.repo
    pull = await with_note_files(api, repo, await with_files(api, fetched), known.config)
    context = replace(known, pull=pull, template=await repository_template(api, repo))
    context = await _parsed(replace(context, config_problem=await _proposed_config_problem(api, repo, pull)))
    ancestors = await _ancestors(api, repo, context)
    if ancestors:
        texts = "".join(parent.body for parent in ancestors.values() if parent)
        context = await _parsed(await compute(texts, with_written_parents, context, ancestors))
    if for_draft or context.status is Status.MISSING:
        context = await _parsed(replace(context, pull=await with_commits(api, fetched, pull)))
    return context


async def _parsed(context: Context) -> Context:
    """Have the notes found on another thread. The context keeps them."""
    await compute(context.pull.body, lambda: context.status)
    return context


def _changes_config(pull: Pull) -> bool:
    return any(file.filename == CONFIG_PATH for file in pull.files)


async def _mends_config(api: Api, fetched: FetchedPull) -> bool:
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
        heirs = [it.pull for it in generation if may_inherit(it)]
        numbers = await compute("".join(heir.body for heir in heirs), unread_parents, heirs, found)
        generation = []
        for number in numbers[: MOST_PARENTS - len(found)]:
            try:
                parent = (await read_pull(api, PullRef(repo, number))).pull
            except NotFound:
                found[number] = None
            else:
                found[number] = parent
                generation.append(await _parsed(Context(parent, context.config)))
    return found


async def _check_and_comments(reviewer: Reviewer, fetched: FetchedPull, *, has_command: bool) -> Posted:
    api, ref = reviewer.api, fetched.ref
    posted = Posted()
    if not reviewer.in_workflow:
        posted = await read_check(api, ref.repo, fetched.pull.head_sha, str(ref.number), reviewer.app)
    # The check is always written first, so before it there is no fresh comment for the count to lag behind.
    if fetched.has_comments or has_command or posted.check:
        posted = replace(posted, comments=await read_posts(api, ref, "comments", reviewer.app))
    return posted


async def _with_reviews(reviewer: Reviewer, ref: PullRef, posted: Posted, context: Context, record: Record) -> Posted:
    if context.config.feedback == "review" or record.has_review:
        posted = replace(posted, reviews=await read_posts(reviewer.api, ref, "reviews", reviewer.app))
    if may_suggest(context):
        posted = replace(posted, inline=await read_posts(reviewer.api, ref, "inline", reviewer.app))
    return posted


async def _with_commands(
    reviewer: Reviewer, repo: Repo, snapshot: Snapshot, context: Context, incoming: IncomingCommands
) -> Snapshot:
    """Add the commands, their sender's access, and the drafts that they ask for."""
    access = await _access(reviewer.api, repo, context, incoming)
    last = snapshot.model_draft or (record_on(snapshot.posted.check) or snapshot.ledger.record).shown
    proposal = rewording = None
    if access >= Access.EDITOR and incoming.uses("/release-note draft"):
        proposal = await requested_draft(reviewer.model, context, last)
    if access >= Access.EDITOR and incoming.uses("/release-note rewrite"):
        rewording = await requested_rewording(reviewer.model, context, last)
    return replace(snapshot, incoming=incoming, access=access, proposal=proposal, rewording=rewording)


async def _access(api: Api, repo: Repo, context: Context, incoming: IncomingCommands) -> Access:
    """Find out what the sender may do. GitHub is asked only where its answer can matter."""
    pull, admitted = context.pull, context.config.commands
    sender = incoming.sender_on(pull)
    is_editor = incoming.is_by_author(pull) or matches_any(sender.login, admitted.users)
    if is_editor and not incoming.uses("/release-note ignore", "/release-note approve"):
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
