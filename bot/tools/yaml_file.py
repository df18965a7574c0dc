"""Note files in YAML: their values with the places where they stand, and new values in those places."""

import json
import re
from collections.abc import Iterator
from typing import ClassVar

import yaml

from bot.model.text import Edit, Span
from bot.model.values import value_class
from bot.notes.block import Block, Fault, Passage
from bot.notes.note import Note
from bot.text.escape import code
from bot.text.markdown import Source
from bot.tools.tool import Tool

_DEEPEST = 12
_CUT = re.compile(r" +#\w(?:[^\r\n\0]*[^\s\0])?")
_QUOTING = "Put quotes around a value that holds `: ` or starts with `@` or a backtick. A `#` starts a comment."
_SHAPES = {"seq": "a list, as in `[a, b]`", "map": "keys with values", "str": "text, in quotes or under `|`"}


@value_class
class Value:
    """A YAML value. It is never built into an object, so an alias costs nothing."""

    node: yaml.Node

    @property
    def at(self) -> int:
        return int(self.node.start_mark.index)

    @property
    def line(self) -> int:
        return int(self.node.start_mark.line) + 1

    @property
    def sort(self) -> str:
        """Give its YAML type, such as `str`, `int`, `null`, `seq` or `map`."""
        return self.node.tag.rpartition(":")[2]

    @property
    def text(self) -> str:
        """Give a single value as it is written, and "" for anything else."""
        return self.node.value.strip() if isinstance(self.node, yaml.ScalarNode) and self.sort != "null" else ""

    @property
    def items(self) -> list["Value"]:
        is_list = isinstance(self.node, yaml.SequenceNode)
        return list(map(Value, self.node.value)) if is_list else []

    @property
    def pairs(self) -> list[tuple["Value", "Value"]]:
        pairs = self.node.value if isinstance(self.node, yaml.MappingNode) else []
        return [(Value(key), Value(value)) for key, value in pairs]

    def __getitem__(self, name: str) -> "Value":
        return next((value for key, value in self.pairs if key.text == name), NOTHING)

    @property
    def comment(self) -> str:
        """Give the rest of its line, if YAML takes that for a comment although it looks like a reference."""
        end = self.node.end_mark
        found = _CUT.match(end.buffer or "", end.index)
        return found[0] if found and not getattr(self.node, "style", "") else ""

    @property
    def repeated_key(self) -> "Value | None":
        first: dict[str, Value] = {}
        return next((key for key, _ in self.pairs if first.setdefault(key.text, key) is not key), None)

    def read(self, source: Source, fields: Note) -> Iterator[Block | Fault]:
        """Yield the block whose text is this value, as its author meant it."""
        span = Span(self.at, self.node.end_mark.index + len(self.comment))
        if source.text.startswith(("|", ">"), self.at):
            yield Block(span, Passage.at(source, source.line_end(source.line_at(self.at)), span.end), fields)
        else:
            yield Block(span, Passage(self.text + self.comment, span), fields)
        if self.comment:
            message = "YAML takes ` #` for a comment, which cuts this note short. Put quotes around it."
            yield Fault(message, self.at, "incomplete-fragment")


_START = yaml.Mark("", 0, 0, 0, None, 0)
NOTHING = Value(yaml.ScalarNode("tag:yaml.org,2002:null", "", _START, _START))


def parse_mapping(text: str) -> Value | Fault:
    """Parse YAML keys and values, or say why they are none."""
    try:
        if _is_too_deep(text):
            return Fault(f"This YAML is nested deeper than the limit of {_DEEPEST}.")
        root = Value(yaml.compose(text, yaml.SafeLoader) or NOTHING.node)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it holds a control character")
        return Fault(f"This is not valid YAML: {problem}. {_QUOTING}", mark.index if mark else 0)
    if root.sort not in ("map", "null"):
        return Fault("This should be YAML keys with values, as in `name: value`.", root.at)
    if key := root.repeated_key:
        return Fault(f"{code(key.text[:60])} is given twice. Keep one.", key.at)
    return root


def _is_too_deep(text: str) -> bool:
    depth = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST:
            return True
    return False


def scalar(text: str) -> str:
    """Write a text as a YAML value, in quotes only if it needs them."""
    read = parse_mapping(f"key: {text}")
    is_plain = isinstance(read, Value) and read["key"].sort == "str" and read["key"].text == text
    return text if is_plain else json.dumps(text, ensure_ascii=False)


class YamlTool(Tool):
    """A tool whose files are YAML keys with values."""

    usual_name = "{slug}.yaml"
    suffixes: ClassVar[tuple[str, ...]] = (".yaml",)

    def read(self, source: Source, name: str) -> Iterator[Block | Fault]:
        values = parse_mapping(source.text)
        return iter([values]) if isinstance(values, Fault) else self.read_values(values, source)

    def read_values(self, values: Value, source: Source) -> Iterator[Block | Fault]:
        """Yield the notes in a parsed file, and a fault for all that the tool would refuse."""
        raise NotImplementedError

    def check_sorts(self, values: Value, **sorts: str) -> Iterator[Fault]:
        """Check that each key holds a `seq`, a `map` or else a single value, as Go's YAML insists."""
        for key, wanted in sorts.items():
            value = values[key]
            if value.sort not in (wanted, "null") and {value.sort, wanted} & {"seq", "map"}:
                yield Fault(f"{self.title} needs `{key}` to be {_SHAPES[wanted]}.", value.at)

    @staticmethod
    def rewrite(passage: Passage, source: Source, text: str) -> Edit:
        """Write a value in the way that it was written before, as far as the new text allows."""
        if passage.margin:
            return passage.replaced(source, text)
        quote = source.text[passage.span.start]
        if quote == "'" and "\n" not in text:
            return Edit(*passage.span, "'" + text.replace("'", "''") + "'")
        return Edit(*passage.span, json.dumps(text, ensure_ascii=False) if quote == '"' else scalar(text))
