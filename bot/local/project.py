"""Loads the config, the earlier notes and the past changes of a project on the disk."""

import os
from dataclasses import replace
from pathlib import Path

from bot.habits.past import Past
from bot.history.index import History
from bot.local.cache import user_cache
from bot.local.files import checkout_top, read_text, require_inside
from bot.model.errors import UserError
from bot.model.limits import CONFIG_BYTES
from bot.model.past import PastChange
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.settings.config import CONFIG_PATH, Config
from bot.settings.found import Found, leaves_open, with_found


def chosen_config(preset: str | None, path: Path | None) -> Config | None:
    """Load the config that the options name. None means that they leave it to the repository."""
    if path:
        return load_config(read_text(path, CONFIG_BYTES), str(path), preset)
    return load_config(preset=preset) if preset else None


def config_in(root: Path, preset: str | None, path: Path | None) -> Config | None:
    """Load the config that the options name, or else that of this checkout, if it has one."""
    if not preset and not path and (root / CONFIG_PATH).is_file():
        path = require_inside(root / CONFIG_PATH, root)
    return chosen_config(preset, path)


def project_root() -> Path:
    """Give the top of the current checkout, or the current folder if that has a config of its own."""
    return Path() if Path(CONFIG_PATH).is_file() else Path(os.path.relpath(checkout_top(Path())))


def local_config(preset: str | None, path: Path | None, root: Path, revision: str = "HEAD") -> Config:
    """Lay the config over what is found at this revision, and complete it from the tool's settings on the disk."""
    config = config_in(root, preset, path) or load_config()
    return with_checkout_settings(with_found_at(config, root, revision), root)


def with_found_at(config: Config, root: Path, revision: str) -> Config:
    """Lay the config over what is found in a commit, which is kept in the cache. Without git, the disk is read."""
    if not leaves_open(config):
        return config
    from bot.local.git import run_git

    try:
        said = run_git("rev-parse", "--is-shallow-repository", "--show-prefix", f"{revision}^{{commit}}", folder=root)
        _, below_top, commit = said.splitlines()
    except (UserError, ValueError):
        below_top, commit = "", ""
    if below_top or not commit:
        return with_found(config, find_in(root))
    found = user_cache().recall(f"found {said}", lambda: find_in(root, commit))
    return with_found(config, found)


def find_in(root: Path, commit: str | None = None) -> Found:
    """Find the settings in a commit, or else on the disk."""
    from bot.local.holdings import LocalProject
    from bot.onboarding.finding import find_settings

    return find_settings(LocalProject(root, commit))


def with_checkout_settings(config: Config, root: Path) -> Config:
    """Complete the config from the settings of the project's own tool, in this checkout."""
    if not config.notes.in_diff:
        return config
    from bot.local.checkout import CheckoutFiles
    from bot.tools.catalog import with_project_settings

    return with_project_settings(config, CheckoutFiles(root))


def chosen_history(paths: tuple[Path, ...]) -> History:
    if not paths:
        return History()
    from bot.local.history_files import read_named

    return read_named(paths, user_cache()).history


def with_past(context: Context, root: Path, revision: str = "HEAD") -> Context:
    """Add the checkout's past changes. Git is run only if a guess is needed."""

    def read() -> tuple[PastChange, ...]:
        from bot.local.merged import past_changes

        return past_changes(root, context.config, context.history, revision, user_cache())

    return replace(context, past=Past(read, user_cache()))
