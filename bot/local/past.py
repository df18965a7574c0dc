"""A checkout's past changes, for drafts to learn from."""

from pathlib import Path

from bot.history.index import History
from bot.history.pairing import is_instructive, paired, with_own_note
from bot.local.merged import recent_merged
from bot.model.past import PastChange
from bot.model.pull import Pull
from bot.notes.paths import note_file_patterns
from bot.settings.config import Config

MOST_COMMITS = 800


def past_changes(root: Path, config: Config, history: History, revision: str = "HEAD") -> tuple[PastChange, ...]:
    """The latest changes with their notes, newest first. There are none without git."""
    pulls = merged_pulls(root, config, MOST_COMMITS, revision)
    if config.notes.in_diff and not pulls:
        # A partial clone lacks the old files, but the changelog may still give the notes by number.
        pulls = [it.pull for it in recent_merged(root, MOST_COMMITS, revision=revision)]
    return paired([with_own_note(pull, config) for pull in pulls if is_instructive(pull, config)], history.notes)


def merged_pulls(root: Path, config: Config, most: int, revision: str = "HEAD") -> list[Pull]:
    """The latest changes, newest first, with the patches of the files that hold their notes."""
    pathspecs = [f":(top,glob){pattern}" for pattern in note_file_patterns(config)]
    return [it.pull for it in recent_merged(root, most, pathspecs, revision)]
