"""A project's past changes, each paired with the note that it became, and the learner that they teach."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import cast

from bot.habits.features import features_of
from bot.habits.learner import Example, Scores, Weights, chances, learn, scores
from bot.history.cache import NO_CACHE, Cache
from bot.model.past import PastChange

Guess = Callable[[PastChange], Scores]
"""Gives the chance of each answer for a change."""

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.json")
# Shipped weights need only small corrections.
_CORRECTING_STEP, _FRESH_STEP = 0.1, 0.2


class Past:
    """Nothing is read or learnt until a guess is asked for."""

    def __init__(self, read: Callable[[], Iterable[PastChange]] = tuple, cache: Cache = NO_CACHE) -> None:
        self._read, self._cache = read, cache
        self._guesses: dict[object, Guess] = {}

    @cached_property
    def changes(self) -> tuple[PastChange, ...]:
        """Newest first."""
        return tuple(self._read())

    @cached_property
    def noted(self) -> list[PastChange]:
        return [change for change in self.changes if change.note]

    @cached_property
    def shipped(self) -> Weights:
        """What other projects have taught."""
        return _shipped_weights()

    def learn(self, answer_of: Callable[[PastChange], str | None], like: Mapping[str, str] | None = None) -> Guess:
        """Learn one question, once, from the changes that have an answer to it.

        `like` names every possible answer, each with the shipped answer that it starts from, and so stands for the
        question. Without it, the answers are those that the changes have, and they start even.
        """
        question = tuple(like.items()) if like else answer_of
        if question not in self._guesses:
            self._guesses[question] = self._learnt(answer_of, like)
        return self._guesses[question]

    def _learnt(self, answer_of: Callable[[PastChange], str | None], like: Mapping[str, str] | None) -> Guess:
        answered = [(change, answer) for change in self.changes if (answer := answer_of(change)) is not None]
        answers = like or {answer: "" for _, answer in answered}

        def start(change: PastChange) -> Scores:
            shipped = scores(self.shipped if like else {}, features_of(change), dict.fromkeys(answers.values(), 0))
            return {answer: shipped[usual] for answer, usual in answers.items()}

        def corrections() -> Weights:
            examples = [Example(features_of(change), answer, start(change)) for change, answer in answered]
            return learn(examples, _CORRECTING_STEP if like else _FRESH_STEP)

        weights = self._cache.about(map(repr, [answers, *answered])).recall("weights", corrections)
        return lru_cache(1024)(lambda change: chances(scores(weights, features_of(change), start(change))))


@cache
def _shipped_weights() -> Weights:
    return cast(Weights, json.loads(SHIPPED_WEIGHTS.read_bytes()))
