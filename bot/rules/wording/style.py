"""Rules that a project turns on with the `style` keys of its config: phrases and the form of versions."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.model.text import Edit, Word
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Given, Problem, rule
from bot.rules.wording.house import House
from bot.text.english.verbs import cased_like
from bot.text.english.words import FUNCTION_WORDS
from bot.text.escape import code, replacements
from bot.text.patterns import regex
from bot.text.shapes import Shape, shape_of

_MOST_REPORTED = 10
# A replacement may be 60 times as long as its phrase, so this bounds how much a note can grow.
_MOST_REPLACED = 50

# After an acronym, a number is part of a standard's name, as in "TLS 1.3". Others number a section or tell a date.
_NO_VERSION_BEFORE = regex(r"(?:^|\b[A-Z][A-Z\d]+|(?i:section|chapter|rule|item|step|clause)s?|§|\bdate[sd]?\b.*)\W*\Z")
_VERSION_BEFORE = regex(r"\b(?:version|release|since)s? \Z", re.IGNORECASE)
_VERSION_AFTER = regex(r" (?:regression|release|cluster)s?\b")
_QUANTITY = regex(r"\b(?:factor|ratio|threshold|weight|value|rate|percentile|quantile|limit|defaults?)\b")
_WORD_AFTER = regex(r" ?(\w+|%)")
_LEAD = 50


@rule(
    "substitution",
    Severity.WARNING,
    bad="Added a host whitelist.",
    good="Added a host allowlist.",
    given=Given(config="style: {substitutions: {whitelist: allowlist}}"),
)
def substitution(note: Note, context: Context) -> Iterator[Problem]:
    """Each phrase of `style.substitutions` is replaced, in any letter case, outside code and quotations."""
    if edits := substitution_edits(note, House(context)):
        message = f"This project writes {replacements(note.text, edits)}."
        yield Problem(message, edits[0].start, edits if len(edits) <= _MOST_REPLACED else ())


def substitution_edits(note: Note, house: House) -> tuple[Edit, ...]:
    edits = []
    for phrase, written in house.style.substituted_phrases.find(note.own_prose):
        wanted = house.style.substitutions[phrase]
        if phrase.lower() == wanted.lower():
            is_done = written.text == wanted
        else:
            # The phrase may be part of its own replacement, as "Go" is of "Go modules".
            at = wanted.lower().find(phrase.lower())
            is_done = 0 <= at <= written.start and note.text.lower().startswith(wanted.lower(), written.start - at)
            wanted = cased_like(written.text, wanted) if phrase[0].islower() else wanted
        if not is_done:
            edits.append(written.replaced(wanted))
    return tuple(edits)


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
    for phrase, written in islice(style.forbidden_phrases.find(note.prose), _MOST_REPORTED):
        message = f"This project avoids {code(written.text)}. {style.forbidden[phrase] or ''}"
        yield Problem(message.strip(), written.start)


@rule(
    "version-style",
    Severity.WARNING,
    bad="Updated the parser to 2.4.1.",
    good="Updated the parser to v2.4.1.",
    given=Given(config="style: {versions: with-v}"),
)
def version_style(note: Note, context: Context) -> Iterator[Problem]:
    """A version has its `v`, or none, as `style.versions` says. A number that may be a quantity is left alone."""
    if edits := version_edits(note, House(context)):
        yield Problem(f"This project writes {replacements(note.text, edits)}.", fix=edits)


def version_edits(note: Note, house: House) -> tuple[Edit, ...]:
    if house.style.versions == "free" or not note.is_english:
        return ()
    words = [word for word in note.own_words if shape_of(word.text) and not house.accepts(word.text)]
    if house.style.versions == "with-v":
        return tuple(word.replaced(f"v{word.text}") for word in words if _is_bare_version(word, note, house))
    marked = (word for word in words if word.text[0] == "v" and shape_of(word.text) is Shape.VERSION)
    return tuple(word.replaced(word.text[1:]) for word in marked)


def _is_bare_version(word: Word, note: Note, house: House) -> bool:
    lead, following = note.before(word)[-_LEAD:], _WORD_AFTER.match(note.after(word))
    if not word.text[0].isdigit() or _NO_VERSION_BEFORE.search(lead):
        return False
    if shape_of(word.text) is Shape.VERSION or _VERSION_AFTER.match(note.after(word)):
        return True
    # A number of two parts may be a quantity, unless the project has had a release just like it.
    major, minor = map(int, word.text.split("."))
    is_known = minor >= 10 and any(house.vocabulary.usage(f"v{major}.{minor - age}").times for age in range(3))
    is_release = _VERSION_BEFORE.search(lead) or (is_known and not _QUANTITY.search(lead))
    return bool(is_release) and (not following or following[1] in FUNCTION_WORDS)
