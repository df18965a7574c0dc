"""A note as the terms that search compares: stems, with identifiers both whole and in parts."""

import re
from functools import lru_cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

# What a note is about is settled long before this.
READ_CHARACTERS = 2_000

_LINK_TARGET = re.compile(r"\]\([^\s()]*+\)")
_WORD = re.compile(r"[^\W_]++(?:[-_./][^\W_]++)*+")
_PART = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_VERSION = re.compile(r"(?:v|go)?(\d+(?:\.\d+)+)", re.IGNORECASE)
# Scripts that put no spaces between words are compared two characters at a time.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_STEMMER = TextAnalyzerBuilder(Tokenizer.whitespace()).filter(Filter.stemmer("english")).build()
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be been being by can could for from has have in into is it its now of on or s that the"
        " their this to was were when where which will with would",
    )
)


def terms(text: str) -> list[str]:
    words = _WORD.findall(_LINK_TARGET.sub("", text[:READ_CHARACTERS]))
    return [term for word in words for term in _word_terms(word[:100])]


@lru_cache(maxsize=30_000)
def _word_terms(word: str) -> tuple[str, ...]:
    if version := _VERSION.fullmatch(word):
        return (version[1],) if version.start(1) < 2 else (word[:2].lower(), version[1])
    if _UNSPACED.search(word):
        return tuple(word[at : at + 2] for at in range(max(1, len(word) - 1)))
    parts = [part.lower() for part in _PART.findall(word)] if word.isascii() else re.split("[-_./]", word.lower())
    kept = [part for part in parts if part not in _FILLER]
    if len(parts) > 1:
        kept.append("".join(parts))
    return tuple(_STEMMER.analyze(" ".join(kept)))
