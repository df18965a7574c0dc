"""English words and their misspellings, from the data that LemmInflect and codespell install.

Their files are read directly and on first use: importing either package takes longer than a whole check.
"""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import takewhile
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
CONJUNCTIONS = word_set("and or but nor")
FUNCTION_WORDS = (DETERMINERS | PREPOSITIONS | SUBORDINATORS | AUXILIARIES | CONJUNCTIONS) | word_set(
    "be been being it they them we us you there no not now also only"
)


def inflection_rows(prefix: str) -> list[list[str]]:
    """LemmInflect's rows that start so. Each is a lemma, a part of speech and the inflected forms."""
    return [line.split(",") for line in _starting(_lines("lemminflect", "resources/infl_lu.csv.gz"), prefix)]


def possible_lemmas(word: str) -> list[str]:
    """What the word could be a regular inflection of, itself first."""
    stems = [word.removesuffix(ending) for ending in ("s", "es", "d", "ed", "ing") if word.endswith(ending)]
    return [word, *stems, *(it for stem in stems for it in (stem + "e", stem[:-1], stem[:-1] + "y"))]


@lru_cache(maxsize=4096)
def parts_of_speech(word: str) -> frozenset[str]:
    """Which of noun, verb, adj and adv a word in lower case can be."""
    rows = (row for lemma in possible_lemmas(word) for row in inflection_rows(lemma + ","))
    return frozenset(row[1] for row in rows if word in "/".join([row[0], *row[2:]]).split("/"))


def is_english_word(word: str) -> bool:
    return word in FUNCTION_WORDS or bool(parts_of_speech(word))


def corrections(word: str) -> list[str]:
    """What a known misspelling, in lower case, may have been meant as."""
    entries = _starting(_lines("codespell_lib", "data/dictionary.txt"), word + "->")
    return [it.strip() for entry in entries for it in entry.partition("->")[2].split(",") if it.strip()]


def _starting(lines: list[str], prefix: str) -> list[str]:
    following = (lines[index] for index in range(bisect_left(lines, prefix), len(lines)))
    return list(takewhile(lambda line: line.startswith(prefix), following))


@cache
def _lines(package: str, name: str) -> list[str]:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}")
    data = (Path(spec.origin).parent / name).read_bytes()
    return sorted((gzip.decompress(data) if name.endswith(".gz") else data).decode().splitlines())
