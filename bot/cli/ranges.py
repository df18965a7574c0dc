"""The options and the output that `changelog` and `audit` share."""

import re
import sys
from pathlib import Path

import click

from bot.cli.options import Command
from bot.cli.terminal import printable
from bot.model.errors import UserError
from bot.model.pull import Repo

_NAME = r"(?!\.\.?(?:/|$))([\w.-]+?)"
_REPO = re.compile(rf"(?:https?://[^/\s]+/|git@[^:\s]+:)?{_NAME}/{_NAME}(?:\.git)?/?", re.ASCII)
_NOT_IN_A_REF = re.compile(r"^$|^/|\.\.|(?:^|/)\.|[\s\x00-\x1f\x7f\ud800-\udfff]")


def range_options(command: Command) -> Command:
    """Adds the parameters `repo`, `start`, `end` and `map_paths`."""
    options = [
        click.option("--repo", metavar="OWNER/REPO", callback=_repo, help="The repository on GitHub."),
        click.option("--from", "start", metavar="TAG", callback=checked_ref, help="The previous release."),
        click.option("--to", "end", metavar="REF", callback=checked_ref, help="Where the range ends. Default: HEAD."),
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


def named_repo(text: str) -> Repo:
    """A URL's host is not used: traffic goes to GITHUB_API_URL."""
    if not (match := _REPO.fullmatch(text.strip()[:300])):
        raise UserError("The repository must look like OWNER/REPO.")
    return Repo(match[1], match[2])


def checked_ref(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None and _NOT_IN_A_REF.search(text):
        raise UserError(f'{parameter.opts[0]} must be one name as Git allows it, with no space or "..".')
    return text


def say(message: str) -> None:
    click.echo(printable(message), err=True)


def print_document(text: str) -> None:
    """A file or a pipe gets UTF-8 and the notes' own characters; a terminal gets nothing that could steer it."""
    click.echo(printable(text) if sys.stdout.isatty() else text.encode(errors="replace"), nl=False)
