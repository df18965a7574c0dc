import json
from dataclasses import replace

import pytest

from bot.origins.maps import Override
from bot.release.request import ReleaseRequest
from bot.service.release import prepare_release
from tests.clones import Clone
from tests.terminal import relnote

CONFIG = ".github/relnote.yml"
PRINT = ("changelog", "--from", "v1.0.0", "--release", "v1.1.0")
CHANGESETS = {CONFIG: "preset: changesets", "package.json": '{"name": "widget", "version": "1.0.0"}'}


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "widgets")


def start(clone, files):
    clone.commit("Start", {"main.py": "", **files})
    clone.git("tag", "v1.0.0")
    return lambda *arguments: relnote(*arguments, folder=clone.root)


def outcomes(run):
    return {
        row["number"]: row["outcome"]
        for row in json.loads(run("audit", *PRINT[1:3], "--format", "json").stdout)["pulls"]
    }


def test_conventional_commits_keep_their_marks_and_footers(clone):
    run = start(clone, {})
    clone.commit("feat(core): accept a list\n\nBREAKING CHANGE: Spread it, @all.\nFixes #2", {"main.py": "1"})
    clone.commit("test(core)!: drop the old fixtures (#4)", {"tests/test_main.py": "1"})
    clone.commit("release: @acme/adapter@0.5.2 (#5)", {"main.py": "2"})
    result = run(*PRINT, "--titles", "--strict")
    assert result.stdout.endswith(
        "### Action required\n\n- core: accept a list (#2)\n\n  Spread it, `@all`.\n"
        "- core: drop the old fixtures (#4)\n"
    )


def test_a_mark_inside_a_merged_branch_counts(clone):
    run = start(clone, {})
    clone.git("checkout", "-qb", "topic")
    clone.commit("feat: take a list\n\nBREAKING CHANGE: Spread it.", {"main.py": "1"})
    clone.commit("fix: a slip", {"main.py": "2"})
    clone.git("checkout", "-q", "main")
    clone.commit("Add a pager (#2)", {"pager.py": ""})
    clone.git("merge", "-q", "--no-ff", "topic", "-m", "Merge pull request #3 from dev/topic\n\nTake a list")
    page = run(*PRINT, "--titles").stdout
    assert page.endswith(
        "### Action required\n\n- Take a list (#3)\n\n  Spread it.\n\n### Added\n\n- Add a pager (#2)\n"
    )


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("form: kubernetes", "before you upgrade)\n\n- Took a list. (#3)"),
        ("form: kotlin", "#### Action required\n\n- `#3` Took a list."),
        ("section: '', entry: '* {text}'", "* **Breaking:** Took a list."),
        (
            "section: '', entry: '* [{section}] {text}', sections: {CHANGE: [change]}",
            "* [CHANGE] **Breaking:** Took a list.",
        ),
        ("section: '### {section}', sections: {Changed: [change]}", "### Changed\n\n- **Breaking:** Took a list. (#3)"),
        ("section: '### {section}', sections: {Breaking: [breaking]}", "### Breaking\n\n- Took a list. (#3)"),
        ("section: '### {section}', sections: {New: ['*']}", "### Action required\n\n- Took a list. (#3)"),
    ],
)
def test_every_form_marks_a_breaking_change_once(clone, form, shown):
    run = start(clone, {CONFIG: f"changelog: {{{form}}}"})
    clone.commit("feat!: lists (#3)\n\n```release-note\nTook a list.\n```\n\nBREAKING CHANGE: Spread it.")
    assert run(*PRINT).stdout.endswith(f"{shown}\n\n  Spread it.\n")


def test_a_breaking_change_that_joins_a_flat_unreleased_list_is_marked(clone):
    run = start(clone, {CONFIG: "", "CHANGELOG.md": "## Unreleased\n\n- Added it. (#2)\n\n## 1.0.0\n\n- Old. (#1)\n"})
    clone.commit("feat!: lists (#3)\n\n```release-note\nTook a list.\n```")
    assert "- Added it. (#2)\n- **Breaking:** Took a list. (#3)\n" in run(*PRINT).stdout


def test_a_correction_keeps_the_explanation_unless_it_has_paragraphs(clone):
    run = start(clone, {})
    clone.commit("feat: take a list (#3)\n\nBREAKING CHANGE: Spread it.", {"main.py": "1"})
    for text, details in [("Took a list.", "Spread it."), ("Took a list.\n\nUnpack it.", "Unpack it.")]:
        (clone.root / "map.yaml").write_text(json.dumps({"pr": 3, "releasenote": {"text": text}}))
        note = json.loads(run(*PRINT, "--titles", "--maps", "map.yaml", "--form", "krel-json").stdout)["3"]
        assert (note["text"], note["action_required"]) == (f"Took a list.\n\n{details}", True)


def test_the_preview_of_chloggen_loses_no_field_and_is_not_written(clone):
    settings = "change_logs:\n  user: CHANGELOG.md\n  api: CHANGELOG-API.md\ndefault_change_logs: [user]\n"
    run = start(clone, {CONFIG: "preset: chloggen", ".chloggen/config.yaml": settings})
    removed = "change_type: breaking\nnote: Removed `topic`.\nissues: [7]\ncomponent: "
    clone.commit("A (#11)", {".chloggen/a.yaml": f"{removed}kafka\nsubtext: |\n  Use `logs.topic`.\n"})
    clone.commit("B (#12)", {".chloggen/b.yaml": f"{removed}pulsar\nchange_logs: [api]\n"})
    assert run(*PRINT, "--fix").stdout.endswith(
        "### Action required\n\n- kafka: Removed `topic`. (#11, #7)\n\n  Use `logs.topic`.\n"
        "- pulsar: Removed `topic`. (#12, #7) [for api]\n"
    )
    refused = run(*PRINT, "--write")
    assert refused.returncode == 2 and "chloggen update" in refused.stderr
    assert not (clone.root / "CHANGELOG.md").exists()


def test_a_changeset_is_credited_as_it_says(clone):
    run = start(clone, CHANGESETS)
    clone.git("remote", "add", "origin", "https://github.example/acme/widgets.git")
    clone.commit(
        "Late (#6)", {".changeset/a.md": '---\n"widget": minor\n---\n\npr: #5\nauthor: @dev\n\nAdded a pager.\n'}
    )
    credit = "([#5](https://github.example/acme/widgets/pull/5), [@dev](https://github.example/dev))"
    assert run(*PRINT).stdout.endswith(f"- Added a pager. {credit} [minor bump of `widget`]\n")


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (None, {12: "published", 13: "none"}),
        (('Revert "Fix a crash" (#14)', {"a.go": None}), {12: "reverted", 13: "none", 14: "reverted"}),
        (("Revert #13 (#14)", {".changelog/12.txt": None}), {12: "missing", 13: "reverted", 14: "reverted"}),
        (("Drop a note (#14)", {".changelog/12.txt": None}), {12: "missing", 13: "reverted", 14: "none"}),
    ],
)
def test_a_note_that_is_added_later_goes_with_the_change_that_it_names(clone, later, expected):
    run = start(clone, {CONFIG: "preset: go-changelog"})
    clone.commit("Fix a crash (#12)", {"a.go": "package a\n"})
    clone.commit("Add the note (#13)", {".changelog/12.txt": "```release-note:bug\nFixed a crash on exit.\n```\n"})
    if later:
        clone.commit(*later)
    assert outcomes(run) == expected
    assert ("Fixed a crash on exit. (#12)" in run(*PRINT).stdout) == (later is None)
    assert run("audit", *PRINT[1:3]).returncode == (expected[12] == "missing")


def test_a_hidden_note_is_not_published(clone):
    run = start(clone, {"towncrier.toml": '[tool.towncrier]\ndirectory = "news"\n'})
    clone.commit("Tidy (#3)", {"news/3.misc.md": "Tidied the tests.\n"})
    assert outcomes(run) == {3: "none"} and "Tidied" not in run(*PRINT).stdout


@pytest.mark.parametrize(
    "content", ["Fixed it.\n".encode("utf-16"), b"Fixed the caf\xe9.\n", b"---\nkind: x\n---\nA.\n", None]
)
def test_a_file_that_was_not_understood_is_named_and_never_published(clone, content):
    run = start(clone, {CONFIG: "notes: {origins: [files], folders: [news]}", "news/0.md": "Old.\n"})
    path = clone.root / "news/3.md"
    path.write_bytes(content) if content else path.symlink_to("../main.py")
    clone.commit("Both (#3)", {"news/pager.md": "Added a pager.\n"})
    result = run(*PRINT)
    assert result.stdout.endswith("\n\n### Added\n\n- Added a pager. (#3)\n") and result.stdout.count("\n- ") == 1
    assert "#3: news/3.md is left out." in result.stderr and run(*PRINT, "--strict").returncode == 2


def test_the_service_prints_nothing_and_takes_a_correction_without_reading_again(clone, monkeypatch, capsys):
    start(clone, {CONFIG: ""})
    clone.commit("Pager (#3)\n\n```release-note\nAdded a pager.\n```")
    clone.commit("Say nothing (#4)", {"main.py": "1"})
    monkeypatch.chdir(clone.root)
    release = prepare_release(ReleaseRequest(start="v1.0.0"), print)
    clone.root.joinpath(".git").rename(clone.root / "gone")
    edited = replace(release, maps={4: [Override(text="Fixed a hang.")]})
    assert (list(release.form.groups(release.entries)), release.gap) == (["Added"], "1 note is missing")
    assert (list(edited.form.groups(edited.entries)), edited.gap, edited.counts["published"]) == (
        ["Added", "Fixed"],
        "",
        2,
    )
    assert capsys.readouterr() == ("", "")


def test_a_tools_own_spelling_of_a_kind_finds_its_section(clone):
    run = start(clone, {CONFIG: "preset: chloggen"})
    note = "change_type: bug_fix\ncomponent: api\nnote: No crash on exit.\nissues: [3]\n"
    clone.commit("Exit (#3)", {".chloggen/exit.yaml": note})
    assert "### Fixed\n\n- api: No crash on exit." in run(*PRINT).stdout
