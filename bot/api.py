"""relnote as a Python library. docs/python.md describes it. Nothing here uses the network or writes a file."""

from os import PathLike
from pathlib import Path

from bot.drafting.propose import propose
from bot.history.index import History
from bot.local.files import read_text
from bot.local.history_files import read_named
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.model.limits import CONFIG_BYTES
from bot.model.pull import ChangedFile, Pull
from bot.model.verdict import Draft, Finding, Review, Severity, Status
from bot.review import verdict
from bot.rules import catalog
from bot.rules.context import Context
from bot.settings.config import Config

__all__ = [
    "ChangedFile",
    "Config",
    "Draft",
    "EarlierNote",
    "Finding",
    "History",
    "Pull",
    "Review",
    "Severity",
    "Status",
    "UserError",
    "draft",
    "load_config",
    "read_changelog",
    "review",
]


def load_config(path: str | PathLike[str] | None = None, *, preset: str | None = None) -> Config:
    """Load a config file, or without one a preset alone. `preset` takes the place of the one that the file names."""
    if path is None:
        return catalog.load_config(preset=preset)
    return catalog.load_config(read_text(Path(path), CONFIG_BYTES), str(path), preset)


def read_changelog(*paths: str | PathLike[str]) -> History:
    """Read earlier notes from changelogs, exports or folders of them."""
    return read_named(list(map(Path, paths))).history


def review(pull: Pull | str, config: Config | None = None, history: History | None = None) -> Review:
    """Review a pull request, or its description alone."""
    return verdict.review(_context(pull, config, history))


def draft(pull: Pull | str, config: Config | None = None, history: History | None = None) -> Draft:
    """Propose a note for a pull request, or for its description alone, without a language model."""
    return propose(_context(pull, config, history))


def _context(pull: Pull | str, config: Config | None, history: History | None) -> Context:
    return Context(Pull(pull) if isinstance(pull, str) else pull, config or load_config(), history or History())
