"""Whatever a file holds, the importer answers with notes or a clear error, and the checks accept those notes."""

import json
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.changelog import outline
from bot.history.changelogs import read_changelog
from bot.history.export import export_line, read_export
from bot.history.index import History
from bot.history.merging import merge_notes
from bot.history.sources import combine, read_source
from bot.model.earlier import EarlierNote
from bot.model.errors import UserError
from tests.history.hostile import CHANGELOGS, filled
from tests.history.reviewing import findings

PIECES = [
    *[
        "\n",
        "\n\n",
        "\n- ",
        "\n  - ",
        "\n    * ",
        "\n - ",
        "\n1. ",
        "\n\t- ",
        "\n# ",
        "\n## v1.2",
        "\n### Fixed",
        "\n> ",
    ],
    *["```", "<!--", "-->", "\r", "\t", " ", "  ", "(", ")", "[", "]", "`", ":", ".", "---", "\0", "\u2028", "\x0c"],
    *[" (#5, @ada)", " (#0)", " #99999999999", "[`WG-1`](u) ", " [SIG A and B]", "/pull/7", "٣", "²", "é", "İ", "修复"],
    *["Added ", "Removed the ", "`--fast-sync`", " flag", "FastSync", " to beta", "Reverts #5", "words", "v1.2", "_"],
]
soup = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)

words = st.lists(st.sampled_from(["Fixed", "the", "`--sync`", "(twice)", "queue", "#12,", "*soon*"]), max_size=5)
lines = words.map(lambda chosen: " ".join(["Also", *chosen, "here."]))
further = st.one_of(
    lines.map("\n{}".format),
    lines.map("\n\n{}".format),
    lines.map("\n- {}".format),
    lines.map("\n- a\n  - {}".format),
    lines.map("\n\n```\n# {0}\n- {0}\n```".format),
)
texts = st.tuples(lines, st.lists(further, max_size=4)).map(lambda parts: parts[0] + "".join(parts[1]))
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["1", "٣", "text", "kinds", "pr_number", "pr", "releasenote"]), inner, max_size=4
        )
    ),
    max_leaves=8,
)


@given(st.lists(texts, min_size=1, max_size=6), st.sampled_from("-*+"), st.integers(30, 60))
def test_entries_come_back_whole(written, bullet, window):
    page = "## v1.0\n" + "".join(
        f"{bullet} {text} (#{number}, @ada) [SIG Node]".replace("\n", "\n  ") + "\n"
        for number, text in enumerate(written, 1)
    )
    with patch.object(outline, "WINDOW", window):
        read = read_changelog(page)
    assert read == [EarlierNote(text, n, (), "ada", ("v1.0",), None, ("Node",)) for n, text in enumerate(written, 1)]


@settings(max_examples=400)
@given(soup)
def test_any_markdown_gives_notes_that_survive_export(text):
    notes = read_changelog(text)
    assert all(note.text and note.text == note.text.strip() and note.pr != 0 for note in notes)
    assert read_export("\n".join(map(export_line, notes)), "notes.jsonl") == notes
    assert read_changelog(text.replace("\r", "\n").replace("\n", "\r\n")) == read_changelog(text.replace("\r", "\n"))


@given(soup)
def test_reading_a_file_twice_adds_nothing(text):
    notes = read_changelog(text)
    assert len(merge_notes(notes + notes)) == len(merge_notes(notes))


@settings(max_examples=200)
@given(json_values, st.sampled_from(["a.json", "a.jsonl", "a.yaml"]))
def test_any_data_gives_notes_or_a_clear_error(value, name):
    with suppress(UserError):
        assert all(isinstance(note.text, str) for note in combine([read_source(json.dumps(value), name)]))


@given(soup, soup)
def test_any_note_can_be_checked_against_any_history(page, text):
    notes = read_changelog(f"- Added {text}\n{page}")
    assert all(0 <= each.score <= 1 for each in History(notes).warmed().similar(text))
    assert all("\n" not in finding.message for finding in findings(text, notes))


@pytest.mark.parametrize("shape", CHANGELOGS.values(), ids=CHANGELOGS.keys())
def test_hostile_shapes_repeat_at_most_two_notes(shape):
    assert len(History(read_changelog(filled(shape, 20_000))).warmed().notes) <= 2
