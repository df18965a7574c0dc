"""From a webhook event to the work that it asks for."""

import time
from collections.abc import Callable
from typing import Any

from bot.commands.request import STEM
from bot.jobs.encoding import RerunSuite, Rescan, Work, decode, encode
from bot.model.errors import UserError
from bot.model.pull import PullRef, Repo, User, label_set
from bot.model.tasks import Button, Comment, Forget, MergeGroup, Refresh, Rerun, SyncHistory
from bot.service.tasks import MERGE_GROUP_ID

_PULL_ACTIONS = "opened edited reopened synchronize labeled unlabeled ready_for_review converted_to_draft closed"
_SUSPENSION_RESCAN_SECONDS = 7 * 86_400

Payload = dict[str, Any]


class MalformedEvent(UserError):
    pass


def work_for(event: str, delivery: str, payload: Payload, app_id: str) -> tuple[int, Work] | None:
    """Return the installation and the work that an event asks for, or None if it asks for nothing."""
    try:
        reader = READERS.get((event, payload.get("action")))
        work = reader(payload, delivery) if reader else None
        if work is None or _is_own_comment(payload, app_id):
            return None
        # The round trip checks the type of every field.
        return _whole_number(payload["installation"]["id"]), decode(encode(work))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise MalformedEvent(f"This {event} event lacks a field that GitHub sends to an App.") from None


def cause_of(event: str, payload: Payload) -> str | None:
    """Say who did what in which installation, for an event that `work_for` has read. None if no person did it."""
    sender = payload.get("sender")
    if not isinstance(sender, dict) or sender.get("type") == "Bot" or not isinstance(sender.get("id"), int):
        return None
    return f"{payload['installation']['id']} {sender['id']} {event} {payload.get('action')}"


def rerun_of(check_run: Payload, repo: Repo, key: str) -> Rerun | MergeGroup | None:
    """Return the task that runs this check again.

    For a fork, GitHub does not say which pull request a check is about, so the check carries the number itself.
    """
    subject = check_run.get("external_id") or ""
    if subject == MERGE_GROUP_ID:
        return MergeGroup(repo, check_run["head_sha"])
    return Rerun(PullRef(repo, int(subject)), key) if subject.isascii() and subject.isdigit() else None


def repo_of(repository: Payload) -> Repo:
    return Repo(repository["owner"]["login"], repository["name"], _whole_number(repository["id"]))


def _refresh(payload: Payload, delivery: str) -> Work:
    pull = payload["pull_request"]
    labels = None
    if payload["action"] in ("labeled", "unlabeled") and (payload.get("sender") or {}).get("type") == "Bot":
        labels = label_set(label["name"] for label in pull["labels"])
    return Refresh(_ref(payload, pull["number"]), pull.get("updated_at") or "", pull["head"]["sha"], labels=labels)


def _comment(payload: Payload, delivery: str) -> Work | None:
    """Make a job from a comment event, if it is on a pull request and may hold a command."""
    issue, comment = payload["issue"], payload["comment"]
    if "pull_request" not in issue or not STEM.search(comment["body"] or ""):
        return None
    return Comment(
        _ref(payload, issue["number"]),
        comment["id"],
        _user(comment["user"]),
        comment["body"],
        seen_body=issue.get("body") or "",
        seen_title=issue.get("title"),
        seen_at=issue.get("updated_at") or "",
    )


def _rerun(payload: Payload, delivery: str) -> Work | None:
    return rerun_of(payload["check_run"], repo_of(payload["repository"]), delivery)


def _button(payload: Payload, delivery: str) -> Work | None:
    subject = _rerun(payload, delivery)
    if not isinstance(subject, Rerun):
        return None
    identifier = payload["requested_action"]["identifier"]
    shown = payload["check_run"]["output"].get("text") or ""
    return Button(subject.pull, delivery, _user(payload["sender"]), identifier, shown)


def _rerun_suite(payload: Payload, delivery: str) -> Work:
    suite = payload["check_suite"]
    repo = repo_of(payload["repository"])
    # The list also holds pull requests from this branch into other repositories.
    ours = (pull for pull in suite["pull_requests"] if pull["base"].get("repo", {}).get("id") in (repo.id, None))
    return RerunSuite(repo, suite["head_sha"], delivery, tuple(pull["number"] for pull in ours))


def _merge_group(payload: Payload, delivery: str) -> Work:
    return MergeGroup(repo_of(payload["repository"]), payload["merge_group"]["head_sha"])


def _sync_history(payload: Payload, delivery: str) -> Work | None:
    repository = payload["repository"]
    return SyncHistory(repo_of(repository)) if payload["ref"] == f"refs/heads/{repository['default_branch']}" else None


def _forget_installation(payload: Payload, delivery: str) -> Work:
    return Forget(last_held=tuple(_whole_number(repo["id"]) for repo in payload.get("repositories") or ()))


def _forget_repositories(payload: Payload, delivery: str) -> Work | None:
    removed = tuple(_whole_number(repo["id"]) for repo in payload["repositories_removed"])
    return Forget(removed) if removed else None


READERS: dict[tuple[str, str | None], Callable[[Payload, str], Work | None]] = {
    **{("pull_request", action): _refresh for action in _PULL_ACTIONS.split()},
    ("issue_comment", "created"): _comment,
    ("check_run", "rerequested"): _rerun,
    ("check_run", "requested_action"): _button,
    ("check_suite", "rerequested"): _rerun_suite,
    ("merge_group", "checks_requested"): _merge_group,
    ("push", None): _sync_history,
    ("installation", "deleted"): _forget_installation,
    # GitHub sent nothing during the suspension, and does not say how long it lasted.
    ("installation", "unsuspend"): lambda *_: Rescan(time.time() - _SUSPENSION_RESCAN_SECONDS),
    ("installation_repositories", "removed"): _forget_repositories,
}
"""The function that reads each event and action."""


def _is_own_comment(payload: Payload, app_id: str) -> bool:
    via = payload.get("comment", {}).get("performed_via_github_app") or {}
    return app_id in (str(via.get("id")), via.get("client_id"))


def _ref(payload: Payload, number: int) -> PullRef:
    return PullRef(repo_of(payload["repository"]), _whole_number(number))


def _user(user: Payload) -> User:
    return User(user["login"], user["id"])


def _whole_number(value: object) -> int:
    if not isinstance(value, int) or not 0 <= value < 2**63:
        raise ValueError(value)
    return value
