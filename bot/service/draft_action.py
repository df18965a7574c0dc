"""Keeps a branch's draft release up to date from a GitHub Actions workflow."""

from bot.github.bulk import open_bulk
from bot.github.bulk_range import read_commit
from bot.release.prepared import PreparedRelease
from bot.release.request import ReleaseRequest
from bot.service.delivering import Progress, deliver
from bot.service.release import prepare_release

_MOST_TRIES = 3


def update_draft(request: ReleaseRequest, progress: Progress) -> tuple[PreparedRelease, str | None]:
    """Give the release, and its draft's URL unless there is no new commit or there is an obstacle."""
    for _ in range(_MOST_TRIES):
        release = prepare_release(request, progress)
        url = deliver(release, progress) if release.span.commits and not any(release.obstacles()) else None
        # A slow run may just have written over the draft of a later one, so the last to write reads the branch again.
        with open_bulk(release.span.repo, progress) as bulk:
            if read_commit(bulk, request.tip).sha == release.span.end:
                break
    return release, url
