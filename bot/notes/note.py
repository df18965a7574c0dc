"""One note, with all that its origin says of it."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from bot.model.origin import DESCRIPTION, Markup, Origin
from bot.model.text import Word
from bot.model.values import value_class
from bot.text.english.grammar import opening_verb, reads_as_english
from bot.text.english.verbs import Verb
from bot.text.markdown import Source
from bot.text.patterns import regex
from bot.text.prefix import find_prefix, lead_end, sentence_start
from bot.text.prose import BLOCK, CODE, MARKUP, masked, split_words
from bot.text.rst import without_role
from bot.text.sentences import first_sentence

QUOTATION = regex(r"""(?<![\w\\])(?:"[^"\n]+"|“[^“”\n]+”|'[^'\n]+'|‘[^‘’\n]+’)(?!\w)""")
_SAMPLE = 60
_NEAR = 80


class Component(NamedTuple):
    """A package or a part of the product that a note is about."""

    name: str
    bump: str | None = None
    """How its version changes, as in "minor"."""


def numbers_in(words: Iterable[str]) -> tuple[int, ...]:
    """Return those of the words that are numbers of issues or pull requests."""
    return tuple(int(word) for word in words if word.isdecimal() and len(word) < 10 and int(word))


@value_class
class Note:
    """A note's words and fields. The origin's reader fills them in, and nothing later parses the words for them."""

    text: str
    type: str | None = None
    """Its kind as the origin spells it: a fence's or a file's type, an entry's section, or a commit type."""
    markup: Markup = Markup.MARKDOWN
    details: str = ""
    """Further paragraphs that the origin keeps apart from the text, such as chloggen's `subtext`."""
    is_breaking: bool = False
    explanation: str = ""
    """What breaks and what to do about it, as a commit's `BREAKING CHANGE:` footer says."""
    components: tuple[Component, ...] = ()
    audiences: tuple[str, ...] = ()
    """Whom it is for, or which of several changelogs it goes into."""
    pulls: tuple[int, ...] = ()
    """The pull requests that it says it belongs to. Without any, it belongs to the change that brought it."""
    issues: tuple[int, ...] = ()
    commit: str = ""
    credit: str = ""
    """What a cherry-pick's fence says of its source, as in "github.com/acme/widgets #12 @sam"."""
    authors: tuple[str, ...] = ()
    """The logins that it credits."""
    is_hidden: bool = False
    """Its tool does not publish the text, as with towncrier's `misc`."""
    custom: tuple[tuple[str, str], ...] = ()
    """The keys and values of fields that the project has made up."""
    origin: Origin = DESCRIPTION

    @property
    def repository(self) -> bool:
        return "/" in self.credit

    @cached_property
    def source(self) -> Source:
        return Source(self.text)

    @cached_property
    def prose(self) -> str:
        """The text with code, links and markup masked (see `bot.text.prose`). Its offsets are those of the text."""
        return masked(self.source, self.markup)

    @cached_property
    def words(self) -> list[Word]:
        """The words of the prose. A code span or a link is a word of mask characters."""
        return list(split_words(self.prose))

    @cached_property
    def code(self) -> list[Word]:
        """What is inside each code span, with the offsets of the whole span."""
        spans = (match.span() for match in re.finditer(f"{CODE}+", self.prose))
        return [Word(without_role(self.text[start:end]).strip("` "), start, end) for start, end in spans]

    @cached_property
    def own_prose(self) -> str:
        """The prose that a fix may change: quotations are masked. Empty if a stray backtick hides what is code."""
        return "" if "`" in self.prose else QUOTATION.sub(lambda match: BLOCK * len(match[0]), self.prose)

    @cached_property
    def own_words(self) -> list[Word]:
        """The words of `own_prose`."""
        return [word for word in self.words if self.own_prose.startswith(word.text[0], word.start)]

    def before(self, word: Word) -> str:
        """Return the prose that leads up to a word, as far as a rule looks."""
        return self.prose[max(0, word.start - _NEAR) : word.start]

    def after(self, word: Word) -> str:
        return self.prose[word.end : word.end + 2 * _NEAR]

    @cached_property
    def _unscoped(self) -> str:
        """The prose without its scope, which would otherwise pass for the first word."""
        end = lead_end(self.text)
        return MARKUP * end + self.prose[end:]

    @cached_property
    def prefix(self) -> Word | None:
        """The component before a colon, as it is written."""
        found = find_prefix(self._unscoped)
        return found and found._replace(text=self.text[found.start : found.end])

    @cached_property
    def start(self) -> int:
        """Where the first sentence starts: after a bullet, `[TYPE]`, "action required" and the prefix."""
        return sentence_start(self._unscoped)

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
