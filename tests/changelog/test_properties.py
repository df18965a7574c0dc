"""In every form that is read, what is written reads back as it was meant, and changes nothing else."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.changelog.cutting import find_release, with_release
from bot.changelog.document import Changelog
from bot.changelog.editing import NewEntries, with_entries, with_unreleased_entry
from bot.changelog.learning import LearntForm
from bot.changelog.unreleased import released_text
from bot.changelog.writing import write_entry, write_heading
from bot.model.origin import Markup

# Each is a file's name, a release's heading and a section's.
FORMS = [
    ("CHANGELOG.md", "## [{}]", "### {}"),
    ("CHANGELOG.md", "# {}", "**{}**"),
    ("CHANGELOG.md", "**{}**", "{}:"),
    ("CHANGELOG.md", "<h2>{}</h2>", "<h3>{}</h3>"),
    ("CHANGELOG.md", "{}\n==========", "{}\n----------"),
    ("NEWS", "{}", ""),
    ("CHANGELOG.md", "## {}", ""),
    ("CHANGES.rst", "==========\n{}\n==========", "{}\n~~~~~~~~~~"),
]
ENTRIES = ["- {} (#{})", "* {} #{}", "-   {} (:pr:`{}`)", "- [#{1}](https://example.com/pull/{1}) {0}"]
TITLES = ["Added", "Changed", "Fixed"]
PIECES = [
    *["Fix ", "the `pager` ", "now", "\n", "\n\n", "\n- ", "\n> ", "\n```\n", "\n    ", "\n## 9.9.9\n", "\n====\n"],
    *[
        "<pre>",
        "<details>",
        "</details>",
        "<!--",
        "\n<!-- scriv-insert-here -->\n",
        "\n[1.0.0]: https://other.example\n",
    ],
    *["\n\n**Unreleased**\n\n", "\n\n.. towncrier release notes start\n\n", "\n<<<<<<< HEAD\n", "\r", "`"],
]
PAIRS = [("<pre>", "</pre>"), ("<details>", "</details>"), ("<!--", "-->")]
hostile_notes = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: "Mend " + "".join(pieces))


@st.composite
def changelogs(draw):
    name, release_form, section_form = draw(st.sampled_from(FORMS))
    entry_form, numbers, blocks = draw(st.sampled_from(ENTRIES)), iter(range(1, 100)), []
    for release in [*draw(st.sampled_from([[], ["Unreleased"]])), "1.2.0", "1.1.0", "1.0.0"]:
        blocks.append(release_form.format(release))
        for title in sorted(draw(st.sets(st.sampled_from(TITLES), min_size=release != "Unreleased"))):
            items = (entry_form.format("Tidy the store.", next(numbers)) for _ in range(draw(st.integers(1, 2))))
            blocks += filter(None, [section_form.format(title), "\n".join(items)])
    text = "\n\n".join(blocks) + draw(st.sampled_from(["", "\n", "\n\n[1.0.0]: https://example.com/1.0.0\n"]))
    return Changelog(
        draw(st.sampled_from(["", "\ufeff"])) + text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))), name
    )


def listed(changelog):
    entries = ((release.name, entry) for release in changelog for entry in release.entries)
    return {entry.parts.pr: (name, entry.place.section, entry.parts.text) for name, entry in entries}


def written(changelog, text):
    markup = Markup.RESTRUCTUREDTEXT if changelog.name.endswith(".rst") else Markup.MARKDOWN
    return write_entry(LearntForm(changelog).entry, text, {"number": "100"}, markup)


def assert_only_added_to(before, after):
    remaining = iter(after.text.splitlines(keepends=True))
    assert all(
        any(line.strip("\ufeff") in other for other in remaining) for line in before.text.splitlines(keepends=True)
    )
    assert after.text.startswith("\ufeff") == before.text.startswith("\ufeff")
    assert after.text.count("\n") == after.text.count(before.source.eol)


@given(changelogs() | hostile_notes.map(Changelog))
def test_the_sections_hold_every_line_once_and_write_back_the_same_bytes(changelog):
    sections = [range(section.start, section.end) for release in changelog for section in release.sections]
    assert [line for lines in sections for line in lines] == list(range(sections[-1].stop))
    whole = [
        (lines, changelog.lines[lines.start : lines.stop]) for lines in sections if lines.stop < len(changelog.lines)
    ]
    if len(set(re.findall("\r\n|\r|\n", changelog.text))) < 2:
        assert changelog.edited(whole).text == changelog.text


@given(changelogs(), st.sampled_from(TITLES))
def test_a_new_entry_reads_back_among_the_unreleased(changelog, title):
    section = title if LearntForm(changelog).has_headings else None
    result = with_unreleased_entry(changelog, written(changelog, "Mend the pager."), section)
    assert listed(result) == listed(changelog) | {100: (None, section or "", "Mend the pager.")}
    assert [release.name for release in result].count(None) == 2
    assert_only_added_to(changelog, result)


@given(changelogs(), st.sampled_from(TITLES))
def test_an_entry_joins_a_release_that_is_there_in_the_order_of_its_sections(changelog, title):
    heading = write_heading(LearntForm(changelog).section, {"section": title})
    new = NewEntries([written(changelog, "Mend the pager.")], title, heading)
    result = with_entries(changelog, find_release(changelog, "v1.1"), [new], TITLES)
    assert listed(result) == listed(changelog) | {100: ("1.1.0", title if heading else "", "Mend the pager.")}
    titles = [section.place.section for section in find_release(result, "1.1.0").sections]
    assert titles == sorted(set(titles))
    assert_only_added_to(changelog, result)


def cut(changelog, version):
    heading = write_heading(LearntForm(changelog).heading, {"version": version})
    return with_release(changelog, version, heading, released_text(changelog, changelog.unreleased), promotes=True)


@settings(max_examples=200)
@given(changelogs(), hostile_notes)
def test_no_note_affects_the_rest_of_the_file_or_a_later_release(changelog, note):
    added = with_unreleased_entry(changelog, written(changelog, note), None)
    first = cut(added, "1.3.0")
    second = cut(with_unreleased_entry(first, "- Mend more. (#101)", None), "1.4.0")
    assert [release.name for release in second] == [None, None, "1.4.0", "1.3.0", "1.2.0", "1.1.0", "1.0.0"]
    expected = {number: (name or "1.3.0", *rest) for number, (name, *rest) in listed(changelog).items()}
    assert expected.items() < listed(second).items()
    assert any("Mend" in entry.parts.text for entry in find_release(second, "1.3.0").entries)
    assert (
        changelog.text[changelog.source.starts[changelog.recent[0].lines.start] :].split("[1.0.0]: ")[0] in second.text
    )
    if changelog.markup == "markdown":
        found = {}
        html = MarkdownIt().render(second.text, found)
        assert "other.example" not in str(found) and "9.9.9</h" not in html
        assert all(html.count(opening) == html.count(closing) for opening, closing in PAIRS)
