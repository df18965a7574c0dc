"""From a config file's text to a Config, or to an error that names the line."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from bot.model.errors import UserError, did_you_mean
from bot.settings.config import Config
from bot.settings.document import ConfigError, Document, KeyPath, read_document, read_shipped
from bot.settings.section import Section
from bot.settings.shipped import preset_names, preset_text

Model = TypeVar("Model", bound=BaseModel)

_EXPECTED = {
    "tuple_type": "a list, such as [one, two]",
    "model_type": "keys with values",
    "dict_type": "keys with values",
    "string_type": "text",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "int_parsing": "a whole number",
}


def parse_config(text: str, source: str, rules: Mapping[str, type[Section]], preset: str | None = None) -> Config:
    """`rules` gives each rule's options; `preset` takes the place of the one that the file names."""
    document = read_document(text, source)
    name = str(preset or document.values.get("preset") or "default").lower()
    if name not in preset_names():
        hint = did_you_mean(name, preset_names()) or f" The presets are {', '.join(preset_names())}."
        problem = f'unknown preset "{name[:60]}".{hint}'
        raise UserError(problem) if preset else document.error(("preset",), problem)
    base = read_shipped(preset_text(name))
    config = _validate(Config, _overlay(_spelled_out(base), _spelled_out(document.values)) | {"preset": name}, document)
    for rule, setting in config.rules.items():
        if rule not in rules:
            raise document.error(("rules", rule), f'unknown rule "{rule[:60]}".{did_you_mean(rule, rules)}')
        if setting.model_extra:
            _validate(rules[rule], setting.model_extra, document, ("rules", rule))
    return config


def _spelled_out(values: dict[str, Any]) -> dict[str, Any]:
    """A rule's bare severity as a mapping, so that it keeps the preset's options."""
    rules = values.get("rules")
    if not isinstance(rules, dict):
        return values
    return values | {"rules": {name: {"severity": it} if isinstance(it, str) else it for name, it in rules.items()}}


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict):
            merged[key] = _overlay(base[key] if isinstance(base.get(key), dict) else {}, value)
        elif value is not None:
            merged[key] = value
        elif isinstance(base.get(key), str):
            # Null unsets a value. Under a section or a list, it only means that every line is commented out.
            del merged[key]
    return merged


def _validate(model: type[Model], values: dict[str, Any], document: Document, under: KeyPath = ()) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _explain(error.errors()[0], model, document, under) from None


def _explain(error: Mapping[str, Any], model: type[BaseModel], document: Document, under: KeyPath) -> ConfigError:
    path = (*under, *error["loc"])
    key = ".".join(part[:60] for part in path if isinstance(part, str))
    if error["type"] == "extra_forbidden":
        known = [*_keys_at(model, error["loc"][:-1]), *(["severity"] if under else [])]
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
    for part in path:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            inner = (it for it in (annotation, *get_args(annotation)) if isinstance(it, type))
            model = next((it for it in inner if issubclass(it, BaseModel)), model)
    return list(model.model_fields)
