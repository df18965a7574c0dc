"""The local files of a release: map files, and the changelog to write."""

import glob
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path, PurePosixPath

from bot.changelog.document import Changelog
from bot.local.files import is_there, read_text, refuse_link_out
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.origins.maps import MAP_BYTES, Maps, read_maps
from bot.text.versions import version_in_tag

USUAL_CHANGELOG = "CHANGELOG.md"

# A run reads the file afresh at each step, and parses it only if it has changed.
_parsed = lru_cache(maxsize=1)(Changelog)


def load_maps(paths: Iterable[Path]) -> Maps:
    return read_maps((str(file), read_text(file, MAP_BYTES)) for path in paths for file in _map_files(path))


def _map_files(path: Path) -> list[Path]:
    if not (is_there(path) and path.is_dir()):
        return [path]
    files = sorted(file for file in path.rglob("[!.]*") if file.suffix.lower() in (".yaml", ".yml"))
    if not files:
        raise UserError(f"{path}: holds no map files (.yaml or .yml).")
    return files


def open_changelog(path: Path) -> Changelog:
    refuse_link_out(path)
    if is_there(path):
        return _parsed(read_text(path, CHANGELOG_BYTES), str(path))
    if not path.parent.is_dir():
        raise UserError(f"{path.parent}: no such folder.")
    return Changelog("", str(path))


def folder_covered(changelog: Path, root: Path) -> str:
    """The changelog's folder, if it is one of several side by side that each have such a file."""
    folder, top = changelog.resolve().parent, root.resolve()
    if folder == top or not folder.is_relative_to(top):
        return ""
    siblings = [it for it in folder.parent.glob(f"*/{glob.escape(changelog.name)}") if it.parent != folder]
    return folder.relative_to(top).as_posix() if siblings else ""


def changelog_of_package(changelog: str, tag: str, root: Path) -> str:
    """The file like this one in the package that a tag such as `@acme/core@2.1.0` names, or else this one."""
    path, version = PurePosixPath(changelog), version_in_tag(tag)
    package = tag.removesuffix(version).removesuffix("v").rstrip("-/@_") if version else ""
    for folder in (package, package.rpartition("/")[2]):
        beside = path.parent.parent / folder / path.name
        if folder and (root / beside).is_file():
            return str(beside)
    return changelog
