"""The one learner: a logistic regression that picks one of several answers for a change."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

Features = Mapping[str, float]
"""Each has a sort and a name, as in "folder:docs", and a strength."""
Scores = Mapping[str, float]
"""The log-odds of each answer."""
Weights = dict[str, dict[str, float]]
"""What each feature adds to the score of each answer."""

_PASSES = 3
_DAMPING = 0.3
_HALF_LIFE = 250
_SMALLEST_ERROR = 0.01


class Example(NamedTuple):
    features: Features
    answer: str
    start: Scores
    """The possible answers, as they were scored before anything was learnt from this project."""


def scores(weights: Weights, features: Features, start: Scores) -> dict[str, float]:
    """Add what the features say to the score of each answer in `start`."""
    total = dict(start)
    for name, strength in features.items():
        for answer, weight in weights.get(name, {}).items():
            if answer in total:
                total[answer] += weight * strength
    return total


def chances(scored: Scores) -> dict[str, float]:
    """Turn scores into chances that add up to 1."""
    best = max(scored.values(), default=0)
    odds = {answer: math.exp(score - best) for answer, score in scored.items()}
    total = sum(odds.values())
    return {answer: share / total for answer, share in odds.items()}


def learn(examples: Sequence[Example], step: float) -> Weights:
    """Find the weights that correct the examples' first scores. They come newest first, and the newer weigh more."""
    weights: Weights = defaultdict(lambda: defaultdict(float))
    # A weight that has been corrected often takes smaller steps (AdaGrad).
    corrected: Weights = defaultdict(lambda: defaultdict(lambda: _DAMPING))
    for age, (features, right, start) in list(enumerate(examples))[::-1] * _PASSES:
        for answer, chance in chances(scores(weights, features, start)).items():
            error = ((answer == right) - chance) * 0.5 ** (age / _HALF_LIFE)
            if abs(error) >= _SMALLEST_ERROR:
                for name, strength in features.items():
                    corrected[name][answer] += (error * strength) ** 2
                    weights[name][answer] += step * error * strength / math.sqrt(corrected[name][answer])
    return {name: {answer: round(weight, 3) for answer, weight in row.items()} for name, row in weights.items()}
