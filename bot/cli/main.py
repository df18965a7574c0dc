"""The `relnote` command."""

import atexit
import gc
import os
import pkgutil
import sys

import click

from bot.cli.terminal import printable
from bot.model.errors import UserError

# Where each subcommand is defined. It is imported on use, so that `check` starts fast.
_PLACES = {
    "check": "bot.cli.check:command",
    "draft": "bot.cli.draft:command",
    "rules": "bot.cli.rules:command",
    "config": "bot.cli.config:command",
    "history": "bot.cli.history:command",
    "changelog": "bot.cli.changelog:command",
    "audit": "bot.cli.audit:command",
    "init": "bot.cli.init:command",
    "setup": "bot.cli.setup:setup",
    "doctor": "bot.cli.setup:doctor",
    "serve": "bot.cli.serve:serve",
    "worker": "bot.cli.serve:worker",
    "rescan": "bot.cli.serve:rescan",
    "action": "bot.cli.action:command",
}
SUBCOMMANDS = tuple(_PLACES)


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(_PLACES[cmd_name])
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
    """Run `main` as a process of its own, tuned to start and end quickly."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # Looking for them reads every installed package.
    if sys.argv[1:2] == ["check"]:
        # A check is so short that collecting garbage would take much of its time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    main()
