"""Saves a draft release. It never publishes one, and so never makes a tag."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.github.bulk import Bulk, repo_path
from bot.github.bulk_shapes import ReleaseShape
from bot.github.errors import Forbidden, Unavailable
from bot.model.errors import UserError
from bot.model.pull import Repo

BODY_CHARACTERS = 125_000


class Draft(NamedTuple):
    """Its fields are GitHub's."""

    tag_name: str
    name: str
    body: str
    target_commitish: str


def save_draft(
    bulk: Bulk, repo: Repo, tag: str, is_ours: Callable[[Draft], bool], updated: Callable[[Draft | None], Draft]
) -> str:
    """Create the draft for a tag, or update the first one that `is_ours`. Give its URL."""
    path = repo_path(repo, "releases")

    def ours() -> list[Any]:
        # Only the list shows drafts: asking for a release by its tag finds published ones alone.
        listed = bulk.items(path, shape=ReleaseShape)
        return [each for each in listed if (is_ours(_draft(each)) if each["draft"] else each["tag_name"] == tag)]

    try:
        if not (found := ours()):
            made = bulk.write("POST", path, {**_data(updated(None)), "draft": True}, ReleaseShape)
            # Of two runs that made a draft at once, the later one takes its own away.
            if not (found := [each for each in ours() if each["id"] < made["id"]]):
                return str(made["html_url"])
            bulk.write("DELETE", f"{path}/{made['id']}", {})
        first = min(found, key=lambda each: (each["draft"], each["tag_name"] != tag, each["id"]))
        release = bulk.get(f"{path}/{first['id']}", shape=ReleaseShape)
        if not release["draft"]:
            raise UserError(f"The release {release['tag_name']} is already published, so it is left as it is.")
        data = _data(updated(_draft(release)))
        if any(release.get(key) != value for key, value in data.items()):
            release = bulk.write("PATCH", f"{path}/{release['id']}", data, ReleaseShape)
        return str(release["html_url"])
    except Forbidden as error:
        raise UserError(f"{error} A draft release needs a token with `contents: write`.") from None
    except Unavailable as error:
        raise Unavailable(f"{error} The draft may have been saved; running this again is safe.", error.status) from None


def _draft(release: Any) -> Draft:
    return Draft(*(str(release.get(key) or "") for key in Draft._fields))


def _data(draft: Draft) -> dict[str, str]:
    if len(draft.body) > BODY_CHARACTERS:
        raise UserError(f"The notes have {len(draft.body):,} characters; a GitHub Release holds {BODY_CHARACTERS:,}.")
    return {key: value for key, value in draft._asdict().items() if value}
