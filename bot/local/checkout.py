"""What a checkout holds about its release notes."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bot.local.cache import user_cache
from bot.local.files import checkout_top, read_text, require_inside, stays_inside
from bot.local.git import list_files, run_git
from bot.local.history_files import Changelogs, read_changelogs
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES, SETTINGS_BYTES
from bot.onboarding.template import Match, match_template
from bot.settings.config import TEMPLATE_FOLDERS, TEMPLATE_NAMES

_NEW_TEMPLATE = ".github/pull_request_template.md"


@dataclass(frozen=True, slots=True)
class Template:
    path: Path
    text: str | None
    """None when there is no such file yet."""
    match: Match | None = None


@dataclass(frozen=True)
class CheckoutFiles:
    """A checkout, as the `ProjectFiles` from which settings are read. Nothing outside it is read."""

    root: Path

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
        prefix = f"{path}/" if path else ""
        below = (name.removeprefix(prefix).partition("/") for name in self._absent if name.startswith(prefix))
        return sorted(present | {name + slash for name, slash, _ in below})

    @cached_property
    def _absent(self) -> set[str]:
        """The files that git has, and that a sparse checkout leaves off the disk."""
        with suppress(UserError):
            if run_git("config", "--bool", "core.sparseCheckout", folder=self.root).strip() == "true":
                return set(list_files(self.root)[1])
        return set()


def list_paths(root: Path) -> list[str]:
    """The checkout's files, whether or not they are on the disk."""
    present, absent = list_files(root)
    return present + absent


def top_above(folder: Path) -> Path | None:
    """The top of the git checkout, when the folder lies further down in one."""
    top = checkout_top(folder)
    return None if top == folder.resolve() else top


def find_templates(root: Path) -> list[Template]:
    """Find the pull request templates, GitHub's default first. Where there is none, give the one to create."""
    owners = ""
    with suppress(UserError):
        owners = read_text(require_inside(root / "OWNERS", root), BODY_BYTES)
    texts = {path: read_text(path, BODY_BYTES) for path in _template_paths(root)}
    found = [Template(path, text, match_template(text, owners)) for path, text in texts.items()]
    return found or [Template(root / _NEW_TEMPLATE, None)]


def _template_paths(root: Path) -> list[Path]:
    entries = [path for folder in TEMPLATE_FOLDERS for path in sorted((root / folder).glob("*"))]
    named = [path for path in entries if path.name.lower() in TEMPLATE_NAMES]
    choices = [file for path in named if path.is_dir() for file in sorted(path.glob("*.[mM][dD]"))]
    # A link out of the checkout is not the project's file, and must not be written through.
    return [path for path in named + choices if path.is_file() and stays_inside(path, root)]


def find_changelogs(root: Path) -> Changelogs:
    """The changelogs that have usual names. The files of several releases are named by one pattern."""
    found = read_changelogs(root, cache=user_cache())
    patterns = dict.fromkeys(re.sub(r"\d[\d.x]*(?=\.\w+$)", "*", name) for name in found.paths)
    return Changelogs(list(patterns), found.history, found.left_out + found.unread)
