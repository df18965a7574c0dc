"""What a description says of a note apart from its words."""

import pytest

from bot.model.ledger import Record, SignOff
from bot.model.pull import Pull
from bot.model.text import fingerprint
from bot.notes.note import Note
from bot.origins.finding import find_notes
from bot.rules.catalog import load_config
from tests.cases import NOTE, block

CREDITED = "bugfix operator github.com/acme/widgets #12 @sam"
CREDIT = {"credit": "github.com/acme/widgets #12 @sam", "pulls": (12,), "authors": ("sam",)}


def notes_in(preset, text, info):
    return find_notes(Pull(block(text, info)), load_config(preset=preset))


@pytest.mark.parametrize(
    ("preset", "info", "text", "fields"),
    [
        ("gardener", CREDITED, NOTE, {"type": "bugfix", "audiences": ("operator",), **CREDIT}),
        ("gardener", "breaking user", NOTE, {"type": "breaking", "audiences": ("user",), "is_breaking": True}),
        ("terraform", "release-note:breaking-change", NOTE, {"type": "breaking-change", "is_breaking": True}),
        ("prometheus", "release-notes", f"[BUGFIX] {NOTE}", {"type": "BUGFIX"}),
        ("default", "release-note", f"**Breaking:** {NOTE}", {"is_breaking": True}),
        ("kubernetes", "release-note", f"**Breaking:** {NOTE}", {}),
        ("kubernetes", "release-note", f"Action required: {NOTE}", {"is_breaking": True}),
        ("kubernetes", "release-note", f"{NOTE} No action required.", {}),
    ],
)
def test_a_description_fills_the_fields(preset, info, text, fields):
    assert list(notes_in(preset, text, info)) == [Note(text, **fields)]


def test_a_digest_covers_the_fields_and_takes_over_from_one_of_the_words_alone():
    first, second = (notes_in("gardener", NOTE, info).digest for info in ("bugfix user", "bugfix operator"))
    stored = Record(sign_off=SignOff("sam", fingerprint([("bugfix", NOTE, False)])))
    assert stored.completed(first).sign_off.note == first != second
    assert stored.completed(first).completed(second).sign_off.note == first
