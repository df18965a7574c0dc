"""A checkout's past changes, for drafts to learn from."""

from pathlib import Path

from bot.history.index import History
from bot.history.pairing import is_instructive, paired, with_own_note
from bot.local.merged import recent_merged
from bot.model.past import PastChange
from bot.notes.paths import fragment_folders
from bot.settings.config import Config

MOST_COMMITS = 800


def past_changes(root: Path, config: Config, history: History, revision: str = "HEAD") -> tuple[PastChange, ...]:
    """The latest changes with their notes, newest first. There are none without git."""
    patterns = [f"{folder}/*" for folder in fragment_folders(config)]
    if "changelog" in config.notes.origins:
        patterns += config.notes.changelogs
    merged = recent_merged(root, MOST_COMMITS, [f":(top,glob){pattern}" for pattern in patterns], revision)
    if patterns and not merged:
        # A partial clone lacks the old files, but the changelog may still give the notes by number.
        merged = recent_merged(root, MOST_COMMITS, revision=revision)
    changes = [with_own_note(it.pull, config) for it in merged if is_instructive(it.pull, config)]
    return paired(changes, history.notes)
