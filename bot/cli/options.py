"""Options that several commands share, and the config and history that they choose."""

import re
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from bot.cli.sources import named_repo
from bot.cli.terminal import say
from bot.history.index import History
from bot.local.project import chosen_history, config_in, project_root, with_checkout_settings, with_found_at, with_past
from bot.model.errors import UserError
from bot.model.pull import Pull
from bot.model.verdict import Draft
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.settings.config import Config
from bot.settings.notes import TOOL_NAMES

Command = TypeVar("Command", bound=Callable[..., Any])

# Empty; a leading slash; ".."; a part that starts with a dot; a space, a control character or a lone surrogate.
_NOT_IN_A_REF = re.compile(r"^$|^/|\.\.|(?:^|/)\.|[\s\x00-\x1f\x7f\ud800-\udfff]")

_NOTE_NAMES = (".change", *(f".{tool}" for tool in TOOL_NAMES), "change", "history", "news", "release")

PATH = click.Path(path_type=Path)


def stacked(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Make one decorator of several options, which --help lists in this order."""
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


def format_option(*formats: str) -> Callable[[Command], Command]:
    """Add the parameter `output`, which is by default the first of these."""
    return click.option("--format", "output", type=click.Choice(formats, case_sensitive=False), default=formats[0])


def checked_ref(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None and _NOT_IN_A_REF.search(text):
        raise UserError(f'{parameter.opts[0]} must be one name as Git allows it, with no space or "..".')
    return text


history_option = click.option(
    "--history",
    "history_paths",
    multiple=True,
    type=PATH,
    help="Earlier notes: a changelog, a krel JSON file, or a folder of them. May be repeated.",
)
config_options = stacked(
    click.option("--preset", metavar="NAME", help="A house style, such as kubernetes."),
    click.option("--config", "config_path", type=PATH, help="A config file."),
)
range_options = stacked(
    click.option("--repo", metavar="OWNER/REPO", type=named_repo, help="On GitHub. Default: this clone."),
    click.option("--from", "start", metavar="TAG", callback=checked_ref, help="The previous release. Default: found."),
    click.option("--to", "end", metavar="REF", callback=checked_ref, help="Where the range ends. Default: HEAD."),
    click.option(
        "--release", "name", metavar="NAME", callback=checked_ref, help="Default: --to if it is a version, or the next."
    ),
    click.option("--titles", is_flag=True, help="Draft every missing note from its title."),
    click.option(
        "--maps",
        "map_paths",
        multiple=True,
        type=PATH,
        help="Editors' overrides: a krel map file, or a folder of them. May be repeated.",
    ),
)


def checkout_history(root: Path, config: Config) -> History:
    """Read the checkout's changelogs, and name each that is left out. A project may well have none."""
    from bot.local.cache import user_cache
    from bot.local.history_files import read_changelogs

    found = read_changelogs(root, config.history.paths, user_cache(), config)
    for reason in found.left_out:
        say(f"Left out of the history: {reason}")
    return found.history


def local_context(preset: str | None, config_path: Path | None, history_paths: tuple[Path, ...]) -> Context:
    """Make the context for a description that is not on GitHub.

    The earlier notes are those of the current checkout, unless --history is given. With --preset alone the
    description may be any project's, so the checkout is read only if that preset takes its notes from files.
    """
    root = project_root()
    config = config_in(root, preset, config_path) or load_config()
    is_any_projects = (preset and not config_path and not config.notes.in_diff) or not _is_a_project(root)
    config = with_checkout_settings(config if is_any_projects else with_found_at(config, root, "HEAD"), root)
    history = chosen_history(history_paths) if history_paths or is_any_projects else checkout_history(root, config)
    context = Context(Pull(), config, history)
    is_this_project = not (preset or config_path or history_paths) and (root / ".git").exists()
    return with_past(context, root) if is_this_project else context


def _is_a_project(folder: Path) -> bool:
    """Tell whether the folder is the top of a project. A home folder has other projects' changelogs below it."""
    names = [path.name.lower() for path in folder.glob("*")]
    return any(name in (".git", ".github", "docs", "packages") or name.startswith(_NOTE_NAMES) for name in names)


def model_drafts() -> Callable[[Context, Draft], Draft] | None:
    """Give the function with which the operator's model improves a draft, if there is such a model."""
    import asyncio

    from bot.llm.endpoint import ModelEndpoint
    from bot.service.drafts import improved_by_model

    if not (endpoint := ModelEndpoint.from_environment()):
        return None
    return lambda context, draft: asyncio.run(improved_by_model(endpoint, context, draft))
