"""A project's habits as one value. With nothing to learn from, each has its default."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from bot.habits.conventions import AcceptedNotes
from bot.habits.past import Past
from bot.habits.style import HouseStyle
from bot.habits.vocabulary import Vocabulary
from bot.history.index import History
from bot.settings.config import Config

if TYPE_CHECKING:
    from bot.habits.prefixes import Prefixes
    from bot.habits.retelling import Retelling
    from bot.habits.synonyms import Synonyms


@dataclass(frozen=True)
class Habits:
    """Each habit is learnt on first use and kept with the history, so this value is cheap to make."""

    config: Config
    history: History
    past: Past = field(default_factory=Past)
    voters: History | None = None
    """The notes that decide the style, where a pull request's own notes have been taken out of the history."""

    @cached_property
    def style(self) -> HouseStyle:
        return HouseStyle(self.config, (self.voters or self.history).learnt(_accepted))

    @property
    def accepted(self) -> AcceptedNotes:
        return self.history.learnt(_accepted)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.history.learnt(_vocabulary)

    @property
    def prefixes(self) -> "Prefixes":
        return self.history.learnt(_prefixes)

    @property
    def synonyms(self) -> "Synonyms":
        return self.history.learnt(_synonyms)

    @cached_property
    def retelling(self) -> "Retelling":
        return _retelling(self.past)


def with_habits_learnt(history: History) -> History:
    """Learn now all that a review may ask of this history, so that no review has to wait."""
    if history.notes:
        history.learnt(_vocabulary)
        Habits(Config(), history).style.learn_all()
    return history


def _accepted(history: History) -> AcceptedNotes:
    # A rule that is tried on these notes may look at the vocabulary of all of them.
    return AcceptedNotes(history.accepted, history.indexes)


def _vocabulary(history: History) -> Vocabulary:
    learn = partial(Vocabulary, history.notes)
    return history.indexes.recall("vocabulary", learn, Vocabulary.to_json, Vocabulary.from_json)


def _prefixes(history: History) -> "Prefixes":
    from bot.habits.prefixes import Prefixes

    return Prefixes(history.notes)


def _synonyms(history: History) -> "Synonyms":
    from bot.habits.synonyms import Synonyms

    return Synonyms(history.notes)


@lru_cache(maxsize=4)
def _retelling(past: Past) -> "Retelling":
    from bot.habits.retelling import Retelling

    return Retelling(past.noted)
