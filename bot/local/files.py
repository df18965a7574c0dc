"""Local text files, with errors that name the cause."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import BinaryIO

from bot.model.errors import UserError


def read_text(path: Path, limit: int) -> str:
    """Read the file as saved, byte-order mark and line ends included, so that an edit can keep them."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), limit)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str, limit: int) -> str:
    return decode(stream.read(limit + 1), name, limit)


def decode(data: bytes, name: str, limit: int, first_line: int = 1) -> str:
    if len(data) > limit:
        raise UserError(f"{name}: larger than the limit of {limit:,} bytes.")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + first_line
        raise UserError(f"{name}:{line}: not UTF-8 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise UserError(f"{name}: not UTF-8 text (it holds NUL bytes). Save it as UTF-8.")
    return text


def create_text(path: Path, text: str) -> None:
    """Write a new file, and never over an existing one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as stream:
            stream.write(text.encode())
    except OSError as error:
        raise UserError(f"{path}: cannot write: {error.strerror}.") from None


def replace_text(path: Path, text: str) -> None:
    """Replace an existing file's content in one step, so that a crash leaves the old or the new."""
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".relnote-") as folder:
            staged = Path(folder, target.name)
            with staged.open("wb") as stream:
                stream.write(text.encode())
                stream.flush()
                os.fsync(stream.fileno())
            shutil.copymode(target, staged)
            staged.replace(target)
    except OSError as error:
        raise UserError(f"{path}: cannot write: {error.strerror}.") from None
