"""A block, which is one place that holds a note, and the passage of text inside it."""

import re
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from bot.model.origin import DESCRIPTION, Origin
from bot.model.text import Edit, Span
from bot.model.values import value_class
from bot.notes.meaning import is_none, is_placeholder, without_comments
from bot.notes.note import Note
from bot.text.entry import split_entry
from bot.text.markdown import BULLET, LINE_END, Source
from bot.text.patterns import regex

NO_FIELDS = Note("")
# The digests that 0.2.0 stored took a leading link such as `[BUG #1](...)` for a part of the text.
_SIGNED_LINK = regex(r"\[(?!PR )[A-Za-z]+ #?\d+\]\(")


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


class Fault(NamedTuple):
    """What is wrong with a note's file."""

    message: str
    at: int = 0
    rule: str = "malformed-fragment"
    """The rule that reports it. The default is for what the project's tool would refuse or lose."""
    unless_added: str = ""
    """The name of a package or the like. It is no fault if the same pull request adds that."""


@value_class
class Passage:
    """A note's text with plain line ends and no margin, and where it stands in its source."""

    text: str
    span: Span
    margin: str = ""
    """What stands before each line after the first."""

    @classmethod
    def at(cls, source: Source, start: int, end: int, *, hanging: bool = False) -> Self:
        """Cut a passage from the source.

        A `hanging` one starts after a bullet or a key, and its other lines are indented to stay under that.
        """
        raw = source.text[start:end]
        start += len(raw) - len(raw.lstrip())
        first, *rest = LINE_END.split(raw.strip())
        lead = source.before(start)
        margins = re.findall(r"[\r\n]([ \t]*+)\S", raw.strip())
        if lead.strip():
            margin = min(margins, key=len, default=" " * len(lead)) if hanging else ""
        else:
            margin = min([lead, *margins], key=len)
        text = "\n".join([first, *(line.removeprefix(margin) for line in rest)])
        return cls(text, Span(start, start + len(raw.strip())), margin)

    def offset(self, source: Source, at: int) -> int:
        """Turn an offset of this text into one of the source. It is only near where a reader has undone escapes."""
        lines_down = self.text.count("\n", 0, at)
        if not lines_down:
            return self.span.start + at
        line = min(source.line_at(self.span.start) + lines_down, source.line_at(self.span.end))
        column = len(self.margin) + at - self.text.rfind("\n", 0, at) - 1
        return min(source.starts[line] + column, source.line_end(line))

    def replaced(self, source: Source, text: str) -> Edit:
        """Make the edit that puts other text here, with the source's margin and line ends."""
        first, *rest = text.split("\n")
        return Edit(*self.span, source.eol.join([first, *(line and self.margin + line for line in rest)]))


@value_class
class Block:
    span: Span
    """From the opening fence to the closing one, or from the line's marker to the end of its text."""
    passage: Passage
    fields: Note = NO_FIELDS
    """What the origin says of the note apart from its words."""
    defect: Defect | None = None
    none_by_type: bool = False
    origin: Origin = DESCRIPTION
    """Spans are offsets in the text at this origin."""
    wording: Passage | None = None
    """The part of the passage that the rules see, where references follow the words."""
    signed_text: str | None = None
    """What stored digests cover in place of the text, where that has since been parted into text and fields."""
    is_entry: bool = False
    """It is a changelog's entry. `digest_of` leaves out its type, which a heading gives."""

    @classmethod
    def at(cls, source: Source, start: int, end: int, fields: Note = NO_FIELDS) -> Self:
        """Make a block that is all note."""
        return cls(Span(start, end), Passage.at(source, start, end, hanging=True), fields)

    @classmethod
    def listed(cls, source: Source, start: int, end: int, fields: Note) -> Self:
        """Make the block of a list item. The references around its words are added to the fields."""
        bullet = BULLET.match(source.text, start, end)
        after = bullet.end() if bullet else start
        written = source.text[after:end].rstrip()
        parts = split_entry(written)
        # References in the middle, as before an entry's second paragraph, stay among the words.
        ends = (end, after + len(written.removesuffix(parts.tail)))
        passage, wording = (Passage.at(source, after + len(parts.lead), at, hanging=True) for at in ends)
        signed = None
        if _SIGNED_LINK.search(parts.lead):
            signed_lead = split_entry(_SIGNED_LINK.sub("[](", written)).lead
            signed = Passage.at(source, after + len(signed_lead), end, hanging=True).text
        pulls = tuple(dict.fromkeys(fields.pulls + parts.pulls))
        fields = replace(fields, pulls=pulls, issues=fields.issues + parts.issues, authors=parts.authors)
        return cls(Span(start, end), passage, fields, wording=wording, signed_text=signed)

    @classmethod
    def whole(cls, source: Source, fields: Note) -> Self:
        """Make the block of a file that is all note. One that is a single bullet is a list item."""
        is_item = BULLET.match(source.lines[0]) and not re.search(r"\n[-*+][ \t]", source.text)
        return (cls.listed if is_item else cls.at)(source, *source.whole, fields)

    @property
    def note(self) -> Note:
        """The block's fields with its words."""
        return replace(self.fields, text=self.text, markup=self.origin.markup, origin=self.origin)

    @property
    def type(self) -> str | None:
        return self.fields.type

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
    def ends_after_wording(self) -> bool:
        """Whether its sentence goes on past the wording, as in "(#1)." and "by @name in #1"."""
        rest = self.text[len(self.wording.text) :].strip() if self.wording else ""
        return rest.endswith(".") or rest[:1].islower()

    @property
    def is_written(self) -> bool:
        """Whether the author has said anything in it, if only that there is no note."""
        return bool(self.content) or self.is_none

    @property
    def has_note(self) -> bool:
        return bool(self.content) and not self.is_none and not self.is_placeholder
