"""Reads the default branch's latest commits."""

from dataclasses import replace

from bot.github.api import Api
from bot.github.errors import NotFound, Rejected, TooLarge
from bot.github.pulls import REPO, commit_from, file_from, repo_vars
from bot.model.commit import Commit
from bot.model.pull import ChangedFile, Repo


async def read_commits(api: Api, repo: Repo, most: int, path: str = "", since: str = "") -> list[Commit]:
    """Read one page of them, newest first: all, or those that changed a file or folder since some time."""
    wanted = repo_vars(repo, per_page=most, path=path or None, since=since or None)
    try:
        items = await api.get(REPO + "/commits{?per_page,path,since}", wanted)
    except (NotFound, Rejected):  # The repository is empty.
        return []
    return [replace(commit_from(item), author=item["commit"]["author"]["name"]) for item in items]


async def read_changed_files(api: Api, repo: Repo, sha: str) -> list[ChangedFile]:
    """Read the first page of a commit's files."""
    try:
        commit = await api.get(REPO + "/commits/{sha}", repo_vars(repo, sha=sha))
    except (NotFound, Rejected, TooLarge):
        return []
    return list(map(file_from, commit.get("files", ())))
