"""Reading many files in few requests."""

import hashlib
import logging
from collections.abc import AsyncIterator, Iterator, Sequence

from bot.github.api import Api
from bot.github.contents import TreeEntry
from bot.github.errors import GitHubError
from bot.github.pulls import REPO, repo_vars
from bot.model.pull import Repo

_FEW_FILES = 3
_FILES_IN_QUERY = 100
_BYTES_IN_QUERY = 5_000_000
_LONGEST_TEXT = 512_000
"""GraphQL cuts a file's text off after this many bytes."""

_log = logging.getLogger(__name__)


async def read_blobs(
    api: Api, repo: Repo, files: Sequence[TreeEntry], limit: int
) -> AsyncIterator[tuple[TreeEntry, bytes]]:
    """Yield each file with its content, in order. A file past `limit` bytes raises TooLarge.

    One GraphQL query reads up to a hundred. Any that it does not give byte for byte costs a request of its own.
    """
    for batch in _batches(files):
        short = [file for file in batch if file.size <= min(_LONGEST_TEXT, limit)]
        known = await _query(api, repo, short) if len(short) > _FEW_FILES else {}
        for file in batch:
            data = known.get(file.sha)
            if data is None:
                data = await api.get_raw(REPO + "/git/blobs/{sha}", repo_vars(repo, sha=file.sha), limit=limit)
            yield file, data


def _batches(files: Sequence[TreeEntry]) -> Iterator[list[TreeEntry]]:
    batch: list[TreeEntry] = []
    size = 0
    for file in files:
        if len(batch) == _FILES_IN_QUERY or size >= _BYTES_IN_QUERY:
            yield batch
            batch, size = [], 0
        batch.append(file)
        if file.size <= _LONGEST_TEXT:
            size += file.size
    yield batch


async def _query(api: Api, repo: Repo, files: list[TreeEntry]) -> dict[str, bytes]:
    """Return contents by the blob id that they hash to, so that a text which GitHub has altered matches no file."""
    fields = " ".join(f'f{at}: object(oid: "{it.sha}") {{ ... on Blob {{ text }} }}' for at, it in enumerate(files))
    query = f"query($owner: String!, $repo: String!) {{ repository(owner: $owner, name: $repo) {{ {fields} }} }}"
    try:
        found = (await api.query(query, repo_vars(repo))).get("repository") or {}
    except GitHubError as error:
        _log.info("%s: files are read one by one, as a query failed: %s", repo, error)
        return {}
    texts = [blob.get("text") for blob in found.values() if blob]
    contents = [text.encode(errors="replace") for text in texts if text is not None]
    return {_blob_id(data): data for data in contents}


def _blob_id(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()
