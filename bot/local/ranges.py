"""Reads a range of changes from a clone, with git alone."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from bot.history.finding import is_changelog
from bot.history.index import History
from bot.local.cache import user_cache
from bot.local.files import decode
from bot.local.git import run_git
from bot.local.history_files import changelogs_in
from bot.local.log import read_commits, read_diffs, read_objects
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, CHANGELOG_BYTES
from bot.model.pull import ChangedFile, Repo
from bot.model.values import value_class
from bot.release.changes import Range, find_changes, in_landing_order, pulls_in_messages
from bot.release.note_files import lacks_text
from bot.settings.config import Config
from bot.text.versions import version_in_tag
from bot.tools.fragments import note_file_patterns
from bot.tools.project import names_below

_MOST_CHANGELOGS = 20
# The user name and password that a remote may hold are never part of the address.
_REMOTE = re.compile(r"(?:\w+://)?(?:[^/]+@)?(\w[\w-]*(?:\.[\w-]+)+)(?::\d+)?[:/]([\w.-]+)/([\w.-]+?)(?:\.git)?/?")
_OTHER_FORGES = ("gitlab", "bitbucket", "codeberg")


@value_class
class Revision:
    """A commit's files, as the `ProjectFiles` from which settings are read."""

    root: Path
    sha: str

    @cached_property
    def paths(self) -> list[str]:
        """The files, without links and submodules, as GitHub lists them."""
        rows = run_git("ls-tree", "-r", "-z", self.sha, folder=self.root, limit=4 * CHANGELOG_BYTES).split("\0")
        return [row.partition("\t")[2] for row in rows if row.startswith("100")]

    def read(self, path: str) -> str | None:
        [found] = read_objects(self.root, [f"{self.sha}:{path}"]) if path in self.paths else [None]
        return found and decode(found[1], path, CHANGELOG_BYTES)

    def names_in(self, path: str) -> list[str]:
        return names_below(path, self.paths)

    def history(self, config: Config) -> History:
        """Read the changelogs. A partial clone may lack them, and then there are none."""
        paths = [path for path in reversed(self.paths) if is_changelog(path, config.history.paths)]
        paths = sorted(paths, key=lambda path: path.count("/"))[:_MOST_CHANGELOGS]
        texts = {}
        with suppress(UserError):
            found = read_objects(self.root, [f"{self.sha}:{path}" for path in paths])
            texts = {path: blob[1].decode(errors="replace") for path, blob in zip(paths, found, strict=True) if blob}
        return changelogs_in(texts, config.history.paths, user_cache()).history


@value_class
class CloneReader:
    root: Path

    @cached_property
    def head(self) -> str:
        return self.resolve("HEAD")

    def tags(self) -> list[str]:
        return self._git("for-each-ref", "--format=%(refname:strip=2)", "refs/tags").split()

    def distance(self, tag: str, end: str) -> tuple[int, int]:
        """Count the commits that only the tag has, and those that only `end` has."""
        lacking, gained = self._git("rev-list", "--count", "--left-right", f"refs/tags/{tag}...{end}", "--").split()
        return int(lacking), int(gained)

    def between(self, start: str | None, end: str) -> Range:
        """Read the changes after `start`, or else all."""
        last = self.head if end == "HEAD" else self.resolve(end)
        first = self.resolve(start) if start else None
        span = self._range(first, last)
        if not span.commits and first != last:
            raise UserError(f"{end} is older than {start}. Swap --from and --to.")
        if not all(commit.parents for commit in span.commits) and self.is_shallow:
            raise UserError(
                f"This shallow clone does not reach back to {start or 'the first commit'}. Run `git fetch --unshallow`."
            )
        # Where the previous release was cut from another branch, what was copied there has shipped.
        shipped = self._range(span.fork_point, first) if first and span.fork_point not in (first, None) else None
        tagged = (
            version_in_tag(end)
            and self._git("for-each-ref", "--format=%(taggerdate:iso-strict)", f"refs/tags/{end}").strip()
        )
        date = tagged or (span.commits[-1:] or read_commits(self.root, "--max-count=1", last))[0].date
        return replace(span, start=start or "", date=date, shipped=shipped)

    def last(self, count: int) -> Range:
        """Read the latest changes of the checked-out branch."""
        [before] = read_objects(self.root, [f"HEAD~{count}"])
        span = self._range(before and before[0], self.head)
        changes = [change for change in span.changes if change.commits[-1].parents or not self.is_shallow]
        changes = [change for change in changes if change.pull.number or not change.only_joins][-count:]
        if not changes:
            raise UserError("This shallow clone does not show what any commit changed. Run `git fetch --unshallow`.")
        return replace(span, changes=changes, date=span.commits[-1].date)

    def with_files(self, span: Range, config: Config, changelog: str, *, whole: bool) -> Range:
        """Add each change's files, with the patches of all of them, or else of those that hold notes."""
        landings = [change.commits[-1] for change in span.changes]
        joins = [change.commits[-1] for change in span.changes if change.only_joins]
        pairs = [(commit.sha, *commit.parents[:1]) for commit in landings]
        pairs += [(commit.sha, commit.parents[1]) for commit in joins]
        patterns = [pattern for pattern in (*note_file_patterns(config), changelog) if not pattern.startswith("../")]
        patched = ["."] if whole else [f":(glob){pattern}" for pattern in patterns]
        diffs = dict(zip(pairs, read_diffs(self.root, pairs, patched), strict=True))
        # All that is a joining merge's own is the files that neither side had.
        for sha, first, second, *_ in ((commit.sha, *commit.parents) for commit in joins):
            added = {file.filename for file in diffs[sha, second] if file.status == "added"}
            diffs[sha, first] = tuple(
                file for file in diffs[sha, first] if file.status == "added" and file.filename in added
            )
        wanted = [
            f"{pair[0]}:{file.filename}"
            for pair in pairs[: len(landings)]
            for file in diffs[pair]
            if lacks_text(file, config)
        ]
        blobs = dict(zip(wanted, read_objects(self.root, wanted), strict=True))
        return span.with_pulls(
            replace(
                change.pull,
                files=tuple(_with_text(file, blobs.get(f"{change.sha}:{file.filename}")) for file in diffs[pair]),
            )
            for change, pair in zip(span.changes, pairs, strict=False)
        )

    def _git(self, *arguments: str) -> str:
        return run_git(*arguments, folder=self.root)

    @cached_property
    def is_shallow(self) -> bool:
        return self._git("rev-parse", "--is-shallow-repository").strip() == "true"

    def resolve(self, name: str) -> str:
        """Find the SHA of the commit that a name stands for."""
        [commit] = read_objects(self.root, [f"{name}^{{commit}}"])
        if not commit:
            fetch = "git fetch --unshallow --tags" if self.is_shallow else "git fetch --tags"
            hint = "" if name == "HEAD" else f" `{fetch}` may bring it."
            raise UserError(f'This clone has no tag, branch or commit "{name}".{hint}')
        return commit[0]

    def _range(self, start: str | None, end: str) -> Range:
        commits = in_landing_order(read_commits(self.root, f"{start}..{end}" if start else end), end)
        repo, address = self.remote
        span = Range(repo, find_changes(commits, pulls_in_messages(commits)), commits, end=end, from_clone=True)
        pulls = (change.pull for change in span.changes)
        return span.with_pulls(
            replace(pull, url=f"{address}/pull/{pull.number}") if address and pull.number else pull for pull in pulls
        )

    @cached_property
    def remote(self) -> tuple[Repo, str]:
        """The repository and the address of its pages, where a remote tells them."""
        for name in ("upstream", "origin"):
            with suppress(UserError):
                found = _REMOTE.fullmatch(self._git("config", "--get", f"remote.{name}.url").strip())
                if found and not any(forge in found[1] for forge in _OTHER_FORGES):
                    return Repo(found[2], found[3]), f"https://{found[1].removeprefix('ssh.')}/{found[2]}/{found[3]}"
        return Repo("", ""), ""


def _with_text(file: ChangedFile, blob: tuple[str, bytes] | None) -> ChangedFile:
    try:
        return replace(file, text=decode(blob[1], file.filename, BODY_BYTES)) if blob else file
    except UserError as error:
        return replace(file, patch=None, problem=str(error))
