"""Backfilling a repository's history from its merged pull requests and its releases."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bot.change.reverts import reverted_by
from bot.github.bulk import PAGE_SIZE, Bulk, ListedPull, all_pulls, all_releases, closed_pulls, last_pull_update
from bot.history.export import export_line
from bot.history.sources import PULL, RELEASE, NoteSource, combine, pull_note, pull_source, release_source
from bot.local.files import is_there, naming, save_text, writing
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.model.pull import Repo
from bot.model.values import value_class
from bot.notes.meaning import without_comments
from bot.rules.context import Context
from bot.service.ranges import read_config
from bot.settings.config import Config


class MergedNote(BaseModel):
    note: EarlierNote
    """Its text is empty for a pull request that has none, or has none any more."""
    reverts: tuple[int, ...] = ()
    merged_at: str


class Step(BaseModel):
    subject: str
    """The repository and the dialect: notes read for another cannot be reused."""
    next_page: int | None = 1
    """Of the list from the oldest pull request on; None once it has been read to its end."""
    current_at: str = ""
    """Whatever was updated after this has to be read again."""
    pulls: dict[int, MergedNote] = {}


class Journal:
    """The progress file of an import, which gains a line for each page that is read."""

    def __init__(self, path: Path, repo: Repo, config: Config) -> None:
        self._path, self._repo, self._config = path, repo, config
        # Progress files store this digest, so it leaves out the keys that do not bear on finding a note.
        dialect = config.dialect.model_dump_json(exclude={"breaking_requires_action"})
        self.state = Step(subject=f"{repo.id} {hashlib.sha256(dialect.encode()).hexdigest()[:16]}")
        with naming(path):
            lines = path.read_bytes().split(b"\n") if path.exists() else []
        for line in lines:
            # A run that was killed may have left half a line. Its page is read again.
            with suppress(ValidationError):
                self._take(Step.model_validate_json(line))

    def add(self, items: Iterable[ListedPull], next_page: int | None, current_at: str) -> None:
        """Record the notes of these pull requests, and how far the import has come."""
        pulls = {}
        for pull, merged_at, _ in items:
            if not (merged_at and pull.number):
                continue
            context = Context(pull, self._config)
            text = without_comments(context.notes.text or "") if context.status.has_note else ""
            reverts = reverted_by(pull, self._repo).numbers
            if text or reverts or pull.number in self.state.pulls:
                note = pull_note(pull, text.encode(errors="replace").decode(), self._config)
                pulls[pull.number] = MergedNote(note=note, reverts=reverts, merged_at=merged_at)
        step = Step(subject=self.state.subject, next_page=next_page, current_at=current_at, pulls=pulls)
        with writing(self._path), self._path.open("a", encoding="utf-8") as stream:
            stream.write("\n" + step.model_dump_json())
        self._take(step)

    def _take(self, step: Step) -> None:
        if step.subject != self.state.subject:
            raise UserError(
                f"{self._path}: is from an import of another repository or preset. Delete it to start anew."
            )
        self.state.pulls.update(step.pulls)
        self.state.next_page, self.state.current_at = step.next_page, step.current_at


@value_class
class Imported:
    repo_id: int
    sources: dict[str, NoteSource]
    """By the names under which the App stores them."""
    count: int


def import_history(bulk: Bulk, config: Config | None, output: Path) -> Imported:
    """Collect the notes into `output`. Run again, it goes on where it stopped, or reads only what has changed."""
    progress = output.with_name(output.name + ".progress")
    if is_there(output) and not is_there(progress):
        raise UserError(f"{output}: already there, and no import of it is under way. Remove it, or give --output.")
    journal = Journal(progress, bulk.repo, config or read_config(bulk))
    _read_all(bulk, journal)
    _read_updated(bulk, journal)
    sources = {
        f"{PULL}{number}": pull_source(pull.note, pull.reverts, pull.merged_at)
        for number, pull in sorted(journal.state.pulls.items())
    }
    bulk.progress("Reading the releases.")
    for release in all_releases(bulk):
        sources[RELEASE + release.tag] = release_source(release.tag, release.body, release.at)
    notes = combine(sources.values())
    if not notes:
        raise UserError(f"{bulk.repo}: no release notes found in its merged pull requests or releases. Try --preset.")
    save_text(output, "".join(f"{export_line(note)}\n" for note in notes))
    return Imported(bulk.repo.id, sources, len(notes))


def _read_all(bulk: Bulk, journal: Journal) -> None:
    """Read every pull request, oldest first, from the page at which the last run stopped."""
    state = journal.state
    if state.next_page is None:
        return
    if not state.current_at:
        journal.add([], 1, last_pull_update(bulk))
    first = state.next_page
    if first > 1:
        bulk.progress(f"Resuming after {(first - 1) * PAGE_SIZE:,} pull requests.")
    for page, items in enumerate(all_pulls(bulk, first), first):
        journal.add(items, page + 1, state.current_at)
        bulk.progress(f"Read {(page - 1) * PAGE_SIZE + len(items):,} pull requests.")
    journal.add([], None, state.current_at)


def _read_updated(bulk: Bulk, journal: Journal) -> None:
    """Read again the pull requests that have changed since they were read."""
    since = newest = journal.state.current_at
    for items in closed_pulls(bulk):
        updated = [item for item in items if item.pull.updated_at >= since]
        journal.add(updated, None, since)
        newest = max([newest, *(item.pull.updated_at for item in updated)])
        if len(updated) < len(items):
            break
        bulk.progress(f"Read {len(updated):,} recently updated pull requests.")
    journal.add([], None, newest)
