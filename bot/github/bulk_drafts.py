"""Draft GitHub Releases."""

from typing import Any

from bot.github.bulk import Bulk, repo_path
from bot.github.errors import Unavailable
from bot.model.errors import UserError
from bot.model.pull import Repo

BODY_CHARACTERS = 125_000


def save_draft(bulk: Bulk, repo: Repo, tag: str, body: str, target: str | None) -> str:
    """Create or update the draft release for a tag, and give its URL."""
    if len(body) > BODY_CHARACTERS:
        raise UserError(f"The notes have {len(body):,} characters; a GitHub Release holds {BODY_CHARACTERS:,}.")
    # Only the list shows drafts: asking for a release by its tag finds published ones alone.
    releases = [_draft(each) for each in bulk.items(repo_path(repo, "releases")) if each["tag_name"] == tag]
    data = {"tag_name": tag, "body": body} | ({"target_commitish": target} if target else {})
    try:
        if not releases:
            return str(
                bulk.write("POST", repo_path(repo, "releases"), {**data, "name": tag, "draft": True})["html_url"]
            )
        path = repo_path(repo, "releases", releases[0]["id"])
        release = _draft(bulk.get(path))
        if any(release[key] != value for key, value in data.items()):
            release = bulk.write("PATCH", path, data)
        return str(release["html_url"])
    except Unavailable as error:
        raise Unavailable(f"{error} The draft may have been saved; running this again is safe.", error.status) from None


def _draft(release: Any) -> Any:
    if not release["draft"]:
        raise UserError(f"The release {release['tag_name']} is already published, so it is left as it is.")
    return release
