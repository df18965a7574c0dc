"""What an entry of a release puts into its format: its credit, its links and its other fields."""

import re
from urllib.parse import quote

from bot.change.tickets import without_ticket
from bot.changelog.writing import write_entry
from bot.model.origin import Markup
from bot.release.entry import Entry, named_pulls, sibling_url
from bot.text.rst import from_markdown
from bot.text.sentences import series

_CAPITALS = {"api": "API", "cli": "CLI", "ui": "UI", "aws": "AWS", "gcp": "GCP", "jvm": "JVM", "ide": "IDE"}


def item(entry: Entry, form: str, section: str = "", markup: Markup = Markup.MARKDOWN, mark: str = "") -> str:
    """Write the entry in the format, with `mark` before its words."""
    text, fields = entry.text.strip(), fields_of(entry) | {"section": section, "aside": _aside(entry, form)}
    tags = tuple(f"[{kind.lower()}] " for kind in (*entry.kinds[:1], entry.note.type or ""))
    if "{section}" in form and text.lower().startswith(tags):
        text = text.partition("] ")[2]
    if "{tickets}" in form and entry.tickets:
        text = without_ticket(text)
    if markup is Markup.RESTRUCTUREDTEXT:
        fields |= {name: from_markdown(fields[name]) for name in ("credit", "tickets", "aside")}
    also = [fields_of(other) for other in _cited(entry)[1:]]
    return write_entry(form, text, fields, markup, also=also, mark=mark, aside=fields["aside"], details=entry.details)


def _cited(entry: Entry) -> list[Entry]:
    """List the entry and those that it stands for, with each number once."""
    others = {other.number: other for other in entry.also if other.number not in (None, entry.number)}
    return [entry, *others.values()]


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
    """Give what the placeholders of a format stand for in this entry, apart from its text."""
    tickets = [link(f"`{ticket.id}`", ticket.url or entry.url) for ticket in entry.tickets]
    return {
        "number": str(entry.number or ""),
        "issue_number": str(next(iter(entry.note.issues), "")),
        "url": _address(entry.url),
        "author": escaped(next(iter(entry.authors), "").removesuffix("[bot]")),
        "commit": escaped(entry.commit),
        "short_commit": escaped(entry.commit[:7]),
        "credit": credit(entry),
        "sigs": f"[SIG {series(sorted(map(title_case, entry.sigs)))}]" if entry.sigs else "",
        "tickets": ", ".join(tickets) or (link(f"`#{entry.number}`", entry.url) if entry.number else ""),
    }


def link(words: str, url: str) -> str:
    address = _address(url)
    return f"[{words}]({address})" if address else words


def _address(url: str) -> str:
    return quote(url, safe=":/?#&=%@+,;", errors="replace") if url.startswith(("https://", "http://")) else ""


def credit(entry: Entry) -> str:
    entries = _cited(entry)
    parts = [link(f"#{cited.number}", cited.url) for cited in entries if cited.number] + _references(entry)
    logins = dict.fromkeys(login for cited in entries for login in cited.authors)
    parts += [link(f"@{escaped(login)}", profile_url(entry, login)) for login in logins]
    return f"({', '.join(parts)})" if parts else ""


def profile_url(entry: Entry, login: str) -> str:
    page = f"apps/{login.removesuffix('[bot]')}" if login.endswith("[bot]") else login
    return "/".join([*entry.url.split("/")[:3], page]) if entry.url else ""


def title_case(name: str) -> str:
    """Spell a label's name as a heading has it: `api-machinery` gives "API Machinery"."""
    words = name.replace("_", " ").replace("-", " ").split()
    return escaped(" ".join(_CAPITALS.get(word, word[:1].upper() + word[1:]) for word in words))


def escaped(name: str) -> str:
    return re.sub(r"[\\`*<>\[\]]", r"\\\g<0>", " ".join(name.split()))
