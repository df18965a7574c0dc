"""Declarations in Go."""

import re
from collections.abc import Iterator

from bot.change.diff import declarations as read
from bot.change.diff.declarations import Call, Declared, Sort

_TYPES = r"(?:String|Bool|U?[iI]nt|Float|Duration|IP|Count|Text|Func)\w{0,16}?"
_FLAG = re.compile(
    rf"""
    # Loggers and tracers have `String("key", value)` too, so the receiver must be a set of flags,
    (?: \b (?: \w{{0,30}} [fF]lag (?:s|[sS]et)? (?:\(\))? | fs | f | CommandLine ) \. (?:{_TYPES})?
      | \. {_TYPES} (?= VarP?\(\s*& )           # unless the call fills a variable.
    )
    (?P<var>Var)? (?P<short>P)? \(
    """,
    re.VERBOSE,
)
_KINGPIN = re.compile(
    r"""
    \.Flag\( "([\w.-]+)" ,[ ] ("[^"\n]*") \)                           # name and help
    (?: \.\s*+ (?: Default\( ("[^"\n]*") \) | \w+\([^()\n]*\) ) )*+     # chained calls, with the default among them
    """,
    re.VERBOSE,
)
_FLAG_STRUCT = re.compile(r"\bcli\.\w{1,20}Flag\{")
_DEPRECATION = re.compile(r"\.MarkDeprecated\(")
_METRIC = re.compile(
    r"""
      \b (?: Counter | Gauge | Histogram | Summary ) Opts\{
    | ^ (?= [ \t]++ (?:Namespace|Subsystem):[ ] ) (?<! [,{]\n )     # a hunk that starts inside the options
    """,
    re.MULTILINE | re.VERBOSE,
)
_INSTRUMENT = re.compile(r"\.(?:Int|Float)64\w{0,20}(?:Counter|Gauge|Histogram)\(")
_GATE = re.compile(r"^[ \t]*+(?:\w++\.)?\"?(\w++)\"?: ++\{", re.MULTILINE)
_STRUCT = re.compile(r"type ([A-Z]\w*) struct")
_FIELD = re.compile(
    r"""
    \s++ (?: //[ ]?\+ (?:kubebuilder:)? default:?= (?P<default>\S+)          # the marker above a field
           | [A-Z]\w*+ \s++ \S++ \s++ `[^`]*? json:" (?P<name>\w+) )
    """,
    re.VERBOSE,
)


def declared(path: str, code: str) -> Iterator[Declared]:
    yield from _flags(code)
    yield from _metrics(code)
    if "PreRelease" in code or "Stage" in code:
        yield from _gates(code)
    if read.is_api_path(path) or path.endswith("types.go"):
        yield from _fields(code)
    yield from read.default_constants(code)


def _flags(code: str) -> Iterator[Declared]:
    for call in read.calls(_FLAG, code):
        # The arguments are: the variable for `Var`, the name, the short name for `P`, the default and the help.
        name_at = 1 if call.opener["var"] else 0
        rest_at = name_at + (2 if call.opener["short"] else 1)
        rest = list(filter(None, call.arguments[rest_at:]))
        default = rest[0] if len(rest) > 1 else ""
        yield from read.flag(call.text(name_at), default, read.quoted(rest[-1]) if rest else "")
    for name, purpose, default in _KINGPIN.findall(code):
        yield from read.flag(name, default, read.quoted(purpose))
    for call in read.calls(_FLAG_STRUCT, code):
        yield from read.flag(
            read.quoted(call.keyword("Name")), call.keyword("Value"), read.quoted(call.keyword("Usage"))
        )
    for call in read.calls(_DEPRECATION, code):
        yield from read.flag(call.text(0), purpose=call.text(1), deprecated=True)


def _metrics(code: str) -> Iterator[Declared]:
    for call in read.calls(_METRIC, code):
        if call.opener[0] or call.keyword("Help"):
            stage = "deprecated" if call.keyword("DeprecatedVersion") else read.stage_in(call.keyword("StabilityLevel"))
            parts = (call.keyword(part) for part in ("Namespace", "Subsystem", "Name"))
            yield from read.metric(*parts, purpose=read.quoted(call.keyword("Help")), stage=stage)
    for call in read.calls(_INSTRUMENT, code):
        yield from read.metric(call.argument(0))


def _gates(code: str) -> Iterator[Declared]:
    for call in read.calls(_GATE, code):
        # A versioned gate lists a spec for each release, the present one last.
        specs = [it for it in call.arguments if it.startswith("{")]
        yield from read.gate(call.opener[1], Call(call.opener, read.split_arguments(specs[-1][1:])) if specs else call)


def _fields(code: str) -> Iterator[Declared]:
    default = None
    for owner, line in read.members(code, _STRUCT, _FIELD):
        if line["name"]:
            yield Declared(Sort.FIELD, line["name"], default, owner=owner)
        default = line["default"] and (read.literal(line["default"]) or read.literal(f'"{line["default"]}"'))
