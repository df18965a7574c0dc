"""Drafts, rules, the history and the changelog read one change in one way."""

import pytest

from bot.change.kinds import Kind, is_kind_heading, kind_by_verb, labelled, stated_kind
from bot.change.reverts import reverted_by, standing_reverts
from bot.change.tickets import tickets_of
from bot.change.title import read_title
from bot.history.changelogs import read_changelog
from bot.history.sources import pull_note
from bot.model.earlier import EarlierNote
from bot.model.pull import Pull
from bot.notes.note import Note
from bot.release.entry import entry_for
from bot.release.forms import form_of
from bot.rules.catalog import load_config
from tests.history.reviewing import findings
from tests.release.test_outcomes import outcomes, pull

URL = "https://github.example/acme/widgets/pull/2"
DEFAULT = load_config("")


def heading(note, config=DEFAULT, **details):
    return form_of(config.changelog).sections.heading(entry_for(Note(note), Pull(**details), config))


@pytest.mark.parametrize(
    ("title", "text", "warns", "cancels"),
    [
        ("Go back", "This reverts the changes from #1", True, True),
        ("Go back", "It broke the build. This PR reverts #1.", True, True),
        ("Go back", "Reverted pull request acme/widgets#1 because it leaks", True, True),
        ('Revert "An older title (#1)"', "", True, True),
        ("Revert the default", "Reverts #1 for Windows only", True, False),
        ("Go back", "Partially reverts #1", True, False),
        ('Partially revert "Change 1 (#1)"', "", True, False),
        ("Go back", "- [ ] revert #1", True, False),
        ("Go back", "#7 is wrong, as it reverts #1.", True, False),
        ("Go back", "We chose not to revert #1.", False, False),
        ("Go back", "This reverts the changes from other/repo#1", False, False),
        ("Reapply #1", "", False, False),
        ('Reapply "Change 1 (#1)"', "", False, False),
        ("Revert the default (#1)", "", False, False),
    ],
)
def test_what_cancels_a_note_in_the_changelog_is_a_revert_to_the_rule(title, text, warns, cancels):
    found = findings("NONE", [EarlierNote("Added a cache.", 1)], above=text, title=title, url=URL)
    assert [it.rule for it in found] == (["superseded"] if warns else [])
    assert outcomes(pull(1, "Added a cache."), pull(2, "Went back.", text, title=title)).startswith(
        "reverted" if cancels else "published"
    )
    assert reverted_by(Pull(text, title=title, url=URL)).numbers == ((1,) if cancels else ())


def test_a_revert_that_was_reverted_undoes_nothing():
    assert standing_reverts([(3, 2), (2, 1)]) == {2: 3}
    assert standing_reverts([(4, 3), (3, 2), (2, 1)]) == {3: 4, 1: 2}


@pytest.mark.parametrize(
    ("title", "reverts"), [('Revert "Add it"', True), ('Revert "Revert "Add it""', False), ('Reapply "Add it"', False)]
)
def test_a_title_follows_the_chain_too(title, reverts):
    assert (read_title(title).text, read_title(title).reverts) == ("Add it", reverts)


@pytest.mark.parametrize(
    ("note", "kind", "section"),
    [
        ("Prevented a crash on exit.", Kind.FIX, "Fixed"),
        ("Implemented the export of invoices.", Kind.FEATURE, "Added"),
        ("Dropped the pager.", Kind.REMOVAL, "Removed"),
        ("Renamed the pager.", Kind.OTHER, "Changed"),
    ],
)
def test_a_verb_tells_the_draft_and_the_changelog_one_kind(note, kind, section):
    assert (kind_by_verb(note), heading(note)) == (kind, section)


@pytest.mark.parametrize(
    ("details", "section"),
    [
        ({"title": "[release-1.4] fix(cache): keep keys"}, "Fixed"),
        ({"title": 'Revert "feat: keep keys"'}, "Changed"),
        ({"labels": ("C-bug",)}, "Fixed"),
        ({"labels": ("support",)}, "Changed"),
    ],
)
def test_the_changelog_reads_titles_and_labels_as_drafts_do(details, section):
    assert heading("The cache now keeps its keys.", **details) == section


def test_a_configured_section_takes_its_words_and_the_kind_that_they_name():
    config = load_config("changelog: {sections: {Repairs: [bugfix], Storage: [storage], Rest: ['*']}}")
    assert heading("Prevented a crash.", config) == "Repairs"
    assert heading("Added a pager.", config) == "Rest"
    assert heading("Prevented a crash.", config, title="storage: prevent a crash") == "Storage"


def test_kind_labels_apply_everywhere():
    config, change = load_config("changelog: {kind_labels: ['is-']}"), Pull(labels=("is-bug",))
    assert stated_kind(read_title("Keep keys"), change, config) is Kind.FIX
    assert pull_note(change, "Keys are kept.", config).kind == "bug"
    assert heading("Keys are kept.", config, labels=change.labels) == "Fixed"
    assert stated_kind(read_title("Keep keys"), change, DEFAULT) is Kind.OTHER


def test_a_label_prefix_fits_either_separator():
    labels = ["Area: CLI", "area / tools/build", "area/db:pool", "areas", "area/"]
    assert labelled(labels, ["area/"]) == ("CLI", "tools/build", "db:pool")


@pytest.mark.parametrize(
    ("title", "is_kind"), [("Notable bug fixes", True), ("Hotfixes", True), ("Removals", True), ("Scheduler", False)]
)
def test_headings_that_name_a_kind(title, is_kind):
    assert is_kind_heading(title) is is_kind


@pytest.mark.parametrize(
    ("name", "is_ticket"), [("WID-12", True), ("K2-7", True), ("RFC-9110", False), ("FIPS-140", False)]
)
def test_a_ticket_is_one_to_all(name, is_ticket):
    text = f"[{name}] Headers are checked"
    expected = (name,) if is_ticket else ()
    assert tuple(ticket.id for ticket in tickets_of(text, Pull())) == expected
    assert read_changelog(f"## 1.0\n- {text}")[0].ids == expected
    assert (read_title(f"{name} Headers are checked").text == "Headers are checked") is is_ticket


@pytest.mark.parametrize("title", ["kep 12: Add a cache", "Add a cache for KEP12", "Add KEP-12 (a cache)"])
def test_the_names_of_proposals_come_from_the_config(title):
    assert read_title(title, load_config("preset: kubernetes").drafting.proposals).text == "Add a cache"
    assert read_title(title.replace("KEP", "ADR").replace("kep", "adr"), ("ADR",)).text == "Add a cache"
    assert read_title("Add a cache for KEP12").text == "Add a cache for KEP12"
