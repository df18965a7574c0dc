"""How notes are proposed."""

from pydantic import Field

from bot.settings.section import Section


class DraftingSettings(Section):
    model: bool = Field(False, description="Send pull requests to the operator's model endpoint, if there is one.")
