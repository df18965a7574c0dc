import os
import pty
import subprocess

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from bot.model.pull import Pull
from bot.notes.reading import read_notes
from bot.notes.writing import Wording, with_notes
from bot.review.verdict import review
from bot.rules.catalog import load_config
from bot.rules.context import Context
from tests.clones import Clone
from tests.harness import RELNOTE, isolated_environment

TEMPLATE = ".github/pull_request_template.md"
BLOCK = "## Release note\n\n```release-note\n\n```\n"
THINGS = ["uploads", "exports", "searches", "logins", "backups", "imports"]


def changelog(*patterns):
    return "# Changelog\n\n## v1.0.0\n\n" + "".join(f"- {it.format(thing)}\n" for it in patterns for thing in THINGS)


@pytest.fixture
def init(tmp_path):
    def run(files, *arguments):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        result = CliRunner().invoke(main, ["init", str(tmp_path), *arguments], catch_exceptions=False)
        return " ".join(result.output.split()), load_config((tmp_path / ".github/relnote.yml").read_text())

    return run


@pytest.mark.parametrize(
    ("template", "preset", "marker"),
    [
        (BLOCK, "default", "release-note"),
        ("\ufeff" + BLOCK.replace("\n", "\r\n"), "default", "release-note"),
        ("<!-- Pick one:\n/kind bug\n-->\n\n" + BLOCK, "kubernetes", "release-note"),
        ("```release-notes\nTBD\n```", "default", "release-notes"),
        ("<!-- Start with [FEATURE] or [BUGFIX]. -->\n```release-notes\n\n```", "prometheus", "release-notes"),
        ("```release-note:TYPE\n\n```", "terraform", "release-note:{type}"),
        ("```feature user\n\n```", "gardener", "{type} {audience}"),
        ("```markdown changelog\n\n```", "moby", "markdown changelog"),
        ("### Release notes\n\nNotes: <!-- one line -->", "electron", "Notes:"),
        ("Thank you for improving TiDB.\n\n```release-note\nNone\n```", "tidb", "release-note"),
        ("```release-note\nNone\n```", "default", "release-note"),
        ("```changelog\n\n```", "default", "changelog"),
        ("Why?\n\nRelease note: <!-- or None -->", "default", "Release note:"),
        ("Why?\n\n**Release note:** <!-- one line -->", "default", "Release note:"),
    ],
)
def test_the_config_reads_a_note_written_into_the_template(init, template, preset, marker):
    said, config = init({TEMPLATE: template})
    assert (config.preset, config.dialect.markers[0]) == (preset, marker) and "no place for a note" not in said
    body = with_notes(read_notes(template, config.dialect), [Wording("[FEATURE] Added a retry limit.")])
    verdict = review(Context(Pull(body), config))
    assert verdict.status == "note" and not verdict.failed


@pytest.mark.parametrize(
    "template",
    [
        "- [ ] I updated the changelog\n",
        "Notes: for the reviewer\n",
        f"<!--\n{BLOCK}-->\n",
        "```docs\n\n```\n",
        "**Changelog**:\n",
        "",
    ],
)
def test_a_template_with_no_note_is_told_so_and_not_touched(init, tmp_path, template):
    said, config = init({TEMPLATE: template})
    assert "The template has no place for a note" in said and "```release-note" in said
    assert config.preset == "default" and (tmp_path / TEMPLATE).read_text() == template


@pytest.mark.parametrize(
    "path", ["PULL_REQUEST_TEMPLATE.md", "docs/Pull_Request_Template.txt", TEMPLATE[:-3] + "/a.md"]
)
def test_templates_are_found_where_github_looks(init, path):
    assert init({path: BLOCK, "OWNERS": "approvers: []"})[1].preset == "kubernetes"


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        (["Fixed slow {}."], ["Tense: past the default, since there is no record"]),
        (["fix slow {}"], ["Tense: free 6 of your last 6 notes that open with a verb are imperative, which is too"]),
        (["fix slow {}", "add a limit to {}"], ["Tense: imperative 12 of", "letter: lower 12 of", "stop: forbid 12"]),
        (["Fixed slow {}.", "add a limit to {}"], ["Tense: free", "letter: free"]),
        (["feat: add a limit to {}", "fix(api): speed up {}"], ["start with a commit type"]),
        (
            ["server: Added a limit to {}.", "cli: Fixed slow {}."],
            ["Component: require", "notes start with a component"],
        ),
        (["server: Added a limit to {}.", "Fixed slow {}."], ["Component: free"]),
        (
            ["**api:** add a limit to {} ([0a1b2c3](https://example.com/commit/0a1b2c3))", "**cli**: speed up {}"],
            ["Tense: imperative", "Full stop: forbid"],
        ),
    ],
)
def test_the_style_is_shown_and_not_written(init, patterns, expected):
    said, config = init({TEMPLATE: BLOCK, "CHANGELOG.md": changelog(*patterns)})
    assert [it for it in expected if it not in said] == []
    assert not config.style.model_fields_set and not config.rules and config.history.paths is None


def test_a_presets_style_is_not_imposed_on_a_project_that_writes_otherwise(init):
    template = "/kind bug\n\n" + BLOCK
    config = init({TEMPLATE: template, "CHANGELOG.md": changelog("Fix slow {}.", "Add a limit to {}.")})[1]
    assert config.preset == "kubernetes" and config.labels.note == "release-note"
    assert (config.style.tense, config.style.capital, config.style.versions) == ("learn", "upper", "free")


def test_a_support_schedule_teaches_nothing(init):
    schedule = "".join(f"## 1.{it}\n\n- **Released**: 2026-01-30\n- **End of Life**: 2027-01-30\n\n" for it in range(9))
    said, config = init({TEMPLATE: BLOCK, "releases.md": schedule})
    assert "End of Life" not in said and not config.style.prefixes


def test_it_ends_by_writing_the_last_release_again(init, tmp_path):
    clone = Clone(tmp_path)
    first = "## 1.0.0\n\n### Added\n\n- Add a pager (#1)\n\n### Fixed\n\n- Fix slow uploads (#2)\n"
    clone.commit("Start", {"CHANGELOG.md": first})
    clone.git("tag", "v1.0.0")
    for number, title in enumerate(["feat: add a theme", "fix: fix slow exports", "feat: add a hidden game"], 3):
        clone.commit(f"{title} (#{number})", {f"src/{number}.js": "x\n"})
    second = "## 1.1.0\n\n### Added\n\n- Add a theme (#3)\n- Make exports quick (#4)\n- Support Windows\n\n"
    clone.commit("Release 1.1.0", {"CHANGELOG.md": second + first})
    clone.git("tag", "v1.1.0")
    said = init({})[0]
    assert "1.1.0 again: 2 of 3 entries found, 1 that you left out, 1 in the right section." in said
    assert "Not found: Support Windows" in said and "a hidden game" in said


def test_the_comparison_is_with_the_changelog_that_the_config_names(init, tmp_path):
    clone = Clone(tmp_path)
    first = "## 1.0.0\n\n- Add a pager (#1)\n"
    clone.commit("Start", {"STORY.md": first, ".github/relnote.yml": "changelog: {path: STORY.md}"})
    clone.git("tag", "v1.0.0")
    clone.commit("feat: add a theme (#2)", {"src/2.js": "x\n"})
    clone.commit("Release 1.1.0", {"STORY.md": f"## 1.1.0\n\n- Add a theme (#2)\n\n{first}"})
    clone.git("tag", "v1.1.0")
    assert "1.1.0 again: 1 of 1 entries found, 0 that you left out." in init({})[0]


def test_it_says_when_there_is_no_release_to_compare(init):
    assert "so none is compared" in init({TEMPLATE: BLOCK})[0]


def test_the_templates_advice_on_tense_wins(init):
    template = BLOCK.replace("\n\n", "\n\n<!-- Use the imperative. -->\n", 1)
    assert init({TEMPLATE: template, "CHANGELOG.md": changelog("Fixed slow {}.")})[1].style.tense == "imperative"


@pytest.mark.parametrize(
    "advice", ["Do not use the imperative; use the past tense.", "- [ ] Commit subjects are in the imperative"]
)
def test_advice_that_does_not_ask_for_a_tense_of_notes_is_not_followed(init, advice):
    assert init({TEMPLATE: f"Release notes\n{advice}\n\n{BLOCK}"})[1].style.tense == "past"


def test_an_owners_file_that_is_not_prows_brings_no_labels(init):
    assert init({TEMPLATE: BLOCK, "OWNERS": "ada@example.com\n"})[1].preset == "default"


def test_a_changelog_that_cannot_be_read_is_explained_and_passed_over(init):
    said, config = init({"CHANGELOG.md": b"\xff\xfe", "NEWS.md": changelog("Fixed slow {}.")})
    assert "CHANGELOG.md:1: not UTF-8" in said and config.changelog.path == "NEWS.md"


def test_an_existing_config_stays_and_decides_the_block(init):
    said, config = init({".github/relnote.yml": "preset: moby\n", TEMPLATE: BLOCK})
    assert config.preset == "moby" and "left as it is" in said and "```markdown changelog" in said


@pytest.mark.parametrize("before", [None, "\ufeffWhy?\r\n", "Why?"])
def test_the_block_is_added_once_after_what_is_there(init, tmp_path, before):
    for files in ({TEMPLATE: before} if before else {}, {}):
        config = init(files, "--add-block")[1]
    after = (tmp_path / TEMPLATE).read_bytes().decode()
    assert after.startswith(before or "#### Release note") and len(read_notes(after, config.dialect).blocks) == 1
    assert after.count("\r\n") == (after.count("\n") if "\r" in (before or "") else 0)


def test_a_block_that_would_not_show_is_not_added(init, tmp_path):
    init({TEMPLATE: "~~~\nWhy?\n"})
    assert "ends inside a code block" in init({}, "--add-block")[0]
    assert (tmp_path / TEMPLATE).read_text() == "~~~\nWhy?\n"


@pytest.mark.parametrize("after", ["", "## Tests\r\n"])
def test_the_block_goes_into_the_templates_own_section(init, tmp_path, after):
    before = "## Why\r\n\r\n## Release notes\r\n<!-- Be brief. -->\r\n"
    said = init({TEMPLATE: before + after}, "--add-block")[0]
    text = (tmp_path / TEMPLATE).read_bytes().decode()
    assert "text under a heading is not read" in said and "####" not in text
    assert text.startswith(before) and text.endswith("```release-note\r\n\r\n```\r\n" + (after and f"\r\n{after}"))


def test_each_template_that_lacks_a_block_is_offered_the_others(init):
    said = init({TEMPLATE: "Why?\n", TEMPLATE[:-3] + "/feature.md": "```markdown changelog\n\n```"})[0]
    assert f"{TEMPLATE} has no place for a note, and a pull request without a `markdown changelog` block" in said


def test_a_malformed_block_is_pointed_out(init):
    assert "has a malformed block" in init({TEMPLATE: "``release-note\nNONE\n``\n"})[0]
    assert "has a malformed block" not in init({TEMPLATE: BLOCK})[0]


def test_sample_text_that_would_pass_as_a_note_is_pointed_out(init):
    assert "sample text" in init({TEMPLATE: "Release Notes:\n\n- Added or fixed something\n"})[0]


def test_a_folder_that_cannot_be_searched(tmp_path, monkeypatch):
    def refuse(root):
        raise PermissionError(13, "Permission denied", "docs/CHANGELOG.md")

    monkeypatch.setattr("bot.cli.init.find_templates", refuse)
    result = CliRunner().invoke(main, ["init", str(tmp_path)])
    assert result.exit_code == 2 and "docs/CHANGELOG.md: Permission denied." in result.output


def test_a_folder_below_the_top_of_the_checkout_is_pointed_out(init, tmp_path):
    assert "Only the config at the top" not in init({".git/HEAD": "", "src/main.c": ""})[0]
    assert f"and that is {tmp_path}." in CliRunner().invoke(main, ["init", str(tmp_path / "src")]).output


@pytest.mark.parametrize("answer", ["y", "n"])
def test_at_a_terminal_it_asks(tmp_path, answer):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    environment = isolated_environment(tmp_path)
    subprocess.run([*RELNOTE, "init"], cwd=tmp_path, env=environment, stdin=terminal, stdout=terminal, check=True)
    assert (tmp_path / TEMPLATE).exists() == (answer == "y")
    for end in (keyboard, terminal):
        os.close(end)


@pytest.mark.parametrize(("above", "has_labels"), [("/kind bug\n\n", True), ("", False)])
def test_it_names_the_labels_that_the_config_needs(init, above, has_labels):
    said, _ = init({TEMPLATE: above + BLOCK})
    assert ("needs these labels" in said) == ("do-not-merge/release-note-label-needed" in said) == has_labels


def test_the_changelog_is_found_beside_a_file_for_each_release(init):
    releases = {
        f".changes/v1.{minor}.0.md": f"## v1.{minor}.0 on 2030-01-01\n\n* Add it (#{minor})\n" for minor in (2, 1)
    }
    _, config = init({"CHANGELOG.md": "\n".join(releases.values()), **releases})
    assert (config.changelog.path, config.changelog.heading) == ("CHANGELOG.md", "## v{version} on {date}")
