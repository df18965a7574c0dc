"""A second `--write` or `--publish` adds what was merged since, and leaves the rest as a person left it."""

import random
import re
from itertools import count

import pytest

from tests.clones import Clone
from tests.terminal import relnote

CONFIG = {".github/relnote.yml": "notes: {origins: [title]}\nchangelog: {form: keep-a-changelog}"}
OLD = "## [1.0.0] - 2031-01-05\n\n### Added\n\n- Added colour.\n"
LINKS = "\n[1.0.0]: https://example.com/compare/v0.9.0...v1.0.0\n"


class Project(Clone):
    def change(self, title, body="", files=None):
        self.commit(f"{title}\n\n{body}", {"main.py": title, **(files or {})})

    def write(self, *arguments):
        done = relnote("changelog", "--write", "--date", "2031-04-03", *arguments, folder=self.root)
        assert done.returncode == 0, done.stderr
        return done.stderr

    @property
    def text(self):
        return (self.root / "CHANGELOG.md").read_bytes().decode()

    def edit(self, old, new):
        assert old in self.text
        (self.root / "CHANGELOG.md").write_bytes(self.text.replace(old, new).encode())

    def line(self, word):
        [line] = [line for line in self.text.splitlines(keepends=True) if word in line]
        return line

    def merge_beside_edits(self, title):
        """Lands a change while the changelog stays uncommitted."""
        (self.root / "main.py").write_text(title)
        self.git("add", "main.py")
        self.git("commit", "-qm", title, "main.py")

    def forget(self):
        """Leaves what a fresh clone has."""
        for record in (self.root / ".git").glob("relnote-*"):
            record.unlink()


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "widgets")
    project.commit("Start", {**CONFIG, "CHANGELOG.md": OLD + LINKS})
    project.git("tag", "v1.0.0")
    return project


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize("state", ["uncommitted", "committed", "cloned"])
def test_reworded_moved_and_deleted_entries_stay_so(project, state, numbered):
    titles = ["feat: add a pager", "fix: close the pool", "fix: stop a hang", "fix: mend a leak", "fix: end a race"]
    titles = [f"{title} (#{at})" if numbered else title for at, title in enumerate(titles, 1)]
    for title in titles[:4]:
        project.change(title)
    project.write()
    pool = project.line("pool")
    project.edit(pool, "")
    project.edit(project.line("pager"), f"{pool}- Long output is now paged.\n")
    project.edit(project.line("leak"), "")
    project.edit("04-03\n", "04-04\n\nThe *best* one yet.\n")
    edited = project.text
    if state != "uncommitted":
        project.commit("Prepare 1.1.0")
    project.merge_beside_edits(titles[4])
    if state == "cloned":
        project.edit("*best*", "*very best*")
        project.commit("Prepare 1.1.0 again", {})
        edited = project.text
        project.forget()
    assert "Not added again" in project.write()
    assert project.text.replace(project.line("race"), "") == edited
    assert project.line("hang") + project.line("race") in project.text
    project.edit(project.line("race"), "")
    project.write()
    assert project.text == edited


def test_a_change_that_landed_before_the_section_was_committed_is_added(project):
    project.change("fix: close the pool (#1)")
    project.write()
    project.merge_beside_edits("fix: stop a hang (#2)")
    project.commit("Prepare 1.0.1")
    project.write()
    assert project.line("pool") + project.line("hang") in project.text


def test_the_first_entry_takes_the_place_of_the_placeholder(project):
    project.commit("Prepare the release (#1)")
    project.write()
    assert project.line("No user-facing changes.")
    project.merge_beside_edits("fix: stop a hang (#2)")
    project.write()
    assert project.text.startswith(f"## [1.0.1] - 2031-04-03\n\n### Fixed\n\n{project.line('hang')}\n{OLD}")


def test_a_fresh_clone_knows_of_a_second_write(project):
    project.change("fix: close the pool (#1)")
    project.write()
    project.commit("Prepare 1.0.1")
    project.change("fix: stop a hang (#2)")
    project.change("fix: mend a leak (#3)")
    project.write()
    project.edit(project.line("leak"), "")
    project.commit("Prepare 1.0.1")
    project.change("fix: end a race (#4)")
    project.forget()
    project.write()
    assert "leak" not in project.text and project.line("hang") + project.line("race") in project.text


def test_the_name_follows_the_changes_until_a_person_chooses_it(project):
    project.change("fix: close the pool (#1)")
    project.write()
    project.edit("the pool", "every pool")
    project.commit("Prepare 1.0.1")
    project.change("feat: add a pager (#2)")
    project.write()
    assert project.text.startswith("## [1.1.0] - 2031-04-03\n\n### Added\n") and "1.0.1" not in project.text
    assert "[1.1.0]: https://example.com/compare/v1.0.0...v1.1.0\n" in project.text and project.line("every pool")
    project.write("--release", "v1.5.0")
    project.merge_beside_edits("feat!: drop the flag (#3)")
    project.write()
    assert project.text.startswith("## [1.5.0]") and project.line("flag") and project.text.count("\n## ") == 1


@pytest.mark.parametrize("number", [" (#2)", ""])
def test_a_revert_takes_its_entry_out_and_a_second_one_brings_it_back(project, number):
    project.change("fix: close the pool (#1)")
    project.change(f"feat: add a pager{number}")
    project.write("--release", "v1.1.0")
    project.commit("Prepare 1.1.0")
    project.git("revert", "--no-edit", "HEAD~1")
    assert "Took out" in project.write()
    assert project.text.startswith("## [1.1.0] - 2031-04-03\n\n### Fixed\n") and "pager" not in project.text
    project.git("revert", "--no-edit", "HEAD")
    project.write()
    assert project.line("pager")


def test_a_map_that_is_new_replaces_its_entry_once(project, tmp_path):
    project.change("fix: close the pool (#1)")
    project.change("fix: stop a hang (#2)")
    project.write()
    maps = tmp_path / "maps.yaml"
    maps.write_text("- {pr: 1, releasenote: {text: Pools close.}}\n- {pr: 2, releasenote: {do_not_publish: true}}\n")
    project.write("--maps", maps)
    assert "the pool" not in project.text and "hang" not in project.text
    project.edit("Pools close", "All pools close")
    project.write("--maps", maps)
    assert project.line("(#1)") == "- All pools close. (#1)\n"


def test_entries_that_came_under_unreleased_since_join_the_release(project):
    project.commit("Start", {".github/relnote.yml": "notes: {origins: [changelog]}"})
    project.change("Pool (#1)", files={"CHANGELOG.md": f"## Unreleased\n\n### Fixed\n\n- Closed the pool.\n\n{OLD}"})
    project.write()
    project.edit("the pool", "every pool")
    project.commit("Prepare 1.0.1")
    project.edit("## Unreleased\n", "## Unreleased\n\n### Fixed\n\n- Stopped a hang.\n")
    project.change("Hang (#2)")
    assert "hang" in relnote("changelog", folder=project.root).stdout
    project.write()
    release = "## [1.0.1] - 2031-04-03\n\n### Fixed\n\n- Closed every pool.\n- Stopped a hang.\n"
    assert project.text == f"## Unreleased\n\n{release}\n{OLD}"


def test_a_map_of_an_unreleased_line_does_not_stop_the_second_write(project, tmp_path):
    project.commit("Start", {".github/relnote.yml": "notes: {origins: [changelog]}"})
    project.change("Pool (#1)", files={"CHANGELOG.md": f"## Unreleased\n\n### Fixed\n\n- Closed the pool.\n\n{OLD}"})
    maps = "pr: 1\nwas: Closed the pool.\nreleasenote: {text: Pools close.}\n"
    project.commit("Prepare 1.0.1", {".github/relnote-maps.yaml": maps})
    project.write()
    project.commit("Prepare 1.0.1")
    project.edit("Pools close", "Nothing stays open")
    edited = project.text
    project.write()
    assert project.text == edited


def test_line_ends_stay_and_a_tagged_release_is_closed(project):
    project.change("fix: close the pool (#1)")
    project.write()
    project.edit("\n", "\r\n")
    project.merge_beside_edits("feat: add a pager (#2)")
    project.write()
    assert project.line("pager") and project.text.count("\n") == project.text.count("\r\n")
    project.git("tag", "v1.1.0")
    done = relnote("changelog", "--release", "v1.1.0", "--write", folder=project.root)
    assert done.returncode == 2 and "already there" in done.stderr


@pytest.fixture
def repo(github):
    repo = github.create_repo(files=CONFIG)
    repo.tag("v1.0.0")
    for title in ("fix: close the pool", "fix: stop a hang", "fix: mend a leak"):
        merge(repo, title)
    return repo


def merge(repo, title, body=""):
    repo.open_pull(body, title=title, contents={"main.py": title}).merge("squash")


@pytest.fixture
def publish(github, tmp_path):
    def run(*arguments):
        command = ("changelog", "--repo", "acme/widgets", "--publish", *arguments)
        done = relnote(*command, folder=tmp_path, **github.cli_environment())
        assert done.returncode == 0, done.stderr

    return run


@pytest.mark.parametrize("has_mark", [True, False])
def test_a_draft_keeps_its_edits(github, repo, publish, has_mark):
    """0.2.0 wrote no mark."""
    publish()
    [draft] = repo.releases
    heading, _, pool, _, _, _, mark = draft.body.splitlines()
    edited = f"# Hello\r\n\r\nThanks, all!\r\n\r\n{heading}\r\n\r\n- No more hangs.\r\n{pool}\r\n"
    draft.body, draft.name = edited + f"\r\n{mark}" * has_mark, "Spring"
    merge(repo, "fix: end a race")
    merge(repo, "feat: add a pager")
    publish()
    kept = [line for line in draft.body.splitlines() if line and "race" not in line and "pager" not in line]
    assert [line for line in kept[:-1] if line != "### Added"] == list(filter(None, edited.splitlines()))
    assert draft.body.count("race") == draft.body.count("pager") == 1
    assert (repo.releases, draft.name, draft.tag_name) == ([draft], "Spring", "v1.1.0" if has_mark else "v1.0.1")
    github.log.clear()
    publish()
    assert not github.log.writes
    merge(repo, 'Revert "fix: end a race"', "Reverts acme/widgets#4")
    publish()
    assert "race" not in draft.body and "No more hangs." in draft.body


def test_a_draft_that_nobody_edited_follows_the_notes_and_keeps_a_persons_tag(repo, publish):
    publish()
    [draft] = repo.releases
    draft.tag_name, repo.pulls[1].title = "v3.0.0", "fix: close every pool"
    publish()
    assert repo.releases == [draft] and draft.tag_name == "v3.0.0" and "every pool" in draft.body


def test_a_new_entry_joins_the_others_under_a_persons_title(repo, publish):
    publish()
    [draft] = repo.releases
    draft.body = "Hello.\n\n# v1.0.1\n\n" + draft.body
    merge(repo, "fix: end a race")
    publish()
    assert re.search(r"leak.*\n.*race", draft.body)


def test_a_draft_written_by_hand_is_added_to(repo, publish):
    draft = repo.release("v1.0.1", "At last, #3 is mended.", draft=True)
    publish()
    assert draft.body.startswith("At last, #3 is mended.\n") and draft.body.count("\n- ") == 2


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_are_kept_and_exactly_the_new_changes_are_added(project, seed):
    chance, numbers = random.Random(seed), count(1)
    cites, line_end = chance.choice([" (#{})", ""]), chance.choice(["\n", "\r\n"])
    project.edit("\n", line_end)
    project.commit("Prepare 1.0.0")
    for _ in range(3):
        new = [next(numbers) for _ in range(chance.randint(2, 4))]
        for number in new:
            project.merge_beside_edits(f"{chance.choice(['fix', 'feat'])}: handle `case{number}`{cites.format(number)}")
        before = project.text.splitlines(keepends=True)
        project.write("--release", "v1.1.0")
        lines = project.text.splitlines(keepends=True)
        added = [line for line in lines if line not in before]
        assert [line for line in lines if line[0] == "-" and line not in added] == [x for x in before if x[0] == "-"]
        assert set(before) <= set(lines) and all(line.endswith(line_end) for line in lines)
        assert sorted(int(re.search(r"case(\d+)", line)[1]) for line in added if line[0] == "-") == new
        for _ in range(chance.randint(1, 2)):
            places = [at for at, line in enumerate(lines) if line[0] == "-" and "colour" not in line]
            at, step = chance.choice(places), chance.choice(["reword", "move", "delete"][: len(places)])
            if step == "reword":
                lines[at] = f"- Other words, {chance.random()}.{line_end}"
            elif (line := lines.pop(at)) and step == "move":
                lines.insert(chance.choice(places[:-1]), line)
        project.edit(project.text, "".join(lines))
        if chance.random() < 0.6:
            project.commit("Prepare 1.1.0")
