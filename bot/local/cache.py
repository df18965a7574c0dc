"""The command line's cache on disk, of what it has worked out from changelogs.

An entry is a checksum and a pickle, in a file named after the code and the texts that it came from. So none is
ever out of date, and one that is missing, damaged or cannot be written costs only time.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import cast

from bot.history.cache import NO_CACHE, Cache, Result
from bot.local.files import write_private

MOST_BYTES = 100 * 1024 * 1024
MOST_FILES = 1_000
# Less text than this is worked through as quickly as it is looked up.
LEAST_CHARACTERS = 5_000
_PURE_PACKAGES = ("bot.model.", "bot.text.", "bot.settings.", "bot.history.", "bot.habits.")


def user_cache() -> Cache:
    """Open the cache in the user's folder for caches, unless RELNOTE_NO_CACHE is set or there is no such folder."""
    # Unlike pathlib's, this `expanduser` does not raise for a user with no home.
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    if os.environ.get("RELNOTE_NO_CACHE") or not folder.is_absolute():
        return NO_CACHE
    return DiskCache(folder / "relnote")


class DiskCache(Cache):
    def __init__(self, folder: Path, subject: str = "") -> None:
        self._folder = folder
        self._subject = subject

    def about(self, texts: Iterable[str]) -> Cache:
        texts = list(texts)
        if sum(map(len, texts)) < LEAST_CHARACTERS:
            return NO_CACHE
        return DiskCache(self._folder, _digest([self._subject, *texts]))

    def recall(self, name: str, work_out: Callable[[], Result]) -> Result:
        path = self._folder / _digest([_code_digest(), self._subject, name])
        with suppress(OSError):
            os.utime(path)  # It is in use, so it is the last to be trimmed.
        with suppress(OSError, pickle.UnpicklingError):
            checksum, _, content = path.read_bytes().partition(b"\n")
            if checksum == _checksum(path, content):
                return cast(Result, _ValueReader(BytesIO(content)).load())
        result = work_out()
        with suppress(OSError):
            content = pickle.dumps(result)
            write_private(path, _checksum(path, content) + b"\n" + content, durable=False)
            _trim(self._folder)
        return result


class _ValueReader(pickle.Unpickler):
    """Makes only relnote's own values, so that an entry which someone else wrote can run nothing."""

    def find_class(self, module: str, name: str) -> type:
        found = super().find_class(module, name) if module.startswith(_PURE_PACKAGES) else None
        if isinstance(found, type) and found.__module__ == module:
            return found
        raise pickle.UnpicklingError(name)


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).hexdigest().encode()


def _trim(folder: Path) -> None:
    """Delete the entries that have gone unused the longest, until the rest are within the limits."""
    entries = sorted(os.scandir(folder), key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
    size = 0
    for count, entry in enumerate(entries, 1):
        size += entry.stat().st_size
        if size > MOST_BYTES or count > MOST_FILES:
            Path(entry.path).unlink(missing_ok=True)


def _digest(texts: list[str]) -> str:
    # The lengths keep ["ab", "c"] apart from ["a", "bc"].
    digest = hashlib.sha256(str([len(text) for text in texts]).encode())
    for text in texts:
        digest.update(text.encode(errors="surrogatepass"))
    return digest.hexdigest()


@cache
def _code_digest() -> str:
    """Hash relnote's code and word list, and the versions of Python and of the installed packages."""
    packages = [path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")]
    digest = hashlib.sha256(str([sys.version, *sorted(packages)]).encode())
    for folder, _, names in sorted(os.walk(Path(__file__).parent.parent)):
        for name in sorted(names):
            if name.endswith((".py", ".txt", ".json")):
                digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()
