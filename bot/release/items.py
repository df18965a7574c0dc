"""Writes one entry as a list item, in a given format."""

import re
from urllib.parse import quote

from bot.change.tickets import without_ticket
from bot.model.origin import Markup
from bot.notes.lines import BULLET
from bot.release.entry import Entry, named_pulls, sibling_url
from bot.settings.formats import fill
from bot.text.markdown import LINE_END, Source
from bot.text.prefix import find_prefix
from bot.text.rst import from_markdown, from_markdown_blocks
from bot.text.sentences import series

_CAPITALS = {"api": "API", "cli": "CLI", "ui": "UI", "aws": "AWS", "gcp": "GCP", "jvm": "JVM", "ide": "IDE"}
# These would steer a terminal, or make the changelog a binary file.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f\x9b\ud800-\udfff]")
_PLAIN_LINE = re.compile(r"[^\W\d][^\r\n]*")
_CODE_INDENT = "    "
_TAKES_NO_STOP = (".", "!", "?", "…", ":", "```", "~~~", "|", "-->", ".)", '."')


def item(entry: Entry, form: str, section: str = "", markup: Markup = Markup.MARKDOWN, mark: str = "") -> str:
    """The entry in the format. A full stop in the format takes the place of the note's own."""
    text, fields = entry.text.strip(), fields_of(entry) | {"section": section, "scope": ""}
    if "{section}" in form and entry.kinds and text.lower().startswith(f"[{entry.kinds[0]}] "):
        text = text.partition(" ")[2]
    if "{tickets}" in form and entry.tickets:
        text = without_ticket(text)
    if "{scope}" in form and (prefix := find_prefix(text)) and prefix.start == 0:
        fields["scope"], text = prefix.text, text[prefix.end :].lstrip(": ")
    text, aside, details = mark + text, _aside(entry, form), entry.details
    if markup is Markup.RESTRUCTUREDTEXT:
        text, aside, details = from_markdown_blocks(text), from_markdown(aside), from_markdown_blocks(details)
        fields |= {name: from_markdown(fields[name]) for name in ("credit", "tickets")}
    lead, _, tail = form.partition("{text}")
    bulleted = BULLET.match(lead)
    marker = bulleted[0] if bulleted else ""
    has_stop, stop_is_last = tail.startswith("."), tail.endswith(".")
    lead, tail = fill(lead[len(marker) :], fields), fill(tail.strip("."), fields).rstrip()
    if text.rpartition("\n")[2].startswith(_CODE_INDENT):
        has_stop = stop_is_last = False
    if stop_is_last and tail:
        text, tail = text if text.endswith("..") else text.removesuffix("."), f"{tail}."
    if (has_stop or (stop_is_last and not tail)) and not text.endswith(_TAKES_NO_STOP):
        text += "."
    return bullet(text, lead=lead, tail=tail + aside, marker=marker, details=details)


def _aside(entry: Entry, form: str) -> str:
    """Write the fields of a note's file for which the format has no place."""
    note = entry.note
    if not note.origin.path:
        return ""
    said = [f"{package.bump} bump of `{package.name}`" for package in note.components if package.bump]
    said += [f"{escaped(key)}: {escaped(value)}" for key, value in note.custom]
    said += [f"for {escaped(audience)}" for audience in note.audiences]
    if "{credit}" not in form:
        said += _references(entry) + [escaped(login) for login in note.authors if "{author}" not in form]
    return f" [{', '.join(said)}]" if said else ""


def _references(entry: Entry) -> list[str]:
    """Link the issues and the other pull requests that the note names."""
    numbers = dict.fromkeys([*named_pulls(entry.note), *entry.note.issues])
    others = (number for number in numbers if number and number != entry.number)
    return [link(f"#{number}", sibling_url(entry.url, "issues", number)) for number in others]


def fields_of(entry: Entry) -> dict[str, str]:
    """What the placeholders of a format stand for in this entry, apart from its text."""
    tickets = [link(f"`{ticket.id}`", ticket.url or entry.url) for ticket in entry.tickets]
    return {
        "number": str(entry.number or ""),
        "url": _address(entry.url),
        "author": escaped(next(iter(entry.authors), "")),
        "commit": escaped(entry.commit),
        "short_commit": escaped(entry.commit[:7]),
        "credit": credit(entry),
        "sigs": f"[SIG {series(sorted(map(title_case, entry.sigs)))}]" if entry.sigs else "",
        "tickets": ", ".join(tickets) or (link(f"`#{entry.number}`", entry.url) if entry.number else ""),
    }


def bullet(text: str, *, lead: str = "", tail: str = "", marker: str = "- ", details: str = "") -> str:
    """The text as a list item that keeps all of it inside, between a leading link and a trailing credit."""
    text = _framed(text, lead, tail) + (f"\n\n{_framed(details, '', '')}" if details else "")
    first, *rest = LINE_END.split(_CONTROL.sub("\ufffd", text))
    return "\n".join([marker + first, *(line and " " * len(marker) + line for line in rest)])


def _framed(text: str, lead: str, tail: str) -> str:
    """The text between a link and a credit, each on a line of its own where it would spoil a block of the text."""
    text = text.strip()
    source = Source(text)
    if _PLAIN_LINE.fullmatch(text) or not source.leaves:
        return (lead + text + tail).strip()
    first, last = source.leaves[0], source.leaves[-1]
    opens_in_prose = first.kind == "text" and not re.match(r"(?:[-*+]|\d{1,9}[.)])\s|[>|]", text)
    ends_in_prose = last.kind == "text" and not last.quoted and not text.endswith("|")
    if lead and not opens_in_prose:
        lead = f"{lead.rstrip()}\n\n"
    if tail and not ends_in_prose:
        tail = f"\n\n{tail.lstrip()}"
    return lead + text + _closer(source) + tail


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
    address = _address(url)
    return f"[{words}]({address})" if address else words


def _address(url: str) -> str:
    return quote(url, safe=":/?#&=%@+,;", errors="replace") if url.startswith(("https://", "http://")) else ""


def credit(entry: Entry) -> str:
    parts = [link(f"#{entry.number}", entry.url)] if entry.number else []
    parts += _references(entry)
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
