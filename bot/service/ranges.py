"""Reads from GitHub the files, diffs and checks that a release or an audit needs."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar, TypeVarTuple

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
from bot.model.pull import ChangedFile, Pull, PullRef
from bot.origins.diff import files_to_read, may_bear_on_notes
from bot.release.changes import Change, Range
from bot.release.note_files import lacks_text
from bot.review.marks import record_on
from bot.service.repository import repository_config, with_note_files
from bot.settings.config import Config

Result = TypeVar("Result")
Given = TypeVarTuple("Given")


def read_config(bulk: Bulk, chosen: Config | None = None) -> Config:
    return as_the_app_reads(bulk, repository_config, bulk.repo, chosen)


def read_paths(bulk: Bulk) -> list[str]:
    return [file.path for file in as_the_app_reads(bulk, list_all_files, bulk.repo) or ()]


def read_text_at(bulk: Bulk, ref: str, path: str) -> str:
    """Read a file as it is at a commit. It is empty if there is none."""
    data = as_the_app_reads(bulk, read_file, bulk.repo, path, CHANGELOG_BYTES, ref or None)
    return decode(data or b"", path, CHANGELOG_BYTES)


def with_diffs(bulk: Bulk, span: Range, config: Config, changelog: str, *, whole: bool) -> Range:
    """Add each change's files, at a request for each, with all their patches or else those that bear on notes."""
    pulls = []
    for change in span.changes:
        pull, files = change.pull if change.only_joins else _with_diff(bulk, change), []
        for file in pull.files:
            # A review reads only so many files at once.
            alone = replace(pull, files=(ChangedFile(file.filename, "added") if lacks_text(file, config) else file,))
            if files_to_read(alone, config):
                [read] = as_the_app_reads(bulk, with_note_files, span.repo, alone, config).files
                file = replace(file, text=read.text, problem=read.problem)
            is_kept = whole or file.filename == changelog or may_bear_on_notes(file, config)
            files.append(file if is_kept else replace(file, patch=None))
        pulls.append(replace(pull, files=tuple(files)))
        bulk.progress(f"Read {len(pulls):,} of {len(span.changes):,} diffs.")
    return span.with_pulls(pulls)


def _with_diff(bulk: Bulk, change: Change) -> Pull:
    pull = change.pull
    if pull.number:
        pull = as_the_app_reads(bulk, with_files, FetchedPull(PullRef(bulk.repo, pull.number), pull, 0, 0, False))
    else:
        pull = replace(pull, head_sha=change.sha, files=read_commit_files(bulk, change.sha))
    # These lists do not count the files, so a full one may have been cut.
    return replace(pull, cut_short=(*pull.cut_short, "files")) if len(pull.files) >= GITHUB_FILES else pull


def read_records(bulk: Bulk, wanted: Sequence[Pull]) -> dict[int, Record]:
    """Read what the check of each of these pull requests records, at a request for each."""
    records = {}
    for done, pull in enumerate(wanted, 1):
        if pull.number:
            posted = as_the_app_reads(bulk, read_check, bulk.repo, pull.head_sha, str(pull.number), None)
            records[pull.number] = record_on(posted.check) or Record()
        bulk.progress(f"Read {done:,} of {len(wanted):,} checks.")
    return records


def as_the_app_reads(bulk: Bulk, read: Callable[[Api, *Given], Awaitable[Result]], *given: *Given) -> Result:
    """Run one of the App's asynchronous reads with the command line's token, and wait out rate limits."""

    async def attempt() -> Result:
        async with token_api() as api:
            try:
                return await read(api, *given)
            except (LookupError, TypeError, AttributeError):
                raise GitHubError("An answer about the repository is not GitHub's. Check GITHUB_API_URL.") from None

    return bulk.patiently(lambda: asyncio.run(attempt()))
