"""A project's past changes, each paired with the note that it became. They shape drafts, and never a verdict."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from bot.habits.learner import Example, chances, learn, scores
from bot.model.past import PastChange
from bot.model.pull import Pull

if TYPE_CHECKING:
    from bot.history.clues import Clues
    from bot.history.need import Need

Value = TypeVar("Value")

_FEWEST_NOTED = 15
_VOTERS = 9
# A note of such a type does not say that users had to hear of the change.
_FOR_CONTRIBUTORS = ("contrib", "trivial")


class Past:
    """The changes, and what is learnt from them. Nothing is read, imported or learnt until a draft asks."""

    def __init__(self, read: Callable[[], Iterable[PastChange]] = tuple) -> None:
        self._read = read

    @cached_property
    def changes(self) -> tuple[PastChange, ...]:
        """Newest first."""
        return tuple(self._read())

    @cached_property
    def noted(self) -> list[PastChange]:
        return [change for change in self.changes if change.note]

    @property
    def is_telling(self) -> bool:
        """Whether enough changes had a note to learn from."""
        return len(self.noted) >= _FEWEST_NOTED

    @cached_property
    def need(self) -> "Need":
        from bot.history.need import Need

        for_users = (it for it in self._clues if it[0].kind not in _FOR_CONTRIBUTORS)
        return Need([(clues, change.note is None) for change, clues in for_users])

    def learn(self, answer_of: Callable[[PastChange], str | None]) -> Callable[[Pull], dict[str, float]]:
        """Learn one question from the changes that have an answer. The result gives each answer's chance."""
        answered = [(clues, answer) for change, clues in self._clues if (answer := answer_of(change)) is not None]
        start = {answer: 0.0 for _, answer in answered}
        weights = learn([Example(clues, answer, start) for clues, answer in answered])
        return lambda pull: chances(scores(weights, self.clues_of(pull), start))

    def clues_of(self, pull: Pull) -> "Clues":
        return self._clues_in(pull.title, [file.filename for file in pull.files])

    def nearest(self, pull: Pull, most: int) -> list[PastChange]:
        """The changes with a note that are most like this one in title and paths, the closest first."""
        return [change for change, _ in self._ranked(pull)[:most]]

    def votes(self, pull: Pull, value_of: Callable[[PastChange], Value | None]) -> list[tuple[Value, float]]:
        """The values that the closest changes have, each with its share of their weight, the largest first."""
        values = ((value_of(change), closeness) for change, closeness in self._ranked(pull))
        voters = ((value, closeness) for value, closeness in values if value is not None)
        votes: dict[Value, float] = {}
        for value, closeness in islice(voters, _VOTERS):
            votes[value] = votes.get(value, 0) + closeness**2
        total = sum(votes.values())
        return sorted(((value, weight / total) for value, weight in votes.items()), key=lambda it: -it[1])

    def _clues_in(self, title: str, paths: Sequence[str]) -> "Clues":
        from bot.history.clues import clues_in

        return clues_in(title, paths)

    @cached_property
    def _clues(self) -> list[tuple[PastChange, "Clues"]]:
        return [(change, self._clues_in(change.title, change.paths)) for change in self.changes]

    @cached_property
    def _rarity(self) -> dict[str, float]:
        uses = Counter(clue for change, clues in self._clues if change.note for clue in clues)
        return {clue: math.log(1 + len(self.noted) / count) for clue, count in uses.items()}

    @cached_property
    def _vectors(self) -> list[tuple[PastChange, "Clues"]]:
        return [(change, self._vector(clues)) for change, clues in self._clues if change.note]

    def _vector(self, clues: "Clues") -> "Clues":
        weights = {clue: strength * self._rarity.get(clue, 0) for clue, strength in clues.items()}
        length = math.hypot(*weights.values())
        return {clue: weight / length for clue, weight in weights.items() if weight}

    def _ranked(self, pull: Pull) -> list[tuple[PastChange, float]]:
        """The other changes with a note, each with the cosine of its clues and this one's, the closest first."""
        wanted = self._vector(self.clues_of(pull))
        ranked = [
            (change, math.fsum(wanted[clue] * vector[clue] for clue in wanted.keys() & vector.keys()))
            for change, vector in self._vectors
            if change.number is None or change.number != pull.number
        ]
        return sorted(ranked, key=lambda it: -it[1])
