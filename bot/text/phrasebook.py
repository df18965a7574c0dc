"""Finding a config's literal phrases in a text, at a cost that does not grow with their number."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from bot.model.text import Span

# A phrase is not found inside a longer name, such as `--a-b`, `a/b` or `a.b`.
_START = re.compile(r"(?<![\w@#$=/.\\-])\S")
_GOES_ON = re.compile(r"[\w/=-]|[.:@]\w|\(\)")


class Phrasebook:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {phrase.lower(): phrase for phrase in phrases}
        lengths: dict[str, set[int]] = defaultdict(set)
        self._lead = min([4, *map(len, self._phrases)])
        for phrase in self._phrases:
            lengths[phrase[: self._lead]].add(len(phrase))
        self._lengths = {lead: sorted(each, reverse=True) for lead, each in lengths.items()}

    def get(self, text: str) -> str | None:
        """The phrase, as the config writes it, that is this text in any letter case."""
        return self._phrases.get(text.lower())

    def find(self, text: str) -> Iterator[tuple[str, Span]]:
        """Each phrase in the text, the longest where several start together."""
        done = 0
        for start in _START.finditer(text) if self._phrases else ():
            at = start.start()
            for length in self._lengths.get(text[at : at + self._lead].lower(), ()) if at >= done else ():
                phrase = self._phrases.get(text[at : at + length].lower())
                if phrase and len(text) >= at + length and not _GOES_ON.match(text, at + length):
                    done = at + length
                    yield phrase, Span(at, done)
                    break
