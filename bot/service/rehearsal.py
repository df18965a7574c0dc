"""Writes a clone's last release again, from what was there before it, to show how near relnote comes."""

from pathlib import Path

from bot.changelog.document import Changelog
from bot.local.git import run_git
from bot.local.log import read_commits
from bot.local.release_files import open_changelog
from bot.model.errors import UserError
from bot.onboarding.comparison import Comparison, compare
from bot.service.release import ReleaseRequest, prepare_release


def write_last_release_again(path: str) -> tuple[str, Comparison]:
    """Give the name of the newest release in this changelog, and how relnote's version compares with it."""
    changelog = open_changelog(Path(path))
    published = next((release for release in changelog.recent if release.entries), None)
    if not published or not published.name:
        raise UserError(f"{path} has no release yet.")
    name = published.name
    heading = max(published.heading.text.splitlines(), key=lambda line: name in line, default=name)
    # The range ends before the heading came, or the release would be copied from the changelog.
    adding = run_git("log", "--first-parent", "-m", "-s", "--format=%H", "-1", f"-S{heading}", "--", path)
    parents = read_commits(Path(), "--max-count=1", adding.strip())[0].parents if adding else ()
    if not parents:
        raise UserError(f"This clone has no commit from before {name}.")
    written = prepare_release(ReleaseRequest(end=parents[0], name=name), lambda _: None)
    entries = [entry for release in Changelog(written.page(), written.listing.path) for entry in release.entries]
    return name, compare(published.entries, entries)
