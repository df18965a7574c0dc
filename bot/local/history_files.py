"""Earlier notes from local files and folders."""

from collections.abc import Iterable
from pathlib import Path

from bot.history.index import History
from bot.history.sources import Source, combine, is_usual_name, may_hold_notes, read_source
from bot.local.files import read_text
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES


def load_history(paths: Iterable[Path]) -> History:
    return History(read_notes_in(paths))


def read_notes_in(paths: Iterable[Path]) -> list[EarlierNote]:
    """The notes in the order of their files."""
    return combine(source for path in dict.fromkeys(paths) for source in _sources(path))


def usual_paths(folder: Path) -> list[Path]:
    """The changelogs of a checkout, where the App would look for them."""
    named = (path for pattern in ("*", "doc/*", "docs/*") for path in folder.glob(pattern) if is_usual_name(path.name))
    paths = sorted(path for path in named if (_files(path) if path.is_dir() else may_hold_notes(path.name)))
    if not paths:
        raise UserError("No changelog in this folder. Name one with --history.")
    return paths


def _sources(path: Path) -> list[Source]:
    sources = [read_source(read_text(file, CHANGELOG_BYTES), str(file)) for file in _files(path)]
    if not any(source.notes or source.overrides for source in sources):
        raise UserError(f"{path}: no release notes found. Give a Markdown changelog with bullets, or krel's JSON.")
    return sources


def _files(path: Path) -> list[Path]:
    try:
        if not path.is_dir():
            return [path]
        found = (file for file in path.rglob("*") if may_hold_notes(file.name) and file.is_file())
        return sorted(file for file in found if not any(part[0] == "." for part in file.relative_to(path).parts))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None
