"""`relnote changelog` with no options: where the release starts, what it is called, and which package it is of."""

from datetime import date

import pytest

from bot.notes.note import Component, Note
from bot.release.entry import Entry
from bot.release.numbering import Numbering
from tests.clones import Clone
from tests.terminal import relnote

TITLES = {".github/relnote.yml": "notes: {origins: [title]}"}
FIX, FEATURE = Entry("Fixed a leak.", 1, kinds=("bug",)), Entry("Added a pager.", 2, kinds=("feature",))
BREAKING = Entry("Renamed it.", 3, action_required=True)


@pytest.fixture(params=["clone", "github"])
def project(request, tmp_path):
    """Gives `commit`, `tag`, `branch` and `run`, for a clone or for a repository on GitHub."""
    return OnDisk(tmp_path) if request.param == "clone" else OnGitHub(request.getfixturevalue("github"), tmp_path)


class OnDisk:
    def __init__(self, folder):
        self.clone = Clone(folder / "widgets")
        self.clone.commit("Start", TITLES)

    def commit(self, title, files=None, branch="main"):
        self.clone.git("checkout", "-q", branch)
        self.clone.commit(title, files or {"main.py": title})
        self.clone.git("checkout", "-q", "main")

    def tag(self, name, branch="main"):
        self.clone.git("tag", name, branch)

    def branch(self, name):
        self.clone.git("branch", name)

    def run(self, *arguments, folder=""):
        return relnote(*arguments, folder=self.clone.root / folder)


class OnGitHub:
    def __init__(self, github, folder):
        self.repo, self.folder = github.create_repo(files=TITLES), folder
        self.tag, self.branch = self.repo.tag, self.repo.branch

    def commit(self, title, files=None, branch="main"):
        self.repo.open_pull(title=title, contents=files or {"main.py": title}, base=branch).merge("squash")

    def run(self, *arguments):
        return relnote(*arguments, "--repo", "acme/widgets", folder=self.folder, **self.repo.github.cli_environment())


def test_the_first_release_has_everything(project):
    project.commit("feat: add a pager")
    project.tag("nightly")
    done = project.run("changelog")
    assert done.stdout.startswith("## [v0.1.0]") and "pager" in done.stdout and "first release" in done.stderr


def test_each_branch_follows_its_own_last_release(project):
    project.tag("v1.9.0")
    project.commit("feat: add a pager")
    project.tag("v1.10.0")
    project.branch("stable")
    project.commit("feat: add a pool")
    project.tag("v1.11.0")
    project.commit("fix: close the pool")
    project.commit("feat: add a knob", branch="stable")
    main, stable = project.run("changelog"), project.run("changelog", "--to", "stable")
    assert main.stdout.startswith("## [v1.11.1]") and main.stdout.count("\n- ") == 1
    assert "previous release is v1.11.0" in main.stderr and "v1.11.1, since nothing is new" in main.stderr
    assert stable.stdout.startswith("## [v1.10.1]") and stable.stdout.count("\n- ") == 1
    assert "previous release is v1.11.0" in project.run("audit").stderr
    assert "previous release is v1.9.0" in project.run("changelog", "--to", "v1.10.0").stderr


def test_a_release_that_was_tagged_on_its_own_branch_counts(project):
    project.tag("v1.0.0")
    project.commit("feat: add a pager")
    project.branch("release-1.1")
    project.commit("Prepare 1.1.0", {"VERSION": "1.1.0"}, branch="release-1.1")
    project.tag("v1.1.0", "release-1.1")
    project.commit("fix: close the pool")
    page = project.run("changelog").stdout
    assert page.startswith("## [v1.1.1]") and "pool" in page and "pager" not in page


def test_a_candidate_is_the_start_only_of_another(project):
    project.tag("v1.0.0")
    project.commit("feat: add a pager")
    project.tag("v2.0.0-rc.1")
    project.commit("fix: close the pool")
    final, candidate = project.run("changelog").stdout, project.run("changelog", "--release", "v2.0.0-rc.2").stdout
    assert final.startswith("## [v2.0.0]") and "pager" in final and "pool" in final
    assert "pager" not in candidate and "pool" in candidate


def test_a_candidate_that_was_given_up_names_nothing(project):
    project.tag("v1.0.0.beta0")
    project.commit("feat: add a pager")
    project.tag("v0.27.0")
    project.commit("fix: close the pool")
    assert project.run("changelog").stdout.startswith("## [v0.27.1]")


def test_releases_without_tags_are_not_taken_for_one_first_release(project):
    project.commit("Start", {"CHANGELOG.md": "## 1.1.0\n\n- Added a knob.\n\n## 1.0.0\n\n- Added a dial.\n"})
    done = project.run("changelog")
    assert done.returncode == 2 and "neither has a tag" in done.stderr


def with_packages(project):
    listed = "## {}\n\n- Added a dial.\n".format
    project.commit("Start", {"libs/core/CHANGELOG.md": listed("2.0.0"), "libs/cli/CHANGELOG.md": listed("1.0.0")})
    project.tag("@acme/core@2.0.0")
    project.tag("v0.1.0")
    project.commit("feat: add a pool", {"libs/core/src/pool.py": "1"})
    project.commit("feat: add a flag", {"libs/cli/flag.py": "1"})
    project.tag("@acme/cli@1.0.0")
    project.commit("fix: close the pager", {"libs/cli/pager.py": "1"})


def test_a_tag_names_the_package(project):
    with_packages(project)
    page = project.run("changelog", "--release", "@acme/core@2.1.0").stdout
    assert "pool" in page and page.count("\n- ") == 1


def test_tags_that_were_given_up_for_the_packages_own_start_no_release(tmp_path):
    with_packages(project := OnDisk(tmp_path))
    project.commit("Use changesets", {".changeset/config.json": "{}"})
    assert "previous release is v0.1.0" in project.run("changelog").stderr
    for minor in range(1, 12):
        project.tag(f"@acme/core@2.{minor}.0")
    done = project.run("changelog")
    assert done.returncode == 2 and "such as @acme/core@2.11.0" in done.stderr
    assert "pager" in project.run("changelog", "--from", "v0.1.0").stdout


def test_a_subfolder_has_the_config_and_the_history_of_its_checkout(tmp_path):
    with_packages(project := OnDisk(tmp_path))
    for command in ("config show", "history export", "history search dial", "rules"):
        at_top, below = (project.run(*command.split(), folder=folder).stdout for folder in ("", "libs/core/src"))
        assert at_top and below == at_top


def test_the_folder_or_the_changelog_names_the_package(tmp_path):
    with_packages(project := OnDisk(tmp_path))
    done = project.run("changelog", folder="libs/core/src")
    assert "is @acme/core@2.1.0" in done.stderr and "pool" in done.stdout and done.stdout.count("\n- ") == 1
    assert "is @acme/cli@1.0.1" in project.run("changelog", "--write", "libs/cli/CHANGELOG.md").stderr
    written = (project.clone.root / "libs/cli/CHANGELOG.md").read_text()
    assert "pager" in written and "flag" not in written and "pool" not in written


@pytest.mark.parametrize(
    ("tags", "entry", "name"),
    [
        ("v1.2.3", FIX, "v1.2.4"),
        ("1.2.3", FEATURE, "1.3.0"),
        ("1.2.3", Entry("Add a guide to pools.", 4, hints=("docs",)), "1.2.4"),
        ("widget-1.2.3", BREAKING, "widget-2.0.0"),
        ("v0.4.1", BREAKING, "v0.5.0"),
        ("v0.4.1", FEATURE, "v0.5.0"),
        ("0.4.0 0.4.1 0.4.2 0.4.3 0.4.4 0.4.5 0.4.6 0.4.7", FEATURE, "0.4.8"),
        ("v1.2", FEATURE, "v1.3"),
        ("v1.2", FIX, "v1.2.1"),
        ("v4.2 v4.2.0", FEATURE, "v4.3.0"),
        ("v1.2.3 v1.2.3-backup", FIX, "v1.2.4"),
        ("4.1.0.Final", FIX, "4.1.1.Final"),
        ("r41", FIX, "r42"),
        ("2031.01.15 2031.02.03", FIX, "2031.04.03"),
        ("2031.04.03", FIX, "2031.04.03.1"),
        ("release-2031-01-15", FEATURE, "release-2031-04-03"),
        ("v20310115", FIX, "v20310403"),
        ("30.8.0 30.11.0 31.1.0", FEATURE, "31.4.0"),
        ("30.8.0 30.11.0 31.1.0", FIX, "31.1.1"),
        ("29.0 29.1 30.0 30.1", FEATURE, "31.0"),
        ("30.1.0 30.2.0 31.1.0", FEATURE, "31.2.0"),
        (" ".join(f"v{major}.{minor}.0" for major in range(31) for minor in (0, 1)), BREAKING, "v31.0.0"),
        (" ".join(f"v{major}.{minor}.0" for major in range(31) for minor in (0, 1)), FEATURE, "v30.2.0"),
        (
            "a@1.0.0",
            Entry("Fixed.", note=Note("", components=(Component("a", "minor"), Component("b", "major")))),
            "a@1.1.0",
        ),
    ],
)
def test_the_name_follows_the_changes_and_the_projects_numbering(tags, entry, name):
    numbering = Numbering.among(tags.split(), "", "", [])
    assert numbering.following(numbering.finals[0], [FIX, entry], date(2031, 4, 3))[0] == name
