"""A release loses nothing and says nothing false."""

import json

import pytest

from tests.clones import Clone
from tests.terminal import relnote

CONFIG = ".github/relnote.yml"
FILES = "notes: {origins: [files], folders: [news]}"
ENTRIES = "notes: {origins: [changelog]}"
PRINT = ("changelog", "--from", "v1.0.0", "--release", "v1.1.0")
OLD = "## 1.0.0\n\n- Added export. (#1)\n"


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "widgets")


def start(clone, config="", **files):
    clone.commit("Start", {CONFIG: config, "main.py": "", **files})
    clone.git("tag", "v1.0.0")
    return lambda *arguments, **settings: relnote(*arguments, folder=clone.root, **settings)


def noted(subject, note):
    return f"{subject}\n\n```release-note\n{note}\n```"


def unreleased(*lines, old=OLD):
    return {"CHANGELOG.md": "## Unreleased\n\n" + "".join(f"- {line}\n" for line in lines) + f"\n{old}"}


def bullets(result):
    return [line[2:] for line in result.stdout.splitlines() if line.startswith("- ")]


def maps(clone, *documents):
    path = clone.root.parent / "maps.yaml"
    path.write_text(json.dumps(documents))
    return "--maps", path


def merge(clone, message, *commits):
    clone.git("checkout", "-qB", "topic")
    for number, commit in enumerate(commits):
        clone.commit(commit, {f"part{number}.py": commit})
    clone.git("checkout", "-q", "main")
    clone.git("merge", "-q", "--no-ff", "-m", message, "topic")


@pytest.mark.parametrize(
    ("title", "commits", "expected"),
    [
        ("Release 1.1.0", ["Add rows (#11)", "Add cells"], ["Add rows (#11)", "Add cells"]),
        ("Merge develop into main", ["Add rows (#11)"], ["Add rows (#11)"]),
        ("chore: merge branch 'main' into minor", ["Add cells"], ["Add cells"]),
        ("Add tables", ["Add rows (#11)", "Add cells"], ["Add rows (#11)", "Add tables (#13)"]),
        ("Merge settings into profiles", ["Add rows"], ["Merge settings into profiles (#13)"]),
        ("Add rows to 1.x", ["Add rows (#11)"], ["Add rows to 1.x (#13)"]),
        ("Add rows for #7", ["Add tests (#7)", "Add more (#13)"], ["Add rows for #7 (#13)"]),
    ],
)
def test_what_a_merged_pull_request_brings(clone, title, commits, expected):
    run = start(clone, "notes: {origins: [title]}")
    merge(clone, f"Merge pull request #13 from dev/topic\n\n{title}", *commits)
    assert bullets(run(*PRINT)) == expected


def test_a_note_file_that_only_a_merge_adds_is_published(clone):
    run = start(clone, FILES)
    merge(clone, "Merge branch 'topic'", "Work")
    (clone.root / "news").mkdir()
    (clone.root / "news/a.md").write_text("Added rows.\n")
    clone.git("add", "-A")
    clone.git("commit", "-q", "--amend", "--no-edit")
    assert bullets(run(*PRINT)) == ["Added rows."]


def test_no_limit_of_a_review_cuts_a_release(clone, github):
    run, notes = start(clone, FILES), {f"news/{number}.md": f"Fixed bug {number}.\n" for number in range(250)}
    clone.commit("Import (#3)", notes | {f"a/{number}": "" for number in range(3_000)})
    repo = github.create_repo(files={CONFIG: FILES})
    repo.tag("v1.0.0")
    repo.open_pull(contents=notes).merge()
    for source in ((), ("--repo", "acme/widgets")):
        assert len(bullets(run(*PRINT, *source, **github.cli_environment()))) == 250


def test_files_that_github_cannot_list_stop_a_release_until_a_map_speaks(clone, github):
    run, repo = start(clone), github.create_repo(files={CONFIG: FILES})
    repo.tag("v1.0.0")
    repo.open_pull(contents={"news/1.md": "Added rows.\n"}).merge()
    repo.open_pull(files=[f"a/{number}" for number in range(3_001)]).merge()
    publish = (*PRINT, "--repo", "acme/widgets", "--publish")
    refused = run(*publish, **github.cli_environment())
    assert (refused.returncode, repo.releases) == (2, []) and "first 3,000 files" in refused.stderr
    assert (
        run(*publish, *maps(clone, {"pr": 2, "releasenote": {"text": "NONE"}}), **github.cli_environment()).returncode
        == 0
    )


def test_a_released_note_file_is_not_published_again_whatever_is_done_to_it(clone):
    run = start(clone, FILES, **{"news/0.md": "Added export.\n"})
    clone.git("checkout", "-qb", "topic")
    clone.commit("Rename it (#2)", {"news/0.md": None, "news/1.md": "Added export.\n"})
    clone.commit("Reword it (#3)", {"news/1.md": "Tables can now be saved.\n"})
    clone.git("checkout", "-q", "main")
    clone.git("merge", "-q", "--no-ff", "-m", "Merge pull request #4 from dev/topic\n\nTidy the notes", "topic")
    assert bullets(run(*PRINT)) == []


def test_a_guess_is_named_and_a_map_overrules_it(clone):
    run = start(clone, "notes: {origins: [title]}")
    clone.commit("test: cover the pool (#4)", {"tests/test_pool.py": ""})
    clone.commit("Release 1.1.0 (#5)", {"main.py": "1"})
    said = run(*PRINT).stderr.partition("on a guess")[2]
    assert '#4 "test: cover the pool"' in said and "#5" not in said
    rows = json.loads(run("audit", *PRINT[1:], "--format", "json").stdout)["pulls"]
    assert [(row["outcome"], row["guess"]) for row in rows] == [("none", True), ("none", False)]
    assert bullets(run(*PRINT, *maps(clone, {"pr": 4, "releasenote": {"do_not_publish": False}}))) == [
        "test: cover the pool (#4)"
    ]


def test_a_long_list_of_guesses_gives_the_command_that_shows_it(clone):
    run = start(clone)
    for number in range(30):
        clone.commit(noted(f"Mend (#{number + 1})", "Fixed it."))
    assert "And 4 more. `relnote audit --from v1.0.0 --release v1.1.0` lists them." in run(*PRINT).stderr


@pytest.mark.parametrize(
    ("form", "line"), [("", "Fixed it. (#3, #4)"), ("changelog: {entry: '- {text} #{number}'}", "Fixed it. #3 #4")]
)
def test_one_entry_cites_the_changes_that_say_the_same_or_that_an_editor_merged(clone, form, line):
    run = start(clone, form)
    clone.commit(noted("One (#3)", "Fixed it."))
    clone.commit(noted("Two (#4)", "Fixed it."))
    assert bullets(run(*PRINT)) == [line]
    clone.commit(noted("Three (#5)", "Mended more."))
    merged = maps(clone, *({"pr": number, "releasenote": {"text": "Fixed all."}} for number in (3, 4, 5)))
    [entry] = bullets(run(*PRINT, *merged))
    assert entry.startswith("Fixed all.") and entry.count("#") == 3


def test_a_map_reaches_a_direct_commit_one_note_of_several_and_an_unreleased_line(clone):
    run = start(clone, **unreleased("Kept this.", "Old words. (#2)"))
    clone.commit(noted("Pushed", "Added rows."))
    sha = clone.git("rev-parse", "--short", "HEAD")
    clone.commit(noted("Two (#4)", "- Added cells.\n- Added tabs."))
    corrections = maps(
        clone,
        {"commit": sha, "was": "Added rows.", "releasenote": {"text": "Added lines."}},
        {"pr": 4, "was": "Added tabs.", "releasenote": {"do_not_publish": True}},
        {"was": "Old words.", "releasenote": {"text": "New words."}},
    )
    result = run(*PRINT, *corrections)
    assert bullets(result) == ["Kept this.", "New words. (#2)", "Added lines.", "Added cells. (#4)"]
    assert "warning" not in result.stderr


@pytest.mark.parametrize("origin", ["files", "title", "changelog"])
def test_a_map_for_an_older_note_stops_the_write_whatever_the_origin(clone, origin):
    run = start(clone, f"notes: {{origins: [{origin}], folders: [news]}}", **unreleased())
    files = {"files": {"news/3.md": "Lowered the limit.\n"}, "changelog": unreleased("Lowered the limit.")}
    clone.commit("Lowered the limit. (#3)", files.get(origin, {"main.py": "1"}))
    stale = maps(clone, {"pr": 3, "was": "raised the limit", "releasenote": {"text": "Raised the limit."}})
    refused = run(*PRINT, *stale, "--write")
    assert refused.returncode == 2 and clone.git("status", "--porcelain") == ""
    assert '"Raised the limit."' in refused.stderr and '"Lowered the limit."' in refused.stderr
    assert "Raised" not in run(*PRINT, *stale).stdout


def test_a_change_that_wrote_its_own_entry_is_listed_once_and_marked_if_it_breaks(clone, github):
    config = "notes: {origins: [title]}"
    run, repo = start(clone, config, **unreleased()), github.create_repo(files={CONFIG: config, **unreleased()})
    repo.tag("v1.0.0")
    for number, (title, lines) in enumerate(
        [("feat!: take lists", ["Took a list of rowz."]), ("docs: a typo", ["Took a list of rows."])], 1
    ):
        clone.commit(f"{title} (#{number})", unreleased(*lines))
        repo.open_pull(title=title, contents=unreleased(*lines)).merge("squash")
    for source in ((), ("--repo", "acme/widgets")):
        assert bullets(run(*PRINT, *source, **github.cli_environment())) == ["**Breaking:** Took a list of rows. (#1)"]


def test_an_entry_under_the_last_release_is_published_unless_it_is_for_that_release(clone):
    run = start(clone, ENTRIES, **unreleased())
    old = f"{OLD}- Fixed data loss. (#12)\n"
    clone.commit("Fix data loss (#12)", unreleased(old=old) | {"main.py": "1"})
    clone.commit("List an older change (#13)", unreleased(old=f"{old}- Dropped the pager altogether. (#2)\n"))
    result = run(*PRINT)
    assert bullets(result) == ["Fixed data loss. (#12)"] and "#12: Its entry stands under 1.0.0" in result.stderr


def test_an_issues_number_in_an_older_release_hides_nothing(clone):
    run = start(clone, **{"CHANGELOG.md": OLD})
    clone.commit(noted("Mend the export (#1)", "Fixed data loss."))
    assert bullets(run(*PRINT)) == ["Fixed data loss. (#1)"]


def test_the_revert_of_what_a_patch_release_shipped_is_published(clone):
    run = start(clone, "notes: {origins: [title]}")
    clone.git("checkout", "-qb", "stable")
    clone.commit("Cache the rows (#3) (#4)")
    clone.git("tag", "v1.0.1")
    clone.git("checkout", "-q", "main")
    clone.commit("Cache the rows (#3)", {"main.py": "1"})
    clone.commit('Revert "Cache the rows (#3)" (#5)', {"main.py": ""})
    assert bullets(run("changelog", "--from", "v1.0.1")) == ['Revert "Cache the rows (#3)" (#5)']


def test_a_first_release_is_whole_and_dated_by_its_tag(clone, github, monkeypatch):
    clone.commit("Add a parser (#1)", {"main.py": ""})
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2031-04-03T23:30:00-05:00")
    clone.git("tag", "-a", "-m", "First", "v0.1.0")
    repo = github.create_repo()
    repo.open_pull(title="Add a parser", files=["main.py"]).merge()
    github.advance(1_933_000_000 - github.now())
    repo.tag("v0.1.0", annotated=True)
    for source in ((), ("--repo", "acme/widgets")):
        page = relnote(
            "changelog", "--to", "v0.1.0", "--titles", *source, folder=clone.root, **github.cli_environment()
        ).stdout
        assert page.startswith("## [v0.1.0] - 2031-04-03") and "Add a parser" in page
    clone.commit("Add more")
    assert "previous release is v0.1.0" in relnote("changelog", folder=clone.root).stderr


@pytest.mark.parametrize(
    "setting",
    [
        "log.diffMerges=combined",
        "i18n.logOutputEncoding=ISO-8859-1",
        "diff.noprefix=true",
        "color.ui=always",
        "diff.renames=false",
        "core.bigFileThreshold=1",
        "log.showSignature=true",
    ],
)
def test_the_users_git_settings_change_nothing(clone, setting):
    run = start(clone, "notes: {origins: [changelog, title]}", **unreleased())
    clone.merge("Merge pull request #2 from dev/topic\n\nAdd rows", unreleased("Added rows."))
    clone.commit("Add a café (#3)", {"main.py": "1"})
    clone.git("config", *setting.split("="))
    clone.git("update-ref", "refs/tags/-n", "v1.0.0")
    assert bullets(run("changelog", "--from=-n", GIT_LITERAL_PATHSPECS="1")) == ["Added rows.", "Add a café. (#3)"]


def test_a_partial_clone_says_what_to_fetch(clone, tmp_path):
    start(clone, FILES)
    clone.commit("Rows (#3)", {"news/3.md": "Added rows.\n"})
    clone.commit("Release (#4)", {"news/3.md": None, "CHANGELOG.md": ""})
    clone.git("config", "uploadpack.allowFilter", "true")
    clone.git("clone", "-q", "--filter=blob:none", clone.root.as_uri(), str(tmp_path / "partial"))
    command = relnote(*PRINT, folder=tmp_path / "partial").stderr.split("`")[1]
    clone.git("-C", str(tmp_path / "partial"), *command.split()[1:])
    assert bullets(relnote(*PRINT, folder=tmp_path / "partial")) == ["Added rows. (#3)"]


def test_a_note_file_that_was_released_is_not_judged_by_todays_settings(clone):
    run = start(clone, "preset: changie", **{".changie.yaml": "kinds:\n- label: Old\n"})
    clone.commit("Rows (#3)", {".changes/unreleased/a.yaml": "kind: Old\nbody: Added rows.\n"})
    clone.commit("Release (#4)", {".changes/unreleased/a.yaml": None, "CHANGELOG.md": ""})
    clone.commit("Rename the kinds", {".changie.yaml": "kinds:\n- label: New\n"})
    assert (
        run("audit", "--from", "v1.0.0").returncode
        == run("audit", "--from", "v1.0.0", "--to", "HEAD~2").returncode
        == 0
    )


def test_a_none_in_krels_json_is_named(tmp_path):
    (tmp_path / "notes.json").write_text('{"4": {"text": "NONE"}}')
    assert '#4: "NONE" is published' in relnote("changelog", "--from-json", "notes.json", folder=tmp_path).stderr


def test_only_a_title_takes_the_projects_style_without_fix(clone):
    earlier = "".join(f"- Added the part{number} option. (#{number})\n" for number in range(100, 160))
    run = start(clone, **{"CHANGELOG.md": f"## 1.0.0\n\n{earlier}"})
    clone.commit(noted("Rows (#3)", "add the rows"))
    clone.commit("add the cells (#4)", {"main.py": "1"})
    assert bullets(run(*PRINT, "--titles")) == ["add the rows. (#3)", "Added the cells. (#4)"]


def test_a_fix_that_two_lines_of_releases_list_has_shipped(clone):
    run = start(clone)
    listed = "".join(f"## {version}\n\n- Fixed a leak. (#3)\n\n" for version in ("1.0.1", "0.9.5"))
    clone.commit(noted("Mend (#3)", "Fixed a leak."), {"CHANGELOG.md": listed})
    assert '#3 "Mend": It has already shipped, in 1.0.1.' in run(*PRINT).stderr


def test_a_section_that_is_in_progress_for_the_version_is_the_release(clone):
    run = start(clone, ENTRIES, **unreleased())
    clone.commit("Rows (#3)", unreleased("Added rowz. (#3)") | {"main.py": "1"})
    old = f"## 1.1.0 (unreleased)\n\n- Tables now have lines. (#3)\n\n{OLD}"
    clone.commit("Prepare 1.1.0 (#4)", unreleased("For later.", old=old))
    assert bullets(run(*PRINT)) == ["Tables now have lines. (#3)"]
    run(*PRINT, "--write")
    assert "For later." in (clone.root / "CHANGELOG.md").read_text()
