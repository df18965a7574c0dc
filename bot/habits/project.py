"""A project's habits as one value. With nothing to learn from, each has its default."""

from dataclasses import field
from functools import cached_property, lru_cache

from bot.habits.conventions import AcceptedNotes
from bot.habits.past import Past
from bot.habits.prefixes import Prefixes
from bot.habits.retelling import Retelling
from bot.habits.style import HouseStyle
from bot.habits.vocabulary import Vocabulary
from bot.history.index import History
from bot.model.values import value_class
from bot.settings.config import Config


@value_class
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
    def retelling(self) -> Retelling:
        return _retelling(self.past)

    @property
    def prefixes(self) -> Prefixes:
        return _prefixes(self.past, self.history)


def with_habits_learnt(history: History) -> History:
    """Learn now what a review will ask of this history, so that it does not have to wait."""
    if history.notes:
        history.learnt(_vocabulary)
        Habits(Config(), history).style.explained()
    return history


def _accepted(history: History) -> AcceptedNotes:
    # A rule that is tried on these notes may look at the vocabulary of all of them.
    return AcceptedNotes(history.accepted, history.indexes)


def _vocabulary(history: History) -> Vocabulary:
    return history.indexes.recall("vocabulary", lambda: Vocabulary(history.notes))


# Past changes are read anew for each review or batch, so only the latest are worth keeping.
_retelling, _prefixes = lru_cache(2)(Retelling), lru_cache(2)(Prefixes)
