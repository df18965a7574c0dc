"""The checked-out git branch, as the pull request that it would become."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bot.change.diff.hunks import file_patches
from bot.model.errors import UserError
from bot.model.limits import GITHUB_COMMITS, GITHUB_FILES
from bot.model.pull import ChangedFile, Pull

_OUTPUT_BYTES = 8 * 1024 * 1024
_USUAL_BASES = [
    *(f"{remote}/{branch}" for remote in ("upstream", "origin") for branch in ("HEAD", "main", "master")),
    "main",
    "master",
]
STATUSES = {"A": "added", "D": "removed", "R": "renamed"}
# The user's own settings must not change the format, or run a program.
PLAIN_DIFF = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--submodule=short")
_DIFF = ("diff", *PLAIN_DIFF, "--find-renames")


@dataclass(frozen=True, slots=True)
class Branch:
    pull: Pull
    root: Path
    """The top of the working tree."""


def read_branch(base: str | None) -> Branch:
    """Read what was committed since the branch left `base`. As in a pull request, uncommitted work is left out."""
    try:
        root = Path(run_git("rev-parse", "--show-toplevel").rstrip("\n"))
    except UserError as error:
        raise UserError(f"{error} Run this in a checkout, or give a pull request or a body file.") from None
    if not _is_commit("HEAD"):
        raise UserError("This repository has no commit yet.")
    base = _chosen_base(base)
    start = run_git("merge-base", base, "HEAD", failure=f"This branch and {base} share no history.").strip()
    log = run_git("log", "-z", "--reverse", "--no-merges", "--no-show-signature", "--format=%B", f"{start}..HEAD", "--")
    commits = [message.strip() for message in log.split("\0") if message.strip()]
    if not commits:
        raise UserError(f"This branch has no commit that {base} lacks. Commit your change, or name a --base.")
    files, cut_short = _files(start)
    if len(commits) > GITHUB_COMMITS:
        cut_short += ("commits",)
    # As on GitHub, a single commit gives the title. Drafting reads the commits themselves either way.
    title = commits[0].partition("\n")[0] if len(commits) == 1 else ""
    return Branch(
        Pull(title=title, base=base, files=files, commits=tuple(commits[:GITHUB_COMMITS]), cut_short=cut_short), root
    )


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


def _files(start: str) -> tuple[tuple[ChangedFile, ...], tuple[str, ...]]:
    """Read the changed files with their patches, and the names of the lists that were cut short."""
    listed = _statuses_and_names(start)
    text = run_git(*_DIFF, "--unified=3", start, "HEAD", "--")
    patches = file_patches(text)
    cut_short = ["files"] if len(listed) > GITHUB_FILES else []
    if len(text.encode()) >= _OUTPUT_BYTES:
        cut_short.append("patches")
        del patches[-1:]
    remaining = iter(patches)
    files = []
    for status, name in listed[:GITHUB_FILES]:
        # Git shows a file that became a link, or the reverse, as two patches.
        patch = "\n".join(islice(remaining, 2 if status == "T" else 1))
        files.append(ChangedFile(name, STATUSES.get(status, "modified"), patch or None))
    return tuple(files), tuple(cut_short)


def _statuses_and_names(start: str) -> list[tuple[str, str]]:
    fields = iter(run_git(*_DIFF, "--name-status", "-z", start, "HEAD", "--").split("\0")[:-1])
    listed = []
    for status in fields:
        if status[0] in "RC":
            next(fields, "")  # A renamed or copied file has its old name first.
        listed.append((status[0], next(fields, "")))
    return listed


def _is_commit(name: str) -> bool:
    try:
        return bool(run_git("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}"))
    except UserError:
        return False


def run_git(*arguments: str, failure: str | None = None, folder: Path | None = None, limit: int = 0) -> str:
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
    return output.decode(errors="replace")
