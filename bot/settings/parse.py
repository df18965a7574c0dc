"""Parses a config file into a `Config`, or raises an error that names the line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError

from bot.model.errors import UserError, did_you_mean
from bot.model.limits import CONFIG_BYTES
from bot.settings.config import Config
from bot.settings.section import Section
from bot.settings.shipped import all_preset_names, preset_text

KeyPath = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)

_MAX_DEPTH = 12
_EXPECTED = {
    "tuple_type": "a list, such as [one, two]",
    "model_type": "keys with values",
    "dict_type": "keys with values",
    "string_type": "text",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "int_parsing": "a whole number",
}


class ConfigError(UserError):
    def __init__(self, source: str, line: int, problem: str) -> None:
        super().__init__(f"{source}:{line}: {problem}")


@dataclass
class Document:
    """A YAML file's values, with the line of each key.

    Scalars stay strings, so `off` and `1.10` reach the config's types as they were typed.
    """

    source: str
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[KeyPath, int] = field(default_factory=dict)

    def error(self, path: KeyPath, problem: str) -> ConfigError:
        """Make an error at the line of this key, or of the nearest key above it that the file has."""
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
    """Read a preset. It is trusted, so it skips the guards and uses the faster parser, whose errors are poorer."""
    root = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    values: dict[str, Any] = _value(root, (), Document("a preset")) if root else {}
    return values


def _refuse_expansion(text: str, source: str) -> None:
    """Refuse aliases and deep nesting, with which a small file could take much time and memory."""
    depth = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            raise ConfigError(source, line, "YAML aliases are not read. Write the value out, or quote its *.")
        if depth > _MAX_DEPTH:
            raise ConfigError(source, line, f"nested deeper than the limit of {_MAX_DEPTH}.")


def _value(node: yaml.Node, path: KeyPath, document: Document) -> Any:
    """Convert a node to plain values, and record each key's line in the document."""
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


def parse_config(text: str, source: str, rules: Mapping[str, type[Section]], preset: str | None = None) -> Config:
    """Parse a config, lay it over its preset and validate the result.

    `rules` gives each rule's options. `preset` takes the place of the one that the file names.
    """
    document = read_document(text, source)
    name = str(preset or document.values.get("preset") or "default").lower()
    if name not in all_preset_names():
        hint = did_you_mean(name, all_preset_names()) or f" The presets are {', '.join(all_preset_names())}."
        problem = f'unknown preset "{name[:60]}".{hint}'
        raise UserError(problem) if preset else document.error(("preset",), problem)
    base = read_shipped(preset_text(name))
    values = _overlay(_expand_severities(base), _expand_severities(document.values))
    values |= {"preset": name} if preset or "preset" in document.values else {}
    if document.values.keys() <= {"preset"}:
        return _trusted(Config, values)
    config = _validate(Config, values, document)
    for rule, setting in config.rules.items():
        if rule not in rules:
            raise document.error(("rules", rule), f'unknown rule "{rule[:60]}".{did_you_mean(rule, rules)}')
        if setting.model_extra:
            _validate(rules[rule], setting.model_extra, document, ("rules", rule))
    return config


def _expand_severities(values: dict[str, Any]) -> dict[str, Any]:
    """Rewrite `rule: warning` as `rule: {severity: warning}`, so that the rule keeps the preset's options."""
    rules = values.get("rules")
    if not isinstance(rules, dict):
        return values
    expanded = {name: {"severity": setting} for name, setting in rules.items() if isinstance(setting, str)}
    return values | {"rules": rules | expanded}


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Lay a config's values over its preset's, key by key at every depth."""
    merged = dict(base)
    # A changelog with its own layout has none of the preset's sections.
    if changes.get("section") is not None and changes.get("sections"):
        merged.pop("sections", None)
    for key, value in changes.items():
        if isinstance(value, dict):
            merged[key] = _overlay(merged[key] if isinstance(merged.get(key), dict) else {}, value)
        elif value is not None:
            merged[key] = value
        elif isinstance(merged.get(key), str):
            # Null unsets a value. Under a section or a list, it only means that every line is commented out.
            del merged[key]
    return merged


def _trusted(model: type[Model], values: dict[str, Any]) -> Model:
    """Make a section from a preset's own values, unchecked. Making pydantic's validator is a fifth of a check."""
    kinds = {key: field.annotation for key, field in model.model_fields.items()}
    return model.model_construct(**{key: _as_kind(kinds.get(key), value) for key, value in values.items()})


def _as_kind(kind: Any, value: Any) -> Any:
    """Convert a preset's value to the type of its field."""
    if isinstance(value, list):
        return tuple(value)
    if isinstance(value, dict) and get_origin(kind) is dict:
        return {key: _as_kind(get_args(kind)[1], item) for key, item in value.items()}
    if isinstance(value, dict):
        return _trusted(kind, value)
    return value == "true" if kind in (bool, bool | None) else value


def _validate(model: type[Model], values: dict[str, Any], document: Document, under: KeyPath = ()) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _explain(error.errors()[0], model, document, under) from None


def _explain(error: Mapping[str, Any], model: type[BaseModel], document: Document, under: KeyPath) -> ConfigError:
    """Reword one of pydantic's errors for the person who wrote the config."""
    path = (*under, *error["loc"])
    key = ".".join(part[:60] for part in path if isinstance(part, str))
    if error["type"] == "extra_forbidden":
        known = _keys_at(model, error["loc"][:-1])
        if under:  # Among a rule's options.
            known.append("severity")
        problem = f'unknown key "{key}".{did_you_mean(str(path[-1]), known)}'
    elif error["type"] == "literal_error":
        choices = re.findall(r"'([^']*)'", error["ctx"]["expected"])
        given = str(error["input"])[:60]
        problem = f'"{key}" must be one of {", ".join(choices)}, not "{given}".{did_you_mean(given, choices)}'
    elif error["type"] in _EXPECTED:
        problem = f'"{key}" must be {_EXPECTED[error["type"]]}.'
    else:
        problem = f'"{key}": {error["msg"].removeprefix("Value error, ").rstrip(".")}.'
    return document.error(path, problem)


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    """List the keys that the section at this path accepts."""
    for part in path:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            inner = (kind for kind in (annotation, *get_args(annotation)) if isinstance(kind, type))
            model = next((kind for kind in inner if issubclass(kind, BaseModel)), model)
    return list(model.model_fields)
