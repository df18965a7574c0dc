import math

import pytest

from bot.github.bulk import MOST_WAITS, open_bulk
from bot.github.bulk_range import read_last, read_range, read_tags
from bot.github.drafts import Draft, save_draft
from bot.github.errors import GitHubError, RateLimited, Unavailable
from bot.model.errors import UserError
from bot.model.pull import Repo

DAY = 86_400


@pytest.fixture
def repo(github):
    repo = github.create_repo()
    repo.tag("v1")
    return repo


@pytest.fixture
def slept():
    return []


@pytest.fixture
def bulk(github, repo, slept, monkeypatch):
    for name, value in github.cli_environment().items():
        monkeypatch.setenv(name, value)
    with open_bulk(Repo("acme", "widgets", repo.id), lambda message: None, slept.append) as client:
        yield client


def merge_many(repo, count, method="squash", **options):
    for _ in range(count):
        repo.github.advance(3600)
        repo.open_pull(**options).merge(method)


def numbers(span):
    return [change.key for change in span.changes if change.pull.number]


@pytest.mark.parametrize("status", [403, 429])
def test_a_rate_limit_is_waited_out(github, repo, bulk, slept, status):
    github.faults.fail("GET *", status, headers={"Retry-After": "90"})
    assert read_tags(bulk) == ["v1"]
    assert slept == [90]


def test_waiting_ends(github, repo, bulk, slept):
    github.faults.rate_limit("maintainer", 600)
    with pytest.raises(RateLimited):
        read_tags(bulk)
    assert len(slept) == MOST_WAITS


def test_a_redirect_to_another_port_is_not_followed(github, repo, bulk):
    github.faults.fail("GET *", 301, headers={"Location": "http://127.0.0.1:1/repos/acme/widgets"})
    with pytest.raises(GitHubError, match="redirect"):
        bulk.get("", dict)


@pytest.mark.parametrize("method", ["merge", "squash", "rebase"])
def test_a_range_holds_what_was_merged_in_it(repo, bulk, method):
    slow = repo.open_pull(commits=["One", "Two"])
    repo.open_pull().merge(method)
    repo.tag("v2")
    repo.branch("side")
    repo.open_pull(commits=["One", "Two"]).merge(method)
    repo.open_pull().close()
    repo.open_pull(base="side").merge(method)
    repo.push(message="Pushed by hand (#999)")
    slow.merge(method)
    repo.tag("v3")
    repo.open_pull().merge(method)
    assert numbers(read_range(bulk, "v2", "v3")) == [3, 1]
    assert numbers(read_range(bulk, "v3", "v3")) == []


def test_requests_grow_by_pages_and_stop_at_the_range(github, repo, bulk):
    merge_many(repo, 300)
    repo.tag("v2")
    merge_many(repo, 250)
    assert numbers(read_range(bulk, "v2", "main")) == list(range(301, 551))
    assert len(github.log) == 1 + 3 + 3 + 1


def test_an_old_pull_request_of_a_merged_branch_is_found(github, repo, bulk):
    repo.branch("side")
    repo.open_pull(base="side").merge("rebase")
    merge_many(repo, 250)
    repo.tag("v2")
    github.advance(2 * DAY)
    repo.branches["main"] = repo.new_commit("Merge side", [repo.branches["main"], repo.branches["side"]])
    assert numbers(read_range(bulk, "v2", "main")) == [1]


def test_one_updated_between_two_pages_is_not_lost(github, repo, bulk):
    merge_many(repo, 150, "rebase")
    github.faults.before("GET */pulls", lambda: None)
    github.faults.before("GET */pulls", lambda: (github.advance(60), repo.pulls[5].comment("Thanks")))
    assert numbers(read_range(bulk, "v1", "main")) == list(range(1, 151))


def test_a_commit_picked_by_hand_brings_its_pull_request(repo, bulk):
    repo.branch("stable")
    repo.open_pull(title="Fix a crash").merge("squash")
    repo.open_pull(title="Unrelated").merge("squash")
    repo.push(message="Fix a crash (#1)", branch="stable")
    repo.push(message="From another repository (#2)", branch="stable")
    assert numbers(read_range(bulk, "v1", "stable")) == [1]


def test_many_old_parents_come_from_the_list_too(github, repo, bulk):
    repo.branch("stable")
    merge_many(repo, 300)
    github.advance(2 * DAY)
    for parent in range(1, 41):
        repo.open_pull(f"Backport of #{parent}", base="stable").merge()
    assert set(range(1, 41)) <= read_range(bulk, "v1", "stable").pulls.keys()
    assert len(github.log) < 10


@pytest.mark.parametrize("pattern", ["GET */pulls", "GET */compare/*", "GET */pulls/1"])
def test_a_failed_fetch_fails_the_run(github, repo, bulk, pattern):
    repo.open_pull()
    repo.open_pull("Backport of #1").merge()
    github.faults.fail(pattern, times=math.inf)
    with pytest.raises(Unavailable):
        read_range(bulk, "v1", "main")


def test_a_comparison_cut_short_is_refused(github, repo, bulk):
    repo.open_pull().merge()
    github.faults.fail(
        "GET */compare/*", 200, body={"status": "ahead", "total_commits": 2, "ahead_by": 2, "commits": []}
    )
    with pytest.raises(UserError, match="only 0 of the range's 2 commits"):
        read_range(bulk, "v1", "main")


def test_the_last_merged_are_not_the_last_updated(github, repo, bulk):
    merge_many(repo, 120)
    for number in range(1, 111):
        github.advance(1)
        repo.pulls[number].label("seen")
    assert numbers(read_last(bulk, 3)) == [118, 119, 120]


def save(bulk, body):
    return save_draft(bulk, "v2", lambda draft: draft.tag_name == "v2", lambda _: Draft("v2", "v2", body, ""))


def test_a_draft_whose_reply_was_lost_is_not_made_twice(github, repo, bulk):
    github.faults.lose_reply("POST */releases", status=502)
    with pytest.raises(Unavailable, match="running this again is safe"):
        save(bulk, "Notes")
    save(bulk, "Notes")
    assert (len(repo.releases), len(github.log.writes)) == (1, 1)


def test_a_draft_published_meanwhile_is_left_alone(github, repo, bulk):
    release = repo.release("v2", "Theirs", draft=True)
    github.faults.before("GET */releases/*", lambda: setattr(release, "draft", False))
    with pytest.raises(UserError, match="already published"):
        save(bulk, "Ours")
    assert not github.log.writes


def test_notes_too_long_for_a_release_are_refused(github, repo, bulk):
    with pytest.raises(UserError, match="125,000"):
        save(bulk, "x" * 125_001)
    assert not github.log.writes


@pytest.mark.parametrize("pattern", ["GET */pulls", "GET */compare/*"])
def test_an_answer_that_is_no_list_fails_the_range(github, repo, bulk, pattern):
    merge_many(repo, 2)
    github.faults.fail(pattern, 200, body=b"{}")
    with pytest.raises(Unavailable, match="is not GitHub's"):
        read_range(bulk, "v1", "main")


def test_a_direct_commit_is_told_from_those_of_a_rebased_pull_request(github, repo, bulk):
    repo.push(message="Pushed by hand")
    github.advance(3600)
    repo.open_pull(commits=["One", "Two"]).merge("rebase")
    changes = read_range(bulk, "v1", "main").changes
    assert [[commit.subject for commit in change.commits] for change in changes] == [["Pushed by hand"], ["One", "Two"]]
