"""The project's own choice among words that mean the same, counted in its latest notes."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.change.diff.versions import VERSION
from bot.model.earlier import EarlierNote
from bot.text.english.verbs import find_verb

_RECENT = 400
_LEAST_USES = 3
# The author's word stands unless the project uses another this many times as often.
_CLEAR_LEAD = 4

# The first group of each is the choice, and the rest is where that choice is free.
_CHOICES = [
    re.compile(rf"(?:^|: ){pattern}", re.IGNORECASE)
    for pattern in (
        r"((?:add|introduc|implement)\w{0,3}) ",
        r"((?:remov|drop|delet)\w{0,3}) (?:the |support |deprecated )",
        r"((?:promot|graduat|updat|mov)\w{1,3}) .{1,160}? to (?:beta|GA|stable)\b",
        rf"((?:updat|bump|upgrad)\w{{0,3}}) .{{1,120}}? to `?{VERSION}",
        r"(?:promot|graduat)\w+ .{1,120}? to (GA|stable)\b",
        r"fix\w* (an? bug|an? issue|the bug|bug|issue) (?:where|that|in|which|when|with)\b",
    )
]
# These say more than the words that they would replace.
_NEVER_CHOSEN = ("upgrade", "bump", "implement", "move")


class Synonyms:
    def __init__(self, notes: Sequence[EarlierNote]) -> None:
        openings = [note.text[:200] for note in notes[:_RECENT]]
        self._uses = [
            Counter(_plain(match[1]) for text in openings if (match := choice.search(text))) for choice in _CHOICES
        ]

    def applied(self, sentence: str) -> str:
        """A verb that is replaced comes back in its base form."""
        for choice, uses in zip(_CHOICES, self._uses, strict=True):
            match = choice.match(sentence)
            for usual, count in uses.most_common(1):
                if (
                    match
                    and usual not in _NEVER_CHOSEN
                    and count >= max(_LEAST_USES, _CLEAR_LEAD * uses[_plain(match[1])])
                ):
                    sentence = sentence[: match.start(1)] + usual + sentence[match.end(1) :]
        return sentence


def _plain(words: str) -> str:
    verb = find_verb(words) if words.lower() not in ("bug", "issue", "stable") else None
    return verb.base if verb else "GA" if words.lower() == "ga" else words.lower()
