"""A title or a commit subject, without what only the project's workflow needs."""

import re
from dataclasses import dataclass

from bot.change.reverts import quoted_title
from bot.text.english.grammar import CHANGE_VERBS
from bot.text.english.words import AUXILIARIES, DETERMINERS, PREPOSITIONS, word_set

_LONGEST = 400
_MOST_MARKS = 12
_TYPES = word_set(
    "feat feature enhancement fix fixes bug bugfix hotfix perf security deprecation bump revert build deps chore ci "
    "doc docs documentation website style lint refactor refactoring cleanup test tests testing e2e flake flaky"
)
_NUMBERED = r"(?:KEP|PEP|RFC|GEP|TEP|issue|PR|GH)[ -]?#?\d+"
# An encoding, a hash or an advisory is part of what the title says.
_TICKET = r"(?-i:(?!(?:CVE|GHSA|CWE|UTF|SHA|AES|ISO|RSA|TLS|HTTP|FIPS|IEEE|PKCS|ECMA|RFC|PEP)-)[A-Z]{2,10}-\d+)"
_ID = rf"(?:{_NUMBERED}|{_TICKET}|(?:[\w./-]{{1,60}})?#\d+)\b"
_MARK = (
    r"(?:wip|draft|dnm|do[ -]not[ -]merge|poc|rfc|kep|hold|nit|(?:skip|no)[ -]ci|ci[ -]skip"
    r"|(?:automated |manual )?(?:cherry[ -]?pick|back-?port)(?: (?:of |to )?(?:v?[\d.x]+|release\S+))?"
    r"|(?:release|stable|branch)[ /-]v?[\d.x]+|main|master|v?\d+(?:\.[\dx]+)*"
    r"|(?:part )?\d+/(?:\d+|n)|part \d+|follow[ -]?up)"
)
_NOISE = re.compile(
    rf"^(?:(?:automated |automatic |manual )?(?:cherry[ -]?pick|back-?port|follow[ -]?up)(?: of| to| for)?:?"
    rf"(?: {_ID},?)+(?: (?:on|to) \S+?(?=:))?(?: ?[:-] |:|$)"
    rf"|(?:(?:fix(?:es)?|closes?) )?{_ID}(?: ?[:,|–-] ?|$)|{_TICKET} |KEP-\d+ |[\w./-]*#\d+ (?!\d)"
    rf"|{_MARK} ?(?::|[|–-] )|(?-i:WIP|DNM)\b|:\w+:"
    r"|[^\w\s`\"'(\[<./$@#*-]+|[:,.-]+ )"
    rf"|[(\[](?:(?:(?:fix(?:es)?|closes?|for|see|back-?port(?: of)?|cherry[ -]pick(?: of)?) )?{_ID}[, ]*)+[)\]]"
    rf"|\[{_MARK}\]|^\({_MARK}\)|\(\d\)(?=:)|\((?:wip|draft|[^()]*part ?\d+|\d+/\d+|back-?port[^()]*)\)"
    rf"|,? (?:(?:for|in|per|from|of|fix(?:es)?|closes?) )?(?:#\d+|KEP[ -]?\d+|{_TICKET})\.?$|(?<= )KEP[ -]?\d+ (?=\w)"
    r"| \[[\w -]{1,20}\]$",
    re.IGNORECASE,
)
_TYPED = re.compile(r"\[?(?P<type>\w+) ?(?:\((?P<scope>[^()]*)\))?(?P<breaking>!)?(?::|\]:?| - ) *")
_PREFIXED = re.compile(r"\[([^\[\]]{1,40})\]:? *|([\w`./{},&+-]+(?: [\w`./&+-]+){0,3}) ?: +")
_CITED_BY_NUMBER = re.compile(r"\bKEP[ -]?\d+ \(([^()]+)\)", re.IGNORECASE)
_NO_OBJECT = re.compile(r"((?:promot|graduat|bump|upgrad|enabl|disabl)\w*) (?:to|from|by) ", re.IGNORECASE)
_NEVER_IN_A_NAME = AUXILIARIES | DETERMINERS | PREPOSITIONS


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    types: tuple[str, ...] = ()
    """Conventional-commit types and their like, in lower case."""
    components: tuple[str, ...] = ()
    """Its scope, tags and prefixes."""
    breaking: bool = False
    reverts: bool = False
    """The text is then that of the change that is undone."""


def read_title(title: str) -> Title:
    text = " ".join(title[:_LONGEST].split())
    types: list[str] = []
    components: list[str] = []
    breaking = reverts = False
    for _ in range(_MOST_MARKS):
        previous, text = text, " ".join(_NOISE.sub(" ", text).split())
        if text != previous:
            continue
        if undone := quoted_title(text):
            text, reverts = undone, not reverts
        elif (typed := _TYPED.match(text)) and typed["type"].lower() in _TYPES | {"breaking"}:
            types.append(typed["type"].lower())
            components += filter(None, [(typed["scope"] or "").strip()])
            breaking |= bool(typed["breaking"]) or types[-1] == "breaking"
            text = text[typed.end() :]
        elif (prefixed := _PREFIXED.match(text)) and _is_name(name := prefixed[1] or prefixed[2]):
            components.append(name.strip("` "))
            text = text[prefixed.end() :]
        else:
            break
    text = _CITED_BY_NUMBER.sub(r"\1", text)
    # In "Fast sync: promote to GA", the prefix is the verb's object.
    if components and (bare := _NO_OBJECT.match(text)):
        text = f"{bare[1]} {components.pop()}{text[bare.end(1) :]}"
    reverts |= "revert" in types
    return Title(text.rstrip(" .:;,…"), tuple(types), tuple(components), breaking and not reverts, reverts)


def _is_name(text: str) -> bool:
    first, *rest = text.lower().split() or [""]
    return not (rest and (first in CHANGE_VERBS or _NEVER_IN_A_NAME.intersection(rest)))
