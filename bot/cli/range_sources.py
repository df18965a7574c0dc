"""Reads the range that `changelog` and `audit` are asked about, from GitHub or from the clone in the current folder."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from bot.cli.options import chosen_config, chosen_history, config_in, with_checkout_settings, with_past
from bot.cli.terminal import say
from bot.local.checkout import find_templates
from bot.local.git import checkout_root
from bot.local.ranges import CloneReader
from bot.local.release_files import USUAL_CHANGELOG, changelog_of_package, folder_covered, open_changelog
from bot.model.errors import UserError
from bot.model.pull import Pull, Repo
from bot.origins.finding import find_notes
from bot.release.merged import PullOrCommit, Range
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.settings.config import Config
from bot.text.versions import version_in_tag


@dataclass(frozen=True, slots=True)
class RangeRequest:
    repo: Repo | None
    start: str | None
    end: str | None
    preset: str | None
    config_path: Path | None
    history_paths: tuple[Path, ...]
    titles: bool = False
    last: int | None = None
    diffs: bool = False
    for_audit: bool = False
    changelog: Path | None = None
    """The file that is to be written, if it is not the config's."""


@dataclass(frozen=True, slots=True)
class ReadRange:
    span: Range
    shared: Context
    """What all its changes are reviewed with."""
    clone: CloneReader | None = None
    has_diffs: bool = False
    limits: tuple[str, ...] = ()
    """What git cannot tell of a range that was read from a clone."""

    @property
    def name(self) -> str:
        return self.clone.root.name if self.clone and not self.span.repo.name else str(self.span.repo)

    def listed_before(self, release: str | None, changelog: Path | None = None) -> dict[PullOrCommit, str]:
        """The pull requests that this changelog, or else the clone's, has under releases older than this one."""
        if changelog:
            return open_changelog(changelog).listed_before(release or "")
        name = self.shared.config.changelog.path
        with suppress(UserError):
            if release and name and self.clone:
                return open_changelog(self.clone.root / name).listed_before(release)
        return {}


def read_requested(request: RangeRequest) -> ReadRange:
    return _from_github(request, request.repo) if request.repo else _from_clone(request)


def _from_github(request: RangeRequest, repo: Repo) -> ReadRange:
    from bot.github.bulk import open_bulk
    from bot.github.bulk_range import read_last, read_range, read_repository
    from bot.service.ranges import read_config, read_template, with_diffs

    chosen, history = chosen_config(request.preset, request.config_path), chosen_history(request.history_paths)
    with open_bulk(say) as bulk:
        repo = read_repository(bulk, repo)
        config = read_config(bulk, repo, chosen)
        config = _with_titles(config) if request.titles else config
        template = read_template(bulk, repo) if request.for_audit else ""
        if request.start:
            span = read_range(bulk, repo, request.start, request.end or "HEAD")
        else:
            span = read_last(bulk, repo, request.last or 0)
        # Which titles are worth publishing is told from their diffs.
        whole = request.diffs or "title" in config.notes.origins
        span = with_diffs(bulk, span, config, whole=whole)
    return ReadRange(span, Context(Pull(), config, history, template), has_diffs=whole)


def _from_clone(request: RangeRequest) -> ReadRange:
    root = checkout_root("Run this in a clone, or give --repo OWNER/REPO.")
    chosen = config_in(root, request.preset, request.config_path)
    config = with_checkout_settings(chosen or _as_init_would(root), root)
    config = _with_changelog(config, request, root)
    clone = CloneReader(root, config, request.diffs)
    span = clone.between(request.start, request.end or "HEAD") if request.start else clone.last(request.last or 0)
    is_trial = request.last and not chosen
    has_none = is_trial and not any(find_notes(each.pull, config).note for each in span.changes)
    if request.titles or config.changelog.titles or has_none:
        config = _with_titles(config)
    changelog = request.changelog or (root / config.changelog.path if config.changelog.path else None)
    span = replace(span, folder=folder_covered(changelog, root) if changelog and request.start else "")
    limits = tuple(_what_git_cannot_tell(span, config))
    for limit in limits:
        say(limit)
    before = request.start or next(iter(span.commits[0].parents), None)
    history = clone.history_at(before) if before and not request.history_paths else None
    template = ""
    with suppress(UserError, OSError):
        template = find_templates(root)[0].text or ""
    shared = Context(Pull(), config, history or chosen_history(request.history_paths), template)
    return ReadRange(span, with_past(shared, root, before) if before else shared, clone, request.diffs, limits)


def _as_init_would(root: Path) -> Config:
    """The config that suits the project. The form of its changelog is left to a config that someone has read."""
    from bot.cli.init import proposal_for

    proposal = proposal_for(root)
    say("There is no config, so this goes by what `relnote init` would find.")
    if place := proposal.inferred.get("Notes"):
        say(f"The notes are {place}.")
    built_in = load_config(preset=proposal.config.preset).changelog
    settings = built_in.model_copy(update={"path": proposal.config.changelog.path})
    return proposal.config.model_copy(update={"changelog": settings})


def _with_changelog(config: Config, request: RangeRequest, root: Path) -> Config:
    """Name the file that `--write` would take, so that printing and auditing go by it too."""
    tag = request.end if version_in_tag(request.end or "") else request.start
    path = changelog_of_package(config.changelog.path or USUAL_CHANGELOG, tag or "", root)
    if not (root / path).is_file():
        return config
    return config.with_keys("changelog", path=path)


def _with_titles(config: Config) -> Config:
    return config.with_keys("notes", origins=tuple(dict.fromkeys([*config.notes.origins, "title"])))


def _what_git_cannot_tell(span: Range, config: Config) -> list[str]:
    origins = config.notes.origins
    said = ["Read from git alone, which has no labels or logins, and only the descriptions that commit messages hold."]
    if "title" in origins:
        said.append("A change with no other note has its title as one.")
    elif origins[0] == "description":
        said.append("--repo OWNER/REPO reads the descriptions on GitHub, and --titles takes the titles as notes.")
    if span.folder:
        said.append(f"Only changes under {span.folder}/ count, since other packages have their own changelogs.")
    return said
