"""Declarations in TypeScript and JavaScript."""

import re
from collections.abc import Iterator

from bot.change.diff import declarations as read
from bot.change.diff.declarations import Call, Declared, Sort

_OPTION = re.compile(r"(?:\.option|\.requiredOption|\bnew Option)\(")
_OCLIF = re.compile(r"""^[ \t]*+['"]?([\w-]++)['"]?: [fF]lags\.\w++\(\{""", re.MULTILINE)
_METRIC = re.compile(r"\bnew (?:\w{1,30}\.)?(?:Counter|Gauge|Histogram|Summary)(?:<[^<>\n]{0,80}>)?\(\{")
_INSTRUMENT = re.compile(r"\.create\w{0,20}(?:Counter|Gauge|Histogram)\(")
_GATE = re.compile(r"""^[ \t]*+['"]?([\w-]++)['"]?: \{""", re.MULTILINE)
_TYPE = re.compile(r"export (?:declare )?(?:interface|type|const(?=.*\bz\.object)) ([A-Z]\w*)")
_FIELD = re.compile(r"(?: {2}| {4}|\t)(?:readonly )?([a-z]\w*+)\??: ")


def declared(path: str, code: str) -> Iterator[Declared]:
    yield from _flags(code)
    for call in read.calls(_METRIC, code):
        yield from read.metric(call.keyword("name"), purpose=read.quoted(call.keyword("help")))
    for call in read.calls(_INSTRUMENT, code):
        yield from read.metric(call.argument(0))
    if any(word in path.lower() for word in ("feature", "gate", "toggle")):
        for call in read.calls(_GATE, code):
            yield from read.gate(call.opener[1], call)
    in_api = read.is_api_path(path) or path.endswith(".d.ts")
    for owner, line in read.members(code, _TYPE, _FIELD):
        if owner and (in_api or owner.endswith(("Options", "Config"))):
            yield Declared(Sort.FIELD, line[1], owner=owner)
    yield from read.default_constants(code)


def _flags(code: str) -> Iterator[Declared]:
    for call in read.calls(_OPTION, code):
        if commander := re.search(r"--[\w-]+", call.text(0)):
            yield from read.flag(commander[0], call.argument(3) or call.argument(2), call.text(1))
        elif call.argument(1).startswith("{"):
            yield from _described(call.text(0), Call(call.opener, read.split_arguments(call.argument(1)[1:])))
    for call in read.calls(_OCLIF, code):
        yield from _described(call.opener[1], call)


def _described(name: str, options: Call) -> Iterator[Declared]:
    """A flag with an object of options, as yargs and oclif have it."""
    deprecated = options.keyword("deprecated") not in ("", "false")
    purpose = options.keyword("deprecated") if deprecated else options.keyword("describe", "description", "summary")
    return read.flag(name, options.keyword("default"), read.quoted(purpose), deprecated)
