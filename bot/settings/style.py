"""A project's house style."""

from typing import Literal

from pydantic import Field

from bot.settings.section import Section


class Style(Section):
    tense: Literal["past", "imperative", "free"] = Field("past", description="The tense of a note's opening verb.")
    capital: Literal["upper", "lower", "free"] = Field("upper", description="The case of a note's first letter.")
    final_period: Literal["require", "forbid", "free"] = Field("require", description="The full stop at the end.")
