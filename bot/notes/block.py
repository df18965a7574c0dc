"""One place in a description that holds a note."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from bot.model.text import Edit, Span
from bot.notes.meaning import is_none, is_placeholder, without_comments
from bot.text.markdown import LINE_END, Source


class Defect(StrEnum):
    """Why a block that the author meant does not render as one."""

    INVISIBLE = "An invisible character stands on the fence line"
    TEXT_BEFORE = "The fence does not start its line"
    TEXT_AFTER = "The note is on the fence line"
    INFO = "The word after the fence is not the one that marks a release note"
    FENCE = "The fence is not three backticks"
    UNCLOSED = "The block has no closing fence on a line of its own"
    INNER_FENCE = "A code block inside the note ends the note early"
    UNDER_HTML = "The fence needs a blank line between it and the HTML above"
    INDENTED = "The fence is indented, which makes it a code sample"


@dataclass(frozen=True)
class Passage:
    """Text from a description, with plain line ends and no margin, that knows the way back."""

    text: str
    span: Span
    margin: str = ""

    @classmethod
    def at(cls, source: Source, start: int, end: int) -> Self:
        raw = source.text[start:end]
        start += len(raw) - len(raw.lstrip())
        first, *rest = LINE_END.split(raw.strip())
        line, column = source.position(start)
        lead = source.lines[line - 1][: column - 1]
        margins = [it[: len(it) - len(it.lstrip())] for it in rest if it.strip()]
        margin = "" if lead.strip() else min([lead, *margins], key=len)
        text = "\n".join([first, *(it.removeprefix(margin) for it in rest)])
        return cls(text, Span(start, start + len(raw.strip())), margin)

    def offset(self, source: Source, at: int) -> int:
        """Where an offset of this text is in the description."""
        lines_down = self.text.count("\n", 0, at)
        if not lines_down:
            return self.span.start + at
        line = source.position(self.span.start)[0] - 1 + lines_down
        column = len(self.margin) + at - self.text.rfind("\n", 0, at) - 1
        return min(source.starts[line] + column, source.line_end(line))

    def replaced(self, source: Source, text: str) -> Edit:
        first, *rest = text.split("\n")
        return Edit(*self.span, source.eol.join([first, *(self.margin + it if it else it for it in rest)]))


@dataclass(frozen=True)
class Block:
    span: Span
    """From the opening fence to the closing one, or from the line's marker to the end of its text."""
    passage: Passage
    type: str | None = None
    audience: str | None = None
    defect: Defect | None = None
    none_by_type: bool = False

    @property
    def text(self) -> str:
        return self.passage.text

    @cached_property
    def content(self) -> str:
        """The text without the template's comments."""
        return without_comments(self.text).strip("\u200b\ufeff")

    @cached_property
    def is_none(self) -> bool:
        return self.none_by_type or is_none(self.content)

    @cached_property
    def is_placeholder(self) -> bool:
        return not self.is_none and is_placeholder(self.content)

    @property
    def has_note(self) -> bool:
        return bool(self.content) and not self.is_none and not self.is_placeholder
