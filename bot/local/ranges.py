"""A range of changes, read from a clone with git alone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from bot.history.finding import is_changelog
from bot.history.index import History
from bot.history.sources import combine, read_found
from bot.local.files import decode
from bot.local.git import git_output, run_git
from bot.local.merged import is_shallow, read_merged
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, CHANGELOG_BYTES
from bot.model.past import MergedChange
from bot.model.pull import ChangedFile, Pull, Repo
from bot.origins.diff import files_to_read
from bot.release.merged import Commit, Merged, Range, last_mends
from bot.settings.config import Config
from bot.tools.fragments import is_fragment, note_file_patterns

_MOST_CHANGELOGS = 20
_LOG_BYTES = 64 * 1024 * 1024
# The user name and password that a remote may hold are never part of the address.
_REMOTE = re.compile(r"(?:\w+://)?(?:[^/]+@)?(\w[\w-]*(?:\.[\w-]+)+)(?::\d+)?[:/]([\w.-]+)/([\w.-]+?)(?:\.git)?/?")
_OTHER_FORGES = ("gitlab", "bitbucket", "codeberg")


@dataclass(frozen=True)
class CloneReader:
    root: Path
    config: Config
    diffs: bool = False
    """Read every patch, and not only those of the files that hold notes."""

    def between(self, start: str, end: str) -> Range:
        first, last = self._commit(start), self._commit(end)
        span = replace(self._range(first.sha, last.sha), start=start, end=last)
        if not span.commits and first.sha != last.sha:
            raise UserError(f"{end} is older than {start}. Swap --from and --to.")
        if is_shallow(self.root) and not all(commit.parents for commit in span.commits):
            raise UserError(f"This shallow clone does not reach back to {start}. Run `git fetch --unshallow`.")
        # Where the previous release was cut from another branch, what was copied there has shipped.
        fork = span.fork_point
        shipped = self._range(fork, first.sha, notes=False) if fork and fork != first.sha else None
        return replace(span, shipped=shipped)

    def last(self, count: int) -> Range:
        """The latest changes of the checked-out branch."""
        end = self._commit("HEAD")
        changes = self._changes("HEAD", self._patched(), count)
        if is_shallow(self.root):
            changes = [change for change in changes if change.parents]
        if not changes:
            raise UserError("This shallow clone does not show what any commit changed. Run `git fetch --unshallow`.")
        changes = changes[:count]
        commits = [Commit(it.sha, it.message, it.parents, it.date) for it in reversed(changes)]
        return replace(self._assembled(changes, commits), end=end)

    def history_at(self, revision: str) -> History:
        """The changelogs as they were before the range, so that no note is compared with itself."""
        sources, chosen = [], self.config.history.paths
        paths = self._git("ls-tree", "-r", "-z", "--name-only", revision).split("\0")
        changelogs = [path for path in reversed(paths) if path and is_changelog(path, chosen)]
        for path in sorted(changelogs, key=lambda it: it.count("/"))[:_MOST_CHANGELOGS]:
            with suppress(UserError):
                sources.append(read_found(self._file(revision, path), path, chosen))
        return History(combine(sources))

    def has_changed_since(self, sha: str, path: Path) -> bool:
        """Whether a commit after this one has changed the file. One that is outside the clone has not."""
        if not path.resolve().is_relative_to(self.root.resolve()):
            return False
        return bool(self._git("diff-tree", "-r", "--name-only", sha, "HEAD", "--", f":(literal){path.resolve()}"))

    def _git(self, *arguments: str, limit: int = 0) -> str:
        return run_git(*arguments, folder=self.root, limit=limit)

    def _file(self, revision: str, path: str) -> str:
        return self._git("cat-file", "blob", f"{revision}:{path}", limit=CHANGELOG_BYTES)

    def _commit(self, name: str) -> Commit:
        try:
            sha = self._git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}").strip()
        except UserError:
            fetch = "git fetch --unshallow --tags" if is_shallow(self.root) else "git fetch --tags"
            hint = "" if name == "HEAD" else f" `{fetch}` may bring it."
            raise UserError(f'This clone has no tag, branch or commit "{name}".{hint}') from None
        return self._commits("--max-count=1", sha)[0]

    def _commits(self, *revisions: str) -> list[Commit]:
        """Read the commits, oldest first, with those of merged branches."""
        options = ("-z", "--topo-order", "--reverse", "--no-show-signature", "--encoding=UTF-8")
        output = self._git("log", *options, "--format=%H%n%P%n%cI%n%B", *revisions, "--", limit=_LOG_BYTES)
        records = (record.split("\n", 3) for record in output.split("\0")[:-1])
        return [Commit(sha, message.strip(), tuple(parents.split()), date) for sha, parents, date, message in records]

    def _range(self, start: str, end: str, *, notes: bool = True) -> Range:
        commits = self._commits(f"{start}..{end}")
        inside = {commit.sha for commit in commits}
        changes = self._changes(f"{start}..{end}", self._patched() if notes else ())
        return self._assembled([change for change in changes if change.sha in inside], commits)

    def _patched(self) -> list[str]:
        """The pathspecs of the files whose patches are needed."""
        if self.diffs:
            return ["."]
        return [f":(glob){pattern}" for pattern in note_file_patterns(self.config)]

    def _changes(self, revisions: str, patches: Sequence[str], most: int | None = None) -> list[MergedChange]:
        """Read the changes, newest first. A merge that tells of none of its own stands for those that it brought."""
        changes: dict[object, MergedChange] = {}
        waiting = read_merged(self.root, revisions, most=most, patches=patches)[::-1]
        while waiting and len(changes) != most:
            change = waiting.pop()
            if len(change.parents) > 1 and _only_joins_branches(change.pull):
                side = f"{change.parents[0]}..{change.parents[1]}"
                waiting += read_merged(self.root, side, most=most, patches=patches)[::-1]
            else:
                # Among the last N, a pull request that reached two branches counts once.
                key = (change.pull.number, change.pull.title) if most and change.pull.number else change.sha
                changes.pop(key, None)
                changes[key] = change
        return list(changes.values())

    def _assembled(self, changes: Sequence[MergedChange], commits: Sequence[Commit]) -> Range:
        repo, address = self._remote()
        merged: dict[int, Merged] = {}
        direct = []
        for change in self._with_final_texts(changes):
            head_sha = change.parents[-1] if len(change.parents) > 1 else change.sha
            number, pull = change.pull.number, replace(change.pull, head_sha=head_sha)
            if number and number not in merged:
                pull = replace(pull, url=address and f"{address}/pull/{number}")
                merged[number] = Merged(number, pull, change.sha, change.date)
            # A number that comes again with the same title is a copy. With another title, it was an issue's.
            elif not number or merged[number].pull.title != pull.title:
                direct.append(Merged(None, replace(pull, number=None), change.sha, change.date))
        pulls = {number: each.pull for number, each in merged.items()}
        return Range(repo, tuple(merged.values()), tuple(commits), pulls, direct=tuple(direct), from_clone=True)

    def _with_final_texts(self, newest_first: Sequence[MergedChange]) -> Iterator[MergedChange]:
        """The changes from the oldest on, each new note file with its text as the last change to it left it."""
        mends = last_mends(((it.sha, it.pull) for it in newest_first), self.config)
        for change in reversed(newest_first):
            unclear = files_to_read(change.pull, self.config)
            files = []
            for file in change.pull.files:
                sha = mends.get((change.sha, file.filename))
                is_wanted = sha or (file in unclear and is_fragment(file.filename, self.config))
                files.append(self._with_text(file, sha or change.sha) if is_wanted else file)
            yield replace(change, pull=replace(change.pull, files=tuple(files)))

    def _with_text(self, file: ChangedFile, revision: str) -> ChangedFile:
        try:
            data = git_output(("cat-file", "blob", f"{revision}:{file.filename}"), None, self.root, BODY_BYTES + 1)
            return replace(file, text=decode(data, file.filename, BODY_BYTES))
        except UserError as error:
            return replace(file, patch=None, problem=str(error))

    def _remote(self) -> tuple[Repo, str]:
        """The repository and the address of its pages, where a remote tells them."""
        for name in ("upstream", "origin"):
            with suppress(UserError):
                found = _REMOTE.fullmatch(self._git("config", "--get", f"remote.{name}.url").strip())
                if found and not any(forge in found[1] for forge in _OTHER_FORGES):
                    return Repo(found[2], found[3]), f"https://{found[1].removeprefix('ssh.')}/{found[2]}/{found[3]}"
        return Repo("", ""), ""


def _only_joins_branches(merge: Pull) -> bool:
    # Git lists any conflicts where a pull request's title would be.
    has_no_title = not merge.title or merge.title.startswith(("#", "Conflicts:"))
    return (has_no_title and not merge.number) or (merge.title.startswith("Merge ") and " into " in merge.title)
