"""Which prefix a project would give a change whose title has none."""

import re
from collections import defaultdict
from functools import cache, lru_cache, partial

from bot.habits.conventions import LATEST_NOTES, weight_at
from bot.habits.past import Past
from bot.habits.traits import note_parts
from bot.history.index import History
from bot.model.past import PastChange
from bot.model.pull import Pull
from bot.text.shapes import key_of, parts_of

_HALF_LIFE = 100
_MOST_PATHS = 50
_READ_OF_EACH = 400
_STEM_LENGTH = 6
_LONG_NAME = 7
# What being named and what going with the same words add to the learner's chance, and the sum that a prefix needs.
_NAMED, _ASSOCIATED, _LIKELY = 1.2, 0.5, 0.35


class Prefixes:
    """Prefixes go by their keys here, and "" stands for none. `HouseStyle.prefix` spells them."""

    def __init__(self, past: Past, history: History) -> None:
        # An earlier note stands for its own title.
        untitled = [PastChange(note_parts(note.text).text, note=note.text) for note in history.notes[:LATEST_NOTES]]
        changes = [*past.noted, *untitled][:LATEST_NOTES]
        self._chances = Past(lambda: changes, history.indexes).learn(_prefix_of)
        prefixed = [(_prefix_of(change), (change.note or "")[:_READ_OF_EACH]) for change in changes]
        self._opens_with = cache(partial(_share_that_opens, prefixed))
        self._by_stem: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for age, (prefix, note) in enumerate(prefixed):
            for stem in _stems(note):
                self._by_stem[stem][prefix] += weight_at(age, _HALF_LIFE)

    def likeliest(self, pull: Pull) -> str:
        """Choose a prefix. The learner has few examples of each, so the words of the notes count too."""
        paths = [file.filename for file in pull.files[:_MOST_PATHS]]
        scores = dict(self._chances(PastChange(pull.title, tuple(paths))))
        for key in scores:
            if named := naming(key, pull):
                scores[key] += _NAMED * named * self._opens_with(key) ** 0.5
        for text, strength in [(pull.title, 1), *((path, 1 / len(paths)) for path in paths)]:
            for uses in filter(None, map(self._by_stem.get, _stems(text))):
                total = sum(uses.values()) + 1
                for key, weight in uses.items():
                    # The power lets one word that belongs to a component outvote many that merely occur with it.
                    scores[key] += _ASSOCIATED * strength * (weight / total) ** 3
        best = max(scores, key=scores.__getitem__, default="")
        return best if best and scores[best] > _LIKELY + 0.5 / len(scores) else ""


def naming(key: str, pull: Pull) -> float:
    """Tell how clearly a change names a component: 1 for its title, plus the share of its files in such a folder."""
    folders = [file.filename.rpartition("/")[0] for file in pull.files[:_MOST_PATHS]]
    return _names(pull.title, key) + sum(_names(folder, key) for folder in folders) / max(1, len(folders))


def _prefix_of(change: PastChange) -> str:
    return key_of(note_parts(change.note or "").prefix)


def _share_that_opens(prefixed: list[tuple[str, str]], key: str) -> float:
    """Tell what share of the notes that name it have it as their prefix."""
    opens = [prefix == key for prefix, note in prefixed if prefix == key or _names(note, key)]
    return sum(opens) / (len(opens) + 0.5)


def _names(text: str, key: str) -> bool:
    """Tell whether the text has the name as a word. Of a long name the start will do, as in `scheduler`."""
    letters, words = _words(text)
    return key[: max(_LONG_NAME, len(key) // 2)] in letters if len(key) > _LONG_NAME else key in words


@lru_cache(maxsize=2 * LATEST_NOTES)
def _words(text: str) -> tuple[str, set[str]]:
    return key_of(text), {*parts_of(text), *map(key_of, re.split("[ /]", text))} - {""}


def _stems(text: str) -> list[str]:
    return sorted({word[:_STEM_LENGTH] for word in parts_of(text) if word.isalpha()})
