"""Other people's text inside the bot's Markdown, where it must stay text."""

import re
from collections.abc import Iterable

from bot.model.text import Edit, Span, apply_edits
from bot.text.markdown import LINE_END, Source, backticks_around, code_spans, fence_for
from bot.text.patterns import regex
from bot.text.prose import masked
from bot.text.sentences import series

_ESCAPES = str.maketrans({mark: "\\" + mark for mark in "\\`*_[]~|$"} | {"<": "&lt;", ">": "&gt;", "&": "&amp;"})
_UNSENDABLE = regex("[\0\ud800-\udfff]")
_LOOKS_LIKE_COMMAND = regex(r"^[^\S\n]*(?:[/@!]|bors\b|r\?)", re.MULTILINE | re.IGNORECASE)
_MENTION = regex(r"(?<![A-Za-z\d`/@])\\?@[A-Za-z\d][\w-]*+(?:[./][\w-]++)*+")
_MOST_NAMED = 4
_LONGEST_MESSAGE = 600


def looks_like_command(text: str) -> bool:
    """Tell whether another bot might obey one of these lines."""
    return bool(_LOOKS_LIKE_COMMAND.search(text))


def mentions(text: str) -> list[Span]:
    """Find the at-words of a Markdown text that are outside code and links, so that GitHub would notify someone."""
    return [Span(*found.span()) for found in _MENTION.finditer(masked(Source(text)))] if "@" in text else []


def without_mentions(text: str) -> str:
    """Put each of those in backticks."""
    return apply_edits(text, [as_code(text, span) for span in mentions(text)])


def as_code(text: str, span: Span) -> Edit:
    """Make the edit that sets a word as code. It joins a code span that it touches, as in "`checkout`@v4"."""
    before, after = text[max(span.start - 10, 0) : span.start], text[span.end : span.end + 10]
    left, right = len(before) - len(before.rstrip("`")), len(after) - len(after.lstrip("`"))
    ticks = "`" * (left or right or 1)
    word = ticks * (not left) + span.of(text).removeprefix("\\") + ticks * (not right)
    return Edit(span.start - left, span.end + right, word)


def _inert(text: str) -> str:
    return _UNSENDABLE.sub("\ufffd", text).replace("<!-- relnote", "<!--\u200b relnote")


def plain(text: str) -> str:
    """Escape the text, so that it has no markup, mention or link of its own."""
    escaped = _inert(text).translate(_ESCAPES)
    return escaped.replace("@", "@\u200b").replace("://", ":\u200b//").replace("www.", "www\u200b.")


def code(text: str) -> str:
    """Put the text on one line, in a code span that it cannot close."""
    text = _inert(" ".join(text.split())) or " "
    ticks = backticks_around(text)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def listed(texts: Iterable[str]) -> str:
    """Name the first few of these in a message, each once and as code."""
    return series((code(text[:80]) for text in dict.fromkeys(texts)), most=_MOST_NAMED)


def replacements(text: str, edits: Iterable[Edit]) -> str:
    """Say what the first few edits of a text write, as in "`b` for `a`"."""
    pairs = dict.fromkeys((edit.text, text[edit.start : edit.end]) for edit in edits)
    return series((f"{code(new)} for {code(old)}" for new, old in pairs), most=_MOST_NAMED)


def sentence(message: str) -> str:
    """Put a message on one line, keep its code spans, and escape all else."""
    message = " ".join(message.split())
    message = message if len(message) <= _LONGEST_MESSAGE else message[:_LONGEST_MESSAGE] + "…"
    line, done = "", 0
    for span in code_spans(message):
        line += plain(message[done : span.start]) + code(span.of(message).strip("`"))
        done = span.end
    line += plain(message[done:])
    return "\u200b" + line if looks_like_command(line) else line


def fenced(text: str, info: str = "text") -> str:
    """Make a code block that shows, and copies as, exactly this text."""
    fence = fence_for(text)
    lines = [fence + info, *LINE_END.split(_inert(text)), fence]
    # Other bots read raw lines and know nothing of fences. Inside a quote, no line starts with their command.
    return "\n".join(f"> {line}" for line in lines) if looks_like_command("\n".join(lines)) else "\n".join(lines)


def folded(title: str, content: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{content}\n\n</details>"


def fitted(parts: list[str], limit: int) -> str:
    """Join as many whole parts as fit in that many bytes, since cutting one could leave a fence open."""
    notice = "Some of this review was too long to show. `relnote check` prints all of it."
    kept, room = [], limit - len(notice) - 2
    for part in filter(None, parts):
        if (size := len(part.encode()) + 2) <= room:
            kept.append(part)
            room -= size
    return "\n\n".join(kept if len(kept) == sum(map(bool, parts)) else [*kept, notice])
