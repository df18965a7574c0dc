"""Reading a repository's latest merged pull requests, in a bounded number of requests."""

from collections.abc import AsyncIterator
from dataclasses import replace

from bot.github.api import Api
from bot.github.pulls import PULL, REPO, pull_from, repo_vars
from bot.model.past import MergedChange
from bot.model.pull import ChangedFile, Pull, Repo

_PAGE_SIZE = 100


async def latest_merged(api: Api, repo: Repo, pages: int) -> AsyncIterator[MergedChange]:
    """Those merged into the default branch, among the closed ones that were last updated. They have no files yet."""
    url = REPO + "/pulls?state=closed&sort=updated&direction=desc&per_page={size}&page={page}"
    for page in range(1, pages + 1):
        items = await api.get(url, repo_vars(repo, size=_PAGE_SIZE, page=page))
        for item in items:
            if item.get("merged_at") and item["base"]["ref"] == item["base"]["repo"].get("default_branch"):
                yield MergedChange(pull_from(item), date=item["merged_at"])
        if len(items) < _PAGE_SIZE:
            return


async def with_first_files(api: Api, repo: Repo, pull: Pull) -> Pull:
    """Read one page of the changed files into the pull request."""
    items = await api.get(PULL + "/files?per_page={size}", repo_vars(repo, number=pull.number, size=_PAGE_SIZE))
    return replace(pull, files=tuple(ChangedFile(it["filename"], it["status"], it.get("patch")) for it in items))
