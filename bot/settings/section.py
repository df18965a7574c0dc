"""The base of every part of the config."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A part of the config. Each field's `description` becomes its entry in the schema and the manual."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
