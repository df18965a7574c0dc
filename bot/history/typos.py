"""Identifiers that are a slip of the finger away from one that earlier notes have."""

from collections.abc import Iterator
from itertools import islice

from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.model.text import Word
from bot.text.english.verbs import cased_like
from bot.text.english.words import is_english_word
from bot.text.shapes import differing_part, is_near_miss, key_of, names_in, split_name

_MOST_NAMES = 50
_SHORTEST_NAME = 7
_SHORTEST_PART = 4


def slips_in(text: str, history: History, own: int | None) -> Iterator[tuple[Word, str, EarlierNote]]:
    """Yield each misspelt name, its right spelling, and the latest note of another pull request that has it."""
    names = {key_of(name.text): name for name in islice(names_in(text), _MOST_NAMES)}
    for key, name in names.items():
        if len(key) < _SHORTEST_NAME or history.mentioning(key, own):
            continue
        # A note that has both spellings is about the difference.
        for meant in history.names_near(key):
            if meant not in names and (uses := history.mentioning(meant, own)):
                spelling = next(each.text for each in names_in(uses[0].text) if key_of(each.text) == meant)
                pair = differing_part(name.text, spelling)
                if pair and is_near_miss(name.text, spelling) and _is_slip(*pair, history):
                    yield name, _corrected(name.text, *pair), uses[0]
                    break


def _is_slip(odd: str, meant: str, history: History) -> bool:
    """Tell whether the odd word is no word of English or of the project. Old notes prove less than a diff."""
    is_plural = odd.removesuffix("s") == meant.removesuffix("s") and not meant.endswith("ss")
    if is_plural or len(meant) < _SHORTEST_PART:
        return False
    return not is_english_word(odd) and not history.search.is_common(odd, unlike=meant)


def _corrected(name: str, odd: str, meant: str) -> str:
    """Replace the odd word of a name, and keep its letter case."""
    written = next(part for part in split_name(name) if part.lower() == odd)
    before, _, after = name.rpartition(written)
    return before + (meant.upper() if written.isupper() else cased_like(written, meant)) + after
