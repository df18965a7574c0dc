"""Which of a repository's files hold notes, and what their names say."""

import posixpath
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple

from bot.model.origin import Markup
from bot.settings.config import Config, matches_any
from bot.settings.notes import NotesSettings, Tool


class Conventions(NamedTuple):
    """What a tool does until its settings say otherwise."""

    folder: str
    file_name: str
    suffixes: tuple[str, ...] = ()
    """It reads only files with these endings, or any file if there are none."""
    types: tuple[str, ...] = ()


CONVENTIONS: dict[Tool, Conventions] = {
    "go-changelog": Conventions(".changelog", "{number}.txt", (".txt",), (
        "enhancement", "improvement", "feature", "bug", "note", "new-resource", "new-datasource", "new-ephemeral",
        "new-function", "new-action", "deprecation", "breaking-change",
    )),
    "towncrier": Conventions("newsfragments", "{number}.{type}", (), ("feature", "bugfix", "doc", "removal", "misc")),
    "changesets": Conventions(".changeset", "{slug}.md", (".md",), ("patch", "minor", "major", "none")),
    "chloggen": Conventions(".chloggen", "{slug}.yaml", (".yaml", ".yml"), (
        "enhancement", "bug_fix", "new_component", "deprecation", "breaking",
    )),
    "plain": Conventions("changelogs/unreleased", "{number}-{slug}.md"),
}  # fmt: skip

_ABOUT_THE_FOLDER = (
    ".*", "_template.*", "__init__.py", "readme", "readme.*", "template.*", "*.template.*", "config.*",
    "allowed-types.txt", "agents.md", "claude.md", "owners", "*.tmpl", "*.j2", "*.jinja*", "*.json", "*.toml",
)  # fmt: skip
_SAMPLES = ("_*", "*-template.*", "*-sample.*")
_PLACEHOLDERS = {"number": r"(?P<number>\d{1,9})", "type": r"(?P<type>\w+)", "author": ".+", "slug": ".+"}


class FragmentName(NamedTuple):
    number: int | None = None
    """The pull request's, or with towncrier perhaps an issue's."""
    type: str | None = None
    fits: bool = True
    """Whether the name has the form that the project's tool reads."""


def matches_path(path: str, patterns: Iterable[str]) -> bool:
    """Whether the path matches a pattern part by part, so that `*` never crosses a slash."""
    parts = path.split("/")
    wanted = (pattern.split("/") for pattern in patterns)
    return any(len(parts) == len(each) and all(map(_matches_part, parts, each)) for each in wanted)


def _matches_part(part: str, pattern: str) -> bool:
    return part == pattern or fnmatchcase(part, pattern)


def joined(*parts: str) -> str:
    """Join paths from the top of the repository, which itself is the empty path."""
    path = posixpath.normpath(posixpath.join(*parts))
    return "" if path == "." else path


def fragment_folders(config: Config) -> tuple[str, ...]:
    """The folders of note files, which may hold `*`. There are none where notes are not kept in files."""
    settings = config.notes
    if "files" not in settings.origins:
        return ()
    return settings.folders or tuple(joined(root, CONVENTIONS[settings.tool].folder) for root in settings.roots)


def note_file_patterns(config: Config) -> list[str]:
    """The patterns of the files in which changes write their notes."""
    changelogs = config.notes.changelogs if "changelog" in config.notes.origins else ()
    return [*(f"{folder}/*" for folder in fragment_folders(config)), *changelogs]


def fragment_types(settings: NotesSettings) -> tuple[str, ...]:
    return settings.types or CONVENTIONS[settings.tool].types


def file_name_form(settings: NotesSettings) -> str:
    return settings.file_name or CONVENTIONS[settings.tool].file_name


def is_fragment(path: str, config: Config) -> bool:
    """Whether the file is meant as a note, even if its name is wrong."""
    folder, _, name = path.rpartition("/")
    if not matches_path(folder, fragment_folders(config)):
        return False
    # A tool reads whatever is in its folder, so `fix-the-template.md` is a note there.
    is_ignored = is_about_the_folder(name) if config.notes.tool == "plain" else matches_any(name, _ABOUT_THE_FOLDER)
    return not is_ignored and not matches_any(name, config.notes.ignore)


def is_about_the_folder(name: str) -> bool:
    """Whether a file among the notes is a template, a sample, settings or the like."""
    return matches_any(name, _ABOUT_THE_FOLDER) or (matches_any(name, _SAMPLES) and not name[:1].isdigit())


def takes_entries(path: str, config: Config) -> bool:
    """Whether the file is a changelog to which pull requests add their notes."""
    return "changelog" in config.notes.origins and matches_path(path, config.notes.changelogs)


def markup_of(path: str, settings: NotesSettings) -> Markup:
    if path.lower().endswith(".rst"):
        return Markup.RESTRUCTUREDTEXT
    return Markup.MARKDOWN if path.lower().endswith(".md") else settings.markup or Markup.MARKDOWN


def read_name(path: str, settings: NotesSettings) -> FragmentName:
    name = path.rpartition("/")[2]
    if settings.tool == "towncrier":
        # It takes the last part that is a type, and all before that as the issue: `12.bugfix.2.md`, `+v1.2.feature`.
        issue, *rest = name.split(".")
        found = next((part for part in reversed(rest) if part in fragment_types(settings)), None)
        return FragmentName(_number(issue), found, fits=found is not None)
    suffixes = CONVENTIONS[settings.tool].suffixes
    if suffixes:
        number = _number(name.partition(".")[0]) if settings.tool == "go-changelog" else None
        return FragmentName(number, fits=name.endswith(suffixes))
    match = re.fullmatch(_name_pattern(file_name_form(settings)), name)
    said = match.groupdict() if match else {"number": name.partition("-")[0]}
    return FragmentName(_number(said.get("number", "")), said.get("type"), bool(match) or not settings.file_name)


def _name_pattern(form: str) -> str:
    pattern = re.escape(form)
    for placeholder, replacement in _PLACEHOLDERS.items():
        pattern = pattern.replace(rf"\{{{placeholder}\}}", replacement, 1)
    return pattern


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
