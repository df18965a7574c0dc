"""How a project turns a title into a note: what became of each part of its past titles."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, TypeVar

from bot.change.title import read_title
from bot.habits.conventions import weight_at
from bot.habits.past import Past
from bot.habits.traits import note_parts
from bot.model.past import PastChange
from bot.text.shapes import key_of, names_in

Outcome = TypeVar("Outcome")
Question = Literal["keeps type", "keeps prefix", "spells prefix", "tells prefix in the sentence", "adds backticks"]

_LATEST = 150
_HALF_LIFE = 60
# More than one change can weigh.
_LEAST_WEIGHT = 1.2


class Retelling:
    def __init__(self, past: Past) -> None:
        self._weights: dict[object, dict[Any, float]] = defaultdict(lambda: defaultdict(float))
        for age, change in enumerate(past.noted[:_LATEST]):
            for question, case, outcome in _outcomes(change):
                for key in (question, (question, case)):
                    self._weights[key][outcome] += weight_at(age, _HALF_LIFE)

    def in_case(self, question: Question, case: str, default: Outcome) -> Outcome:
        """Return what most past titles with this type or prefix became, or the default if they are few or disagree."""
        return self._most((question, case), default)

    def usually(self, question: Question, case: str, default: Outcome) -> Outcome:
        """Return what past titles of this case became, or else what all did, or else the default."""
        return self.in_case(question, case, self._most(question, default))

    def _most(self, key: object, default: Outcome) -> Outcome:
        weights = self._weights.get(key, {})
        needed = max(_LEAST_WEIGHT, sum(weights.values()) / 2)
        return next((outcome for outcome, weight in weights.items() if weight > needed), default)


def _outcomes(change: PastChange) -> Iterator[tuple[Question, str, object]]:
    """Yield each question that this change answers, with its title's type or prefix and the answer."""
    title, note = read_title(change.title), note_parts(change.note or "")
    if title.types:
        yield "keeps type", title.types[0], bool(note.type)
    for own in title.components[-1:]:
        yield "keeps prefix", key_of(own), bool(note.prefix)
        if note.prefix:
            yield "spells prefix", own, note.prefix
        elif key_of(own) not in key_of(title.text):
            yield "tells prefix in the sentence", key_of(own), key_of(own) in key_of(note.text)
    for name in names_in(title.text):
        if "`" not in title.text and name.text in note.text:
            yield "adds backticks", "", name.text in "".join(note.text.split("`")[1::2])
