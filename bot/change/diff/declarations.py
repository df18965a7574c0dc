"""What code declares that a user can name.

A hunk is a fragment that no parser accepts, so declarations are found by pattern. `languages` lists the patterns.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import field
from enum import StrEnum
from functools import cached_property
from itertools import takewhile, zip_longest

from bot.model.values import value_class
from bot.text.patterns import regex

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`"""
_TOKEN = regex(rf"{_STRING}|[()\[\]{{}},]")
# Each group names a parameter, and holds the keywords that the libraries have for it.
_KEYWORD = regex(
    r"""(?: (?P<name> name ) | (?P<namespace> namespace ) | (?P<subsystem> subsystem )
          | (?P<default> default | value | defaultValue | enabled | enabledByDefault )
          | (?P<help> help | usage | describe | description | summary | documentation )
          | (?P<stage> stage | preRelease | maturity | status | stabilityLevel )
          | (?P<deprecated> deprecated | deprecatedVersion )
          | (?P<other> \w++ )
        ) \s*+ [:=] \s*+""",
    re.IGNORECASE | re.VERBOSE,
)
_TOP_LEVEL = regex(r"\n(?=\S)")
# click writes a switch as "--color/--no-color".
_LONG_FLAG = regex(r"(?<!/)--([\w.-]+)")
_NAME = regex(r"[A-Za-z][\w.:-]{1,120}")
_DURATION = regex(r"(?:(\d+) ?\* ?)?time\.(Millisecond|Second|Minute|Hour)")
_UNITS = {"Millisecond": "ms", "Second": "s", "Minute": "m", "Hour": "h"}
_LITERAL = regex(r"""(-?\d[\d_.]{0,20}|[tT]rue|[fF]alse)|["'`]([\w ./:,=*-]{1,60})["'`]""")
_STAGES = {"alpha": "alpha", "beta": "beta", "ga": "stable", "stable": "stable", "deprecated": "deprecated"}
_LONGEST_CALL = 2_000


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
class Idiom:
    """One way in which a language or a library declares something."""

    sort: Sort
    pattern: str
    """Verbose. A call's ends with its bracket. Its groups count as arguments; `word` and `value` need no quotes."""
    parameters: str | None = None
    """For a call, the names of its positional parameters. Those of `_KEYWORD` are read, and `flags`."""
    needs: str = ""
    """A parameter without which the call is something else."""
    paths: str = ""
    """The pattern of the files in which it counts."""
    within: str = ""
    """For a field, the pattern of its type's first line, with the group `owner`."""

    @cached_property
    def _use(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.MULTILINE | re.VERBOSE)

    @cached_property
    def _owner(self) -> re.Pattern[str]:
        return re.compile(self.within)

    def declared(self, code: str) -> Iterator[Declared]:
        """Find all that a piece of code declares in this way."""
        for part in _TOP_LEVEL.split(code) if self.within else [code]:
            if owner := self._owner.match(part):
                for arguments in self._uses(part):
                    if not self.needs or arguments[self.needs]:
                        yield from _described(self.sort, arguments | owner.groupdict(""))

    def _uses(self, code: str) -> Iterator[defaultdict[str, str]]:
        """Yield the arguments of each use, by their parameters' names."""
        found = list(self._use.finditer(code))
        for match, following in zip_longest(found, found[1:]):
            arguments = defaultdict(str, match.groupdict(""))
            if self.parameters is not None:
                # Each call ends before the next begins, which keeps the work linear.
                text = code[match.end() : following.start() if following else None]
                arguments.update(_bound(self.parameters.split(), text[:_LONGEST_CALL]))
            yield arguments


def _bound(parameters: list[str], text: str) -> Iterator[tuple[str, str]]:
    """Pair a call's arguments with their parameters. An object, such as a gate's spec, gives its keys as keywords."""
    for parameter, argument in zip_longest(parameters, _split_arguments(text), fillvalue=""):
        for each in _split_arguments(argument[1:]) if argument.startswith("{") else [argument]:
            if keyword := _KEYWORD.match(each):
                yield str(keyword.lastgroup), each[keyword.end() :]
            elif each:
                yield parameter, each


def _split_arguments(text: str) -> Iterator[str]:
    """Yield what stands between the commas, up to the bracket that closes the list."""
    depth = start = 0
    for token in _TOKEN.finditer(f"{text})"):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0 or (token[0] == "," and not depth):
            yield text[start : token.start()].strip()
            start = token.end()
        if depth < 0:
            return
    yield text[start:].strip()


def _described(sort: Sort, arguments: dict[str, str]) -> Iterator[Declared]:
    """Make the thing that these arguments describe, under each of its names."""
    # Of a metric's namespace, subsystem and name, the last literal ones name it.
    parts = [arguments["name"], *filter(None, [arguments["subsystem"], arguments["namespace"]])]
    name = arguments["word"] or "_".join(reversed(list(takewhile(bool, map(_quoted, parts)))))
    value = arguments["value"] or _literal(arguments["default"])
    stage = _STAGES.get(arguments["stage"].strip("\"'`").rpartition(".")[2].lower())
    if arguments["deprecated"].lower() not in ("", "false"):
        stage = "deprecated"
    if sort is Sort.GATE:
        value, name = value and value.lower(), name if stage else ""
    purpose = _quoted(arguments["help"]) or _quoted(arguments["deprecated"])
    for each in filter(_NAME.fullmatch, _LONG_FLAG.findall(arguments["flags"]) or [name.removeprefix("--")]):
        yield Declared(sort, f"--{each}" if sort is Sort.FLAG else each, value, stage, arguments["owner"], purpose)


def _quoted(expression: str) -> str:
    """Return the text of a string literal, and an empty one for any other expression."""
    return expression[1:-1] if re.fullmatch(_STRING, expression) and "${" not in expression else ""


def _literal(expression: str) -> str | None:
    """Return a value as a user would type it, or None when only running the code would tell."""
    if duration := _DURATION.fullmatch(expression):
        return (duration[1] or "1") + _UNITS[duration[2]]
    literal = _LITERAL.fullmatch(expression)
    return literal[1] or literal[2] if literal else None
