"""Tells where a project keeps its notes, from its files and from what its recent changes touched.

A wrong place would fail every pull request. So a place counts wherever it shows, but a note is asked for only where
recent changes have had one.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from pathlib import PurePosixPath
from typing import NamedTuple

from bot.change.kinds import Kind, kind_named
from bot.changelog.document import Changelog
from bot.changelog.patches import changed_entries
from bot.history.finding import NOT_THE_PROJECTS, is_changelog, package_of
from bot.model.errors import UserError
from bot.notes.paths import matches_path
from bot.onboarding.project import Project, Recent
from bot.settings.found import Keys
from bot.text.escape import code
from bot.text.versions import release_in_name
from bot.tools.catalog import all_tools, merged
from bot.tools.project import WRONG_SHAPE, Root
from bot.tools.tool import Found, Tool

_NOTES_FOLDER = re.compile(
    r"(?:^|/)\.?(?:change|news|release[-_]?notes|unreleased|upcoming)[\w.-]*(?:/[\w.-]+){0,2}$", re.I
)
_NUMBERED_NAME = re.compile(
    r"""
    \d{1,7}                                             # A longer number is a date.
    (?: (?P<gap> [-_.] ) (?: (?P<middle> .+ ) (?P=gap) )? (?! (?:md|rst|txt|ya?ml)$ ) (?P<last> [\w-]+? ) )?
    (?P<suffix> \.\w+ )?
    """,
    re.VERBOSE,
)
_RELEASE_WRITER = re.compile(
    r"(?:\.github/)?\.?(?:release-drafter|release-please-config|releaserc|cliff)(?:\.\w+)?|\.github/release\.ya?ml"
)
_MOST_ROOTS = 50
_MOST_COUNTED = 4
"""How many folders or changelogs of one kind have their changes counted, at a request for each."""
_SAMPLE = 5
"""How many of the commits to a folder or a changelog are read, at a request for each."""
_ENOUGH = 3
# Where the changelog is written at the release, a few changes still add to it.
_OFTEN = 0.12


class Place(NamedTuple):
    reason: str
    """It finishes the sentence "Notes are ..."."""
    keys: Keys
    """Those of `notes`."""
    uses: int = 0
    """How many recent changes put a note there."""


def find_place(
    project: Project, recent: Recent, pages: Sequence[str], changelog: Changelog | None, *, has_block: bool
) -> Place:
    """Choose the place that recent changes used most. Beside a block in the description, only a tool's files count."""
    # A release deletes the note files, and then only its commit tells of them.
    releases = recent.touching(changelog.name)[:2] if changelog and not has_block else ()
    paths = list(filter(_is_own, project.paths))
    seen = {*paths, *filter(_is_own, (file.filename for commit in releases for file in project.changed_by(commit)))}
    places = _tools(project, recent, paths, seen)
    if not has_block and not any(place.uses or recent.are_few for place in places):
        entries = _entries(project, recent, pages, changelog) if changelog else None
        places += filter(None, [_plain_files(project, recent, seen), entries])
    if not places:
        return _at_release(paths, changelog)
    place = max(places, key=lambda each: each.uses)
    if recent.are_few or place.uses >= max(_ENOUGH, _OFTEN * len(recent.changes)):
        return place
    if has_block:
        return _at_release(paths, changelog)
    keys = place.keys | {"origins": [place.keys["origins"][0], "description"], "required": False}
    return Place(f"{place.reason}, but few changes add one, so none is asked for", keys)


def _is_own(path: str) -> bool:
    return NOT_THE_PROJECTS.isdisjoint(path.split("/")[:-1])


def _at_release(paths: Sequence[str], changelog: Changelog | None) -> Place:
    """Look for notes that no pull request writes: a changelog, a page for each release, or a generator's settings."""
    pages = (path for path in paths if is_changelog(path, None) and release_in_name(path))
    signs = [*pages, *filter(_RELEASE_WRITER.fullmatch, paths)]
    if sign := changelog.name if changelog else max(signs, default=None):
        reason = f"written at release time, going by {code(sign)}, so none is asked for"
        return Place(reason, {"origins": ["description"], "required": False})
    return Place("in the description, since nothing shows another place", {"origins": ["description"]})


def _tools(project: Project, recent: Recent, paths: Sequence[str], seen: set[str]) -> list[Place]:
    """Find each tool by its settings or its folder."""
    places = []
    for name, tool in all_tools().items():
        by_root = _settings_by_root(tool, project, paths, seen)
        if not by_root:
            continue
        settings = reduce(merged, by_root.values())
        keys: Keys = {"origins": ["files"], "tool": name}
        keys |= {} if list(by_root) == [""] else {"roots": [root or "." for root in by_root]}
        keys |= tool.habits(settings, seen)
        folders = (settings | keys)["folders"]
        files = Counter(path.rpartition("/")[0] for path in seen)
        uses = recent.count(sorted(folders, key=lambda folder: -files[folder])[:_MOST_COUNTED])
        # A tool that only some package has, and that no recent change used, says little about the rest.
        if "" in by_root or uses or recent.are_few:
            places.append(Place(f"in files that {tool.title} reads, under {_named(folders)}", keys, uses))
    return places


def _settings_by_root(tool: type[Tool], project: Project, paths: Sequence[str], seen: set[str]) -> dict[str, Found]:
    """Read what shows the tool to be in use, by the folder in which it is run."""
    signs = [f"/{name}/" for name in (*tool.settings_files, tool.folder)]
    roots = {f"/{path}/".partition(sign)[0][1:] for path in paths for sign in signs if sign in f"/{path}/"}
    found: dict[str, Found] = {}
    for root in sorted(roots)[: 10 * _MOST_ROOTS]:
        with suppress(UserError, *WRONG_SHAPE):  # Settings that cannot be read are no sign of the tool.
            if len(found) < _MOST_ROOTS and (settings := tool.detect(Root(project, root), seen)):
                found[root] = settings
    return found


def _named(paths: Sequence[str]) -> str:
    return code(paths[0]) + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")


def _plain_files(project: Project, recent: Recent, seen: set[str]) -> Place | None:
    """Find a folder to which changes add small files of their own."""
    names = _note_names(seen)
    # A folder that holds others like it has their templates or their releases.
    outer = {str(above) for folder in names if names[folder] for above in PurePosixPath(folder).parents}
    folders = [folder for folder in names if folder not in outer]
    folders.sort(key=lambda folder: ("unreleased" not in folder.lower(), -len(names[folder])))
    busiest = max(folders[:_MOST_COUNTED], key=lambda folder: recent.count([folder]), default="")
    if not busiest:
        return None
    files = [file for commit in recent.touching(busiest)[:_SAMPLE] for file in project.changed_by(commit)]
    in_busiest = [file for file in files if file.filename.rpartition("/")[0] == busiest]
    # Changes edit the pages of a manual too, but seldom add one.
    is_used = recent.count([busiest]) >= _ENOUGH and sum(file.status == "added" for file in in_busiest) > 1
    if not is_used and "unreleased" not in busiest.lower():
        return None
    alike = [folder for folder in folders if _is_alike(folder, busiest)][:_MOST_ROOTS]
    all_folders = {path.rpartition("/")[0] for path in seen}
    patterns = list(dict.fromkeys(_in_any_package(folder, all_folders) for folder in (busiest, *alike)))
    known = names[busiest].union(*_note_names({file.filename for file in in_busiest}).values())
    # The busiest is named too, as the place for the note of a change that is in no package.
    keys = {"origins": ["files", "description"], "folders": list(dict.fromkeys([busiest, *patterns])), **_naming(known)}
    return Place(f"in files under {_named(patterns)}", keys, recent.count([busiest, *alike[:_MOST_COUNTED]]))


def _note_names(paths: set[str]) -> dict[str, set[str]]:
    """List the files that may be notes, by each folder that is named as for those."""
    names: dict[str, set[str]] = {}
    for path in sorted(paths):
        folder, _, name = path.rpartition("/")
        if _NOTES_FOLDER.search(folder) and not re.search(r"\d+\.\d+|\bv\d+[-_]\d", path):
            is_text = name.endswith((".md", ".rst", ".txt", ".yaml", ".yml")) or "." not in name
            if name.lower().startswith((".", "readme")):
                names.setdefault(folder, set())  # It keeps the folder while no note waits there.
            elif is_text:
                names.setdefault(folder, set()).add(name)
    return names


def _is_alike(folder: str, busiest: str) -> bool:
    """Tell whether a folder is for another kind of note, as `changes/added` is beside `changes/fixed`."""
    above, _, name = folder.rpartition("/")
    is_kind = above == busiest.rpartition("/")[0] and kind_named([name]) is not Kind.OTHER
    return is_kind or "unreleased" in folder.lower()


def _in_any_package(folder: str, seen: set[str]) -> str:
    """Put `*` for the package's name, if another package has such a folder too. A quiet or new one will then count."""
    above, unreleased, below = folder.partition("unreleased/")
    if below:  # Folders for a kind or a component come and go with their notes.
        return above + unreleased + re.sub(r"[^/]+", "*", below)
    parts = folder.split("/")
    for at in range(len(parts) - 1):
        if not _NOTES_FOLDER.search("/".join(parts[at + 1 :])):
            break
        pattern = "/".join([*parts[:at], "*", *parts[at + 1 :]])
        if any(other != folder and other.endswith(parts[-1]) and matches_path(other, [pattern]) for other in seen):
            return pattern
    return folder


def _naming(names: set[str]) -> Keys:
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


def _entries(project: Project, recent: Recent, pages: Sequence[str], changelog: Changelog) -> Place | None:
    """Find the changelogs that ordinary changes add to. With few changes to go by, an unreleased section tells."""
    tried = dict.fromkeys([changelog.name, *pages[:_MOST_COUNTED]])
    chosen = sorted(filter(recent.uses, tried), key=lambda path: -recent.count([path])) or [changelog.name]
    uses = recent.count(chosen)
    if 2 * uses < len(recent.changes) and _is_only_tidied(project, recent, chosen[0]):
        uses = 0
    if uses < _ENOUGH and not (changelog.unreleased and (uses or recent.are_few)):
        return None
    if any(map(package_of, chosen)):
        chosen = list(dict.fromkeys([*chosen, *filter(package_of, pages)]))[:_MOST_ROOTS]
    return Place(f"entries of {_named(chosen)}", {"origins": ["changelog", "description"], "changelogs": chosen}, uses)


def _is_only_tidied(project: Project, recent: Recent, path: str) -> bool:
    """Tell whether most changes to a changelog add no entry: they reformat it, mend a link or write a release."""
    files = (file for commit in recent.uses(path)[:_SAMPLE] for file in project.changed_by(commit, path))
    changes = [changed_entries(file) for file in files if file.filename == path]
    return sum(not change.added for change in changes) > len(changes) / 2
