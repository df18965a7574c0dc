"""Where a repository keeps its earlier notes."""

from pydantic import Field

from bot.settings.section import Section


class HistorySettings(Section):
    paths: tuple[str, ...] | None = Field(
        default=None,
        description="Changelog files and folders. By default, the usual names at the top of the repository.",
    )
