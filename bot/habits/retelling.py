"""How a project turns a title into a note: what became of each part of its past titles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import TypeVar, cast

from bot.change.title import read_title
from bot.habits.conventions import weight_at
from bot.habits.traits import note_parts
from bot.model.past import PastChange
from bot.text.english.words import is_english_word
from bot.text.shapes import key_of, names_in

Outcome = TypeVar("Outcome")

_LATEST = 150
_HALF_LIFE = 60
# More than one change can weigh.
_LEAST_WEIGHT = 1.2
_CLEARLY_MOST = 0.65


class Question(Enum):
    """Something that a past title and its note can answer."""

    KEEPS_TYPE = auto()
    KEEPS_PREFIX = auto()
    TELLS_PREFIX = auto()
    """Whether the sentence says what a dropped prefix did."""
    PREFIX = auto()
    """Which prefix the note has, as it is spelt."""
    CAPITAL = auto()
    COPIES_WORDS = auto()
    ADDS_BACKTICKS = auto()


class Retelling:
    def __init__(self, noted: Sequence[PastChange] = ()) -> None:
        """`noted` come newest first."""
        self._weights: dict[object, dict[object, float]] = defaultdict(lambda: defaultdict(float))
        for age, change in enumerate(noted[:_LATEST]):
            for question, case, outcome in _outcomes(change):
                for key in {(question, case), (question, None)}:
                    self._weights[key][outcome] += weight_at(age, _HALF_LIFE)

    def in_case(self, question: Question, case: object, default: Outcome, share: float = _CLEARLY_MOST) -> Outcome:
        """Return what this share of the past titles of a case became, or the default if they are few or disagree."""
        weights = self._weights.get((question, case), {})
        needed = max(_LEAST_WEIGHT, share * sum(weights.values()))
        return next((cast(Outcome, outcome) for outcome, weight in weights.items() if weight > needed), default)

    def usually(self, question: Question, default: Outcome, case: object = None) -> Outcome:
        """Return what past titles of this case became, or else what all did, or else the default."""
        return self.in_case(question, case, self.in_case(question, None, default))


def _outcomes(change: PastChange) -> Iterator[tuple[Question, object, object]]:
    """Yield each question that this change answers, with the case that its title is and the answer."""
    title, note = read_title(change.title), note_parts(change.note or "")
    if title.types:
        yield Question.KEEPS_TYPE, title.types[0], bool(note.type)
    for own in title.components[-1:]:
        yield Question.KEEPS_PREFIX, key_of(own), bool(note.prefix)
        if note.prefix:
            yield Question.PREFIX, own, note.prefix
        elif key_of(own) not in key_of(title.text):
            yield Question.TELLS_PREFIX, key_of(own), key_of(own) in key_of(note.text)
    if is_english_word(note.text.partition(" ")[0].lower()):
        yield Question.CAPITAL, (bool(note.prefix or note.type), title.text[:1].isupper()), note.text[0].isupper()
    yield Question.COPIES_WORDS, None, key_of(title.text) == key_of(note.text)
    for name in names_in(title.text):
        if "`" not in title.text and name.text in note.text:
            yield Question.ADDS_BACKTICKS, None, name.text in "".join(note.text.split("`")[1::2])
