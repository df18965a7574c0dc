"""How a project writes: its terms, their spelling, what it sets as code, and its component prefixes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from itertools import islice
from typing import Any, Self

from bot.habits.conventions import weight_at
from bot.model.earlier import EarlierNote
from bot.text.english.words import is_english_word
from bot.text.markdown import code_spans
from bot.text.prefix import component_of
from bot.text.prose import CODE, URL, split_words
from bot.text.shapes import LONGEST_NAME, Shape, shape_of

# Style drifts, so old notes say little, and reading only this many bounds time and memory.
MOST_NOTES = 3_000
HALF_LIFE = 250
_SOMETIMES = 0.2
_SEVERAL = 8
_READ_OF_EACH = 1_000

_SUBCOMMANDS = re.compile(r"[a-z][a-z\d-]*(?: [a-z][a-z-]*(?!\S)){1,4}")


@dataclass(slots=True)
class Usage:
    """How often something was written each way. The newest note weighs 1, and the weight halves every `HALF_LIFE`."""

    code: float = 0
    plain: float = 0
    count: int = 0

    @property
    def weight(self) -> float:
        return self.code + self.plain

    @property
    def code_share(self) -> float:
        return self.code / self.weight if self.count else 0

    def add(self, weight: float, as_code: bool) -> None:
        if as_code:
            self.code += weight
        else:
            self.plain += weight
        self.count += 1


@dataclass(frozen=True, slots=True)
class Term:
    spelling: str
    is_code: bool
    share: float
    """This spelling's part of all uses of the word, in any letter case."""
    count: int


class Vocabulary:
    def __init__(self, notes: Iterable[EarlierNote] = ()) -> None:
        """`notes` come newest first."""
        self._spellings: dict[str, dict[str, Usage]] = {}
        self._shapes: dict[Shape, Usage] = defaultdict(Usage)
        self._commands: set[str] = set()
        self._subcommands: Counter[str] = Counter()
        self._prefixes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._prefix_counts: Counter[str] = Counter()
        for age, note in enumerate(islice(notes, MOST_NOTES)):
            self._learn(note.text[:_READ_OF_EACH], weight_at(age, HALF_LIFE))

    def to_json(self) -> dict[str, Any]:
        return {
            "spellings": {word: astuple(it) for usages in self._spellings.values() for word, it in usages.items()},
            "shapes": {shape: astuple(usage) for shape, usage in self._shapes.items()},
            "commands": sorted(self._commands),
            "subcommands": self._subcommands,
            "prefixes": self._prefixes,
            "prefix_counts": self._prefix_counts,
        }

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> Self:
        vocabulary = cls()
        for word, usage in kept["spellings"].items():
            vocabulary._spellings.setdefault(word.lower(), {})[word] = Usage(*usage)
        vocabulary._shapes.update({Shape(shape): Usage(*usage) for shape, usage in kept["shapes"].items()})
        vocabulary._commands.update(kept["commands"])
        vocabulary._subcommands.update(kept["subcommands"])
        vocabulary._prefixes.update(kept["prefixes"])
        vocabulary._prefix_counts.update(kept["prefix_counts"])
        return vocabulary

    def usage(self, word: str) -> Usage:
        """How the notes use exactly this spelling."""
        return self._spellings.get(word.lower(), {}).get(word) or Usage()

    def term(self, word: str) -> Term | None:
        """The way in which the project mostly writes this word, given in any letter case."""
        spellings = self._spellings.get(word.lower())
        if not spellings:
            return None
        spelling, usage = max(spellings.items(), key=lambda item: item[1].weight)
        share = usage.weight / sum(it.weight for it in spellings.values())
        return Term(spelling, usage.code_share > 0.5, share, usage.count)

    def habit(self, shape: Shape) -> Usage:
        """How the notes use all words of this shape."""
        return self._shapes.get(shape) or Usage()

    def is_command(self, words: str) -> bool:
        """Whether code has begun with these two or more words, such as a program and its subcommand."""
        return words in self._commands

    def is_program(self, word: str) -> bool:
        """Whether code has begun with this word and several different subcommands."""
        return self._subcommands[word] >= _SEVERAL

    def prefix(self, name: str) -> str | None:
        """The project's spelling of a component prefix that it has used more than once."""
        if self._prefix_counts[name.lower()] < 2:
            return None
        spellings = self._prefixes[name.lower()]
        usual = max(spellings, key=spellings.__getitem__)
        # Changelog tools capitalise each entry, so a name's spelling in mid-sentence is better evidence.
        term = self.term(usual)
        if not term or usual != usual.capitalize() or is_english_word(name.lower()):
            return usual
        is_name = "-" in usual or not term.spelling.islower() or self.usage(term.spelling).code_share > _SOMETIMES
        return term.spelling if is_name else usual

    def _learn(self, text: str, weight: float) -> None:
        if component := component_of(text):
            self._prefixes[component.lower()][component] += weight
            self._prefix_counts[component.lower()] += 1
        prose = text
        for span in reversed(code_spans(text)):
            prose = prose[: span.start] + CODE + prose[span.end :]
            self._learn_code(span.of(text).strip("`"), weight)
        prose = URL.sub(CODE, prose) if "://" in prose else prose
        for word in split_words(prose):
            # A capital at the start of a sentence says nothing about the word.
            opens = prose[max(0, word.start - 3) : word.start].rstrip()[-1:] in ".:!?-*]"
            if CODE not in word.text and not (opens and word.text[0].isupper() and word.text[1:].islower()):
                self._count(word.text, weight, as_code=False)

    def _learn_code(self, code: str, weight: float) -> None:
        if "\n" in code:
            return  # A fenced block, which shows no habit of the prose.
        if command := _SUBCOMMANDS.match(code):
            words = command[0].split()
            if " ".join(words[:2]) not in self._commands:
                self._subcommands[words[0]] += 1
            self._commands.update(" ".join(words[:length]) for length in range(2, len(words) + 1))
        elif code and " " not in code:
            self._count(code, weight, as_code=True)

    def _count(self, word: str, weight: float, as_code: bool) -> None:
        if len(word) > LONGEST_NAME:
            return
        spellings = self._spellings.setdefault(word.lower(), {})
        if word not in spellings:
            spellings[word] = Usage()
        spellings[word].add(weight, as_code)
        if shape := shape_of(word):
            self._shapes[shape].add(weight, as_code)
