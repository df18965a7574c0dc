"""What a release says where nobody wrote notes, and how it cites."""

import pytest

from tests.clones import Clone
from tests.terminal import relnote

CONFIG = ".github/relnote.yml"
PRINT = ("changelog", "--from", "v1.0.0", "--release", "v1.1.0", "--titles")
PARTS = ("cache", "parser", "router", "socket", "loader", "logger", "buffer", "cookie")


@pytest.fixture
def clone(tmp_path):
    clone = Clone(tmp_path / "widgets")
    clone.git("remote", "add", "origin", "https://github.com/acme/widgets.git")
    return clone


def start(clone, entry="- {text} (#{number})", files=None):
    config = f"changelog: {{entry: '{entry}', section: ''}}"
    clone.commit("Start", {CONFIG: config, "main.py": "", **(files or {})})
    clone.git("tag", "v1.0.0")
    return lambda *arguments: relnote(*PRINT, *arguments, folder=clone.root)


def change(clone, message, *options):
    clone.commit(message, {"main.py": message})
    clone.git("commit", "-q", "--amend", "--no-edit", *options)


def rebased(clone, *subjects):
    for subject in subjects:
        change(clone, subject, "--date=2020-01-01T00:00:00Z")


def bullets(result):
    return [line[2:] for line in result.stdout.splitlines() if line.startswith(("- ", "* "))]


def test_a_draft_has_the_tense_and_the_ending_of_the_projects_entries(clone):
    earlier = "".join(f"- Fixed the {one} of the {other}. (#7)\n" for one in PARTS for other in PARTS)
    run = start(clone, files={"CHANGELOG.md": f"## 1.0.0\n\n{earlier}"})
    change(clone, "fix: crash on exit (#11)")
    change(clone, "[WIP] add a pager (#12)")
    assert bullets(run()) == ["Fixed crash on exit. (#11)", "Added a pager. (#12)"]


def test_the_commits_of_a_rebased_pull_request_share_an_entry(clone):
    run = start(clone)
    change(clone, "Fix a leak (#11)")
    rebased(clone, "Add a hook for labels", "feat: add route labels", "Add labels to the API")
    result = run()
    assert bullets(result) == ["Fix a leak (#11)", "add route labels"]
    assert '"Add labels to the API": It is part of commit' in result.stderr


def test_a_rebased_commit_that_breaks_or_has_a_note_keeps_its_entry(clone):
    run = start(clone)
    change(clone, "Fix a leak (#11)")
    rebased(
        clone, "Add labels (#12)", "feat!: drop the old routes", "Mend\n\n```release-note\nFix a hang\n```", "Add more"
    )
    assert bullets(run()) == ["**Breaking:** drop the old routes", "Fix a leak (#11)", "Add labels (#12)", "Fix a hang"]


def test_commits_stay_apart_in_a_project_without_pull_requests(clone):
    run = start(clone)
    rebased(clone, "Add a pager", "Fix a leak")
    assert bullets(run()) == ["Add a pager", "Fix a leak"]


def test_a_follow_up_is_cited_by_the_entry_that_it_follows(clone):
    run = start(clone)
    change(clone, "Add a pager (#11)")
    change(clone, "Follow-up to #11: add keys to the pager (#12)")
    assert bullets(run()) == ["Add a pager (#11, #12)"]


def test_an_entry_credits_the_login_that_git_gives(clone):
    run = start(clone, "* {text} by @{author} in #{number}")
    change(clone, "Add a pager (#11)", "--author=Dev <7+dev-1@users.noreply.github.com>")
    clone.merge("Merge pull request #12 from dev2/rows\n\nAdd rows", {"rows.py": ""})
    clone.merge("Merge pull request #13 from acme/cells\n\nAdd cells", {"cells.py": ""})
    assert bullets(run()) == ["Add a pager by @dev-1 in #11", "Add rows by @dev2 in #12", "Add cells #13"]


def test_no_dash_is_left_where_there_is_no_number(clone):
    run = start(clone, "* {text} - #{number}")
    change(clone, "Add a pager")
    assert bullets(run()) == ["Add a pager"]
