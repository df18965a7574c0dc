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


def test_writing_again_does_not_take_the_parts_of_an_entry_for_deleted(clone):
    run = start(clone)
    change(clone, "Fix a leak (#11)")
    rebased(clone, "Add a hook for labels", "feat: add route labels")
    run("--write")
    said = run("--write").stderr
    assert "added nothing" in said and "Not added" not in said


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


def test_an_entry_cites_the_issue_that_it_closes_and_its_commit(clone):
    earlier = "".join(f"- Fix the {part} (#7) (abc1234), closes #3\n" for part in PARTS)
    clone.commit("Start", {"CHANGELOG.md": f"## 1.0.0\n\n{earlier}"})
    clone.git("tag", "v1.0.0")
    change(clone, "Fix a leak (#11)\n\nFixes #9")
    change(clone, "Fix a hang (#12)")
    second, first = clone.git("log", "-2", "--format=%h", "--abbrev=7").split()
    assert bullets(relnote("changelog", folder=clone.root)) == [
        f"Fix a leak (#11) ({first}), closes #9",
        f"Fix a hang (#12) ({second})",
    ]


def test_an_unreleased_entry_that_lacks_its_number_gets_it(clone):
    def changelog(*lines):
        return "## Unreleased\n\n" + "".join(f"- {line}\n" for line in lines) + "\n## 1.0.0\n\n- Add a door (#1)\n"

    lines = ["Add a pager", "Fix a leak (#3)", "Mention the old flag"]
    clone.commit("Start", {"CHANGELOG.md": changelog()})
    clone.git("tag", "v1.0.0")
    clone.commit("Pager (#11)", {"CHANGELOG.md": changelog(*lines[:1]), "main.py": "1"})
    clone.commit("Leak (#12)", {"CHANGELOG.md": changelog(*lines[:2]), "main.py": "2"})
    clone.commit("Tell of an earlier change (#13)", {"CHANGELOG.md": changelog(*lines)})
    assert bullets(relnote("changelog", folder=clone.root)) == ["Add a pager (#11)", *lines[1:]]


@pytest.mark.parametrize(("config", "drafts"), [("", True), ("changelog: {titles: false}", False)])
def test_a_clone_drafts_the_notes_that_git_does_not_have(clone, config, drafts):
    clone.commit("Start", {CONFIG: config, ".github/pull_request_template.md": "```release-note\n\n```\n"})
    clone.git("tag", "v1.0.0")
    change(clone, "Add a pager (#11)")
    assert ("Add a pager" in relnote("changelog", folder=clone.root).stdout) is drafts


def test_a_draft_from_github_has_the_style_of_the_changelog(github, tmp_path):
    earlier = "".join(f"- Fixed the {one} of the {other}. (#7)\n" for one in PARTS for other in PARTS)
    repo = github.create_repo(files={"CHANGELOG.md": f"## 1.0.0\n\n{earlier}"})
    repo.tag("v1.0.0")
    repo.open_pull(title="add a pager", contents={"main.py": "1"}).merge("squash")
    done = relnote("changelog", "--repo", "acme/widgets", folder=tmp_path, **github.cli_environment())
    assert bullets(done) == ["Added a pager. (#1)"]


@pytest.mark.parametrize(
    ("headings", "written"),
    [
        (["## 1.0.0: Doors", "## 0.9.0: Windows"], "## 1.1.0"),
        (["## [1.0.0 - Open Door] (2020-01-02)"], "## [1.1.0] (2020-02-03)"),
        (['## 1.0.0 "Door" - 2020-01-02'], "## 1.1.0 - 2020-02-03"),
        (["## 1.0.0 - Release notes", "## 0.9.0 - Release notes"], "## 1.1.0 - Release notes"),
        (["## 1.0.x series\n\n### 1.0.0"], "### 1.1.0"),
    ],
)
def test_a_heading_does_not_copy_the_last_releases_own_words(clone, headings, written):
    clone.commit("Start", {"CHANGELOG.md": "".join(f"{heading}\n\n- Add a door (#1)\n\n" for heading in headings)})
    clone.git("tag", "v1.0.0")
    change(clone, "Add a pager (#11)")
    assert relnote("changelog", "--date", "2020-02-03", folder=clone.root).stdout.startswith(f"{written}\n")


def test_titles_stand_as_they_are_in_a_project_that_copies_them(clone):
    titles = {number: f"{'fix' if number % 2 else 'Feat'}: mend the {part}" for number, part in enumerate(PARTS, 1)}
    clone.commit("Start")
    for number, title in titles.items():
        change(clone, f"{title} (#{number})")
    earlier = "".join(f"- {title} (#{number})\n" for number, title in titles.items())
    clone.commit("Release 1.0.0", {"CHANGELOG.md": f"## 1.0.0\n\n{earlier}"})
    clone.git("tag", "v1.0.0")
    change(clone, "perf(pager): Skips read_all(), closes #3 (#11)")
    assert bullets(relnote("changelog", folder=clone.root)) == ["perf(pager): Skips read_all(), closes #3 (#11)"]


def test_a_final_release_keeps_what_was_written_for_its_candidate(clone):
    old = "## 1.0.0\n\n### Added\n\n- Add a door (#1)\n\n### Fixed\n\n- Fix a door (#2)\n"
    clone.commit("Start", {"CHANGELOG.md": old})
    clone.git("tag", "v1.0.0")
    change(clone, "Add a lock (#11)")
    change(clone, "Add another lock (#12)")
    clone.commit(
        "Release 1.1.0-rc.1", {"CHANGELOG.md": f"## 1.1.0-rc.1\n\n### Fixed\n\n- Fix a race (#11, #12)\n\n{old}"}
    )
    clone.git("tag", "v1.1.0-rc.1")
    change(clone, "Add a pager (#13)")
    page = relnote("changelog", "--release", "v1.1.0", folder=clone.root).stdout
    assert page.endswith("### Added\n\n- Add a pager (#13)\n\n### Fixed\n\n- Fix a race (#11, #12)\n")


def test_the_fix_for_a_security_advisory_asks_for_a_note(clone):
    run = start(clone)
    change(clone, "Merge commit from fork\n\n* Add a failing test")
    result = run()
    assert not bullets(result) and "security advisory" in result.stderr
