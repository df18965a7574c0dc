"""A note as the terms that search compares: stems, with identifiers both whole and in parts."""

import re
from functools import lru_cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

# What a note is about is settled long before this.
READ_CHARACTERS = 2_000

_LINK_TARGET = re.compile(r"\]\([^\s()]*+\)|https?://\S++")
_WORD = re.compile(r"[^\W_]++(?:[-_./][^\W_]++)*+")
_PART = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_VERSION = re.compile(r"[a-z]{0,2}(\d+(?:\.\d+)+)", re.IGNORECASE)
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
    return [term for word in _words(text) for term in _word_terms(word[:100])]


def plain_terms(text: str) -> list[str]:
    """Identifiers by their parts alone, so that `DryRun` reads as "dry run" does."""
    split = (_word_terms(word[:100]) for word in _words(text))
    return [term for parts in split for term in (parts[:-1] or parts)]


def _words(text: str) -> list[str]:
    return _WORD.findall(_LINK_TARGET.sub("", text[:READ_CHARACTERS]))


@lru_cache(maxsize=30_000)
def _word_terms(word: str) -> tuple[str, ...]:
    if version := _VERSION.fullmatch(word):
        return (re.sub(r"(?:\.0)+$", "", version[1]),)
    if _UNSPACED.search(word):
        return tuple(word[at : at + 2] for at in range(max(1, len(word) - 1)))
    parts = [part.lower() for part in _PART.findall(word)] if word.isascii() else re.split("[-_./]", word.lower())
    kept = [part for part in parts if part not in _FILLER]
    if len(parts) > 1:
        kept.append("".join(parts))
    return tuple(_STEMMER.analyze(" ".join(kept)))


# Words that an editor swaps for one another without changing what a note is about.
INTERCHANGEABLE = frozenset(
    terms(
        "add introduce new remove drop delete fix resolve correct address update upgrade bump change make made use"
        " promote graduate move allow let support enable improve enhance reduce lower decrease increase raise prevent"
        " avoid stop bug issue problem crash panic error failure fail flag option parameter argument field setting"
        " if while during after before upon cause lead result occur happen trigger show display print emit report"
        " return version ga stable longer not no instead rather via using configure set control specify multiple"
        " several built build may might so such do did does doesn didn don t given more less"
    )
)
