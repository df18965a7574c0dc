"""Finding texts by their words: Tantivy picks candidates, and the cosine of their term weights ranks them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import cast

from tantivy import Document, Index, Occur, Query, SchemaBuilder

from bot.history.terms import INTERCHANGEABLE, terms

_CANDIDATES = 20
_QUERY_TERMS = 24
_SMALLEST_WRITER_HEAP = 15_000_000
# In a small history every word is rare. These imagined notes keep the weights near those of a large one.
_PRIOR_NOTES = 200
_LIGHT = 2.0


class Search:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._notes_with: Counter[str] = Counter()
        builder = SchemaBuilder().add_unsigned_field("position", fast=True)
        self._schema = builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq").build()
        index = Index(self._schema)
        index.config_reader("manual")
        writer = index.writer(_SMALLEST_WRITER_HEAP, num_threads=1)
        for position, text in enumerate(texts):
            found = terms(text)
            self._notes_with.update(set(found))
            document = Document(terms=" ".join(found))
            document.add_unsigned("position", position)
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        self._searcher = index.searcher()

    def is_common(self, word: str, *, unlike: str) -> bool:
        """Whether several notes have this word, and not merely the stem that it shares with the other."""
        return any(self._notes_with[term] > 2 for term in set(terms(word)) - set(terms(unlike)))

    def weights(self, text: str) -> dict[str, float]:
        """Each term of the text, weighted by its rarity."""
        total = len(self._texts) + _PRIOR_NOTES
        weights = {term: math.log(total / (1 + self._notes_with[term])) for term in terms(text)}
        return weights | {term: min(weights[term], _LIGHT) for term in INTERCHANGEABLE.intersection(weights)}

    def closest(self, text: str, at_least: int) -> list[tuple[int, float]]:
        """Positions and scores from 0 to 1, best first."""
        wanted = self.weights(text)
        known = sorted((term for term in wanted if term in self._notes_with), key=self._notes_with.__getitem__)
        positions = self._candidates(known[:_QUERY_TERMS], max(_CANDIDATES, at_least))
        scored = [(position, _cosine(wanted, self.weights(self._texts[position]))) for position in positions]
        return sorted(scored, key=lambda each: (-each[1], each[0]))

    def _candidates(self, wanted: Iterable[str], limit: int) -> list[int]:
        clauses = [(Occur.Should, Query.term_query(self._schema, "terms", term, "freq")) for term in wanted]
        hits = self._searcher.search(Query.boolean_query(clauses), limit, count=False).hits
        return cast("list[int]", self._searcher.fast_field_values("position", [address for _, address in hits]))


def _cosine(one: dict[str, float], other: dict[str, float]) -> float:
    shared = sum(weight * weight for term, weight in one.items() if term in other)
    return round(shared / (math.hypot(*one.values()) * math.hypot(*other.values())), 3)
