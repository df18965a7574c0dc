"""Every kind of job, the lane that it waits in, and the form in which it is stored."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, ClassVar, get_args

from pydantic import TypeAdapter

from bot.model.pull import Repo
from bot.model.tasks import Button, Comment, MergeGroup, Refresh, Rerun, SyncHistory, Task
from bot.model.values import value_class

FORMAT_VERSION = 1
"""Raise it only for a change that a new field with a default cannot express, and keep reading the old one."""


@value_class
class RerunSuite:
    """All checks of a commit were asked for again. For a fork's commit, the event names no pull request."""

    kind: ClassVar[str] = "RerunSuite"
    repo: Repo
    head_sha: str
    key: str
    numbers: tuple[int, ...] = ()


@value_class
class Rescan:
    """Look at the installation's open pull requests that changed since this time, as no event will tell of them."""

    kind: ClassVar[str] = "Rescan"
    since: float
    repo: Repo | None = None
    """Set by `relnote rescan`: only this repository's, and with no new comment."""


Work = Task | RerunSuite | Rescan
_KINDS: dict[str, TypeAdapter[Any]] = {work.kind: TypeAdapter(work) for work in get_args(Work)}


class UnknownWork(Exception):
    """A newer release stored it. During a deploy, one of that release's processes will take it."""


def encode(work: Work) -> str:
    return json.dumps({"version": FORMAT_VERSION, "kind": work.kind, "fields": asdict(work)})


def decode(text: str) -> Work:
    stored = json.loads(text)
    if stored["version"] > FORMAT_VERSION or stored["kind"] not in _KINDS:
        raise UnknownWork(f"This release cannot run {stored['kind']} jobs of version {stored['version']}.")
    work: Work = _KINDS[stored["kind"]].validate_python(stored["fields"])
    return work


def lane(installation: int, work: Work) -> str:
    """Name the lane in which the job waits."""
    match work:
        case Refresh(pull) | Rerun(pull) | Comment(pull) | Button(pull):
            return f"pull:{pull.repo.id}:{pull.number}"
        case MergeGroup(repo, head_sha) | RerunSuite(repo, head_sha):
            return f"commit:{repo.id}:{head_sha}"
    # One lane for the rest, so that no history is being written while it is forgotten.
    return f"installation:{installation}"


def topic(work: Work) -> str | None:
    """Name the topic by which waiting jobs of one lane merge. Those without one each run, in order."""
    match work:
        case Refresh():
            return "refresh"
        case SyncHistory(repo):
            return f"history:{repo.id}"
        case Rescan(since, repo):
            return f"rescan:{since}:{repo.id}" if repo else f"rescan:{since}"
    return None


def merge(works: Sequence[Work]) -> Work:
    """Make the one job that stands for several of a topic: that of the newest event, whenever it arrived."""
    refreshes = [work for work in works if isinstance(work, Refresh)]
    if not refreshes:
        return works[-1]
    newest = max(reversed(refreshes), key=lambda refresh: refresh.updated_at)
    labels = newest.labels if all(refresh.labels is not None for refresh in refreshes) else None
    return replace(newest, quiet=all(refresh.quiet for refresh in refreshes), labels=labels)
