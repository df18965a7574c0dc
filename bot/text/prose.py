"""A note's prose, told from its code, links and markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.model.text import Span
from bot.text.markdown import Source

# What stands in for each character that is not prose. None is a letter, a space or punctuation.
CODE, LINK, MARKUP, BLOCK, OUTPUT = "\ue000", "\ue001", "\ue002", "\ue003", "\ue004"
MASKS = CODE + LINK + MARKUP + BLOCK + OUTPUT

URL = re.compile(rf"(?:\b[a-z]{{2,10}}://|\bwww\.|(?<![\w.+-])[\w.+-]{{1,64}}@(?=[a-z][\w-]*\.))[^\s{MASKS}]+", re.I)
_CHUNK = re.compile(r"[^\s—–]+")
_REFERENCE = re.compile(r"^ {0,3}\[[^\[\]\n]+\]: +[<#./\w]\S*[/.#]\S+$|&#?\w+;", re.MULTILINE)
# From a prompt, a stack trace or a log line to the end of its paragraph.
_TERMINAL = re.compile(
    r"^ *(?:[$❯➜] +\w|(?:\w+@[\w.-]+:|~/)\S*[$#] |Traceback \(most recent|goroutine \d+ \[|panic: runtime"
    r"|--- (?:FAIL|PASS)|=== RUN|[IWEF]\d{4} \d\d:\d\d|\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d|diff --git "
    r"|npm ERR!).*(?:\n.+)*",
    re.MULTILINE,
)
_OPENERS, _CLOSERS = "([\"'“‘*", ".,;:!?\"'”’"


class Word(NamedTuple):
    text: str
    start: int
    end: int


def masked(source: Source) -> str:
    """The text at its own length, with a mask character in place of all that rules must not touch."""
    characters = list(source.text)
    for mask, (start, end) in _untouchable(source):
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
            inlines = source.inlines(leaf)
            yield from ((CODE if kind == "code" else MARKUP if kind == "html" else LINK, it) for kind, it in inlines)
        elif leaf.kind == "html" and (
            comment := next((it for it in source.hidden if it.start == source.starts[leaf.first]), None)
        ):
            yield MARKUP, comment
        else:
            yield BLOCK, source.span(leaf)
    yield from ((MARKUP, span) for span in source.hidden)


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
