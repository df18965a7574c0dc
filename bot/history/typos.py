"""Identifiers that are a slip of the finger away from one that earlier notes have."""

from collections.abc import Iterator
from itertools import islice

from bot.history.index import History
from bot.model.earlier import EarlierNote
from bot.text.english.words import is_english_word
from bot.text.prose import Word
from bot.text.shapes import differing_part, is_near_miss, key_of, names_in, parts_of

_MOST_NAMES = 50
_SHORTEST_NAME = 7
_SHORTEST_PART = 4


def slips_in(text: str, history: History, own: int | None) -> Iterator[tuple[Word, str, EarlierNote]]:
    """Each misspelt name, the known spelling, and the latest note with it. Notes of pull request `own` do not count."""

    def latest_use(name: str) -> EarlierNote | None:
        return next((note for note in history.mentioning(name) if own is None or note.pr != own), None)

    names = {key_of(name.text): name for name in islice(names_in(text), _MOST_NAMES)}
    for key, name in names.items():
        if len(key) < _SHORTEST_NAME or latest_use(key):
            continue
        # A note that has both spellings is about the difference.
        for meant in (each for each in history.names_near(key) if each not in names):
            if earlier := latest_use(meant):
                spelling = next(each.text for each in names_in(earlier.text) if key_of(each.text) == meant)
                if _is_slip(name.text, spelling, history):
                    yield name, _in_form_of(name.text, spelling), earlier
                    break


def _is_slip(written: str, known: str, history: History) -> bool:
    """Whether it is a near miss that is no word of English or of the project. Old notes prove less than a diff."""
    pair = differing_part(written, known)
    if not pair or not is_near_miss(written, known):
        return False
    odd, meant = pair
    is_plural = odd.removesuffix("s") == meant.removesuffix("s") and not meant.endswith("ss")
    if is_plural or len(meant) < _SHORTEST_PART:
        return False
    return not is_english_word(odd) and not history.search.is_common(odd, unlike=meant)


def _in_form_of(written: str, known: str) -> str:
    """The known name in the written one's form: a flag stays a flag, and a field keeps its small first letter."""
    bare, parts = known.lstrip("-"), parts_of(known)
    if "-" in written:
        dashes = "--" if written.startswith("--") else ""
        return dashes + (bare if "-" in bare else "-".join(parts))
    if "_" in written:
        if "_" in bare:
            return bare
        return "_".join(parts).upper() if written.isupper() else "_".join(parts)
    joined = bare if bare.isalnum() else "".join(map(str.capitalize, parts))
    return (joined[0].upper() if written[0].isupper() else joined[0].lower()) + joined[1:]
