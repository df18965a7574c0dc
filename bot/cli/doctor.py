"""`relnote doctor`."""

import sys

import click

from bot.cli.terminal import printable

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command("doctor")
def command() -> None:
    """Check the App's set-up, and say how to mend it.

    Run it where the server runs, with the same variables. The exit code is 1 when there is a problem.
    """
    from bot.service.doctor import examine

    failed = False
    for found in examine():
        level = click.style(f"{found.level:<8}", fg=_COLOURS[found.level], bold=True)
        click.echo(f"{level} {found.subject}: {printable(' '.join(found.message.split()))}")
        if found.mend:
            click.echo(f"{'':<8} {printable(' '.join(found.mend.split()))}")
        failed |= found.level == "problem"
    sys.exit(int(failed))
