"""A note in a format, and what keeps it from acting on the rest of a changelog."""

import pytest
from markdown_it import MarkdownIt

from bot.changelog.containing import contained
from bot.changelog.cutting import refuse_release
from bot.changelog.document import Changelog
from bot.changelog.editing import with_unreleased_entry
from bot.changelog.writing import write_entry
from bot.model.errors import UserError
from bot.model.origin import Markup
from bot.text.escape import without_mentions

PULL = "https://example.com/pull/"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Show errors in a <pre> block.", "Show errors in a `<pre>` block."),
        ("Return a List<String>.", "Return a `List<String>`."),
        ("Complete (<type>/<name>), at last.", "Complete (`<type>/<name>`), at last."),
        ("Fix it.\n\n<details>\n<summary>More</summary>", "Fix it.\n\n&lt;details>\n<summary>More</summary>"),
        ("Fix it.\n\n<!-- never closed", "Fix it.\n\n&lt;!-- never closed"),
        ("Fix it </li> now.", "Fix it `</li>` now."),
        ("Run <script>x</script>", "Run `<script>x</script>`"),
        ('See <a href="javascript:x">it</a>', 'See &lt;a href="javascript:x">it&lt;/a>'),
        ("Fix it.\n\n[1.0.0]: https://other.example/x", "Fix it.\n\n\\[1.0.0]: https://other.example/x"),
        ("Fix it.\n\n> - [1.0.0]:\n>   /x 'title'", "Fix it.\n\n> - \\[1.0.0]:\n>   /x 'title'"),
        ("See [the guide][g].\n\n[g]: https://example.com/g", "See [the guide](https://example.com/g)."),
        ("## 9.9.9\nFix it.", "**9.9.9**\nFix it."),
        ("Fix it.\n---", "Fix it."),
    ],
)
def test_what_would_act_on_the_page_becomes_text(text, written):
    assert contained(text) == written
    assert contained(written) == written


@pytest.mark.parametrize(
    "text",
    [
        "Press <kbd>q</kbd> to quit.<br>",
        "Allow `<pre>` and \\<pre>, where a < b.",
        "See <https://example.com>.",
        "Fix it.\n\n<details>\n<summary>More</summary>\n\nText.\n\n</details>",
        "Run:\n```html\n# <pre>\n[a]: b\n```",
        "[BUGFIX]: Fix a hang on exit.",
    ],
)
def test_what_is_harmless_stays(text):
    assert contained(text) == text


@pytest.mark.parametrize(
    ("form", "fields", "line"),
    [
        ("- {text} ([#{number}]({url})).", {}, "- Fix it."),
        ("- {text} ([#{number}]({url}))", {"number": "12"}, "- Fix it. (#12)"),
        ("- {text} (#{number}, @{author})", {"number": "12"}, "- Fix it. (#12)"),
        ("- {text} (#{number}, @{author})", {"author": "dev"}, "- Fix it. (@dev)"),
        ("* {text} by @{author} in #{number}", {"number": "12"}, "* Fix it. #12"),
        ("- [#{number}]({url}): {text}", {}, "- Fix it."),
        ("- {text} ({commit}), closes [#{issue_number}](/issues/{issue_number})", {"commit": "a1"}, "- Fix it. (a1)"),
        ("- {text} (#{number}, fixes #{issue_number})", {"number": "12"}, "- Fix it. (#12)"),
        ("- {text} (fixes #{issue_number})", {}, "- Fix it."),
        ("- {text} Contributed by @{author} (#{number})", {"number": "12"}, "- Fix it. (#12)"),
        ("- {text} {issue}`{issue_number}` {pr}`{number}`", {"number": "12"}, "- Fix it. {pr}`12`"),
        ("- {text} (`#{number} <https://example.com/{number}>`_)", {}, "- Fix it."),
    ],
)
def test_an_entry_leaves_out_what_is_not_known(form, fields, line):
    assert write_entry(form, "Fix it.", fields, Markup.MARKDOWN) == line


@pytest.mark.parametrize(
    ("form", "line"),
    [
        ("* {text} #{number}", "* Fix it. #1 #2"),
        ("* {text} (#{number}, @{author})", "* Fix it. (#1, #2, @dev)"),
        ("* [#{number}]({url}) {text}", f"* [#1]({PULL}1) [#2]({PULL}2) Fix it."),
        ("* {text} ([#{number}]).", "* Fix it ([#1], [#2])."),
        ("* {text} (:pr:`{number}`)", "* Fix it. (:pr:`1`, :pr:`2`)"),
    ],
)
def test_an_entry_may_cite_several_pull_requests(form, line):
    first, second = ({"number": number, "url": PULL + number, "author": "dev"} for number in "12")
    assert write_entry(form, "Fix it.", first, Markup.MARKDOWN, also=[second]) == line


def test_a_heading_does_not_reach_restructuredtext():
    written = write_entry("- {text}", "Fix it.\n\nUpgrading\n---------\n\nRestart.", {}, Markup.RESTRUCTUREDTEXT)
    assert written == "- Fix it.\n\n  Upgrading\n\n  Restart."


@pytest.mark.parametrize("text", ["`actions/checkout`@v4", "``actions/checkout``@v4"])
def test_an_at_word_joins_the_code_that_it_touches(text):
    assert MarkdownIt().renderInline(without_mentions(text)) == "<code>actions/checkout@v4</code>"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\nNothing changed yet.\n", "\n- Fixed it.\n"),
        ("\n- Nothing changed yet.\n", "\n- Fixed it.\n"),
        ("### Added\n- None\n### Fixed\n- N/A\n", "### Added\n- None\n### Fixed\n- Fixed it.\n"),
        ("\n- [Describe the change]\n", "\n- [Describe the change]\n- Fixed it.\n"),
    ],
)
def test_a_new_entry_takes_the_place_of_words_that_say_there_is_none(before, after):
    page = "## Unreleased\n{}\n## 1.0.0\n\n- Added it.\n".format
    section = "Fixed" if "###" in before else None
    assert with_unreleased_entry(Changelog(page(before)), "- Fixed it.", section).text == page(after)


def test_a_new_section_stands_beside_the_other_kinds_and_not_under_the_last():
    page = "## Unreleased\n\n### Added\n\n#### Core\n\n- Added it.\n\n### Dependencies\n\n#### Core\n\n- Bumped it.\n"
    assert with_unreleased_entry(Changelog(page), "- Fixed it.", "Fixed").text == f"{page}\n### Fixed\n\n- Fixed it.\n"


@pytest.mark.parametrize("line", [".. include:: ../NEWS.rst", "```{include} ../NEWS.md\n```", '--8<-- "NEWS.md"'])
def test_a_page_that_includes_the_changelog_takes_no_release(line):
    with pytest.raises(UserError, match="found no release to go above"):
        refuse_release(Changelog(f"Changes\n=======\n\n{line}\n"), "1.0.0")


def test_a_credit_stays_out_of_a_literal_block():
    assert write_entry("- {text} (#{number})", "Use::\n\n  run()", {"number": "5"}, Markup.MARKDOWN).endswith(
        "\n\n  (#5)"
    )
