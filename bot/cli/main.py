"""The `relnote` command."""

import atexit
import gc
import importlib
import os
import sys

import click

from bot.cli.terminal import printable
from bot.model.errors import UserError

# Each is a module of this package with a `command`, imported on use so that `check` starts fast.
SUBCOMMANDS = (
    "check",
    "draft",
    "rules",
    "config",
    "history",
    "changelog",
    "audit",
    "init",
    "setup",
    "doctor",
    "serve",
    "worker",
    "action",
)


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = importlib.import_module(f"bot.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            click.echo(f"relnote: {printable(str(error))}", err=True)
            sys.exit(2)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="relnote-bot")
def main() -> None:
    """Draft and validate the release-note blocks of pull requests."""


def run() -> None:
    """`main` as a process of its own. A check is so short that the interpreter's housekeeping is much of it."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # Looking for them reads every installed package.
    if sys.argv[1:2] == ["check"]:
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    main()
