"""`relnote rules`: the rules, or all about one of them."""

import shutil
import textwrap
from pathlib import Path

import click

from bot.cli.options import config_options
from bot.local.project import local_config, project_root
from bot.model.errors import UserError, did_you_mean
from bot.rules.catalog import all_rules, severity_of
from bot.rules.reference import entry, summary


@click.command("rules")
@click.argument("name", required=False)
@config_options
def command(name: str | None, preset: str | None, config_path: Path | None) -> None:
    """List the rules with their severity under your config, or explain the rule NAME."""
    rules = all_rules()
    config = local_config(preset, config_path, project_root())
    if name is None:
        column = max(map(len, rules))
        room = max(40, shutil.get_terminal_size((200, 0)).columns - column - 14)
        for rule in rules.values():
            about = textwrap.shorten(summary(rule), room, placeholder=" ...")
            click.echo(f"{rule.name:{column}}  {severity_of(rule, config) or 'off':10}  {about}")
    elif chosen := rules.get(name.lower()):
        click.secho(f"{chosen.name} ({severity_of(chosen, config) or 'off'})\n", bold=True)
        click.echo(entry(chosen))
    else:
        hint = did_you_mean(name, rules) or " `relnote rules` lists them."
        raise UserError(f'unknown rule "{name[:60]}".{hint}')
