"""What a checkout holds about its release notes."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from bot.local.files import checkout_top, read_text, stays_inside
from bot.local.git import list_files, run_git
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, SETTINGS_BYTES
from bot.model.values import value_class
from bot.settings.config import TEMPLATE_FOLDERS
from bot.tools.project import names_below

_NEW_TEMPLATE = ".github/pull_request_template.md"


@value_class
class Template:
    path: Path
    text: str | None
    """None when there is no such file yet."""


@value_class
class CheckoutFiles:
    """A checkout, as the `ProjectFiles` from which settings are read. Nothing outside it is read."""

    root: Path

    @cached_property
    def paths(self) -> list[str]:
        """The files, whether or not they are on the disk."""
        present, absent = list_files(self.root)
        return [path for path in present if not (self.root / path).is_symlink()] + absent

    def read(self, path: str) -> str | None:
        file = self.root / path
        with suppress(OSError, ValueError):  # Settings can name a path that no file could have.
            if file.is_file() and stays_inside(file, self.root):
                return read_text(file, SETTINGS_BYTES)
        return run_git("show", f":./{path}", folder=self.root, limit=SETTINGS_BYTES) if path in self._absent else None

    def names_in(self, path: str) -> list[str]:
        folder = self.root / path
        entries = folder.glob("*") if stays_inside(folder, self.root) else ()
        present = {entry.name + "/" * (entry.is_dir() and not entry.is_symlink()) for entry in entries}
        return sorted(present.union(names_below(path, self._absent)))

    @cached_property
    def _absent(self) -> set[str]:
        """The files that git has, and that a sparse checkout leaves off the disk."""
        with suppress(UserError):
            if run_git("config", "--bool", "core.sparseCheckout", folder=self.root).strip() == "true":
                return set(list_files(self.root)[1])
        return set()


def top_above(folder: Path) -> Path | None:
    """Find the top of the git checkout, if the folder lies further down in one."""
    top = checkout_top(folder)
    return None if top == folder.resolve() else top


def find_templates(root: Path) -> list[Template]:
    """Find the pull request templates, GitHub's default first. Where there is none, give the one to create."""
    from bot.onboarding.template import template_paths  # A check needs none.

    near = (path for folder in TEMPLATE_FOLDERS for depth in ("*", "[pP]*/*") for path in (root / folder).glob(depth))
    paths = [root / name for name in template_paths({path.relative_to(root).as_posix() for path in near})]
    # A link out of the checkout is not the project's file, and must not be written through.
    paths = [path for path in paths if path.is_file() and stays_inside(path, root)]
    return [Template(path, read_text(path, BODY_BYTES)) for path in paths] or [Template(root / _NEW_TEMPLATE, None)]
