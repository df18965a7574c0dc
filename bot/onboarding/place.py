"""Telling where a project keeps its notes, from its files and from what its recent changes touched."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from bot.changelog.document import Changelog
from bot.changelog.patches import changed_entries
from bot.history.finding import NOT_THE_PROJECTS
from bot.model.errors import UserError
from bot.model.pull import ChangedFile
from bot.notes.paths import matches_path
from bot.origins.diff import CHANGELOG_NAME
from bot.tools.catalog import all_tools, merged
from bot.tools.project import WRONG_SHAPE, ProjectFiles, Root
from bot.tools.tool import Found, Tool

Change = Sequence[ChangedFile]

_NOTES_FOLDER = re.compile(
    r"(?:^|/)\.?(?:change|news|release[-_]?notes|unreleased|upcoming)[\w.-]*(?:/[\w.-]+){0,2}$", re.I
)
_NUMBERED_NAME = re.compile(
    r"""
    \d{1,7}                                             # A longer number is a date.
    (?: (?P<gap> [-_.] ) (?: (?P<middle> .+ ) (?P=gap) )? (?P<last> [\w-]+? ) )?
    (?P<suffix> \.\w+ )?
    """,
    re.VERBOSE,
)
CHANGELOG_PATHSPECS = tuple(f":(top,icase,glob)**/{name}*" for name in ("change", "history", "news", "release"))
"""The files whose patches `find_place` needs."""
_MOST_ROOTS = 50
_ENOUGH = 3
# Where the changelog is written at the release, a few changes still add to it.
_OFTEN = 0.07


@dataclass(frozen=True, slots=True)
class Place:
    reason: str
    preset: str | None = None
    notes: dict[str, Any] = field(default_factory=dict)
    """The keys of `notes` to write."""


def find_place(files: ProjectFiles, paths: Sequence[str], changes: Sequence[Change]) -> Place | None:
    """Find the notes that are kept in the repository, given all its paths and the files of its latest changes."""
    own = list(filter(_is_own, paths))
    return _tool(files, own, changes) or _plain_files(own, changes) or _entries(files, own, changes)


def _is_own(path: str) -> bool:
    return NOT_THE_PROJECTS.isdisjoint(path.split("/")[:-1])


def titles_published(earlier_notes: Iterable[str], titles: Iterable[str]) -> Place | None:
    """Whether many of the latest published notes are titles of changes, or nearly."""
    by_title = [words for title in titles if (words := _words(title))]
    notes = [words for note in earlier_notes if (words := _words(note))]
    same = sum(any(len(note & title) >= 0.75 * max(len(note), len(title)) for title in by_title) for note in notes)
    if same < max(2 * _ENOUGH, len(notes) / 3):
        return None
    reason = f"in titles: {same} of the latest {len(notes)} notes are the title of a change, or nearly"
    return Place(reason, notes={"origins": ["title", "description"]})


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text.lower()[:300]))


def _tool(files: ProjectFiles, paths: Sequence[str], changes: Sequence[Change]) -> Place | None:
    """Find a tool by its settings or its folder. Of several, take the one that recent changes used most."""
    seen = {*paths, *(file.filename for change in changes for file in change)}
    found = []
    for name, tool in all_tools().items():
        by_root = _settings_by_root(tool, files, paths, seen)
        if not by_root:
            continue
        settings = reduce(merged, by_root.values())
        notes: dict[str, Any] = {} if list(by_root) == [""] else {"roots": [root or "." for root in by_root]}
        notes |= tool.habits(settings, seen)
        folders = (settings | notes)["folders"]
        uses = sum(any(file.filename.rpartition("/")[0] in folders for file in change) for change in changes)
        # A tool that only some package has, and that no recent change used, says little about the rest.
        if "" in by_root or uses or not changes:
            found.append((uses, Place(f"in files that {tool.title} reads, under {_named(folders)}", name, notes)))
    return max(found, key=lambda each: each[0])[1] if found else None


def _settings_by_root(tool: type[Tool], files: ProjectFiles, paths: Sequence[str], seen: set[str]) -> dict[str, Found]:
    """Read what shows the tool to be in use, by the folder in which it is run."""
    signs = [f"/{name}/" for name in (*tool.settings_files, tool.folder)]
    roots = {f"/{path}/".partition(sign)[0][1:] for path in paths for sign in signs if sign in f"/{path}/"}
    found: dict[str, Found] = {}
    for root in sorted(roots)[: 10 * _MOST_ROOTS]:
        with suppress(UserError, *WRONG_SHAPE):  # Settings that cannot be read are no sign of the tool.
            if len(found) < _MOST_ROOTS and (settings := tool.detect(Root(files, root), seen)):
                found[root] = settings
    return found


def _named(paths: Sequence[str]) -> str:
    return paths[0] if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1} more"


def _plain_files(paths: Sequence[str], changes: Sequence[Change]) -> Place | None:
    """Find a folder to which changes add small files of their own, or that holds such files now."""
    added = [path for change in changes if len(change) > 1 for path in _added_singly(change)]
    waiting = [path for path in paths if "unreleased/" in path.lower()]
    names: dict[str, set[str]] = {}
    for path in filter(_is_own, added + waiting):
        folder, _, name = path.rpartition("/")
        is_release = re.search(r"\d+\.\d+|\bv\d+[-_]\d", path)
        is_text = name.endswith((".md", ".rst", ".txt", ".yaml", ".yml")) or "." not in name
        if _NOTES_FOLDER.search(folder) and is_text and not is_release and not name.lower().startswith((".", "readme")):
            names.setdefault(folder, set()).add(name)
    folders = [it for it in names if len(names[it]) >= _ENOUGH or it.lower().endswith("unreleased")]
    folders = sorted(folders, key=lambda it: -len(names[it]))[:_MOST_ROOTS]
    if not folders:
        return None
    seen = {path.rpartition("/")[0] for path in (*paths, *added)}
    patterns = [_in_any_package(folder, seen) for folder in folders]
    # The busiest is named too, as the place for the note of a change that is in no package.
    listed = list(dict.fromkeys([folders[0], *patterns]))
    notes = {"origins": ["files", "description"], "folders": listed, **_naming(names[folders[0]])}
    return Place(f"in files under {_named(list(dict.fromkeys(patterns)))}", notes=notes)


def _in_any_package(folder: str, seen: set[str]) -> str:
    """Put `*` for the package's name, if another package has such a folder too. A quiet or new one will then count."""
    parts = folder.split("/")
    for at in range(len(parts) - 1):
        if not _NOTES_FOLDER.search("/".join(parts[at + 1 :])):
            break
        pattern = "/".join([*parts[:at], "*", *parts[at + 1 :]])
        if any(it != folder and it.endswith(parts[-1]) and matches_path(it, [pattern]) for it in seen):
            return pattern
    return folder


def _added_singly(change: Change) -> list[str]:
    """The files that the change adds, but for those of a folder that it fills at once, as by moving pages there."""
    added = [it.filename for it in change if it.status == "added"]
    in_folder = Counter(path.rpartition("/")[0] for path in added)
    return [path for path in added if in_folder[path.rpartition("/")[0]] < _ENOUGH]


def _naming(names: set[str]) -> dict[str, Any]:
    """Learn the form of the names, where nearly all start with a number. A last word that recurs is a type."""
    parts = list(filter(None, map(_NUMBERED_NAME.fullmatch, names)))
    samples = [name.rpartition("-sample.")[0] for name in sorted(names) if "-sample." in name]
    if len(parts) < max(_ENOUGH, 0.9 * (len(names) - len(samples))):
        return {}
    [(suffix, _)] = Counter(match["suffix"] or "" for match in parts).most_common(1)
    [(gap, _)] = Counter(match["gap"] or "" for match in parts).most_common(1)
    last_words = Counter(match["last"] for match in parts if match["last"])
    types = [word for word, count in last_words.most_common(20) if count > 1 or word in samples]
    has_middle = sum(bool(match["middle"]) for match in parts) >= 0.9 * len(parts)
    if not gap:
        return {"file_name": "{number}" + suffix}
    if sum(last_words[word] for word in types) < 0.9 * len(parts) or not (has_middle or gap == "."):
        return {"file_name": f"{{number}}{gap}{{slug}}{suffix}"}
    middles = [match["middle"] for match in parts]
    # People come back, and descriptions do not.
    middle = "{author}" if len(set(middles)) < 0.8 * len(middles) else "{slug}"
    form = gap.join(["{number}", middle, "{type}"] if has_middle else ["{number}", "{type}"])
    return {"file_name": form + suffix, "types": list(dict.fromkeys(types + samples))}


def _entries(files: ProjectFiles, paths: Sequence[str], changes: Sequence[Change]) -> Place | None:
    """Find the changelogs that ordinary changes add to. With few changes to go by, an unreleased section tells."""
    changelogs = sorted(filter(CHANGELOG_NAME.fullmatch, paths), key=lambda it: (it.count("/"), it))[:_MOST_ROOTS]
    with_code = [change for change in changes if len(change) > 1]
    touched = ([it.filename for it in change if it.filename in changelogs and _adds_entry(it)] for change in with_code)
    touching = list(filter(None, touched))
    used = Counter(path for names in touching for path in names)
    # A package's changelog may be a link to the project's, and then reads the same.
    tops = {path: _top(files, path) for path in changelogs}
    originals = [path for path in changelogs if "/" not in path or tops[path] != tops.get(path.rpartition("/")[2])]
    pending = [path for path in originals if Changelog(tops[path], path).unreleased]
    if len(with_code) < 10 * _ENOUGH:
        chosen, reason = pending, "it has a section for unreleased changes"
    elif len(touching) >= _OFTEN * len(with_code):
        chosen = list(dict.fromkeys([*(path for path, _ in used.most_common()), *pending]))
        reason = f"{len(touching)} of the latest {len(with_code)} changes add to it"
    else:
        return None
    notes = {"origins": ["changelog", "description"], "changelogs": chosen}
    return Place(f"in entries of {_named(chosen)}: {reason}", notes=notes) if chosen else None


def _adds_entry(file: ChangedFile) -> bool:
    changed = changed_entries(file)
    return bool(changed.added) and not changed.new_releases


def _top(files: ProjectFiles, path: str) -> str:
    try:
        return (files.read(path) or "")[:20_000]
    except UserError:
        return ""
