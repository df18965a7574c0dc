"""The local files of a release: krel's JSON, map files, and the changelog to write."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, CHANGELOG_BYTES
from bot.release.entry import Entry
from bot.release.insertion import Changelog
from bot.release.krel import read_krel_json
from bot.release.maps import Maps, Override, read_maps
from bot.service.files import read_text, replace_text

# A map file can quote a whole description, with escapes.
MAP_BYTES = 4 * BODY_BYTES


def load_maps(paths: Iterable[Path]) -> Maps:
    return read_maps((str(file), read_text(file, MAP_BYTES)) for path in paths for file in _map_files(path))


def _map_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("[!.]*") if file.suffix.lower() in (".yaml", ".yml"))
    if not files:
        raise UserError(f"{path}: holds no map files (.yaml or .yml).")
    return files


def load_entries(path: Path, maps: Maps, warn: Callable[[str], None]) -> Iterator[Entry]:
    for listed in read_krel_json(read_text(path, CHANGELOG_BYTES), str(path)):
        entry = listed.entry
        override = maps.get(entry.number or 0, Override())
        if not listed.withheld or override.do_not_publish is False:
            if not (entry.text or override.text):
                warn(f"warning: #{entry.number}: Left out. Its text is empty.")
            yield from override.applied([entry] if entry.text else [], entry)


def open_changelog(path: Path) -> Changelog:
    if not path.parent.is_dir():
        raise UserError(f"{path.parent}: no such folder.")
    return Changelog(read_text(path, CHANGELOG_BYTES) if path.exists() else "", str(path))


def save_changelog(path: Path, text: str) -> None:
    try:
        if not path.exists():
            path.touch()
    except OSError as error:
        raise UserError(f"{path}: cannot write: {error.strerror}.") from None
    replace_text(path, text)
