import pytest

from bot.changelog import document, outline
from bot.history.changelogs import read_changelog
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError

PULL = "https://github.com/acme/widgets/pull"


def credit(number, author="ada"):
    return f"([#{number}]({PULL}/{number}), [@{author}](https://github.com/{author}))"


def tracker(name):
    return f"[`{name}`](https://tracker.example/issue/{name})"


KUBERNETES = f"""<!-- BEGIN MUNGE: GENERATED_TOC -->

- [v1.4.0](#v140)
  - [Downloads for v1.4.0](#downloads-for-v140)
  - [Changes by Kind](#changes-by-kind)
- [v1.4.0-alpha.1](#v140-alpha1)

<!-- END MUNGE: GENERATED_TOC -->

# v1.4.0

## Downloads for v1.4.0

### Client Binaries

filename | sha512 hash
-------- | -----------
[widgets.tar.gz](https://dl.example/widgets.tar.gz) | 0a1b2c

## Changelog since v1.3.0

## Urgent Upgrade Notes

### (No, really, you MUST read this before you upgrade)

- Removed the `--legacy` flag. {credit(10)} [SIG Node]
 - Moved the socket.

  To keep the old place:
  - Set `socketPath`.
  - Restart. {credit(11, "bo")} [SIG API Machinery, Node and Storage]

## Changes by Kind

### Deprecation

- Removed the `--legacy` flag. {credit(10)} [SIG Node]

### Bug or Regression

- Fixed the parser, which refused:
  ```yaml
  # a comment
  - item: 1
  ``` {credit(12)}
- 'Fixed quoting: it was lost.' {credit(13)}

## Dependencies

### Added
- example.org/left/pad: v1.0.0
- tidy: v0.3.1

### Changed
- github.com/acme/log: [v1.0.0 → v1.1.0](https://github.com/acme/log/compare/v1.0.0...v1.1.0)

### Removed
_Nothing has changed._

# v1.4.0-alpha.1

## Changes by Kind

### Bug or Regression

- fix quoting {credit(13)}
- Fixed a slow start. {credit(14)}
"""


def test_kubernetes_form():
    final, fix = ("v1.4.0",), "Bug or Regression"
    moved = "Moved the socket.\n\nTo keep the old place:\n- Set `socketPath`.\n- Restart."
    assert read_changelog(KUBERNETES) == [
        EarlierNote("Removed the `--legacy` flag.", 10, (), "ada", final, "Deprecation", ("Node",), True),
        EarlierNote(moved, 11, (), "bo", final, None, ("API Machinery", "Node", "Storage"), True),
        EarlierNote(
            "Fixed the parser, which refused:\n```yaml\n# a comment\n- item: 1\n```", 12, (), "ada", final, fix
        ),
        EarlierNote("'Fixed quoting: it was lost.'", 13, (), "ada", ("v1.4.0", "v1.4.0-alpha.1"), fix),
        EarlierNote("Fixed a slow start.", 14, (), "ada", ("v1.4.0-alpha.1",), fix),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        KUBERNETES.replace("\n", "\r\n"),
        KUBERNETES.replace("\n", "\r"),
        "\ufeff" + KUBERNETES,
        "Title\n\n\n" + KUBERNETES,
    ],
    ids=["crlf", "cr", "bom", "title"],
)
def test_how_the_file_was_saved_changes_nothing(saved):
    assert read_changelog(saved) == read_changelog(KUBERNETES)


@pytest.mark.parametrize("window", [12, 13, 17, 30])
def test_where_the_parser_pauses_changes_nothing(window, monkeypatch):
    whole = read_changelog(KUBERNETES)
    monkeypatch.setattr(outline, "WINDOW", window)
    assert read_changelog(KUBERNETES) == whole


def test_older_kubernetes_form():
    text = f"""# Widgets v1.2 Release Notes
### SIG Storage
##### **Volumes**
* Volumes are now resized online. {credit(20)}
    * This needs a driver that supports it.
* Snapshots were made faster.
* Tools
  * Added a mount helper. {credit(21)}
  * Added a wipe helper. {credit(22, "bo")} Courtesy of SIG CLI, and SIG Node
## External Dependencies
* The default Go version is unchanged. ([#23]({PULL}/23))
"""
    assert [(note.text, note.pr, note.sigs, note.release) for note in read_changelog(text)] == [
        ("Volumes are now resized online.\n  * This needs a driver that supports it.", 20, ("Storage",), "v1.2"),
        ("Snapshots were made faster.", None, ("Storage",), "v1.2"),
        ("Added a mount helper.", 21, ("Storage",), "v1.2"),
        ("Added a wipe helper.", 22, ("CLI", "Node"), "v1.2"),
    ]


def test_kotlin_form():
    text = f"""## 1.9.20
### Compiler
#### Fixes
- {tracker("WG-61")} Wrong type for `vararg` of WG-2
- {tracker("WG-62")}, {tracker("WG-63")} Crash on an empty file
### Tools. Dependency management
- Inspections
    - {tracker("WG-64")} Unused import is missed
    - {tracker("WG-65")} Quick fix breaks labels
## 1.9.20-RC
### Compiler
- {tracker("WG-61")} Wrong type for vararg
"""
    assert read_changelog(text) == [
        EarlierNote("Wrong type for `vararg` of WG-2", ids=("WG-61",), releases=("1.9.20", "1.9.20-RC"), kind="Fixes"),
        EarlierNote("Crash on an empty file", ids=("WG-62", "WG-63"), releases=("1.9.20",), kind="Fixes"),
        EarlierNote("Unused import is missed", ids=("WG-64",), releases=("1.9.20",)),
        EarlierNote("Quick fix breaks labels", ids=("WG-65",), releases=("1.9.20",)),
    ]


def test_keep_a_changelog_form():
    text = f"""# Changelog
## [Unreleased]
### Added
- A dark theme.
## [1.2.0] - 2024-03-01
### Changed
- As [#7]({PULL}/7) proposed, exports are
  now sorted.
### Security
- Tokens expire ([WG-9](https://tracker.example/WG-9)).

[1.2.0]: https://github.com/acme/widgets/compare/v1.1.0...v1.2.0
"""
    assert [(note.pr, note.ids, note.release, note.kind) for note in read_changelog(text)] == [
        (None, (), None, "Added"),
        (7, (), "1.2.0", "Changed"),
        (None, ("WG-9",), "1.2.0", "Security"),
    ]


@pytest.mark.parametrize(
    ("entry", "text", "pr", "author"),
    [
        ("Fixed it. (#5, @ada)", "Fixed it.", 5, "ada"),
        ("Fixed it. (#5, #6, @ada, @bo)", "Fixed it.", 5, "ada"),
        ("Fixed it. (#5 #6)", "Fixed it.", 5, None),
        ("Fixed it (#5).", "Fixed it", 5, None),
        ("Fixed it. (#5, @renovate[bot])", "Fixed it.", 5, "renovate[bot]"),
        (f"Fixed it. (#4, @bo) {credit(5)}", "Fixed it. (#4, @bo)", 5, "ada"),
        (f"Fixed it. ([#5]({PULL}/5),[ @ada](https://github.com/ada))", "Fixed it.", 5, "ada"),
        (f"Fixed it by @ada in {PULL}/5", "Fixed it", 5, "ada"),
        (f"Fixed it. [acme/widgets#5]({PULL}/5)", "Fixed it.", 5, None),
        (f"Fixed it ([#5]({PULL}/5)) ([0a1b2c3](https://example.org/0a1b2c3))", "Fixed it", 5, None),
        (f"[#5]({PULL}/5) Fixed it.", "Fixed it.", 5, None),
        ("[BUGFIX] Store: Fix it. #5 #6", "[BUGFIX] Store: Fix it.", 5, None),
        ("Fixed it (#5) (@ada)", "Fixed it", 5, "ada"),
        ("Fixed it (#5) @ada", "Fixed it", 5, "ada"),
        (f"Fixed it by @ada and @bo in {PULL}/5", "Fixed it", 5, "ada"),
        ("Fixed it ([#5][pull-5], [@ada][])", "Fixed it", 5, "ada"),
        ("Fixed it [#5], at last", "Fixed it [#5], at last", 5, None),
        ("Fixed it (#5, @ada) at last", "Fixed it (#5, @ada) at last", 5, None),
        (f"{tracker('WG-1')} Crash (#2) in {PULL}/3", f"Crash (#2) in {PULL}/3", None, None),
        ("Review the changelog in the browser.", "Review the changelog in the browser.", None, None),
        ("Fixed it [GH-5]", "Fixed it", 5, None),
        ("Fixed the hang described in #5", "Fixed the hang described in #5", None, None),
        ("Added it ([plans#5](https://github.com/acme/plans/issues/5))", "Added it", None, None),
        (f"[`#3`]({PULL}/3)\n\n  1. Step. (#9, @bo)", "1. Step. (#9, @bo)", 3, None),
        (f"{tracker('WG-1')} Crash in case #2", "Crash in case #2", None, None),
        (f"Fixed it in [a change]({PULL}/5)", f"Fixed it in [a change]({PULL}/5)", 5, None),
        ("Fixed the port (8080)", "Fixed the port (8080)", None, None),
        (f"Reverted [#5]({PULL}/5) for now.", f"Reverted [#5]({PULL}/5) for now.", None, None),
        (f"{tracker('KEP-7')}: Added it. (#5, @ada)", f"{tracker('KEP-7')}: Added it.", 5, "ada"),
        ("Fixed two things:\n  - one (#3)\n  - two (#5, @ada)", "Fixed two things:\n- one (#3)\n- two", 5, "ada"),
        ("Fixed it.\n\nIt fell out of its bullet. (#5, @ada)", "Fixed it.\n\nIt fell out of its bullet.", 5, "ada"),
        ("Fixed it.\n\nThanks to all.", "Fixed it.", None, None),
        ("New roles (#5, @ada):\n  - admin", "New roles:\n- admin", 5, "ada"),
    ],
)
def test_credits(entry, text, pr, author):
    assert [(note.text, note.pr, note.author) for note in read_changelog(f"- {entry}\n")] == [(text, pr, author)]


@pytest.mark.parametrize(
    ("heading", "release"),
    [
        ("## v0.15.8", "v0.15.8"),
        ("## 2.45.0 / 2023-06-23", "2.45.0"),
        ("## [3.0.0-rc.1](https://example.org/compare) (2024-01-02)", "3.0.0-rc.1"),
        ("### [3.0.1](https://example.org/compare) (2024-01-02)", "3.0.1"),
        ("## 1.2.0 (March 1, 2020)", "1.2.0"),
        ("## Version 4.1", "4.1"),
        ("##\xa04.1", "4.1"),
        ("## Widgets 4.1 - 2024-01-02", "4.1"),
        ("## 2024-01-02, Version 4.1.0", "4.1.0"),
        ("## 2024-01-02", "2024-01-02"),
        ("4.1.0\n-----", "4.1.0"),
        ("# Release notes for v2.0.0-rc.0", "v2.0.0-rc.0"),
        ("# Changelog for widget 0.19.1 (2026-07-05)", "0.19.1"),
        ("#### [v4.1.0](https://example.org/compare)", "v4.1.0"),
        ("## v41", "v41"),
        ("## widget-0.15.2 (2023-03-08)", "0.15.2"),
        ("## 4.0.0. / 2024-01-19", "4.0.0"),
        ("## 1.2. Usage", "0.9"),
        ("#### 1.32.0 - 2025/05/28", "1.32.0"),
        ("## Widgets 3.0.1\n# Widgets 3.0.0\n## Widgets 2.6.8", "2.6.8"),
        ("## Version 41 (2024-01-02)", "41"),
        ("## January 2, 2024", "2024-01-02"),
        ("### v2", "0.9"),
        ("## 1.0\n#### 3.5.0", "1.0"),
        ("## 4.2.0 (Unreleased)", None),
        ("## Changelog since v0.1.0", "0.9"),
        ("### The store moves to version 3.5.0", "0.9"),
        ("## Features", "0.9"),
    ],
)
def test_release_headings(heading, release):
    assert read_changelog(f"{heading}\n\n- Fixed it.\n", "docs/v7.7/CHANGELOG-0.9.md")[0].release == release


@pytest.mark.parametrize(
    ("text", "kind", "urgent"),
    [
        ("BUG FIXES:\n\n* Fixed it.", "BUG FIXES", False),
        ("## 🐛 Bug Fixes\n- Fixed it.", "Bug Fixes", False),
        ("## Bug Fixes 🐛\n- Fixed it.", "Bug Fixes", False),
        ("## Issues fixed\n- Fixed it.", "Issues fixed", False),
        ("- [FEATURE] Added it.", "FEATURE", False),
        ("## Changes by Kind\n### Polish\n- Tidied it.", "Polish", False),
        ("## Breaking changes\n- Moved it.", "Breaking changes", True),
        ("## Non-breaking changes\n- Moved it.", None, False),
        ("- ACTION REQUIRED: Move it.", None, True),
        ("- Moved it. No action required.", None, False),
    ],
)
def test_kind_and_action_required(text, kind, urgent):
    assert [(note.kind, note.action_required) for note in read_changelog(text)] == [(kind, urgent)]


@pytest.mark.parametrize(
    "text",
    [
        "Only prose.",
        "```\n- in a fence\n```",
        "<!--\n- in a comment\n-->",
        "## Upgrading\n1. Back up.\n2. Install.",
        "- [CHANGELOG-1.2.md](./CHANGELOG-1.2.md)",
        "---\ntitle: News\ntags:\n  - releases\n---\n",
        "## Added\n- _Nothing yet._\n- TBD",
        "## Before upgrading\n- **From 1.x:** Read the `2.0` release notes first.\n- See the [changelog](old.md).",
        "## Fixed\n- None\n-\n- ...",
        f"## New Contributors\n* @ada made their first contribution in {PULL}/5",
    ],
)
def test_what_is_not_a_note(text):
    assert read_changelog(text) == []


def test_one_pull_request_may_have_two_entries_in_a_release():
    notes = read_changelog("## 1.1\n- Added zones. (#5)\n- Fixed the clock. (#5)\n## 1.0.1\n- Fixed the clock (#5)")
    assert [(note.text, note.releases) for note in notes] == [
        ("Added zones.", ("1.1",)),
        ("Fixed the clock", ("1.0.1", "1.1")),
    ]


@pytest.mark.parametrize("deep", ["".join(f"\n{'  ' * depth}- b" for depth in range(1, 30)), "\n  " + "> " * 40 + "b"])
def test_deep_nesting_does_not_swallow_the_entries_after_it(deep):
    assert [note.text for note in read_changelog(f"- a{deep}\n- c")] == ["a" + deep.replace("\n  ", "\n"), "c"]


def test_entries_indented_under_another_keep_their_own_credits():
    notes = read_changelog("* Added zones. (#1, @ada)\n  * Fixed the clock. (#2, @bo)\n  * Fixed a typo. (#3, @bo)")
    assert [(note.pr, note.text) for note in notes] == [
        (1, "Added zones."),
        (2, "Fixed the clock."),
        (3, "Fixed a typo."),
    ]


def test_limits_are_named(monkeypatch):
    with pytest.raises(UserError, match=r"big.md: holds more than the limit of 500,000 lines"):
        read_changelog("\n" * 500_001, "big.md")
    monkeypatch.setattr(document, "MOST_NOTES", 2)
    with pytest.raises(UserError, match="more than the limit of 2 notes"):
        read_changelog("- a\n-\n- c\n")
