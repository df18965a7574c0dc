"""What code declares that a user can name, and the means to read a call that declares it.

A hunk is a fragment that no parser accepts, so the languages are read by pattern.
"""

import re
from collections.abc import Iterator
from dataclasses import field
from enum import StrEnum
from itertools import pairwise

from bot.model.values import value_class
from bot.text.patterns import regex


class Sort(StrEnum):
    """In the order in which they matter to a note."""

    GATE = "feature gate"
    FLAG = "flag"
    METRIC = "metric"
    FIELD = "field"
    CONSTANT = "constant"
    """A constant named as a default. Only a change of its value is news."""
    DEPENDENCY = "dependency"


@value_class
class Declared:
    sort: Sort
    name: str
    value: str | None = None
    """Its default, or its version, where that is written as a literal."""
    stage: str | None = None
    """One of "alpha", "beta", "stable" and "deprecated"."""
    owner: str = ""
    """The type that has the field."""
    purpose: str = ""
    """Its help text, or for a deprecation the advice."""
    is_public: bool = field(default=True, compare=False)
    """False where the file may well be for the project's own use."""


@value_class
class Call:
    opener: re.Match[str]
    arguments: list[str]

    def text(self, position: int) -> str:
        return quoted(self.argument(position))

    def argument(self, position: int) -> str:
        return self.arguments[position] if position < len(self.arguments) else ""

    def keyword(self, *names: str) -> str:
        """The value given as `name=` or `name:`."""
        pairs = filter(None, map(_KEYWORD.fullmatch, self.arguments))
        return next((pair[2] for pair in pairs if pair[1] in names), "")


_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`"""
_TOKEN = regex(rf"{_STRING}|[()\[\]{{}},]")
_KEYWORD = regex(r"(\w++)\s*+[:=]\s*+(.*)", re.DOTALL)
_DURATION = regex(r"(?:(\d+) ?\* ?)?time\.(Millisecond|Second|Minute|Hour)")
_UNITS = {"Millisecond": "ms", "Second": "s", "Minute": "m", "Hour": "h"}
_LONGEST_CALL = 2_000
_STAGES = {"alpha": "alpha", "beta": "beta", "ga": "stable", "stable": "stable", "deprecated": "deprecated"}
_DEFAULT_CONSTANT = regex(
    r"""
    ^[ \t]*+ (?:export[ ])? (?: const[ ] | var[ ] )?
    ( (?: [dD]efault[A-Z] | DEFAULT_ ) \w{1,80}+ )
    (?: :?[ ][\w.\[\]]{1,30} )?                 # its type
    [ ]*+ =[ ] (.{1,80}?) ;?$
    """,
    re.MULTILINE | re.VERBOSE,
)
_API_PATH = regex(r"(?:^|[/_.])(?:apis?|schemas?|serializers?|dtos?|v\d+(?:(?:alpha|beta)\d+)?)(?:[/_.])")


def calls(opener: re.Pattern[str], code: str) -> Iterator[Call]:
    """The calls that start with `opener`, a pattern that ends with the bracket.

    Each call ends before the next begins, which keeps the work linear.
    """
    for match, following in pairwise([*opener.finditer(code), None]):
        if match:
            end = min(match.end() + _LONGEST_CALL, following.start() if following else len(code))
            yield Call(match, split_arguments(code[match.end() : end]))


def split_arguments(text: str) -> list[str]:
    """What stands between the commas, up to the bracket that closes the list."""
    arguments, depth, start, end = [], 0, 0, len(text)
    for token in _TOKEN.finditer(text):
        if token[0] in "([{":
            depth += 1
        elif token[0] in ")]}":
            depth -= 1
        if depth < 0:
            end = token.start()
            break
        if token[0] == "," and not depth:
            arguments.append(text[start : token.start()].strip())
            start = token.end()
    return [*arguments, text[start:end].strip()]


def quoted(expression: str) -> str:
    """The text of a string literal; empty for anything else."""
    return expression[1:-1] if re.fullmatch(_STRING, expression) and "${" not in expression else ""


def literal(expression: str) -> str | None:
    """A value as a user would type it; None when only running the code would tell."""
    if duration := _DURATION.fullmatch(expression):
        return (duration[1] or "1") + _UNITS[duration[2]]
    if re.fullmatch(r"-?\d[\d_.]{0,20}|[tT]rue|[fF]alse", expression):
        return expression
    text = quoted(expression)
    return text if re.fullmatch(r"[\w ./:,=*-]{1,60}", text) else None


def stage_in(expression: str) -> str | None:
    """The stage that an expression such as `featuregate.Beta` or `"beta"` names."""
    return _STAGES.get(expression.strip("\"'`").rpartition(".")[2].lower())


def flag(name: str, default: str = "", purpose: str = "", deprecated: bool = False) -> Iterator[Declared]:
    if re.fullmatch(r"(?:--)?[A-Za-z][\w.-]{1,80}", name):
        stage = "deprecated" if deprecated else None
        yield Declared(Sort.FLAG, "--" + name.removeprefix("--"), literal(default), stage, purpose=purpose)


def metric(*parts: str, purpose: str = "", stage: str | None = None) -> Iterator[Declared]:
    """A metric, from the expressions for its namespace, subsystem and name. The last literal ones name it."""
    name = ""
    for part in reversed([it for it in parts[:-1] if it] + [parts[-1]]):
        if not quoted(part):
            break
        name = f"{quoted(part)}_{name}".removesuffix("_")
    if re.fullmatch(r"[A-Za-z][\w.:]{2,120}", name):
        yield Declared(Sort.METRIC, name, stage=stage, purpose=purpose)


def gate(name: str, call: Call) -> Iterator[Declared]:
    stage = stage_in(call.keyword("PreRelease", "Stage", "stage", "maturity", "status"))
    if stage and re.fullmatch(r"[A-Za-z][\w.-]{1,80}", name):
        default = literal(call.keyword("Default", "default", "enabled", "defaultValue", "enabledByDefault"))
        yield Declared(Sort.GATE, name, default and default.lower(), stage)


def default_constants(code: str) -> Iterator[Declared]:
    for name, value in _DEFAULT_CONSTANT.findall(code):
        if not name.lower().endswith("version"):
            yield Declared(Sort.CONSTANT, name, literal(value))


def is_api_path(path: str) -> bool:
    return bool(_API_PATH.search(path)) and "internal/" not in path


def members(code: str, owner: re.Pattern[str], member: re.Pattern[str]) -> Iterator[tuple[str, re.Match[str]]]:
    """Each member line, with the type that it stands in; any other line in the margin ends a type."""
    current = ""
    for line in code.split("\n"):
        if line[:1].strip():
            opened = owner.match(line)
            current = opened[1] if opened else ""
        elif found := member.match(line):
            yield current, found
