"""Reads commits, their diffs and their files from git, each in one call however many there are.

These are git's plumbing commands, whose output the user's settings do not change.
"""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import Path

from bot.local.git import changed_files, git_output
from bot.model.commit import Commit
from bot.model.errors import UserError
from bot.model.pull import ChangedFile

_OUTPUT_BYTES = 256 * 1024 * 1024
# No path starts with a slash, and neither does a line of a patch.
_NEXT_COMMIT = "\0/\n/\0"


def read_commits(root: Path, *arguments: str) -> list[Commit]:
    """Read the commits that `git rev-list` gives for these arguments, newest first."""
    fields = "--format=%x00%H%x00%P%x00%cI%x00%aI%x00%an%x00%ae%x00%B%x00"
    found = _whole_output(root, ["rev-list", fields, *arguments, "--"]).decode(errors="replace").split("\0")
    return [
        Commit(sha, message.strip(), tuple(parents.split()), date, author, email=email, is_rewritten=written != date)
        for _, sha, parents, date, written, author, email, message in zip(*[iter(found)] * 8, strict=False)
    ]


def read_authors(root: Path, end: str) -> list[str]:
    """List the names and addresses of all commits up to this one."""
    return _whole_output(root, ["rev-list", "--format=%an%n%ae", end, "--"]).decode(errors="replace").split("\n")


def read_diffs(root: Path, pairs: Sequence[Sequence[str]], patched: Sequence[str]) -> list[tuple[ChangedFile, ...]]:
    """Read what each commit changed since the other of its pair. Files that match a pathspec get their patch."""

    def read(*options: str) -> Iterator[list[ChangedFile]]:
        command = ["diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--raw", "--format=%x00/%n/", *options]
        output = _whole_output(root, command, map(" ".join, pairs)).decode(errors="replace")
        return map(changed_files, output.split(_NEXT_COMMIT)[1:])

    # Finding renames reads the files, which a partial clone may lack, so it is left to those that are read anyway.
    listed = read()
    if not patched:
        return list(map(tuple, listed))
    diffs = []
    for files, with_patches in zip(listed, read("--patch", "--find-renames", "--", *patched), strict=True):
        by_name = {file.filename: file for file in (*files, *with_patches)}
        moved = {file.previous_filename for file in with_patches}
        diffs.append(tuple(file for name, file in by_name.items() if name not in moved))
    return diffs


def read_objects(root: Path, names: Sequence[str]) -> list[tuple[str, bytes] | None]:
    """Read the SHA and the content of each object, such as `v1.0^{commit}` or `HEAD:README.md`, if git has it."""
    # As input, no name can be taken for an option.
    asked = (name.replace("\n", "\0") for name in names)
    output = BytesIO(_whole_output(root, ["cat-file", "--batch=%(objectsize) %(objectname)"], asked) if names else b"")
    objects: list[tuple[str, bytes] | None] = []
    for _ in names:
        size, _, sha = output.readline().decode(errors="replace").strip().rpartition(" ")
        is_there = sha not in ("missing", "ambiguous")
        objects.append((sha, output.read(int(size) + 1)[:-1]) if is_there else None)
    return objects


def _whole_output(root: Path, arguments: Sequence[str], given: Iterable[str] = ()) -> bytes:
    output = git_output(arguments, None, root, _OUTPUT_BYTES, "".join(f"{line}\n" for line in given))
    if len(output) >= _OUTPUT_BYTES:
        raise UserError(f"This history is larger than the limit of {_OUTPUT_BYTES:,} bytes. Name a shorter range.")
    return output
