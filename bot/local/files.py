"""Local text files, with errors that name the cause."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from bot.model.errors import NOT_UTF8, UserError


@contextmanager
def naming(subject: Path | str) -> Iterator[None]:
    """Turn an `OSError` into a `UserError` that says `subject` and then the system's reason."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{subject}: {error.strerror}.") from None


def writing(file: Path | str) -> AbstractContextManager[None]:
    return naming(f"{file}: cannot write")


def is_there(path: Path) -> bool:
    with naming(path):
        return path.exists()


def stays_inside(path: Path, root: Path) -> bool:
    """Tell whether the path, once its links are followed, is among the checkout's files. Git's own are not."""
    target, top = Path(os.path.realpath(path)), root.resolve()
    return target.is_relative_to(top) and ".git" not in map(str.lower, target.relative_to(top).parts)


def require_inside(path: Path, root: Path) -> Path:
    if not stays_inside(path, root):
        raise UserError(f"{path}: leads out of the checkout, so it is not used. Put a plain file or folder there.")
    return path


def checkout_top(folder: Path) -> Path:
    """Find the top of the git checkout that holds the folder. Outside one, give the folder itself."""
    folder = folder.resolve()
    return next((above for above in (folder, *folder.parents) if os.path.lexists(above / ".git")), folder)


def refuse_link_out(path: Path) -> None:
    """Refuse a path in the current checkout that a link, which anyone may have committed, leads out of it."""
    named, top = os.path.abspath(path), checkout_top(Path())  # noqa: PTH100 (`resolve` would follow the links)
    if named != os.path.realpath(path) and Path(named).is_relative_to(top):
        require_inside(path, top)


def read_text(path: Path, limit: int) -> str:
    """Read the file as saved, byte-order mark and line ends included, so that an edit can keep them."""
    with naming(path), path.open("rb") as stream:
        return read_stream(stream, str(path), limit)


def read_stream(stream: BinaryIO, name: str, limit: int) -> str:
    return decode(stream.read(limit + 1), name, limit)


def decode(data: bytes, name: str, limit: int, first_line: int = 1) -> str:
    if len(data) > limit:
        raise UserError(f"{name}: larger than the limit of {limit:,} bytes.")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + first_line
        raise UserError(f"{name}:{line}: {NOT_UTF8}. Save it as UTF-8.") from None
    if "\0" in text:
        raise UserError(f"{name}: {NOT_UTF8} (it holds NUL bytes). Save it as UTF-8.")
    return text


def create_text(path: Path, text: str) -> None:
    """Write a new file, and never over an existing one."""
    refuse_link_out(path)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
        try:
            _write(path, "wb", text.encode())
        except OSError:
            path.unlink()  # Half a file would stand in the way of the next try.
            raise


def replace_text(path: Path, text: str) -> None:
    """Replace a file's content, and keep its owner, mode and links. A file that is marked read-only is refused.

    It happens in one step where it can, so that a crash leaves the old or the new.
    """
    refuse_link_out(path)
    target, data = path.resolve(), text.encode()
    with writing(path):
        old = target.stat()
        # Root may write to anything, so the mode is asked as well.
        if not (old.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(target, os.W_OK)):
            raise UserError(f"{path}: cannot write: the file is read-only.")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".relnote-") as folder:
            staged = Path(folder, target.name)
            _write(staged, "wb", data)
            if old.st_nlink == 1 and _give_owner(staged, old):
                shutil.copymode(target, staged)
                staged.replace(target)
                return
        # A new file cannot stand in for this one, but it has shown that the disk has room.
        _write(target, "r+b", data)


def save_text(path: Path, text: str) -> None:
    """Create the file, or replace it in one step. A failure leaves nothing behind."""
    (replace_text if is_there(path) else create_text)(path, text)


def write_private(path: Path, data: bytes, *, durable: bool) -> None:
    """Write a file that only its owner can read, in one step, so that others see all of it or none."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, staged = tempfile.mkstemp(dir=path.parent, prefix=".relnote-")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(descriptor)
        Path(staged).replace(path)
    finally:
        Path(staged).unlink(missing_ok=True)


def _write(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as stream:
        stream.write(data)
        stream.truncate()
        stream.flush()
        os.fsync(stream.fileno())


def _give_owner(path: Path, wanted: os.stat_result) -> bool:
    """Give the file that owner and group. False if this user may not."""
    present = path.stat()
    try:
        if (present.st_uid, present.st_gid) != (wanted.st_uid, wanted.st_gid):
            os.chown(path, wanted.st_uid, wanted.st_gid)
    except OSError:
        return False
    return True
