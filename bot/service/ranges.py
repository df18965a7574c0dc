"""Reading what a changelog or an audit of a repository needs."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.github.api import Api, token_api
from bot.github.bulk import Bulk
from bot.github.errors import GitHubError
from bot.github.posts import read_check
from bot.github.pulls import FetchedPull, with_files
from bot.model.ledger import Record
from bot.model.limits import GITHUB_FILES
from bot.model.pull import ChangedFile, Pull, PullRef, Repo
from bot.origins.diff import may_bear_on_notes
from bot.release.merged import Merged, Range, last_mends
from bot.review.marks import record_on
from bot.service.repository import repository_config, repository_template, with_note_files
from bot.settings.config import Config

Result = TypeVar("Result")


def read_config(bulk: Bulk, repo: Repo, chosen: Config | None = None) -> Config:
    return _as_the_app_reads(bulk, lambda api: repository_config(api, repo, chosen))


def read_template(bulk: Bulk, repo: Repo) -> str:
    return _as_the_app_reads(bulk, lambda api: repository_template(api, repo))


def with_diffs(bulk: Bulk, span: Range, config: Config, *, whole: bool) -> Range:
    """Add each pull request's files to the range, at a request for each.

    Unless `whole`, keep only the patches that bear on notes, and read nothing if the config needs no files.
    """
    if not (whole or config.notes.in_diff or config.exempt.paths):
        return span
    pulls = dict(span.pulls)
    numbers = [merged.number for merged in span.merged if merged.number]
    for done, number in enumerate(numbers, 1):
        fetched = FetchedPull(PullRef(span.repo, number), pulls[number], 0, 0, False)
        pull = _with_diff(bulk, fetched, config)
        files = (it if whole or may_bear_on_notes(it, config) else replace(it, patch=None) for it in pull.files)
        pulls[number] = replace(pull, files=tuple(files))
        bulk.progress(f"Read {done:,} of {len(numbers):,} diffs.")
    return _as_last_mended(bulk, replace(span, pulls=pulls), config)


def _as_last_mended(bulk: Bulk, span: Range, config: Config) -> Range:
    """Give each new note file the text that the range's last change to it left."""
    pulls = dict(span.pulls)
    mends = last_mends(((it.sha, pulls[it.number or 0]) for it in reversed(span.merged)), config)
    for merged in span.merged:
        number, files = merged.number or 0, []
        for file in pulls[number].files:
            if sha := mends.get((merged.sha, file.filename)):
                unread = Pull(head_sha=sha, files=(ChangedFile(file.filename, "added"),))
                read = _as_the_app_reads(bulk, partial(with_note_files, repo=span.repo, pull=unread, config=config))
                file = replace(file, text=read.files[0].text or file.text)
            files.append(file)
        pulls[number] = replace(pulls[number], files=tuple(files))
    return replace(span, pulls=pulls)


def _with_diff(bulk: Bulk, fetched: FetchedPull, config: Config) -> Pull:
    async def read(api: Api) -> Pull:
        pull = await with_files(api, fetched)
        # A list of pull requests does not count their files, so a full list may have been cut.
        if len(pull.files) == GITHUB_FILES:
            pull = replace(pull, cut_short=(*pull.cut_short, "files"))
        return await with_note_files(api, fetched.ref.repo, pull, config)

    return _as_the_app_reads(bulk, read)


def read_records(bulk: Bulk, repo: Repo, wanted: Sequence[Merged]) -> dict[int, Record]:
    """Read what the check of each of these pull requests records, at a request for each."""
    records = {}
    for done, merged in enumerate(wanted, 1):
        if merged.number:
            records[merged.number] = _record(bulk, repo, merged)
        bulk.progress(f"Read {done:,} of {len(wanted):,} checks.")
    return records


def _record(bulk: Bulk, repo: Repo, merged: Merged) -> Record:
    posted = _as_the_app_reads(bulk, lambda api: read_check(api, repo, merged.pull.head_sha, str(merged.number), None))
    return record_on(posted.check) or Record()


def _as_the_app_reads(bulk: Bulk, read: Callable[[Api], Awaitable[Result]]) -> Result:
    async def attempt() -> Result:
        async with token_api() as api:
            try:
                return await read(api)
            except (LookupError, TypeError, AttributeError):
                raise GitHubError("An answer about the repository is not GitHub's. Check GITHUB_API_URL.") from None

    return bulk.patiently(lambda: asyncio.run(attempt()))
