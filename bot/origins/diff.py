"""Finds the notes in a pull request's files: the fragments and the changelog entries that it adds."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from posixpath import basename

from bot.change.diff.hunks import changed_lines, hunks
from bot.change.diff.paths import Role, role_of
from bot.change.kinds import prepares_release
from bot.change.reverts import is_revert_title
from bot.change.title import read_title
from bot.changelog.patches import changed_entries, entry_reading
from bot.model.errors import IS_A_LINK, NOT_UTF8, UserError
from bot.model.limits import BODY_BYTES, GITHUB_FILES
from bot.model.origin import Origin, OriginKind
from bot.model.pull import ChangedFile, Pull
from bot.notes.block import Fault
from bot.notes.paths import takes_entries
from bot.notes.reading import Reading, read_notes
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.text.entry import split_entry
from bot.text.patterns import regex
from bot.tools.catalog import tool_of
from bot.tools.fragments import is_fragment, read_fragment

MOST_NOTE_FILES = 40
MOST_FILES_READ = 10
"""How many files are downloaded for one pull request, when their patches do not say enough."""

CHANGELOG_NAME = regex(
    r"(?:.*/)?(?:change[-_]?log|changes|history|news|release[-_]?notes)(?:-\w+)?(?:\.md|\.rst|\.txt)?", re.IGNORECASE
)
_MOST_READINGS = 200
_CONTEXT_LINES = 3
# GitHub does not say which files are symbolic links, and shows each as the path of its target.
_LINK_TARGET = regex(r"[\w.+@/-]{0,300}(?:/[\w.+@-]{2,200}|\.(?:md|rst|txt|ya?ml))")
_NO_PATCH = "It came with no patch, as happens to a file that is very large or not text."


def in_diff(pull: Pull, config: Config, most: int | None = MOST_NOTE_FILES) -> list[Reading]:
    """Read the notes that the files add, or failing that, those that they mend.

    Beside a change to the product, a mended note counts only if it now cites this pull request.
    `most` limits the files that are read. With None, nothing is cut.
    """
    readings = [reading for file in _note_files(pull, config, most) for reading in _readings(file, pull, config)]
    new = [reading for reading in readings if reading.origin.is_new]
    if readings and not new and _changes_product(pull, config):
        return [reading for reading in readings if re.search(rf"(?:#|/pull/){pull.number}\b", reading.source.text)]
    return (new or readings)[: most and _MOST_READINGS]


def earlier_fragments(pull: Pull, config: Config, but: Container[str | None]) -> tuple[Reading, ...]:
    """Read the note files that the pull request edits or renames. One that it only renames has a name and no text."""
    files = (file for file in _note_files(pull, config) if is_fragment(file.filename, config) and not _is_new(file))
    others = (file for file in files if file.filename not in but)
    return tuple(reading for file in others for reading in _readings(file, pull, config) or [_unread(file)])


def _readings(file: ChangedFile, pull: Pull, config: Config) -> list[Reading]:
    try:
        return _entries(file, pull, config) if takes_entries(file.filename, config) else _fragment(file, config)
    except UserError:
        return [_unread(file, f"It is larger than the limit of {BODY_BYTES:,} bytes.")]


def _note_files(pull: Pull, config: Config, most: int | None = MOST_NOTE_FILES) -> list[ChangedFile]:
    """List the files that can hold a note, the new ones first."""
    if not config.notes.in_diff:
        return []
    # Git's log does not look for renames, so a file that moves to a subfolder is deleted and added.
    gone = {
        basename(file.filename)
        for file in pull.files
        if file.status == "removed" and is_fragment(file.filename, config)
    }
    kept = (file for file in pull.files if file.status != "removed" and basename(file.filename) not in gone)
    files = [file for file in kept if is_fragment(file.filename, config) or takes_entries(file.filename, config)]
    return sorted(files, key=lambda file: not _is_new(file))[:most]


def _is_new(file: ChangedFile) -> bool:
    return file.status in ("added", "copied")


def _fragment(file: ChangedFile, config: Config) -> list[Reading]:
    """Read a changed note file, or mark it unread. Give nothing if it shares a note or is old and unreadable."""
    text = whole_text(file)
    if text is None:
        return [_unread(file)] if _is_new(file) else []
    if _shares_a_note(file, config):
        return []
    if file.problem == IS_A_LINK or _LINK_TARGET.fullmatch(text.strip()):
        return [_unread(file, IS_A_LINK)]
    return [read_fragment(file.filename, text, config, is_new=_is_new(file))]


def _shares_a_note(file: ChangedFile, config: Config) -> bool:
    """Tell whether it links to a file beside it whose name has a type, to give that note a second number."""
    words = (whole_text(file) or "").split(maxsplit=1)
    tool = tool_of(config)
    return len(words) == 1 and bool(tool.named(words[0]).type) and not any(tool.name_faults(words[0]))


def _entries(file: ChangedFile, pull: Pull, config: Config) -> list[Reading]:
    """Read the entries that a changelog's patch adds, and the unreleased ones that it corrects."""
    if file.patch is None:
        return [] if file.status == "renamed" else [_unread(file)]
    if _prepares_release(file, pull, config):
        return []
    changed = changed_entries(file)
    mended = [entry for entry in changed.mended[:MOST_NOTE_FILES] if not entry.release.name]
    return [entry_reading(file.filename, entry, config, is_new=entry not in mended) for entry in changed.added + mended]


def _prepares_release(file: ChangedFile, pull: Pull, config: Config) -> bool:
    """Tell whether it adds a version's heading, unless that comes with a change and with entries for that alone."""
    changed = changed_entries(file)
    if not (changed.new_releases and changed.added and takes_entries(file.filename, config)):
        return bool(changed.new_releases)
    cited = {split_entry(" ".join(entry.words)).pr for entry in changed.added} - {None}
    return len(cited) > 1 or not _changes_product(pull, config, changed.new_releases)


def _unread(file: ChangedFile, problem: str = "") -> Reading:
    """Make the reading of a file that could not be read, with the reason as its fault."""
    problem = problem or file.problem or _NO_PATCH
    # A tool refuses such text or garbles it. Of any other file that was not read, nothing is known.
    fault = Fault(problem) if NOT_UTF8 in problem else Fault(problem, rule="unreadable-note")
    return replace(read_notes("", Dialect(), Origin(OriginKind.FILE, file.filename)), faults=(fault,))


def whole_text(file: ChangedFile) -> str | None:
    """Give the file as the pull request leaves it, if it was read or if its patch shows all of it."""
    if file.text is not None or file.patch is None:
        return file.text
    if "\ufffd" in file.patch or "\0" in file.patch:
        return None  # These may stand for bytes that are not UTF-8.
    found = list(hunks(file.patch))
    if not _is_new(file):
        if len(found) != 1 or not found[0].after or found[0].after[0].number != 1:
            return None
        # Git shows three lines after the last change, unless the file ends sooner.
        if [line.sign for line in found[0].lines[-_CONTEXT_LINES:]] == [" "] * _CONTEXT_LINES:
            return None
    return "".join(f"{line.text}\n" for hunk in found for line in hunk.after)


def files_to_read(pull: Pull, config: Config) -> list[ChangedFile]:
    """List the files whose `text` a review needs besides their patch."""
    return [file for file in _note_files(pull, config) if _needs_text(file, config)][:MOST_FILES_READ]


def _needs_text(file: ChangedFile, config: Config) -> bool:
    if not takes_entries(file.filename, config):
        return whole_text(file) is None and (file.patch is not None or file.status != "renamed")
    changed = changed_entries(file)
    return not all(entry.release.heading.lines for entry in changed.added + changed.mended)


def upkeep(pull: Pull, config: Config) -> str | None:
    """Say why a pull request that only looks after earlier notes needs none of its own."""
    if not config.notes.in_diff:
        return None
    changelogs = [file for file in pull.files if _is_changelog(file, config)][:MOST_NOTE_FILES]
    fragments = [file for file in pull.files if is_fragment(file.filename, config)]
    if any(_prepares_release(file, pull, config) for file in changelogs) or tool_of(config).is_release(pull):
        return "it prepares a release"
    if any(_shares_a_note(file, config) for file in fragments[:MOST_NOTE_FILES]):
        return "it adds its number to an earlier note"
    changes = map(changed_entries, changelogs)
    moved = (file.previous_filename for file in pull.files if file.previous_filename and file not in fragments)
    if any(file.status == "removed" for file in fragments) or any(is_fragment(path, config) for path in moved):
        reason = "it removes earlier notes, as a release does"
    elif any(change.touches_old and not change.added for change in changes) or not all(map(_is_new, fragments)):
        reason = "it mends earlier notes"
    else:
        return None
    return None if _changes_product(pull, config) else reason


def _changes_product(pull: Pull, config: Config, versions: Iterable[str] = ()) -> bool:
    """Tell whether it changes shipped code, other than as a release, as a revert, or by writing in these versions."""
    if prepares_release(read_title(pull.title)) or is_revert_title(pull.title):
        return False
    others = (file for file in pull.files if not may_bear_on_notes(file, config))
    shipped = (file for file in others if role_of(file.filename, config.drafting) is Role.SHIPPED)
    added = (line for file in shipped for line in changed_lines(file.patch or "", "+").split("\n"))
    return any(all(version.lstrip("v") not in line for version in versions) for line in added)


def _is_changelog(file: ChangedFile, config: Config) -> bool:
    """Tell whether it is one of the project's changelogs. A new or a vendored one says nothing of its releases."""
    is_own = file.status == "modified" and role_of(file.filename, config.drafting) is Role.DOCS
    return takes_entries(file.filename, config) or (is_own and bool(CHANGELOG_NAME.fullmatch(file.filename)))


def may_bear_on_notes(file: ChangedFile, config: Config) -> bool:
    return is_fragment(file.filename, config) or _is_changelog(file, config)


def unlisted_files(pull: Pull) -> str | None:
    """Say why a note may be among files that could not be seen."""
    if "diff" in pull.cut_short:
        return "GitHub could not list this pull request's files, so a note among them was not seen."
    if "files" in pull.cut_short:
        return f"GitHub lists only the first {GITHUB_FILES:,} files of a pull request, and none of those holds a note."
    return None
