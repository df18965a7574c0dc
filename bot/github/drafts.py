"""Saves a draft release. It never publishes one, and so never makes a tag."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.github.bulk import Bulk
from bot.github.errors import Forbidden, Unavailable
from bot.model.errors import UserError

BODY_CHARACTERS = 125_000


class Draft(NamedTuple):
    """Its fields are GitHub's."""

    tag_name: str
    name: str
    body: str
    target_commitish: str


class _Release(NamedTuple):
    id: int
    is_draft: bool
    url: str
    content: Draft


def save_draft(bulk: Bulk, tag: str, is_ours: Callable[[Draft], bool], updated: Callable[[Draft | None], Draft]) -> str:
    """Create the draft for a tag, or update the first one that `is_ours`. Give its URL."""

    def ours() -> list[_Release]:
        # Only the list shows drafts: asking for a release by its tag finds published ones alone.
        listed = bulk.items("releases", _release)
        return [each for each in listed if (is_ours(each.content) if each.is_draft else each.content.tag_name == tag)]

    try:
        if not (found := ours()):
            made = bulk.write("POST", "releases", _release, {**_data(updated(None)), "draft": True})
            # Of two runs that made a draft at once, the later one takes its own away.
            if not (found := [each for each in ours() if each.id < made.id]):
                return made.url
            bulk.write("DELETE", f"releases/{made.id}", bool, {})
        first = min(found, key=lambda each: (each.is_draft, each.content.tag_name != tag, each.id))
        release = bulk.get(f"releases/{first.id}", _release)
        if not release.is_draft:
            raise UserError(f"The release {release.content.tag_name} is already published, so it is left as it is.")
        data = _data(updated(release.content))
        if release.content._replace(**data) != release.content:
            release = bulk.write("PATCH", f"releases/{release.id}", _release, data)
        return release.url
    except Forbidden as error:
        raise UserError(f"{error} A draft release needs a token with `contents: write`.") from None
    except Unavailable as error:
        raise Unavailable(f"{error} The draft may have been saved; running this again is safe.", error.status) from None


def _release(data: Any) -> _Release:
    return _Release(data["id"], data["draft"], data["html_url"], Draft(*(data.get(key) or "" for key in Draft._fields)))


def _data(draft: Draft) -> dict[str, str]:
    if len(draft.body) > BODY_CHARACTERS:
        raise UserError(f"The notes have {len(draft.body):,} characters; a GitHub Release holds {BODY_CHARACTERS:,}.")
    return {key: value for key, value in draft._asdict().items() if value}
