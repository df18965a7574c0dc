"""Finds a project's settings from what it holds. Every way of running gets them here, so they all agree."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from bot.changelog.document import Changelog
from bot.changelog.learning import LearntForm
from bot.history.finding import is_changelog, package_of
from bot.model.errors import UserError
from bot.notes.reading import read_notes
from bot.onboarding.place import Place, find_place
from bot.onboarding.project import Project, Recent, is_ordinary, text_of
from bot.onboarding.template import Match, match_template, stated_tense, template_paths
from bot.origins.diff import CHANGELOG_NAME
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.settings.found import Found, Keys
from bot.text.escape import code
from bot.text.versions import release_in_name
from bot.tools.catalog import tool_named

_PAGE = re.compile(r"(?:^|/)[^./]+$|\.(?:md|markdown|mdx|rst|txt)$", re.IGNORECASE)
_MOST_OPENED = 4
_DESCRIPTIONS = 30
_BLOCKS_ARE_USUAL = 0.2


def find_settings(project: Project) -> Found:
    """Find where the notes are kept, the tool that reads them, and the form of the releases."""
    recent = Recent(project)
    pages = _changelog_pages(project.paths)
    changelog = next(_with_releases(project, pages), None)
    match, tense = _block_in_template(project)
    match = match or _block_in_changes(project, recent)
    place = find_place(project, recent, pages, changelog, has_block=bool(match))
    preset = match.preset if match else place.keys.get("tool", "default")
    found = Found(preset=preset, changelog=changelog.name if changelog else None)

    def add(section: str, keys: Keys, evidence: str) -> None:
        # A project may have paths or forms that no config could name.
        with suppress(ValueError):
            if Config.model_validate({section: keys}) and keys:
                found.keys[section], found.evidence[section] = keys, evidence

    if match:
        place = _beside_block(place, match)
        add("dialect", match.dialect, f"Found since {match.reason}.")
    add("notes", place.keys, f"Notes are {place.reason}.")
    add("style", {"tense": tense} if tense else {}, "The template asks for this tense.")
    if changelog and not tool_named(place.keys.get("tool", "plain")).command:
        form = {"path": changelog.name, **LearntForm(changelog).release_keys()}
        add("changelog", form, f"Releases go into {code(changelog.name)}, in the form of its last ones.")
    elif changelog and not package_of(changelog.name):
        add("changelog", {"path": changelog.name}, f"Releases are in {code(changelog.name)}.")
    return found


def _beside_block(place: Place, match: Match) -> Place:
    """Let the block count. So do a tool's files, if the project has those too."""
    if "tool" in place.keys:
        return Place(f"{place.reason}, or in the description", place.keys | {"origins": ["files", "description"]})
    return Place(f"in the description, since {match.reason}", {"origins": ["description"]} | match.notes)


def _block_in_template(project: Project) -> tuple[Match | None, str | None]:
    """Find the first template that has a place for a note, and the tense that it asks for."""
    owners = text_of(project, "OWNERS") if "OWNERS" in project.paths else ""
    for path in template_paths(project.paths)[:_MOST_OPENED]:
        template = text_of(project, path)
        if match := match_template(template, owners):
            return match, stated_tense(template)
    return None, None


def _block_in_changes(project: Project, recent: Recent) -> Match | None:
    """Look for blocks in the latest descriptions. Git has only those that were kept in a commit's message."""
    pulls = list(filter(is_ordinary, project.merged_pulls())) or list(reversed(recent.changes.values()))
    bodies = [pull.body for pull in pulls[:_DESCRIPTIONS]]
    count = sum("```release-note" in body and bool(read_notes(body, Dialect()).blocks) for body in bodies)
    is_usual = count and count >= _BLOCKS_ARE_USUAL * len(bodies)
    return Match("default", "recent pull requests have a block for one") if is_usual else None


def _changelog_pages(paths: Sequence[str]) -> list[str]:
    """List the files that may hold many releases: the project's own first, and then those of its largest packages."""
    pages = [path for path in paths if is_changelog(path, None) and _PAGE.search(path) and not release_in_name(path)]
    sizes = Counter(path[: slash.start()] for path in paths for slash in re.finditer("/", path))

    def rank(path: str) -> tuple[object, ...]:
        package, name = package_of(path), path.rpartition("/")[2]
        # The shorter name goes first, since CHANGELOG-old.md was cut from CHANGELOG.md.
        is_usual, is_changes = CHANGELOG_NAME.fullmatch(name), name.lower().startswith("change")
        return bool(package), -sizes[package], not is_usual, path.count("/"), not is_changes, len(name), path

    return sorted(pages, key=rank)


def _with_releases(project: Project, pages: Sequence[str]) -> Iterator[Changelog]:
    """Open the first few pages, and yield those that are changelogs. Some only say where the real one is."""
    for path in islice(pages, _MOST_OPENED):
        with suppress(UserError):
            changelog = Changelog(text_of(project, path), path)
            if changelog.unreleased or any(section.bullets for each in changelog.recent for section in each.sections):
                yield changelog
