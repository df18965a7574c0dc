"""A unified diff as the code before and the code after."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_HEADER = re.compile(r"^@@[^@\n]*@@ ?(.*)$", re.MULTILINE)
_COMMENT = re.compile(r"\s*+(?://(?! ?\+)|#|/\*|\*[ /])")
# Longer lines are data or minified code.
_LONGEST_LINE = 1_000


class Hunk(NamedTuple):
    """Both sides open with the line that git names as enclosing the hunk, and have no comment lines."""

    before: str
    after: str


def hunks(patch: str) -> Iterator[Hunk]:
    parts = ["", *_HEADER.split(patch.replace("\r\n", "\n"))]
    for heading, body in zip(parts[::2], parts[1::2], strict=True):
        lines = [it for it in body.split("\n") if len(it) <= _LONGEST_LINE and not _COMMENT.match(it, 1)]
        lines = [it for it in lines if it and not it.startswith(("+++ ", "--- ", "\\"))]
        if lines:
            before, after = ([it[1:] for it in lines if it[0] != other] for other in "+-")
            yield Hunk(*("\n".join([heading[:_LONGEST_LINE], *side, ""]) for side in (before, after)))


def changed_lines(patch: str, sign: str) -> str:
    """The added lines for `+`, the removed ones for `-`."""
    return "\n".join(line[1:] for line in patch.split("\n") if line.startswith(sign) and len(line) <= _LONGEST_LINE)
