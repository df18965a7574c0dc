"""Options that several commands share, and the config and history that they choose."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from bot.cli.sources import named_repo
from bot.cli.terminal import say
from bot.history.index import History
from bot.local.project import chosen_history, config_in, with_checkout_settings, with_found_at, with_past
from bot.model.errors import UserError
from bot.model.pull import Pull, Repo
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.settings.config import Config
from bot.settings.notes import TOOL_NAMES

Command = TypeVar("Command", bound=Callable[..., Any])

# Empty; a leading slash; ".."; a part that starts with a dot; a space, a control character or a lone surrogate.
_NOT_IN_A_REF = re.compile(r"^$|^/|\.\.|(?:^|/)\.|[\s\x00-\x1f\x7f\ud800-\udfff]")

_NOTE_NAMES = (".change", *(f".{tool}" for tool in TOOL_NAMES), "change", "history", "news", "release")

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


def checkout_history(root: Path, config: Config) -> History:
    """Read the checkout's changelogs, and name each that is left out. A project may well have none."""
    from bot.local.cache import user_cache
    from bot.local.history_files import read_changelogs

    found = read_changelogs(root, config.history.paths, user_cache(), config)
    for reason in found.left_out:
        say(f"Left out of the history: {reason}")
    return found.history


def local_context(preset: str | None, path: Path | None, history_paths: tuple[Path, ...]) -> Context:
    """Make the context for a description that is not on GitHub.

    The earlier notes are those of the project in the current folder, unless --history is given. With --preset alone the
    description may be any project's, so the folder is read only if that preset takes its notes from files.
    """
    config = config_in(Path(), preset, path) or load_config()
    is_any_projects = (preset and not path and not config.notes.in_diff) or not _is_a_project(Path())
    config = with_checkout_settings(config if is_any_projects else with_found_at(config, Path(), "HEAD"), Path())
    if history_paths or is_any_projects:
        context = Context(Pull(), config, chosen_history(history_paths))
    else:
        context = Context(Pull(), config, checkout_history(Path(), config))
    is_this_project = not (preset or path or history_paths) and Path(".git").exists()
    return with_past(context, Path()) if is_this_project else context


def _is_a_project(folder: Path) -> bool:
    """Whether the folder is the top of a project. A home folder, say, has other projects' changelogs below it."""
    names = [path.name.lower() for path in folder.glob("*")]
    return any(name in (".git", ".github", "docs", "packages") or name.startswith(_NOTE_NAMES) for name in names)


def range_options(command: Command) -> Command:
    """Adds the parameters `repo`, `start`, `end`, `name`, `titles` and `map_paths`."""
    options = [
        click.option("--repo", metavar="OWNER/REPO", callback=_repo, help="On GitHub. Default: this clone."),
        click.option("--from", "start", metavar="TAG", callback=checked_ref, help="The previous release."),
        click.option("--to", "end", metavar="REF", callback=checked_ref, help="Where the range ends. Default: HEAD."),
        click.option(
            "--release", "name", metavar="NAME", callback=checked_ref, help="Default: --to, if that is a version."
        ),
        click.option("--titles", is_flag=True, help="Take the title of a change that has no note as its note."),
        click.option(
            "--maps",
            "map_paths",
            multiple=True,
            type=click.Path(path_type=Path),
            help="Editors' overrides: a krel map file, or a folder of them. May be repeated.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _repo(context: click.Context, parameter: click.Parameter, text: str | None) -> Repo | None:
    return None if text is None else named_repo(text)


def checked_ref(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None and _NOT_IN_A_REF.search(text):
        raise UserError(f'{parameter.opts[0]} must be one name as Git allows it, with no space or "..".')
    return text
