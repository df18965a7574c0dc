"""`relnote config`: check a config file, or print what is in force."""

import json
from pathlib import Path

import click
import yaml

from bot.cli.options import PATH, config_options, history_option, local_context
from bot.cli.terminal import printable
from bot.local.project import chosen_config, project_root
from bot.rules.reference import config_schema, explained
from bot.settings.config import CONFIG_PATH

file_argument = click.argument("file", required=False, type=PATH)


@click.group("config")
def command() -> None:
    """Check a repository's config, or show it."""


@command.command()
@file_argument
@config_options
def check(file: Path | None, preset: str | None, config_path: Path | None) -> None:
    """Check FILE, by default .github/relnote.yml. A mistake is named by its line, with exit code 2."""
    path = file or config_path or project_root() / CONFIG_PATH
    chosen_config(preset, path)
    click.echo(printable(f"{path} is valid."))


@command.command()
@file_argument
@config_options
@history_option
def show(file: Path | None, preset: str | None, config_path: Path | None, history_paths: tuple[Path, ...]) -> None:
    """Print every setting in force: the defaults, under what is learnt, under the preset, under FILE.

    A comment gives the evidence for each value that can be learnt from this checkout's notes.
    """
    context = local_context(preset, file or config_path, history_paths)
    values, evidence = explained(context.config, context.history)
    section = ""
    for line in yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=120).splitlines():
        key = line.partition(":")[0]
        section = section if line.startswith(" ") else key
        why = evidence.get((section, key.removeprefix("  ")))
        click.echo(printable(f"{line}  # {why}" if why else line))


@command.command()
def schema() -> None:
    """Print the config's JSON schema, for an editor to complete and check the file."""
    click.echo(json.dumps(config_schema(), indent=2))
