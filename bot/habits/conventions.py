"""The one test of a convention: do nearly all of the project's latest accepted notes keep it?"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, takewhile

from bot.history.cache import Cache
from bot.history.index import ENOUGH_NOTES
from bot.model.earlier import EarlierNote
from bot.model.origin import Markup
from bot.model.values import value_class
from bot.notes.note import Note
from bot.text.shapes import key_of

NEARLY_ALL = 0.9
ENOUGH_VOTES = ENOUGH_NOTES
MOST_VOTES = 100
LATEST_NOTES = 400
# A vote weighs half as much as the one this many places before it.
_HALF_LIFE = 40
# How much more a note weighs while it stands as its author wrote it.
_OWN_WORDS_WEIGHT = 3
_LONGEST_READ = 1_500


@value_class
class AcceptedNote(Note):
    is_own_words: bool = False
    """It is a new fragment or entry, which stands as its author wrote it."""
    ends_after_reference: bool = False


Vote = Callable[[AcceptedNote], str | None]
"""Says which way a note goes on one question, or None if the note does not bear on it."""
Ballots = list[tuple[str, bool]]
"""The values, newest first, each with whether its note is in its author's own words."""


@value_class
class Tally:
    """How the latest notes went on one question."""

    usual: str | None = None
    """The value with the most weight."""
    share: float = 0
    """Its part of the weight."""
    kept: int = 0
    votes: int = 0
    """`kept` of the last `votes` notes that bear on the question have the usual value."""

    @property
    def is_thin(self) -> bool:
        return self.votes < ENOUGH_VOTES

    @property
    def convention(self) -> str | None:
        """The value that nearly all keep, if there is one."""
        return self.usual if self.share >= NEARLY_ALL and not self.is_thin else None


def weight_at(age: int, half_life: int) -> float:
    """Weigh a note or a change by how many are newer. The newest weighs 1."""
    return math.pow(0.5, age / half_life)


def with_verdict(evidence: str, count: Tally, value: str) -> str:
    """Add to the evidence why it does not make this value a convention, if it does not."""
    if count.convention == value:
        return evidence
    if count.is_thin:
        return f"{evidence}, which is too little to go by"
    return f"{evidence}, which is not nearly all of the newest"


def _tally(ballots: Ballots) -> Tally:
    """Weigh the ballots. Where a tool has reworded the published notes, the authors' own decide."""
    authors = _weighed([ballot for ballot in ballots if ballot[1]])
    published = _weighed([ballot for ballot in ballots if not ballot[1]])
    return authors if not authors.is_thin and authors.usual != published.usual else _weighed(ballots)


def _weighed(ballots: Ballots) -> Tally:
    """Tally the ballots to find the usual value, weighted by age and by whether an author wrote the note."""
    if not ballots:
        return Tally()
    weights: dict[str, float] = defaultdict(float)
    for age, (value, is_own_words) in enumerate(ballots):
        weights[value] += weight_at(age, _HALF_LIFE) * (_OWN_WORDS_WEIGHT if is_own_words else 1)
    usual = max(weights, key=weights.__getitem__)
    kept = sum(value == usual for value, _ in ballots)
    return Tally(usual, weights[usual] / sum(weights.values()), kept, len(ballots))


class AcceptedNotes:
    """The latest notes that a project has accepted. Each question about them is counted once, when it is asked."""

    def __init__(self, notes: Sequence[EarlierNote], kept: Cache) -> None:
        """Take the notes, newest first."""
        self._notes = [note for note in notes[:LATEST_NOTES] if len(note.text) <= _LONGEST_READ]
        # A fragment that is older than a release has been left behind, and says little of today's authors.
        self._new = len(list(takewhile(lambda note: note.release is None, self._notes)))
        self._cache = kept.about(repr((note.text, note.release, note.ends_after_reference)) for note in self._notes)
        self._tallies: dict[Hashable, Tally] = {}
        self.lengths = sorted(len(note.text.split()) for note in self._notes[:MOST_VOTES])
        """The numbers of words in the latest notes, from the shortest up."""
        self.uses = cache(self._uses)
        self.spellings = cache(self._spellings)

    def __iter__(self) -> Iterator[AcceptedNote]:
        return (_parsed(note.text, at < self._new, note.ends_after_reference) for at, note in enumerate(self._notes))

    def tally(self, question: Hashable, vote: Vote) -> Tally:
        """Count the votes on a question. The same question must always come with the same vote."""
        if question not in self._tallies:
            ballots = islice(self._ballots(vote), MOST_VOTES)
            self._tallies[question] = self._cache.recall(f"tally {question!r}", lambda: _tally(list(ballots)))
        return self._tallies[question]

    def _spellings(self, vote: Vote) -> dict[str, Tally]:
        """Count how the notes spell each name that the vote gives, by the name's key."""

        def count() -> dict[str, Tally]:
            alike: dict[str, Ballots] = defaultdict(list)
            for ballot in self._ballots(vote):
                alike[key_of(ballot[0])].append(ballot)
            return {key: _tally(ballots[:MOST_VOTES]) for key, ballots in alike.items()}

        return self._cache.recall("spellings", count)

    def _ballots(self, vote: Vote) -> Iterator[tuple[str, bool]]:
        return ((value, note.is_own_words) for note in self if (value := vote(note)))

    def _uses(self, vote: Vote) -> Counter[str]:
        """Count the values that the latest notes have."""
        return Counter(filter(None, map(vote, islice(self, MOST_VOTES))))

    def commonest(self, vote: Vote) -> list[str]:
        """List the values that more than one of the latest notes has, the commonest first."""
        return [value for value, count in self.uses(vote).most_common() if count > 1]


# A parsed note is large, so a server keeps only those of the histories that it is counting.
@lru_cache(maxsize=2 * LATEST_NOTES)
def _parsed(text: str, is_own_words: bool, ends_after_reference: bool) -> AcceptedNote:
    has_role_or_link = ":`" in text or ">`_" in text
    markup = Markup.RESTRUCTUREDTEXT if has_role_or_link else Markup.MARKDOWN
    return AcceptedNote(text, markup=markup, is_own_words=is_own_words, ends_after_reference=ends_after_reference)
