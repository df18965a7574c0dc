"""Telling prose from code, links and markup, and finding its words and phrases."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.model.origin import Markup
from bot.model.text import Span
from bot.text.markdown import Source
from bot.text.patterns import regex
from bot.text.rst import rst_blocks, rst_inlines

# What stands in for each character that is not prose. None is a letter, a space or punctuation.
CODE, LINK, MARKUP, BLOCK, OUTPUT = "\ue000", "\ue001", "\ue002", "\ue003", "\ue004"
MASKS = CODE + LINK + MARKUP + BLOCK + OUTPUT
_INLINE_MASKS = {"code": CODE, "html": MARKUP, "link": LINK, "autolink": LINK}

URL = regex(
    rf"""(?: \b[a-z]{{2,10}}://
           | \bwww\.
           | (?<![\w.+-])[\w.+-]{{1,64}}@(?=[a-z][\w-]*\.)  # An email address.
         )[^\s{MASKS}]+""",
    re.IGNORECASE | re.VERBOSE,
)
# A full stop with no space before the next sentence, which would otherwise pass for a dotted name.
RUN_ON = regex(
    rf"""(?<= [a-z]{{2}} | [a-z{CODE}][){CODE}] ) \.
    (?= (?:The|This|These|It|Also|Please|Previously|However|Additionally|If|When|You|Users|In|For|To
          |Added|Fixed|Removed|Updated|Changed),?\ (?!method|function|field)[\w{CODE}-] )""",
    re.VERBOSE,
)
_CHUNK = regex(r"[^\s—–]+")
# A link's definition, or an entity such as `&amp;`.
_REFERENCE = regex(r"^ {0,3}\[[^\[\]\n]+\]: +[<#./\w]\S*[/.#]\S+$|&#?\w+;", re.MULTILINE)
_TERMINAL = regex(
    r"""^\ *(?:
        [$❯➜]\ +\w | (?:\w+@[\w.-]+:|~/)\S*[$\#]\                            # A prompt,
      | Traceback\ \(most\ recent | goroutine\ \d+\ \[ | panic:\ runtime     # a stack trace,
      | ---\ (?:FAIL|PASS) | ===\ RUN | diff\ --git\  | npm\ ERR!            # a tool's output,
      | [IWEF]\d{4}\ \d\d:\d\d | \d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d     # or a log line,
    ).*(?:\n.+)*                                                             # to the end of its paragraph.
    """,
    re.MULTILINE | re.VERBOSE,
)
# A phrase is not found inside a longer name, such as `--a-b`, `a/b` or `a.b`.
_PHRASE_START = regex(r"(?<![\w@#$=/.\\-])\S")
_GOES_ON = regex(r"[\w/=-]|[.:@]\w|\(\)")
_OPENERS, _CLOSERS = "([\"'“‘*", ".,;:!?\"'”’"


class Word(NamedTuple):
    text: str
    start: int
    end: int


def masked(source: Source, markup: Markup = Markup.MARKDOWN) -> str:
    """The text at its own length, with a mask character in place of all that rules must not touch."""
    characters = list(source.text)
    spans = _untouchable(source) if markup is Markup.MARKDOWN else _untouchable_rst(source.text)
    for mask, (start, end) in spans:
        characters[start:end] = mask * (end - start)
    text = URL.sub(_masked_url, "".join(characters))
    text = _TERMINAL.sub(lambda match: OUTPUT * len(match[0]), text)
    return _REFERENCE.sub(lambda match: MARKUP * len(match[0]), text)


def _masked_url(match: re.Match[str]) -> str:
    url = match[0].rstrip(_CLOSERS + "*`>]")
    surplus = max(0, url.count(")") - url.count("("))
    length = max(len(url.rstrip(")")), len(url) - surplus)
    return LINK * length + match[0][length:]


def _untouchable(source: Source) -> Iterator[tuple[str, Span]]:
    for leaf in source.leaves:
        if leaf.kind in ("text", "heading") and not leaf.quoted:
            yield from ((_INLINE_MASKS[kind], span) for kind, span in source.inlines(leaf))
        elif leaf.kind == "html" and (
            comment := next((it for it in source.hidden if it.start == source.starts[leaf.first]), None)
        ):
            yield MARKUP, comment
        else:
            yield BLOCK, source.span(leaf)
    yield from ((MARKUP, span) for span in source.hidden)


def _untouchable_rst(text: str) -> Iterator[tuple[str, Span]]:
    yield from ((_INLINE_MASKS[kind], span) for kind, span in rst_inlines(text))
    yield from ((BLOCK, span) for span in rst_blocks(text))


def split_words(prose: str) -> Iterator[Word]:
    """What stands between spaces, less the punctuation around it. `--a=b`, `x.y()` and `a/b` are one word each."""
    for chunk in _CHUNK.finditer(prose):
        text, start = chunk[0], chunk.start()
        if not text.isalnum():
            bare = text.lstrip(_OPENERS)
            start += len(text) - len(bare)
            emphasised = "*" in text[: len(text) - len(bare)]
            text = _without_closers(bare)
            text = text.rstrip("*") if emphasised else text
        if text:
            yield Word(text, start, start + len(text))


def _without_closers(text: str) -> str:
    for _ in range(4):
        bare = text.rstrip(_CLOSERS).removesuffix("'s").removesuffix("’s").removesuffix("**")
        for opener, closer in ("()", "[]"):
            if bare.endswith(closer) and bare.count(closer) > bare.count(opener):
                bare = bare[:-1]
        if bare == text:
            break
        text = bare
    return text


class Phrasebook:
    """Finds a config's literal phrases in a text, at a cost that does not grow with their number."""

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
        if not self._phrases:
            return
        done = 0
        for start in _PHRASE_START.finditer(text):
            at = start.start()
            if at < done:
                continue
            for length in self._lengths.get(text[at : at + self._lead].lower(), ()):
                phrase = self._phrases.get(text[at : at + length].lower())
                if phrase and len(text) >= at + length and not _GOES_ON.match(text, at + length):
                    done = at + length
                    yield phrase, Span(at, done)
                    break
