import json

import pytest
from click.testing import CliRunner

from bot.cli.main import main

RANGE = ("--repo", "acme/widgets", "--from", "v1.0.0")


@pytest.fixture
def repo(github):
    repo = github.create_repo(files={".github/relnote.yml": "preset: kubernetes"})
    repo.tag("v1.0.0")
    repo.open_pull("```release-note\nadd a cache\n```", labels=["kind/feature", "sig/node"]).merge()
    repo.open_pull("No note here.").merge("squash")
    repo.tag("v1.1.0")
    return repo


@pytest.fixture
def run(github, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["changelog", *arguments], env=github.cli_environment())


def test_a_range_under_the_repositorys_config(github, repo, run):
    result = run(*RANGE, "--to", "v1.1.0")
    credit = f"([#1]({repo.pulls[1].url}), [@contributor]({github.web_url}/contributor))"
    assert (result.exit_code, github.log.writes) == (0, [])
    assert result.stdout.startswith("# v1.1.0\n")
    assert result.stdout.endswith(f"### Feature\n\n- add a cache {credit} [SIG Node]\n")
    assert "warning: #2: Left out." in result.stderr and "1 published, 0 none, 1 missing" in result.stderr


def test_fix_mends_authors_words_and_not_editors(repo, run, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/pr-2-map.yaml").write_text("pr: 2\nreleasenote:\n  text: keep it so\n")
    notes = json.loads(run(*RANGE, "--fix", "--maps", "maps", "--form", "krel-json").stdout)
    assert [note["text"] for note in notes.values()] == ["Added a cache.", "keep it so"]
    assert notes["1"]["commit"] == repo.pulls[1].merge_commit_sha


def test_json_gives_the_same_changelog_as_its_range(repo, run, tmp_path):
    (tmp_path / "notes-v1.1.0.json").write_text(run(*RANGE, "--form", "krel-json").stdout)
    direct = run(*RANGE, "--to", "v1.1.0").stdout.replace("## Changelog since v1.0.0\n\n", "")
    assert run("--from-json", "notes-v1.1.0.json", "--preset", "kubernetes").stdout == direct


def test_withheld_notes_stay_out_and_tickets_get_their_tracker(run, tmp_path):
    notes = {"1": {"text": "WID-3 Crash", "kinds": None}, "2": {"text": "Secret", "do_not_publish": True}}
    (tmp_path / "notes.json").write_text("\ufeff" + json.dumps(notes))
    result = run("--from-json", "notes.json", "--form", "kotlin", "--tracker-url", "https://tracker.example/issue")
    assert result.stdout.endswith("#### Fixes\n\n- [`WID-3`](https://tracker.example/issue/WID-3) Crash\n")


def test_a_note_in_json_that_ends_in_its_own_number_has_it_once(run, tmp_path):
    (tmp_path / "notes.json").write_text('{"41": {"text": "Added a pager. (#41)"}}')
    assert run("--from-json", "notes.json").stdout.count("#41") == 1


def test_an_empty_note_in_json_is_left_out_with_a_warning(run, tmp_path):
    (tmp_path / "notes.json").write_text('{"4": {"text": " "}}')
    result = run("--from-json", "notes.json")
    assert "No release notes were found." in result.stdout and "#4: Left out" in result.stderr


def test_a_stray_map_and_a_garbled_kind_get_a_warning(run, tmp_path):
    (tmp_path / "notes.json").write_text('{"4": {"text": "Added it.", "kinds": ["feture"]}, "5": {"text": "Did it."}}')
    (tmp_path / "map.yaml").write_text("pr: 44\nreleasenote: {text: Added that.}")
    assert run("--from-json", "notes.json", "--maps", "map.yaml", "--preset", "kubernetes").stderr.splitlines() == [
        "warning: #44: Not in this release, so the map is not used.",
        'warning: #4: Under Uncategorized: no section has the kind "feture". Did you mean "feature"?',
        "2 pull requests: 2 published, 0 none, 0 missing, 0 reverted, 0 duplicate, 0 exempt.",
    ]


def test_json_is_accounted_for_like_a_range(run, tmp_path):
    texts = ["Did it.", "Did it.", "NONE", "", "Mapped away.", "Withheld.", "Brought back.", "NONE"]
    notes = {number: {"text": text, "do_not_publish": number in (6, 7)} for number, text in enumerate(texts, 1)}
    notes[3]["is_mapped"] = notes[8]["is_mapped"] = True
    maps = {5: {"text": "NONE"}, 6: {"text": "In vain."}, 7: {"do_not_publish": False}, 8: {"text": "Supplied."}}
    (tmp_path / "notes.json").write_text(json.dumps(notes))
    (tmp_path / "map.yaml").write_text(json.dumps([{"pr": pr, "releasenote": maps[pr]} for pr in maps]))
    result = run("--from-json", "notes.json", "--maps", "map.yaml")
    published = {line for line in result.stdout.splitlines() if line.startswith("- ")}
    assert published == {"- Did it. (#1)", "- Did it. (#2)", "- Brought back. (#7)", "- Supplied. (#8)"}
    assert "4 published, 3 none, 1 missing" in result.stderr and "#6: The map has no effect." in result.stderr
    assert run("--from-json", "notes.json", "--strict").exit_code == 2


def test_write_keeps_the_file_and_refuses_a_second_time(github, repo, run, tmp_path):
    path, old = tmp_path / "CHANGELOG.md", b"# v1.0.0\r\n\r\n- Old.  "
    path.write_bytes(old)
    assert run(*RANGE, "--to", "v1.1.0", "--write", path.name).stdout == ""
    written = path.read_bytes()
    assert written.startswith(b"# v1.1.0\r\n") and written.endswith(old)
    again = run(*RANGE, "--to", "v1.1.0", "--write", path.name)
    assert (again.exit_code, path.read_bytes()) == (2, written)


def test_a_failed_fetch_writes_nothing(github, repo, run, tmp_path):
    github.faults.fail("GET */pulls", 403, message="No access")
    result = run(*RANGE, "--to", "v1.1.0", "--write", "CHANGELOG.md", "--publish")
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir()), repo.releases) == (2, "", [], [])


def test_publish_creates_then_updates_a_draft_of_a_renamed_repository(github, repo, run):
    repo.rename("gadgets")
    arguments = (*RANGE, "--to", "main", "--release", "v1.2.0", "--publish")
    assert "/releases/" in run(*arguments).stdout
    repo.open_pull("```release-note\nFixed a leak.\n```").merge()
    run(*arguments)
    [release] = repo.releases
    assert (release.tag_name, release.draft, release.target_commitish) == ("v1.2.0", True, repo.branches["main"].sha)
    assert "add a cache" in release.body and "Fixed a leak." in release.body


def test_a_published_release_is_never_touched(github, repo, run):
    repo.release("v1.1.0", "Out already")
    result = run(*RANGE, "--to", "v1.1.0", "--publish")
    assert (result.exit_code, github.log.writes) == (2, [])
    assert "already published" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "give --repo"),
        (("--repo", "widgets", "--from", "v1"), "OWNER/REPO"),
        (("--repo", "acme/absent", "--from", "v1"), "404"),
        (("--repo", "acme/widgets", "--from", "v0"), 'no tag, branch or commit "v0"'),
        (("--repo", "acme/widgets", "--from", "../x"), "as Git allows"),
        (("--repo", "acme/widgets", "--from", "v1.1.0", "--to", "v1.0.0"), "Swap"),
        ((*RANGE, "--to", "v9"), 'no tag, branch or commit "v9"'),
        ((*RANGE[:3], "main", "--publish"), "Name it with --release"),
        ((*RANGE, "--to", "v1.1.0", "--form", "krel-json", "--publish"), "Markdown form"),
        ((*RANGE, "--maps", "x" * 300), "too long"),
        ((*RANGE, "--to", "v1.1.0", "--write", "x" * 300), "too long"),
        (("--from-json", "absent.json"), "No such file"),
    ],
)
def test_a_mistake_gets_one_line(repo, run, arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [("{\n,", "notes.json:2: not valid JSON"), ("[1]", "not krel's JSON"), ('{"5": {"text": 1}}', 'the note "5"')],
)
def test_bad_json_is_refused(run, tmp_path, text, message):
    (tmp_path / "notes.json").write_text(text)
    result = run("--from-json", "notes.json")
    assert result.exit_code == 2 and message in result.stderr


def test_nothing_is_published_when_every_note_is_missing(github, repo, run, tmp_path):
    repo.open_pull("No note here either.").merge()
    result = run(*RANGE[:3], "v1.1.0", "--release", "v1.2.0", "--publish", "--write", "CHANGELOG.md")
    assert (result.exit_code, github.log.writes, list(tmp_path.iterdir())) == (2, [], [])
    assert "1 note is missing" in result.stderr


def test_a_fix_that_shipped_in_a_patch_release_is_left_out(repo, run):
    repo.branch("release-1.1")
    repo.open_pull("```release-note\nFixed a crash.\n```").merge("squash")
    repo.open_pull("```release-note\nAdded a pager.\n```").merge("squash")
    repo.open_pull("Backport of #3", base="release-1.1").merge("squash")
    repo.tag("v1.1.1", "release-1.1")
    page = run(*RANGE[:3], "v1.1.1").stdout
    assert "Added a pager." in page and "Fixed a crash." not in page


@pytest.mark.parametrize("tag", ["@acme/core@2.1.0", "r42", "core/v2.1.0"])
def test_an_odd_tag_names_the_release(repo, run, tag):
    repo.tag(tag)
    assert run(*RANGE, "--to", tag).stdout.startswith(f"# {tag}\n")


def test_an_at_word_of_the_json_mentions_nobody_once_published(repo, run, tmp_path):
    (tmp_path / "notes.json").write_text('{"4": {"text": "Read @Singleton, `@a` and me@example.com."}}')
    assert "Read `@Singleton`, `@a` and me@example.com." in run("--from-json", "notes.json").stdout
    assert "Read @Singleton," in json.loads(run("--from-json", "notes.json", "--form", "krel-json").stdout)["4"]["text"]
    run("--from-json", "notes.json", *RANGE[:2], "--release", "v2.0.0", "--publish")
    assert "Read `@Singleton`, `@a` and me@example.com." in repo.releases[0].body


def test_note_files_are_published_as_the_range_leaves_them(github, run):
    repo = github.create_repo(files={".github/relnote.yml": "notes: {origins: [files], folders: [news]}"})
    repo.tag("v1.0.0")
    repo.open_pull("", contents={"news/1.md": "Added a pagr.\n"}).merge()
    repo.open_pull("", contents={"news/2.md": "Added a knob.\n"}).merge()
    repo.open_pull("", contents={"news/1.md": "Added a pager.\n", "news/2.md": None}).merge()
    printed = run(*RANGE).stdout
    assert printed.count("\n- ") == 1 and "- Added a pager. ([#1]" in printed


def test_a_credit_in_a_note_of_the_json_stays_prose_and_mentions_nobody(run, tmp_path):
    (tmp_path / "notes.json").write_text('{"4": {"text": "Read @Singleton. (#2, @contributor)"}}')
    assert "Read `@Singleton`. (#2, @\u200acontributor)" in run("--from-json", "notes.json").stdout


@pytest.mark.parametrize("body", [b"null", b"[1]", b'[{"number": "x"}]', b'{"owner": 1, "commits": [{}]}'])
@pytest.mark.parametrize("path", ["widgets", "commits/*", "compare/*", "pulls", "releases"])
def test_a_reply_of_the_wrong_shape_gets_one_line(github, repo, run, path, body):
    github.faults.fail(f"GET */{path}", 200, body=body)
    result = run(*RANGE, "--to", "v1.1.0", "--publish")
    assert result.exit_code == 2 and "Check GITHUB_API_URL" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("name", "mark", "command"),
    [
        ("NEWS.rst", ".. towncrier release notes start", "towncrier build"),
        ("NEWS.rst", ".. towncrier-draft-entries:: Next", "towncrier build"),
        ("NEWS.rst", ".. release-notes::", "reno report"),
        ("NEWS.md", "<!-- scriv-insert-here -->", "scriv collect"),
    ],
)
def test_a_page_with_a_tools_mark_is_left_to_that_tool(run, tmp_path, name, mark, command):
    text = f"{mark}\n\n1.0\n===\n\n- Added it.\n"
    (tmp_path / name).write_text(text)
    (tmp_path / "notes.json").write_text(json.dumps({"1": {"text": "Fixed it."}}))
    result = run("--from-json", "notes.json", "--release", "1.1", "--write", name)
    assert (result.exit_code, (tmp_path / name).read_text()) == (2, text)
    assert command in result.stderr
