"""Commits, trees and diffs, as far as the API shows them."""

import difflib
import hashlib
import re
from dataclasses import dataclass, field


@dataclass(eq=False)
class Commit:
    sha: str
    message: str
    parents: tuple = field(repr=False)
    files: dict = field(repr=False)
    """Every file of the tree: path to bytes."""
    author: str
    time: float
    order: int


def blob_sha(data):
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


def tree_sha(files):
    return hashlib.sha1(repr(sorted((path, blob_sha(data)) for path, data in files.items())).encode()).hexdigest()


def folder(files, path):
    """The files below a folder, by their path within it."""
    prefix = f"{path}/" if path else ""
    return {name.removeprefix(prefix): data for name, data in files.items() if name.startswith(prefix)}


def changed(files, changes):
    """The tree after writing text or bytes to each path; None deletes."""
    if not changes:
        return files
    merged = {**files, **changes}
    return {path: data.encode() if isinstance(data, str) else data for path, data in merged.items() if data is not None}


def ancestry(commit):
    """The commit and all before it, oldest first."""
    seen, waiting = set(), [commit]
    while waiting:
        if (current := waiting.pop()) not in seen:
            seen.add(current)
            waiting += current.parents
    return sorted(seen, key=lambda each: each.order)


def diff_entry(path, old, new):
    before, after = ((data or b"").decode(errors="replace").splitlines() for data in (old, new))
    patch = "\n".join(list(difflib.unified_diff(before, after, lineterm=""))[2:])
    status = "added" if old is None else "removed" if new is None else "modified"
    return {"filename": path, "status": status, "patch": patch}


def diff(old, new):
    """The API's entries for two trees. A file counts as renamed only if its content is the same."""
    gone = {data: path for path, data in old.items() if path not in new}
    moved = {path: gone[data] for path, data in new.items() if path not in old and data in gone}
    entries = [{"filename": path, "status": "renamed", "previous_filename": was} for path, was in moved.items()]
    others = sorted({*old, *new} - {*moved, *moved.values()})
    return entries + [
        diff_entry(path, old.get(path), new.get(path)) for path in others if old.get(path) != new.get(path)
    ]


def lines_in_patch(patch):
    """The line numbers of the new file that an inline comment can point at."""
    hunks = re.findall(r"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", patch or "", re.MULTILINE)
    return {line for start, count in hunks for line in range(int(start), int(start) + int(count or 1))}
