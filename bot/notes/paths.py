"""What a file's path says of the notes in it, whatever the project's tool."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from bot.model.origin import Markup
from bot.settings.config import Config
from bot.settings.notes import NotesSettings


def matches_path(path: str, patterns: Iterable[str]) -> bool:
    """Tell whether the path matches a pattern part by part, so that `*` never crosses a slash."""
    parts = path.split("/")
    wanted = (pattern.split("/") for pattern in patterns)
    return any(len(parts) == len(each) and all(map(_matches_part, parts, each)) for each in wanted)


def _matches_part(part: str, pattern: str) -> bool:
    return part == pattern or fnmatchcase(part, pattern)


def takes_entries(path: str, config: Config) -> bool:
    """Tell whether the file is a changelog to which pull requests add their notes."""
    return "changelog" in config.notes.origins and matches_path(path, config.notes.changelogs)


def markup_of(path: str, settings: NotesSettings) -> Markup:
    if path.lower().endswith(".rst"):
        return Markup.RESTRUCTUREDTEXT
    return Markup.MARKDOWN if path.lower().endswith(".md") else settings.markup or Markup.MARKDOWN
