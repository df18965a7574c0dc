"""The `relnote` command."""

import atexit
import gc
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from bot.cli.terminal import PrintableFormatter, printable
from bot.model.errors import UserError

# Where each subcommand is defined. It is imported on use, so that `check` starts fast.
_PLACES = {
    "check": "bot.cli.check:command",
    "draft": "bot.cli.draft:command",
    "rules": "bot.cli.rules:command",
    "config": "bot.cli.config:command",
    "history": "bot.cli.history:command",
    "changelog": "bot.cli.changelog:command",
    "edit": "bot.cli.edit:command",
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
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(_PLACES[cmd_name])
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # For a character that its encoding lacks.
        with _exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _exit_codes():
            return super().invoke(ctx)


@contextmanager
def _exit_codes() -> Iterator[None]:
    """End a failed command with one line and a code of its own. Click and Python give 1, which means a finding."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BrokenPipeError:
        sys.exit(_PIPE_CLOSED)
    except (KeyboardInterrupt, click.Abort):
        _fail("Interrupted.", _INTERRUPTED)
    except OSError as error:
        _fail(f"{error.filename or 'Cannot read or write'}: {error.strerror or error}.", 2)
    except UserError as error:
        _fail(str(error), 2)


def _fail(message: str, code: int) -> None:
    with suppress(OSError):
        click.echo(f"relnote: {printable(message)}", err=True)
    sys.exit(code)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="relnote-bot")
def main() -> None:
    """Draft and validate the release notes of pull requests."""
    if logging.lastResort:
        logging.lastResort.setFormatter(PrintableFormatter())


def run() -> None:
    """Run `main` as a process of its own, tuned to start and end quickly."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # Looking for them reads every installed package.
    if sys.argv[1:2] in (["check"], ["changelog"]):
        # These are so short that collecting garbage would take much of their time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    try:
        main()
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:
                # Python would try once more as it ends, print that failure and change the exit code.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
