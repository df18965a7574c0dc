"""The changes that were merged into a branch, read from git alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bot.change.diff.hunks import file_patches
from bot.change.merges import is_merge_subject, pull_in_message
from bot.history.index import History
from bot.history.pairing import is_instructive, paired, with_own_note
from bot.local.git import PLAIN_DIFF, STATUSES, run_git
from bot.model.errors import IS_A_LINK, UserError
from bot.model.limits import GITHUB_FILES
from bot.model.past import MergedChange, PastChange
from bot.model.pull import ChangedFile, Pull
from bot.settings.config import Config
from bot.tools.fragments import note_file_patterns

_OUTPUT_BYTES = 64 * 1024 * 1024
_MOST_PAST_COMMITS = 800
_LINK_MODE = " 120000 "
_LOG = (
    *("-c", "log.showRoot=false", "-c", "log.follow=false", "-c", "core.quotePath=false", "log", *PLAIN_DIFF),
    # Finding renames would read every changed file, and a partial clone lacks them.
    *("--first-parent", "-m", "--no-renames", "--no-show-signature", "--no-notes", "--encoding=UTF-8"),
)
# No field can hold a NUL, and no path is empty or starts with a slash.
_START = "\0/commit\0"
_START_FORMAT = "--format=%x00/commit%x00"


def read_merged(
    root: Path, revisions: str = "HEAD", *, most: int | None = None, patches: Sequence[str] = ()
) -> list[MergedChange]:
    """The first-parent commits of a revision or of a range such as `v1..v2`, newest first.

    Files that match a git pathspec in `patches` come with their patch. A `UserError` says why git cannot answer.
    """
    count = [] if most is None else [f"--max-count={most}"]
    fields = f"{_START_FORMAT}%H%x00%P%x00%cI%x00%an%x00%B"
    listing = (fields, "-z", "--raw", *count)
    output = run_git(*_LOG, *listing, "--end-of-options", revisions, "--", folder=root, limit=_OUTPUT_BYTES)
    if len(output.encode()) >= _OUTPUT_BYTES:
        raise UserError(f"The history of {revisions} is too long to read. Name a shorter range.")
    changes = [_change(record) for record in output.split(_START)[1:]]
    if not (patches and changes):
        return changes
    oldest = changes[-1]
    span = f"{oldest.parents[0]}..{changes[0].sha}" if oldest.parents else changes[0].sha
    found = dict(_patches(root, span, patches))
    return [_with_patches(change, found.get(change.sha, {})) for change in changes]


def recent_merged(root: Path, most: int, patches: Sequence[str] = (), revision: str = "HEAD") -> list[MergedChange]:
    """The last changes, newest first, or none where there is no git, no commit, or no file contents for `patches`."""
    try:
        changes = read_merged(root, revision, most=most, patches=patches)
    except UserError:
        return []
    # What a commit changed is unknown without its parent, as at the end of a shallow clone.
    return [change for change in changes if change.parents]


def past_changes(root: Path, config: Config, history: History, revision: str = "HEAD") -> tuple[PastChange, ...]:
    """Read the latest changes with their notes, newest first, for drafts to learn from. There are none without git."""
    pulls = merged_pulls(root, config, _MOST_PAST_COMMITS, revision)
    if config.notes.in_diff and not pulls:
        # A partial clone lacks the old files, but the changelog may still give the notes by number.
        pulls = [it.pull for it in recent_merged(root, _MOST_PAST_COMMITS, revision=revision)]
    return paired([with_own_note(pull, config) for pull in pulls if is_instructive(pull, config)], history.notes)


def merged_pulls(root: Path, config: Config, most: int, revision: str = "HEAD") -> list[Pull]:
    """The latest changes, newest first, with the patches of the files that hold their notes."""
    pathspecs = [f":(top,glob){pattern}" for pattern in note_file_patterns(config)]
    return [it.pull for it in recent_merged(root, most, pathspecs, revision)]


def is_shallow(root: Path) -> bool:
    """Whether the clone lacks older commits, so that a range may be read only in part."""
    return run_git("rev-parse", "--is-shallow-repository", folder=root).strip() == "true"


def _change(record: str) -> MergedChange:
    sha, parents, date, author, message, *listed = record.split("\0")
    files = [
        ChangedFile(name, STATUSES.get(status[-1], "modified"), problem=IS_A_LINK if _LINK_MODE in status else None)
        for status, name in zip(listed[::2], listed[1::2], strict=False)
        if name
    ]
    pull = replace(
        pull_in_message(message),
        author=_bot_behind(message) or author,
        files=tuple(files[:GITHUB_FILES]),
        cut_short=("files",) if len(files) > GITHUB_FILES else (),
        closed=True,
        merged=True,
    )
    return MergedChange(pull, sha, tuple(parents.split()), message.strip(), date)


def _bot_behind(message: str) -> str | None:
    """The bot whose branch a merge names. Git's author of a merge is the person who pressed the button."""
    subject = message.partition("\n")[0]
    branch = subject.partition(" from ")[2].partition("/")[2] if is_merge_subject(subject) else ""
    return next((f"{name}[bot]" for name in ("dependabot", "renovate") if branch.startswith(f"{name}/")), None)


def _patches(root: Path, span: str, pathspecs: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each commit's patches, by the line that names the file."""
    showing = (f"{_START_FORMAT}%H", "--patch", "--unified=3", "--src-prefix=a/", "--dst-prefix=b/")
    output = run_git(*_LOG, *showing, span, "--", *pathspecs, folder=root, limit=_OUTPUT_BYTES)
    for record in output.split(_START)[1:]:
        sha, _, diff = record.partition("\n")
        headers = [line for line in diff.split("\n") if line.startswith("diff --git ")]
        yield sha, dict(zip(headers, file_patches(diff.rstrip("\n")), strict=True))


def _with_patches(change: MergedChange, patches: dict[str, str]) -> MergedChange:
    files = tuple(
        replace(file, patch=patches.get(f"diff --git a/{file.filename} b/{file.filename}") or None)
        for file in change.pull.files
    )
    return replace(change, pull=replace(change.pull, files=files))
