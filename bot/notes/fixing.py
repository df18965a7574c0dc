"""A fix in a file, as whole lines that take the place of others."""

from collections.abc import Iterable
from os.path import commonprefix
from typing import NamedTuple

from bot.model.errors import UserError
from bot.model.origin import Fix


class Replacement(NamedTuple):
    """Lines without their ends. `before` is never empty, so that an insertion has a line to hang on."""

    first_line: int
    before: list[str]
    after: list[str]

    @property
    def last_line(self) -> int:
        return self.first_line + len(self.before) - 1


def all_lines(fix: Fix) -> Replacement:
    return Replacement(fix.origin.first_line, _lines(fix.before), _lines(fix.after))


def differing_lines(fix: Fix) -> Replacement:
    """Return the lines from the first that changes to the last, as a file may be mostly its template's comments."""
    first, before, after = all_lines(fix)
    head = len(commonprefix([before[:-1], after[:-1]]))  # noqa: RUF071 (these are lists of lines)
    tail = len(commonprefix([before[:head:-1], after[:head:-1]]))  # noqa: RUF071
    return Replacement(first + head, before[head : -tail or None], after[head : -tail or None])


def lines_to_show(fix: Fix) -> Replacement:
    """Return the lines that differ, or all lines where those would start in one fenced block and end in another."""
    change = differing_lines(fix)
    return all_lines(fix) if any(line.startswith("```") for line in change.before[1:-1]) else change


def _lines(text: str) -> list[str]:
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")]


def with_fixes(text: str, fixes: Iterable[Fix]) -> str:
    """Apply the fixes of one file to its whole text. A patch does not show line ends, so they come from the text."""
    rows = text.split("\n")
    for fix in sorted(fixes, key=lambda fix: -fix.origin.first_line):
        change = differing_lines(fix)
        place = slice(change.first_line - 1, change.last_line)
        old = rows[place]
        if [row.removesuffix("\r") for row in old] != change.before:
            raise UserError(f"{fix.origin.path}:{change.first_line}: not the text that git shows, so it is not fixed.")
        eol = "\r\n" if rows[0].endswith("\r") else "\n"
        rows[place] = [eol.join(change.after) + old[-1].removeprefix(change.before[-1])]
    return "\n".join(rows)
