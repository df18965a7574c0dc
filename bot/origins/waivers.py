"""Why a pull request without a note may pass although its author has not said that it needs none."""

from bot.change.kinds import prepares_release
from bot.change.title import read_title
from bot.model.pull import Pull
from bot.origins.diff import upkeep
from bot.settings.config import Config, matches_any
from bot.settings.notes import USUAL_SKIP_LABELS


def waiver(pull: Pull, config: Config) -> str | None:
    """Give the reason, which finishes the sentence "No release note is needed: ...". A label can rule them all out."""
    if any(matches_any(label, config.require_note_for) for label in pull.labels):
        return None
    if _has_skip_label(pull, config):
        return "one of its labels says so"
    if _changes_only_exempt_paths(pull, config):
        return "every file that it changes is under exempt.paths"
    if "title" in config.notes.origins and prepares_release(read_title(pull.title)):
        return "it prepares a release"
    return upkeep(pull, config)


def _has_skip_label(pull: Pull, config: Config) -> bool:
    settings = config.notes
    applies = settings.origins != ("description",) or settings.skip_labels != USUAL_SKIP_LABELS
    return applies and any(matches_any(label, settings.skip_labels) for label in pull.labels)


def _changes_only_exempt_paths(pull: Pull, config: Config) -> bool:
    if not config.exempt.paths or not pull.files or "files" in pull.cut_short:
        return False
    # As people write them in other tools: `docs/` is a folder, and `**/*.md` takes in the top one too.
    patterns = [path.removeprefix("/") + ("*" if path.endswith("/") else "") for path in config.exempt.paths]
    patterns += [pattern.replace("**/", "") for pattern in patterns if "**/" in pattern]
    # Moving a file into an exempt folder takes it away from where it was.
    names = (name for file in pull.files for name in (file.filename, file.previous_filename) if name)
    return all(matches_any(name, patterns) for name in names)
