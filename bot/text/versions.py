"""Release names: finding them, and putting them in order."""

import re
from functools import lru_cache

from bot.model.earlier import EarlierNote

VERSION = r"[vV]?\d{1,9}(?:\.(?:\d{1,9}|x\b)){1,4}(?:[-+.]?[A-Za-z]\w{0,30}|-\d{1,9})?(?:[-+.]\w{1,30}){0,3}"
_PARTS = re.compile(r"(\d{1,9}(?:\.\d{1,9})*|\d{4}-\d\d-\d\d$)(?![\d-]*-\d\d$)(.*)")
_PRERELEASE = re.compile(r"[-._]?(?:a|b|rc|m\d|pre|dev|eap|snapshot|nightly|canary|next)", re.IGNORECASE)

ReleaseKey = tuple[tuple[int, ...], bool, tuple[str, ...]]


@lru_cache(maxsize=4096)
def release_key(release: str) -> ReleaseKey:
    """Sorts oldest first: 1.9 before 1.10, and a release after its alphas and candidates."""
    parts = _PARTS.search(release[:100])
    if not parts:
        return (), True, (release,)
    numbers = [int(number) for number in re.findall(r"\d+", parts[1])]
    while numbers and not numbers[-1]:
        numbers.pop()
    suffix = tuple(part.zfill(9) if part.isdigit() else part for part in re.findall(r"\d+|[a-z]+", parts[2].lower()))
    return tuple(numbers), not _PRERELEASE.match(parts[2]), suffix


def citing_order(release: str | None) -> tuple[int, ReleaseKey]:
    """A note is cited by the first final release that had it, or failing that the first prerelease."""
    key = release_key(release or "")
    return 2 if release is None else int(not key[1]), key


def recency(note: EarlierNote) -> tuple[bool, ReleaseKey]:
    return note.release is None, release_key(note.release or "")


def release_in_name(file_name: str) -> str | None:
    """The version in a name such as `CHANGELOG-1.30.md`."""
    stem = re.sub(r"\.[A-Za-z]+$", "", file_name.rpartition("/")[2])
    found = re.search(rf"(?<![\dA-Za-z]){VERSION}", stem)
    return found[0] if found else None
