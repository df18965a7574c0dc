"""Finds flags, metrics, feature gates and fields in Go, Python, and TypeScript or JavaScript."""

import re
from collections.abc import Iterator

from bot.change.diff import declarations as read
from bot.change.diff.declarations import Call, Declared, Sort


def declared(path: str, code: str) -> Iterator[Declared]:
    """What a piece of the file at this path declares. A file in any other language declares nothing."""
    match path.rpartition(".")[2]:
        case "go":
            yield from _in_go(path, code)
        case "py":
            yield from _in_python(path, code)
        case "ts" | "tsx" | "mts" | "cts" | "js" | "mjs" | "cjs":
            yield from _in_script(path, code)


_GO_TYPES = r"(?:String|Bool|U?[iI]nt|Float|Duration|IP|Count|Text|Func)\w{0,16}?"
_GO_FLAG = re.compile(
    rf"""
    # Loggers and tracers have `String("key", value)` too, so the receiver must be a set of flags,
    (?: \b (?: \w{{0,30}} [fF]lag (?:s|[sS]et)? (?:\(\))? | fs | f | CommandLine ) \. (?:{_GO_TYPES})?
      | \. {_GO_TYPES} (?= VarP?\(\s*& )           # unless the call fills a variable.
    )
    (?P<var>Var)? (?P<short>P)? \(
    """,
    re.VERBOSE,
)
_GO_KINGPIN = re.compile(
    r"""
    \.Flag\( "([\w.-]+)" ,[ ] ("[^"\n]*") \)                           # name and help
    (?: \.\s*+ (?: Default\( ("[^"\n]*") \) | \w+\([^()\n]*\) ) )*+     # chained calls, with the default among them
    """,
    re.VERBOSE,
)
_GO_FLAG_STRUCT = re.compile(r"\bcli\.\w{1,20}Flag\{")
_GO_DEPRECATION = re.compile(r"\.MarkDeprecated\(")
_GO_METRIC = re.compile(
    r"""
      \b (?: Counter | Gauge | Histogram | Summary ) Opts\{
    | ^ (?= [ \t]++ (?:Namespace|Subsystem):[ ] ) (?<! [,{]\n )     # a hunk that starts inside the options
    """,
    re.MULTILINE | re.VERBOSE,
)
_GO_INSTRUMENT = re.compile(r"\.(?:Int|Float)64\w{0,20}(?:Counter|Gauge|Histogram)\(")
_GO_GATE = re.compile(r"^[ \t]*+(?:\w++\.)?\"?(\w++)\"?: ++\{", re.MULTILINE)
_GO_STRUCT = re.compile(r"type ([A-Z]\w*) struct")
_GO_FIELD = re.compile(
    r"""
    \s++ (?: //[ ]?\+ (?:kubebuilder:)? default:?= (?P<default>\S+)          # the marker above a field
           | [A-Z]\w*+ \s++ \S++ \s++ `[^`]*? json:" (?P<name>\w+) )
    """,
    re.VERBOSE,
)


def _in_go(path: str, code: str) -> Iterator[Declared]:
    yield from _go_flags(code)
    yield from _go_metrics(code)
    if "PreRelease" in code or "Stage" in code:
        yield from _go_gates(code)
    if read.is_api_path(path) or path.endswith("types.go"):
        yield from _go_fields(code)
    yield from read.default_constants(code)


def _go_flags(code: str) -> Iterator[Declared]:
    for call in read.calls(_GO_FLAG, code):
        # The arguments are: the variable for `Var`, the name, the short name for `P`, the default and the help.
        name_at = 1 if call.opener["var"] else 0
        rest_at = name_at + (2 if call.opener["short"] else 1)
        rest = list(filter(None, call.arguments[rest_at:]))
        default = rest[0] if len(rest) > 1 else ""
        yield from read.flag(call.text(name_at), default, read.quoted(rest[-1]) if rest else "")
    for name, purpose, default in _GO_KINGPIN.findall(code):
        yield from read.flag(name, default, read.quoted(purpose))
    for call in read.calls(_GO_FLAG_STRUCT, code):
        yield from read.flag(
            read.quoted(call.keyword("Name")), call.keyword("Value"), read.quoted(call.keyword("Usage"))
        )
    for call in read.calls(_GO_DEPRECATION, code):
        yield from read.flag(call.text(0), purpose=call.text(1), deprecated=True)


def _go_metrics(code: str) -> Iterator[Declared]:
    for call in read.calls(_GO_METRIC, code):
        if call.opener[0] or call.keyword("Help"):
            stage = "deprecated" if call.keyword("DeprecatedVersion") else read.stage_in(call.keyword("StabilityLevel"))
            parts = (call.keyword(part) for part in ("Namespace", "Subsystem", "Name"))
            yield from read.metric(*parts, purpose=read.quoted(call.keyword("Help")), stage=stage)
    for call in read.calls(_GO_INSTRUMENT, code):
        yield from read.metric(call.argument(0))


def _go_gates(code: str) -> Iterator[Declared]:
    for call in read.calls(_GO_GATE, code):
        # A versioned gate lists a spec for each release, the present one last.
        specs = [it for it in call.arguments if it.startswith("{")]
        yield from read.gate(call.opener[1], Call(call.opener, read.split_arguments(specs[-1][1:])) if specs else call)


def _go_fields(code: str) -> Iterator[Declared]:
    default = None
    for owner, line in read.members(code, _GO_STRUCT, _GO_FIELD):
        if line["name"]:
            yield Declared(Sort.FIELD, line["name"], default, owner=owner)
        default = line["default"] and (read.literal(line["default"]) or read.literal(f'"{line["default"]}"'))


_PYTHON_OPTION = re.compile(r"\b(?:add_argument|add_option|option|Option)\(")
_PYTHON_ABSL = re.compile(r"\bDEFINE_[a-z_]{1,20}\(")
_PYTHON_METRIC = re.compile(
    r"\b(?:Counter|Gauge|Histogram|Summary|(?P<otel>create_\w{0,30}(?:counter|gauge|histogram)))\("
)
_PYTHON_GATE = re.compile(r"\bFeature(?:Gate|Flag)?\(")
_PYTHON_CLASS = re.compile(r"class ([A-Z]\w*)")
_PYTHON_FIELD = re.compile(
    r"""
    [ ]{4} (?P<name>[a-z]\w*+)
    (?: :[ ] (?P<type>[^=]++) (?: =[ ] (?P<value>.*) )? (?<!,) $        # with a comma, it would be a parameter
      | [ ]=[ ] (?P<declared> (?:serializers|fields)\.\w+\(.* ) )
    """,
    re.VERBOSE,
)


def _in_python(path: str, code: str) -> Iterator[Declared]:
    yield from _python_flags(code)
    for call in read.calls(_PYTHON_METRIC, code):
        purpose = call.text(1) or read.quoted(call.keyword("documentation", "description"))
        # `collections.Counter` takes no help text.
        if purpose or call.opener["otel"]:
            name = call.keyword("name") or call.argument(0)
            yield from read.metric(call.keyword("namespace"), call.keyword("subsystem"), name, purpose=purpose)
    for call in read.calls(_PYTHON_GATE, code):
        yield from read.gate(call.text(0) or read.quoted(call.keyword("name")), call)
    if read.is_api_path(path):
        yield from _python_fields(code)
    yield from read.default_constants(code)


def _python_flags(code: str) -> Iterator[Declared]:
    for call in read.calls(_PYTHON_OPTION, code):
        # click writes a switch as "--color/--no-color".
        names = [name.partition("/")[0] for name in map(read.quoted, call.arguments[:4]) if name.startswith("--")]
        deprecated = call.keyword("deprecated") not in ("", "False")
        purpose = read.quoted(call.keyword("deprecated" if deprecated else "help"))
        for name in names:
            yield from read.flag(name, call.keyword("default"), purpose, deprecated)
    for call in read.calls(_PYTHON_ABSL, code):
        yield from read.flag(call.text(0), call.argument(1), call.text(2))


def _python_fields(code: str) -> Iterator[Declared]:
    for owner, line in read.members(code, _PYTHON_CLASS, _PYTHON_FIELD):
        if owner and line["name"] != "model_config" and "ClassVar" not in (line["type"] or ""):
            value = line["value"] or line["declared"] or ""
            inner = re.search(r"(?:default=|\bField\((?!\w+=))([^,)]+)", value)
            yield Declared(Sort.FIELD, line["name"], read.literal(inner[1] if inner else value), owner=owner)


_SCRIPT_OPTION = re.compile(r"(?:\.option|\.requiredOption|\bnew Option)\(")
_SCRIPT_OCLIF = re.compile(r"""^[ \t]*+['"]?([\w-]++)['"]?: [fF]lags\.\w++\(\{""", re.MULTILINE)
_SCRIPT_METRIC = re.compile(r"\bnew (?:\w{1,30}\.)?(?:Counter|Gauge|Histogram|Summary)(?:<[^<>\n]{0,80}>)?\(\{")
_SCRIPT_INSTRUMENT = re.compile(r"\.create\w{0,20}(?:Counter|Gauge|Histogram)\(")
_SCRIPT_GATE = re.compile(r"""^[ \t]*+['"]?([\w-]++)['"]?: \{""", re.MULTILINE)
_SCRIPT_TYPE = re.compile(r"export (?:declare )?(?:interface|type|const(?=.*\bz\.object)) ([A-Z]\w*)")
_SCRIPT_FIELD = re.compile(r"(?: {2}| {4}|\t)(?:readonly )?([a-z]\w*+)\??: ")


def _in_script(path: str, code: str) -> Iterator[Declared]:
    yield from _script_flags(code)
    for call in read.calls(_SCRIPT_METRIC, code):
        yield from read.metric(call.keyword("name"), purpose=read.quoted(call.keyword("help")))
    for call in read.calls(_SCRIPT_INSTRUMENT, code):
        yield from read.metric(call.argument(0))
    if any(word in path.lower() for word in ("feature", "gate", "toggle")):
        for call in read.calls(_SCRIPT_GATE, code):
            yield from read.gate(call.opener[1], call)
    in_api = read.is_api_path(path) or path.endswith(".d.ts")
    for owner, line in read.members(code, _SCRIPT_TYPE, _SCRIPT_FIELD):
        if owner and (in_api or owner.endswith(("Options", "Config"))):
            yield Declared(Sort.FIELD, line[1], owner=owner)
    yield from read.default_constants(code)


def _script_flags(code: str) -> Iterator[Declared]:
    for call in read.calls(_SCRIPT_OPTION, code):
        if commander := re.search(r"--[\w-]+", call.text(0)):
            yield from read.flag(commander[0], call.argument(3) or call.argument(2), call.text(1))
        elif call.argument(1).startswith("{"):
            yield from _described_flag(call.text(0), Call(call.opener, read.split_arguments(call.argument(1)[1:])))
    for call in read.calls(_SCRIPT_OCLIF, code):
        yield from _described_flag(call.opener[1], call)


def _described_flag(name: str, options: Call) -> Iterator[Declared]:
    """A flag with an object of options, as yargs and oclif have it."""
    deprecated = options.keyword("deprecated") not in ("", "false")
    purpose = options.keyword("deprecated") if deprecated else options.keyword("describe", "description", "summary")
    return read.flag(name, options.keyword("default"), read.quoted(purpose), deprecated)
