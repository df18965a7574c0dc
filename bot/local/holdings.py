"""A clone or a folder, as the `Project` in which settings are found."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot.local.checkout import CheckoutFiles
from bot.local.log import read_commits, read_diffs
from bot.local.ranges import Revision
from bot.model.commit import Commit
from bot.model.errors import UserError
from bot.model.pull import ChangedFile, Pull
from bot.onboarding.project import RECENT_COMMITS


class LocalProject:
    """The files of one commit, or else those on the disk, with the commits that led to them."""

    def __init__(self, root: Path, commit: str | None = None) -> None:
        self._root, self._tip = root, commit or "HEAD"
        files = Revision(root, commit) if commit else CheckoutFiles(root)
        self.paths, self.read, self.names_in = files.paths, files.read, files.names_in

    def commits(self, path: str = "", since: str = "") -> Sequence[Commit]:
        limits = [f"--max-count={RECENT_COMMITS}", *([f"--since={since}"] if since else [])]
        with suppress(UserError):  # There may be no git, or no commit.
            return read_commits(self._root, *limits, self._tip, *(["--", f":(literal){path}"] if path else []))
        return []

    def changed_by(self, commit: Commit, patched: str = "") -> Sequence[ChangedFile]:
        with suppress(UserError):  # A partial clone may lack the old files.
            patches = [f":(literal){patched}"] if patched else []
            return read_diffs(self._root, [(commit.sha, *commit.parents[:1])], patches)[0]
        return []

    def merged_pulls(self) -> Sequence[Pull]:
        return ()
