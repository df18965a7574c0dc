"""`relnote config`: check a config file, or print what is in force."""

import json
from pathlib import Path

import click
import yaml

from bot.cli.options import chosen_config, config_options, local_config
from bot.cli.terminal import printable
from bot.rules.reference import config_schema, spelled_out
from bot.settings.config import CONFIG_PATH

file_argument = click.argument("file", required=False, type=click.Path(path_type=Path))


@click.group("config")
def command() -> None:
    """Check a repository's config, or show it."""


@command.command()
@file_argument
@config_options
def check(file: Path | None, preset: str | None, config_path: Path | None) -> None:
    """Check FILE, by default .github/relnote.yml. A mistake is named by its line, with exit code 2."""
    path = file or config_path or Path(CONFIG_PATH)
    chosen_config(preset, path)
    click.echo(printable(f"{path} is valid."))


@command.command()
@file_argument
@config_options
def show(file: Path | None, preset: str | None, config_path: Path | None) -> None:
    """Print every setting in force: the defaults, under the preset, under FILE."""
    values = spelled_out(local_config(preset, file or config_path))
    click.echo(printable(yaml.safe_dump(values, sort_keys=False, allow_unicode=True, width=120)), nl=False)


@command.command()
def schema() -> None:
    """Print the config's JSON schema, for an editor to complete and check the file."""
    click.echo(json.dumps(config_schema(), indent=2))
