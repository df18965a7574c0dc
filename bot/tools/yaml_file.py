"""Note files in YAML: their values with the places where they stand, and new values in those places."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import yaml

from bot.model.text import Edit, Span
from bot.notes.block import Block, Fault, Passage
from bot.notes.note import Note
from bot.text.escape import code
from bot.text.markdown import Source
from bot.tools.tool import Tool

_DEEPEST = 12
_CUT_AT_NUMBER = re.compile(r" +#\d")
_NOTHING = yaml.ScalarNode("tag:yaml.org,2002:null", "", yaml.Mark("", 0, 0, 0, None, 0))


@dataclass(frozen=True)
class Value:
    """A YAML value. It is never built into an object, so an alias costs nothing."""

    node: yaml.Node
    offset: int
    """Where the YAML begins in the file."""

    @property
    def at(self) -> int:
        return self.offset + int(self.node.start_mark.index)

    @property
    def sort(self) -> str:
        """Its YAML type, such as `str`, `int`, `null`, `seq` or `map`."""
        return self.node.tag.rpartition(":")[2]

    @property
    def text(self) -> str:
        """A single value as it is written. Anything else is empty."""
        return self.node.value.strip() if isinstance(self.node, yaml.ScalarNode) and self.sort != "null" else ""

    @property
    def items(self) -> list["Value"]:
        is_list = isinstance(self.node, yaml.SequenceNode)
        return [Value(node, self.offset) for node in self.node.value] if is_list else []

    @property
    def pairs(self) -> list[tuple["Value", "Value"]]:
        pairs = self.node.value if isinstance(self.node, yaml.MappingNode) else []
        return [(Value(key, self.offset), Value(value, self.offset)) for key, value in pairs]

    def __getitem__(self, name: str) -> "Value":
        return next((value for key, value in self.pairs if key.text == name), Value(_NOTHING, self.offset))

    def block(self, source: Source, fields: Note) -> Block:
        """Make the block whose text is this value."""
        start, end = self.at, self.offset + self.node.end_mark.index
        written = source.text[start:end].rstrip()
        if written.startswith(("|", ">")):
            passage = Passage.at(source, source.line_end(source.position(start)[0] - 1), end)
        else:
            passage = Passage(self.text, Span(start, start + len(written)))
        return Block(Span(start, end), passage, fields)


def parse_mapping(text: str, offset: int = 0) -> Value | Fault:
    """Parse YAML keys and values, or say why they are none."""
    try:
        if _is_too_deep(text):
            return Fault(f"This YAML is nested deeper than the limit of {_DEEPEST}.", offset)
        root = Value(yaml.compose(text, yaml.SafeLoader) or _NOTHING, offset)
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index if error.problem_mark else 0
        advice = "Put quotes around a value that holds `: ` or starts with `@` or a backtick."
        if "[#" in text:
            advice = "A `#` starts a comment, so write an issue's number without it."
        return Fault(f"This is not valid YAML: {error.problem}. {advice}", offset + at)
    except yaml.YAMLError:
        return Fault("This is not valid YAML: it holds a control character.", offset)
    if root.sort not in ("map", "null"):
        return Fault("This should be YAML keys with values, as in `name: value`.", root.at)
    seen = set()
    for key, _ in root.pairs:
        if key.text in seen:
            return Fault(f"{code(key.text[:60])} is given twice. Keep one.", key.at)
        seen.add(key.text)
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

    def read(self, source: Source, path: str) -> Iterator[Block | Fault]:
        start = source.starts[0]
        values = parse_mapping(source.text[start:], start)
        for found in [values] if isinstance(values, Fault) else self.read_values(values, source):
            yield found
            if isinstance(found, Block) and _CUT_AT_NUMBER.match(source.text, found.span.end):
                message = "YAML takes the rest of this line for a comment. Put quotes around the whole note."
                yield Fault(message, found.span.end, "incomplete-fragment")

    def read_values(self, values: Value, source: Source) -> Iterator[Block | Fault]:
        raise NotImplementedError

    def check_sorts(self, values: Value, **sorts: str) -> Iterator[Fault]:
        """Check that each key holds a `seq`, a `map` or else a single value, as Go's YAML insists."""
        for key, wanted in sorts.items():
            value = values[key]
            if value.sort not in (wanted, "null") and {value.sort, wanted} & {"seq", "map"}:
                shape = {
                    "seq": "a list, as in `[a, b]`",
                    "map": "keys with values",
                    "str": "text, in quotes or under `|`",
                }
                yield Fault(f"{self.title} needs `{key}` to be {shape[wanted]}.", value.at)

    @staticmethod
    def rewrite(passage: Passage, source: Source, text: str) -> Edit:
        """Write a value in the way that it was written before, as far as the new text allows."""
        if passage.margin:
            return passage.replaced(source, text)
        quote = source.text[passage.span.start]
        if quote == "'" and "\n" not in text:
            return Edit(*passage.span, "'" + text.replace("'", "''") + "'")
        return Edit(*passage.span, json.dumps(text, ensure_ascii=False) if quote == '"' else scalar(text))
