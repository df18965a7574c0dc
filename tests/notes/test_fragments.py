"""Notes in files of their own: finding, fixing, checking and creating them."""

from dataclasses import replace
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.pull import ChangedFile, Pull
from bot.model.verdict import Status
from bot.review.verdict import review
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.tools.catalog import with_project_settings
from bot.tools.fragments import is_fragment, read_fragment
from tests.cases import NOTE, ROUGH, added, block, rules_in
from tests.notes.projects import PROJECTS, changed, changeset, chloggen, config_of, drafted_for, pull_to

# The project, the file, its text around a note, and the note's line.
FORMS = [
    ("towncrier", "news/12.bugfix.rst", "{}\n", 1),
    ("towncrier", "news/12.bugfix", "{}\n", 1),
    ("towncrier", "news/9.bugfix.2.md", "\n{}\n", 2),
    ("towncrier", "news/+v1.2.feature", "{}\n", 1),
    ("changesets", ".changeset/new-template.md", changeset("{}"), 5),
    ("chloggen", ".chloggen/calm.yaml", chloggen("{}"), 4),
    ("chloggen", ".chloggen/calm.yaml", chloggen("'{}' # Why."), 4),
    ("chloggen", ".chloggen/calm.yml", chloggen('"{}"'), 4),
    ("chloggen", ".chloggen/calm.yaml", chloggen("|\n  {}"), 5),
    ("go-changelog", ".changelog/12.txt", block("{}", "release-note:bug") + "\n", 2),
    ("plain", "changelogs/unreleased/12-sam-small.md", "{}\n", 1),
    ("plain", "changelogs/unreleased/12-sam-small.md", "- {}\n", 1),
    ("plain", "changelogs/unreleased/12-sam-small.md", "<!-- Pick one. -->\n### Fixed\n\n- {}\n", 4),
    ("plain", "changelogs/unreleased/12-sam-small.md", "Fixed:\n\n- {}\n", 3),
    ("scriv", "changelog.d/calm.rst", ".. A comment.\n\nFixed\n.....\n\n- {}\n\n.. Added\n.. -----\n", 6),
    ("scriv", "changelog.d/calm.md", "<!--\n### Added\n\n- A sample.\n\n-->\n### Fixed\n\n- {}\n", 9),
    ("changesets", ".changeset/a.md", changeset("pr: #5\n\n{}\n\nauthor: @sam"), 7),
    ("changie", ".changes/unreleased/a.yaml", "kind: fixed\nbody: {}\ncustom:\n  Issue: '7'\n", 2),
    ("reno", "releasenotes/notes/a-0123456789abcdef.yaml", "---\nfixes:\n  - |\n    {}\n", 4),
    ("reno", "releasenotes/notes/1.0/a.yaml", "fixes: {}\n", 1),
]
CODE = ChangedFile("packages/ui/src/table.js", patch="@@ -1 +1 @@\n-a\n+b")


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"])
@pytest.mark.parametrize(("project", "path", "form", "line"), FORMS)
def test_a_fragment_is_found_and_fixed_in_place(project, path, form, line, saved):
    if project == "go-changelog":  # It cannot read past a byte-order mark.
        form, line = f"\n{form}", line + 1
    verdict = review(pull_to(project, ChangedFile(path, "added", text=saved(form.format(ROUGH)))))
    assert (verdict.status, verdict.note, verdict.fixed, verdict.failed) == (Status.NOTE, ROUGH, NOTE, False)
    assert {(it.origin.path, it.line) for it in verdict.findings} == {(path, line)}
    assert [fix.after for fix in verdict.fixes] == [saved(form.format(NOTE))]
    assert not review(pull_to(project, added(path, saved(form.format(NOTE))))).findings


@pytest.mark.parametrize(
    ("project", "path", "text", "rule", "said"),
    [
        ("towncrier", "news/12.bugfx.rst", NOTE, "malformed-fragment", "Did you mean `bugfix`?"),
        ("towncrier", "news/12.rst", NOTE, "malformed-fragment", "`{number}.{type}.rst`"),
        ("changesets", ".changeset/a.md", NOTE, "malformed-fragment", "between two lines of `---`"),
        ("changesets", ".changeset/a.md", f"---\nx: patch\n{NOTE}", "malformed-fragment", "between two lines"),
        ("changesets", ".changeset/a.md", changeset(NOTE, "@acme/ui: patch"), "malformed-fragment", "quotes"),
        ("changesets", ".changeset/a.md", changeset(NOTE, "'@acme/ui': fix"), "malformed-fragment", "`patch`"),
        ("changesets", ".changeset/a.txt", changeset(NOTE), "malformed-fragment", "`.md`"),
        ("changesets", ".changeset/a.md", changeset(NOTE, "'@acme/cor': patch"), "unknown-component", "`@acme/core`?"),
        ("changesets", ".changeset/a.md", f"---\n---\n{NOTE}", "malformed-fragment", "names no package"),
        ("chloggen", ".chloggen/a.yaml", chloggen("Cache: Fixed a crash."), "malformed-fragment", "not valid YAML"),
        ("chloggen", ".chloggen/a.yaml", chloggen(NOTE, issues="[#12]"), "malformed-fragment", "starts a comment"),
        ("chloggen", ".chloggen/a.yaml", chloggen(NOTE, issues="[]"), "malformed-fragment", "`issues`"),
        ("chloggen", ".chloggen/a.yaml", chloggen(NOTE, issues="['#12']"), "malformed-fragment", "`issues`"),
        ("chloggen", ".chloggen/a.yaml", chloggen(NOTE, change_type="bugfix"), "malformed-fragment", "`bug_fix`?"),
        ("chloggen", ".chloggen/a.yaml", chloggen(NOTE, component=""), "malformed-fragment", "`component`"),
        ("chloggen", ".chloggen/a.yaml", chloggen(NOTE, component="ui"), "unknown-component", "no component `ui`"),
        ("chloggen", ".chloggen/a.yaml", chloggen(NOTE, issues="[" * 5000), "malformed-fragment", "nested deeper"),
        ("go-changelog", ".changelog/12.txt", NOTE, "malformed-fragment", "has none"),
        ("go-changelog", ".changelog/12.md", block(NOTE, "release-note:bug"), "malformed-fragment", "`.txt`"),
        (
            "go-changelog",
            ".changelog/12.txt",
            block(NOTE, "release-note:fix"),
            "malformed-fragment",
            "`bug`, `new-feature`",
        ),
        ("go-changelog", ".changelog/21.txt", block(NOTE, "release-note:bug"), "fragment-name", "#12"),
        ("go-changelog", ".changelog/crash.txt", block(NOTE, "release-note:bug"), "fragment-name", "`{number}.txt`"),
        ("plain", "changelogs/unreleased/crash.md", NOTE, "fragment-name", "`{number}-{author}-{type}.md`"),
        ("plain", "changelogs/unreleased/12-sam-smal.md", NOTE, "fragment-name", "`small`?"),
        ("towncrier", "news/12.bugfix.md", "word " * 60_000, "unreadable-note", "262,144 bytes"),
        ("towncrier", "news/12.bugfix.md", None, "unreadable-note", "no patch"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_fragment_gets_its_cause_and_is_not_missing(project, path, text, rule, said):
    verdict = review(pull_to(project, added(path, text) if text else ChangedFile(path, "added")))
    [finding] = verdict.findings
    assert (verdict.status, finding.rule, finding.origin.path) == (Status.NOTE, rule, path)
    assert said in finding.message


def test_a_package_that_the_same_pull_request_adds_is_known():
    files = added(".changeset/a.md", changeset(NOTE, "new: minor")), added("new/package.json", '{\n"name": "new"\n}')
    assert not review(pull_to("changesets", *files)).findings


@pytest.mark.parametrize(
    ("project", "path", "text", "status"),
    [
        ("changesets", ".changeset/a.md", "---\n---\n", Status.NONE),
        ("changesets", ".changeset/a.md", changeset(""), Status.MISSING),
        ("changesets", ".changeset/README.md", NOTE, Status.MISSING),
        ("towncrier", "news/12.trivial.rst", "", Status.NONE),
        ("towncrier", "news/12.bugfix.rst", "", Status.MISSING),
        ("towncrier", "news/12.bugfix.rst", "TODO", Status.MISSING),
        ("towncrier", "docs/news/12.bugfix.rst", NOTE, Status.MISSING),
        ("go-changelog", ".changelog/12.txt", block("", "release-note:none"), Status.NONE),
        ("chloggen", ".chloggen/TEMPLATE.yaml", chloggen(NOTE), Status.MISSING),
        ("plain", "changelogs/unreleased/small-sample.md", NOTE, Status.MISSING),
    ],
)
def test_files_that_hold_no_note(project, path, text, status):
    verdict = review(pull_to(project, added(path, text), more="always_ask: true"))
    assert (verdict.status, verdict.failed) == (status, status is Status.MISSING)


def test_an_empty_fragment_or_a_link_beside_a_note_is_left_alone():
    others = added("news/13.trivial", ""), added("news/9.bugfix.rst", "12.bugfix.rst")
    verdict = review(pull_to("towncrier", added("news/12.bugfix.rst", NOTE), *others))
    assert (verdict.note, verdict.findings) == (NOTE, ())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Added the --max-age flag.", "Added the ``--max-age`` flag."),
        ("Added a [guide](https://example.com/a).", "Added a `guide <https://example.com/a>`__."),
        ("Fixed :func:`~app.teh_run` and ``teh --value``.", None),
        ("Fixed :py:class:`teh pool <app.Pool>` for `teh guide <https://example.com>`_.", None),
        ("Added a flag, as in::\n\n    run --teh-flag\n\nIt is off by default.", None),
    ],
)
def test_restructuredtext_keeps_its_markup(before, after):
    verdict = review(pull_to("towncrier", added("news/12.feature.rst", before)))
    assert verdict.fixed == (after or before)
    assert after or not verdict.findings


@pytest.mark.parametrize(("body", "is_named"), [("Fixes https://github.com/a/b/issues/7", True), ("See #70", False)])
def test_a_file_may_have_the_number_of_an_issue_that_is_linked(body, is_named):
    context = pull_to("go-changelog", added(".changelog/7.txt", block(NOTE, "release-note:bug")), body=body)
    assert [it.rule for it in review(context).findings] == ([] if is_named else ["fragment-name"])


def test_a_markdown_link_in_restructuredtext_gets_one_finding():
    verdict = review(pull_to("towncrier", added("news/12.feature.rst", "Added a [guide](https://example.com/a).")))
    assert [it.rule for it in verdict.findings] == ["markdown-in-rst"]


def test_a_fix_quotes_yaml_when_it_must():
    verdict = review(pull_to("chloggen", added(".chloggen/a.yaml", chloggen("--max-age now accepts days."))))
    assert verdict.fixes[0].after == chloggen('"`--max-age` now accepts days."')


def test_a_block_in_the_description_is_reviewed_but_counts_only_where_the_config_says():
    verdict = review(pull_to("towncrier", body=block(ROUGH)))
    assert (verdict.status, verdict.fixed) == (Status.MISSING, NOTE)
    assert any("Move the note to a file in `news`" in it.message for it in verdict.findings)
    beside = review(pull_to("towncrier", added("news/12.bugfix.rst", NOTE), body=block("fix teh rest")))
    assert (beside.note, beside.findings) == (NOTE, ())
    both = pull_to("towncrier", body=block(NOTE), more="notes: {origins: [files, description]}")
    assert review(both).status is Status.NOTE


@pytest.mark.parametrize(
    ("files", "pull", "reason"),
    [
        ([changed("news/1.bugfix.rst", NOTE, None)], {}, "it removes earlier notes, as a release does"),
        ([changed("NEWS.rst", "1.0\n===\n", "1.1\n===\n\n- A fix.\n\n1.0\n===\n")], {}, "it prepares a release"),
        ([changed("NEWS.rst", "- Fixed teh cache.\n", "- Fixed the cache.\n")], {}, "it mends earlier notes"),
        ([ChangedFile("news/1.feature.rst", "renamed")], {}, "it mends earlier notes"),
        ([CODE], {"labels": ("Skip Changelog",)}, "one of its labels says so"),
        ([changed("vendor/lib/NEWS.rst", "1.0\n===\n", "1.1\n===\n\n1.0\n===\n")], {}, None),
    ],
)
def test_who_is_not_asked_for_a_fragment(files, pull, reason):
    verdict = review(pull_to("towncrier", *files, more="always_ask: true", **pull))
    assert (verdict.status, verdict.exemption) == (Status.NONE if reason else Status.MISSING, reason)


@pytest.mark.parametrize(
    ("file", "is_duplicate"),
    [
        (added("news/7.bugfix.rst", NOTE), False),
        (changed("news/7.bugfix.rst", NOTE, NOTE.replace("a crash", "the crash")), False),
        (added("news/12.bugfix.rst", NOTE), True),
    ],
)
def test_a_note_is_no_duplicate_of_its_own_fragment(file, is_duplicate):
    history = History([EarlierNote(NOTE, 7, path="news/7.bugfix.rst", is_fragment=True)])
    verdict = review(replace(pull_to("towncrier", file), history=history))
    assert (verdict.status, "duplicate" in rules_in(verdict)) == (Status.NOTE, is_duplicate)


def test_a_list_of_files_that_was_cut_is_named_as_the_cause():
    [finding] = review(pull_to("towncrier", CODE, cut_short=("files",))).findings
    assert "first 3,000 files" in finding.message


@pytest.mark.parametrize(
    ("project", "title", "path", "content"),
    [
        ("towncrier", "Fix it", "news/12.bugfix.rst", "Fixed ``--top`` on a full disk.\n"),
        ("towncrier", "feat: top", "news/12.feature.rst", "Fixed ``--top`` on a full disk.\n"),
        ("changesets", "feat: top", ".changeset/fixed-top-on-a-full-12.md", changeset("{}", "'@acme/ui': minor")),
        ("go-changelog", "Fix it", ".changelog/12.txt", "```release-note:bug\n{}\n```\n"),
        ("plain", "Fix it", "changelogs/unreleased/12-sam-small.md", "{}\n"),
        (
            "chloggen",
            "Fix it",
            ".chloggen/fixed-top-on-a-full-12.yaml",
            "change_type: bug_fix\ncomponent: packages/ui\nnote: {}\nissues: [12]\n",
        ),
    ],
)
def test_a_new_fragment_passes_its_own_review(project, title, path, content):
    text = "Fixed `--top` on a full disk."
    new = drafted_for(text, Pull(number=12, title=title, author="sam", files=(CODE,)), config_of(project))
    assert (new.path, new.content) == (path, content.format(text))
    verdict = review(pull_to(project, added(new.path, new.content)))
    assert (verdict.status, verdict.findings) == (Status.NOTE, ())


@pytest.mark.parametrize(
    ("settings_file", "text", "path"),
    [
        ("pyproject.toml", "[tool.towncrier]\npackage='app'\npackage_dir='src'", "src/app/newsfragments/1.misc"),
        ("pyproject.toml", "[project]\nname='app'\n[tool.towncrier]", "app/newsfragments/1.misc"),
        ("towncrier.toml", "\ufeff[tool.towncrier]\r\ndirectory='./d/'\r\n[tool.towncrier.fragment.x]", "d/1.x"),
        ("towncrier.toml", "[tool.towncrier]\ndirectory='d'\nsection=[{path='web'}]", "d/web/1.doc.md"),
    ],
)
def test_towncriers_settings_say_where_its_files_are(settings_file, text, path):
    config = config_of("towncrier", files={settings_file: text})
    assert is_fragment(path, config) and read_fragment(path, NOTE, config).blocks[0].type


def test_no_workspace_outside_the_repository_is_asked_for():
    texts = {"package.json": '{"workspaces": ["../a", "../b/*", "/c", "c"]}'}
    files = Mock(read=Mock(side_effect=texts.get), names_in=Mock(return_value=[".changeset/", "c/", "package.json"]))
    with_project_settings(load_config(preset="changesets"), files)
    assert {call.args[0] for call in files.read.mock_calls} == {
        ".changeset/config.json",
        "package.json",
        "c/package.json",
    }
    assert {call.args for call in files.names_in.mock_calls} == {("",)}


def test_the_config_wins_over_the_tools_settings():
    assert config_of("towncrier", "notes: {types: [fix]}").notes.types == ("fix",)


@pytest.mark.parametrize(
    "text", ["[tool", "tool = 3", "[tool.towncrier]\ntype = 3", "[tool.towncrier]\ndirectory='..'"]
)
def test_unreadable_settings_are_reported(text):
    verdict = review(Context(Pull(), config_of("towncrier", files={"pyproject.toml": text})))
    assert rules_in(verdict) == {"missing-note", "unreadable-note"}


PIECES = [
    "---",
    "\n",
    "\r\n",
    "note: ",
    "'",
    '"',
    "- ",
    "  ",
    "|",
    "&a ",
    "*a",
    "[",
    "teh",
    ROUGH,
    ": ",
    "```",
    "\x07",
    "#1",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(FORMS), st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.booleans())
def test_any_text_is_reviewed_and_its_fixes_settle(form, noise, is_inside):
    project, path, around, _ = form
    text = around.format(noise) if is_inside else noise
    for fix in review(pull_to(project, ChangedFile(path, "added", text=text))).fixes:
        assert not review(pull_to(project, ChangedFile(path, "added", text=fix.after))).fixes


@pytest.mark.parametrize("project", ["towncrier", "changesets", "chloggen", "go-changelog"])
def test_a_tools_preset_says_only_where_notes_are(project):
    assert load_config(PROJECTS[project][0]).model_fields_set == {"preset", "notes"}


@pytest.mark.parametrize("beside", [[], [added(".changeset/new.md", changeset(NOTE))]], ids=["alone", "beside a note"])
@pytest.mark.parametrize(
    ("file", "rules"),
    [
        (ChangedFile(".changeset/old.md", text=changeset(NOTE, "'@acme/ui': pach")), {"malformed-fragment"}),
        (ChangedFile(".changeset/old.txt", "renamed", previous_filename=".changeset/old.md"), {"malformed-fragment"}),
        (ChangedFile(".changeset/older.md", "renamed", previous_filename=".changeset/old.md"), set()),
        (changed(".changeset/old.md", changeset("Added a theme."), changeset("Added a dark theme.")), set()),
    ],
)
def test_an_earlier_fragment_cannot_be_broken_unseen(file, rules, beside):
    verdict = review(pull_to("changesets", file, *beside))
    assert {(it.rule, it.origin.path) for it in verdict.findings} == {(rule, file.filename) for rule in rules}
    assert not beside or verdict.note == NOTE


@pytest.mark.parametrize(("subtext", "fails"), [("|\n  - One.\n  - Two.", False), ("", False), ("\n  - One.", True)])
def test_chloggens_subtext_is_text(subtext, fails):
    file = added(".chloggen/calm.yaml", f"{chloggen(NOTE)}subtext: {subtext}\n")
    assert review(pull_to("chloggen", file)).failed == fails


def test_a_fragment_in_the_wrong_folder_does_not_count():
    [finding] = review(pull_to("towncrier", CODE, added("docs/12.bugfix.rst", NOTE))).findings
    assert finding.rule == "missing-note"


@pytest.mark.parametrize(("text", "body"), [("\n", "/release-note-none"), ("NONE\n", "")])
def test_a_file_with_no_note_is_not_left_to_be_published(text, body):
    def findings(path):
        return [it.rule for it in review(pull_to("towncrier", added(path, text), body=body)).findings]

    assert findings("news/12.bugfix.rst") == ["malformed-fragment"]
    assert findings("news/12.trivial.rst") == []


def test_a_link_to_an_earlier_fragment_needs_no_note_of_its_own():
    assert not review(pull_to("towncrier", added("news/12.bugfix.rst", "9.bugfix.rst"), CODE)).failed


def test_a_fragment_that_is_a_whole_entry_is_fixed_between_its_references():
    path, form = "changelogs/unreleased/12-sam-small.md", "* [#9](https://example.com/pull/9): {} ([@sam][])\n"
    verdict = review(pull_to("plain", added(path, form.format(ROUGH))))
    assert [fix.after for fix in verdict.fixes] == [form.format(NOTE)]
    assert read_fragment("changelogs/unreleased/calm.md", form.format(NOTE), config_of("plain")).blocks[
        0
    ].fields.pulls == (9,)


@pytest.mark.parametrize(("formatter", "is_own"), [('"./log.js"', True), ('["../log.js", {}]', True), ('"log"', False)])
def test_a_formatter_of_the_projects_own_is_noticed(formatter, is_own):
    files = {".changeset/config.json": f'{{"changelog": {formatter}}}'}
    assert config_of("changesets", files=files).notes.own_formatter == is_own


@pytest.mark.parametrize(
    ("file", "title", "status"),
    [
        (changed("news/5.feature.rst", "Added a pagr.\n", "Added a pager.\n"), "Add a flag", Status.MISSING),
        (changed("news/5.feature.rst", NOTE, None), "Add a flag", Status.MISSING),
        (ChangedFile("news/5.feature.rst", "renamed"), "Add a flag", Status.MISSING),
        (changed("news/5.feature.rst", NOTE, None), 'Revert "Add a pager"', Status.NONE),
        (changed("news/5.feature.rst", NOTE, None), "Release 1.2.0", Status.NONE),
    ],
)
def test_touching_an_earlier_note_does_not_excuse_a_change_to_the_product(file, title, status):
    assert review(pull_to("towncrier", file, changed("src/cli.py", "a\n", "b\n"), title=title)).status is status
