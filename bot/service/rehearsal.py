"""Writes a clone's last release again, from what was there before it, to show how near relnote comes."""

from pathlib import Path

from bot.changelog.document import Changelog
from bot.history.finding import package_of
from bot.local.git import run_git
from bot.local.ranges import CloneReader
from bot.local.release_files import open_changelog
from bot.model.errors import UserError
from bot.onboarding.comparison import Comparison, compare
from bot.release.numbering import Numbering
from bot.release.request import ReleaseRequest
from bot.service.release import prepare_release
from bot.text.versions import tag_key


def write_last_release_again(path: str) -> tuple[str, Comparison]:
    """Give the name of the newest release in this changelog, and how relnote's version compares with it."""
    changelog = open_changelog(Path(path))
    published = next((release for release in changelog.recent if release.entries), None)
    if not published or not published.name:
        raise UserError(f"{path} has no release yet.")
    name, listed = published.name, [release.name or "" for release in changelog.recent]
    numbering = Numbering.among(CloneReader(Path()).tags(), "", package_of(path), listed)
    if sum(tag_key(tag) > tag_key(name) for tag in numbering.finals) > 1:
        raise UserError(f"{path} ends at {name}, and the latest tag is {numbering.finals[0]}.")
    # The release may have been made on a branch of its own, and its section copied here later.
    tag = next((tag for tag in numbering.tags if tag_key(tag) == tag_key(name)), None)
    heading = max(published.heading.text.splitlines(), key=lambda line: name in line, default=name)
    search = ("--first-parent", "-m", "-s", "--format=%P", "-1", f"-S{heading}", f"refs/tags/{tag}" if tag else "HEAD")
    # The range ends before the heading came, or the release would be copied from the changelog.
    end = next(iter(run_git("log", *search, "--", path).split()), tag)
    if not end:
        raise UserError(f"This clone has no commit from before {name}.")
    written = prepare_release(ReleaseRequest(end=end, name=tag or name, changelog=Path(path)), lambda _: None)
    entries = [entry for release in Changelog(written.page(), path) for entry in release.entries]
    return name, compare(published.entries, entries)
