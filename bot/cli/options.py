"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from bot.history.index import History
from bot.model.limits import CONFIG_BYTES
from bot.rules.catalog import load_config
from bot.service.files import read_text
from bot.settings.config import CONFIG_PATH, Config

Command = TypeVar("Command", bound=Callable[..., Any])

history_option = click.option(
    "--history",
    "history_paths",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Earlier notes: a changelog, a krel JSON file, or a folder of them. May be repeated.",
)


def config_options(command: Command) -> Command:
    """Adds the parameters `preset` and `config_path`."""
    preset = click.option("--preset", metavar="NAME", help="A house style, such as kubernetes.")
    config = click.option("--config", "config_path", type=click.Path(path_type=Path), help="A config file.")
    return preset(config(command))


def chosen_config(preset: str | None, path: Path | None) -> Config | None:
    """The config that the options ask for; None when they leave it to the repository."""
    if path:
        return load_config(read_text(path, CONFIG_BYTES), str(path), preset)
    return load_config(preset=preset) if preset else None


def local_config(preset: str | None, path: Path | None) -> Config:
    """The chosen config, or else that of the current folder, or else the default preset."""
    if not preset and not path and Path(CONFIG_PATH).is_file():
        path = Path(CONFIG_PATH)
    return chosen_config(preset, path) or load_config()


def chosen_history(paths: tuple[Path, ...]) -> History:
    if not paths:
        return History()
    from bot.service.history_files import load_history

    return load_history(paths)
