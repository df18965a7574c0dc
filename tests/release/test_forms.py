import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.change.tickets import Ticket
from bot.history.changelogs import read_changelog
from bot.history.sources import read_source
from bot.release.entry import Entry
from bot.release.forms import Release, form_of
from bot.release.krel import krel_json, stated_range
from bot.settings.config import ChangelogSettings

URL = "https://github.example/acme/widgets/pull/"
RELEASE = Release("v1.2.0", "2031-04-05", "v1.1.0")


def form(name, **settings):
    return form_of(ChangelogSettings(form=name, **settings))


def page(form, entries):
    return f"{form.heading(RELEASE)}\n\n{form.body(entries, RELEASE)}"


def entry(text, number=7, **fields):
    return Entry(text, number, f"{URL}{number}", **{"authors": ("dev",), **fields})


def credit(number):
    return f"([#{number}]({URL}{number}), [@dev](https://github.example/dev))"


@pytest.mark.parametrize(
    ("name", "release", "title"),
    [
        ("keep-a-changelog", RELEASE, "[v1.2.0] - 2031-04-05"),
        ("keep-a-changelog", Release(), "[Unreleased]"),
        ("kubernetes", RELEASE, "v1.2.0"),
    ],
)
def test_a_releases_title(name, release, title):
    assert form(name).heading(release).lstrip("# ") == title


def test_the_kubernetes_form():
    entries = [
        entry("Tidied up.", 1, kinds=("flake",)),
        entry("zeroed a counter.", 2, kinds=("regression",), sigs=("node", "api-machinery", "cli")),
        entry("Averted a crash:\n- on start\n\nAnd on exit.", 3, kinds=("cleanup", "bug"), sigs=("node",)),
        entry("Added a field.", 4, kinds=("feature", "api-change")),
        entry("Dropped a flag.", 5, kinds=("cleanup",), action_required=True),
        entry("Fixed what has no kind.", 6),
    ]
    assert page(form("kubernetes"), entries).split("\n\n") == [
        "# v1.2.0",
        "## Changelog since v1.1.0",
        "## Urgent Upgrade Notes",
        "### (No, really, you MUST read this before you upgrade)",
        f"- Dropped a flag. {credit(5)}",
        "## Changes by Kind",
        "### API Change",
        f"- Added a field. {credit(4)}",
        "### Bug or Regression",
        "- Averted a crash:\n  - on start",
        f"  And on exit. {credit(3)} [SIG Node]\n- zeroed a counter. {credit(2)} [SIG API Machinery, CLI and Node]",
        "### Other (Cleanup or Flake)",
        f"- Tidied up. {credit(1)}",
        "### Uncategorized",
        f"- Fixed what has no kind. {credit(6)}\n",
    ]


def test_keep_a_changelog_has_a_date_and_its_own_order():
    written = page(form("keep-a-changelog"), [entry("Removed it."), entry("Added it.")])
    headings = [line for line in written.split("\n") if line.startswith("#")]
    assert headings == ["## [v1.2.0] - 2031-04-05", "### Added", "### Removed"]


@pytest.mark.parametrize(
    ("text", "fields", "heading"),
    [
        ("Added a guard.", {"kinds": ("bug",)}, "Fixed"),
        ("Added a guard.", {"hints": ("Bug",)}, "Fixed"),
        ("Added a guard.", {"kinds": ("bug", "security")}, "Security"),
        ("server: Removed the old flag.", {"kinds": ("cleanup",)}, "Removed"),
        ("Fixes a crash.", {}, "Fixed"),
        ("The cache is now smaller.", {}, "Changed"),
    ],
)
def test_a_kind_outranks_a_label_which_outranks_the_verb(text, fields, heading):
    assert form("keep-a-changelog").sections.heading(entry(text, **fields)) == heading


def test_configured_sections_lose_no_entry():
    own = form("kubernetes", sections={"Shiny": ("feature",)})
    assert list(own.groups([entry("A.", kinds=("bug",)), entry("B.", kinds=("feature",))])) == ["Shiny", "Other"]


def test_the_kotlin_form():
    ticket = Ticket("WID-12", "https://tracker.example/WID-12")
    entries = [
        entry("WID-12: Crash on start", 1, areas=("tools/cli",), tickets=(ticket,)),
        entry("Colours", 2, areas=("tools/cli",), kinds=("feature",)),
    ]
    assert page(form("kotlin"), entries).split("\n\n") == [
        "## v1.2.0",
        "### Tools. CLI",
        "#### New Features",
        f"- [`#2`]({URL}2) Colours",
        "#### Fixes",
        "- [`WID-12`](https://tracker.example/WID-12) Crash on start\n",
    ]


@pytest.mark.parametrize("name", ["kubernetes", "keep-a-changelog", "kotlin"])
@pytest.mark.parametrize(
    "text",
    [
        "Run:\n```sh\nrun\n```",
        "Run:\n```\nnever closed",
        "A\n\n<!-- never closed",
        "# v9.9.9",
        "A\n\n    code",
        "```\nx\n```",
    ],
)
def test_no_note_swallows_its_link_or_the_next_entry(name, text):
    html = MarkdownIt().render(page(form(name), [entry(text, 1), entry("Zero.", 2)]))
    assert f'href="{URL}1"' in html and f'href="{URL}2"' in html
    assert html.count("<!--") == html.count("-->")


def test_names_and_links_from_a_file_stay_text():
    odd = Entry("A.", 1, "javascript:alert(1)", ("<b>x",), sigs=("<i>\n# y",))
    assert MarkdownIt().render(form("kubernetes").line(odd)).count("<") == len(["ul", "li", "/li", "/ul"])


words = st.sampled_from(
    [
        "Added",
        "fixed",
        "the",
        "`--flag`",
        "cache",
        "v1.2",
        "(alpha)",
        "[docs](https://example.com/a)",
        "größer",
        "a_b",
        "x:",
    ]
)
sentences = st.lists(words, min_size=2, max_size=6).map(lambda chosen: "Some " + " ".join(chosen) + ".")
further_blocks = st.one_of(
    sentences.map("\n{}".format),
    sentences.map("\n\n{}".format),
    sentences.map("\n- {0}\n  - {0}\n- {0}".format),
    sentences.map("\n\n1. {0}\n2. {0}".format),
    sentences.map("\n\n> {}".format),
    sentences.map("\n\n```yaml\n# {0}\n\n- key:\n    {0}\n```".format),
    st.just("\n\n| a | b |\n|---|---|\n| 1 | 2 |"),
)
openings = st.one_of(sentences, sentences.map("1. {0}\n2. {0}".format), sentences.map("{} (#9, @other)".format))
texts = st.builds(lambda first, rest: first + "".join(rest), openings, st.lists(further_blocks, max_size=3))
entry_lists = st.lists(
    st.builds(
        entry,
        texts,
        authors=st.sampled_from([("dev",), ("Some-One2",), ("helper[bot]",)]),
        kinds=st.lists(st.sampled_from(["bug", "feature", "cleanup", "odd"]), max_size=2, unique=True).map(tuple),
        sigs=st.lists(st.sampled_from(["Apps", "Cloud Provider", "Node"]), unique=True).map(sorted).map(tuple),
        areas=st.sampled_from([(), ("compiler",), ("tools/cli",)]),
        action_required=st.booleans(),
    ),
    max_size=6,
).map(lambda entries: [replace(each, number=number, url=f"{URL}{number}") for number, each in enumerate(entries, 1)])


def imported(name, entries):
    notes = read_changelog(page(form(name), entries))
    assert {note.release for note in notes} <= {RELEASE.name}
    return notes


@pytest.mark.parametrize("name", ["kubernetes", "keep-a-changelog"])
@given(entry_lists)
def test_what_is_rendered_is_imported_unchanged(name, entries):
    notes = sorted(imported(name, entries), key=lambda note: note.pr)
    assert [(it.text, it.pr, (it.author,), it.action_required) for it in notes] == [
        (it.text, it.number, it.authors, it.action_required) for it in entries
    ]
    for note, each in zip(notes, entries, strict=True):
        assert note.sigs == (each.sigs if name == "kubernetes" else ())
        assert each.action_required or note.kind == form(name).sections.heading(each)


@given(entry_lists)
def test_the_kotlin_form_is_imported_unchanged(entries):
    entries = [replace(each, tickets=(Ticket(f"WID-{each.number}"),) * (each.number % 2)) for each in entries]
    assert sorted((it.text, it.ids, it.pr or 0, it.action_required) for it in imported("kotlin", entries)) == sorted(
        (it.text, tuple(ticket.id for ticket in it.tickets), 0 if it.tickets else it.number, it.action_required)
        for it in entries
    )


@given(entry_lists)
def test_json_is_read_back_unchanged(entries):
    text = krel_json(entries, RELEASE, form("krel-json"))
    assert [change.stated for change in stated_range(text, "notes.json").changes] == entries
    assert [(it.text, it.pr, it.release) for it in read_source(text, "notes.json").notes] == [
        (it.text, it.number, RELEASE.name) for it in entries
    ]


def test_json_has_one_note_for_a_pull_request_with_krels_flags():
    entries = [entry("One.", kinds=("feature",), sigs=("apps", "node")), entry("Two.", kinds=("bug",))]
    note = json.loads(krel_json(entries, Release(), form("krel-json")))["7"]
    assert note["markdown"] == f"One.\n\n  Two. {credit(7)} [SIG Apps and Node]"
    assert note["feature"] and note["duplicate"] and note["duplicate_kind"] and "action_required" not in note


def test_control_characters_do_not_reach_the_changelog():
    assert form("kubernetes").line(Entry("A\x1b[2J\x00\ud800\tb")) == "- A\ufffd[2J\ufffd\ufffd\tb"


def test_a_release_is_rendered_in_the_order_that_it_is_given():
    groups = {("Fixed",): [Entry("B."), Entry("A.")], ("Added",): [Entry("C.")]}
    assert form("keep-a-changelog").render(groups) == "### Fixed\n\n- B.\n- A.\n\n### Added\n\n- C.\n"
