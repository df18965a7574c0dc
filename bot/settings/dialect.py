"""Where a project writes its notes in a pull request, and what the tool that publishes them is strict about."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from bot.settings.section import Section

Marker = Annotated[str, StringConstraints(pattern=r"^[\w{][\w{}:. /-]*$", max_length=60)]
Word = Annotated[str, StringConstraints(pattern=r"^[\w.-]+$", max_length=40)]
_Phrase = Annotated[str, StringConstraints(min_length=1, max_length=60, pattern=r"^[^\r\n`]+$")]
_Phrases = Annotated[tuple[_Phrase, ...], Field(max_length=50)]


class Dialect(Section):
    form: Literal["fence", "line"] = Field(
        "fence", description="Whether a note is a fenced block, or a line that starts with a marker."
    )
    markers: tuple[Marker, ...] = Field(
        ("release-note", "release-notes"),
        min_length=1,
        max_length=20,
        description="The fence's info strings, or the line's opening words. The first is the one written. "
        "`{type}` and `{audience}` stand for one word each.",
    )
    types: tuple[Word, ...] = Field(
        (), max_length=100, description="The types of note: on the fence if a marker has `{type}`, else as `[TYPE]`."
    )
    audiences: tuple[Word, ...] = Field((), max_length=100, description="What `{audience}` may be, the default first.")
    default_type: Word | None = Field(None, description="The type written when nothing tells which to use.")
    none_type: Word | None = Field(None, description="The type of the empty block that says there is no note.")
    note_per_line: bool = Field(False, description="Each line of a block is a note of its own.")
    empty: Literal["missing", "none"] = Field("missing", description="What an empty block means.")
    none: str = Field("NONE", pattern=r"^[\w ./-]{0,30}$", description="What commands write for no note.")
    breaking_requires_action: bool = Field(
        True, description='A mark such as `Breaking:` makes a note require action, as the words "action required" do.'
    )

    @property
    def typed_fence(self) -> bool:
        return "{type}" in self.markers[0]

    def marker(self, note_type: str | None = None, audience: str | None = None) -> str:
        """Give the marker to write for a note of that type."""
        note_type = note_type or self.default_type or next(iter(self.types), "note")
        audience = audience or next(iter(self.audiences), "user")
        return self.markers[0].replace("{type}", note_type).replace("{audience}", audience)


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
