"""Reading what a changelog or an audit of a repository needs."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.github.api import Api, token_api
from bot.github.bulk import Bulk
from bot.github.bulk_range import read_commit_files
from bot.github.contents import list_all_files, read_file
from bot.github.errors import GitHubError
from bot.github.posts import read_check
from bot.github.pulls import FetchedPull, with_files
from bot.local.files import decode
from bot.model.ledger import Record
from bot.model.limits import CHANGELOG_BYTES, GITHUB_FILES
from bot.model.pull import ChangedFile, Pull, PullRef, Repo
from bot.origins.diff import files_to_read, may_bear_on_notes
from bot.release.changes import Change, Range
from bot.release.note_files import lacks_text
from bot.review.marks import record_on
from bot.service.repository import repository_config, repository_template, with_note_files
from bot.settings.config import Config

Result = TypeVar("Result")


def read_config(bulk: Bulk, repo: Repo, chosen: Config | None = None) -> Config:
    return _as_the_app_reads(bulk, lambda api: repository_config(api, repo, chosen))


def read_template(bulk: Bulk, repo: Repo) -> str:
    return _as_the_app_reads(bulk, lambda api: repository_template(api, repo))


def read_paths(bulk: Bulk, repo: Repo) -> list[str]:
    return [file.path for file in _as_the_app_reads(bulk, lambda api: list_all_files(api, repo)) or ()]


def read_changelog(bulk: Bulk, repo: Repo, path: str, ref: str) -> str:
    """Read a changelog as it is at a commit. It is empty if there is none."""
    data = _as_the_app_reads(bulk, lambda api: read_file(api, repo, path, CHANGELOG_BYTES, ref or None))
    return decode(data or b"", path, CHANGELOG_BYTES)


def with_diffs(bulk: Bulk, span: Range, config: Config, changelog: str, *, whole: bool) -> Range:
    """Add each change's files, at a request for each, with all their patches or else those that bear on notes."""
    pulls = []
    for change in span.changes:
        pull = (
            change.pull
            if change.only_joins
            else _with_note_texts(bulk, span.repo, _with_diff(bulk, span.repo, change), config)
        )
        is_kept = (whole or file.filename == changelog or may_bear_on_notes(file, config) for file in pull.files)
        files = (file if keeps else replace(file, patch=None) for file, keeps in zip(pull.files, is_kept, strict=True))
        pulls.append(replace(pull, files=tuple(files)))
        bulk.progress(f"Read {len(pulls):,} of {len(span.changes):,} diffs.")
    return span.with_pulls(pulls)


def _with_diff(bulk: Bulk, repo: Repo, change: Change) -> Pull:
    pull = change.pull
    if pull.number:
        fetched = FetchedPull(PullRef(repo, pull.number), pull, 0, 0, False)
        pull = _as_the_app_reads(bulk, lambda api: with_files(api, fetched))
    else:
        pull = replace(pull, head_sha=change.sha, files=read_commit_files(bulk, repo, change.sha))
    # These lists do not count the files, so a full one may have been cut.
    return replace(pull, cut_short=(*pull.cut_short, "files")) if len(pull.files) >= GITHUB_FILES else pull


def _with_note_texts(bulk: Bulk, repo: Repo, pull: Pull, config: Config) -> Pull:
    """Read each file whose patch does not say enough of its notes. A review reads only so many at once."""
    files = []
    for file in pull.files:
        alone = replace(pull, files=(ChangedFile(file.filename, "added") if lacks_text(file, config) else file,))
        if files_to_read(alone, config):
            [read] = _as_the_app_reads(bulk, partial(with_note_files, repo=repo, pull=alone, config=config)).files
            file = replace(file, text=read.text, problem=read.problem)
        files.append(file)
    return replace(pull, files=tuple(files))


def read_records(bulk: Bulk, repo: Repo, wanted: Sequence[Pull]) -> dict[int, Record]:
    """Read what the check of each of these pull requests records, at a request for each."""
    records = {}
    for done, pull in enumerate(wanted, 1):
        if pull.number:
            records[pull.number] = _record(bulk, repo, pull)
        bulk.progress(f"Read {done:,} of {len(wanted):,} checks.")
    return records


def _record(bulk: Bulk, repo: Repo, pull: Pull) -> Record:
    posted = _as_the_app_reads(bulk, lambda api: read_check(api, repo, pull.head_sha, str(pull.number), None))
    return record_on(posted.check) or Record()


def _as_the_app_reads(bulk: Bulk, read: Callable[[Api], Awaitable[Result]]) -> Result:
    async def attempt() -> Result:
        async with token_api() as api:
            try:
                return await read(api)
            except (LookupError, TypeError, AttributeError):
                raise GitHubError("An answer about the repository is not GitHub's. Check GITHUB_API_URL.") from None

    return bulk.patiently(lambda: asyncio.run(attempt()))
