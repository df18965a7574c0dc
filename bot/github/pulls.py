"""Reading pull requests, and who may do what in their repository."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.github.api import Api
from bot.github.errors import Rejected
from bot.model.commit import Commit
from bot.model.limits import GITHUB_COMMITS, GITHUB_FILES
from bot.model.pull import ChangedFile, Pull, PullRef, Repo
from bot.model.values import value_class

REPO = "/repos/{owner}/{repo}"
PULL = REPO + "/pulls/{number}"
_PAGE_SIZE = 100

_PATCH_CHARACTERS = 4_000_000
_MESSAGE_CHARACTERS = 4_000


@value_class
class FetchedPull:
    """A pull request as one request gives it, before its files and commits are read."""

    ref: PullRef
    """With the repository's present name."""
    pull: Pull
    file_count: int
    commit_count: int
    has_comments: bool


def repo_vars(repo: Repo, **more: Any) -> dict[str, Any]:
    return {"owner": repo.owner, "repo": repo.name, **more}


def pull_vars(ref: PullRef, **more: Any) -> dict[str, Any]:
    return repo_vars(ref.repo, number=ref.number, **more)


def repo_from(data: Any) -> Repo:
    """Convert GitHub's JSON for a repository."""
    return Repo(data["owner"]["login"], data["name"], data["id"])


def pull_from(data: Any) -> Pull:
    """Convert GitHub's JSON for one pull request, alone or in a list."""
    user = data.get("user") or {}
    return Pull(
        body=data.get("body") or "",
        number=data["number"],
        title=data["title"],
        labels=tuple(label["name"] for label in data["labels"]),
        author=user.get("login", ""),
        author_id=user.get("id", 0),
        base=data["base"]["ref"],
        head_sha=data["head"]["sha"],
        head_ref=data["head"].get("ref") or "",
        head_url=(data["head"].get("repo") or {}).get("html_url") or "",
        url=data.get("html_url", ""),
        updated_at=data.get("updated_at", ""),
        draft=bool(data.get("draft")),
        closed=data["state"] == "closed",
        merged=bool(data.get("merged") or data.get("merged_at")),
    )


def file_from(data: Any) -> ChangedFile:
    """Convert GitHub's JSON for a changed file."""
    return ChangedFile(
        data["filename"], data["status"], data.get("patch"), previous_filename=data.get("previous_filename")
    )


def commit_from(data: Any) -> Commit:
    """Convert GitHub's JSON for a commit."""
    parents = tuple(parent["sha"] for parent in data["parents"])
    return Commit(data["sha"], data["commit"]["message"], parents, data["commit"]["committer"]["date"])


async def read_pull(api: Api, ref: PullRef, *, fresh: bool = False) -> FetchedPull:
    data = await api.get(PULL, pull_vars(ref), fresh=fresh)
    ref = PullRef(repo_from(data["base"]["repo"]), ref.number)
    return FetchedPull(
        ref, pull_from(data), data.get("changed_files", 0), data.get("commits", 0), data.get("comments") != 0
    )


async def open_pulls_since(api: Api, repo: Repo, since: float) -> dict[int, Pull]:
    """List the open pull requests that were updated at that time or later, by number, newest first."""
    found = {}
    async for item in api.iterate(REPO + "/pulls?state=open&sort=updated&direction=desc", repo_vars(repo)):
        if datetime.fromisoformat(item["updated_at"]).timestamp() < since:
            break
        found[item["number"]] = pull_from(item)
    return found


async def with_files(api: Api, fetched: FetchedPull) -> Pull:
    """Read the changed files into the pull request. Past a total size, patches are left out."""
    files: list[ChangedFile] = []
    room = _PATCH_CHARACTERS
    cut_short = {"files"} if fetched.file_count > GITHUB_FILES else set()
    try:
        async for item in api.iterate(PULL + "/files", pull_vars(fetched.ref)):
            if len(item.get("patch") or "") > room:
                item["patch"] = None
                cut_short.add("patches")
            files.append(file_from(item))
            room -= len(files[-1].patch or "")
            if len(files) == GITHUB_FILES:
                break
    except Rejected as error:
        # GitHub answers 422 when the diff takes it too long to make.
        if error.status != 422:
            raise
        files, cut_short = [], {"diff"}
    return replace(fetched.pull, files=tuple(files), cut_short=tuple(sorted(cut_short)))


async def with_commits(api: Api, fetched: FetchedPull, pull: Pull) -> Pull:
    items = api.iterate(PULL + "/commits", pull_vars(fetched.ref))
    messages = tuple([item["commit"]["message"][:_MESSAGE_CHARACTERS] async for item in items])
    cut = ("commits",) if fetched.commit_count > GITHUB_COMMITS else ()
    return replace(pull, commits=messages, cut_short=pull.cut_short + cut)


async def read_role(api: Api, repo: Repo, login: str) -> str:
    """Read a user's role in the repository: "write", "triage" or "read"."""
    data = await api.get(REPO + "/collaborators/{login}/permission", repo_vars(repo, login=login), fresh=True)
    if data.get("permission") in ("admin", "maintain", "write"):
        return "write"
    triage = data.get("role_name") == "triage" or ((data.get("user") or {}).get("permissions") or {}).get("triage")
    return "triage" if triage else "read"


async def latest_merged(api: Api, repo: Repo, pages: int) -> AsyncIterator[tuple[Pull, str]]:
    """Yield each of the last updated that was merged into the default branch, without its files, and when."""
    url = REPO + "/pulls?state=closed&sort=updated&direction=desc&per_page={size}&page={page}"
    for page in range(1, pages + 1):
        items = await api.get(url, repo_vars(repo, size=_PAGE_SIZE, page=page))
        for item in items:
            if item.get("merged_at") and item["base"]["ref"] == item["base"]["repo"].get("default_branch"):
                yield pull_from(item), item["merged_at"]
        if len(items) < _PAGE_SIZE:
            return


async def with_first_files(api: Api, repo: Repo, pull: Pull) -> Pull:
    """Read one page of the changed files into the pull request."""
    items = await api.get(PULL + "/files?per_page={size}", repo_vars(repo, number=pull.number, size=_PAGE_SIZE))
    return replace(pull, files=tuple(map(file_from, items)))
