"""Reads unified diffs: the patch of each file, its hunks, and their lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.model.values import value_class
from bot.text.patterns import regex

LONGEST_LINE = 1_000
"""Longer lines are data or minified code."""

_HEADER = regex(
    r"""
    ^@@ [^@+\n]*+           # the lines of the old file
    (?: \+ (\d{1,9}) )?     # the first line of the new file
    [^@\n]*+ @@ [ ]?
    (.*) \n?                # the line that encloses the hunk
    """,
    re.MULTILINE | re.VERBOSE,
)


class Line(NamedTuple):
    sign: str
    """`+` if it is added, `-` if it is removed, and a space if it stays."""
    text: str
    """Without the sign and the line end."""
    number: int
    """In the new file, from 1. A removed line has the number of the line that follows it."""


@value_class
class Hunk:
    heading: str
    """The line that git names as enclosing the hunk, such as a function's first."""
    lines: tuple[Line, ...]

    @property
    def before(self) -> list[Line]:
        """The lines of the old file."""
        return [line for line in self.lines if line.sign != "+"]

    @property
    def after(self) -> list[Line]:
        """The lines of the new file."""
        return [line for line in self.lines if line.sign != "-"]


def hunks(patch: str) -> Iterator[Hunk]:
    """Split one file's patch into hunks. A patch with no `@@` line is one hunk, at the top of the file."""
    preamble, *parts = _HEADER.split(patch.replace("\r\n", "\n").removesuffix("\r"))
    if preamble and not parts:
        yield Hunk("", tuple(_lines(preamble, 1)))
    for start, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if body:
            yield Hunk(heading, tuple(_lines(body, max(int(start or 1), 1))))


def _lines(body: str, number: int) -> Iterator[Line]:
    for row in body.removesuffix("\n").split("\n"):
        if row.startswith("\\"):  # "\ No newline at end of file"
            continue
        sign = row[0] if row.startswith(("+", "-")) else " "
        yield Line(sign, row[1:], number)
        if sign != "-":
            number += 1


def changed_lines(patch: str, sign: str) -> str:
    """Join a patch's added lines for `+`, or its removed ones for `-`, without the overlong ones."""
    return "\n".join(row[1:] for row in patch.split("\n") if row.startswith(sign) and len(row) <= LONGEST_LINE)


def file_patches(diff: str) -> list[str]:
    """Split the output of `git diff` into patches as GitHub gives them. A file with no hunks has an empty one."""
    sections = f"\n{diff}".removesuffix("\n").split("\ndiff --git ")[1:]
    headers = map(_HEADER.search, sections)
    return [header.string[header.start() :] if header else "" for header in headers]
