"""`.github/release.yml` sorts a release and leaves changes out."""

import pytest

from tests.clones import Clone
from tests.terminal import relnote

PATH = ".github/release.yml"
FILE = """
changelog:
  exclude: {labels: [skip], authors: [release-helper]}
  categories:
    - {title: New things, labels: [enhancement], exclude: {labels: [internal]}}
    - {title: Bug fixes, labels: [bug]}
    - {title: The rest, labels: ["*"]}
"""


def by_section(done):
    parts = (part.strip().split("\n") for part in done.stdout.split("\n### ")[1:])
    return {title: [line[2:].partition(" (")[0] for line in lines if line] for title, *lines in parts}


@pytest.fixture
def released(github, tmp_path):
    def run(files, *pulls):
        repo = github.create_repo(files=files)
        repo.tag("v1.0.0")
        for title, fields in pulls:
            repo.open_pull(title=title, **{"contents": {"main.py": title}} | fields).merge("squash")
        return relnote("changelog", "--repo", "acme/widgets", folder=tmp_path, **github.cli_environment())

    return run


@pytest.mark.parametrize("path", [PATH, ".github/release.yaml"])
def test_labels_choose_the_first_category_that_takes_them(released, path):
    done = released(
        {path: "\ufeff" + FILE.replace("\n", "\r\n")},
        ("Fix the pager", {"labels": ["bug", "Enhancement"]}),
        ("Add a lock", {"labels": ["bug"]}),
        ("Add a cache", {"labels": ["enhancement", "internal"]}),
        ("Fix a flaky test", {"contents": {"tests/test_main.py": "pass"}}),
        ("Add a secret", {"labels": ["enhancement", "skip"]}),
        ("Add a stamp", {"author": "release-helper[bot]"}),
    )
    assert by_section(done) == {
        "New things": ["Fix the pager"],
        "Bug fixes": ["Add a lock"],
        "The rest": ["Add a cache", "Fix a flaky test"],
    }
    assert "4 published" in done.stderr and "2 exempt" in done.stderr


def test_what_no_category_takes_is_not_lost(released):
    done = released({PATH: FILE.rpartition("    - ")[0]}, ("Add a pager", {}))
    assert by_section(done) == {"Other Changes": ["Add a pager"]}


def test_a_changelog_keeps_its_own_headings(released):
    old = "## 1.0.0\n\n### Added\n\n- Add a door (#1)\n\n### Fixed\n\n- Fix a door (#2)\n"
    done = released({PATH: FILE, "CHANGELOG.md": old}, ("Add a lock", {"labels": ["bug"]}), ("Add a pager", {}))
    assert by_section(done) == {"Added": ["Add a pager"], "Fixed": ["Add a lock"]}


def test_a_broken_file_is_named(released):
    done = released({PATH: "changelog: [oops"}, ("Add a pager", {}))
    assert not done.stdout and f"{PATH}: This is not valid YAML" in done.stderr


def test_a_clone_has_no_labels_so_the_titles_choose(tmp_path):
    clone = Clone(tmp_path)
    clone.commit("Start", {PATH: FILE})
    clone.git("tag", "v1.0.0")
    for title in ("feat: add a pager (#1)", "fix: close the pool (#2)", "Add a stamp (#3)"):
        clone.commit(title, {"main.py": title})
    clone.git("commit", "-q", "--amend", "--no-edit", "--author=Helper <release-helper@users.noreply.github.com>")
    done = relnote("changelog", folder=tmp_path)
    assert by_section(done) == {"New things": ["add a pager"], "Bug fixes": ["close the pool"]}
