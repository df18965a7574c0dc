"""Running git, to list a checkout's files and to read its branch as the pull request that it would become."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bot.change.diff.hunks import file_patches
from bot.local.files import read_text
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, GITHUB_COMMITS, GITHUB_FILES
from bot.model.pull import ChangedFile, Pull

_OUTPUT_BYTES = 8 * 1024 * 1024
_MOST_WALKED = 50_000
_DEEPEST_WALKED = 7
_USUAL_BASES = [
    *(f"{remote}/{branch}" for remote in ("upstream", "origin") for branch in ("HEAD", "main", "master")),
    "main",
    "master",
]
STATUSES = {"A": "added", "D": "removed", "R": "renamed"}
# The user's own settings must not change the format, or run a program.
PLAIN_DIFF = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--submodule=short")
# Without the setting, a file that was only touched could be listed and have no patch.
_DIFF = ("-c", "diff.autoRefreshIndex=true", "diff", *PLAIN_DIFF, "--find-renames")


@dataclass(frozen=True, slots=True)
class Branch:
    pull: Pull
    root: Path
    """The top of the working tree."""


def read_branch(base: str | None) -> Branch:
    """Read what was committed since the branch left `base`. As in a pull request, uncommitted work is left out."""
    root = checkout_root("Run this in a checkout, or give a pull request or a body file.")
    if not _is_commit("HEAD"):
        raise UserError("This repository has no commit yet.")
    base = _chosen_base(base)
    start = _fork_point(base, "HEAD")
    pull = _pull(base, start, *_files(start, "HEAD"))
    if not pull.commits:
        raise UserError(f"This branch has no commit that {base} lacks. Commit your change, or name a --base.")
    return Branch(pull, root)


def read_working_tree(root: Path, base: str | None) -> Branch:
    """Read the branch as it would be if all that is on the disk were committed. It may have no change at all."""
    if not _is_commit("HEAD"):
        return Branch(Pull(), root)
    base = _chosen_base(base)
    # In the middle of a merge, the files already hold other people's changes.
    start = _fork_point(base, *filter(_is_commit, ("HEAD", "MERGE_HEAD")))
    files, cut_short = _files(start)
    names = run_git("ls-files", "--others", "--exclude-standard", "-z", folder=root).split("\0")[:-1]
    room = GITHUB_FILES - len(files)
    if len(names) > room and "files" not in cut_short:
        cut_short += ("files",)
    return Branch(_pull(base, start, (*files, *_untracked(root, names[:room])), cut_short), root)


def checkout_root(advice: str) -> Path:
    try:
        return Path(run_git("rev-parse", "--show-toplevel").rstrip("\n"))
    except UserError as error:
        raise UserError(f"{error} {advice}") from None


def list_files(root: Path) -> tuple[list[str], list[str]]:
    """The files that git does not ignore, and those that a sparse checkout leaves off the disk.

    Without git, the files near the top.
    """
    rows: list[str] = []
    with suppress(UserError):
        rows = run_git("ls-files", "-zt", "--cached", "--others", "--exclude-standard", folder=root).split("\0")[:-1]
    if not rows:
        return [path for path in islice(_walked(root), _MOST_WALKED) if not path.endswith("/")], []
    return [row[2:] for row in rows if row[0] != "S"], [row[2:] for row in rows if row[0] == "S"]


def _walked(root: Path) -> Iterator[str]:
    """Walk the top first, so that a folder with very many files hides nothing nearer. Folders end in a slash."""
    level = [""]
    for _ in range(_DEEPEST_WALKED):
        folders, level = level, []
        for folder in folders:
            with suppress(OSError), os.scandir(root / folder) as entries:
                for entry in sorted(entries, key=lambda it: it.name):
                    is_folder = entry.is_dir(follow_symlinks=False)
                    path = f"{folder}{entry.name}/" if is_folder else folder + entry.name
                    yield path
                    if is_folder and entry.name not in (".git", "node_modules"):
                        level.append(path)


def _fork_point(base: str, *heads: str) -> str:
    return run_git("merge-base", base, *heads, failure=f"This branch and {base} share no history.").strip()


def _pull(base: str, start: str, files: tuple[ChangedFile, ...], cut_short: tuple[str, ...]) -> Pull:
    log = run_git("log", "-z", "--reverse", "--no-merges", "--no-show-signature", "--format=%B", f"{start}..HEAD", "--")
    commits = [message.strip() for message in log.split("\0") if message.strip()]
    if len(commits) > GITHUB_COMMITS:
        cut_short += ("commits",)
    # As on GitHub, a single commit gives the title. Drafting reads the commits themselves either way.
    title = commits[0].partition("\n")[0] if len(commits) == 1 else ""
    return Pull(title=title, base=base, files=files, commits=tuple(commits[:GITHUB_COMMITS]), cut_short=cut_short)


def _untracked(root: Path, names: list[str]) -> Iterator[ChangedFile]:
    """New files with the patches that git would show. One that is large or not text has none."""
    room = _OUTPUT_BYTES
    for name in names:
        path, text = root / name, ""
        with suppress(UserError):
            text = str(path.readlink()) if path.is_symlink() else read_text(path, min(room, BODY_BYTES))
        room = max(room - len(text), 0)
        rows = [f"+{line}" for line in text.removesuffix("\n").split("\n")]
        patch = "\n".join([f"@@ -0,0 +1,{len(rows)} @@", *rows]) if text else None
        yield ChangedFile(name, "added", patch, is_untracked=True)


def _chosen_base(given: str | None) -> str:
    if given is not None:
        if given.startswith("-") or not _is_commit(given):
            raise UserError(f'--base: git knows no branch or commit "{given}".')
        return given
    known = [name for name in _USUAL_BASES if _is_commit(name)]
    if not known:
        raise UserError("Found no main or master branch to compare with. Name one with --base.")
    # A stale copy of the base would count other people's commits as this branch's.
    ahead = {name: int(run_git("rev-list", "--count", f"{name}..HEAD", "--")) for name in known}
    # A local branch that already has HEAD is most likely the one that is checked out.
    others = [name for name in known if ahead[name] or "/" in name]
    return min(others or known, key=lambda name: ahead[name])


def _files(*revisions: str) -> tuple[tuple[ChangedFile, ...], tuple[str, ...]]:
    """Read the changed files with their patches, and the names of the lists that were cut short.

    One revision is compared with the working tree.
    """
    listed = _statuses_and_names(revisions)
    text = run_git(*_DIFF, "--unified=3", *revisions, "--")
    patches = file_patches(text)
    cut_short = ["files"] if len(listed) > GITHUB_FILES else []
    if len(text.encode()) >= _OUTPUT_BYTES:
        cut_short.append("patches")
        del patches[-1:]
    remaining = iter(patches)
    files = []
    for status, name, earlier_name in listed[:GITHUB_FILES]:
        # Git shows a file that became a link, or the reverse, as two patches.
        patch = "\n".join(islice(remaining, 2 if status == "T" else 1))
        files.append(ChangedFile(name, STATUSES.get(status, "modified"), patch or None, previous_filename=earlier_name))
    return tuple(files), tuple(cut_short)


def _statuses_and_names(revisions: tuple[str, ...]) -> list[tuple[str, str, str | None]]:
    fields = iter(run_git(*_DIFF, "--name-status", "-z", *revisions, "--").split("\0")[:-1])
    listed = []
    for status in fields:
        earlier_name = next(fields, "") if status[0] in "RC" else None
        listed.append((status[0], next(fields, ""), earlier_name))
    return listed


def _is_commit(name: str) -> bool:
    try:
        return bool(run_git("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}"))
    except UserError:
        return False


def run_git(*arguments: str, failure: str | None = None, folder: Path | None = None, limit: int = 0) -> str:
    return git_output(arguments, failure, folder, limit).decode(errors="replace")


def git_output(arguments: Iterable[str], failure: str | None, folder: Path | None, limit: int) -> bytes:
    """Run git and return its output, up to `limit` bytes. It never uses the network, even in a partial clone."""
    limit = limit or _OUTPUT_BYTES
    with tempfile.TemporaryFile() as errors:
        try:
            git = subprocess.Popen(
                ["git", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env=os.environ | {"LC_ALL": "C", "GIT_ALLOW_PROTOCOL": ""},
            )
        except OSError as error:
            raise UserError(f"Cannot run git: {error.strerror}.") from None
        with git:
            output = git.stdout.read(limit) if git.stdout else b""
            if len(output) == limit:
                git.kill()
            elif git.wait():
                errors.seek(0)
                said = errors.readline().decode(errors="replace").strip().removeprefix("fatal: ").rstrip(".")
                raise UserError(failure or f"git: {said}.")
    return output
