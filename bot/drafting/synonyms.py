"""The project's own choice among words that mean the same, counted in its latest notes."""

import re
from collections import Counter
from functools import lru_cache

from bot.history.index import History
from bot.notes.english.verbs import cased_like
from bot.patches.versions import VERSION

_RECENT = 400
_LEAST_USES = 3
_CLEAR_LEAD = 2
_STAGE = r"(?:alpha|beta|GA|stable)\b"

# Each pattern's first group is a choice, the rest being where the choice is free. Verbs are matched by their stem.
_CHOICES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:^|: )(add|introduc)(?:e?s|e?d|e)? (?:an?|the|new|support)\b",
        rf"(?:^|: )(promot|graduat)(?:es|ed|e) .{{1,120}}? to {_STAGE}",
        rf"(?:^|: )(updat|bump|upgrad)(?:e?s|ed|e)? .{{1,120}}? to `?{VERSION}",
        r"(?:^|: )(?:promot|graduat)\w+ .{1,120}? to (GA|stable)\b",
        r"(?:^|: )fix\w* (a bug|an issue|the bug|bug|issue) (?:where|that|in|which|when|with)\b",
    )
]
_VERBS = {"add": "add", "introduc": "introduce", "promot": "promote", "graduat": "graduate"} | {
    "updat": "update",
    "bump": "bump",
    "upgrad": "upgrade",
}


def in_house_words(sentence: str, history: History) -> str:
    """The sentence's opening verb comes back in its base form if it was replaced."""
    for choice, usual in zip(_CHOICES, _usual(history), strict=True):
        match = choice.match(sentence)
        # Only "update" is true of every change of version.
        if (
            not match
            or not usual
            or usual.lower() == match[1].lower()
            or (usual.lower(), match[1].lower()) == ("upgrad", "updat")
        ):
            continue
        if verb := _VERBS.get(usual.lower()):
            first, _, rest = sentence.partition(" ")
            sentence = f"{cased_like(first, verb)} {rest}"
        else:
            sentence = sentence[: match.start(1)] + usual + sentence[match.end(1) :]
    return sentence


@lru_cache(maxsize=1)
def _usual(history: History) -> list[str | None]:
    openings = [note.text[:200] for note in history.notes[:_RECENT]]
    chosen: list[str | None] = []
    for choice in _CHOICES:
        uses = Counter(match[1].lower().replace("ga", "GA") for it in openings if (match := choice.search(it)))
        (first, most), (_, second) = [*uses.most_common(2), ("", 0), ("", 0)][:2]
        chosen.append(first if most >= max(_LEAST_USES, _CLEAR_LEAD * second) else None)
    return chosen
