"""Finding notes by their words: rare terms pick candidates, and the cosine of their term weights ranks them."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from bot.text.english.verbs import Deed, verbs_for
from bot.text.english.words import word_set
from bot.text.prose import URL
from bot.text.shapes import parts_of
from bot.text.versions import bare_version

# What a note is about is settled long before this.
READ_CHARACTERS = 2_000

_WORD = re.compile(r"[^\W_]++(?:[-_./][^\W_]++)*+")
# Scripts that put no spaces between words are compared two characters at a time.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_JOINTS = str.maketrans("-_./", "    ")
_STEMMER = TextAnalyzerBuilder(Tokenizer.whitespace()).filter(Filter.stemmer("english")).build()
_FILLER = word_set(
    "a an and are as at be been being by can could for from has have in into is it its now of on or s that the"
    " their this to was were when where which will with would"
)


def terms(text: str) -> list[str]:
    """List the stems of a text's words. An identifier gives its parts, and then itself whole."""
    return [term for word in _words(text) for term in _word_terms(word[:100])]


def plain_terms(text: str) -> list[str]:
    """List the stems, with only the parts of an identifier, so that `DryRun` reads as "dry run" does."""
    split = (_word_terms(word[:100]) for word in _words(text))
    return [term for parts in split for term in (parts[:-1] or parts)]


def _words(text: str) -> list[str]:
    text = text[:READ_CHARACTERS]
    return _WORD.findall(URL.sub("", text) if "://" in text else text)


@lru_cache(maxsize=30_000)
def _word_terms(word: str) -> tuple[str, ...]:
    if version := bare_version(word):
        return (version,)
    if _UNSPACED.search(word):
        return tuple(word[at : at + 2] for at in range(max(1, len(word) - 1)))
    parts = parts_of(word) if word.isascii() else word.lower().translate(_JOINTS).split()
    kept = [part for part in parts if part not in _FILLER]
    if len(parts) > 1:
        kept.append("".join(parts))
    return tuple(_STEMMER.analyze(" ".join(kept)))


# Words that an editor swaps for one another without changing what a note is about.
_TELLING_DEEDS = {Deed.DISABLE, Deed.DEPRECATE, Deed.RENAME, Deed.REVERT, Deed.DEMOTE, Deed.SPEED_UP, Deed.DOCUMENT}
_LOOSE_WORDS = verbs_for(*set(Deed) - _TELLING_DEEDS) | word_set(
    "new make made use move stop bug issue problem crash panic error failure fail flag option parameter argument field"
    " setting if while during after before upon cause lead result occur happen trigger show display print emit report"
    " return version ga stable longer not no instead rather via using configure set control specify multiple"
    " several built build may might so such do did does doesn didn don t given more less"
)
INTERCHANGEABLE = frozenset(terms(" ".join(_LOOSE_WORDS)))

_CANDIDATES = 20
_QUERY_TERMS = 24
# So many of the latest notes with a term can be candidates for it. This bounds the time in a large history.
_NOTES_FOR_A_TERM = 200
# In a small history every word is rare. These imagined notes keep the weights near those of a large one.
_PRIOR_NOTES = 200
_LIGHT = 2.0


class Search:
    def __init__(self, texts: Sequence[str], positions: Mapping[str, list[int]]) -> None:
        """Search these texts. `positions` tells which of them have each term."""
        self._texts, self._positions = texts, positions

    def _notes_with(self, term: str) -> int:
        return len(self._positions.get(term, ()))

    def is_common(self, word: str, *, unlike: str) -> bool:
        """Tell whether several notes have this word, and not merely the stem that it shares with the other."""
        return any(self._notes_with(term) > 2 for term in set(terms(word)) - set(terms(unlike)))

    def weights(self, text: str) -> dict[str, float]:
        """Weigh each term of the text by its rarity."""
        total = len(self._texts) + _PRIOR_NOTES
        weights = {term: math.log(total / (1 + self._notes_with(term))) for term in terms(text)}
        return weights | {term: min(weights[term], _LIGHT) for term in INTERCHANGEABLE.intersection(weights)}

    def closest(self, text: str, at_least: int) -> list[tuple[int, float]]:
        """List the positions of the closest texts with their scores from 0 to 1, best first."""
        wanted = self.weights(text)
        shared: dict[int, float] = defaultdict(float)
        for term in nlargest(_QUERY_TERMS, filter(self._notes_with, wanted), key=wanted.__getitem__):
            share = wanted[term] ** 2
            for position in self._positions[term][:_NOTES_FOR_A_TERM]:
                shared[position] += share
        # A text's length stands in for the weights of its terms, which are worked out only for the candidates.
        positions = nlargest(max(_CANDIDATES, at_least), shared, key=lambda at: shared[at] ** 2 / len(self._texts[at]))
        scored = [(position, _cosine(wanted, self.weights(self._texts[position]))) for position in positions]
        return sorted(scored, key=lambda each: (-each[1], each[0]))


def _cosine(one: dict[str, float], other: dict[str, float]) -> float:
    shared = sum(weight * weight for term, weight in one.items() if term in other)
    return round(shared / (math.hypot(*one.values()) * math.hypot(*other.values())), 3)
