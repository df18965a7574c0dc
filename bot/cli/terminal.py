"""Prints other people's text so that it cannot control a terminal or a CI log."""

import re
import sys

import click

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replace each control character, except tab and newline, with a replacement character."""
    # In a CI log, `##[` starts a workflow command anywhere on a line.
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n")).replace("##[", "##\u200b[")


def say(message: str) -> None:
    """Print a message on standard error."""
    click.echo(printable(message), err=True)


def warn(message: str) -> None:
    say(f"warning: {message}")


def print_document(text: str) -> None:
    """Print on standard output: unchanged UTF-8 to a file or a pipe, and `printable` text to a terminal."""
    click.echo(printable(text) if sys.stdout.isatty() else text.encode(errors="replace"), nl=False)
