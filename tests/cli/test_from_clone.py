import json

import pytest

from tests.clones import Clone
from tests.terminal import relnote

CONFIG = ".github/relnote.yml"
WRITE = ("changelog", "--from", "v1.0.0", "--release", "v1.1.0", "--date", "2031-04-03", "--write")
OLD = "## 1.0.0 / 2031-01-05\n\n* [FEATURE] Add colour. #1\n* [BUGFIX] Fix a leak. #2\n"


def noted(subject, note):
    return f"{subject}\n\n```release-note\n{note}\n```"


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "widgets")


def start(clone, files):
    clone.commit("Start", {"main.py": "", **files})
    clone.git("tag", "v1.0.0")
    return lambda *arguments: relnote(*arguments, folder=clone.root)


def outcomes(result):
    audit = json.loads(result.stdout)
    return {row["number"] or row["title"]: row["outcome"] for row in audit["pulls"] + audit["commits"]}


def test_init_and_write_give_the_projects_own_form(clone):
    run = start(clone, {"CHANGELOG.md": OLD})
    clone.commit(noted("Mend it (#3)", "Fix a hang in @Singleton classes (#3)."))
    clone.merge(noted("Merge pull request #4 from dev/pager\n\nPager", "Add a pager"), {"pager.py": ""})
    clone.commit("Say nothing (#5)", {"main.py": "1"})
    run("init")
    assert run(*WRITE, "--strict").returncode == 2 and (clone.root / "CHANGELOG.md").read_text() == OLD
    result = run(*WRITE)
    new = "## 1.1.0 / 2031-04-03\n\n* [FEATURE] Add a pager. #4\n* [BUGFIX] Fix a hang in `@Singleton` classes. #3\n\n"
    assert (clone.root / "CHANGELOG.md").read_text() == new + OLD
    assert "1 note is missing" in result.stderr and "--repo OWNER/REPO reads" in result.stderr


@pytest.mark.parametrize("subject", ["Add a pager (#3)", "Add a pager"])
def test_with_every_note_missing_nothing_is_written(clone, subject):
    run = start(clone, {"CHANGELOG.md": OLD, CONFIG: "notes: {origins: [description]}"})
    clone.commit(subject, {"main.py": "1"})
    result = run(*WRITE)
    assert result.returncode == 2 and "No note was found" in result.stderr
    assert (clone.root / "CHANGELOG.md").read_text() == OLD
    assert "No user-facing" not in run(*WRITE[:-1]).stdout
    assert "Add a pager" in run(*WRITE[:-1], "--titles").stdout


def test_titles_lose_their_commit_type_and_tests_stay_out(clone):
    run = start(clone, {CONFIG: "notes: {origins: [title]}"})
    clone.git("remote", "add", "origin", "https://user:secret@github.example/acme/widgets.git")
    clone.commit("fix(ui): keep the cursor (#3)", {"main.py": "1"})
    clone.commit("test: cover the cursor (#4)", {"tests/test_main.py": "1"})
    link = "([#3](https://github.example/acme/widgets/pull/3))"
    assert run(*WRITE[:-1]).stdout == f"## [v1.1.0] - 2031-04-03\n\n### Fixed\n\n- ui: keep the cursor {link}\n"


def test_the_audit_has_direct_commits_and_what_a_merged_branch_brought(clone):
    run = start(clone, {CONFIG: ""})
    clone.commit(noted("Pushed with a note", "Added a pager."))
    clone.commit(noted("feat: dark theme (#3)", "Added a dark theme."))
    clone.merge("Merge branch 'topic'", {"side.py": ""})
    clone.commit(noted("revert: dark theme (#4)", "NONE"))
    result = run("audit", "--from", "v1.0.0", "--format", "json")
    assert outcomes(result) == {3: "reverted", 4: "reverted", "Pushed with a note": "published", "Work": "direct"}
    assert result.returncode == 0


def test_anyone_can_try_the_audit_with_no_config(clone):
    run = start(clone, {})
    clone.commit("Add a pager (#3)", {"main.py": "1"})
    clone.commit("Fix a hang (#4)", {"main.py": "2"})
    assert outcomes(run("audit", "--last", "1", "--format", "json")) == {4: "published"}
    assert not (clone.root / ".github").exists()


@pytest.mark.parametrize("merged_back", [False, True])
@pytest.mark.parametrize("copy", ["[1.0] Mend (#9)\n\nBackport of #3", "Mend (#3) (#9)", "Fix an empty cache"])
def test_a_fix_that_shipped_in_a_patch_release_is_left_out(clone, copy, merged_back):
    run = start(clone, {CONFIG: ""})
    clone.git("checkout", "-qb", "stable")
    clone.commit(copy)
    clone.git("tag", "v1.0.1")
    clone.git("checkout", "-q", "main")
    clone.commit(noted("Fix an empty cache (#3)", "Fixed a crash."))
    clone.commit(noted("Add a pager (#4)", "Added a pager."))
    if merged_back:
        clone.git("merge", "-q", "--no-edit", "stable")
    assert outcomes(run("audit", "--from", "v1.0.1", "--format", "json")) == {3: "duplicate", 4: "published"}


def test_what_the_file_has_under_an_earlier_release_is_not_written_again(clone):
    run = start(clone, {CONFIG: ""})
    clone.commit(noted("Mend (#3)", "Fixed a crash."), {"CHANGELOG.md": "## 1.0.1\n\n- Mended it. (#3)\n"})
    clone.commit(noted("Pager (#4)", "Added a pager."))
    run(*WRITE)
    written = (clone.root / "CHANGELOG.md").read_text()
    assert (written.count("#3"), written.count("#4")) == (1, 1)


def test_a_note_file_is_published_once_as_it_was_last_mended(clone):
    run = start(clone, {CONFIG: "notes: {origins: [files], folders: [news]}"})
    clone.commit("Pager (#3)", {"news/3.md": "Added a pagr.\n"})
    clone.commit("Mend a note (#4)", {"news/3.md": "Added a pager.\n"})
    assert run(*WRITE[:3]).stdout.endswith("### Added\n\n- Added a pager. (#3)\n")


@pytest.mark.parametrize(
    ("later", "published"),
    [
        ([("Drop a note (#4)", {"news/3.md": None})], []),
        ([("Release (#4)", {"news/3.md": None, "CHANGELOG.md": "## 1.1.0\n\n- Added a pager.\n"})], [3]),
        ([("Move a note (#4)", {"news/3.md": None, "news/pager.md": "Added a pager.\n"})], [3]),
        ([("Redo it (#4)", {"news/3.md": None, "news/4.md": "Added a viewer.\n"})], [4]),
        ([("Drop (#4)", {"news/3.md": None}), ('Revert "Drop" (#5)', {"news/3.md": "Added a pager.\n"})], [3]),
    ],
)
def test_a_note_file_that_was_deleted_is_published_only_if_it_lives_on(clone, later, published):
    run = start(clone, {CONFIG: "notes: {origins: [files], folders: [news]}"})
    clone.commit("Pager (#3)", {"news/3.md": "Added a pager.\n"})
    for message, files in later:
        clone.commit(message, files)
    assert list(map(int, json.loads(run(*WRITE[:3], "--form", "krel-json").stdout))) == published


def test_the_audit_and_the_changelog_agree_on_what_the_unreleased_section_lists(clone):
    run = start(clone, {CONFIG: "notes: {origins: [changelog]}", "CHANGELOG.md": f"## Unreleased\n\n{OLD}"})
    clone.commit("Add a pager (#3)", {"main.py": "1"})
    clone.commit("Add a knob (#4)", {"CHANGELOG.md": f"## Unreleased\n\n* Add a knob. #4\n\n{OLD}"})
    clone.commit("List it (#5)", {"CHANGELOG.md": f"## Unreleased\n\n* Add a pager. #3\n\n{OLD}"})
    audit, changelog = run("audit", "--from", "v1.0.0"), run(*WRITE[:3])
    assert audit.returncode == 0 and "Its note was added by #5." in audit.stdout
    assert changelog.stderr.splitlines()[-1] in audit.stdout and "0 missing" in audit.stdout
    assert '#4 "Add a knob": The changelog no longer has its entry.' in changelog.stderr


def test_the_table_says_what_was_found_and_what_to_write(clone):
    run = start(clone, {CONFIG: ""})
    clone.commit(noted("Mend (#3)", "Fixed the the pager."), {"main.py": "1"})
    clone.commit("Add a dark theme (#4)", {"main.py": "2"})
    clone.merge("Merge pull request #5 from acme/dependabot/pip/click-9\n\nBump click", {"requirements.txt": "click"})
    table = run("audit", "--last", "3").stdout
    assert "Fixed: Fixed the pager." in table and "dark theme." in table.partition("Draft: ")[2]
    assert "1 missing" in table and "1 exempt" in table


@pytest.mark.parametrize("tag", ["@acme/core@1.0.0", "core-v1.0.0", "libs/core/v1.0.0"])
def test_a_packages_tag_chooses_its_changelog(clone, tag):
    files = {"libs/core/CHANGELOG.md": OLD, "libs/cli/CHANGELOG.md": OLD}
    run = start(clone, {CONFIG: "changelog: {path: libs/cli/CHANGELOG.md}", **files})
    clone.git("tag", tag)
    clone.commit(noted("Core (#3)", "Added a pool."), {"libs/core/pool.py": ""})
    run("changelog", "--from", tag, "--release", tag.replace("1.0.0", "1.1.0"), "--write")
    assert [name for name in files if "pool" in (clone.root / name).read_text()] == ["libs/core/CHANGELOG.md"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## 1.0.0\n### Added\n\n- Old. (#1)\n", "## 1.1.0\n### Added\n\n- Added a pool. (#3)\n\n{old}"),
        ("## 0.8.0\n\n- A.\n\n## 0.9.0\n\n- B.\n\n## 1.0.0\n\n- C.\n", "{old}\n## 1.1.0\n\n- Added a pool.\n"),
        (
            "## Unreleased\n\n### Added\n\n- New. (#2)\n\n## 1.0.0\n\n### Fixed\n\n- Old. (#1)\n",
            "## Unreleased\n\n## 1.1.0\n\n### Added\n\n- New. (#2)\n- Added a pool. (#3)\n\n"
            "## 1.0.0\n\n### Fixed\n\n- Old. (#1)\n",
        ),
    ],
)
def test_a_release_follows_the_files_spacing_order_and_sections(clone, old, new):
    run = start(clone, {"CHANGELOG.md": old})
    clone.commit(noted("Pool (#3)", "Added a pool."), {"pool.py": ""})
    run("init")
    run(*WRITE)
    assert (clone.root / "CHANGELOG.md").read_text() == new.format(old=old)


def test_entries_are_promoted_only_as_the_range_left_them(clone):
    run = start(clone, {CONFIG: "notes: {origins: [changelog]}", "CHANGELOG.md": f"## Unreleased\n\n{OLD}"})
    clone.commit("Pager (#3)", {"CHANGELOG.md": f"## Unreleased\n\n* Add a pagr. #3\n\n{OLD}"})
    clone.commit("Mend (#4)", {"CHANGELOG.md": f"## Unreleased\n\n* Add a pager. #3\n\n{OLD}"})
    assert "has changed since" in run(*WRITE, "--to", "HEAD~1").stderr
    run(*WRITE)
    promoted = f"## Unreleased\n\n## 1.1.0 / 2031-04-03\n\n* Add a pager. #3\n\n{OLD}"
    assert (clone.root / "CHANGELOG.md").read_text() == promoted


def test_a_packages_changelog_gets_only_its_own_changes(clone):
    run = start(clone, {CONFIG: "", "core/CHANGELOG.md": OLD, "cli/CHANGELOG.md": OLD})
    clone.commit(noted("Core (#3)", "Added a pool."), {"core/pool.py": ""})
    clone.commit(noted("CLI (#4)", "Added a pager."), {"cli/pager.py": ""})
    run(*WRITE, "core/CHANGELOG.md")
    written = (clone.root / "core/CHANGELOG.md").read_text()
    assert "pool" in written and "pager" not in written


def test_a_towncrier_project_is_audited_and_not_written(clone):
    run = start(clone, {"towncrier.toml": '[tool.towncrier]\ndirectory = "news"\n', "CHANGELOG.md": OLD})
    clone.commit("Pager (#3)", {"news/3.feature.md": "Added a pager.\n"})
    assert outcomes(run("audit", "--from", "v1.0.0", "--format", "json")) == {3: "published"}
    result = run(*WRITE)
    assert result.returncode == 2 and "towncrier writes" in result.stderr


def test_mistakes_name_their_cause(clone, tmp_path):
    run = start(clone, {CONFIG: ""})
    clone.commit("Later")
    clone.git("clone", "-q", "--depth=1", clone.root.as_uri(), str(tmp_path / "shallow"))
    for result, message in [
        (run("changelog", "--from", "v0"), 'no tag, branch or commit "v0"'),
        (run("changelog", "--from=--all"), "no tag, branch or commit"),
        (run("changelog", "--from", "main", "--to", "v1.0.0"), "Swap"),
        (run(*WRITE, "--to", "v1.0.0"), "no commit after v1.0.0"),
        (relnote(*WRITE, folder=tmp_path / "shallow"), "--unshallow --tags"),
        (run("audit", "--last", "1", "--ignores"), "needs --repo"),
        (relnote("audit", "--last", "1", folder=tmp_path), "Run this in a clone"),
        (relnote("audit", "--last", "1", folder=tmp_path / "shallow"), "--unshallow"),
    ]:
        assert (result.returncode, result.stdout) == (2, "") and message in result.stderr


def test_a_note_that_opens_with_its_number_and_ends_in_a_credit_has_it_once(clone):
    run = start(clone, {CONFIG: ""})
    clone.commit(noted("Mend it (#3)", "[#3](https://github.example/a/b/pull/3): Fixed a hang. (@dev)"))
    assert run(*WRITE[:3]).stdout.count("#3") == 1


@pytest.mark.parametrize(("kinds", "outcome"), [("[fix]", "none"), ("[fix, '*']", "published")])
def test_a_chore_is_published_only_where_a_section_takes_it(clone, kinds, outcome):
    run = start(clone, {CONFIG: f"notes: {{origins: [title]}}\nchangelog: {{sections: {{Mended: {kinds}}}}}"})
    clone.commit("chore: replace the keyword in links (#3)", {"main.py": "1"})
    assert outcomes(run("audit", "--from", "v1.0.0", "--format", "json")) == {3: outcome}
