"""Earlier notes from local files and folders."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from bot.history.cache import NO_CACHE, Cache
from bot.history.finding import Chosen, fragment_tool, may_hold_notes, named_by, within_limits
from bot.history.index import History
from bot.history.sources import NoteSource, combine, read_source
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

    history: History
    notes: list[EarlierNote]
    """In the order of the files."""
    left_out: list[str]
    """For each file that could not be used, its name and why."""
    unread: list[str]
    """The same for parts of the files that were used, and for pages that proved not to be changelogs."""


def read_named(paths: Sequence[Path], cache: Cache = NO_CACHE) -> Changelogs:
    """Read files and folders that a user named, in order. Any that cannot be read is an error."""
    texts = {file.as_posix(): read_text(file, CHANGELOG_BYTES) for path in paths for file in _files_at(path)}
    found = changelogs_in(texts, tuple(path.as_posix() for path in paths), cache)
    if found.left_out:
        raise UserError(found.left_out[0])
    return found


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

    def read_all() -> tuple[list[EarlierNote], list[str], list[str]]:
        read: dict[str, dict[str, NoteSource]] = {}
        left_out: list[str] = []
        for path, text in texts.items():
            try:
                # Each file has its own entry in the cache, so that a new fragment has no changelog parsed again.
                source = cache.about([settings, path, text]).recall(
                    "file", partial(read_source, text, path, chosen, config)
                )
            except UserError as error:
                left_out.append(str(error))
                continue
            # An empty fragment, or a page that only shows another file, loses nothing.
            may_be_empty = fragment_tool(path, config) or any(mark in text for mark in _INCLUDES)
            if _has_notes(source) or source.unread or not may_be_empty:
                # Only the current folder, when it is named, is no part of its files' paths.
                read.setdefault(named_by(path, chosen, config) or ".", {})[path] = source
        empty = [entry for entry, files in read.items() if not any(map(_has_notes, files.values()))]
        sources = {path: source for entry in read if entry not in empty for path, source in read[entry].items()}
        unread = [remark for path, source in sources.items() for remark in _remarks(path, source)]
        # Beside a real changelog, a page that merely has such a name is not worth a warning at every check.
        remarks = unread if sources and chosen is None else left_out
        remarks += [_no_notes(entry, read[entry].values()) for entry in empty]
        return combine(sources.values()), left_out, unread

    notes, left_out, unread = cache.about([settings, *texts, *texts.values()]).recall("found", read_all)
    return Changelogs(History(notes, cache=cache), notes, left_out, unread)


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
        found = [file for file in path.rglob("*") if may_hold_notes(file.relative_to(path).as_posix(), file.as_posix())]
        if not found:
            raise UserError(_no_notes(str(path), []))
        return sorted(filter(Path.is_file, found))


def _has_notes(source: NoteSource) -> bool:
    return bool(source.notes or source.overrides)


def _remarks(path: str, source: NoteSource) -> list[str]:
    """Say what was not read of one file. A map file may well leave every text alone."""
    return source.unread if _has_notes(source) or path.endswith(".yaml") else [_no_notes(path, [source])]


def _no_notes(path: str, sources: Iterable[NoteSource]) -> str:
    advice = "Give a changelog with bullets, in Markdown or reStructuredText, or krel's JSON."
    reason = next((remark for source in sources for remark in source.unread), advice)
    return f"{path}: no release notes found. {reason}"
