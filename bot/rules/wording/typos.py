"""Slips of the keyboard."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.model.text import Edit, Word
from bot.model.verdict import Severity
from bot.notes.note import Note
from bot.rules.context import Context
from bot.rules.definition import Problem, rule
from bot.rules.wording.house import House
from bot.text.english.grammar import is_change_verb
from bot.text.english.verbs import cased_like
from bot.text.english.words import FUNCTION_WORDS, corrections, word_set
from bot.text.escape import listed, replacements
from bot.text.markdown import covers
from bot.text.patterns import regex
from bot.text.prose import RUN_ON

_ABOUT_SPELLING = regex(r"\b(?:typos?|mis-?spel\w+|spelling|renam\w+)\b", re.IGNORECASE)
_USES_OF_A_REAL_WORD = 5
# Shorter misspellings are too often somebody's abbreviation, and names are seldom longer.
_SHORTEST, _LONGEST_NAME = 3, 8
_THING_AFTER = regex(r" (?:(?:to |from )?v?\d+\.\d|(?:package|library|crate|gem|module|plugin|dependency)\b)")
# "that that" and "log in in time" can be right, and so can the keywords in "support for and and or".
_NEVER_TWICE = word_set("a an the which be are was were have")
_SELDOM_TWICE = word_set("and or of from when is has now to")
_SENTENCE_ADVERB = regex(r"(?:^|(?<=\. ))(?:Also|Additionally),? ([A-Z][a-z]+ed) ")


@rule("misspelling", Severity.WARNING, bad="Fixed a crash on recieving.", good="Fixed a crash on receiving.")
def misspelling(note: Note, context: Context) -> Iterator[Problem]:
    """Common misspellings, from codespell's list. Add a word to `style.accept` if it is right in your project.

    A word that the diff's code uses is left alone, and one that may be a name is only queried.
    """
    if not note.is_english or _ABOUT_SPELLING.search(note.prose):
        return
    house = House(context)
    sure: list[Edit] = []
    unsure: list[Edit] = []
    for word in note.own_words:
        if meant := _corrections_for(word, note, house):
            is_sure = len(meant) == 1 and not _may_be_name(word, meant[0], note)
            (sure if is_sure else unsure).append(word.replaced(cased_like(word.text, meant[0])))
    if sure:
        yield Problem(f"Write {replacements(note.text, sure)}.", fix=tuple(sure))
    if unsure:
        yield Problem(f"Did you mean {replacements(note.text, unsure)}?", suggestion=tuple(unsure))


def _corrections_for(word: Word, note: Note, house: House) -> list[str]:
    """List the corrections for a misspelt word, or none if it is a name or a word that the project uses."""
    # A capital in mid-sentence marks a name.
    opens = word.start == note.start or note.before(word).endswith(". ")
    is_ordinary = word.text.isalpha() and (word.text.islower() or (opens and word.text.istitle()))
    meant = corrections(word.text.lower()) if is_ordinary and len(word.text) >= _SHORTEST else []
    # The list also objects to plurals that the trade uses, such as "canonicalizations".
    if not meant or word.start < note.start or word.text == f"{meant[0]}s":
        return []
    usage = house.vocabulary.usage(word.text)
    is_known = house.is_name(word.text) or usage.code or usage.times >= _USES_OF_A_REAL_WORD
    return [] if is_known or house.identifiers.has_word(word.text) else meant


def _may_be_name(word: Word, meant: str, note: Note) -> bool:
    """Tell whether it may be a product's or a package's name, which is often a short word spelt as it sounds."""
    written = word.text.lower()
    # Nobody makes a name by swapping or doubling letters.
    is_mistyped = set(written) == set(meant) and (len(written) > _SHORTEST or meant in FUNCTION_WORDS)
    is_no_noun = meant.endswith(("ed", "ing", "ly")) or meant in FUNCTION_WORDS
    is_slip = is_mistyped or (is_no_noun and len(written) > _SHORTEST + 1) or len(written) > _LONGEST_NAME
    return not is_slip or bool(_THING_AFTER.match(note.after(word)))


@rule("doubled-word", Severity.WARNING, bad="Fixed the the parser.", good="Fixed the parser.")
def doubled_word(note: Note, context: Context) -> Iterator[Problem]:
    """A small word typed twice is typed once."""
    doubled = [
        (first, second)
        for first, second in pairwise(note.own_words)
        if first.text.lower() == second.text
        and not first.text.isupper()
        and (second.text in _NEVER_TWICE | _SELDOM_TWICE or (first == note.opening and note.verb))
        and note.prose[first.end : second.start] in (" ", "\n")
    ]
    if doubled and note.is_english:
        edits = tuple(Edit.delete(first.end, second.end) for first, second in doubled)
        message = f"Write {listed(second.text for _, second in doubled)} once."
        is_sure = all(second.text in _NEVER_TWICE for _, second in doubled)
        yield Problem(message, fix=edits) if is_sure else Problem(message, suggestion=edits)


@rule("sentence-space", Severity.WARNING, bad="Fixed a crash.It hit exports.", good="Fixed a crash. It hit exports.")
def sentence_space(note: Note, context: Context) -> Iterator[Problem]:
    """A space follows the full stop between two sentences."""
    gaps = [match.end() for match in RUN_ON.finditer(note.own_prose)]
    names = [word for word in note.words if gaps and "." in word.text and House(context).identifiers.spells(word.text)]
    if edits := tuple(Edit.insert(at, " ") for at in gaps if not covers(names, at)):
        yield Problem("Put a space after the full stop.", fix=edits)


@rule(
    "stray-capital", Severity.WARNING, bad="Fixed exports. Also Added a log.", good="Fixed exports. Also added a log."
)
def stray_capital(note: Note, context: Context) -> Iterator[Problem]:
    """A verb after "Also" has no capital of its own."""
    words = (Word.of(match, 1) for match in _SENTENCE_ADVERB.finditer(note.own_prose))
    if edits := tuple(word.replaced(word.text.lower()) for word in words if is_change_verb(word.text)):
        yield Problem(f"Write {replacements(note.text, edits)}.", fix=edits)
