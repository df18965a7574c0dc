"""Versions and release names: finding them, comparing them and putting them in order."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from bot.model.earlier import EarlierNote

_STAGE = r"(?:-?(?:alpha|beta|rc)\.?\d*+)?"
# Any release name, for places where one is expected, such as a heading: `2.0.0-M1`, `1.x`, `v1.2.3+build.4`.
VERSION = r"[vV]?\d{1,9}(?:\.(?:\d{1,9}|x\b)){1,4}(?:[-+.]?[A-Za-z]\w{0,30}|-\d{1,9})?(?:[-+.]\w{1,30}){0,3}"
# Dotted numbers and a stage, without a suffix such as `-alpine`.
PLAIN_VERSION = rf"v?\d++(?:\.\d++)++{_STAGE}"
# What cannot be a quantity or an address, even in prose: it has a `v`, or three parts.
SURE_VERSION = r"(?:v\d+\.(?:\d+|x)(?:\.(?:\d+|x))?|\d{1,3}\.\d+\.(?:\d{1,3}|x))(?:-[a-z\d.]+)?"

# Up to two letters may lead, as in `v1.2` and `go1.22`.
_NUMBER = re.compile(rf"(?<![\w.])[a-z]{{0,2}}(\d++(?:[.-]\d++)*+{_STAGE})", re.IGNORECASE)
_IN_NAME = re.compile(rf"(?<![\dA-Za-z]){VERSION}")
_PARTS = re.compile(r"(\d{1,9}(?:\.\d{1,9})*|\d{4}-\d\d-\d\d$)(?![\d-]*-\d\d$)(.*)")
_RUN = re.compile(r"\d+|[a-z]+")
_PRERELEASE = re.compile(r"[-._]?(?:a|b|rc|m\d|pre|dev|eap|snapshot|nightly|canary|next)", re.IGNORECASE)

# A branch such as release-1.30 or 1.x holds a version but is not one.
_TAG = re.compile(
    r"(?!release[-/]v?\d+\.\d+$|.*\.x$)(?:[\w@./-]+?[-/@_])??"
    rf"({VERSION}(?:/{VERSION})*|[rv]\d{{1,9}}|v?20\d\d-?[01]\d-?[0-3]\d)"
)

ReleaseKey = tuple[tuple[int, ...], bool, tuple[str, ...]]


@lru_cache(maxsize=4096)
def release_key(release: str) -> ReleaseKey:
    """Make a key that sorts oldest first: 1.9 before 1.10, and a release after its alphas and candidates."""
    parts = _PARTS.search(release[:100])
    if not parts:
        return (), True, (release,)
    numbers = [int(number) for number in _RUN.findall(parts[1])]
    while numbers and not numbers[-1]:
        numbers.pop()
    suffix = tuple(part.zfill(9) if part.isdigit() else part for part in _RUN.findall(parts[2].lower()))
    return tuple(numbers), not _PRERELEASE.match(parts[2]), suffix


def citing_order(release: str | None) -> tuple[int, ReleaseKey]:
    """Sort first the release by which a note is cited: its first final one, or else its first prerelease."""
    key = release_key(release or "")
    if release is None:
        return 2, key
    return (0 if key[1] else 1), key


def recency(note: EarlierNote) -> tuple[bool, ReleaseKey]:
    return note.release is None, release_key(note.release or "")


def release_in_name(file_name: str) -> str | None:
    """Find the version in a name such as `CHANGELOG-1.30.md`."""
    path = PurePosixPath(file_name)
    found = _IN_NAME.search(path.stem if path.suffix[1:].isalpha() else path.name)
    return found[0] if found else None


def version_in_tag(tag: str) -> str | None:
    """Find a tag's version, without its `v` or package: `2.1.0` for `@acme/core@2.1.0`, and `r42` for `r42`."""
    found = _TAG.fullmatch(tag[:200])
    return found[1].lstrip("vV") if found else None


def tag_key(name: str | None) -> ReleaseKey:
    """Give the `release_key` of a release or a tag, whatever package the tag names."""
    return release_key(version_in_tag(name or "") or name or "")


def series_of(version: str) -> str:
    """Cut a version to its major and minor numbers: `1.4` for `1.4.2`."""
    return ".".join(version.split(".")[:2])


def numbers_in(text: str) -> set[str]:
    """Find the versions and other numbers of a text, spelt so that `v1.2.0` and `1.2` are equal."""
    return {_without_zeros(number.lower()) for number in _NUMBER.findall(text)}


def without_numbers(text: str) -> str:
    return _NUMBER.sub("", text)


def bare_version(word: str) -> str | None:
    """Return the version that this word is, spelt as `numbers_in` spells it."""
    number = _NUMBER.fullmatch(word) if "." in word else None
    return _without_zeros(number[1].lower()) if number else None


def _without_zeros(number: str) -> str:
    while number.endswith(".0"):
        number = number.removesuffix(".0")
    return number
