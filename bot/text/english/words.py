"""English words: the small ones of grammar, the lexicon in `lexicon.txt`, and codespell's list of misspellings.

Both lists are read on first use. Codespell's is read as a file, because importing it takes longer than a whole check.
"""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = word_set("a an the this these those all any each every some several its their our your my another both")
PREPOSITIONS = word_set(
    "about across against among as at behind between by during for from in inside into of on onto outside over per "
    "through to toward towards under upon via with within without"
)
SUBORDINATORS = word_set(
    "after although because before how if once since so than that though unless until what when whenever where "
    "whereby wherein whether which while who whose why"
)
AUXILIARIES = word_set(
    "am is are was were has have had do does did will would can cannot could may might must shall should "
    "isn't aren't wasn't weren't hasn't haven't don't doesn't didn't won't wouldn't can't couldn't shouldn't"
)
CONDITIONS = word_set("if when unless whenever")
CONJUNCTIONS = word_set("and or but nor")
FUNCTION_WORDS = (DETERMINERS | PREPOSITIONS | SUBORDINATORS | AUXILIARIES | CONJUNCTIONS) | word_set(
    "be been being it they them we us you there no none not now also only"
)


@cache
def _lexicon() -> dict[str, list[str]]:
    """Read the sorted entries of each part of speech. A dictionary of them would take much longer to make."""
    text = Path(__file__).with_name("lexicon.txt").read_text(encoding="utf-8")
    sections = (section.partition("]") for section in text.split("\n[")[1:])
    return {part: sorted(entries.split()) for part, _, entries in sections}


def regular_forms(lemma: str, part: str) -> list[str]:
    """Spell a noun's plural, or a verb's third person, past and gerund, by the regular rules."""
    if part not in ("noun", "verb"):
        return []
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        with_s, past = lemma[:-1] + "ies", lemma[:-1] + "ied"
    else:
        with_s = lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
        past = lemma.removesuffix("e") + "ed"
    return [with_s] if part == "noun" else [with_s, past, lemma.removesuffix("e") + "ing"]


def inflections(lemma: str, part: str) -> list[list[str]] | None:
    """Look up the spellings of each form, in the order of `regular_forms`. Return None for an unknown word."""
    entries = _lexicon()[part]
    # An irregular word has its forms after a colon, and "co-opt" is sorted between "co" and "co:".
    for start in (lemma, f"{lemma}:"):
        word, *forms = entries[bisect_left(entries, start, hi=len(entries) - 1)].split(":")
        if word == lemma:
            return [form.split("/") for form in forms or regular_forms(lemma, part)]
    return None


def possible_lemmas(word: str) -> list[str]:
    """List what the word could be a regular inflection of, itself first."""
    stems = [word.removesuffix(ending) for ending in ("s", "es", "d", "ed", "ing") if word.endswith(ending)]
    return [word, *stems, *(lemma for stem in stems for lemma in (stem + "e", stem[:-1], stem[:-1] + "y"))]


@lru_cache(maxsize=4096)
def parts_of_speech(word: str) -> frozenset[str]:
    """Tell which of noun, verb, adj and adv a word in lower case can be."""
    parts = set()
    for lemma in possible_lemmas(word):
        for part in _lexicon():
            forms = inflections(lemma, part)
            if forms is not None and word in chain([lemma], *forms):
                parts.add(part)
    return frozenset(parts)


def is_english_word(word: str) -> bool:
    return word in FUNCTION_WORDS or bool(parts_of_speech(word))


@lru_cache(maxsize=4096)
def corrections(word: str) -> list[str]:
    """List what a known misspelling, in lower case, may have been meant as."""
    text = _misspellings()

    def line_at(offset: int) -> str:
        return text[text.rfind("\n", 0, offset) + 1 : text.find("\n", offset)]

    # The file is sorted, so it is searched in place. Splitting it would take longer than the rest of a review.
    at = bisect_left(range(len(text) - 1), f"{word}->", key=lambda offset: line_at(offset).lower())
    wrong, _, right = line_at(at).partition("->")
    return right.rstrip(", ").split(", ") if wrong == word else []


def is_known_word(word: str) -> bool:
    """Tell whether a word in lower case is English, or one of the trade that codespell corrects to."""
    return is_english_word(word) or not _trade_words().isdisjoint((word, word.removesuffix("s")))


@cache
def _trade_words() -> frozenset[str]:
    return frozenset(re.findall("->(.*)", _misspellings()))


@cache
def _misspellings() -> str:
    spec = find_spec("codespell_lib")
    assert spec and spec.origin, "codespell is not installed"
    return (Path(spec.origin).parent / "data/dictionary.txt").read_text(encoding="utf-8")
