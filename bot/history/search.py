"""Finding notes by their words: Tantivy picks candidates, and the cosine of their term weights ranks them."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import cast

from tantivy import Document, Filter, Index, Occur, Query, SchemaBuilder, TextAnalyzerBuilder, Tokenizer

from bot.history.cache import NO_CACHE, Cache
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
    """The stems of a text's words. An identifier gives its parts, and then itself whole."""
    return [term for word in _words(text) for term in _word_terms(word[:100])]


def plain_terms(text: str) -> list[str]:
    """The stems with identifiers by their parts alone, so that `DryRun` reads as "dry run" does."""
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
_SMALLEST_WRITER_HEAP = 15_000_000
# In a small history every word is rare. These imagined notes keep the weights near those of a large one.
_PRIOR_NOTES = 200
_LIGHT = 2.0
_KEPT_COUNTS = 10_000
_SCHEMA = (
    SchemaBuilder()
    .add_unsigned_field("position", fast=True)
    .add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    .build()
)


def _indexed(texts: Sequence[str], folder: str | None = None) -> Index:
    """Index the texts in this folder, or else in memory."""
    index = Index(_SCHEMA, folder)
    index.config_reader("manual")
    writer = index.writer(_SMALLEST_WRITER_HEAP, num_threads=1)
    for position, text in enumerate(texts):
        document = Document(terms=" ".join(terms(text)))
        document.add_unsigned("position", position)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


def _opened(folder: str) -> Index:
    index = Index.open(folder)
    index.config_reader("manual")
    return index


class Search:
    def __init__(self, texts: Sequence[str], cache: Cache = NO_CACHE) -> None:
        self._texts = texts
        index = cache.recall_folder("search", partial(_indexed, texts), _opened) or _indexed(texts)
        self._searcher = index.searcher()
        self._notes_with = lru_cache(_KEPT_COUNTS)(partial(self._searcher.doc_freq, "terms"))

    def is_common(self, word: str, *, unlike: str) -> bool:
        """Whether several notes have this word, and not merely the stem that it shares with the other."""
        return any(self._notes_with(term) > 2 for term in set(terms(word)) - set(terms(unlike)))

    def weights(self, text: str) -> dict[str, float]:
        """Each term of the text, weighted by its rarity."""
        total = len(self._texts) + _PRIOR_NOTES
        weights = {term: math.log(total / (1 + self._notes_with(term))) for term in terms(text)}
        return weights | {term: min(weights[term], _LIGHT) for term in INTERCHANGEABLE.intersection(weights)}

    def closest(self, text: str, at_least: int) -> list[tuple[int, float]]:
        """Positions and scores from 0 to 1, best first."""
        wanted = self.weights(text)
        known = sorted(filter(self._notes_with, wanted), key=self._notes_with)
        positions = self._candidates(known[:_QUERY_TERMS], max(_CANDIDATES, at_least))
        scored = [(position, _cosine(wanted, self.weights(self._texts[position]))) for position in positions]
        return sorted(scored, key=lambda each: (-each[1], each[0]))

    def _candidates(self, wanted: Iterable[str], limit: int) -> list[int]:
        clauses = [(Occur.Should, Query.term_query(_SCHEMA, "terms", term, "freq")) for term in wanted]
        hits = self._searcher.search(Query.boolean_query(clauses), limit, count=False).hits
        return cast("list[int]", self._searcher.fast_field_values("position", [address for _, address in hits]))


def _cosine(one: dict[str, float], other: dict[str, float]) -> float:
    shared = sum(weight * weight for term, weight in one.items() if term in other)
    return round(shared / (math.hypot(*one.values()) * math.hypot(*other.values())), 3)
