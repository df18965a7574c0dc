"""What drafting learns from a history, kept for as long as that history lives."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.drafting.behaviour import product_name
from bot.drafting.nouns import Nouns
from bot.drafting.prefixes import Prefixes
from bot.drafting.synonyms import Synonyms
from bot.history.index import History


class Habits(NamedTuple):
    prefixes: Prefixes
    synonyms: Synonyms
    nouns: Nouns
    product: str | None


_learnt: WeakKeyDictionary[History, Habits] = WeakKeyDictionary()


def habits_of(history: History) -> Habits:
    if history not in _learnt:
        notes = history.notes
        _learnt[history] = Habits(Prefixes(notes), Synonyms(notes), Nouns(notes), product_name(notes))
    return _learnt[history]
