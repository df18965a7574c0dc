"""What the tool that publishes a project's notes is strict about."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from bot.settings.dialect import Word
from bot.settings.section import Section

_Phrase = Annotated[str, StringConstraints(min_length=1, max_length=60, pattern=r"^[^\r\n`]+$")]
_Phrases = Annotated[tuple[_Phrase, ...], Field(max_length=50)]


class Publisher(Section):
    name: _Phrase = Field(
        "The release tool", description="The project's own tool for notes, as the rule `lost-by-publisher` names it."
    )
    exact_marker: bool = Field(False, description="It knows only the first of `dialect.markers`, with no emphasis.")
    bullet: Literal["*", "-", "+"] | None = Field(None, description="The only bullet that it reads under a marker.")
    one_line: bool = Field(False, description="It cannot read a note that is wrapped over several lines.")
    none_words: _Phrases = Field(
        (),
        description="The only ways in which it can be told that there is no note. "
        "One in lower case also counts with capitals or a full stop.",
    )
    dropped_by: _Phrases = Field((), description="Text that makes it drop the note, anywhere in the description.")
    refused_types: tuple[Word, ...] = Field((), max_length=100, description="Those of `dialect.types` that it refuses.")
    extra_types: tuple[Word, ...] = Field((), max_length=100, description="Types that it takes beyond `dialect.types`.")
