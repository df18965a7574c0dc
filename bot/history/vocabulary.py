"""How a project writes: its terms, their spelling, what it sets as code, and its component prefixes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from bot.model.earlier import EarlierNote
from bot.text.english.words import is_english_word
from bot.text.prose import CODE, URL, split_words
from bot.text.shapes import LONGEST_NAME, Shape, shape_of

# Style drifts, so old notes say little, and reading only this many bounds time and memory.
MOST_NOTES = 3_000
HALF_LIFE = 250
_SOMETIMES = 0.2
_READ_OF_EACH = 1_000

# Votes need no exact parse, and a parser would take ten times as long.
_CODE = re.compile(r"(?s:```.*?(?:```|\Z))|`([^`\n]+)`")
_PREFIX = re.compile(r"(?:\[[\w ]+\] )?`?([A-Za-z][\w./-]{1,30}(?: [\w./-]{1,20}){0,2})`?: ")
_NOT_COMPONENTS = ("action required", "breaking", "breaking change", "note", "warning", "fix", "fixed", "feat")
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
        self.code += weight * as_code
        self.plain += weight * (not as_code)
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
        self._prefixes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._prefix_counts: Counter[str] = Counter()
        for age, note in enumerate(islice(notes, MOST_NOTES)):
            self._learn(note.text[:_READ_OF_EACH], 0.5 ** (age / HALF_LIFE))

    def usage(self, word: str) -> Usage:
        """Of exactly this spelling."""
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
        """Of all words of this shape."""
        return self._shapes.get(shape) or Usage()

    def is_command(self, words: str) -> bool:
        """Whether code has begun with these two or more words, such as a program and its subcommand."""
        return words in self._commands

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

    @property
    def prefixes(self) -> list[str]:
        """The component prefixes, the most used first."""
        by_use = sorted(self._prefixes, key=lambda name: -sum(self._prefixes[name].values()))
        return [spelling for name in by_use if (spelling := self.prefix(name))]

    def _learn(self, text: str, weight: float) -> None:
        if (prefix := _PREFIX.match(text)) and prefix[1].lower() not in _NOT_COMPONENTS:
            self._prefixes[prefix[1].lower()][prefix[1]] += weight
            self._prefix_counts[prefix[1].lower()] += 1
        for code in _CODE.findall(text):
            if command := _SUBCOMMANDS.match(code):
                words = command[0].split()
                self._commands.update(" ".join(words[:length]) for length in range(2, len(words) + 1))
            elif code and " " not in code:
                self._count(code, weight, as_code=True)
        prose = _CODE.sub(CODE, text)
        prose = URL.sub(CODE, prose) if "://" in prose else prose
        for word in split_words(prose):
            # A capital at the start of a sentence says nothing about the word.
            opens = prose[max(0, word.start - 3) : word.start].rstrip()[-1:] in ".:!?-*]"
            if CODE not in word.text and not (opens and word.text[0].isupper() and word.text[1:].islower()):
                self._count(word.text, weight, as_code=False)

    def _count(self, word: str, weight: float, as_code: bool) -> None:
        if len(word) > LONGEST_NAME:
            return
        spellings = self._spellings.setdefault(word.lower(), {})
        if word not in spellings:
            spellings[word] = Usage()
        spellings[word].add(weight, as_code)
        if shape := shape_of(word):
            self._shapes[shape].add(weight, as_code)
