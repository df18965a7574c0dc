"""A project's house style."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator

from bot.settings.section import Section
from bot.text.prose import Phrasebook

# Literal text of bounded length, looked up and never compiled, so that no config can make a review slow.
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=r"^[^\r\n]+$")]
Phrases = Annotated[tuple[Phrase, ...], Field(max_length=2000)]
Advice = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
_Presence = Literal["require", "forbid", "free", "learn"]


class Style(Section):
    """A key that takes `learn` is learnt unless it is set. Its default is for a project with no record."""

    tense: Literal["past", "imperative", "present", "free", "learn"] = Field(
        "past", description="The tense of a note's opening verb."
    )
    capital: Literal["upper", "lower", "free", "learn"] = Field(
        "upper", description="The case of a note's first letter."
    )
    final_period: _Presence = Field("require", description="The full stop at the end.")
    commit_type: _Presence = Field("forbid", description="A commit type at the start, such as `fix:`.")
    type_tag: _Presence = Field("free", description="A tag at the start, such as `[BUGFIX]`.")
    component: Literal["require", "free", "learn"] = Field("free", description="A `component:` prefix of any name.")
    prefix_markup: Literal["plain", "code", "bold", "bold-name", "free", "learn"] = Field(
        "free", description="How a prefix is set. `bold-name` leaves the colon out of the bold."
    )
    breaking_mark: Phrase = Field(
        "learn", description="What opens the note of a breaking change, such as `**Breaking:**`, or else `free`."
    )
    backticks: Literal["code", "free", "learn"] = Field(
        "code", description="`code` sets names as code, unless the earlier notes mostly leave them plain."
    )
    versions: Literal["with-v", "bare", "free"] = Field("free", description="Whether a version is `v1.2` or `1.2`.")
    version_format: Literal["code", "plain", "learn"] = Field(
        "learn", description="Whether versions are set as code. `learn` follows the earlier notes."
    )
    prefix_format: Literal["code", "free"] = Field(
        "free", description="`code` puts a prefix in backticks when it is a name that is code elsewhere."
    )
    prefixes: Phrases = Field((), description="If any are listed, each note starts with one of them and a colon.")
    terms: dict[Phrase, Literal["code", "plain"]] = Field(
        default_factory=dict,
        max_length=2000,
        description="Names and commands in their right spelling and case, each set as `code` or left `plain`.",
    )
    accept: Phrases = Field((), description="Words that are never respelt, recased or set as code.")
    substitutions: dict[Phrase, Phrase] = Field(
        default_factory=dict, max_length=1000, description="Phrases, each with the text that replaces it."
    )
    forbidden: dict[Phrase, Advice | None] = Field(
        default_factory=dict, max_length=1000, description="Phrases to avoid, each with advice for the author or none."
    )
    template_text: Phrases = Field(
        (), description="Phrases of a pull request template that a note must not keep, besides the repository's own."
    )

    @field_validator("substitutions")
    @classmethod
    def _check_replacements(cls, substitutions: dict[str, str]) -> dict[str, str]:
        phrases = Phrasebook(substitutions)
        for phrase, replacement in substitutions.items():
            if "```" in replacement or "~~~" in replacement or replacement.count("`") % 2:
                raise ValueError(f'the replacement for "{phrase}" would leave a code span or a fence open')
            for found, _ in phrases.find(replacement):
                if found != phrase:
                    raise ValueError(f'the replacement for "{phrase}" holds "{found}", which is replaced too')
        return substitutions

    @cached_property
    def term_phrases(self) -> Phrasebook:
        return Phrasebook(self.terms)

    @cached_property
    def accepted_phrases(self) -> Phrasebook:
        return Phrasebook(self.accept)

    @cached_property
    def substituted_phrases(self) -> Phrasebook:
        return Phrasebook(self.substitutions)

    @cached_property
    def template_phrases(self) -> Phrasebook:
        return Phrasebook(self.template_text)

    @cached_property
    def forbidden_phrases(self) -> Phrasebook:
        return Phrasebook(self.forbidden)
