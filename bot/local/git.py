"""Running git, to list a checkout's files and to read its branch as the pull request that it would become."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bot.change.diff.hunks import file_patches
from bot.local.files import read_text
from bot.model.errors import IS_A_LINK, UserError
from bot.model.limits import BODY_BYTES, GITHUB_COMMITS, GITHUB_FILES
from bot.model.pull import ChangedFile, Pull
from bot.model.values import value_class

_OUTPUT_BYTES = 8 * 1024 * 1024
_MOST_WALKED = 50_000
_DEEPEST_WALKED = 6
_USUAL_BASES = [
    *(f"{remote}/{branch}" for remote in ("upstream", "origin") for branch in ("HEAD", "main", "master")),
    "main",
    "master",
]
# Such as "release-1.30", "stable/2.x" and "3.12".
_RELEASE_BRANCH = re.compile(r"(?:(?:release|stable|maint)\w*[-/])?v?\d+\.[\dx]+")
_LISTED_FILE = re.compile(
    r"""\n? :\d+ [ ] (?P<mode>\d+) [ ]\w+[ ]\w+[ ]
        (?: R\d*\0 (?P<earlier>[^\0]+) | (?P<status>\w)\d* ) \0 (?P<path>[^\0]+) \0""",
    re.VERBOSE,
)
_STATUSES = {"A": "added", "D": "removed", None: "renamed"}
_LINK_MODE = "120000"
# The user's own settings must not change what git says, or run a program.
_SETTINGS = (
    "i18n.logOutputEncoding=UTF-8",
    "diff.autoRefreshIndex=true",
    "diff.algorithm=myers",
    "diff.indentHeuristic=true",
    "diff.interHunkContext=0",
    "diff.renameLimit=1000",
    "core.bigFileThreshold=512m",
    f"core.attributesFile={os.devnull}",
)
_PARTIAL_CLONE = "This partial clone lacks some older files. Run `git fetch --refetch --no-filter` to get them."
_DIFF = ("diff", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--submodule=short")


@value_class
class Branch:
    pull: Pull
    root: Path
    """The top of the working tree."""
    head: str | None = None
    """The commit that was read. With None, it was the files on the disk."""


def read_branch(root: Path, base: str | None, head: str | None = None) -> Branch:
    """Read what the branch has changed since it left `base`: up to the commit `head`, or else all that is on disk."""
    tip = head or "HEAD"
    if not _is_commit(tip):
        return Branch(Pull(), root)
    base = _chosen_base(base, tip)
    # In the middle of a merge, the files already hold other people's changes.
    tips = [head] if head else filter(_is_commit, ("HEAD", "MERGE_HEAD"))
    start = run_git("merge-base", base, *tips, failure=f"This branch and {base} share no history.").strip()
    files, cut_short = _files(start, head) if head else _files(start)
    if not head:
        files += islice(_untracked(root), GITHUB_FILES + 1)
    log = run_git(
        "log", "-z", "--reverse", "--no-merges", "--no-show-signature", "--format=%B", f"{start}..{tip}", "--"
    )
    commits = [message.strip() for message in log.split("\0") if message.strip()]
    if len(files) > GITHUB_FILES:
        cut_short += ("files",)
    if len(commits) > GITHUB_COMMITS:
        cut_short += ("commits",)
    pull = Pull(
        # As on GitHub, a single commit gives the title. Drafting reads the commits themselves either way.
        title=commits[0].partition("\n")[0] if len(commits) == 1 else "",
        base=base,
        files=tuple(files[:GITHUB_FILES]),
        commits=tuple(commits[:GITHUB_COMMITS]),
        cut_short=cut_short,
    )
    return Branch(pull, root, head)


def checkout_root(advice: str) -> Path:
    try:
        return Path(run_git("rev-parse", "--show-toplevel").rstrip("\n"))
    except UserError as error:
        raise UserError(f"{error} {advice}") from None


def list_files(root: Path) -> tuple[list[str], list[str]]:
    """List the files that git does not ignore, and those that a sparse checkout leaves off the disk.

    Without git, list the files near the top.
    """
    rows: list[str] = []
    with suppress(UserError):
        rows = run_git("ls-files", "-zt", "--cached", "--others", "--exclude-standard", folder=root).split("\0")[:-1]
    if not rows:
        return list(islice(_walked(root), _MOST_WALKED)), []
    return [row[2:] for row in rows if row[0] != "S"], [row[2:] for row in rows if row[0] == "S"]


def _walked(root: Path) -> Iterator[str]:
    """Yield the files of each level in turn, so that a folder with very many hides nothing nearer the top."""
    folders = [""]
    for folder in islice(folders, _MOST_WALKED):
        with suppress(OSError):
            for entry in sorted(os.scandir(root / folder), key=lambda entry: entry.name):
                if not entry.is_dir(follow_symlinks=False):
                    yield folder + entry.name
                elif entry.name not in (".git", "node_modules") and folder.count("/") < _DEEPEST_WALKED:
                    folders.append(f"{folder}{entry.name}/")


def _untracked(root: Path) -> Iterator[ChangedFile]:
    """Yield the new files, with the patches that git would show. One that is large or not text has none."""
    room = _OUTPUT_BYTES
    for name in run_git("ls-files", "--others", "--exclude-standard", "-z", folder=root).split("\0")[:-1]:
        path, text = root / name, ""
        with suppress(UserError):
            text = str(path.readlink()) if path.is_symlink() else read_text(path, min(room, BODY_BYTES))
        room = max(room - len(text), 0)
        rows = [f"+{line}" for line in text.removesuffix("\n").split("\n")]
        patch = "\n".join([f"@@ -0,0 +1,{len(rows)} @@", *rows]) if text else None
        yield ChangedFile(name, "added", patch, is_untracked=True)


def _chosen_base(given: str | None, tip: str) -> str:
    """Take the given base, or else the nearest of the tracked branch and the usual ones."""
    if given is not None:
        if given.startswith("-") or not _is_commit(given):
            raise UserError(f'--base: git knows no branch or commit "{given}".')
        return given
    tracked = _tracked_by(tip)
    known = list(filter(_is_commit, tracked + _USUAL_BASES))
    if not known:
        raise UserError("Found no main or master branch to compare with. Name one with --base.")
    # A stale copy of the base would count other people's commits as this branch's.
    ahead = {name: int(run_git("rev-list", "--count", f"{name}..{tip}", "--")) for name in known}
    # A local branch that already has the tip is most likely the one that is checked out.
    others = [name for name in known if ahead[name] or "/" in name or name in tracked]
    return min(others or known, key=lambda name: ahead[name])


def _tracked_by(tip: str) -> list[str]:
    """List the branch that this one tracks, if any. The copy that `git push -u` made of a topic branch is no base."""
    with suppress(UserError):
        own = run_git("rev-parse", "--abbrev-ref", tip).strip()
        tracked = run_git("rev-parse", "--abbrev-ref", f"{own}@{{upstream}}").strip()
        if tracked.partition("/")[2] != own or _RELEASE_BRANCH.fullmatch(own):
            return [tracked]
    return []


def _files(*revisions: str) -> tuple[list[ChangedFile], tuple[str, ...]]:
    """Read the changed files with their patches, and whether those were cut short. One revision is against the disk."""
    text = run_git(*_DIFF, "-z", "--raw", "--unified=3", "--find-renames", *revisions, "--")
    if len(text.encode()) < _OUTPUT_BYTES:
        return changed_files(text), ()
    return changed_files(text[: text.rfind("diff --git ")]), ("patches",)


def changed_files(diff: str) -> list[ChangedFile]:
    """Read a diff that git gave with `-z --raw`: the list of its files, and then any patches in the same order."""
    listed: list[re.Match[str]] = []
    end = 0
    while found := _LISTED_FILE.match(diff, end):
        listed.append(found)
        end = found.end()
    patches = iter(file_patches(diff[end + 1 :]))
    return [
        ChangedFile(
            file["path"],
            _STATUSES.get(file["status"], "modified"),
            # Git shows a file that became a link, or the reverse, as two patches.
            "\n".join(islice(patches, 2 if file["status"] == "T" else 1)) or None,
            problem=IS_A_LINK if file["mode"] == _LINK_MODE else None,
            previous_filename=file["earlier"],
        )
        for file in listed
    ]


def _is_commit(name: str) -> bool:
    try:
        return bool(run_git("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}"))
    except UserError:
        return False


def run_git(*arguments: str, failure: str | None = None, folder: Path | None = None, limit: int = 0) -> str:
    return git_output(arguments, failure, folder, limit).decode(errors="replace")


def git_output(
    arguments: Iterable[str], failure: str | None, folder: Path | None, limit: int, given: str = ""
) -> bytes:
    """Run git with this input, and return its output up to `limit` bytes. It never fetches, even in a partial clone."""
    limit = limit or _OUTPUT_BYTES
    kept = {name: value for name, value in os.environ.items() if not name.endswith(("_PATHSPECS", "GIT_DIFF_OPTS"))}
    with tempfile.TemporaryFile() as errors, tempfile.TemporaryFile() as lines:
        lines.write(given.encode(errors="replace"))
        lines.seek(0)
        try:
            git = subprocess.Popen(
                ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *arguments],
                stdin=lines,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env=kept | {"LC_ALL": "C", "GIT_ALLOW_PROTOCOL": ""},
            )
        except OSError as error:
            raise UserError(f"Cannot run git: {error.strerror}.") from None
        with git:
            output = git.stdout.read(limit) if git.stdout else b""
            if len(output) == limit:
                git.kill()
            elif git.wait():
                errors.seek(0)
                said = errors.read(10_000).decode(errors="replace").strip()
                cause = said.partition("\n")[0].removeprefix("fatal: ").rstrip(".")
                raise UserError(_PARTIAL_CLONE if "promisor remote" in said else failure or f"git: {cause}.")
    return output
