"""Every tool, and the config completed from a tool's settings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from bot.model.errors import UserError
from bot.settings.config import Config
from bot.settings.notes import TOOL_NAMES, NotesSettings
from bot.tools.project import WRONG_SHAPE, ProjectFiles, Root
from bot.tools.tool import Found, Tool

_LEARNT_CHARACTERS = 50_000


@cache
def tool_named(name: str) -> type[Tool]:
    """Import a tool: `go-changelog` is the class `GoChangelog` in the module `go_changelog`."""
    module = import_module(f"bot.tools.{name.replace('-', '_')}")
    tool: type[Tool] = getattr(module, name.title().replace("-", ""))
    return tool


@cache
def all_tools() -> dict[str, type[Tool]]:
    """Return the tools that can be recognised, which leaves out `plain`."""
    return {name: tool_named(name) for name in TOOL_NAMES if name != "plain"}


def tool_of(config: Config) -> Tool:
    return tool_named(config.notes.tool)(config)


def changelog_writer(config: Config, page: str = "") -> type[Tool] | None:
    """Return the tool that writes the project's changelog, or that has its mark in this page."""
    tool = tool_named(config.notes.tool)
    if "files" in config.notes.origins and tool.command:
        return tool
    tools = (tool for tool in all_tools().values() if tool.mark) if page else ()
    return next((tool for tool in tools if re.search(rf"(?m)^(?:\.\.|<!--)\s*(?:{tool.mark})", page)), None)


def detect_tools(root: Root) -> Iterator[tuple[str, Found]]:
    """Yield each tool that is used in this folder. Beyond its listing, only what is there is read."""
    for name, tool in all_tools().items():
        with suppress(UserError, *WRONG_SHAPE):  # Settings that cannot be read are no sign of the tool.
            if found := tool.detect(root):
                yield name, found


def with_project_settings(config: Config, files: ProjectFiles) -> Config:
    """Fill in the keys of `notes` that the config leaves out. Settings that cannot be read leave the defaults."""
    settings = config.notes
    if not settings.in_diff:
        return config
    try:
        path = next((path for path in settings.changelogs if "*" not in path and "changelog" in settings.origins), None)
        found = _entry_keys(files.read(path) or "", path) if path else {}
        given = settings.model_dump(exclude_defaults=True)
        if "files" in settings.origins:
            roots = [Root(files, folder) for folder in settings.roots]
            given["tool"] = _tool_in_use(settings, roots[0])
            tool = tool_named(given["tool"])
            for root in roots:
                found = merged(found, tool.read_settings(root))
            # A project that writes typed blocks in descriptions alone must not be asked for a file.
            may_lack_files = config.dialect.typed_fence and settings.origins == ("files", "description")
            has_folder = settings.folders or "folders" in found or any(root.has(tool.folder) for root in roots)
            if may_lack_files and not has_folder:
                given["origins"] = ("description", "files")
        keys = {key: value for key, value in found.items() if value and key in NotesSettings.model_fields}
        settings = NotesSettings.model_validate(keys | given).with_details(found)
    except UserError as error:
        settings = settings.with_details({"problem": str(error)})
    except WRONG_SHAPE:
        problem = f"The settings of {settings.tool} are malformed, or past relnote's limits."
        settings = settings.with_details({"problem": problem})
    return config.model_copy(update={"notes": settings})


def _tool_in_use(settings: NotesSettings, root: Root) -> str:
    """Return the config's tool. Where that names only a folder, a tool that owns the folder is the authority on it."""
    if "tool" in settings.model_fields_set or not settings.folders:
        return settings.tool
    return next((name for name, found in detect_tools(root) if settings.folders[0] in found["folders"]), settings.tool)


def merged(first: Found, second: Found) -> Found:
    """Join what the settings in two folders say. Of two single values, the first stands."""
    both = second | first
    for key in first.keys() & second.keys():
        if isinstance(first[key], list):
            both[key] = list(dict.fromkeys(first[key] + second[key]))
        elif isinstance(first[key], dict):
            both[key] = first[key] | second[key]
    return both


def _entry_keys(changelog: str, path: str) -> dict[str, Any]:
    # Most checks learn from no changelog.
    from bot.changelog.document import Changelog
    from bot.changelog.learning import LearntForm

    return LearntForm(Changelog(changelog[:_LEARNT_CHARACTERS], path)).entry_keys()
