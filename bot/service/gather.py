"""All the reads that come before a review."""

from dataclasses import replace

from bot.change.backports import MOST_PARENTS, parent_numbers
from bot.github.api import Api
from bot.github.auth import AppIdentity
from bot.github.errors import NotFound
from bot.github.posts import read_posts
from bot.github.pulls import Fetched, read_pull, with_commits, with_files
from bot.history.index import History
from bot.model.actions import Present
from bot.model.ledger import Record
from bot.model.pull import Pull, PullRef, Repo
from bot.model.verdict import Parent, Status
from bot.review.inline import changed_changelogs
from bot.rules.context import Context
from bot.service.repository import config_at, repository_template
from bot.settings.config import CONFIG_PATH, Config
from bot.settings.parse import ConfigError

_BACKPORT_DEPTH = 3


async def gather_context(
    api: Api, fetched: Fetched, config: Config, history: History, *, for_draft: bool = False
) -> Context:
    repo, pull = fetched.ref.repo, await with_files(api, fetched)
    context = Context(pull, config, history, await repository_template(api, repo))
    context = replace(
        context,
        parents=await _parents(api, repo, context, _BACKPORT_DEPTH, {}),
        config_problem=await proposed_config_problem(api, repo, pull),
    )
    if for_draft or context.status is Status.MISSING:
        context = replace(context, pull=await with_commits(api, fetched, pull))
    return context


def changes_config(pull: Pull) -> bool:
    return any(file.filename == CONFIG_PATH for file in pull.files)


async def proposed_config_problem(api: Api, repo: Repo, pull: Pull) -> str | None:
    """The pull request's own copy of the config is validated, and never obeyed."""
    try:
        if changes_config(pull):
            await config_at(api, repo, CONFIG_PATH, pull.head_sha)
    except ConfigError as error:
        return str(error)
    return None


async def _parents(api: Api, repo: Repo, context: Context, depth: int, known: dict[int, Parent]) -> tuple[Parent, ...]:
    """A parent can be a backport itself. One that is past a limit, or cannot be found, counts as having no note."""
    if not depth or not context.is_blank or context.exemption:
        return ()
    numbers = parent_numbers(context.pull)
    for number in numbers:
        if number in known or len(known) >= MOST_PARENTS:
            continue
        known[number] = Parent(number, Status.MISSING)
        try:
            parent = Context((await read_pull(api, PullRef(repo, number))).pull, context.config)
        except NotFound:
            continue
        parent = replace(parent, parents=await _parents(api, repo, parent, depth - 1, known))
        note = parent.reading.note or "\n\n".join(it.note or "" for it in parent.inherited)
        known[number] = Parent(number, parent.status, note if parent.status.has_note else None, parent.pull.author)
    return tuple(known.get(number) or Parent(number, Status.MISSING) for number in numbers)


async def with_comments(api: Api, fetched: Fetched, app: AppIdentity | None, present: Present) -> Present:
    # The check is always written first, so before it there is no fresh comment for the count to lag behind.
    if not fetched.has_comments and not present.check:
        return present
    return replace(present, comments=await read_posts(api, fetched.ref, "comments", app))


async def with_reviews(
    api: Api, ref: PullRef, app: AppIdentity | None, present: Present, context: Context, record: Record
) -> Present:
    if context.config.feedback == "review" or record.has_review:
        present = replace(present, reviews=await read_posts(api, ref, "reviews", app))
    if changed_changelogs(context):
        present = replace(present, inline=await read_posts(api, ref, "inline", app))
    return present
