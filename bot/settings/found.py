"""The settings that were found in a project, and how a config is laid over them."""

from dataclasses import field
from typing import Any

from bot.model.values import value_class
from bot.settings.config import Config
from bot.settings.shipped import tool_preset_names

Keys = dict[str, Any]

_FILE_KEYS = {"tool", "roots", "folders", "file_name", "types"}


@value_class
class Found:
    """What a project's own files and changes show. It is stored as JSON."""

    keys: dict[str, Keys] = field(default_factory=dict)
    """The settings, by the section of the config."""
    evidence: dict[str, str] = field(default_factory=dict)
    """For each of those sections, a sentence that says what was found and from what."""
    preset: str = "default"
    """The preset that fits. Its labels and house style apply only once a config names it."""
    changelog: str | None = None
    """The file that has the project's releases, whoever writes it."""
    notes: Keys = field(default_factory=dict)
    """All the keys of `notes` in force, with the tool's own settings, for those who cannot read those again."""
    details: Keys = field(default_factory=dict)
    config_digest: str = ""
    """That of the config under which `notes` and `details` hold."""


def leaves_open(config: Config) -> bool:
    """Tell whether anything that could be found would count under this config."""
    return not (_has_house_block(config) and "form" in config.changelog.model_fields_set)


def with_found(config: Config, found: Found) -> Config:
    """Fill in the keys that the config and its preset leave out, but for those that would undo a key of theirs."""
    evidence: dict[tuple[str, str], str] = {}
    for section, keys in found.keys.items():
        taken = getattr(config, section).model_fields_set | _overruled(config, section, keys)
        evidence |= {(section, key): found.evidence[section] for key in keys if key not in taken}
    filled = config
    for section, key in evidence:
        filled = filled.with_keys(section, **{key: _frozen(found.keys[section][key])})
    # To name the default preset is to choose its block, so that goes on counting beside a tool's files.
    names_default = "preset" in config.model_fields_set and config.preset == "default"
    if names_default and ("notes", "origins") in evidence and filled.notes.origins == ("files",):
        filled = filled.with_keys("notes", origins=("files", "description"))
    return filled.with_evidence(evidence)


def _overruled(config: Config, section: str, keys: Keys) -> set[str]:
    """List the found keys that describe another place or form than the one that the config chooses."""
    settings = getattr(config, section)
    given = settings.model_fields_set

    def differs(*names: str) -> bool:
        return any(name in given and getattr(settings, name) != _frozen(keys.get(name)) for name in names)

    if section == "changelog":
        if differs("path"):
            return set(keys)
        if differs("form") or ("form" in keys and given - {"path", "titles"}):
            return set(keys) - {"path"}
        return {"section"} if "sections" in given and not keys.get("section") else set()
    if _has_house_block(config):
        return set(keys)
    if section != "notes":
        return set()
    insists = "origins" in given or config.labels.missing or "missing-note" in config.rules
    overruled = _FILE_KEYS if differs("tool", "roots", "folders") else set()
    if insists and not keys.get("required", True):
        return overruled | {"required", "origins"}
    return overruled


def _has_house_block(config: Config) -> bool:
    """Tell whether the config describes a block, and so says that notes are written in descriptions."""
    return config.preset not in ("default", *tool_preset_names()) or "markers" in config.dialect.model_fields_set


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(value) if isinstance(value, list) else value
