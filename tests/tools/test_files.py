"""What each tool's files say, what it would refuse, and what a fix or a draft may do to them."""

import random
from dataclasses import replace
from unittest.mock import Mock, call

import pytest

from bot.model.origin import Markup
from bot.model.pull import ChangedFile, Pull
from bot.model.text import fingerprint
from bot.model.verdict import Status
from bot.notes.note import Component, Note
from bot.review.verdict import review
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.tools.catalog import detect_tools, with_project_settings
from bot.tools.fragments import read_fragment
from bot.tools.project import Root
from tests.cases import NOTE, ROUGH, added, block, rules_in
from tests.clones import Clone
from tests.notes.projects import (
    CHANGIE,
    PROJECTS,
    PYPROJECT,
    Files,
    changeset,
    chloggen,
    config_of,
    drafted_for,
    pull_to,
)
from tests.terminal import relnote
from tests.tools.samples import GENERATORS

CHANGESET, CHLOGGEN, CHANGIE_FILE = ".changeset/a.md", ".chloggen/a.yaml", ".changes/unreleased/a.yaml"
RENO, GO = "releasenotes/notes/a-0123456789abcdef.yaml", ".changelog/12.txt"
PLAIN = "changelogs/unreleased/12-sam-small.md"
UI = ChangedFile("packages/ui/src/table.js")
SETTINGS = {
    "changesets": {".changeset/config.json": '{"ignore": ["@acme/u*"]}'},
    "chloggen": {".chloggen/config.yaml": "change_logs: {user: A.md, api: B.md}\ndefault_change_logs: [user]"},
    "towncrier": {"pyproject.toml": PYPROJECT + "issue_pattern = '\\d+'\norphan_prefix = '_'", "news/7.bugfix": NOTE},
    "reno": {"releasenotes/notes/old-aaaaaaaaaaaaaaaa.yaml": f"fixes: {NOTE}"},
}


def context_with(project, *files):
    return Context(Pull(number=12, files=files), config_of(project, files=SETTINGS.get(project)))


@pytest.mark.parametrize(
    ("project", "path", "text", "notes"),
    [
        (
            "changesets",
            CHANGESET,
            changeset(f"pr: #5\ncommit: abc123\n\n{NOTE}\n\nauthor: @sam\n\nMore.", "a: patch\nb: major"),
            [
                Note(NOTE, "major", details="More.", is_breaking=True, pulls=(5,), commit="abc123", authors=("sam",),
                     components=(Component("a", "patch"), Component("b", "major"))),
            ],
        ),
        (
            "chloggen",
            CHLOGGEN,
            chloggen(NOTE, "breaking", "kafka", "[7, 8]") + "subtext: |\n  Use this.\nchange_logs: [api]",
            [
                Note(NOTE, "breaking", details="Use this.", is_breaking=True, components=(Component("kafka"),),
                     audiences=("api",), issues=(7, 8)),
            ],
        ),
        (
            "changie",
            CHANGIE_FILE,
            f"kind: Changed\ncomponent: cli\nbody: {NOTE}\ncustom: {{Issue: 7 8, PR: '9', Author: sam, Risk: low}}",
            [
                Note(NOTE, "Changed", is_breaking=True, components=(Component("cli"),), pulls=(9,), issues=(7, 8),
                     authors=("sam",), custom=(("Risk", "low"),)),
            ],
        ),
        (
            "reno",
            RENO,
            f"upgrade: One.\nfixes:\n  - {NOTE}",
            [
                Note("One.", "upgrade", Markup.RESTRUCTUREDTEXT, is_breaking=True),
                Note(NOTE, "fixes", Markup.RESTRUCTUREDTEXT),
            ],
        ),
        ("towncrier", "news/7.trivial.md", NOTE, [Note(NOTE, "trivial", issues=(7,), is_hidden=True)]),
        ("towncrier", "news/_a.template.trivial.md", NOTE, [Note(NOTE, "trivial")]),
        ("go-changelog", ".changelog/7.txt", block(NOTE, "release-note:bug"), [Note(NOTE, "bug", pulls=(7,))]),
        ("scriv", "changelog.d/a.md", "Hi.\n\n# Fixed\n- One. (#7)", [Note("Hi."), Note("One.", "fixed", pulls=(7,))]),
        (
            "plain",
            "changelogs/unreleased/a.md",
            f"### Securty\n\n- {NOTE}\n\n### Added\n\n- One.",
            [Note(NOTE, "securty"), Note("One.", "added")],
        ),
        ("plain", "changelogs/unreleased/a.rst", ".. Below.\n\n- One.", [Note("One.", None, Markup.RESTRUCTUREDTEXT)]),
    ],
)  # fmt: skip
def test_a_file_fills_the_fields(project, path, text, notes):
    found = context_with(project, added(path, text)).notes
    assert [replace(note, origin=Note.origin) for note in found] == notes


@pytest.mark.parametrize(
    ("project", "path", "text", "said"),
    [
        ("go-changelog", GO, f"~~~release-note:bug\n{NOTE}\n~~~", "would lose"),
        ("go-changelog", GO, f"````release-note:bug\n{NOTE}\n````", "would lose"),
        ("go-changelog", GO, f"  ```release-note:bug\n  {NOTE}\n  ```", "would lose"),
        ("go-changelog", GO, block(NOTE, " release-note:bug"), "would lose"),
        ("go-changelog", GO, block(NOTE, "Release-Note:bug"), "would lose"),
        ("go-changelog", GO, "\ufeff" + block(NOTE, "release-note:bug"), "byte-order mark"),
        ("changesets", CHANGESET, changeset(NOTE, "'@acme/cor': patch"), "no package `@acme/cor`"),
        ("changesets", CHANGESET, changeset(NOTE, "'@acme/core': patch\n'@acme/ui': patch"), "`@acme/ui` is ignored"),
        ("towncrier", "news/07.bugfix.md", NOTE, "from `7.bugfix`"),
        ("towncrier", "news/fix-exit.bugfix.md", NOTE, "matches `\\d+`"),
        ("chloggen", CHLOGGEN, chloggen(NOTE) + "change_logs: [usr]", "`user`?"),
        ("chloggen", CHLOGGEN, chloggen(NOTE) + "change_logs: user", "a list"),
        ("chloggen", CHLOGGEN, chloggen(NOTE, issues="['12']"), "`issues`"),
        ("changie", CHANGIE_FILE, f"kind: nonsense\nbody: {NOTE}", "kinds: `added`"),
        ("changie", CHANGIE_FILE, "kind: fixed", "`body`"),
        ("reno", RENO, f"fix: {NOTE}", "`fixes`?"),
        ("reno", RENO, f"fixes:\n  - Cache: {NOTE}", "to be text"),
        ("reno", RENO, "fixes:", "nothing"),
        ("reno", "releasenotes/notes/new-aaaaaaaaaaaaaaaa.yaml", f"fixes: {NOTE}", "from `old-"),
        ("scriv", "changelog.d/a.txt", f"- {NOTE}", "`.rst` or `.md`"),
        ("scriv", "changelog.d/a.md", f"<!--\n### Fixed\n\n- {NOTE}\n-->", "holds no note"),
    ],
)
def test_what_the_tool_would_refuse_or_lose_fails(project, path, text, said):
    verdict = review(context_with(project, added(path, text)))
    assert verdict.failed and said in " ".join(finding.message for finding in verdict.findings)


@pytest.mark.parametrize(
    ("project", "files", "rules"),
    [
        ("chloggen", [added(CHLOGGEN, chloggen(NOTE, "telemetry"))], set()),
        ("chloggen", [added(CHLOGGEN, chloggen(f"{NOTE} # A remark."))], set()),
        ("chloggen", [added(CHLOGGEN, chloggen(f"{NOTE} #7 too."))], {"incomplete-fragment"}),
        ("changie", [added(CHANGIE_FILE, f"kind: fixed\nbody: {NOTE}")], {"incomplete-fragment"}),
        ("towncrier", [added("news/12.bugfix.md", f"- {NOTE}")], {"leading-bullet"}),
        ("towncrier", [added("news/7.bugfix.md", NOTE), ChangedFile("news/7.bugfix", "removed")], set()),
        ("changesets", [ChangedFile(".changeset/pre.json"), added("packages/core/CHANGELOG.md", "# core")], set()),
        ("changesets", [ChangedFile(".changeset/pre/a.md", "renamed", previous_filename=CHANGESET)], set()),
        ("changesets", [added(CHANGESET, changeset(NOTE, "old: patch")), ChangedFile("packages/old/a.js")], set()),
    ],
)
def test_what_the_tool_accepts_or_makes_passes(project, files, rules):
    verdict = review(context_with(project, *files))
    assert (verdict.failed, rules_in(verdict)) == (False, rules)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (PLAIN, changeset(ROUGH)),
        (PLAIN, f"\ufeff+++\r\nkind = 'fix'\r\n+++\r\n{ROUGH}"),
        ("changelogs/unreleased/12-sam-small.yaml", f"note: {ROUGH}"),
        (PLAIN, "../notes/NOTE"),
    ],
)
def test_what_is_not_understood_is_neither_fixed_nor_published(path, text):
    context = pull_to("plain", added(path, text))
    verdict = review(context)
    assert (verdict.status, verdict.fixes, list(context.notes)) == (Status.NOTE, (), [])
    assert "unreadable-note" in rules_in(verdict)


def test_a_package_that_may_lie_deeper_than_is_listed_is_only_a_warning():
    config = config_of("changesets", files={"package.json": '{"workspaces": ["packages/**"]}'})
    verdict = review(Context(Pull(files=(added(CHANGESET, changeset(NOTE, "deep: patch")),)), config))
    assert (verdict.failed, rules_in(verdict)) == (False, {"incomplete-fragment"})


def test_a_release_publishes_no_link_and_nothing_that_is_not_utf8(tmp_path):
    clone = Clone(tmp_path)
    clone.commit("Start", {".github/relnote.yml": "notes: {origins: [files], folders: [changes]}"})
    clone.git("tag", "v1.0.0")
    clone.commit("Change (#1)", {"changes/1.md": "Fixed the \ufffd sign."})
    for number, encoding in enumerate(["utf-16", "latin-1"], 2):
        (tmp_path / f"changes/{number}.md").write_bytes("Fixed the café menu.".encode(encoding))
        clone.commit(f"Change (#{number})")
    (tmp_path / "changes/4.md").symlink_to("some other note")
    clone.commit("Change (#4)")
    printed = relnote("changelog", "--from", "v1.0.0", folder=tmp_path).stdout
    assert [line[:20] for line in printed.splitlines() if line.startswith("- ")] == ["- Fixed the \ufffd sign. "]
    audit = relnote("audit", "--from", "v1.0.0", folder=tmp_path)
    assert (audit.returncode, audit.stdout.count("not UTF-8"), audit.stdout.count("symbolic link")) == (1, 2, 1)


@pytest.mark.parametrize("project", GENERATORS)
def test_a_fix_changes_the_words_alone(project):
    config, fixed = config_of(project), 0
    for seed in range(40):
        path, text = GENERATORS[project](random.Random(seed))
        for fix in review(Context(Pull(files=(ChangedFile(path, "added", text=text),)), config)).fixes:
            before, after = (read_fragment(path, each, config) for each in (text, fix.after))
            assert [each.fields for each in before.blocks] == [each.fields for each in after.blocks], text
            assert len(after.faults) <= len(before.faults) and around_the_notes(before) == around_the_notes(after), text
            fixed += 1
    assert fixed > 10


def around_the_notes(reading):
    edges = [0, *(edge for each in reading.blocks for edge in each.passage.span), None]
    return [reading.source.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def test_a_fix_that_would_change_another_field_is_dropped():
    verdict = review(pull_to("chloggen", added(CHLOGGEN, chloggen(f"&text {ROUGH}") + "subtext: *text\n")))
    assert verdict.findings and not verdict.fixes and not any(finding.fixable for finding in verdict.findings)


@pytest.mark.parametrize(
    ("project", "pull", "holds"),
    [
        ("changesets", {"title": "Remove a slash"}, "'@acme/ui': patch"),
        ("changesets", {"labels": ("change",)}, "'@acme/ui': patch"),
        ("changesets", {"title": "feat!: slashes"}, "'@acme/ui': major"),
        ("changesets", {"commits": ("fix: slashes\n\nBREAKING CHANGE: Add your own.",)}, "'@acme/ui': major"),
        ("changie", {"title": "fix: slashes"}, 'kind: fixed\nbody: Removed a slash.\ncustom:\n  Issue: "12"'),
        ("reno", {}, "upgrade:\n  - |\n    Removed a slash."),
        ("scriv", {}, "### Removed\n\n- Removed a slash."),
    ],
)
def test_a_draft_is_a_file_that_the_tool_takes(project, pull, holds):
    new = drafted_for("Removed a slash.", Pull(number=12, files=(UI,), **pull), config_of(project))
    assert holds in new.content and not new.faults
    assert not review(pull_to(project, added(new.path, new.content))).failed


@pytest.mark.parametrize(
    ("project", "files", "asked"),
    [
        ("changesets", [ChangedFile("src/x.js")], "Name the package"),
        ("changesets", [UI], "Name the package"),
        ("chloggen", [UI], "`issues`"),
    ],
)
def test_a_draft_asks_what_it_cannot_tell(project, files, asked):
    new = drafted_for("Changed the timeout.", Pull(files=tuple(files)), context_with(project).config)
    assert new.is_refused and asked in new.faults[0].message


def test_chloggens_component_may_be_named_after_a_folder_at_the_top():
    new = drafted_for(NOTE, Pull(number=12, files=(ChangedFile("ui/table.go"),)), config_of("chloggen"))
    assert "component: packages/ui\n" in new.content


def test_a_draft_leaves_out_ignored_packages_and_takes_the_projects_prefix():
    pull = Pull(files=(UI, ChangedFile("packages/core/a.js")))
    assert drafted_for(NOTE, pull, context_with("changesets").config).content == changeset(NOTE)
    assert drafted_for(NOTE, pull, context_with("towncrier").config).path.startswith("news/_fixed-")


@pytest.mark.parametrize(
    ("project", "path", "old", "new", "stored"),
    [
        ("changesets", CHANGESET, changeset(f"pr: #5\n\n{NOTE}"), ("core", "ui"), ("patch", f"pr: #5\n\n{NOTE}")),
        ("chloggen", CHLOGGEN, chloggen(NOTE) + "subtext: One.", ("One", "Two"), ("bug_fix", NOTE)),
        ("changie", CHANGIE_FILE, f"kind: fixed\nbody: {NOTE}\n#component: a", ("#", ""), ("fixed", NOTE)),
        ("towncrier", "news/12.bugfix.md", f"- {NOTE}", ("crash", "hang"), ("bugfix", NOTE)),
    ],
)
def test_a_digest_covers_every_field_and_opens_with_the_released_one(project, path, old, new, stored):
    before, after = (pull_to(project, added(path, text)).notes.digest for text in (old, old.replace(*new)))
    assert before != after and before.partition(".")[0] == fingerprint([(*stored, False)])


@pytest.mark.parametrize("tool", ["towncrier", "changesets", "chloggen", "go-changelog", "changie", "reno", "scriv"])
def test_each_tool_is_detected_and_no_other(tool):
    assert [name for name, _ in detect_tools(Root(Files(PROJECTS[tool][1])))] == [tool]


def test_a_project_with_no_tool_costs_one_listing():
    files = Mock(names_in=Mock(return_value=["README.md", "src/"]))
    assert not list(detect_tools(Root(files)))
    assert files.names_in.mock_calls == [call("")] and not files.read.called


@pytest.mark.parametrize(
    ("folder", "files", "tool"),
    [
        (".changeset", {CHANGESET: ""}, "changesets"),
        (".changes/unreleased", {".changie.yaml": CHANGIE}, "changie"),
        ("changelog.d", {"changelog.d/12-calm.md": NOTE}, "plain"),
    ],
)
def test_a_folder_that_the_config_names_is_read_by_the_tool_that_owns_it(folder, files, tool):
    config = load_config(f"notes: {{origins: [files], folders: [{folder}]}}")
    assert with_project_settings(config, Files(files)).notes.tool == tool


@pytest.mark.parametrize(("tool", "command"), [("chloggen", "chloggen update"), ("changie", "changie batch")])
def test_a_changelog_that_the_tool_writes_is_left_to_it(tmp_path, tool, command):
    clone = Clone(tmp_path)
    clone.commit("Start", {".github/relnote.yml": f"preset: {tool}", **PROJECTS[tool][1]})
    clone.git("tag", "v1.0.0")
    clone.commit("Fix (#2)", {CHLOGGEN: chloggen(NOTE), CHANGIE_FILE: f"kind: fixed\nbody: {NOTE}"})
    done = relnote("changelog", "--from", "v1.0.0", "--release", "v1.1.0", "--write", folder=tmp_path)
    assert (done.returncode, command in done.stderr, clone.git("status", "--porcelain")) == (2, True, "")


def notes_in(tool, name, text):
    reading = read_fragment(f"news/{name}", text, load_config(f"notes: {{origins: [files], tool: {tool}}}"))
    return [(entry.type, entry.text) for entry in reading.entries]


@pytest.mark.parametrize(
    ("tool", "name", "text", "notes"),
    [
        ("reno", "a.yaml", "fixes:\n  - Fixed bug #12 in full.\n", [("fixes", "Fixed bug #12 in full.")]),
        ("plain", "12-a", f"### Added\n\n* <news item>\n\n### Fixed\n\n* {NOTE}\n", [("fixed", NOTE)]),
        (
            "plain",
            "a.md",
            "### Fixed\n\n- See [it].\n\n[it]: https://a.example",
            [("fixed", "See [it].\n\n[it]: https://a.example")],
        ),
        ("plain", "a", f"type: fix\ndescription: {NOTE}\n", []),
        (
            "plain",
            "a",
            "api: Fixed a crash.\ncli: Fixed a hang.\n",
            [(None, "api: Fixed a crash.\ncli: Fixed a hang.")],
        ),
    ],
)
def test_a_file_gives_the_notes_that_its_author_meant(tool, name, text, notes):
    assert notes_in(tool, name, text) == notes
