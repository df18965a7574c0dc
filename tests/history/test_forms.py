"""The forms in which projects write their changelogs, beyond those of Kubernetes."""

import pytest

from bot.changelog.document import MOST_NESTED_BULLETS, Changelog
from bot.history.changelogs import read_changelog
from bot.model.errors import UserError
from bot.model.pull import ChangedFile, Pull
from bot.origins.finding import find_notes
from bot.rules.catalog import load_config
from bot.text.entry import split_entry
from bot.text.prefix import component_of

SITE = "https://github.com/acme/widgets"
HASH = f"[ab12cd3]({SITE}/commit/ab12cd3aa11)"


def pull(number):
    return f"[#{number}]({SITE}/pull/{number})"


def issue(number):
    return f"[#{number}]({SITE}/issues/{number})"


@pytest.mark.parametrize(
    ("entry", "text", "pr", "author"),
    [
        (f"*(cli)* Add a pager ({issue(41)}) - ([4810263]({SITE}/commit/4810263aa))", "*(cli)* Add a pager", 41, None),
        (f"*(export)* Retry ({issue(52)}) - ({HASH})", "*(export)* Retry", 52, None),
        (f"Add a pager ([4810263]({SITE}/commit/4810263aa))", "Add a pager", None, None),
        (f"**cli:** add a pager ({issue(5)}) ({HASH}), closes {issue(2)}", "**cli:** add a pager", 5, None),
        (f"add a pager (fix {issue(2)}) ({issue(5)}) ({HASH})", "add a pager", 5, None),
        ("Add a pager (fixes #2, #3)", "Add a pager", None, None),
        ("Add a pager (#5) (#9)", "Add a pager", 9, None),
        (r"Stop hanging. (\#33)", "Stop hanging.", 33, None),
        (rf"Add a pager [\#5]({SITE}/pull/5) ([ada](https://github.com/ada))", "Add a pager", 5, "ada"),
        (f"cli: add a pager [[GH-5]({SITE}/issues/5)]", "cli: add a pager", 5, None),
        ("fs: add `File::len` ([#5], [#6])", "fs: add `File::len`", 5, None),
        (f"[BUG #5]({SITE}/issues/5):\nFix a hang.", "Fix a hang.", 5, None),
        ("Add a pager (!5)", "Add a pager", 5, None),
        ("Add a pager (Pull #5)", "Add a pager", 5, None),
        (f"{pull(70)} {HASH} Thanks [@ada](https://github.com/ada)! - Added it.", "Added it.", 70, "ada"),
        ("ab12cd3: fix: close the socket", "fix: close the socket", None, None),
        (f"{pull(5)} *: Add a pager", "*: Add a pager", 5, None),
        (f"{pull(5)} & {pull(6)} Store: Add a pager.", "Store: Add a pager.", 5, None),
        (f"{issue(5)}: Add a pager. ([@ada][])", "Add a pager.", 5, "ada"),
        ("Add a pager. :pr:`31`", "Add a pager.", 31, None),
        ("Add a pager. {issue}`30` {pr}`31`", "Add a pager.", 31, None),
        (f"Add a ``pager``. (`#31 <{SITE}/issues/31>`_)", "Add a ``pager``.", 31, None),
        (f"`#80 <{SITE}/issues/80>`_: Drop it.\n\nIt came with `#12 <{SITE}/pull/12>`__.", None, 80, None),
        ("Added it -- by :user:`ada`.\n\n*Related issues:*\n:issue:`5`, :issue:`6`.", "Added it.", 5, "ada"),
        ("Added it - by :user:`ada`. (:issue:`5`)", "Added it.", 5, "ada"),
        ("Added a pager. Contributed by @ada. (#5)", "Added a pager.", 5, "ada"),
        (f"Add a pager\nSubmitted by [@ada](https://github.com/ada) (See {pull(5)})", "Add a pager", 5, "ada"),
        ("Add a pager, by @ada in #5, backported by @bo in #9.", "Add a pager", 5, "ada"),
        ("Stop when the tab is moved by @ada in #5", "Stop when the tab is moved", 5, "ada"),
        (f"Add a pager ([PR]({SITE}/pull/5))", "Add a pager", 5, None),
        ("Add a pager (#5) (see #2)", "Add a pager", 5, None),
        ("Added a pager (#5) (thanks to @ada)", "Added a pager", 5, "ada"),
        ("`cli`: Add a pager. (#5)\nIt is off by default.", "`cli`: Add a pager.\nIt is off by default.", 5, None),
        ("Add pagers. #5\n* less\n* more (#2)", "Add pagers.\n* less\n* more (#2)", 5, None),
    ],
)
def test_references_are_taken_off_an_entry(entry, text, pr, author):
    parts = split_entry(entry)
    assert (parts.text, parts.pr, parts.author) == (text or entry.partition("_: ")[2], pr, author)
    assert entry.startswith(parts.lead + parts.text[:5])


@pytest.mark.parametrize(
    "entry",
    [
        "Support nesting in @media",
        "Fix a crash caused by @Inject",
        "@acme/core: export the pager",
        "Fix the hang seen in #5, #6",
        "Fix the hang seen in #5 and #6.",
        "Make the default colour `#123456`",
        "Make the default colour #ff00aa",
        "Support ES-2015",
        "Allow a call such as render(@body)",
        "Pin the parser to ab12cd3",
        "Fix the effaced (defaced) label",
    ],
)
def test_what_the_sentence_needs_stays_in_it(entry):
    parts = split_entry(entry)
    assert (parts.text, parts.pr, parts.author) == (entry, None, None)


@pytest.mark.parametrize(
    ("opening", "note_type", "prefix"),
    [
        ("[BUGFIX] Store Gateway: ", "BUGFIX", "Store Gateway"),
        ("**cli:** ", None, "cli"),
        ("**cli**: ", None, "cli"),
        ("`pkg/cli`: ", None, "pkg/cli"),
        ("", None, None),
    ],
)
def test_type_and_prefix(opening, note_type, prefix):
    parts = split_entry(f"{opening}Close the socket: twice. #5")
    assert (parts.type, component_of(parts.text)) == (note_type, prefix)


@pytest.mark.parametrize(
    ("name", "heading", "release"),
    [
        ("a.md", f"## [r8]({SITE}/releases/tag/r8)", "r8"),
        ("a.md", "**1.2.0**", "1.2.0"),
        ("a.md", "**Version 1.2.0 (2025-01-01)**", "1.2.0"),
        ("a.md", '<h2 id="a">1.2.0</h2>', "1.2.0"),
        ("a.md", "## <small>1.2.0 (2025-01-01)</small>", "1.2.0"),
        ("a.md", "## @acme/core@1.2.0", "1.2.0"),
        ("NEWS", "Version 1.2.0, 1 March 2025", "1.2.0"),
        ("NEWS", "Version 1.2.0\n^^^^^^^^^^^^^", "1.2.0"),
        ("a.rst", "=====\nNews\n=====\n\n.. _a:\n\nwidgets 1.2.0 (2025-01-01)\n~~~~~~~~~~~~~~~~~~~~~~~~~~", "1.2.0"),
        ("a.rst", "Version 1.2.0\n-------------\n\nReleased 2025-01-01", "1.2.0"),
        ("a.adoc", "= Changelog\n\n== 1.2.0 (2025-06-01) - @ada\n\nBug Fixes::", "1.2.0"),
        ("a.rst", "Version 2.0.0\n-------------\n\nUnreleased", None),
        ("a.md", "## 1.2.0\n\n**2025-01-01**", "1.2.0"),
        ("a.md", "## 2.0.0 - TBD", None),
        ("a.md", "## 2.0.0 (2025-XX-XX)", None),
        ("a.md", "## 1.0\n\n**Unreleased**", None),
    ],
)
def test_what_names_a_release(name, heading, release):
    assert [note.release for note in read_changelog(f"{heading}\n\n* Add a pager.\n", name)] == [release]


RESTRUCTURED = """\
Changes
=======

.. Add entries like this:

   - Example entry.

Version 1.1.0
-------------

Bug fixes
~~~~~~~~~

-   Close the socket
    after a time-out. :pr:`31`

-   Keep ``--width``.

----

Version 1.0.0
-------------

-   Add colour.
"""


def test_releases_sections_and_entries_know_their_lines():
    changelog = Changelog(RESTRUCTURED, "CHANGES.rst")
    top, latest, first = changelog
    assert (changelog.markup, changelog.unread(), top.entries) == ("restructuredtext", [], [])
    assert [(it.name, changelog.lines[it.heading.lines.start]) for it in (latest, first)] == [
        ("1.1.0", "Version 1.1.0"),
        ("1.0.0", "Version 1.0.0"),
    ]
    fixes = latest.sections[-1]
    assert [(entry.parts.text, entry.kind) for entry in fixes.entries] == [
        ("Close the socket\nafter a time-out.", "Bug fixes"),
        ("Keep ``--width``.", "Bug fixes"),
    ]
    assert [item.span for item in fixes.bullets] == [range(13, 15), range(16, 17)]


def test_the_rows_of_a_table_are_notes():
    table = f"# 2.1.0\n\n| Commit | Type | Description |\n| -- | -- | -- |\n| {HASH} | fix | keep `a\\|b` (#5) |\n"
    assert [(note.text, note.pr, note.kind) for note in read_changelog(table)] == [("keep `a|b`", 5, "fix")]


def test_a_section_that_ends_in_a_credit_is_one_note():
    text = "# Major Changes\n## Pagers\nThey work:\n- less\n\nRestart.\n\n(#5, @ada)\n"
    text += "## Colour\nYes.\n\n(#6, @bo)"
    assert [(note.text, note.pr) for note in read_changelog(text)] == [
        ("Pagers\nThey work:\n- less\n\nRestart.", 5),
        ("Colour\nYes.", 6),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"- Updated dependencies [{HASH}]:\n  - @acme/core@1.0.1",
        f"- Updated dependencies [{HASH}, {HASH}]",
        "- Updated dependencies [ab12cd3]\n- Updated dependencies [de45fa6]\n  - core@1.0.1",
        f"## Dependencies\n### Added\n- example.org/pad: {HASH}",
        "* [ENHANCEMENT] ...\n* [BUGFIX]",
        "## Thanks\n- @ada\n- [@bo](https://github.com/bo)",
        "## 1.2\n- **End of Life**: 2027-01-30",
        "- `1.x`  Releases - [1.0.0](#100) | [1.0.1](#101)",
        '- <a href="#v1-0">v1.0</a>\n    - <a href="#bugfixes">Bugfixes</a>',
    ],
)
def test_what_tools_and_templates_leave_is_no_note(text):
    assert read_changelog(text) == []


SCHEDULE = "## 1.2\n- **Status**: Supported\n- **Latest**: 1.2.3\n- **End of Life**: 2027-01-30\n- Gets security fixes."
MODULES = "## Dependencies\n### Added\n" + "".join(f"- example.com/part{at}: v1.0.3\n" for at in range(20))


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (f"{SCHEDULE}\n## 1.1\n- cli: faster", ["Gets security fixes.", "cli: faster"]),
        (f"# v4.2.0\n## Changes by Kind\n### Feature\n- Added a limit. (#1, @ada)\n{MODULES}", ["Added a limit."]),
    ],
)
def test_a_list_of_facts_is_left_out_and_the_rest_is_read(text, notes):
    assert [note.text for note in read_changelog(text)] == notes


def test_an_entry_gives_a_note_with_its_fields():
    text = "## 1.1\n### Breaking changes\n- cli: Drop it. (#5, #6, fixes #2, @ada, @bo)\n"
    text += "### Parser\n- [FEATURE] Add it.\n- Tidy."
    patch = "".join(f"+{line}\n" for line in text.replace("1.1", "Unreleased").split("\n"))
    pull = Pull("", files=(ChangedFile("CHANGELOG.md", "modified", patch=patch),))
    first, second, third = find_notes(pull, load_config("notes: {origins: [changelog]}"))
    assert (first.text, first.type, first.is_breaking) == ("cli: Drop it.", "Breaking changes", True)
    assert (first.components, first.pulls, first.issues, first.authors) == (
        (("cli", None),),
        (5, 6),
        (2,),
        ("ada", "bo"),
    )
    assert (second.type, third.type, third.is_breaking) == ("FEATURE", "Parser", False)


@pytest.mark.parametrize(
    ("text", "notes", "remark"),
    [
        ("## 1.1\n- Fix it.\n\n| Old | New |\n|--|--|\n| a | b |", 1, "a.md:4: a table is left out"),
        ("## 1.1\nWe fixed it.\n## 1.0\n- Add it.", 1, "a.md:1: a release has only paragraphs"),
        ("## 1.1\n- Fix it.\n## Falcon\n- Add it.", 2, "a.md:3: a heading names no version"),
        ("## Falcon\n- Fix it.\n## Eagle\n- Add it.", 2, "a.md:1: no heading names a version"),
        ("## 1.1\n<ul><li>Fix it.</li></ul>", 0, "a.md:2: a list in HTML is left out"),
    ],
)
def test_what_is_not_read_is_named(text, notes, remark):
    changelog = Changelog(text, "a.md")
    assert len(read_changelog(text)) == notes
    assert [each[: len(remark)] for each in changelog.unread()] == [remark]


def test_too_many_nested_bullets_are_refused():
    with pytest.raises(UserError, match="holds more than the limit of 30,000 nested bullets"):
        read_changelog("- a\n" + "  - b\n" * (MOST_NESTED_BULLETS + 1), "a.md")
