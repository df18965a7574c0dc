import json
from itertools import pairwise

import pytest

from bot.history.index import History
from bot.history.sources import NoteSource, combine, pull_source, read_source, release_source
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from bot.text.versions import release_key

KREL = {
    "5": {"text": "Added zones.", "pr_number": 5, "author": "ada", "kinds": ["feature"], "sigs": ["node"]},
    "6": {"text": "Moved the socket.", "pr_number": 6, "action_required": True, "kinds": None},
    "7": {"text": "Tidied tests.", "pr_number": 7, "do_not_publish": True},
}


def test_krel_json():
    assert read_source("\ufeff" + json.dumps(KREL), "release-notes-1.4.json").notes == [
        EarlierNote("Added zones.", 5, (), "ada", ("1.4",), "feature", ("node",)),
        EarlierNote("Moved the socket.", 6, releases=("1.4",), action_required=True),
    ]


def test_krel_maps_edit_withdraw_and_add():
    maps = "pr: 5\nreleasenote:\n  text: Added time zones.\n---\npr: 6\nreleasenote: {do_not_publish: true}\n"
    sources = {"a.yaml": maps, "1.4.json": json.dumps(KREL), "b.yml": "pr: 8\nreleasenote: {text: Fixed the clock.}"}
    notes = combine([read_source(text, name) for name, text in sources.items()])
    assert [(note.pr, note.text, note.release) for note in notes] == [
        (5, "Added time zones.", "1.4"),
        (8, "Fixed the clock.", None),
    ]


def test_none_withholds_a_note_in_a_map_and_in_krels_json():
    sources = {
        "a.yaml": "pr: 5\nreleasenote: {text: NONE}",
        "a.json": json.dumps(KREL | {"8": {"text": "NONE", "is_mapped": True}, "9": {"text": "NONE"}}),
    }
    assert [note.pr for note in combine([read_source(text, name) for name, text in sources.items()])] == [6]


@pytest.mark.parametrize(
    ("name", "text"), [("a.json", '{"name": "widget"}'), ("a.json", "[1]"), ("a.yaml", "a: releasenotes")]
)
def test_data_of_another_shape_holds_no_notes(name, text):
    assert combine([read_source(text, name)]) == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '{\n"5": ', "a.json:2: not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"5": {"text": 1}}', 'the note "5" is not valid: text'),
        ("a.jsonl", '{"text": "A."}\n\n{"text": "B.", "pr": "x"}', "a.jsonl:3: not an exported note: pr"),
        ("a.yaml", "pr: 5\nreleasenote: [", "a.yaml:2: not valid YAML"),
    ],
    ids=range(5),
)
def test_a_broken_file_is_named(name, text, message):
    with pytest.raises(UserError, match=message):
        read_source(text, name)


def test_releases_sort_as_people_expect():
    names = ["0.9", "v1.2.0-alpha.2", "v1.2.0-alpha.10", "1.2.0-Beta1", "v1.2.0-rc.0", "1.2", "1.2.1", "v1.10.0"]
    assert all(release_key(old) < release_key(new) for old, new in pairwise(names))
    assert release_key("2023-12-30") < release_key("2024-01-02") < release_key("2024-02-01")


def test_a_history_has_its_newest_notes_first():
    notes = [EarlierNote("a", releases=("1.9",)), EarlierNote("b"), EarlierNote("c", releases=("1.10",))]
    assert [note.text for note in History(notes).notes] == ["b", "c", "a"]


def published(tag, day, body=""):
    return release_source(tag, body, f"2024-{day}T00:00:00Z")


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([], [("Added zones.", None)]),
        ([read_source("## 1.1\n- Added time zones. (#5)", "a.md")], [("Added time zones.", "1.1")]),
        ([read_source("## 1.1\n- added `zones`", "a.md")], [("added `zones`", "1.1")]),
        ([published("v1.0", "02-01")], [("Added zones.", None)]),
        ([published("v1.2", "05-01"), published("v1.1", "04-01")], [("Added zones.", "v1.1")]),
        ([published("v1.1.0", "02-01"), published("v1.0.7", "04-01")], [("Added zones.", None)]),
        ([published("v1.1.0", "03-05", "- Fixed the clock. (#4)")], [("Added zones.", None)]),
        ([published("v1.0.1", "09-01", "- Fixed the clock. (#4)")], [("Added zones.", None)]),
        ([published("v1.1.0", "09-01", "- Fixed the clock. (#4)")], []),
    ],
    ids=["waiting", "listed", "same words", "before", "after", "old branch", "cut earlier", "patch", "left out"],
)
def test_whether_a_merged_note_has_shipped(others, expected):
    merged = NoteSource([EarlierNote("Added zones.", 5)], dated="2024-03-01T00:00:00Z")
    assert [(note.text, note.release) for note in combine([merged, *others]) if note.pr == 5] == expected


def revert(number, target, day):
    return pull_source(EarlierNote("", number), [target], f"2024-{day}T00:00:00Z")


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([revert(6, 5, "03-02")], []),
        ([revert(6, 5, "03-02"), published("v1.1", "04-01")], []),
        ([revert(6, 5, "05-01"), published("v1.1", "04-01")], [(5, "v1.1")]),
        ([revert(6, 5, "05-01"), read_source("## 1.1\n- Added zones. (#5)", "a.md")], [(5, "1.1")]),
        ([revert(6, 5, "03-02"), revert(7, 6, "03-03")], [(5, None)]),
    ],
    ids=["waiting", "before a release", "after a release", "listed", "reverted in turn"],
)
def test_a_revert_withdraws_only_a_note_that_has_not_shipped(others, expected):
    merged = NoteSource([EarlierNote("Added zones.", 5)], dated="2024-03-01T00:00:00Z")
    assert [(note.pr, note.release) for note in combine([merged, *others])] == expected
