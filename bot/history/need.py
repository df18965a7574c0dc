"""Learning which changes a project leaves without a note: a logistic regression that starts from the usual rules."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.history.clues import Clues

# The log-odds of "no note" that each clue adds before anything is learnt.
_AT_FIRST = {
    "any:": -1.0,
    "only:": 4.0,
    "work:": 2.0,
    "manifests:": 1.3,
    "type:chore": 1.5,
    "type:build": 1.0,
    "type:fix": -1.2,
    "type:feat": -1.2,
    "type:perf": -0.8,
    "with:tests": -1.0,
    "with:documentation": -1.0,
    "with:CI or tooling": 1.2,
    "work:releasing": 1.5,
    "only:documentation": -0.7,
    "only:tests": 0.5,
    "runnable:": -2.0,
    "word:when": -1.0,
}
_PASSES = 2
_STEP = 0.4
_HALF_LIFE = 600
# A sort of change starts as if this many of it had gone without a note.
_ASSUMED_WITHOUT = 2


class Need:
    def __init__(self, examples: Sequence[tuple[Clues, bool]]) -> None:
        """Each example says whether the change went without a note. They come newest first."""
        self._weights = defaultdict(float, _AT_FIRST)
        # A clue that has been corrected often takes smaller steps (AdaGrad).
        corrections: dict[str, float] = defaultdict(lambda: 0.5)
        oldest_first = list(enumerate(examples))[::-1]
        for age, (clues, had_none) in oldest_first * _PASSES:
            error = (int(had_none) - self._by_weights(clues)) * 0.5 ** (age / _HALF_LIFE)
            for clue, strength in clues.items():
                corrections[clue] += (error * strength) ** 2
                self._weights[clue] += _STEP * error * strength / math.sqrt(corrections[clue])
        self._outcomes = Counter((_sort_of(clues), had_none) for clues, had_none in examples)

    def chance_of_none(self, clues: Clues) -> float:
        chance, sort = self._by_weights(clues), _sort_of(clues)
        if not sort:
            return chance
        # The weights are slow to unlearn the usual rules, where a project often announces its docs or dependencies.
        without = self._outcomes[sort, True] + _ASSUMED_WITHOUT
        share = without / (without + self._outcomes[sort, False])
        return min(chance, (chance + share) / 2)

    def _by_weights(self, clues: Clues) -> float:
        odds = sum(self._weights.get(clue, 0) * strength for clue, strength in clues.items())
        return (1 + math.tanh(odds / 2)) / 2


def _sort_of(clues: Clues) -> frozenset[str]:
    """The roles of a change's files, if none of them is code."""
    return frozenset(clue for clue in clues if clue.startswith(("only:", "manifests:")))
