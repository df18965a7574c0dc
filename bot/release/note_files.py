"""Follows each note file through a range, so that it counts once, for the change that added it, as it was left."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass

from bot.history.finding import is_changelog
from bot.model.pull import ChangedFile, Pull
from bot.origins.diff import may_bear_on_notes, whole_text
from bot.release.changes import Change, ChangeKey
from bot.settings.config import Config
from bot.tools.fragments import is_fragment

# One change that deletes the files of more changes than this is clearing the folder after a release.
_MOST_WITHDRAWN = 2


@dataclass(slots=True)
class NoteFile:
    file: ChangedFile
    added_by: ChangeKey | None
    """None for one that was there before the range, which is only mended, whatever is done to it."""
    is_deleted: bool = False
    withdrawn_by: ChangeKey | None = None
    """The change that deleted it, unless that was a release."""


def follow_files(
    changes: Iterable[Change], config: Config, reverted: Container[ChangeKey | None]
) -> dict[ChangeKey | None, dict[str, NoteFile]]:
    """Find the note files that each change added, by the path that they have in the end."""
    followed: list[NoteFile] = []
    by_path: dict[str, NoteFile] = {}
    for change in changes:
        deleted = []
        for file in change.pull.files:
            known = by_path.get(file.previous_filename or file.filename)
            if file.status == "removed" or not is_fragment(file.filename, config):
                deleted += [known] if known and not known.is_deleted else []
                continue
            latest = ChangedFile(file.filename, "added", text=whole_text(file), problem=file.problem)
            # A merge shows again what the changes inside it added, and reverting a deletion brings a file back.
            if known and (not known.is_deleted or (known.withdrawn_by and known.added_by not in reverted)):
                known.file, known.is_deleted, known.withdrawn_by = latest, False, None
                by_path[file.filename] = by_path.pop(file.previous_filename or file.filename)
            else:
                by_path[file.filename] = NoteFile(latest, change.key if is_new(file, config) else None)
                followed.append(by_path[file.filename])
        is_few = 0 < len({note.added_by for note in deleted}) <= _MOST_WITHDRAWN
        withdrawn_by = change.key if is_few and not _may_release(change.pull, config) else None
        for note in deleted:
            note.is_deleted, note.withdrawn_by = True, withdrawn_by
    added: dict[ChangeKey | None, dict[str, NoteFile]] = defaultdict(dict)
    for note in followed:
        added[note.added_by][note.file.filename] = note
    return added


def is_new(file: ChangedFile, config: Config) -> bool:
    """Tell whether the change brings this file into the folder of notes."""
    is_moved_in = file.status == "renamed" and not is_fragment(file.previous_filename or "", config)
    return (file.status in ("added", "copied") or is_moved_in) and is_fragment(file.filename, config)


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
