"""Completing the config from the project's own files: its tool's settings, or the form of its changelog."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, Protocol

import yaml

from bot.model.errors import UserError
from bot.notes.entries import entry_spans, headings, wording_in
from bot.notes.paths import CONVENTIONS, joined
from bot.settings.config import Config
from bot.settings.notes import NotesSettings, Tool

MOST_PACKAGES = 150
_MOST_LISTINGS = 50
_RECENT_LINES = 400
_REFERENCE_NUMBER = re.compile(r"(?<=[#/`\[-])\d+\b(?![-./])")
_TEMPLATE_TYPE = re.compile(r"\.NotesByType(?:\.(\w+)|\s+\"([\w-]+)\")")
# In changesets' settings, a formatter that is a path and no package.
_OWN_FORMATTER = re.compile(r'"changelog"\s*+:[\s\[]*+"\.')
# What a settings file raises when it cannot be parsed, or when a value in it has the wrong type.
_WRONG_SHAPE = (ValueError, TypeError, AttributeError, KeyError, RecursionError, yaml.YAMLError)


class ProjectFiles(Protocol):
    """The default branch, or a checkout. Paths run from its top, which is the empty path."""

    def read(self, path: str) -> str | None:
        """A file's text, or None if there is no such file. One that cannot be read raises UserError."""

    def folders_in(self, path: str) -> list[str]:
        """The names of the folders directly in a folder, in order."""


@dataclass
class FetchedFiles:
    """Files that are fetched between attempts. One that is asked for too early counts as absent, and is noted."""

    texts: dict[str, str | UserError | None] = field(default_factory=dict)
    listings: dict[str, list[str]] = field(default_factory=dict)
    wanted_texts: set[str] = field(default_factory=set)
    wanted_listings: set[str] = field(default_factory=set)

    def read(self, path: str) -> str | None:
        if path not in self.texts:
            self.wanted_texts.add(path)
        text = self.texts.get(path)
        if isinstance(text, UserError):
            raise text
        return text

    def folders_in(self, path: str) -> list[str]:
        if path not in self.listings:
            self.wanted_listings.add(path)
        return self.listings.get(path, [])


def with_project_settings(config: Config, files: ProjectFiles) -> Config:
    """Fill in the keys of `notes` that the config leaves out. Settings that cannot be read leave the defaults."""
    settings = config.notes
    if not settings.in_diff:
        return config
    try:
        found = _from_changelog(files, settings) if "changelog" in settings.origins else {}
        if "files" in settings.origins:
            for root in settings.roots:
                found = _merged(found, read_tool_settings(settings.tool, files, joined(root)))
        given = settings.model_dump(exclude_defaults=True)
        if _has_only_descriptions(files, settings):
            given["origins"] = ("description", "files")
        settings = NotesSettings.model_validate({key: value for key, value in found.items() if value} | given)
    except UserError as error:
        settings = settings.with_problem(str(error))
    except _WRONG_SHAPE:
        settings = settings.with_problem(f"The settings of {settings.tool} are malformed, or past relnote's limits.")
    return config.model_copy(update={"notes": settings})


def _has_only_descriptions(files: ProjectFiles, settings: NotesSettings) -> bool:
    """Whether the project writes go-changelog's blocks in descriptions alone, and so must not be asked for a file."""
    takes_both = settings.tool == "go-changelog" and settings.origins == ("files", "description")
    has_usual_place = not settings.folders and settings.roots == (".",)
    return takes_both and has_usual_place and ".changelog" not in files.folders_in("")


def read_tool_settings(tool: Tool, files: ProjectFiles, root: str) -> dict[str, Any]:
    """The keys of `notes` that a tool's settings in this folder imply. There are none if it has no settings there."""
    return _READERS[tool](files, root) if tool in _READERS else {}


def _merged(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    merged = second | first
    for key in first.keys() & second.keys():
        if isinstance(first[key], list):
            merged[key] = list(dict.fromkeys(first[key] + second[key]))
        elif isinstance(first[key], dict):
            merged[key] = first[key] | second[key]
    return merged


def _load(files: ProjectFiles, path: str, parse: Callable[[str], Any]) -> Any:
    """Parse a settings file. One that is not there is empty."""
    text = files.read(path)
    try:
        return (parse(text.removeprefix("\ufeff")) if text else None) or {}
    except _WRONG_SHAPE:
        raise UserError(f"{path} cannot be parsed.") from None


def _yaml(text: str) -> Any:
    # Merging aliases can take time out of all proportion to a file's size. This loader leaves them as references.
    return yaml.load(text, yaml.BaseLoader)


def _towncrier(files: ProjectFiles, root: str) -> dict[str, Any]:
    import tomllib

    project = _load(files, joined(root, "pyproject.toml"), tomllib.loads)
    own = _load(files, joined(root, "towncrier.toml"), tomllib.loads)
    table = (own or project).get("tool", {}).get("towncrier")
    if table is None:
        return {}
    sections = [section["path"] for section in table.get("section", [])] or [""]
    if "directory" in table:
        folders = [joined(root, table["directory"], section) for section in sections]
    else:
        package = table.get("package") or project.get("project", {}).get("name", "")
        folders = [joined(root, table.get("package_dir", ""), package, it, "newsfragments") for it in sections]
    types = {it.get("directory") or it["name"].lower(): it for it in table.get("type", [])} or table.get("fragment")
    types = types or {name: {"showcontent": name != "misc"} for name in CONVENTIONS["towncrier"].types}
    is_markdown = table.get("filename", "").endswith(".md")
    return {
        "folders": folders,
        "types": list(types),
        "empty_types": [name for name, options in types.items() if not options.get("showcontent", True)],
        "ignore": [*table.get("ignore", []), *filter(None, [table.get("template", "").rpartition("/")[2]])],
        "markup": "markdown" if is_markdown else "restructuredtext",
        "file_name": "{number}.{type}" + (".md" if is_markdown else ".rst"),
    }


def _changesets(files: ProjectFiles, root: str) -> dict[str, Any]:
    settings = files.read(joined(root, ".changeset/config.json"))
    if settings is None:
        return {}
    has_script = bool(_OWN_FORMATTER.search(settings))
    workspaces = _load(files, joined(root, "package.json"), json.loads).get("workspaces", [])
    if isinstance(workspaces, dict):
        workspaces = workspaces.get("packages", [])
    workspaces = _load(files, joined(root, "pnpm-workspace.yaml"), _yaml).get("packages") or workspaces
    included = [it for it in workspaces if not it.startswith("!")]
    folders = _workspace_folders(files, root, included) if workspaces else [root]
    packages = {}
    for folder in folders:
        try:
            name = _load(files, joined(folder, "package.json"), json.loads).get("name")
        except UserError:
            continue  # A test's fixture may be broken on purpose.
        if name:
            packages[name] = folder
    return {"folders": [joined(root, ".changeset")], "components": packages, "own_formatter": has_script}


def _workspace_folders(files: ProjectFiles, root: str, patterns: list[str]) -> list[str]:
    """The folders that the patterns match, or none if they are too many to read."""
    listed: set[str] = set()

    def expand(folder: str, parts: list[str]) -> Iterator[str]:
        if not parts:
            yield folder
        elif "*" not in parts[0]:
            yield from expand(joined(folder, parts[0]), parts[1:])
        elif len(listed) <= _MOST_LISTINGS and _is_inside(folder):
            listed.add(folder)
            for name in files.folders_in(folder):
                if fnmatchcase(name, parts[0]) and not name.startswith((".", "node_modules")):
                    yield from expand(joined(folder, name), parts[1:])

    # Packages seldom lie deeper than this, and each further level costs a request for every folder above it.
    shallow = dict.fromkeys(it.replace("**", depth) for it in patterns[:MOST_PACKAGES] for depth in ("*", "*/*"))
    found = dict.fromkeys(folder for pattern in shallow for folder in expand(root, pattern.split("/")))
    found = dict.fromkeys(filter(_is_inside, found))
    return list(found) if len(found) <= MOST_PACKAGES and len(listed) <= _MOST_LISTINGS else []


def _is_inside(folder: str) -> bool:
    return not folder.startswith("/") and ".." not in folder.split("/")


def _chloggen(files: ProjectFiles, root: str) -> dict[str, Any]:
    table = _load(files, joined(root, ".chloggen/config.yaml"), _yaml)
    if not table and files.read(joined(root, ".chloggen/TEMPLATE.yaml")) is None:
        return {}
    return {
        "folders": [joined(root, table.get("entries_dir") or ".chloggen")],
        "ignore": [(table.get("template_yaml") or "TEMPLATE.yaml").rpartition("/")[2]],
        "components": {name: name for name in table.get("components") or []},
    }


def _go_changelog(files: ProjectFiles, root: str) -> dict[str, Any]:
    folder = joined(root, ".changelog")
    allowed = (files.read(f"{folder}/allowed-types.txt") or "").removeprefix("\ufeff").split()
    template = files.read(f"{folder}/changelog.tmpl") or ""
    types = allowed or [dotted or quoted for dotted, quoted in _TEMPLATE_TYPE.findall(template)]
    return {"folders": [folder], "types": list(dict.fromkeys(types))} if types else {}


def _from_changelog(files: ProjectFiles, settings: NotesSettings) -> dict[str, Any]:
    """Learn the sections and the form of an entry from the top of the first changelog."""
    path = next((it for it in settings.changelogs if "*" not in it), None)
    text = files.read(path) if path else None
    lines = (text or "").removeprefix("\ufeff").replace("\r", "").split("\n", _RECENT_LINES)[:_RECENT_LINES]
    found = list(headings(lines))
    first_release = next((it.line for it in found if not it.is_section), 0)
    titles = Counter(it.title for it in found if it.is_section and it.line > first_release)
    entries = ("\n".join(lines[span.start : span.stop]) for span in entry_spans(lines))
    forms = Counter(filter(None, (_entry_form(entry) for entry in entries if not entry.startswith("  "))))
    return {
        "sections": [title for title, _ in titles.most_common(20)],
        "entry": next((form for form, _ in forms.most_common() if len(form) <= 200), None),
    }


def _entry_form(entry: str) -> str | None:
    """An entry with placeholders for its words and its number. The names of people are left out.

    One with several numbers is no model, since a draft knows only its pull request's.
    """
    start, end = wording_in(entry)
    after = " ".join(entry[end:].split())
    form = entry[:start] + "{text}" + (f" {after}" if after and "@" not in after else "")
    return _REFERENCE_NUMBER.sub("{number}", form) if len(set(_REFERENCE_NUMBER.findall(form))) < 2 else None


_READERS: dict[Tool, Callable[[ProjectFiles, str], dict[str, Any]]] = {
    "towncrier": _towncrier,
    "changesets": _changesets,
    "chloggen": _chloggen,
    "go-changelog": _go_changelog,
}
