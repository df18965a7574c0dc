"""Earlier notes from local files and folders."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bot.history.finding import Chosen, is_changelog, is_named, may_hold_notes, usual_folders
from bot.history.index import History
from bot.history.sources import NoteSource, combine, read_source
from bot.local.files import read_text
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES


@dataclass(frozen=True, slots=True)
class Changelogs:
    """What was read from a checkout's changelogs."""

    paths: list[str]
    """The files and folders that gave notes, from the top of the checkout."""
    history: History
    left_out: list[str]
    """For each file that could not be used, its name and why."""


def load_history(paths: Iterable[Path]) -> History:
    return History(read_notes_in(paths))


def read_notes_in(paths: Iterable[Path]) -> list[EarlierNote]:
    """Read files and folders that a user named, in order. Any that cannot be read is an error."""
    sources: list[NoteSource] = []
    for path in dict.fromkeys(paths):
        found = [_read(file) for file in _files_at(path)]
        if not any(map(_has_notes, found)):
            raise UserError(_no_notes(path))
        sources += found
    return combine(sources)


def read_changelogs(root: Path, chosen: Chosen = None) -> Changelogs:
    """Find and read a checkout's changelogs. One that cannot be read is named, and the rest are kept."""
    paths: list[str] = []
    sources: list[NoteSource] = []
    left_out: list[str] = []
    for entry in named_entries(root, chosen):
        found: list[NoteSource] = []
        for file in _files_at(entry):
            try:
                if is_changelog(file.relative_to(root).as_posix(), chosen):
                    found.append(_read(file))
            except UserError as error:
                left_out.append(str(error))
        if any(map(_has_notes, found)):
            paths.append(entry.relative_to(root).as_posix())
            sources += found
        elif found:
            left_out.append(_no_notes(entry))
    return Changelogs(paths, History(combine(sources)), left_out)


def named_entries(root: Path, chosen: Chosen = None) -> list[Path]:
    """The files and folders that the config or a usual name points at."""
    if chosen is None:
        patterns = [Path(folder, "*").as_posix() for folder in usual_folders(it.name for it in root.glob("*"))]
        candidates = sorted(path for pattern in patterns for path in root.glob(pattern))
    else:
        # To pathlib, `**` is any depth or an error.
        candidates = [path for pattern in chosen for path in sorted(root.glob(re.sub(r"\*+", "*", pattern)))]
    return [path for path in dict.fromkeys(candidates) if is_named(path.relative_to(root).as_posix(), chosen)]


def _files_at(path: Path) -> list[Path]:
    """The file itself, or those under the folder that may hold notes."""
    try:
        if not path.is_dir():
            return [path]
        return sorted(it for it in path.rglob("*") if may_hold_notes(it.relative_to(path).as_posix()) and it.is_file())
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None


def _read(file: Path) -> NoteSource:
    return read_source(read_text(file, CHANGELOG_BYTES), str(file))


def _has_notes(source: NoteSource) -> bool:
    return bool(source.notes or source.overrides)


def _no_notes(path: Path) -> str:
    return f"{path}: no release notes found. Give a Markdown changelog with bullets, or krel's JSON."
