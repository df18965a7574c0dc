"""Restoring the article that a title leaves out before its object. Only nouns that always take one get one."""

import re
from itertools import takewhile

from bot.text.english.titles import leading_verb
from bot.text.english.verbs import Deed, find_verb, verbs_for
from bot.text.english.words import FUNCTION_WORDS, looks_plural, parts_of_speech, word_set
from bot.text.shapes import Shape, shape_of

FAULTS = word_set("bug issue crash deadlock hang leak overflow panic race regression typo violation vulnerability")
_COUNTED = FAULTS | word_set(
    "annotation argument buffer button check command condition endpoint feature field flag gate hook label limit "
    "limiter method metric option page parameter plugin setting subcommand timeout warning"
)
# What these act on was there before.
_OF_THE_KNOWN = word_set(
    "change decrease deprecate disable drop enable graduate increase lock lower promote raise remove rename update"
)
_OF_THE_NEW = verbs_for(Deed.ADD) | {"implement"}
_NOT_OF_A_NAME = FUNCTION_WORDS | word_set("one two more most other same such many multiple up make")
_AFTER_THE_OBJECT = word_set("to for in on of from when where during that with")
_LONGEST_OBJECT = 6
_STARTS_WITH_A_VOWEL = re.compile(
    r"""
    (?!u[bst][aeiou]|uni(?!n|m)|uint|eu|one)[aeiou]  # not "user", "unit" or "one"
    |h(?:our|onest)
    |x[^aeiouy]|[AEFHILMNORSX][A-Z]                  # spoken letter by letter: "xml", "SSH"
    """,
    re.VERBOSE,
)


def with_article(sentence: str) -> str:
    """Turns "Add retry limit" into "Add a retry limit", and "Remove --tries flag" into "Remove the --tries flag"."""
    first, _, rest = sentence.partition(" ")
    verb = leading_verb(sentence) if find_verb(first) else None
    words = list(takewhile(lambda word: word not in _AFTER_THE_OBJECT and word[0] != "(", rest.split()))
    if not verb or not 0 < len(words) <= _LONGEST_OBJECT:
        return sentence
    *modifiers, noun = words
    if noun not in _COUNTED or not all(map(_may_modify, modifiers)):
        return sentence
    if verb.base == "fix":
        is_known = not (noun in FAULTS or words[-2:] == ["race", "condition"] or words[0] == "missing")
    elif verb.base in ("prevent", "avoid") and noun in FAULTS:
        is_known = False
    elif verb.base in _OF_THE_NEW:
        is_known = any(map(_is_identifier, modifiers[-2:] if noun == "gate" else modifiers[-1:])) and words[0] != "new"
    elif verb.base in _OF_THE_KNOWN:
        is_known = True
    else:
        return sentence
    return f"{first} {'the' if is_known else _indefinite_article(words[0])} {rest}"


def _indefinite_article(word: str) -> str:
    word = word.lstrip("`-")
    return "an" if _STARTS_WITH_A_VOWEL.match(word if word[:2].isupper() else word.lower()) else "a"


def _may_modify(word: str) -> bool:
    """Whether the word can stand between an article and its noun. In "Fix uploads crash", a clause may be meant."""
    if word.lower() in _NOT_OF_A_NAME or word[0].isdigit() or word[-1] in ",;:\"'":
        return False
    verb = find_verb(word) if word.islower() else None
    is_plural = looks_plural(word) and "noun" in parts_of_speech(word)
    return not is_plural and not (verb and verb.form in ("third", "gerund") and word not in ("missing", "pending"))


def _is_identifier(word: str) -> bool:
    return "`" in word or shape_of(word) not in (None, Shape.NUMBER, Shape.VERSION, Shape.API_VERSION)
