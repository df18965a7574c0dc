"""A project's own names for things, where a title has shorthand: "work queue" or "wq" for WorkQueue."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.model.earlier import EarlierNote
from bot.text.english.words import FUNCTION_WORDS, is_english_word, word_set

_RECENT = 400
_READ_OF_EACH = 400
_LEAST_USES = 5
_CLEAR_LEAD = 3
_COMPOUND = re.compile(r"\b((?:[A-Z][a-z]{2,20}?){2,3})s?\b")
_COMMON_INITIALS = word_set("pr ci ui id ip js ts os db api cli url crd")
_SHORTHAND = re.compile(r"(?<![\w`./=-])(?:(?P<initials>[a-zA-Z]{2,3}?)(?P<plural>s?))(?![\w`/=-]|\.\w)")


class Nouns:
    def __init__(self, notes: Sequence[EarlierNote]) -> None:
        texts = [note.text[:_READ_OF_EACH] for note in notes[:_RECENT]]
        uses = Counter(name for text in texts for name in set(_COMPOUND.findall(text)))
        everything = "\n".join(texts).lower()
        words = Counter(re.findall(r"\w+", everything))
        self._by_initials: dict[str, str] = {}
        self._by_words: dict[str, str] = {}
        for name, count in uses.most_common(100):
            parts = re.findall("[A-Z][a-z]+", name)
            initials, spaced = "".join(part[0] for part in parts).lower(), " ".join(parts).lower()
            if count < _LEAST_USES:
                continue
            # Only a name that is also used in the plural is a noun, and not, say, a feature gate.
            if words[name.lower() + "s"] and words[name.lower()] and count >= _CLEAR_LEAD * everything.count(spaced):
                self._by_words[spaced] = name
            if initials not in _COMMON_INITIALS and count >= _CLEAR_LEAD * words[initials]:
                self._by_initials.setdefault(initials, name)

    def applied(self, sentence: str, paths: str) -> str:
        """Initials are spelt out only where the changed paths, given in lower case, have the name."""
        first, space, rest = sentence.partition(" ")
        for spaced, name in self._by_words.items():
            rest = re.sub(rf"(?<![\w`./-]){spaced}(?=s?(?![\w`/-]))", name, rest, flags=re.IGNORECASE)

        def spelt_out(short: re.Match[str]) -> str:
            name = self._by_initials.get(short["initials"].lower())
            is_word = short["initials"].lower() in FUNCTION_WORDS or is_english_word(short[0].lower())
            return name + short["plural"] if name and name.lower() in paths and not is_word else short[0]

        return first + space + _SHORTHAND.sub(spelt_out, rest)
