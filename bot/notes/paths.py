"""What a file's path says of the notes in it, whatever the project's tool."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from bot.model.origin import Markup
from bot.settings.config import Config
from bot.settings.notes import NotesSettings


def matches_path(path: str, patterns: Iterable[str]) -> bool:
    """Tell whether the path matches a pattern of as many parts, so that `*` never crosses a slash."""
    alike = (pattern for pattern in patterns if pattern.count("/") == path.count("/"))
    return any(path == pattern or fnmatchcase(path, pattern) for pattern in alike)


def takes_entries(path: str, config: Config) -> bool:
    """Tell whether the file is a changelog to which pull requests add their notes."""
    return "changelog" in config.notes.origins and matches_path(path, config.notes.changelogs)


def markup_of(path: str, settings: NotesSettings) -> Markup:
    if path.lower().endswith(".rst"):
        return Markup.RESTRUCTUREDTEXT
    return Markup.MARKDOWN if path.lower().endswith(".md") else settings.markup or Markup.MARKDOWN
