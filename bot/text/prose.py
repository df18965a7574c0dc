"""Telling prose from code, links and markup, and finding its words and phrases."""

import re
from collections.abc import Iterable, Iterator

from bot.model.origin import Markup
from bot.model.text import Span, Word
from bot.text.markdown import Source
from bot.text.patterns import regex
from bot.text.rst import rst_spans

# What stands in for each character that is not prose. None is a letter, a space or punctuation.
CODE, LINK, MARKUP, BLOCK, OUTPUT = "\ue000", "\ue001", "\ue002", "\ue003", "\ue004"
MASKS = CODE + LINK + MARKUP + BLOCK + OUTPUT
_MASK_OF = {"code": CODE, "html": MARKUP, "link": LINK, "autolink": LINK, "block": BLOCK}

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
_OPENERS, _CLOSERS = "([\"'“‘*", ".,;:!?\"'”’"


def masked(source: Source, markup: Markup = Markup.MARKDOWN) -> str:
    """Return the text at its own length, with a mask character in place of all that rules must not touch."""
    characters = list(source.text)
    for kind, (start, end) in _untouchable(source) if markup is Markup.MARKDOWN else rst_spans(source.text):
        characters[start:end] = _MASK_OF[kind] * (end - start)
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
            yield from source.inlines(leaf)
        elif not source.is_hidden(source.starts[leaf.first]):
            yield "block", source.span(leaf)
    yield from (("html", span) for span in source.hidden)


def split_words(prose: str) -> Iterator[Word]:
    """Split at spaces, and drop the punctuation around each word. `--a=b`, `x.y()` and `a/b` are one word each."""
    for chunk in _CHUNK.finditer(prose):
        text, start = chunk[0], chunk.start()
        if not text.isalnum():
            bare = text.lstrip(_OPENERS)
            openers = text.removesuffix(bare)
            start += len(openers)
            text = _without_closers(bare).rstrip("*" if "*" in openers else "")
        if text:
            yield Word(text, start, start + len(text))


def _without_closers(text: str) -> str:
    """Strip closing marks, a possessive and unmatched closing brackets from the end of the text."""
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
    """Finds a config's literal phrases in a text, in any letter case."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {phrase.lower(): phrase for phrase in phrases}

    def get(self, text: str) -> str | None:
        """Return the phrase, as the config writes it, that is this text in any letter case."""
        return self._phrases.get(text.lower())

    def find(self, text: str) -> Iterator[tuple[str, Word]]:
        """Yield each phrase with the words that spell it. Of several that start together, the longest counts."""
        lowered = text.lower()
        present = sorted((phrase for phrase in self._phrases if phrase in lowered), reverse=True)
        # A phrase is not found inside a longer name, such as `--a-b`, `a/b` or `a.b`.
        pattern = rf"(?i)(?<![\w@#$=/.\\-])(?:{'|'.join(map(re.escape, present))})(?![\w/=-]|[.:@]\w|\(\))"
        for match in re.finditer(pattern, text) if present else ():
            if phrase := self.get(match[0]):
                yield phrase, Word.of(match)
