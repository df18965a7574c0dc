"""What the bot has posted on a pull request, and the writes that change it."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, assert_never

from bot.github.api import Api
from bot.github.auth import AppIdentity
from bot.github.errors import EditRejected, Forbidden, GitHubError, NotFound, RateLimited, Rejected
from bot.github.pulls import PULL, REPO, pull_vars, read_pull, repo_vars
from bot.model import actions
from bot.model.actions import Action, Channel, Check, InlineComment, Post, PostCheck, Posted, RefusedWrite, SharedCheck
from bot.model.pull import PullRef, Repo

CHECK_NAME = "release-note"

_MOST_SHARING = 20
_ISSUE = REPO + "/issues/{number}"
_COMMENT = REPO + "/issues/comments/{id}"
_POSTS = {"comment": _COMMENT, "review": PULL + "/reviews/{id}", "inline": REPO + "/pulls/comments/{id}"}
_LISTS = {"comment": _ISSUE + "/comments", "review": PULL + "/reviews", "inline": PULL + "/comments"}


async def read_check(api: Api, repo: Repo, head_sha: str, external_id: str, app: AppIdentity | None) -> Posted:
    """Read the bot's check. Pull requests can share a commit, so each knows its own by `external_id`."""
    url = REPO + "/commits/{sha}/check-runs{?check_name,filter}"
    runs = api.iterate(url, repo_vars(repo, sha=head_sha, check_name=CHECK_NAME, filter="all"), key="check_runs")
    ours = [run async for run in runs if app is None or (run.get("app") or {}).get("id") == app.id]
    latest = {run.get("external_id") or "": run for run in sorted(ours, key=lambda run: run["id"])}
    own = latest.pop(external_id, None)
    numbers = sorted(int(name) for name in latest if _is_number(name)) if _is_number(external_id) else []
    shared = []
    for number in numbers[-_MOST_SHARING:]:
        run = latest[str(number)]
        is_open = await _is_open_at(api, PullRef(repo, number), head_sha)
        shared.append(SharedCheck(number, _check_of(run), own is None or _is_newer(run, own), is_open))
    if own is None:
        return Posted(shared=tuple(shared))
    return Posted(own["id"], _check_of(own), shared=tuple(shared))


def _is_number(external_id: str) -> bool:
    return external_id.isascii() and external_id.isdigit() and not external_id.startswith("0")


def _check_of(run: Any) -> Check:
    title, summary, text = (run["output"].get(key) or "" for key in ("title", "summary", "text"))
    return Check(run.get("conclusion") or "", title, summary, text)


def _is_newer(run: Any, other: Any) -> bool:
    """Tell whether a run was made or completed later. GitHub does not say which decides the run that it shows."""
    return bool(run["id"] > other["id"] or (run.get("completed_at") or "") > (other.get("completed_at") or ""))


async def _is_open_at(api: Api, ref: PullRef, head_sha: str) -> bool:
    try:
        pull = (await read_pull(api, ref)).pull
    except NotFound:
        return False
    return not pull.closed and pull.head_sha == head_sha


def list_check_runs(api: Api, repo: Repo, head_sha: str, app_id: int) -> AsyncIterator[Any]:
    """List an App's latest check runs on a commit, as GitHub's JSON."""
    url = REPO + "/commits/{sha}/check-runs{?app_id}"
    return api.iterate(url, repo_vars(repo, sha=head_sha, app_id=str(app_id)), key="check_runs")


async def read_posts(api: Api, ref: PullRef, app: AppIdentity | None, *channels: Channel) -> tuple[Post, ...]:
    """Read the App's marked posts. A dry run does not know the App, and takes any bot's."""
    posts = []
    for channel in channels:
        async for item in api.iterate(_LISTS[channel], pull_vars(ref)):
            user, body = item.get("user") or {}, item.get("body") or ""
            by_us = user.get("login") == app.login if app else user.get("type") == "Bot"
            if by_us and body.startswith("<!-- relnote:"):
                posts.append(Post(item["id"], body, channel, item["path"] if item.get("line") else None))
    return tuple(posts)


async def comment_ids(api: Api, ref: PullRef) -> list[int]:
    return [item["id"] async for item in api.iterate(_LISTS["comment"], pull_vars(ref))]


async def has_comment(api: Api, ref: PullRef, comment_id: int) -> bool:
    """Tell whether a comment still stands. One replica can lack a new one, so it takes two answers to deny that."""
    try:
        return bool(await api.get(_COMMENT, pull_vars(ref, id=comment_id)))
    except NotFound:
        return comment_id in await comment_ids(api, ref)


@dataclass
class Applied:
    edited_at: str | None = None
    """The new `updated_at`, if the description was edited."""
    refused: list[RefusedWrite] = field(default_factory=list)


async def apply_plan(api: Api, subject: PullRef, plan: Iterable[Action], *, can_retry: bool = True) -> Applied:
    """Make a plan's writes in order, and carry on past those that GitHub refuses.

    A refused edit raises at once, as the rest of the plan describes the edited note. A refused check raises at the end.
    A failure that may pass raises too, if the caller `can_retry`. Otherwise it counts as a refusal.
    """
    applied, check_error = Applied(), None
    for action in plan:
        try:
            applied.edited_at = await _write(api, subject, action) or applied.edited_at
        except GitHubError as error:
            if isinstance(error, EditRejected) or (can_retry and not _is_final(error, action)):
                raise
            if isinstance(action, PostCheck):
                check_error = error
            else:
                applied.refused.append(RefusedWrite(action, error.status, str(error)))
            if isinstance(error, RateLimited):
                break
    if check_error:
        raise check_error
    return applied


def _is_final(error: GitHubError, action: Action) -> bool:
    """Tell whether another try would be refused too."""
    if isinstance(error, NotFound):
        # For any other write it means that the post was deleted meanwhile, and the next try plans a new one.
        return isinstance(action, PostCheck | actions.AddLabel)
    return isinstance(error, Forbidden | Rejected)


async def post_check(api: Api, repo: Repo, action: PostCheck) -> None:
    check = action.check
    data = {
        "name": CHECK_NAME,
        "external_id": action.external_id,
        "status": "completed",
        "conclusion": check.conclusion,
        "output": {"title": check.title, "summary": check.summary, "text": check.text},
        "actions": [asdict(button) for button in check.buttons],
    }
    if action.id is None:
        await api.post(REPO + "/check-runs", repo_vars(repo), data | {"head_sha": action.head_sha})
    else:
        await api.patch(REPO + "/check-runs/{id}", repo_vars(repo, id=action.id), data)


async def _edit_pull(api: Api, ref: PullRef, edit: actions.EditPull) -> str:
    fields = {"body": edit.body} if isinstance(edit, actions.EditBody) else {"title": edit.title}
    try:
        reply = await api.patch(PULL, pull_vars(ref), fields)
    except (Forbidden, Rejected) as error:
        raise EditRejected(str(error), error.status) from None
    return str(reply.get("updated_at", ""))


async def _write(api: Api, subject: PullRef, action: Action) -> str | None:
    """Make one write. Returns the new `updated_at` after an edit."""
    here = pull_vars(subject)
    match action:
        case PostCheck():
            await post_check(api, subject.repo, action)
        case actions.AddLabel(name):
            await api.post(_ISSUE + "/labels", here, {"labels": [name]})
        case actions.Reply(body):
            await api.post(_LISTS["comment"], here, {"body": body})
        case actions.PostFeedback():
            await _post_feedback(api, subject, action)
        case actions.PostInline(head_sha, body, comments):
            review = {"commit_id": head_sha, "event": "COMMENT", "body": body, "comments": list(map(_line, comments))}
            await api.post(_LISTS["review"], here, review)
        case actions.EditBody() | actions.EditTitle():
            return await _edit_pull(api, subject, action)
        case actions.RemoveLabel(name):
            with suppress(NotFound):  # Here and below, gone is as good as done.
                await api.delete(_ISSUE + "/labels/{name}", here | {"name": name})
        case actions.DeleteComment(comment_id, channel):
            with suppress(NotFound):
                await api.delete(_POSTS[channel], here | {"id": comment_id})
        case actions.React(comment_id, content):
            with suppress(NotFound):
                await api.post(_COMMENT + "/reactions", here | {"id": comment_id}, {"content": content})
        case _:
            assert_never(action)
    return None


async def _post_feedback(api: Api, ref: PullRef, action: actions.PostFeedback) -> None:
    is_review, data = action.channel == "review", {"body": action.body}
    if action.id is None:
        await api.post(_LISTS[action.channel], pull_vars(ref), data | {"event": "COMMENT"} if is_review else data)
    else:
        edit = api.put if is_review else api.patch
        await edit(_POSTS[action.channel], pull_vars(ref, id=action.id), data)


def _line(comment: InlineComment) -> dict[str, Any]:
    data = {"path": comment.path, "body": comment.body, "line": comment.line, "side": "RIGHT"}
    if comment.first_line != comment.line:
        data |= {"start_line": comment.first_line, "start_side": "RIGHT"}
    return data
