"""The articles that a title leaves out. Only nouns that always take one get one."""

import re

from bot.text.english.titles import leading_verb
from bot.text.english.verbs import find_verb
from bot.text.english.words import FUNCTION_WORDS, parts_of_speech, word_set
from bot.text.shapes import Shape, shape_of

_FAULTS = word_set("bug crash deadlock hang leak overflow panic race regression typo violation vulnerability")
_COUNTED = _FAULTS | word_set(
    "annotation argument buffer button check command condition endpoint feature field flag gate hook label limit "
    "limiter method metric option page parameter plugin setting subcommand timeout warning"
)
# What these act on was there before.
_OF_THE_KNOWN = word_set(
    "change decrease deprecate disable drop enable graduate increase lock lower promote raise remove rename update"
)
_OF_THE_NEW = word_set("add introduce implement")
_NOT_OF_A_NAME = FUNCTION_WORDS | word_set("one two more most other same such many multiple up make")
_PHRASE = re.compile(r"(\S+) ((?:[\w`./=-]+ ){0,5}?[a-z]+)(?=$| \(|,? (?:to|for|in|on|of|from|when|during|that|with) )")
_STARTS_WITH_A_VOWEL = re.compile(
    r"(?!u[bst][aeiou]|uni(?!n|m)|uint|eu|one)[aeiou]|h(?:our|onest)|x[^aeiouy]|[AEFHILMNORSX][A-Z]"
)
_LATER_PHRASE = re.compile(
    r'"[^"]*"|\b(?P<lead>behind|by|for|from|if|in|of|on|to|unless|via|when|with) (?:(?P<name>[\w`./=-]+) '
    r"(?:annotation|endpoint|feature gate|field|flag|interface|label|metric|option|parameter|subcommand)"
    r"(?=$|,| \(| (?:and|for|in|is|of|on|to|was|when) )|(?P<action>[a-z]{3,}ation) of )"
)


def with_articles(sentence: str) -> str:
    return _LATER_PHRASE.sub(_with_the, _with_objects_article(sentence))


def _with_the(phrase: re.Match[str]) -> str:
    """A thing that has a name of its own is a known one, as in "when the FastSync feature gate is off"."""
    name = phrase["name"]
    is_known = _is_identifier(name) if name else phrase["action"] and phrase["lead"] == "of"
    return phrase[0].replace(" ", " the ", 1) if is_known else phrase[0]


def _with_objects_article(sentence: str) -> str:
    """So "Add retry limit" becomes "Add a retry limit", and "Remove --tries flag" "Remove the --tries flag"."""
    verb, phrase = leading_verb(sentence), _PHRASE.match(sentence)
    if not verb or not phrase or not find_verb(phrase[1]):
        return sentence
    *modifiers, noun = words = phrase[2].split()
    if noun not in _COUNTED or not all(map(_may_modify, modifiers)):
        return sentence
    is_named = bool(modifiers) and _is_identifier(modifiers[-2 if noun == "gate" and modifiers[1:] else -1])
    if verb.base == "fix":
        is_known = not (noun in _FAULTS or words[-2:] == ["race", "condition"] or words[0] == "missing")
    elif verb.base in _OF_THE_NEW | _OF_THE_KNOWN:
        is_known = verb.base in _OF_THE_KNOWN or (is_named and words[0] != "new")
    else:
        return sentence
    first = words[0].lstrip("`-")
    vowel = _STARTS_WITH_A_VOWEL.match(first if first[:2].isupper() else first.lower())
    return f"{phrase[1]} {'the' if is_known else 'an' if vowel else 'a'} {sentence[phrase.start(2) :]}"


def _may_modify(word: str) -> bool:
    """Not a number, nor a word that may make a clause of the phrase, as in "Fix uploads crash"."""
    if word.lower() in _NOT_OF_A_NAME or word[0].isdigit():
        return False
    verb = find_verb(word) if word.islower() else None
    is_plural = word.endswith("s") and not word.endswith(("ss", "us")) and "noun" in parts_of_speech(word)
    return not is_plural and not (verb and verb.form in ("third", "gerund") and word not in ("missing", "pending"))


def _is_identifier(word: str) -> bool:
    return "`" in word or shape_of(word) not in (None, Shape.NUMBER, Shape.VERSION, Shape.API_VERSION)
