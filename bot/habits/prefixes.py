"""A project's component prefixes, and the words that go with each in its latest notes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from bot.habits.conventions import weight_at
from bot.model.earlier import EarlierNote
from bot.text.english.words import is_english_word
from bot.text.prefix import component_of
from bot.text.shapes import key_of, shape_of

_MOST_NOTES = 1_000
_HALF_LIFE = 100
_READ_OF_EACH = 400
# As if every word had also been seen in this many notes with no prefix, so that one use proves little.
_DOUBT = 1.0
# A name is a component if at least this share of the notes that mention it open with it.
_OPENS_OFTEN = 0.15
_SHARED_LETTERS = 7
# From this length, a name that stands inside a longer one, whatever its ending, is no coincidence.
_LONG_NAME = 14
_OF_ANY_CHANGE = ("fix", "bug", "issu", "add", "ad", "introduc", "support", "remov", "updat", "chang")


def terms_of(text: str) -> Iterable[str]:
    """The search terms of the text, less those that go with any component."""
    # Imported here, as a draft without earlier notes should not wait for the search to load.
    from bot.history.search import terms

    return dict.fromkeys(term for term in terms(text) if term not in _OF_ANY_CHANGE)


def _shared_start(one: str, other: str) -> int:
    """How many letters the two start with in common."""
    length = min(len(one), len(other))
    return next((at for at in range(length) if one[at] != other[at]), length)


class Prefixes:
    def __init__(self, notes: Sequence[EarlierNote]) -> None:
        """`notes` come newest first."""
        self._spellings: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._with_term: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self.uses: Counter[str] = Counter()
        lead = 0.0
        for age, note in enumerate(notes[:_MOST_NOTES]):
            weight = weight_at(age, _HALF_LIFE)
            prefix = component_of(note.text[:_READ_OF_EACH])
            lead += weight if prefix else -weight
            if prefix:
                self.uses[key_of(prefix)] += 1
                self._spellings[key_of(prefix)][prefix] += weight
            for term in terms_of(note.text[:_READ_OF_EACH]):
                self._with_term[term][key_of(prefix) if prefix else ""] += weight
        self.are_usual = lead > 0
        """Whether most notes have one."""
        by_use = sorted(self._spellings, key=lambda key: -sum(self._spellings[key].values()))
        self._components = [key for key in by_use if self._opens_often(key) and not shape_of(key)]

    def spelling(self, name: str) -> str | None:
        spellings = self._spellings.get(key_of(name))
        return max(spellings, key=spellings.__getitem__) if spellings else None

    def component(self, name: str) -> str | None:
        """The key of the most used component that this names, as `scheduler` names "Scheduling"."""
        name = key_of(name)
        for key in self._components:
            shared = _shared_start(name, key)
            # A common word that merely starts the name, as "failure" starts "FailureRecovery", does not name it.
            needed = len(key) - 3 if is_english_word(name) else len(key) // 3
            is_inside = len(name) >= _LONG_NAME and name[:-3] in key and not is_english_word(name)
            is_near = is_inside or shared >= max(_SHARED_LETTERS, len(name) - 2, needed)
            # "Widget" may mean another version than "Widget v2".
            if name == key or (is_near and not key[-1].isdigit()):
                return key
        return None

    def votes(self, clues: Mapping[str, float]) -> Counter[str]:
        """For each prefix's key, and "" for none: how strongly these weighted terms point to it."""
        votes: Counter[str] = Counter()
        for term, strength in clues.items():
            uses = self._with_term.get(term, {})
            total = sum(uses.values()) + _DOUBT
            # The power lets one word that belongs to a component outvote many that merely occur with it.
            votes.update({key: strength * (weight / total) ** 3 for key, weight in uses.items()})
        return votes

    def _opens_often(self, key: str) -> bool:
        mentions = [sum(self._with_term[term].values()) for term in terms_of(self.spelling(key) or "")]
        return sum(self._spellings[key].values()) >= _OPENS_OFTEN * min(mentions, default=_MOST_NOTES)
