"""Earlier notes from local files and folders."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import field, replace
from functools import partial
from pathlib import Path

from bot.history.cache import NO_CACHE, Cache
from bot.history.finding import Chosen, fragment_tool, may_hold_notes, named_by, within_limits
from bot.history.index import History
from bot.history.sources import NoteSource, combine, read_found, read_source
from bot.local.files import decode, naming, read_text, require_inside, stays_inside
from bot.local.git import list_files, run_git
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.model.limits import CHANGELOG_BYTES
from bot.model.values import value_class
from bot.settings.config import Config
from bot.tools.fragments import fragment_folders

_INCLUDES = ("include::", "{include}", "--8<--")


@value_class
class Changelogs:
    """What was read from a checkout's changelogs."""

    paths: list[str]
    """The files and folders that gave notes, from the top of the checkout."""
    history: History
    left_out: list[str]
    """For each file that could not be used, its name and why."""
    unread: list[str] = field(default_factory=list)
    """The same for parts of the files that were used, and for pages that proved not to be changelogs."""


def load_history(paths: Iterable[Path], cache: Cache = NO_CACHE) -> History:
    texts = _texts_at(paths)
    kept = cache.about(f"{path}\n{file}\n{text}" for path, files in texts.items() for file, text in files.items())
    return History(kept.recall("named", partial(_notes_in, texts, lambda _: None)), cache=cache)


def read_notes_in(paths: Iterable[Path], warn: Callable[[str], None]) -> list[EarlierNote]:
    """Read files and folders that a user named, in order. Any that cannot be read is an error."""
    return _notes_in(_texts_at(paths), warn)


def _texts_at(paths: Iterable[Path]) -> dict[Path, dict[Path, str]]:
    return {path: {file: read_text(file, CHANGELOG_BYTES) for file in _files_at(path)} for path in paths}


def _notes_in(texts: dict[Path, dict[Path, str]], warn: Callable[[str], None]) -> list[EarlierNote]:
    sources: list[NoteSource] = []
    for path, files in texts.items():
        found = {file: read_source(text, file.as_posix()) for file, text in files.items()}
        if not any(map(_has_notes, found.values())):
            raise UserError(_no_notes(str(path), found.values()))
        for file, source in found.items():
            is_empty_page = not _has_notes(source) and not fragment_tool(file.as_posix()) and file.suffix != ".yaml"
            for remark in [_no_notes(str(file), [source])] if is_empty_page else source.unread:
                warn(remark)
        sources += found.values()
    return combine(sources)


def read_changelogs(
    root: Path, chosen: Chosen = None, cache: Cache = NO_CACHE, config: Config | None = None
) -> Changelogs:
    """Find and read a checkout's changelogs and fragments. One that cannot be read is named, and the rest are kept."""
    sizes = _found_sizes(root, chosen, config)
    kept = within_limits(sizes, config)
    left_out = _past_limits({path: sizes[path] for path in sizes.keys() - kept}, config)
    texts: dict[str, str] = {}
    for path in sorted(kept):
        try:
            texts[path] = _text_at(root, path)
        except UserError as error:
            left_out.append(str(error))
    found = changelogs_in(texts, chosen, cache, config)
    return replace(found, left_out=left_out + found.left_out)


def changelogs_in(texts: dict[str, str], chosen: Chosen, cache: Cache, config: Config | None = None) -> Changelogs:
    """Read changelogs and fragments that are given by path."""
    # The reading of a file depends on these settings too.
    settings = repr([chosen, config and (fragment_folders(config), config.notes.tool, config.notes.ignore)])

    def parsed(path: str) -> NoteSource:
        """Read one file. It has its own entry in the cache, so that a new fragment has no changelog parsed again."""
        entry = cache.about([settings, path, texts[path]])
        return entry.recall("file", partial(read_found, texts[path], path, chosen, config))

    entry = cache.about([settings, *texts, *texts.values()])
    notes, paths, left_out, unread = entry.recall("found", partial(_found_in, texts, parsed, chosen, config))
    return Changelogs(paths, History(notes, cache=cache), left_out, unread)


def _found_in(
    texts: dict[str, str], parsed: Callable[[str], NoteSource], chosen: Chosen, config: Config | None
) -> tuple[list[EarlierNote], list[str], list[str], list[str]]:
    """Give the notes, and the other fields of `Changelogs`."""
    read: dict[str, list[NoteSource]] = {}
    left_out: list[str] = []
    for path, text in texts.items():
        try:
            source = parsed(path)
        except UserError as error:
            left_out.append(str(error))
            continue
        # An empty fragment, or a page that only shows another file, loses nothing.
        may_be_empty = fragment_tool(path, config) or any(mark in text for mark in _INCLUDES)
        if _has_notes(source) or source.unread or not may_be_empty:
            read.setdefault(named_by(path, chosen, config) or path, []).append(source)
    used = {entry: found for entry, found in read.items() if any(map(_has_notes, found))}
    sources = [source for found in used.values() for source in found]
    unread = [remark for source in sources for remark in source.unread]
    # Beside a real changelog, a page that merely has such a name is not worth a warning at every check.
    remarks = unread if used and chosen is None else left_out
    remarks += [_no_notes(entry, found) for entry, found in read.items() if entry not in used]
    return combine(sources), list(used), left_out, unread


def _found_sizes(root: Path, chosen: Chosen, config: Config | None) -> dict[str, int]:
    """Give the bytes of each file to read. One that a sparse checkout leaves out has none."""
    present, absent = list_files(root) if chosen is None else ([], [])
    for pattern in chosen or ():
        # To pathlib, `**` is any depth or an error.
        for entry in root.glob(re.sub(r"\*+", "*", pattern)):
            files = entry.rglob("*") if entry.is_dir() and stays_inside(entry, root) else [entry]
            present += (file.relative_to(root).as_posix() for file in files)
    sizes = {path: 0 for path in absent if named_by(path, chosen) and not fragment_tool(path)}
    for path in present:
        # GitHub's tree has no content for a link either.
        if named_by(path, chosen, config) and (root / path).is_file() and (chosen or not (root / path).is_symlink()):
            sizes[path] = (root / path).stat().st_size
    return sizes


def _text_at(root: Path, path: str) -> str:
    if os.path.lexists(root / path):
        return read_text(require_inside(root / path, root), CHANGELOG_BYTES)
    try:
        return decode(run_git("show", f":./{path}", folder=root).encode(errors="replace"), path, CHANGELOG_BYTES)
    except UserError:
        raise UserError(f"{path}: not in this sparse checkout.") from None


def _past_limits(sizes: dict[str, int], config: Config | None) -> list[str]:
    """Name the changelogs that are not read. Old fragments need no mention, since some tools never delete them."""
    large = sorted(path for path in sizes if sizes[path] > CHANGELOG_BYTES)
    others = sorted(path for path in sizes if path not in large and not fragment_tool(path, config))
    remarks = [f"{path}: larger than the limit of {CHANGELOG_BYTES:,} bytes." for path in large]
    if others:
        remarks.append(f"{others[0]}: past the limits for one repository, with {len(others):,} such files in all.")
    return remarks


def _files_at(path: Path) -> list[Path]:
    """List the file itself, or those under the folder that may hold notes."""
    with naming(path):
        if not path.is_dir():
            return [path]
        under = (it for it in path.rglob("*") if may_hold_notes(it.relative_to(path).as_posix(), it.as_posix()))
        return sorted(it for it in under if it.is_file())


def _has_notes(source: NoteSource) -> bool:
    return bool(source.notes or source.overrides)


def _no_notes(path: str, sources: Iterable[NoteSource]) -> str:
    advice = "Give a changelog with bullets, in Markdown or reStructuredText, or krel's JSON."
    reason = next((remark for source in sources for remark in source.unread), advice)
    return f"{path}: no release notes found. {reason}"
