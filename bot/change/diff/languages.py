"""How Go, Python, and TypeScript or JavaScript declare flags, metrics, feature gates, fields and defaults."""

import re
from collections.abc import Iterator

from bot.change.diff.declarations import Declared, Idiom, Sort
from bot.change.diff.paths import API_PATH
from bot.text.english.words import word_set

_CONSTANT = Idiom(
    Sort.CONSTANT,
    r"""
    ^[ \t]*+ (?:export[ ])? (?: const[ ] | var[ ] )?
    (?P<word> (?: [dD]efault[A-Z] | DEFAULT_ ) \w{1,80}+ ) (?<! (?i:version) )
    (?: :?[ ][\w.\[\]]{1,30} )?                 # its type
    [ ]*+ =[ ] (?P<default> .{1,80}? ) ;?$
    """,
)
_METRIC = "(?:Counter|Gauge|Histogram|Summary)"

# Loggers and tracers have `String("key", value)` too, so the receiver must be a set of flags, or a variable be filled.
_GO_FLAGS = r"\b(?:\w{0,30}[fF]lag(?:s|[sS]et)?(?:\(\))?|fs|f|CommandLine)\."
_GO_TYPE = r"(?:String|Bool|U?[iI]nt|Float|Duration|IP|Count|Text|Func)\w{0,16}?"
_GO_FILLS = rf"(?:{_GO_FLAGS}|\.(?=\w{{0,30}}+\(\s*&)){_GO_TYPE}"
_GO = [
    Idiom(Sort.FLAG, rf"{_GO_FLAGS}{_GO_TYPE}(?<!Var)(?<![a-z\d]P)\(", "name default help"),
    Idiom(Sort.FLAG, rf"{_GO_FLAGS}{_GO_TYPE}(?<!Var)P\(", "name short default help"),
    Idiom(Sort.FLAG, rf"{_GO_FILLS}Var\(", "variable name default help"),
    Idiom(Sort.FLAG, rf"{_GO_FILLS}VarP\(", "variable name short default help"),
    Idiom(Sort.FLAG, rf"{_GO_FLAGS}VarP?\(", "variable name help help"),
    Idiom(
        Sort.FLAG,
        r"""\.Flag\( (?= "[\w.-]+",[ ]"[^"\n]*"\)       # kingpin has the default among the calls that it chains.
            (?: \.\s*+ (?: Default\( (?P<default>"[^"\n]*") \) | \w+\([^()\n]*\) ) )* )""",
        "name help",
    ),
    Idiom(Sort.FLAG, r"\bcli\.\w{1,20}Flag\{", ""),
    Idiom(Sort.FLAG, r"\.MarkDeprecated\(", "name deprecated"),
    Idiom(Sort.METRIC, rf"\b{_METRIC}Opts\{{", ""),
    # A hunk may start inside a metric's options.
    Idiom(Sort.METRIC, r"^(?=[ \t]++(?:Namespace|Subsystem):[ ])(?<![,{]\n)", "", needs="help"),
    Idiom(Sort.METRIC, rf"\.(?:Int|Float)64\w{{0,20}}{_METRIC}\(", "name"),
    # A versioned gate lists a spec for each release, the present one last.
    Idiom(Sort.GATE, r'^[ \t]*+(?:\w++\.)?"?(?P<word>\w++)"?:[ ]++\{(?=[^}]{0,300}?(?:PreRelease|Stage))', ""),
    Idiom(
        Sort.FIELD,
        r"""
        (?: //[ ]?\+ (?:kubebuilder:)? default:?= "? (?P<value>[\w./:,=*-]{1,60}) "? \n (?: \s*+//.*\n ){0,9}+ )?
        ^[ \t]++ [A-Z]\w*+ [ \t]++ \S++ [ \t]++ `[^`\n]*? json:" (?P<word>\w+)
        """,
        paths=rf"{API_PATH}|types\.go$",
        within=r"(?:type (?P<owner>[A-Z]\w*) struct)?",
    ),
    _CONSTANT,
]

_PYTHON = [
    Idiom(Sort.FLAG, r"\b(?:add_argument|add_option|option|Option)\((?=(?P<flags>[^()=]{0,200}+))", ""),
    Idiom(Sort.FLAG, r"\bDEFINE_[a-z_]{1,20}\(", "name default help"),
    # `collections.Counter` takes no help text.
    Idiom(Sort.METRIC, rf"\b{_METRIC}\(", "name help", needs="help"),
    Idiom(Sort.METRIC, rf"\bcreate_\w{{0,30}}{_METRIC.lower()}\(", "name"),
    Idiom(Sort.GATE, r"\bFeature(?:Gate|Flag)?\(", "name"),
    Idiom(
        Sort.FIELD,
        r"""
        ^[ ]{4} (?!model_config) (?P<word>[a-z]\w*+)
        (?= :[ ] (?!.*ClassVar) .*+ (?<!,)                                  # With a comma, it would be a parameter.
          | [ ]=[ ] (?:serializers|fields)\.\w+\( )
        (?: (?: .*? (?: default= | \bField\((?!\w+=) ) | [^=\n]*+=[ ] ) (?P<default>[^,)\n]+) )?
        """,
        paths=API_PATH,
        within=r"class (?P<owner>[A-Z]\w*)",
    ),
    _CONSTANT,
]

_SCRIPT_OPTION = r"(?:\.option|\.requiredOption|\bnew[ ]Option)\("
_SCRIPT_KEY = r"""^[ \t]*+['"]?(?P<word>[\w-]++)['"]?:[ ]"""
_SCRIPT_TYPE = r"export (?:declare )?(?:interface|type|const(?=.*\bz\.object)) "
_SCRIPT_FIELD = r"^(?:[ ]{2}|[ ]{4}|\t)(?:readonly[ ])?(?P<word>[a-z]\w*+)\??:[ ]"
_SCRIPT = [
    Idiom(Sort.FLAG, _SCRIPT_OPTION, "flags help default default"),  # commander
    Idiom(Sort.FLAG, rf"{_SCRIPT_OPTION}(?=\s*+.\w[\w.-]*+.,\s*+\{{)", "name"),  # yargs
    Idiom(Sort.FLAG, rf"{_SCRIPT_KEY}[fF]lags\.\w++\(\{{", ""),  # oclif
    Idiom(Sort.METRIC, rf"\bnew[ ](?:\w{{1,30}}\.)?{_METRIC}(?:<[^<>\n]{{0,80}}>)?\(\{{", ""),
    Idiom(Sort.METRIC, r"\.create\w{0,20}(?:Counter|Gauge|Histogram)\(", "name"),
    Idiom(Sort.GATE, rf"{_SCRIPT_KEY}\{{", "", paths="(?i)feature|gate|toggle"),
    Idiom(Sort.FIELD, _SCRIPT_FIELD, within=rf"{_SCRIPT_TYPE}(?P<owner>(?=[A-Z])\w*(?:Options|Config))\b"),
    Idiom(
        Sort.FIELD,
        _SCRIPT_FIELD,
        paths=rf"{API_PATH}|\.d\.ts$",
        within=rf"{_SCRIPT_TYPE}(?P<owner>[A-Z]\w*+)(?<!Options)(?<!Config)",
    ),
    _CONSTANT,
]
_IDIOMS = {"go": _GO, "py": _PYTHON} | dict.fromkeys(word_set("ts tsx mts cts js mjs cjs"), _SCRIPT)


def declared(path: str, code: str) -> Iterator[Declared]:
    """Find what a piece of the file at this path declares. A file in any other language declares nothing."""
    for idiom in _IDIOMS.get(path.rpartition(".")[2], ()):
        if not idiom.paths or re.search(idiom.paths, path):
            yield from idiom.declared(code)
