"""How a project turns a title into a note: what becomes of the prefix, and which changes to the words it makes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.change.title import Title, commit_type, read_title
from bot.model.past import PastChange
from bot.text.english.words import FUNCTION_WORDS
from bot.text.prefix import component_of, sentence_start
from bot.text.shapes import key_of, parts_of

Edit = Callable[[Title], str]

_LATEST = 150
_READ_OF_EACH = 600
_FEWEST_ALIKE = 2
_SOMETIMES, _NEARLY_ALWAYS = 0.4, 0.75
# An edit must have matched the note this many times more often than it went against it.
_CLEAR_GAIN = 2
_MORE_WORDS = 4


@dataclass(frozen=True, slots=True)
class Opened:
    """A note, taken apart."""

    tag: str
    """`BUGFIX`, of "[BUGFIX] "."""
    type: str
    """`fix`, of "fix: "."""
    prefix: str
    text: str


@lru_cache(maxsize=2048)
def opened(note: str) -> Opened:
    text = " ".join(note[:_READ_OF_EACH].replace("**", "").split())
    tag = text[1:].partition("] ")[0] if text.startswith("[") else ""
    tag = tag if tag.isalpha() else ""
    typed = commit_type(text)
    if typed and not tag and (typed.breaking or not typed.may_be_component):
        return Opened("", typed.name, typed.scope, text[typed.end :])
    return Opened(tag, "", component_of(text) or "", text[sentence_start(text) :])


class Retelling:
    def __init__(self, noted: Sequence[PastChange]) -> None:
        """`noted` come newest first."""
        self._pairs = [(read_title(it.title), opened(it.note or "")) for it in noted[:_LATEST]]
        self._helps: dict[Edit, bool] = {}
        notes = [note for _, note in self._pairs]
        self.has_tags = _mostly(bool(note.tag) for note in notes)
        self.has_commit_types = _mostly(bool(note.type) for note in notes)
        kept = [bool(note.prefix) or _names(note, title.prefix) for title, note in self._pairs if title.prefix]
        self.keeps_prefixes = sum(kept) >= _SOMETIMES * len(kept)
        """Unless most notes do without what the title's prefix says, it stays."""
        self._drops_some = sum(kept) < _NEARLY_ALWAYS * len(kept)
        self.adds_prefixes = _mostly(bool(note.prefix) for title, note in self._pairs if not title.prefix)
        self.has_capital_prefixes = _mostly(note.prefix[0].isupper() for note in notes if note.prefix)

    def renamed(self, prefix: str) -> str | None:
        """What most titles with this prefix had as a note: a prefix, or "" for none. None if they do not agree."""
        alike = (note for title, note in self._pairs if key_of(title.prefix) == key_of(prefix))
        became = [note.prefix for note in alike if note.prefix or not _names(note, prefix)]
        for key, count in Counter(map(key_of, became)).most_common(1):
            if count >= _FEWEST_ALIKE and count > len(became) / 2 and (key or self._drops_some):
                return self.spelling(key) or ""
        return None

    def spelling(self, prefix: str) -> str | None:
        """The notes' usual spelling of the prefix, if they have it."""
        used = Counter(note.prefix for _, note in self._pairs if note.prefix and key_of(note.prefix) == key_of(prefix))
        return max(used, key=used.__getitem__, default=None)

    @cached_property
    def says_more(self) -> bool:
        """Whether most notes have several words that their titles lack."""
        return _mostly(len(_topic(note.text) - _topic(title.text)) >= _MORE_WORDS for title, note in self._pairs)

    def makes(self, edit: Edit) -> bool:
        """Whether this edit brings past titles closer to their notes."""
        if edit not in self._helps:
            self._helps[edit] = sum(_gain(edit, title, note) for title, note in self._pairs) >= _CLEAR_GAIN
        return self._helps[edit]


def _names(note: Opened, prefix: str) -> bool:
    """Whether the sentence itself says what the prefix did."""
    return key_of(prefix) in key_of(note.text)


def _gain(edit: Edit, title: Title, note: Opened) -> int:
    """1 if the edit makes the title open more like the note, -1 if less, and else 0."""
    edited = edit(title) if title.text else ""
    before, after = (_same_start(text.lower(), note.text.lower()) for text in (title.text, edited))
    return (after > before) - (after < before)


def _same_start(one: str, other: str) -> int:
    """How many words the two open with in common."""
    alike = [a == b for a, b in zip(one.replace("`", "").split(), other.replace("`", "").split(), strict=False)]
    return [*alike, False].index(False)


def _topic(text: str) -> set[str]:
    return set(parts_of(text)) - FUNCTION_WORDS


def _mostly(outcomes: Iterable[bool]) -> bool:
    counts = Counter(outcomes)
    return counts[True] > counts[False]
