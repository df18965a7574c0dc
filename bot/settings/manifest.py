"""What the App asks of GitHub, and why."""

import json
from typing import Any

from bot.settings.shipped import DATA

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
    """Without the name and the addresses, which each App has of its own."""
    manifest: dict[str, Any] = json.loads((DATA / "app-manifest.json").read_text(encoding="utf-8"))
    return manifest
