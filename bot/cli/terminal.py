"""Prints other people's text so that it cannot control a terminal or a CI log."""

import logging
import os
import re
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A CI runner obeys `::` at the start of a line, which it trims first, and `##[` anywhere.
_INSIDE_COMMAND_MARK = re.compile(r"^[^\S\n]*+:(?=:)|##(?=(?:vso)?\[)", re.MULTILINE)
_QUIET_SECONDS = 2
_ERASE_LINE = "\r\x1b[K"


def printable(text: str) -> str:
    """Replace each control character, except tab and newline, and break up whatever would be a workflow command."""
    return _INSIDE_COMMAND_MARK.sub("\\g<0>\u200b", _CONTROL.sub("\ufffd", text.replace("\r\n", "\n")))


class PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def say(message: str) -> None:
    """Print a message on standard error."""
    click.echo(_ERASE_LINE * sys.stderr.isatty() + printable(message), err=True)


@contextmanager
def showing_progress(doing: str) -> Iterator[None]:
    """Count the seconds on a terminal's last line, once the work has taken long enough to wonder."""
    is_done = threading.Event()

    def count() -> None:
        seconds = 0
        while sys.stderr.isatty() and not is_done.wait(1):
            if (seconds := seconds + 1) >= _QUIET_SECONDS:
                # This takes no lock, which a forked process could inherit while it is held.
                os.write(sys.stderr.fileno(), f"{_ERASE_LINE}{doing}: {seconds} s".encode())
        if seconds >= _QUIET_SECONDS:
            os.write(sys.stderr.fileno(), _ERASE_LINE.encode())

    counter = threading.Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        is_done.set()
        counter.join()


def warn(message: str) -> None:
    say(f"warning: {message}")


def print_document(text: str) -> None:
    """Print on standard output: `printable` text to a terminal or a workflow's log, and else unchanged UTF-8."""
    is_shown = sys.stdout.isatty() or (os.environ.get("GITHUB_ACTIONS") == "true" and not _is_printing_to_file())
    click.echo((printable(text) if is_shown else text).encode(errors="replace"), nl=False)


def _is_printing_to_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
