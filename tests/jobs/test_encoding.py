import json
from typing import get_args

import pytest

from bot.jobs.encoding import RerunSuite, Rescan, UnknownWork, Work, decode, encode, merge
from bot.model.pull import PullRef, Repo, User
from bot.model.tasks import Button, Comment, Forget, MergeGroup, Refresh, Rerun, SyncHistory

REPO, ANN = Repo("acme", "widgets", 5), User("ann", 9)
PULL = PullRef(REPO, 7)
STORED_REPO = {"owner": "acme", "name": "widgets", "id": 5}
STORED_PULL, STORED_ANN = {"repo": STORED_REPO, "number": 7}, {"login": "ann", "id": 9}

# Queues in the field hold these. Add rows, and never change one.
VERSION_1 = [
    ("Refresh", {"pull": STORED_PULL, "updated_at": "T", "head_sha": "abc"}, Refresh(PULL, "T", "abc")),
    ("Rerun", {"pull": STORED_PULL, "key": "k"}, Rerun(PULL, "k")),
    (
        "Comment",
        {"pull": STORED_PULL, "comment_id": 3, "sender": STORED_ANN, "text": "t", "seen_body": "b"},
        Comment(PULL, 3, ANN, "t", "b"),
    ),
    (
        "Button",
        {"pull": STORED_PULL, "key": "k", "sender": STORED_ANN, "identifier": "fix", "check_text": "c"},
        Button(PULL, "k", ANN, "fix", "c"),
    ),
    ("MergeGroup", {"repo": STORED_REPO, "head_sha": "abc"}, MergeGroup(REPO, "abc")),
    ("SyncHistory", {"repo": STORED_REPO}, SyncHistory(REPO)),
    ("Forget", {"repo_ids": [5]}, Forget((5,))),
    ("Forget", {"repo_ids": None}, Forget()),
    ("Forget", {"repo_ids": None, "last_held": [5]}, Forget(last_held=(5,))),
    (
        "RerunSuite",
        {"repo": STORED_REPO, "head_sha": "abc", "key": "k", "numbers": [7]},
        RerunSuite(REPO, "abc", "k", (7,)),
    ),
    ("Rescan", {"since": 1.5}, Rescan(1.5)),
]


@pytest.mark.parametrize(("kind", "fields", "work"), VERSION_1)
def test_jobs_of_earlier_releases_stay_readable(kind, fields, work):
    assert decode(json.dumps({"version": 1, "kind": kind, "fields": fields})) == work
    assert fields.items() <= json.loads(encode(work))["fields"].items()


def test_every_kind_is_pinned():
    assert {type(work) for _, _, work in VERSION_1} == set(get_args(Work))


def test_a_later_release_may_add_fields_and_kinds():
    assert decode('{"version": 1, "kind": "Rescan", "fields": {"since": 2, "until": 3}}') == Rescan(2)
    for text in ('{"version": 1, "kind": "Celebrate", "fields": {}}', '{"version": 2, "kind": "Rescan"}'):
        with pytest.raises(UnknownWork):
            decode(text)


def test_any_text_can_be_stored_in_either_database():
    comment = Comment(PULL, 3, ANN, "nul \0, emoji 🎉, half of one \ud83c", "")
    assert encode(comment).isascii()
    assert decode(encode(comment)) == comment


def test_merged_refreshes_expect_the_newest_event():
    old, new = Refresh(PULL, "2030-01-01T00:00:00Z", "a"), Refresh(PULL, "2030-01-01T00:00:09Z", "b")
    assert merge([old, new, Refresh(PULL), old]) == new
