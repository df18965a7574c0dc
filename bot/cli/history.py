"""`relnote history`: a project's earlier notes."""

from pathlib import Path

import click

from bot.history.records import export_line
from bot.service.history_files import read_notes_in


@click.group()
def command() -> None:
    """Export, search and import a project's earlier notes."""


@command.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
def export(paths: tuple[Path, ...]) -> None:
    """Print one JSON line for each note. PATH is a changelog, a krel JSON file, or a folder of them."""
    click.echo("".join(f"{export_line(note)}\n" for note in read_notes_in(paths)), nl=False)
