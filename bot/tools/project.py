"""The project's own files, from which a tool's settings are read."""

import json
import posixpath
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Protocol

import yaml

from bot.model.errors import UserError

MOST_LISTINGS = 50
WRONG_SHAPE = (ValueError, TypeError, AttributeError, LookupError, RecursionError, yaml.YAMLError)
"""What a settings file raises when it cannot be parsed, or when a value in it has the wrong type."""
# Merging aliases can take time out of all proportion to a file's size. This loader leaves them as references.
_from_yaml = partial(yaml.load, Loader=yaml.BaseLoader)


def _from_toml(text: str) -> dict[str, Any]:
    import tomllib  # A plain check reads none.

    return tomllib.loads(text)


_PARSERS: dict[str, Any] = {"json": json.loads, "toml": _from_toml, "yaml": _from_yaml, "yml": _from_yaml}


class ProjectFiles(Protocol):
    """The default branch, or a checkout. Paths run from its top, which is the empty path."""

    def read(self, path: str) -> str | None:
        """Return a file's text, or None if there is no such file. Raise UserError if it cannot be read."""

    def names_in(self, path: str) -> list[str]:
        """List what is directly in a folder, in order. A folder's name ends in a slash."""


def names_below(folder: str, paths: Iterable[str]) -> list[str]:
    """List what is directly in a folder, given every file. A folder's name ends in a slash."""
    prefix = f"{folder}/" if folder else ""
    below = (path.removeprefix(prefix).partition("/") for path in paths if path.startswith(prefix))
    return sorted({name + slash for name, slash, _ in below})


def joined(*parts: str) -> str:
    """Join paths from the top of the repository, which itself is the empty path."""
    path = posixpath.normpath(posixpath.join(*parts))
    return "" if path == "." else path


class Root:
    """The folder in which a tool is run. It is listed once, so that what it lacks costs no request."""

    def __init__(self, files: ProjectFiles, folder: str = "") -> None:
        self._files, self._folder = files, joined(folder)
        self._top = {name.rstrip("/") for name in files.names_in(self._folder)}

    def path(self, *parts: str) -> str:
        return joined(self._folder, *parts)

    def has(self, name: str) -> bool:
        """Tell whether the first part of this path is here."""
        return joined(name).partition("/")[0] in self._top

    def names_in(self, folder: str) -> list[str]:
        return self._files.names_in(self.path(folder)) if self.has(folder) or not joined(folder) else []

    def listings(self, folders: Iterable[str]) -> dict[str, list[str]]:
        """List the first few folders, by their paths from the top of the repository."""
        return {self.path(folder): self.names_in(folder) for folder in list(dict.fromkeys(folders))[:MOST_LISTINGS]}

    def read(self, name: str) -> str:
        """Return a file's text, which is empty if the file is not there."""
        text = self._files.read(self.path(name)) if self.has(name) else None
        return (text or "").removeprefix("\ufeff")

    def load(self, name: str, parse: Callable[[str], Any] | None = None) -> Any:
        """Parse a settings file, by default as its suffix says. One that is not there is empty."""
        text = self.read(name)
        try:
            return (text and (parse or _PARSERS[name.rpartition(".")[2]])(text)) or {}
        except WRONG_SHAPE:
            raise UserError(f"{self.path(name)} cannot be parsed.") from None
