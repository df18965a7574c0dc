"""The record of how far a release has been written: a hidden mark in a draft, or a file in a clone's `.git`."""

import hashlib
from contextlib import suppress

from pydantic import BaseModel, ValidationError


class Written(BaseModel):
    """It is stored, so a new field needs a default."""

    changes: dict[str, str] = {}
    """Each change that was written, with a digest of what a map had made of it, or "out" if relnote took it out."""
    name: str = ""
    is_chosen: bool = False
    """relnote chose the name, which therefore follows the changes."""
    scope: str = ""
    """The previous release, and for a draft also the branch."""
    digest: str = ""
    """That of a text which holds nothing but what relnote wrote."""

    @classmethod
    def read(cls, text: str | bytes) -> "Written":
        """Read a record. One that is damaged counts as empty."""
        with suppress(ValidationError):
            return cls.model_validate_json(text)
        return cls()


def digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:10]
