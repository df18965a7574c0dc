from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.changelog.cutting import with_release
from bot.changelog.document import Changelog
from bot.changelog.learning import LearntForm
from bot.model.commit import Commit
from bot.model.errors import UserError
from bot.model.pull import Pull, Repo
from bot.notes.note import Note
from bot.origins.maps import read_maps
from bot.release.changes import Change, Range
from bot.release.entry import Entry
from bot.release.forms import Release, form_in, form_of
from bot.release.items import item
from bot.release.listing import Listing
from bot.release.reading import read_accounts
from bot.release.settling import settle
from bot.release.unreleased import unreleased_in
from bot.rules.catalog import load_config
from bot.rules.context import Context
from bot.settings.config import ChangelogSettings

HOME = "https://github.example/acme/widgets"
FIX = Entry("Fix a `hang`.", 12, f"{HOME}/pull/12", ("dev",), commit="abcdef1" + "0" * 33)
FEATURE = Entry("ui: Add a pager", 13, f"{HOME}/pull/13", ("dev",), commit="abcdef2" + "0" * 33)
RELEASE = Release("v1.2.0", "2031-04-03", "v1.1.0")


MARKER = "<!-- relnote: new releases go below -->"


def cut(text, entries=(FIX,), release=RELEASE, name="CHANGELOG.md", maps="", **settings):
    changelog, shared = Changelog(text, name), Context(Pull(), load_config())
    form, listing = (
        form_in(changelog, ChangelogSettings(**settings)),
        Listing(changelog, name, release.name, release.previous or ""),
    )
    span = Range(Repo("", ""), [Change(Pull(number=entry.number), (Commit("a"),), stated=entry) for entry in entries])
    settled = settle(read_accounts(span, shared, listing), read_maps([("maps.yaml", maps)] if maps else []))
    entries, unreleased = [entry for account in settled for entry in account.entries], listing.section
    body = unreleased.body(entries, form) if unreleased else form.body(entries, release)
    return with_release(
        changelog, release.name, form.heading(release), body, release.previous, promotes=bool(unreleased)
    ).text


def learn_form(text, name):
    return LearntForm(Changelog(text, name)).release_keys()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "CHANGELOG.md",
            "## 1.1.0 / 2031-01-05\n\n* [FEATURE] Add colour. #5\n* [BUGFIX] Fix a leak. #6\n",
            "## 1.2.0 / 2031-04-03\n\n* [FEATURE] ui: Add a pager. #13\n* [BUGFIX] Fix a `hang`. #12\n",
        ),
        (
            "CHANGELOG.md",
            f"## [v1.1.0]({HOME}/tree/release-1.1) - 2031 01 05\n\n### Fixed\n\n- [#6]({HOME}/pull/6) Fix a leak\n",
            f"## [v1.2.0]({HOME}/tree/release-1.2) - 2031 04 03\n\n### Fixed\n\n- [#12]({HOME}/pull/12) Fix a `hang`.\n"
            f"\n### Other\n\n- [#13]({HOME}/pull/13) ui: Add a pager\n",
        ),
        (
            "CHANGELOG.md",
            f"# 1.1.0 (May 21st, 2031)\n\n- Fix a leak ([#6]).\n\n[#6]: {HOME}/pull/6\n",
            "# 1.2.0 (April 3rd, 2031)\n\n- Fix a `hang` ([#12]).\n- ui: Add a pager ([#13]).\n\n"
            f"[#12]: {HOME}/pull/12\n[#13]: {HOME}/pull/13\n",
        ),
        (
            "CHANGELOG.md",
            f"## [1.1.0]({HOME}/compare/v1.0.0...v1.1.0)\n\nFEATURES:\n\n* **db:** add a pool (#5, @one)\n\n"
            "BUG FIXES:\n\n* close it (#6, @two)\n",
            f"## [1.2.0]({HOME}/compare/v1.1.0...v1.2.0)\n\nFEATURES:\n\n* **ui:** Add a pager (#13, @dev)\n\n"
            "BUG FIXES:\n\n* Fix a `hang`. (#12, @dev)\n",
        ),
        (
            "NEWS.rst",
            "1.1 (2031-01-05)\n================\n\nFeatures\n--------\n\n- Add ``x``. (:pr:`5`)\n\n"
            "Bug Fixes\n---------\n\n- Fix a leak. (:pr:`6`)\n",
            "1.2.0 (2031-04-03)\n==================\n\nFeatures\n--------\n\n- ui: Add a pager. (:pr:`13`)\n\n"
            "Bug Fixes\n---------\n\n- Fix a ``hang``. (:pr:`12`)\n",
        ),
    ],
)
@pytest.mark.parametrize("eol", ["\n", "\r\n"])
def test_the_next_release_is_shaped_as_the_last(name, old, new, eol):
    old = old.replace("\n", eol)
    written = cut(old, [FIX, FEATURE], name=name, path=name, **learn_form(old, name))
    assert written == f"{new}\n".replace("\n", eol) + old


@pytest.mark.parametrize(
    ("form", "fields", "line"),
    [
        ("- {text} ([#{number}]({url})).", {"number": None, "url": ""}, "- Fix a `hang`."),
        ("- {text} ({short_commit})", {"text": "Read {number}"}, "- Read {number} (abcdef1)"),
        ("* [{section}] {text}.", {"text": "[BUGFIX] Is it so?", "kinds": ("bugfix",)}, "* [BUGFIX] Is it so?"),
    ],
)
def test_an_entry_leaves_out_what_is_not_known(form, fields, line):
    assert item(replace(FIX, **fields), form, "BUGFIX") == line


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("entry: '- {txt}'", 'Did you mean "text"'),
        ("entry: '- #{number}'", "must hold {text}"),
        ("heading: '## {version.__class__}'", "unknown placeholder"),
    ],
)
def test_a_bad_format_is_refused_with_its_line(setting, message):
    with pytest.raises(UserError, match=f":2: .*{message}"):
        load_config(f"changelog:\n  {setting}")


def test_own_sections_replace_the_presets():
    config = load_config("preset: prometheus\nchangelog: {section: '', sections: {FIX: [bugfix]}}")
    assert list(config.changelog.sections) == ["FIX"]


def test_a_release_goes_above_one_with_an_odd_name():
    old = f"## [r8]({HOME}/releases/tag/r8)\n\n- Added a pager.\n"
    written = cut(f"# Changelog\n\n{old}", release=Release("r9"))
    assert written.startswith("# Changelog\n\n## [r9]\n") and written.endswith(old)


def test_a_packages_tag_gives_its_version():
    assert cut("## 2.0.0\n", release=Release("@acme/core@2.1.0")).startswith("## [2.1.0]\n")


def test_restructuredtext_is_written_as_that_with_no_config():
    top, old = "Changes\n=======\n\n", "Version 1.0.0\n-------------\n\n- Added colour.\n"
    entry = Entry("Added [`x`](https://example.com), as in:\n```\nx = 1\n```")
    new = "- Added `x <https://example.com>`__, as in:\n\n  ::\n\n      x = 1\n"
    assert cut(top + old, [entry], name="CHANGES.rst") == f"{top}Version 1.2.0\n-------------\n\n{new}\n{old}"


@pytest.mark.parametrize(
    ("old", "form", "levels"),
    [
        (
            "### [1.0.1](x) (2025-02-01)\n\n### Bug Fixes\n\n* a\n\n## 1.0.0\n\n### Features\n",
            "keep-a-changelog",
            [2, 3],
        ),
        ("### 1.0.0\n\n- a\n", "keep-a-changelog", [3, 4]),
        ("## 1.0.0\n\n- a\n", "kubernetes", [2, 3, 3, 4]),
    ],
)
def test_sections_nest_under_their_release(old, form, levels):
    new = cut(old, form=form).removesuffix(old)
    assert [line.index(" ") for line in new.split("\n") if line.startswith("#")] == levels


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("CHANGELOG.adoc", "== 1.0.0\n", "only Markdown and reStructuredText"),
        ("CHANGELOG.md", "# Changelog\n\n## Spring\n\n- Added it.\n", "found no release to go above"),
        ("ChangeLog", "2031-01-05  Ada\n\n\tAdd it.\n\n" * 20, "found no release to go above"),
    ],
)
def test_what_cannot_be_written_is_refused(name, text, message):
    with pytest.raises(UserError, match=message):
        cut(text, name=name)


PENDING = f"""# Changelog

## [Unreleased]

Hello.

### Added

- Add colour. (#5)
  - Even green.

### Removed

### Fixed

- Fix a leak. (#6)

<!-- Released -->

## [1.1.0] - 2031-01-05

- Old.

[Unreleased]: {HOME}/compare/v1.1.0...HEAD
[1.1.0]: {HOME}/compare/v1.0.0...v1.1.0
"""
PROMOTED = f"""# Changelog

## [Unreleased]

### Removed

<!-- Released -->

## [1.2.0] - 2031-04-03

Hello.

### Added

- Add colour. (#5)
  - Even green.

### Fixed

- Fix a leak. (#6)
- Fix a `hang`. (#12)

## [1.1.0] - 2031-01-05

- Old.

[Unreleased]: {HOME}/compare/v1.2.0...HEAD
[1.2.0]: {HOME}/compare/v1.1.0...v1.2.0
[1.1.0]: {HOME}/compare/v1.0.0...v1.1.0
"""


@pytest.mark.parametrize(("mark", "eol"), [("", "\n"), ("\ufeff", "\r\n")])
def test_unreleased_is_promoted_and_the_links_follow(mark, eol):
    entries = [Entry("Added colours.", 5), Entry("Fix a leak", 99), FIX]
    written = cut(mark + PENDING.replace("\n", eol), entries, entry="- {text} (#{number})")
    assert written == mark + PROMOTED.replace("\n", eol)


def test_maps_correct_and_withhold_unreleased_entries():
    maps = "- {pr: 5, releasenote: {text: NONE}}\n- {was: Fix a leak., releasenote: {text: Stop a leak.}}"
    written = cut(PENDING, [Entry("Added colours.", 5)], maps=maps)
    assert "colour" not in written and "### Added" not in written and "\n- Stop a leak. (#6)\n" in written


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("## 1.2.0 (Unreleased)\n\n- New.\n\n## 1.1.0\n", "## 1.2.0\n\n- New.\n\n## 1.1.0\n"),
        ("## Unreleased\n- New.", "## Unreleased\n\n## 1.2.0\n\n- New.\n"),
        ("## Unreleased\n\n* [FIX] ...\n* [FIX] New.\n", "## Unreleased\n\n* [FIX] ...\n\n## 1.2.0\n\n* [FIX] New.\n"),
    ],
)
def test_what_stays_of_the_unreleased_section(old, new):
    assert cut(old, [], heading="## {version}") == new


def test_blanks_for_authors_are_not_entries():
    assert not unreleased_in(Changelog("## main / unreleased\n\n* [CHANGE] ...\n* [FEATURE]\n- None\n"), None, None)


LINES = [
    "",
    "## Unreleased",
    "### Fixed",
    "- One.",
    "  more",
    "Prose.",
    "<!-- c -->",
    MARKER,
    "[a]: https://example.com",
]


@given(st.lists(st.sampled_from(LINES), max_size=12), st.sampled_from(["\n", "\r\n"]))
def test_promotion_loses_no_line_and_leaves_earlier_releases_alone(lines, eol):
    old = f"## 1.0.0{eol}{eol}- Old.  "
    written = cut(eol.join(["## Unreleased", *lines, "", old]))
    assert written.endswith(old) and written.count("\n") == written.count(eol)
    assert all(written.count(line) >= lines.count(line) for line in filter(None, lines))
    assert written.count("- One.") == lines.count("- One.")


@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
def test_blank_lines_are_those_of_the_last_releases(gap):
    old = gap.join(f"## 1.{minor}.0\n{gap}- Fix a leak.\n" for minor in (1, 0))
    assert cut(old, **learn_form(old, "CHANGELOG.md")) == f"## 1.2.0\n{gap}- Fix a `hang`.\n{gap}{old}"


@pytest.mark.parametrize(("name", "title"), [("NEWS.md", "## Version {}"), ("NEWS.rst", "Version {}\n" + "-" * 13)])
def test_a_date_under_the_heading_takes_the_place_of_unreleased(name, title):
    old = f"{title.format('1.1.0')}\n\nReleased 2031-01-05\n\n- Fix a leak.\n"
    text = f"{title.format('1.2.0')}\n\nUnreleased\n\n- Add a pager.\n\n{old}"
    assert cut(text, (), name=name, **learn_form(text, name)) == text.replace("Unreleased", "Released 2031-04-03")
    assert "Unreleased" not in cut(text, (), name=name)
    assert "Released" not in form_of(ChangelogSettings(**learn_form(text, name))).heading(Release())


def test_entries_for_a_later_version_are_not_released():
    planned, old = "## 2.0.0 - TBD\n\n- Drop the pager.\n\n", "## 1.1.0\n\n- Fix a leak.\n"
    written = cut(f"{planned}## Unreleased\n\n- Add colour.\n\n{old}", (), heading="## {version}")
    assert written == f"{planned}## Unreleased\n\n## 1.2.0\n\n- Add colour.\n\n{old}"
    with pytest.raises(UserError, match=r"CHANGELOG.md:1: these entries are for 2.0.0, not v1.2.0"):
        cut(planned + old)
    assert "TBD" not in cut(planned + old, release=Release("v2.0.0-rc.1", "2031-04-03"))


def test_an_entry_with_no_break_spaces_is_promoted():
    entries = "-\xa0Add\xa0colour.\n\n## 1.1.0\n\n- Fix a leak.\n"
    assert cut(f"## Unreleased\n\n{entries}", (), heading="## {version}") == f"## Unreleased\n\n## 1.2.0\n\n{entries}"


@pytest.mark.parametrize("blank", ["[Describe the change]", "\\[Describe the change.\\]"])
def test_a_blank_in_brackets_is_not_an_entry(blank):
    assert not unreleased_in(Changelog(f"## dev\n\n- {blank}\n\n## 1.1.0\n\n- Fix a leak.\n"), None, None)


@pytest.mark.parametrize("mark", ["Unreleased\n\n", "\n_Unreleased_\n"])
def test_the_word_unreleased_goes_however_it_is_spaced(mark):
    old = "## 1.1.0\n\n- Fix a leak.\n"
    assert cut(f"## 1.2.0\n{mark}- Add.\n\n{old}", (), heading="## {version}") == f"## 1.2.0\n\n- Add.\n\n{old}"


def test_a_final_release_lists_what_its_candidates_did():
    candidate = "## 1.2.0-rc.1\n\n### Added\n\n- Add a pager.\n\n### Fixed\n\n- Fix a leak.\n\n## 1.1.0\n"
    text = f"## Unreleased\n\n### Fixed\n\n- Fix flicker.\n\n{candidate}"
    both = "### Added\n\n- Add a pager.\n\n### Fixed\n\n- Fix flicker.\n- Fix a leak.\n"
    assert cut(text, (), heading="## {version}") == f"## Unreleased\n\n## 1.2.0\n\n{both}\n{candidate}"
    assert cut(text, (), Release("v1.2.0", previous="v1.2.0-rc.1")).count("pager") == 1


def test_a_maintenance_release_follows_its_own_line():
    top, old = "## [Unreleased]\n\n- Next.\n\n## [2.0.0]\n\n- New.\n\n", "## [1.1.0]\n\n- Old.\n\n"
    links = f"[Unreleased]: {HOME}/compare/v2.0.0...HEAD\n[2.0.0]: {HOME}/compare/v1.1.0...v2.0.0\n"
    last = f"[1.1.0]: {HOME}/compare/v1.0.0...v1.1.0\n"
    written = cut(top + old + links + last, release=Release("v1.1.1"), section="", entry="- {text}")
    new_link = f"[1.1.1]: {HOME}/compare/v1.1.0...v1.1.1\n"
    assert written == f"{top}## [1.1.1]\n\n- Fix a `hang`.\n\n{old}{links}{new_link}{last}"


@pytest.mark.parametrize("blank", ["- Nothing changed yet.", "_No changes yet._", "- TBD"])
def test_a_placeholder_goes_with_the_heading_that_names_the_release(blank):
    old = "## 1.1.0\n\n- Old.\n"
    written = cut(f"## 1.2.0 (unreleased)\n\n{blank}\n\n{old}", **learn_form(old, "NEWS.md"))
    assert written == f"## 1.2.0\n\n- Fix a `hang`.\n\n{old}"


def test_conflict_markers_stop_a_release():
    with pytest.raises(UserError, match=r"CHANGELOG.md:3: .* merge conflict"):
        cut("## Unreleased\n\n<<<<<<< HEAD\n- A.\n=======\n- B.\n>>>>>>> topic\n\n## 1.1.0\n")


@pytest.mark.parametrize("name", ["tmp.Ab3xQ", "CHANGELOG.mdown", "CHANGELOG.md.in"])
def test_a_name_that_tells_no_markup_is_written(name):
    assert cut("", name=name).startswith("## [v1.2.0]")


def test_an_entry_may_name_another_tools_marker():
    assert "## [1.2.0]" in cut("## 1.1.0\n\n- Read `scriv-insert-here`.\n  <!-- scriv-insert-here -->\n")


def test_an_issue_that_entries_close_is_cited_only_where_there_is_one():
    old = "## 1.1.0\n\n" + f"* add it (#5), closes [#5]({HOME}/issues/5)\n" * 3
    entries = [FIX, replace(FEATURE, note=Note("", issues=(7,)))]
    assert cut(old, entries, **learn_form(old, "NEWS.md")).split("\n")[2:4] == [
        "* Fix a `hang`. (#12)",
        f"* ui: Add a pager (#13), closes [#7]({HOME}/issues/7)",
    ]


@pytest.mark.parametrize(
    ("pending", "merged"),
    [
        ("### Fixed\n\n- A.", "### Added\n\n- ui: Add a pager\n\n### Fixed\n\n- A."),
        ("* [FIX] A.", "* [ADDED] ui: Add a pager\n* [FIX] A."),
    ],
)
def test_a_section_that_the_unreleased_changes_lack_takes_its_usual_place(pending, merged):
    tags = {"section": "", "entry": "* [{section}] {text}", "sections": {"ADDED": ["feature"], "FIX": ["fix"]}}
    written = cut(f"## Unreleased\n\n{pending}\n", [FEATURE], **(tags if "[" in pending else {"entry": "- {text}"}))
    assert written.endswith(f"\n\n{merged}\n")


def test_a_release_goes_above_the_anchor_of_the_one_before():
    old = ".. _v1-1-0:\n\n1.1.0\n=====\n\n- Old.\n"
    assert cut(old, name="NEWS.rst") == f"1.2.0\n=====\n\n- Fix a ``hang``.\n\n{old}"


def test_a_changelog_that_grows_downwards_is_continued_at_its_end():
    old = "".join(f"## 0.{minor}.0\n\n- Old.\n\n" for minor in (1, 2, 3))
    written = cut(f"{old}## Unreleased\n\n- New.\n", (), heading="## {version}")
    assert written == f"{old}## 1.2.0\n\n- New.\n\n## Unreleased\n"


@pytest.mark.parametrize(
    ("last", "link"),
    [("compare/v1.1.0...v1.0.0", "compare/v1.2.0...v1.1.0"), ("releases/tag/v1.1.0", "releases/tag/v1.2.0")],
)
def test_a_releases_link_is_like_the_last(last, link):
    assert f"[1.2.0]: {HOME}/{link}\n[1.1.0/0.9.0]" in cut(f"## [1.1.0/0.9.0]\n\n[1.1.0/0.9.0]: {HOME}/{last}\n")
