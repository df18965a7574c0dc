"""What a person or a workflow asks of a release."""

from datetime import datetime
from pathlib import Path

from bot.model.pull import Repo
from bot.model.values import value_class
from bot.release.numbering import package_in
from bot.settings.config import FormName
from bot.text.versions import release_in_name, version_in_tag


@value_class
class ReleaseRequest:
    """Which changes make the release, and what is wanted of it. The fields are the command line's options."""

    repo: Repo | None = None
    start: str | None = None
    end: str | None = None
    last: int | None = None
    json_path: Path | None = None
    preset: str | None = None
    config_path: Path | None = None
    history_paths: tuple[Path, ...] = ()
    map_paths: tuple[Path, ...] = ()
    titles: bool = False
    diffs: bool = False
    name: str | None = None
    date: datetime | None = None
    form: FormName | None = None
    fix: bool = False
    tracker_url: str = ""
    write: bool = False
    changelog: Path | None = None
    """The file to write, if it is not the config's."""
    publish: bool = False
    strict: bool = False

    @property
    def tip(self) -> str:
        """Give the ref at which the range ends."""
        return self.end or "HEAD"

    @property
    def release_name(self) -> str | None:
        """Give the name that the options state or imply."""
        if self.json_path:
            return self.name or release_in_name(self.json_path.name)
        return self.name or (self.end if version_in_tag(self.end or "") else None)

    @property
    def package(self) -> str:
        """Give the package that the options' tags name."""
        return package_in(self.release_name or "") or package_in(self.start or "")
