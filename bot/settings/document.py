"""A YAML file as plain values that remember their lines."""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from bot.model.errors import UserError
from bot.model.limits import CONFIG_BYTES

KeyPath = tuple[str | int, ...]

_MAX_DEPTH = 12


class ConfigError(UserError):
    def __init__(self, source: str, line: int, problem: str) -> None:
        super().__init__(f"{source}:{line}: {problem}")
        self.line = line
        self.problem = problem


@dataclass
class Document:
    """Scalars stay strings, so `off` and `1.10` reach the config's types as they were typed."""

    source: str
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[KeyPath, int] = field(default_factory=dict)

    def error(self, path: KeyPath, problem: str) -> ConfigError:
        while path and path not in self.lines:
            path = path[:-1]
        return ConfigError(self.source, self.lines.get(path, 1), problem)


def read_document(text: str, source: str) -> Document:
    if len(text.encode(errors="replace")) > CONFIG_BYTES:
        raise ConfigError(source, 1, f"larger than the limit of {CONFIG_BYTES:,} bytes.")
    document = Document(source)
    try:
        _refuse_expansion(text, source)
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = " ".join(filter(None, [error.context, error.problem]))
        needs_quotes = re.search(r"\w\[|\*", "".join(text.splitlines()[line - 1 : line]))
        hint = " Put quotes around a value that holds [ or *." if needs_quotes else ""
        raise ConfigError(source, line, f"not valid YAML: {problem}.{hint}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise ConfigError(source, line, "not valid YAML: it holds a control character.") from None
    values = _value(root, (), document) if root else None
    if not isinstance(values, dict | None):
        raise ConfigError(source, 1, 'expected keys with values, such as "preset: default".')
    document.values = values or {}
    return document


def read_shipped(text: str) -> dict[str, Any]:
    """The values of a file of our own, which needs no guards and can take the faster parser's poorer errors."""
    root = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    values: dict[str, Any] = _value(root, (), Document("a preset")) if root else {}
    return values


def _refuse_expansion(text: str, source: str) -> None:
    """Aliases and deep nesting let a small file cost a great deal."""
    depth = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            raise ConfigError(source, line, "YAML aliases are not read. Write the value out, or quote its *.")
        if depth > _MAX_DEPTH:
            raise ConfigError(source, line, f"nested deeper than the limit of {_MAX_DEPTH}.")


def _value(node: yaml.Node, path: KeyPath, document: Document) -> Any:
    document.lines.setdefault(path, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, (*path, index), document) for index, item in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return None if node.tag.endswith(":null") else node.value
    mapping: dict[str, Any] = {}
    for key, item in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise ConfigError(document.source, line, "a key must be a word.")
        if key.value in mapping:
            raise ConfigError(document.source, line, f'"{key.value[:60]}" is given twice. Keep one.')
        document.lines[*path, key.value] = line
        mapping[key.value] = _value(item, (*path, key.value), document)
    return mapping
