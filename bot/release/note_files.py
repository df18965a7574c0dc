"""Follows each note file through a range, so that it counts once, for the change that added it, as it was left."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace

from bot.history.finding import is_changelog
from bot.model.pull import ChangedFile, Pull
from bot.notes.reading import Reading, read_notes
from bot.origins.diff import MOST_NOTE_FILES, in_diff, may_bear_on_notes, whole_text
from bot.release.changes import Change, ChangeKey
from bot.settings.config import Config
from bot.tools.fragments import is_fragment

# One change that deletes the files of more changes than this is clearing the folder after a release.
_MOST_WITHDRAWN = 2


@dataclass(slots=True)
class NoteFile:
    added_by: ChangeKey
    file: ChangedFile
    deleted_by: ChangeKey | None = None
    is_withdrawn: bool = False
    """It was deleted, and not by a release."""


def follow_files(changes: Iterable[Change], config: Config, undone: Container[ChangeKey]) -> list[NoteFile]:
    """List the note files that the changes added. Those that were there before are only mended, whatever is done."""
    added: list[NoteFile] = []
    by_path: dict[str, NoteFile] = {}
    for change in changes:
        deleted = []
        for file in change.pull.files:
            known = by_path.get(file.previous_filename or file.filename)
            if file.status == "removed" or not is_fragment(file.filename, config):
                deleted += [known] if known and not known.deleted_by else []
            # A merge shows again what the changes inside it added, and reverting a deletion brings a file back.
            elif known and not (known.deleted_by and (known.added_by in undone or not known.is_withdrawn)):
                known.file, known.deleted_by, known.is_withdrawn = _as_new(file), None, False
                by_path[file.filename] = by_path.pop(file.previous_filename or file.filename)
            else:
                by_path[file.filename] = NoteFile(change.key, _as_new(file))
                added += [by_path[file.filename]] if is_new(file, config) else []
        is_few = 0 < len({note.added_by for note in deleted}) <= _MOST_WITHDRAWN
        is_withdrawal = is_few and not _may_release(change.pull, config)
        for note in deleted:
            note.deleted_by, note.is_withdrawn = change.key, is_withdrawal
    return added


def is_new(file: ChangedFile, config: Config) -> bool:
    """Tell whether the change brings this file into the folder of notes."""
    is_moved_in = file.status == "renamed" and not is_fragment(file.previous_filename or "", config)
    return (file.status in ("added", "copied") or is_moved_in) and is_fragment(file.filename, config)


def _as_new(file: ChangedFile) -> ChangedFile:
    return ChangedFile(file.filename, "added", text=whole_text(file), problem=file.problem)


def lacks_text(file: ChangedFile, config: Config) -> bool:
    """Tell whether it is a note file whose patch does not show all of it."""
    return file.status != "removed" and is_fragment(file.filename, config) and whole_text(file) is None


def changes_more_than_notes(pull: Pull, config: Config) -> bool:
    return not all(may_bear_on_notes(file, config) for file in pull.files)


def _may_release(pull: Pull, config: Config) -> bool:
    """Tell whether the change may have moved the notes into a changelog."""
    others = (file.filename for file in pull.files if not is_fragment(file.filename, config))
    return bool(pull.cut_short) or any(
        path == config.changelog.path or is_changelog(path, None) or is_changelog(path, config.history.paths)
        for path in others
    )


def all_readings(pull: Pull, config: Config) -> list[Reading]:
    """Read a change that has more note files than a review reads. Any other is left to the review."""
    parts: list[tuple[ChangedFile, ...]] = [(file,) for file in pull.files if is_new(file, config)]
    if len(parts) < MOST_NOTE_FILES:
        return []
    parts.append(tuple(file for file in pull.files if not is_fragment(file.filename, config)))
    in_files = (reading for files in parts for reading in in_diff(replace(pull, files=files), config))
    return [read_notes(pull.body, config.dialect), *in_files]
