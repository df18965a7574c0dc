import pytest

from bot.jobs.encoding import RerunSuite
from bot.jobs.events import MalformedEvent, work_for
from bot.model.pull import PullRef, Repo, User
from bot.model.tasks import Button, Comment, Forget, MergeGroup, Refresh, Rerun, SyncHistory

REPO, ANN = Repo("acme", "widgets", 5), User("ann", 9)
PULL = PullRef(REPO, 7)
COMMON = {
    "installation": {"id": 3},
    "repository": {"id": 5, "name": "widgets", "owner": {"login": "acme"}, "default_branch": "main"},
    "sender": {"login": "ann", "id": 9},
}


def pull(action, number=7):
    return {"action": action, "pull_request": {"number": number, "updated_at": "T", "head": {"sha": "abc"}}}


def comment(text, action="created", on_pull=True, via=None):
    issue = {"number": 7, "body": None} | ({"pull_request": {}} if on_pull else {})
    made = {"id": 1, "body": text, "user": COMMON["sender"], "performed_via_github_app": via}
    return {"action": action, "issue": issue, "comment": made}


def run(action, external_id):
    check = {"external_id": external_id, "head_sha": "abc", "pull_requests": [], "output": {"text": None}}
    return {"action": action, "check_run": check, "requested_action": {"identifier": "fix"}}


def suite(action):
    pulls = [{"number": 7, "base": {"repo": {"id": 5}}}, {"number": 8, "base": {"repo": {"id": 6}}}]
    return {"action": action, "check_suite": {"head_sha": "abc", "pull_requests": pulls}}


@pytest.mark.parametrize(
    ("event", "payload", "work"),
    [
        ("pull_request", pull("opened"), Refresh(PULL, "T", "abc")),
        ("pull_request", pull("closed"), Refresh(PULL, "T", "abc")),
        ("pull_request", pull("converted_to_draft"), Refresh(PULL, "T", "abc")),
        ("pull_request", pull("assigned"), None),
        ("pull_request", {"action": "stacked"}, None),
        ("issue_comment", comment("/Release-Note fix"), Comment(PULL, 1, ANN, "/Release-Note fix", "")),
        ("issue_comment", comment("/release-note", via={"id": 1}), Comment(PULL, 1, ANN, "/release-note", "")),
        ("issue_comment", comment("/release-note fix", via={"id": 42}), None),
        ("issue_comment", comment("/release-note fix", action="edited"), None),
        ("issue_comment", comment("/release-note fix", on_pull=False), None),
        ("issue_comment", comment("/lgtm"), None),
        ("check_run", run("requested_action", "7"), Button(PULL, "d", ANN, "fix", "")),
        ("check_run", run("rerequested", "7"), Rerun(PULL, "d")),
        ("check_run", run("rerequested", "merge-group"), MergeGroup(REPO, "abc")),
        ("check_run", run("requested_action", "merge-group"), None),
        ("check_run", run("rerequested", ""), None),
        ("check_run", run("completed", "7"), None),
        ("check_suite", suite("rerequested"), RerunSuite(REPO, "abc", "d", (7,))),
        ("check_suite", suite("requested"), None),
        ("merge_group", {"action": "checks_requested", "merge_group": {"head_sha": "abc"}}, MergeGroup(REPO, "abc")),
        ("merge_group", {"action": "destroyed"}, None),
        ("push", {"ref": "refs/heads/main"}, SyncHistory(REPO)),
        ("push", {"ref": "refs/tags/main"}, None),
        ("installation", {"action": "deleted"}, Forget()),
        ("installation", {"action": "deleted", "repositories": [{"id": 5}]}, Forget(last_held=(5,))),
        ("installation", {"action": "created"}, None),
        ("installation_repositories", {"action": "removed", "repositories_removed": [{"id": 5}]}, Forget((5,))),
        ("installation_repositories", {"action": "added", "repositories_removed": []}, None),
        ("ping", {}, None),
    ],
)
def test_work_for(event, payload, work):
    assert work_for(event, "d", COMMON | payload, "42") == (work and (3, work))


@pytest.mark.parametrize(
    "payload",
    [
        pull("opened"),
        COMMON | pull("opened", number="7"),
        COMMON | pull("opened") | {"installation": {"id": 2**70}},
        COMMON | pull("opened") | {"repository": {"id": 5, "name": None, "owner": {"login": "acme"}}},
        COMMON | {"action": "opened", "pull_request": []},
    ],
)
def test_a_malformed_event_is_refused(payload):
    with pytest.raises(MalformedEvent):
        work_for("pull_request", "d", payload, "42")
