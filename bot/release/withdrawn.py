"""Note files that a later change of the range deleted, other than to release them."""

from collections import defaultdict
from collections.abc import Container

from bot.history.finding import is_changelog
from bot.model.pull import Pull
from bot.release.merged import Merged, PullOrCommit, Range
from bot.settings.config import Config
from bot.tools.fragments import is_fragment

# One change that deletes the files of more changes than this is clearing the folder after a release.
_MOST_WITHDRAWN = 2


def withdrawn(span: Range, config: Config, reverted: Container[PullOrCommit]) -> dict[PullOrCommit, dict[str, Merged]]:
    """For each change, the note files of its own that were deleted, with the change that deleted each."""
    added_by: dict[str, PullOrCommit] = {}
    found: dict[PullOrCommit, dict[str, Merged]] = defaultdict(dict)
    for change in span.changes:
        pull = span.pulls.get(change.number or 0, change.pull)
        files = [file for file in pull.files if is_fragment(file.filename, config)]
        deleted = [file.filename for file in files if file.status == "removed" and file.filename in added_by]
        is_few = 0 < len({added_by[path] for path in deleted}) <= _MOST_WITHDRAWN
        if is_few and change.key not in reverted and not _may_release(pull, config):
            for path in deleted:
                found[added_by[path]][path] = change
        added_by |= {file.filename: change.key for file in files if file.status == "added"}
    return dict(found)


def _may_release(pull: Pull, config: Config) -> bool:
    """Whether the change may have moved the notes into a changelog."""
    others = (file.filename for file in pull.files if not is_fragment(file.filename, config))
    return bool(pull.cut_short) or any(
        path == config.changelog.path or is_changelog(path, None) or is_changelog(path, config.history.paths)
        for path in others
    )
