"""Versions, written one way."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, rule
from bot.rules.wording.house import House
from bot.text.english.words import FUNCTION_WORDS, word_set
from bot.text.escape import replacements
from bot.text.prose import Word
from bot.text.shapes import Shape, shape_of

_INTRODUCES_VERSION = word_set("version versions release releases since")
_NUMBERS_SOMETHING_ELSE = word_set("section sections chapter rule item step § clause")
_DESCRIBED_BY_VERSION = word_set("regression release releases cluster clusters")
_DATE = re.compile(r"\b(?:dates|dated|the date)\b")
_QUANTITY = re.compile(r"\b(?:factor|ratio|threshold|weight|value|rate|percentile|quantile|limit|defaults?)\b", re.I)


@rule(
    "version-style",
    Severity.WARNING,
    bad="Updated the parser to 2.4.1.",
    good="Updated the parser to v2.4.1.",
    given=Given(config="style: {versions: with-v}"),
)
def version_style(note: Note, context: Context) -> Iterator[Problem]:
    """A version has its `v`, or none, as `style.versions` says. A number that may be a quantity is left alone."""
    if edits := version_edits(note, House.of(context)):
        yield Problem(f"This project writes {replacements(note.text, edits)}.", fix=edits)


def version_edits(note: Note, house: House) -> tuple[Edit, ...]:
    if house.style.versions == "free" or not note.is_english:
        return ()
    if house.style.versions == "with-v":
        return tuple(Edit(word.start, word.end, "v" + word.text) for word in _bare_versions(note, house))
    found = (word for word in note.own_words if word.text[0] == "v" and shape_of(word.text) is Shape.VERSION)
    return tuple(Edit(word.start, word.end, word.text[1:]) for word in found if not house.accepts(word.text))


def _bare_versions(note: Note, house: House) -> Iterator[Word]:
    own = set(note.own_words)
    for before, word in pairwise(note.words):
        shape = shape_of(word.text) if word.text[0].isdigit() and word in own else None
        # After an acronym, the number is part of a standard's name, as in "TLS 1.3".
        if (
            not shape
            or before.text.isupper()
            or before.text.lower() in _NUMBERS_SOMETHING_ELSE
            or house.accepts(word.text)
        ):
            continue
        if _DATE.search(note.prose, max(0, word.start - 30), word.start):
            continue
        if shape is Shape.VERSION or (shape is Shape.NUMBER and _is_release(note, before, word, house)):
            yield word


def _is_release(note: Note, before: Word, word: Word, house: House) -> bool:
    following = re.match(r" ?(\w+|%)", note.prose[word.end : word.end + 20])
    if following and following[1] not in FUNCTION_WORDS | _DESCRIBED_BY_VERSION:
        return False
    if before.text.lower() in _INTRODUCES_VERSION or (following and following[1] in _DESCRIBED_BY_VERSION):
        return True
    major, minor = map(int, word.text.split("."))
    nearby = (f"v{major}.{it}" for it in range(minor - 2, minor + 1))
    is_known = minor >= 10 and any(house.vocabulary.usage(it).count for it in nearby)
    return is_known and not _QUANTITY.search(note.prose, max(0, word.start - 50), word.start)
