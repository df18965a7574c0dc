"""How merged notes are published."""

from typing import Literal

from pydantic import Field

from bot.settings.section import Section


class ChangelogSettings(Section):
    form: Literal["keep-a-changelog", "kubernetes", "kotlin", "krel-json"] = Field(
        "keep-a-changelog", description="The form of the published changelog."
    )
