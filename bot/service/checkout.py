"""What a checkout holds about its release notes."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.github.contents import TEMPLATE_FOLDERS, TEMPLATE_NAMES
from bot.history.index import History
from bot.history.merging import merge_notes
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.model.limits import BODY_BYTES
from bot.onboarding.template import Match, match_template
from bot.service.files import read_text
from bot.service.history_files import read_notes_in, usual_paths

_NEW_TEMPLATE = ".github/pull_request_template.md"
_MOST_PATHS = 20


@dataclass(frozen=True, slots=True)
class Template:
    path: Path
    text: str | None
    """None when there is no such file yet."""
    match: Match | None = None


@dataclass(frozen=True, slots=True)
class Changelogs:
    paths: list[str]
    """As the config names them."""
    history: History
    left_out: list[str]
    """Why, for each file that could not be used."""


def find_template(root: Path) -> Template:
    """The first with a place for a note, or else the first of all."""
    has_owners = (root / "OWNERS").is_file()
    texts = {path: read_text(path, BODY_BYTES) for path in _template_paths(root)}
    found = [Template(path, text, match_template(text, has_owners)) for path, text in texts.items()]
    return next((it for it in found if it.match), found[0] if found else Template(root / _NEW_TEMPLATE, None))


def _template_paths(root: Path) -> list[Path]:
    entries = [path for folder in TEMPLATE_FOLDERS for path in sorted((root / folder).glob("*"))]
    named = [path for path in entries if path.name.lower() in TEMPLATE_NAMES]
    choices = [file for path in named if path.is_dir() for file in sorted(path.glob("*.[mM][dD]"))]
    # A link out of the checkout is not the project's file, and must not be written through.
    return [path for path in named + choices if path.is_file() and path.resolve().is_relative_to(root.resolve())]


def find_changelogs(root: Path) -> Changelogs:
    candidates: list[Path] = []
    with suppress(UserError):
        candidates = usual_paths(root)
    names: list[str] = []
    notes: list[EarlierNote] = []
    left_out: list[str] = []
    for path in candidates:
        try:
            notes += read_notes_in([path])
            names.append(path.relative_to(root).as_posix())
        except UserError as error:
            left_out.append(str(error))
    return Changelogs(_as_patterns(names)[:_MOST_PATHS], History(merge_notes(notes)), left_out)


def _as_patterns(names: list[str]) -> list[str]:
    """A file for each release becomes one pattern, which takes in the next release too."""
    return list(dict.fromkeys(re.sub(r"\d[\d.x]*(?=\.\w+$)", "*", name) for name in names))
