"""Which of a repository's files are its changelogs. A checkout, GitHub's tree and a diff all ask here.

A path runs from the top of the repository, with slashes. `chosen` is the config's `history.paths`, and None stands
for the usual names.
"""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from bot.model.limits import CHANGELOG_BYTES
from bot.text.versions import release_in_name, release_key

Chosen = tuple[str, ...] | None

MOST_FILES = 300
MOST_BYTES = 2 * CHANGELOG_BYTES

_DOCS_FOLDERS = ("doc", "docs")
_USUAL_NAME = re.compile(r"(?:change[-_]?logs?|changes|history|news|releases|release[-_]?notes)(?:[-_.].*)?", re.I)
_READABLE = (".md", ".markdown", ".json", ".jsonl", ".yaml", ".yml")
_ABOUT_THE_FOLDER = re.compile(r"_?(?:readme|index|template|contributing)\b", re.IGNORECASE)


def usual_folders(top_folders: Iterable[str]) -> list[str]:
    """The folders whose entries may have a usual name, given those at the top. The top itself is ""."""
    return ["", *(name for name in top_folders if name.lower() in _DOCS_FOLDERS)]


def is_named(path: str, chosen: Chosen) -> bool:
    """Whether the config or a usual name points at this very file or folder."""
    if chosen is None:
        folder, _, name = path.rpartition("/")
        return folder.lower() in ("", *_DOCS_FOLDERS) and bool(_USUAL_NAME.fullmatch(name))
    return any(_matches(path, pattern) for pattern in chosen)


def is_changelog(path: str, chosen: Chosen) -> bool:
    """Whether this file is read for earlier notes, by its own name or by that of a folder above it."""
    parts = path.split("/")
    if is_named(path, chosen):
        return chosen is not None or may_hold_notes(parts[-1])
    # A folder named "releases" is as likely to hold manifests as notes.
    if chosen is None and path.lower().endswith((".yaml", ".yml")):
        return False
    return any(
        is_named("/".join(parts[:depth]), chosen) and may_hold_notes("/".join(parts[depth:]))
        for depth in range(1, len(parts))
    )


def may_hold_notes(path_in_folder: str) -> bool:
    """Whether a file that was found under a folder of notes is worth reading."""
    parts = path_in_folder.split("/")
    name = parts[-1]
    if any(part.startswith(".") for part in parts) or _ABOUT_THE_FOLDER.match(name):
        return False
    is_plain_text = "." not in name or name.endswith(".txt")
    return name.lower().endswith(_READABLE) or (is_plain_text and bool(_USUAL_NAME.fullmatch(name)))


def within_limits(sizes: Mapping[str, int]) -> list[str]:
    """The paths to download, given each file's bytes. Past the limits, the newest releases are kept."""
    kept: list[str] = []
    total = 0
    for path in sorted(sizes, key=_newness, reverse=True):
        if sizes[path] <= CHANGELOG_BYTES and total + sizes[path] <= MOST_BYTES and len(kept) < MOST_FILES:
            kept.append(path)
            total += sizes[path]
    return kept


def _matches(path: str, pattern: str) -> bool:
    """Part by part, so that `*` never crosses a slash."""
    parts, wanted = path.split("/"), pattern.split("/")
    if len(parts) != len(wanted):
        return False
    return all(part == want or fnmatchcase(part, want) for part, want in zip(parts, wanted, strict=True))


def _newness(path: str) -> tuple[object, ...]:
    release = release_in_name(path)
    return release is None, release_key(release or ""), -path.count("/"), path
