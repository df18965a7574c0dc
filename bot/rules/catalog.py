"""Every rule, and config checked against them."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

import bot.rules
from bot.model.verdict import Severity
from bot.rules.definition import DEFINED, Rule, Written
from bot.settings.config import CONFIG_PATH, Config
from bot.settings.parse import parse_config


@cache
def all_rules() -> Mapping[str, Rule]:
    for module in pkgutil.walk_packages(bot.rules.__path__, "bot.rules."):
        importlib.import_module(module.name)
    return dict(sorted(DEFINED.items()))


def unsuited(written: Written) -> frozenset[str]:
    """Name the rules that do not suit a note written so."""
    return frozenset(name for name, rule in all_rules().items() if rule.not_for & written)


def load_config(text: str = "", source: str = CONFIG_PATH, preset: str | None = None) -> Config:
    return parse_config(text, source, {name: rule.options for name, rule in all_rules().items()}, preset)


def severity_of(rule: Rule, config: Config) -> Severity | None:
    """Return the rule's severity under this config, or None when it is off."""
    chosen = config.rules[rule.name].severity if rule.name in config.rules else None
    if chosen is None:
        return rule.severity
    return None if chosen == "off" else Severity(chosen)
