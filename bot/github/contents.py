"""Reading a repository's files, releases and labels."""

import hashlib
import logging
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Any

from bot.github.api import Api
from bot.github.errors import GitHubError, NotFound, Rejected, TooLarge
from bot.github.pulls import REPO, repo_vars
from bot.model.limits import BODY_BYTES
from bot.model.pull import Repo, label_set
from bot.model.values import value_class
from bot.settings.config import TEMPLATE_FOLDERS, TEMPLATE_NAMES

_SYMBOLIC_LINK = "120000"
_CONTENTS = REPO + "/contents/{+path}{?ref}"
_FEW_FILES = 3
_FILES_IN_QUERY = 100
_BYTES_IN_QUERY = 5_000_000
_LONGEST_TEXT = 512_000
"""GraphQL cuts a file's text off after this many bytes."""

_log = logging.getLogger(__name__)


@value_class
class TreeEntry:
    """A file or folder, without its content."""

    path: str
    sha: str
    size: int
    is_folder: bool = False

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@value_class
class Published:
    """A GitHub Release."""

    tag: str
    body: str
    at: str

    @property
    def version(self) -> str:
        """A digest that changes when the release is edited. It is stored, so the text that it is made of is fixed."""
        return hashlib.sha256(f"Published(tag={self.tag!a}, body={self.body!a}, at={self.at!a})".encode()).hexdigest()


async def read_file(api: Api, repo: Repo, path: str, limit: int, ref: str | None = None) -> bytes | None:
    """Read a file at `ref`, or on the default branch. None only when GitHub says that there is no such file."""
    try:
        return await api.get_raw(_CONTENTS, repo_vars(repo, path=path, ref=ref), limit=limit)
    except NotFound:
        return None


async def read_template(api: Api, repo: Repo) -> bytes | None:
    for folder in TEMPLATE_FOLDERS:
        for entry in await list_folder(api, repo, folder):
            if not entry.is_folder and entry.name.lower() in TEMPLATE_NAMES:
                return await read_file(api, repo, entry.path, BODY_BYTES)
    return None


async def list_folder(api: Api, repo: Repo, folder: str) -> list[TreeEntry]:
    """List the files and folders directly in a folder of the default branch; none if it does not exist."""
    try:
        items = await api.get(_CONTENTS, repo_vars(repo, path=folder))
    except NotFound:
        return []
    if not isinstance(items, list):  # The path is a file's.
        return []
    return [
        TreeEntry(item["path"], item["sha"], item["size"], is_folder=item["type"] == "dir")
        for item in items
        if item["type"] in ("file", "dir")
    ]


async def list_files_under(api: Api, repo: Repo, folder: TreeEntry) -> list[TreeEntry]:
    """List the files at any depth under a folder, in one request."""
    tree = await api.get(REPO + "/git/trees/{sha}?recursive=1", repo_vars(repo, sha=folder.sha))
    return _files_in(tree, f"{folder.path}/")


async def list_all_files(api: Api, repo: Repo) -> list[TreeEntry] | None:
    """List every file of the default branch, in one request. None if there are more than GitHub lists at once."""
    try:
        tree = await api.get(REPO + "/git/trees/HEAD?recursive=1", repo_vars(repo))
    except TooLarge:
        return None
    except (NotFound, Rejected):  # The repository is empty.
        return []
    return None if tree["truncated"] else _files_in(tree, "")


def _files_in(tree: Any, above: str) -> list[TreeEntry]:
    files = (item for item in tree["tree"] if item["type"] == "blob" and item["mode"] != _SYMBOLIC_LINK)
    return [TreeEntry(above + item["path"], item["sha"], item["size"]) for item in files]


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
    """Split files into batches for one query each, by their count and total size."""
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
    fields = " ".join(f'f{at}: object(oid: "{file.sha}") {{ ... on Blob {{ text }} }}' for at, file in enumerate(files))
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


async def read_releases(api: Api, repo: Repo, count: int) -> list[Published]:
    """Read the latest releases, without drafts."""
    return published(await api.get(REPO + "/releases{?per_page}", repo_vars(repo, per_page=count)))


def published(releases: Iterable[Any]) -> list[Published]:
    """Convert GitHub's JSON for releases, leaving out drafts."""
    return [
        Published(release["tag_name"], release.get("body") or "", release["published_at"])
        for release in releases
        if not release["draft"]
    ]


async def is_private(api: Api, repo: Repo) -> bool:
    return bool((await api.get(REPO, repo_vars(repo)))["private"])


async def read_labels(api: Api, repo: Repo) -> tuple[str, ...]:
    """Read the repository's labels, as a `label_set`."""
    return label_set([label["name"] async for label in api.iterate(REPO + "/labels", repo_vars(repo))])
