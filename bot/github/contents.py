"""Reading a repository's files."""

from contextlib import suppress

from bot.github.api import Api
from bot.github.errors import NotFound
from bot.github.pulls import REPO, repo_vars
from bot.model.limits import BODY_BYTES
from bot.model.pull import Repo
from bot.settings.config import TEMPLATE_FOLDERS, TEMPLATE_NAMES

_CONTENTS = REPO + "/contents/{+path}{?ref}"


async def read_file(api: Api, repo: Repo, path: str, limit: int, ref: str | None = None) -> bytes | None:
    """From the default branch, unless `ref` names another. None only when GitHub says that there is no such file."""
    try:
        return await api.get_raw(_CONTENTS, repo_vars(repo, path=path, ref=ref), limit=limit)
    except NotFound:
        return None


async def read_template(api: Api, repo: Repo) -> bytes | None:
    for folder in TEMPLATE_FOLDERS:
        with suppress(NotFound):
            entries = await api.get(_CONTENTS, repo_vars(repo, path=folder))
            for entry in entries if isinstance(entries, list) else ():
                if entry["type"] == "file" and entry["name"].lower() in TEMPLATE_NAMES:
                    return await read_file(api, repo, entry["path"], BODY_BYTES)
    return None
