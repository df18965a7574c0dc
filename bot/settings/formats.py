"""The format strings of a changelog: which placeholders each may hold, and how they are filled in."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.model.errors import did_you_mean

REST = "*"
"""Among a section's kinds, this takes the entries that no other section does."""
DATE_FIELDS = ("date", "year", "month", "month_name", "month_short", "day", "day_number", "day_ordinal")
_HEADING_FIELDS = ("name", "version", "series", "previous", *DATE_FIELDS)
_LINK_FIELDS = ("number", "issue_number", "url", "author", "commit", "short_commit")
ENTRY_FIELDS = ("text", "section", "scope", "credit", "sigs", "tickets", *_LINK_FIELDS)

# MyST's roles, as in {pr}`12`, are no placeholders.
_PLACEHOLDER = re.compile(r"\{(?!(?:gh-?)?(?:pr|pull|issue|user|bug|ticket|gh)\}`)([^{}]*)\}")
_LINK = re.compile(r"\[([^\[\]]*)\]\(([^()]*)\)|`([^`<>]*) <([^<>]*)>`__?")
_BY_IN = re.compile(r" by \S*\{author\}\S* in(?= )")
_LEADS_IN = re.compile(r"\(?[^\W\d_]+:?|[-–—]+")


def fill(form: str, fields: Mapping[str, str]) -> str:
    """Put the values in. A link that lacks its address keeps its text.

    A word that lacks its value is left out, and so are the plain words that lead up to it, such as "closes".
    """

    def is_known(part: str) -> bool:
        return all(map(fields.get, _PLACEHOLDER.findall(part)))

    if not is_known(form):
        form = form if fields.get("author") else _BY_IN.sub("", form)
        form = _LINK.sub(lambda link: link[0] if is_known(link[0]) else link[1] or link[3] or "", form)
        words: list[str] = []
        for word in form.split(" "):
            if is_known(word):
                words.append(word)
                continue
            while words and _LEADS_IN.fullmatch(words[-1]):
                word = words.pop() + word
            # It may open or close brackets that hold other words too.
            if word.count("(") != word.count(")"):
                words.append("(" if word.count("(") > word.count(")") else ")")
        form = re.sub(r"(?<=\() |,? (?=\))|,$", "", " ".join(words)).replace(" ()", "")
    return _PLACEHOLDER.sub(lambda found: fields[found[1]], form)


def _with_fields(known: Sequence[str], needed: Sequence[str]) -> AfterValidator:
    """Make a validator that allows only `known` placeholders, one {text} at most, and wants one of `needed`."""

    def check(form: str) -> str:
        names = _PLACEHOLDER.findall(form)
        for name in names:
            if name not in known:
                hint = did_you_mean(name, known) or f" There are: {', '.join(known)}."
                raise ValueError(f"has the unknown placeholder {{{name[:40]}}}.{hint}".removesuffix("."))
        if form and needed and set(needed).isdisjoint(names):
            raise ValueError(f"must hold {{{needed[0]}}}")
        if names.count("text") > 1:
            raise ValueError("must hold {text} only once")
        return form

    return AfterValidator(check)


HeadingFormat = Annotated[
    str, Field(min_length=1, max_length=300), _with_fields(_HEADING_FIELDS, ["version", "name", "date", "year"])
]
SectionFormat = Annotated[str, Field(max_length=100), _with_fields(["section"], ["section"])]
EntryFormat = Annotated[str, Field(min_length=1, max_length=400), _with_fields(ENTRY_FIELDS, ["text"])]
PeopleFormat = Annotated[
    str, Field(max_length=400), _with_fields(["author", "name", "number", "url"], ["author", "name"])
]
LinkFormat = Annotated[str, Field(max_length=300), _with_fields(_LINK_FIELDS, [])]
