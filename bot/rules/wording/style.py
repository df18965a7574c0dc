"""Rules that a project turns on with the `style` keys of its config: phrases and the form of versions."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, pairwise

from bot.model.text import Edit
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, rule
from bot.rules.wording.house import House
from bot.text.english.verbs import cased_like
from bot.text.english.words import FUNCTION_WORDS, word_set
from bot.text.escape import code, replacements
from bot.text.markdown import covers
from bot.text.prose import Word
from bot.text.shapes import Shape, shape_of

_MOST_REPORTED = 10
# A replacement may be 60 times as long as its phrase, so this bounds how much a note can grow.
_MOST_REPLACED = 50

_INTRODUCES_VERSION = word_set("version versions release releases since")
_NUMBERS_SOMETHING_ELSE = word_set("section sections chapter rule item step § clause")
_DESCRIBED_BY_VERSION = word_set("regression release releases cluster clusters")
_QUANTITIES = word_set("factor ratio threshold weight value rate percentile quantile limit default defaults")


@rule(
    "substitution",
    Severity.WARNING,
    bad="Added a host whitelist.",
    good="Added a host allowlist.",
    given=Given(config="style: {substitutions: {whitelist: allowlist}}"),
)
def substitution(note: Note, context: Context) -> Iterator[Problem]:
    """Each phrase of `style.substitutions` is replaced, in any letter case, outside code and quotations."""
    style = context.config.style
    edits = []
    for phrase, span in style.substituted_phrases.find(note.prose if "`" not in note.prose else ""):
        wanted = style.substitutions[phrase]
        # The phrase may be part of its own replacement, as "Go" is of "Go modules".
        start = span.start - max(0, wanted.lower().find(phrase.lower()))
        is_done = note.text[max(0, start) :][: len(wanted)].lower() == wanted.lower() and len(wanted) >= len(phrase)
        if phrase.lower() != wanted.lower():
            wanted = cased_like(span.of(note.text), wanted) if phrase[0].islower() else wanted
        else:
            is_done = span.of(note.text) == wanted
        if not is_done and not covers(note.quotations, span.start):
            edits.append(Edit(*span, wanted))
    if edits:
        message = f"This project writes {replacements(note.text, edits)}."
        yield Problem(message, edits[0].start, tuple(edits) if len(edits) <= _MOST_REPLACED else ())


@rule(
    "forbidden-phrase",
    Severity.WARNING,
    bad="Added a blazing fast parser.",
    good="Added a parser that is twice as fast.",
    given=Given(config="style: {forbidden: {blazing fast: Give a figure.}}"),
)
def forbidden_phrase(note: Note, context: Context) -> Iterator[Problem]:
    """No phrase of `style.forbidden` is used, in any letter case, outside code."""
    style = context.config.style
    for phrase, span in islice(style.forbidden_phrases.find(note.prose), _MOST_REPORTED):
        advice = style.forbidden[phrase] or ""
        yield Problem(f"This project avoids {code(span.of(note.text))}. {advice}".strip(), span.start)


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
        lead = _words_before(note, word, 30)
        if "dates" in lead or "dated" in lead or ("the", "date") in pairwise(lead):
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
    return is_known and _QUANTITIES.isdisjoint(_words_before(note, word, 50))


def _words_before(note: Note, word: Word, characters: int) -> list[str]:
    """The words that end within that many characters before this one, in lower case."""
    at = bisect_left(note.words, word.start, key=lambda it: it.start)
    first = bisect_left(note.words, word.start - characters, key=lambda it: it.end)
    return [it.text.lower() for it in note.words[first:at]]
