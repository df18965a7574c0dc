"""Which of a repository's files hold its earlier notes. A checkout, GitHub's tree and a diff all ask here.

A path runs from the top of the repository, with slashes. `chosen` is the config's `history.paths`, and None stands
for the usual names. With a `config`, the folders of note files that it names count too, whatever they are called.
"""

import re
from collections.abc import Mapping, Sequence

from bot.model.earlier import EarlierNote
from bot.model.limits import CHANGELOG_BYTES
from bot.notes.paths import matches_path
from bot.settings.config import Config
from bot.text.english.words import word_set
from bot.text.patterns import regex
from bot.text.versions import release_in_name, release_key
from bot.tools.catalog import all_tools, tool_named
from bot.tools.fragments import is_fragment
from bot.tools.plain import is_about_the_folder

Chosen = tuple[str, ...] | None

MOST_FILES = 300
MOST_FRAGMENTS = 200
MOST_BYTES = 2 * CHANGELOG_BYTES
DEEPEST = 4
"""A changelog, or a folder of notes, is found under at most this many folders."""

_DOCS_FOLDERS = word_set("doc docs documentation")
NOT_THE_PROJECTS = word_set(
    "vendor vendored _vendor node_modules third_party third-party thirdparty 3rdparty external deps site-packages "
    "test tests __tests__ testdata fixtures __fixtures__ example examples samples template templates"
)
_NAMES = r"change[-_]?logs?|changes|history|news|releases|release[-_]?notes|relnotes|what_?s[-_]?new"
# One quick look rules out nearly all of a large repository's paths.
_HINT = regex("ch(?:ange|log)|history|new|rel", re.IGNORECASE)
_USUAL_NAME = regex(rf"(?:{_NAMES})(?:[-_.].*)?", re.IGNORECASE)
# Among source files and pages, `history-api.md` and a folder named `news` are about something else.
_SURE_FILE = regex(rf"(?:{_NAMES})(?:[-_]v?\d[\w.-]*?)?(?:\.[a-z]+)?", re.IGNORECASE)
_SURE_FOLDER = regex(r"\.?(?:change[-_]?logs?|release[-_]?notes)|\.changes", re.IGNORECASE)
_PAGES = (".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc")
_DATA = (".json", ".jsonl", ".yaml", ".yml")
_ABOUT_THE_FOLDER = regex(r"_?(?:readme|index|template|contributing)\b", re.IGNORECASE)

_FRAGMENT_FOLDER = regex(rf"(?:{_NAMES})\.d|(?:news|change(?:log)?)[-_]?fragments", re.IGNORECASE)
_WAITING = word_set("unreleased upcoming fragments")


def is_named(path: str, chosen: Chosen) -> bool:
    """Tell whether the config or a usual name points at this very file or folder."""
    if chosen is not None:
        return matches_path(path, chosen)
    *folders, name = path.lower().split("/")
    if len(folders) > DEEPEST or any(folder in NOT_THE_PROJECTS or folder.startswith(".") for folder in folders):
        return False
    if _is_tool_folder(name) or _SURE_FOLDER.fullmatch(name) or _FRAGMENT_FOLDER.fullmatch(name):
        return True
    if not folders or (len(folders) == 1 and folders[0] in _DOCS_FOLDERS):
        return bool(_USUAL_NAME.fullmatch(name))
    if not _SURE_FILE.fullmatch(name) or name.endswith(_DATA):
        return False
    is_capital_file = path.rpartition("/")[2].isupper()
    return "." in name or is_capital_file or (folders[0] in _DOCS_FOLDERS and name not in ("news", "history"))


def named_by(path: str, chosen: Chosen, config: Config | None = None) -> str | None:
    """Return the file itself, or the folder above it, whose name has it read for earlier notes. Otherwise None."""
    folder = path.rpartition("/")[0]
    if named := _named_by_path(path, chosen):
        return named
    return folder if _tool_by_config(path, config) and (chosen is None or is_named(folder, chosen)) else None


def _tool_by_config(path: str, config: Config | None) -> str | None:
    """Name the config's tool, if the config takes this file for a note."""
    if config and is_fragment(path, config) and not _SURE_FILE.fullmatch(path.rpartition("/")[2]):
        return config.notes.tool
    return None


def _named_by_path(path: str, chosen: Chosen) -> str | None:
    """Return the outermost folder in a path, or else the file itself, that is named as a source of notes."""
    if chosen is None and not _HINT.search(path):
        return None
    parts = path.split("/")
    for depth in range(1, len(parts)):
        folder = "/".join(parts[:depth])
        if not is_named(folder, chosen):
            continue
        # A folder named "releases" is as likely to hold manifests as notes.
        is_manifest = chosen is None and path.lower().endswith((".yaml", ".yml"))
        if may_hold_notes("/".join(parts[depth:]), path) and (fragment_tool(path) or not is_manifest):
            return folder
    if is_named(path, chosen) and (chosen is not None or may_hold_notes(parts[-1], path)):
        return path
    return None


def is_changelog(path: str, chosen: Chosen) -> bool:
    """Tell whether this file is read as a list of earlier notes, by its own name or by that of a folder above it."""
    return bool(named_by(path, chosen)) and not fragment_tool(path)


def may_hold_notes(path_in_folder: str, path: str) -> bool:
    """Tell whether a file that was found under a folder of notes is worth reading."""
    parts = path_in_folder.split("/")
    name = parts[-1].lower()
    if fragment_tool(path):
        return True
    if any(part.startswith(".") for part in parts) or _ABOUT_THE_FOLDER.match(name) or _holds_fragments(path):
        return False
    if "." not in name or name.endswith(".txt"):
        return bool(_USUAL_NAME.fullmatch(name) or release_in_name(name))
    return name.endswith(_PAGES + _DATA)


def fragment_tool(path: str, config: Config | None = None) -> str | None:
    """Name the tool whose form this file has, if its path shows that it holds the note of one change."""
    by_name, by_config = _tool_by_name(path), _tool_by_config(path, config)
    return by_config if by_config not in (None, "plain") else by_name or by_config


def _tool_by_name(path: str) -> str | None:
    name = path.rpartition("/")[2]
    if is_about_the_folder(name) or _SURE_FILE.fullmatch(name):
        return None
    is_plain = _holds_fragments(path) and (name.endswith((*_PAGES, ".txt")) or "." not in name)
    return next((key for key, tool in all_tools().items() if tool.claims(path)), "plain" if is_plain else None)


def holds_one_change(path: str, notes: Sequence[EarlierNote]) -> bool:
    """Tell whether a file that has been read is a fragment. Outside the usual folders, only its notes can tell."""
    if fragment_tool(path):
        return True
    if _USUAL_NAME.fullmatch(path.rpartition("/")[2]) or "/" not in path or any(note.release for note in notes):
        return False
    return len(notes) == 1 or (len({note.pr for note in notes}) == 1 and notes[0].pr is not None)


def is_kept_after_release(path: str) -> bool:
    """Tell whether this is a fragment that its tool never deletes, and which may therefore have shipped."""
    return tool_named(fragment_tool(path) or "plain").keeps_files


def _holds_fragments(path: str) -> bool:
    """Tell whether the name of the file's folder, or of the one above, says that notes wait there."""
    folders = path.lower().split("/")[:-1][-2:]
    return any(name in _WAITING or _FRAGMENT_FOLDER.fullmatch(name) or _is_tool_folder(name) for name in folders)


def _is_tool_folder(name: str) -> bool:
    return name.startswith(".") and any(tool.folder == name for tool in all_tools().values())


def package_of(path: str) -> str:
    """Return the folder of the package that this changelog is about, or "" for the whole project."""
    *folders, name = path.split("/")
    is_shared = any(folder.lower() in _DOCS_FOLDERS or _USUAL_NAME.fullmatch(folder.lstrip(".")) for folder in folders)
    return "/".join(folders) if _USUAL_NAME.fullmatch(name) and not is_shared else ""


def within_limits(sizes: Mapping[str, int], config: Config | None = None) -> list[str]:
    """Choose the paths to read, given each file's bytes. Past the limits, keep the newest and nearest the top."""
    kept: list[str] = []
    total = 0
    room = {"changelogs": MOST_FILES, "fragments": MOST_FRAGMENTS}
    for path in sorted(sizes, key=_newness, reverse=True):
        sort = "fragments" if fragment_tool(path, config) else "changelogs"
        if sizes[path] <= CHANGELOG_BYTES and total + sizes[path] <= MOST_BYTES and room[sort]:
            kept.append(path)
            total += sizes[path]
            room[sort] -= 1
    return kept


def _newness(path: str) -> tuple[object, ...]:
    release = release_in_name(path)
    number = release_key(path.rpartition("/")[2])[0] if fragment_tool(path) else ()
    depth = path.count("/") if package_of(path) else 0
    return -depth, release is None, release_key(release or ""), number, path
