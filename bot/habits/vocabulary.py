"""How a project writes: its terms, their spelling, and what it sets as code."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from bot.habits.conventions import weight_at
from bot.model.earlier import EarlierNote
from bot.text.markdown import code_spans
from bot.text.patterns import regex
from bot.text.prose import CODE, URL, split_words
from bot.text.shapes import LONGEST_NAME, Shape, shape_of

# Style drifts, so old notes say little, and reading only this many bounds time and memory.
MOST_NOTES = 3_000
HALF_LIFE = 250
_SEVERAL = 8
_READ_OF_EACH = 1_000

_SUBCOMMANDS = regex(r"[a-z][a-z\d-]*(?: [a-z][a-z-]*(?!\S)){1,4}")


class Usage(NamedTuple):
    """How often something was written each way. The newest note weighs 1, and the weight halves every `HALF_LIFE`."""

    code: float = 0
    plain: float = 0
    times: float = 0

    @property
    def weight(self) -> float:
        return self.code + self.plain

    @property
    def code_share(self) -> float:
        return self.code / self.weight if self.times else 0


class Term(NamedTuple):
    spelling: str
    usage: Usage
    share: float
    """This spelling's part of all uses of the word, in any letter case."""


class Vocabulary:
    def __init__(self, notes: Iterable[EarlierNote] = ()) -> None:
        """Learn from the notes, which come newest first."""
        # Plain lists load quickly from the cache. A list holds the fields of a `Usage`.
        self._spellings: dict[str, dict[str, list[float]]] = {}
        self._shapes: dict[str, list[float]] = {}
        self._commands: dict[str, list[str]] = {}
        for age, note in enumerate(islice(notes, MOST_NOTES)):
            self._learn(note.text[:_READ_OF_EACH], weight_at(age, HALF_LIFE))

    def usage(self, word: str) -> Usage:
        """Tell how the notes use exactly this spelling."""
        return Usage(*self._spellings.get(word.lower(), {}).get(word, ()))

    def term(self, word: str) -> Term | None:
        """Find the way in which the project mostly writes this word, given in any letter case."""
        usages = {spelling: self.usage(spelling) for spelling in self._spellings.get(word.lower(), ())}
        total = sum(usage.weight for usage in usages.values())
        terms = (Term(spelling, usage, usage.weight / total) for spelling, usage in usages.items())
        return max(terms, key=lambda term: term.share, default=None)

    def habit(self, shape: Shape) -> Usage:
        """Tell how the notes use all words of this shape."""
        return Usage(*self._shapes.get(shape, ()))

    def is_command(self, words: str) -> bool:
        """Tell whether code has begun with these two or more words, such as a program and its subcommand."""
        return words.rpartition(" ")[2] in self._commands.get(words.rpartition(" ")[0], ())

    def is_program(self, word: str) -> bool:
        """Tell whether code has begun with this word and several different subcommands."""
        return len(self._commands.get(word, ())) >= _SEVERAL

    def _learn(self, text: str, weight: float) -> None:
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
            for length in range(1, len(words)):
                known = self._commands.setdefault(" ".join(words[:length]), [])
                known += {words[length]}.difference(known)
        elif code and " " not in code:
            self._count(code, weight, as_code=True)

    def _count(self, word: str, weight: float, as_code: bool) -> None:
        if len(word) <= LONGEST_NAME:
            _add(self._spellings.setdefault(word.lower(), {}), word, weight, as_code)
        if shape := shape_of(word):
            _add(self._shapes, shape, weight, as_code)


def _add(usages: dict[str, list[float]], key: str, weight: float, as_code: bool) -> None:
    code, plain, times = usages.get(key, (0, 0, 0))
    usages[key] = [code + weight, plain, times + 1] if as_code else [code, plain + weight, times + 1]
