"""The local files of a release: map files, and the changelog to write."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from bot.changelog.document import Changelog
from bot.local.files import is_there, read_text, refuse_link_out
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.origins.maps import MAP_BYTES, Maps, read_maps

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
