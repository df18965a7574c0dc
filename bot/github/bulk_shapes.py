"""The parts of GitHub's replies that the bulk commands read, so that an odd reply is refused where it arrives."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter, ValidationError

from bot.github.errors import Unavailable


def _checked_time(text: str) -> str:
    datetime.fromisoformat(text)
    return text


_Time = Annotated[str, AfterValidator(_checked_time)]


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _User(_Shape):
    login: str


class NamedShape(_Shape):
    name: str


class _Base(_Shape):
    ref: str


class _Sha(_Shape):
    sha: str


class _Object(_Sha):
    type: str


class _Committer(_Shape):
    date: _Time


class _GitCommit(_Shape):
    message: str
    committer: _Committer


class RepositoryShape(_Shape):
    id: int
    name: str
    owner: _User


class PullShape(_Shape):
    number: int
    title: str
    body: str | None = None
    user: _User | None = None
    labels: list[NamedShape]
    base: _Base
    head: _Sha
    html_url: str = ""
    state: str
    updated_at: _Time
    merged_at: _Time | None
    merge_commit_sha: str | None = None


class CommitShape(_Shape):
    sha: str
    parents: list[_Sha]
    commit: _GitCommit


class _File(_Shape):
    filename: str
    status: str
    patch: str | None = None
    previous_filename: str | None = None


class CommitFilesShape(_Shape):
    files: list[_File]


class RefShape(_Shape):
    object: _Object


class TagShape(_Shape):
    tagger: _Committer


class ComparisonShape(_Shape):
    status: str
    total_commits: int
    ahead_by: int
    behind_by: int = 0
    base_commit: CommitShape | None = None
    commits: list[CommitShape]


class ReleaseShape(_Shape):
    id: int
    tag_name: str
    draft: bool
    body: str | None = None
    html_url: str
    published_at: str | None


def check_shape(content: Any, shape: Any, request: str) -> None:
    """Raise unless the reply to a request has that shape, which may be a list of one of the above."""
    try:
        _adapter(shape).validate_python(content)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "the top"
        raise Unavailable(f"The answer to {request} is not GitHub's, at {where}. Check GITHUB_API_URL.") from None


_adapter = cache(TypeAdapter)
