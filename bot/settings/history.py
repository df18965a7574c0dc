"""Where a repository keeps its earlier notes."""

from typing import Annotated

from pydantic import AfterValidator, Field

from bot.settings.section import Section


def _inside_repository(path: str) -> str:
    parts = [part for part in path.strip().split("/") if part not in ("", ".")]
    if not parts or ".." in parts:
        raise ValueError("must be a file or folder inside the repository, such as docs/changelog")
    return "/".join(parts)


_RepositoryPath = Annotated[str, Field(max_length=200), AfterValidator(_inside_repository)]


class HistorySettings(Section):
    paths: Annotated[tuple[_RepositoryPath, ...], Field(max_length=20)] | None = Field(
        default=None,
        description="Changelog files and folders; the last part of a path may hold `*`. "
        "By default, the usual names at the top of the repository and in `docs`.",
    )
    releases: bool = Field(default=True, description="Whether the latest GitHub Releases are read as well.")
