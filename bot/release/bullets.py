"""An entry as a Markdown list item that keeps its text inside it."""

import re
from urllib.parse import quote

from bot.release.entry import Entry
from bot.text.markdown import LINE_END, Source

_CAPITALS = {"api": "API", "cli": "CLI", "ui": "UI", "aws": "AWS", "gcp": "GCP", "jvm": "JVM", "ide": "IDE"}
# These would steer a terminal, or make the changelog a binary file.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f\x9b\ud800-\udfff]")
_PLAIN_LINE = re.compile(r"[^\W\d][^\r\n]*")


def bullet(text: str, *, lead: str = "", tail: str = "") -> str:
    """The text as a list item that keeps all of it inside, between a leading link and a trailing credit."""
    first, *rest = LINE_END.split(_CONTROL.sub("\ufffd", _framed(text, lead, tail)))
    return "\n".join([f"- {first}", *(line and f"  {line}" for line in rest)])


def _framed(text: str, lead: str, tail: str) -> str:
    """The text between a link and a credit, each on a line of its own where it would spoil a block of the text."""
    text = text.strip()
    source = Source(text)
    if _PLAIN_LINE.fullmatch(text) or not source.leaves:
        return " ".join(filter(None, [lead, text, tail]))
    first, last = source.leaves[0], source.leaves[-1]
    opens_in_prose = first.kind == "text" and not re.match(r"(?:[-*+]|\d{1,9}[.)])\s|[>|]", text)
    ends_in_prose = last.kind == "text" and not last.quoted and not text.endswith("|")
    text += _closer(source)
    if lead:
        text = lead + (" " if opens_in_prose else "\n\n") + text
    if tail:
        text += (" " if ends_in_prose else "\n\n") + tail
    return text


def _closer(source: Source) -> str:
    """What an open fence or comment needs, lest it swallow the credit or the rest of the page."""
    last, closing = source.leaves[-1], source.lines[-1].strip()
    hidden = source.hidden[-1].of(source.text) if source.hidden else ""
    if hidden.startswith("<!--") and not hidden.endswith("-->"):
        return " -->"
    closed = last.last - last.first > 1 and closing.startswith(last.fence) and not closing.strip(last.fence[:1])
    at_margin = source.lines[last.first].startswith(last.fence)
    return f"\n{last.fence}" if last.kind == "fence" and at_margin and not closed else ""


def link(words: str, url: str) -> str:
    if not url.startswith(("https://", "http://")):
        return words
    return f"[{words}]({quote(url, safe=':/?#&=%@+,;', errors='replace')})"


def credit(entry: Entry) -> str:
    parts = [link(f"#{entry.number}", entry.url)] if entry.number else []
    parts += [link(f"@{escaped(login)}", profile_url(entry, login)) for login in entry.authors]
    return f"({', '.join(parts)})" if parts else ""


def profile_url(entry: Entry, login: str) -> str:
    page = f"apps/{login.removesuffix('[bot]')}" if login.endswith("[bot]") else login
    return "/".join([*entry.url.split("/")[:3], page]) if entry.url else ""


def title_case(name: str) -> str:
    """A label's name as a heading has it: `api-machinery` gives "API Machinery"."""
    words = name.replace("_", " ").replace("-", " ").split()
    return escaped(" ".join(_CAPITALS.get(word, word[:1].upper() + word[1:]) for word in words))


def escaped(name: str) -> str:
    return re.sub(r"[\\`*<>\[\]]", r"\\\g<0>", " ".join(name.split()))
