"""The data that ships with the package: the presets, and the App's manifest."""

import json
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
DATA = _PACKAGE / "_config" if (_PACKAGE / "_config").is_dir() else _PACKAGE.parent / "config"


def preset_names() -> list[str]:
    """List the presets that set a house style."""
    return sorted(path.stem for path in (DATA / "presets").glob("*.yml"))


def tool_preset_names() -> list[str]:
    """List the presets of release tools, which say only where the notes are. Each has a module in `bot.tools`."""
    return sorted(path.stem for path in (DATA / "presets/tools").glob("*.yml"))


def all_preset_names() -> list[str]:
    return sorted(preset_names() + tool_preset_names())


def preset_text(name: str) -> str:
    folder = "presets" if name in preset_names() else "presets/tools"
    return (DATA / folder / f"{name}.yml").read_text(encoding="utf-8")


PERMISSION_REASONS = {
    "checks": "Post the verdict, and hear its buttons",
    "contents": "Read the config, the pull request template and the changelogs",
    "issues": "Hear commands, since GitHub sends a pull request's comments as an issue's",
    "merge_queues": "Answer a merge queue, which would otherwise wait for the check",
    "metadata": "Look up who may give a command",
    "pull_requests": "Read the diff, comment, label, and edit a note when asked",
}
EVENT_REASONS = {
    "check_run": "The check's buttons, and Re-run",
    "check_suite": "Re-run all checks",
    "issue_comment": "Commands",
    "merge_group": "The check in a merge queue",
    "pull_request": "Reviews",
    "push": "Reading a changelog again when it changes",
}


def app_manifest() -> dict[str, Any]:
    """Read the App's manifest. It lacks the name and the addresses, which differ for each App."""
    manifest: dict[str, Any] = json.loads((DATA / "app-manifest.json").read_text(encoding="utf-8"))
    return manifest
