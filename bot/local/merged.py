"""Reads the latest changes of a branch from git alone, for learning a project's habits."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bot.change.merges import pull_in_commit
from bot.history.cache import Cache
from bot.history.index import History
from bot.history.pairing import is_instructive, paired, with_own_note
from bot.local.git import run_git
from bot.local.log import read_commits, read_diffs
from bot.model.errors import UserError
from bot.model.limits import GITHUB_FILES
from bot.model.past import PastChange
from bot.model.pull import Pull
from bot.settings.config import Config
from bot.tools.fragments import note_file_patterns

_MOST_PAST_COMMITS = 800


def recent_merged(root: Path, most: int, patches: Sequence[str] = (), revision: str = "HEAD") -> list[Pull]:
    """Read the last changes, newest first. Files that match a git pathspec in `patches` come with their patch.

    There are none where there is no git, no commit, or no file contents for `patches`.
    """
    try:
        commits = read_commits(root, "--first-parent", f"--max-count={most}", "--end-of-options", revision)
        # What a commit changed is unknown without its parent, as at the end of a shallow clone.
        commits = [commit for commit in commits if commit.parents]
        diffs = read_diffs(root, [(commit.sha, commit.parents[0]) for commit in commits], patches)
    except UserError:
        return []
    return [
        replace(pull_in_commit(commit), files=files[:GITHUB_FILES])
        for commit, files in zip(commits, diffs, strict=True)
    ]


def past_changes(root: Path, config: Config, history: History, revision: str, cache: Cache) -> tuple[PastChange, ...]:
    """Read the latest changes with their notes, newest first, for the learner. There are none without git."""

    def read() -> tuple[PastChange, ...]:
        # A partial clone lacks the old files, but the changelog may still give the notes by number.
        pulls = merged_pulls(root, config, _MOST_PAST_COMMITS, revision)
        pulls = pulls or recent_merged(root, _MOST_PAST_COMMITS, revision=revision)
        return paired([with_own_note(pull, config) for pull in pulls if is_instructive(pull, config)], history.notes)

    try:
        listing = ("rev-list", "--first-parent", f"--max-count={_MOST_PAST_COMMITS}", "--end-of-options", revision)
        commits = run_git(*listing, "--", folder=root)
    except UserError:
        return ()
    return cache.about([commits, repr(config), repr(history.notes)]).recall("past", read)


def merged_pulls(root: Path, config: Config, most: int, revision: str = "HEAD") -> list[Pull]:
    """Read the latest changes, newest first, with the patches of the files that hold their notes."""
    pathspecs = [f":(top,glob){pattern}" for pattern in note_file_patterns(config)]
    return recent_merged(root, most, pathspecs, revision)
