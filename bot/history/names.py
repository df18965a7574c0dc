"""Which earlier notes mention each identifier."""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.text.shapes import key_of, names_in


class Names:
    """Where each identifier is mentioned, as positions among the texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._positions: dict[str, list[int]] = {}
        self._alike: dict[tuple[int, str], list[str]] = {}
        for position, text in enumerate(texts):
            for key in {key_of(name.text) for name in names_in(text)}:
                if key not in self._positions:
                    self._alike.setdefault((len(key), key[:1]), []).append(key)
                self._positions.setdefault(key, []).append(position)

    def mentions(self, name: str) -> Sequence[int]:
        return self._positions.get(key_of(name), ())

    def near(self, name: str) -> list[str]:
        """The keys that are one slip of the finger away, the most mentioned first."""
        key = key_of(name)
        groups = (self._alike.get((len(key) + more, first), ()) for more in (-1, 0, 1) for first in {*key[:2]})
        close = (hit[0] for keys in groups for hit in process.extract(key, keys, scorer=OSA.distance, score_cutoff=1))
        return sorted((each for each in close if each != key), key=lambda each: (-len(self._positions[each]), each))
