"""One note, as the rules see it."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.model.origin import Markup
from bot.model.text import Span
from bot.text.english.grammar import CHANGE_VERBS, first_sentence, opening_verb, reads_as_english
from bot.text.english.verbs import Verb, find_verb
from bot.text.english.words import AUXILIARIES, DETERMINERS, SUBORDINATORS
from bot.text.markdown import Source, covers
from bot.text.prose import CODE, MARKUP, Word, masked, split_words

# What can stand before a note's first word.
_TAGS = re.compile(
    rf"""
    (?: [\s{MARKUP}]+
      | [-*+•]\x20                          # a bullet
      | \[ [\w ,/.-]{{1,40}} \] :? (?=\s)   # [BUGFIX]
      | [*_(\[]{{0,3}}                      # **Action required:** or (breaking):
        (?i: action[ _-]required | breaking(?:\ change)?(?=\W{{0,3}}:) )
        [*_)\]]{{0,3}} \ ? [:.!-]? [*_]{{0,2}} (?=\s)
    )*+
    """,
    re.VERBOSE,
)
_NAME = rf"[\w{CODE}][\w{CODE}./()+-]*+"
_PREFIX = re.compile(rf"({_NAME}(?:,? {_NAME}){{0,3}}):[ \t]+(?=\S)")
_NOT_IN_PREFIX = AUXILIARIES | DETERMINERS | SUBORDINATORS | {"now"}
_QUOTATION = re.compile(r"""(?<![\w\\])(?:"[^"\n]+"|“[^“”\n]+”|'[^'\n]+'|‘[^‘’\n]+’)(?!\w)""")
_SAMPLE = 60


@dataclass(frozen=True)
class Note:
    text: str
    type: str | None = None
    """The type on its fence, in dialects that put one there."""
    markup: Markup = Markup.MARKDOWN

    @cached_property
    def source(self) -> Source:
        return Source(self.text)

    @cached_property
    def prose(self) -> str:
        """The text with code, links and markup masked (see `bot.text.prose`). Its offsets are those of the text."""
        return masked(self.source)

    @cached_property
    def words(self) -> list[Word]:
        """The words of the prose. A code span or a link is a word of mask characters."""
        return list(split_words(self.prose))

    @cached_property
    def code(self) -> list[Word]:
        """What is inside each code span, with the offsets of the whole span."""
        spans = (Span(*match.span()) for match in re.finditer(f"{CODE}+", self.prose))
        return [Word(span.of(self.text).strip("` "), *span) for span in spans]

    @cached_property
    def quotations(self) -> list[Span]:
        """What the prose has in quotation marks, with the marks."""
        return [Span(*match.span()) for match in _QUOTATION.finditer(self.prose)]

    @cached_property
    def own_words(self) -> list[Word]:
        """The words that a fix may change: none in quotation marks, and none if a stray backtick hides what is code."""
        if "`" in self.prose:
            return []
        return [word for word in self.words if not covers(self.quotations, word.start)]

    @cached_property
    def prefix(self) -> Word | None:
        """The component before a colon, as it is written."""
        match = _PREFIX.match(self.prose, self._after_tags(0))
        if not match:
            return None
        first, *rest = match[1].lower().split()
        verb = find_verb(first) if rest else None
        if (verb and verb.base in CHANGE_VERBS) or not _NOT_IN_PREFIX.isdisjoint([first, *rest]):
            return None
        return Word(self.text[match.start() : match.end(1)], *match.span(1))

    @cached_property
    def start(self) -> int:
        """Where the first sentence starts: after a bullet, `[TYPE]`, "action required" and the prefix."""
        return self._after_tags(self.prefix.end + 1 if self.prefix else 0)

    def _after_tags(self, at: int) -> int:
        tags = _TAGS.match(self.prose, at)
        return tags.end() if tags else at

    @cached_property
    def opening(self) -> Word | None:
        """The word at `start`."""
        return next((word for word in self.words if word.start == self.start), None)

    @cached_property
    def sentence(self) -> str:
        """The prose of the first sentence, from `start`."""
        return first_sentence(self.prose, self.start)

    @cached_property
    def verb(self) -> Verb | None:
        """The opening word, if it acts as a verb."""
        return opening_verb(self.sentence) if self.opening and self.is_english else None

    @cached_property
    def is_english(self) -> bool:
        """Whether the note is in English, or has too few words to tell."""
        return reads_as_english(self.prose, [word.text for word in self.words[:_SAMPLE]])
