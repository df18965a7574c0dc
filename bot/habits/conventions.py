"""The one test of a convention: do nearly all of the project's latest accepted notes keep it?"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from typing import Any, NamedTuple

from bot.history.cache import NO_CACHE, Cache
from bot.history.index import ENOUGH_NOTES
from bot.model.earlier import EarlierNote
from bot.model.origin import Markup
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


@dataclass(frozen=True)
class AcceptedNote(Note):
    is_own_words: bool = False
    """It is a new fragment or entry, which stands as its author wrote it."""
    ends_after_reference: bool = False


Vote = Callable[[AcceptedNote], str | None]
"""Says which way a note goes on one question, or None if the note does not bear on it."""


class Ballot(NamedTuple):
    value: str
    is_own_words: bool


@dataclass(frozen=True, slots=True)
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
    is_drifting = count.usual == value and count.kept >= NEARLY_ALL * count.votes
    return f"{evidence}, but fewer of the newest" if is_drifting else f"{evidence}, which is not nearly all"


def tally(ballots: Sequence[Ballot]) -> Tally:
    """Weigh the ballots, which come newest first.

    Where authors go one way and the published notes another, a tool has reworded them, and the authors decide.
    """
    authors = _weighed([it for it in ballots if it.is_own_words])
    published = _weighed([it for it in ballots if not it.is_own_words])
    if not authors.is_thin and authors.usual != published.usual:
        return authors
    return _weighed(ballots)


def _weighed(ballots: Sequence[Ballot]) -> Tally:
    if not ballots:
        return Tally()
    weights: dict[str, float] = defaultdict(float)
    for age, ballot in enumerate(ballots):
        weights[ballot.value] += weight_at(age, _HALF_LIFE) * (_OWN_WORDS_WEIGHT if ballot.is_own_words else 1)
    usual = max(weights, key=weights.__getitem__)
    keeps = [ballot.value == usual for ballot in ballots]
    share = weights[usual] / sum(weights.values())
    if share >= NEARLY_ALL:
        # A convention may be newer than the oldest votes. Then the evidence is the notes since it took hold.
        spans = (keeps[:length] for length in range(MOST_VOTES, 0, -ENOUGH_VOTES))
        keeps = next((span for span in spans if sum(span) >= NEARLY_ALL * len(span)), keeps)
    return Tally(usual, share, sum(keeps), len(keeps))


class AcceptedNotes:
    """The latest notes that a project has accepted. Each question about them is counted once, when it is asked."""

    def __init__(self, notes: Sequence[EarlierNote], cache: Cache = NO_CACHE) -> None:
        """`notes` come newest first."""
        self._notes = [it for it in notes[:LATEST_NOTES] if len(it.text) <= _LONGEST_READ]
        # A fragment that is older than a release has been left behind, and says little of today's authors.
        self._new = len(list(takewhile(lambda it: it.release is None, self._notes)))
        self._cache = cache.about(repr((it.text, it.release, it.ends_after_reference)) for it in self._notes)
        self._tallies: dict[Hashable, Tally] = {}
        self._spellings: dict[str, Any] | None = None
        self._uses: dict[Vote, Counter[str]] = {}

    def __len__(self) -> int:
        return len(self._notes)

    def __iter__(self) -> Iterator[AcceptedNote]:
        return (_parsed(it.text, at < self._new, it.ends_after_reference) for at, it in enumerate(self._notes))

    @cached_property
    def lengths(self) -> list[int]:
        """The numbers of words in the latest notes, from the shortest up."""
        return sorted(len(it.text.split()) for it in self._notes[:MOST_VOTES])

    def tally(self, question: Hashable, vote: Vote) -> Tally:
        """Count the votes on a question. The same question must always come with the same vote."""

        def count() -> Tally:
            ballots = (Ballot(value, note.is_own_words) for note in self if (value := vote(note)))
            return tally(list(islice(ballots, MOST_VOTES)))

        if question not in self._tallies:
            self._tallies[question] = self._cache.recall(f"tally {question!r}", count)
        return self._tallies[question]

    def spelling(self, name: str, vote: Vote) -> Tally:
        """Count how the notes spell a name. The vote gives the name that a note has, and must always be the same."""

        def count() -> dict[str, Any]:
            ballots: dict[str, list[Ballot]] = defaultdict(list)
            for note in self:
                if spelt := vote(note):
                    ballots[key_of(spelt)].append(Ballot(spelt, note.is_own_words))
            return {key: astuple(tally(alike[:MOST_VOTES])) for key, alike in ballots.items()}

        if self._spellings is None:
            self._spellings = self._cache.recall("spellings", count)
        return Tally(*self._spellings.get(key_of(name), ()))

    def uses(self, vote: Vote) -> Counter[str]:
        """Count the values that the latest notes have."""
        if vote not in self._uses:
            self._uses[vote] = Counter(filter(None, map(vote, islice(self, MOST_VOTES))))
        return self._uses[vote]

    def commonest(self, vote: Vote) -> list[str]:
        """List the values that more than one of the latest notes has, the commonest first."""
        return [value for value, count in self.uses(vote).most_common() if count > 1]


# A parsed note is large, so a server keeps only those of the histories that it is counting.
@lru_cache(maxsize=2 * LATEST_NOTES)
def _parsed(text: str, is_own_words: bool, ends_after_reference: bool) -> AcceptedNote:
    has_role_or_link = ":`" in text or ">`_" in text
    markup = Markup.RESTRUCTUREDTEXT if has_role_or_link else Markup.MARKDOWN
    return AcceptedNote(text, markup=markup, is_own_words=is_own_words, ends_after_reference=ends_after_reference)
