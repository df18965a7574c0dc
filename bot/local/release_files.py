"""The local files of a release: map files, and the changelog to write."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from bot.changelog.document import Changelog
from bot.local.files import checkout_top, is_there, read_text, refuse_link_out
from bot.local.ranges import CloneReader
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.model.pull import Repo
from bot.origins.maps import MAP_BYTES

# A run reads the file afresh at each step, and parses it only if it has changed.
_parsed = lru_cache(maxsize=1)(Changelog)


def usual_maps_file(repo: Repo | None, json_path: Path | None) -> Path:
    """Give the maps file for a run with no --maps. Another project's maps are never taken for this one's."""
    if json_path:
        return json_path.with_suffix(".relnote-maps.yaml")
    root = clone_of(repo) if repo else checkout_top(Path())
    path = root / ".github/relnote-maps.yaml" if root else Path(f"relnote-maps.{repo}.yaml".replace("/", ".").lower())
    refuse_link_out(path)
    return path


def clone_of(repo: Repo) -> Path | None:
    """Give the top of the current checkout, if that is this repository's."""
    root = checkout_top(Path())
    return root if str(CloneReader(root).remote[0]).lower() == str(repo).lower() else None


def map_texts(paths: Iterable[Path]) -> dict[str, str]:
    return {str(file): read_text(file, MAP_BYTES) for path in paths for file in _map_files(path)}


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
