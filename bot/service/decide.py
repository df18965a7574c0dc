"""Read, review, plan: the one way through, for the App, the Action and the dry run."""

from dataclasses import dataclass, replace

from bot.commands.handlers import silenced
from bot.commands.request import CommandRun
from bot.commands.run import run_request
from bot.github.api import Api
from bot.github.auth import AppIdentity
from bot.github.posts import read_check
from bot.github.pulls import Fetched, with_files
from bot.history.index import History
from bot.llm.endpoint import ModelEndpoint
from bot.model.actions import Action, EditBody, Present, React, Reply
from bot.model.ledger import Ledger, Record
from bot.model.limits import GITHUB_CHECK_BYTES
from bot.model.verdict import Status
from bot.release.preview import published_lines
from bot.review import marks
from bot.review.case import Case
from bot.review.messages import config_check
from bot.review.plan import check_actions, label_state, plan
from bot.review.verdict import review
from bot.rules.context import Context
from bot.service.commands import Ask, make_request
from bot.service.drafts import draft_to_show
from bot.service.gather import changes_config, gather_context, proposed_config_problem, with_comments, with_reviews
from bot.service.repository import repository_config
from bot.settings.config import Config
from bot.settings.parse import ConfigError
from bot.text.escape import fitted


@dataclass(frozen=True)
class Reviewer:
    """Who is looking, and with what."""

    api: Api
    history: History
    app: AppIdentity | None = None
    model: ModelEndpoint | None = None
    config: Config | None = None
    """Takes the place of the repository's own."""
    in_workflow: bool = False
    """A workflow has no check run of its own, and hears no commands."""


@dataclass(frozen=True)
class Decision:
    actions: tuple[Action, ...]
    ledger: Ledger
    case: Case | None = None
    config_error: ConfigError | None = None
    """Set, in place of `case`, when the repository's config is invalid."""


async def decide(
    reviewer: Reviewer, fetched: Fetched, ledger: Ledger | None = None, ask: Ask | None = None, *, rerun: bool = False
) -> Decision:
    api, app, ref, pull = reviewer.api, reviewer.app, fetched.ref, fetched.pull
    present = Present()
    if not reviewer.in_workflow:
        present = await read_check(api, ref.repo, pull.head_sha, str(ref.number), app)
    present = await with_comments(api, replace(fetched, has_comments=True) if ask else fetched, app, present)
    on_show = marks.read_record(present.check.text) if present.check else None
    ledger = ledger or Ledger(on_show or Record())
    if ask and (ask.key in ledger.handled or any(it.body.startswith(marks.reply(ask.key)) for it in present.comments)):
        ask = None
    try:
        config = reviewer.config or await repository_config(api, ref.repo)
    except ConfigError as error:
        return Decision(await _on_invalid_config(api, fetched, present, error, ask, rerun), ledger, config_error=error)

    context = await gather_context(api, fetched, config, reviewer.history, for_draft=bool(ask and ask.wants_draft))
    context = _remembering(context, ledger)
    present = await with_reviews(api, ref, app, present, context, ledger.record)
    case = await _case(reviewer, context, ledger.record)
    edit: tuple[Action, ...] = ()
    answer: tuple[Action, ...] = ()
    # A closed pull request is left alone, except that the review follows a command that changes it.
    follows = not pull.closed
    if ask:
        showing = on_show or (ledger.record if ledger.record.note else case.record)
        request = await make_request(api, reviewer.model, ref.repo, ask, context, showing)
        progress = run_request(request, context, case.record)
        case = await _case(reviewer, progress.context, progress.record)
        body = progress.context.pull.body
        edit, answer = (EditBody(pull.body, body),) * (body != pull.body), _answer(ask, progress)
        rerun |= progress.rerun
        follows |= progress.changes_review
    if rerun:
        case = replace(case, record=replace(case.record, labels_paused=""))
    actions = (*edit, *(plan(case, present, rerun=rerun) if follows or rerun else ()), *answer)
    return Decision(actions, _carried_on(ledger, case), case)


async def _case(reviewer: Reviewer, context: Context, record: Record) -> Case:
    verdict = review(context)
    shown = await draft_to_show(None if context.pull.closed else reviewer.model, context, verdict, record.shown)
    still_paused = record.labels_paused == label_state(context.reading.digest, context.pull)
    record = replace(
        record,
        note=context.reading.digest,
        shown=shown,
        has_review=record.has_review or context.config.feedback == "review",
        labels_paused=record.labels_paused if still_paused else "",
    )
    if verdict.draft and shown:
        verdict = replace(verdict, draft=shown.draft)
    return Case(context, verdict, record, published_lines(context), takes_commands=not reviewer.in_workflow)


def _remembering(context: Context, ledger: Ledger) -> Context:
    ignored = silenced(ledger.record, context.config)
    return replace(context, ignored=ignored, trusts_none_label=not ledger.none_by_exemption)


def _carried_on(ledger: Ledger, case: Case) -> Ledger:
    context = case.context
    has_label = context.pull.has_label(context.config.labels.none)
    newly = context.exemption is not None and context.status is Status.NONE and not has_label
    return replace(ledger, record=case.record, none_by_exemption=newly or (ledger.none_by_exemption and has_label))


def _answer(ask: Ask, progress: CommandRun) -> tuple[Action, ...]:
    """The reply comes last: its mark says that the whole request is done."""
    actions: list[Action] = []
    if progress.succeeded and ask.comment_id is not None:
        actions.append(React(ask.comment_id, "+1"))
    if said := list(dict.fromkeys(progress.refusals + progress.answers)):
        actions.append(reply_to(ask, said))
    return tuple(actions)


def reply_to(ask: Ask, parts: list[str]) -> Reply:
    return Reply(fitted([marks.reply(ask.key), *parts], GITHUB_CHECK_BYTES))


async def _on_invalid_config(
    api: Api, fetched: Fetched, present: Present, error: ConfigError, ask: Ask | None, rerun: bool
) -> tuple[Action, ...]:
    refusal = (
        (reply_to(ask, ["Nothing was done, because this repository's relnote config is invalid."]),) if ask else ()
    )
    if fetched.pull.closed:
        return refusal
    pull = await with_files(api, fetched)
    mended = changes_config(pull) and not await proposed_config_problem(api, fetched.ref.repo, pull)
    return (*check_actions(pull, config_check(error, mended), present, rerun=rerun), *refusal)
