"""Declarations in Python."""

import re
from collections.abc import Iterator

from bot.change.diff import declarations as read
from bot.change.diff.declarations import Declared, Sort

_OPTION = re.compile(r"\b(?:add_argument|add_option|option|Option)\(")
_ABSL = re.compile(r"\bDEFINE_[a-z_]{1,20}\(")
_METRIC = re.compile(r"\b(?:Counter|Gauge|Histogram|Summary|(?P<otel>create_\w{0,30}(?:counter|gauge|histogram)))\(")
_GATE = re.compile(r"\bFeature(?:Gate|Flag)?\(")
_CLASS = re.compile(r"class ([A-Z]\w*)")
_FIELD = re.compile(
    r"""
    [ ]{4} (?P<name>[a-z]\w*+)
    (?: :[ ] (?P<type>[^=]++) (?: =[ ] (?P<value>.*) )? (?<!,) $        # with a comma, it would be a parameter
      | [ ]=[ ] (?P<declared> (?:serializers|fields)\.\w+\(.* ) )
    """,
    re.VERBOSE,
)


def declared(path: str, code: str) -> Iterator[Declared]:
    yield from _flags(code)
    for call in read.calls(_METRIC, code):
        purpose = call.text(1) or read.quoted(call.keyword("documentation", "description"))
        # `collections.Counter` takes no help text.
        if purpose or call.opener["otel"]:
            name = call.keyword("name") or call.argument(0)
            yield from read.metric(call.keyword("namespace"), call.keyword("subsystem"), name, purpose=purpose)
    for call in read.calls(_GATE, code):
        yield from read.gate(call.text(0) or read.quoted(call.keyword("name")), call)
    if read.is_api_path(path):
        yield from _fields(code)
    yield from read.default_constants(code)


def _flags(code: str) -> Iterator[Declared]:
    for call in read.calls(_OPTION, code):
        # click writes a switch as "--color/--no-color".
        names = [name.partition("/")[0] for name in map(read.quoted, call.arguments[:4]) if name.startswith("--")]
        deprecated = call.keyword("deprecated") not in ("", "False")
        purpose = read.quoted(call.keyword("deprecated" if deprecated else "help"))
        for name in names:
            yield from read.flag(name, call.keyword("default"), purpose, deprecated)
    for call in read.calls(_ABSL, code):
        yield from read.flag(call.text(0), call.argument(1), call.text(2))


def _fields(code: str) -> Iterator[Declared]:
    for owner, line in read.members(code, _CLASS, _FIELD):
        if owner and line["name"] != "model_config" and "ClassVar" not in (line["type"] or ""):
            value = line["value"] or line["declared"] or ""
            inner = re.search(r"(?:default=|\bField\((?!\w+=))([^,)]+)", value)
            yield Declared(Sort.FIELD, line["name"], read.literal(inner[1] if inner else value), owner=owner)
