"""How notes are proposed."""

from typing import Annotated

from pydantic import Field, StringConstraints

from bot.settings.section import Section

Paths = Annotated[tuple[Annotated[str, StringConstraints(max_length=200)], ...], Field(max_length=50)]


class DraftingSettings(Section):
    model: bool = Field(False, description="Send pull requests to the operator's model endpoint, if there is one.")
    internal_paths: Paths = Field((), description="Files whose changes users never see. `*` matches anything.")
    shipped_paths: Paths = Field((), description="Files that users get, although they look like tests, docs or tools.")
