"""What the definitions say of themselves: a rule's entry in the manual, and the config's JSON schema."""

from typing import Any

from bot.history.index import History
from bot.model.pull import Pull
from bot.model.verdict import Severity
from bot.rules.catalog import all_rules, severity_of
from bot.rules.context import Context
from bot.rules.definition import Given, Rule
from bot.rules.trial import is_enforced, trial_evidence, trial_of
from bot.settings.config import Config
from bot.settings.shipped import all_preset_names
from bot.text.escape import fenced

_MOST_EXAMPLE_LINES = 12


def summary(rule: Rule) -> str:
    return " ".join(rule.doc.partition("\n\n")[0].split())


def entry(rule: Rule) -> str:
    """Write the rule's reason, options and examples in Markdown."""
    parts = [rule.doc]
    options = rule.options.model_fields.items()
    if options:
        parts.append("\n".join(f"- `{name}` (default {key.default}): {key.description}" for name, key in options))
    parts += _surroundings(rule.given)
    return "\n\n".join([*parts, "Reported:", _sample(rule.bad), "Accepted:", _sample(rule.good)])


def _surroundings(given: Given) -> list[str]:
    """Format what a rule's example is given, such as its config, title and labels, as captioned samples."""
    samples = {
        "With this config": given.config,
        "With this title": given.title,
        "With these labels": "\n".join(given.labels),
        "With this diff": "\n".join(f"{file.filename}\n{file.patch or ''}".strip() for file in given.files),
        "In this pull request": f"#{given.number}" if given.number else "",
        "As the patch of this file" if given.is_patch else "In this file": given.path,
        "As the name of a file that holds": given.content,
        "After these earlier notes": "\n".join(note.text for note in given.history),
    }
    return [f"{lead}:\n\n{_sample(text)}" for lead, text in samples.items() if text]


def _sample(text: str) -> str:
    lines = text.split("\n")
    if len(lines) > _MOST_EXAMPLE_LINES:
        lines[_MOST_EXAMPLE_LINES // 2 :] = [f"... and {len(lines) - _MOST_EXAMPLE_LINES // 2} more lines"]
    return fenced("\n".join(lines))


def config_schema() -> dict[str, Any]:
    schema = Config.model_json_schema()
    schema["$defs"].pop("RuleSetting")
    schema["$defs"]["Severity"] = {"enum": [*map(str, Severity), "off"]}
    schema["properties"]["preset"]["enum"] = all_preset_names()
    rules = {name: _rule_schema(rule) for name, rule in all_rules().items()}
    schema["properties"]["rules"] |= {"properties": rules, "additionalProperties": False}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "relnote config"}


def _rule_schema(rule: Rule) -> dict[str, Any]:
    severity = {"$ref": "#/$defs/Severity"}
    properties = {"severity": severity, **rule.options.model_json_schema()["properties"]}
    mapping = {"type": "object", "properties": properties, "additionalProperties": False}
    return {"description": summary(rule), "anyOf": [severity, mapping]}


def explained(config: Config, history: History) -> tuple[dict[str, Any], dict[tuple[str, str], str]]:
    """Return the settings in force, and the evidence for each that can be learnt, by its section and key."""
    context = Context(Pull(), config, history)
    values: dict[str, Any] = config.model_dump(mode="json") | {"rules": {}}
    evidence = dict(config.evidence)
    for key, choice in context.style.explained().items():
        values["style"][key] = choice.value
        evidence.setdefault(("style", key), choice.evidence)
    for name, rule in all_rules().items():
        given = config.rules[name].model_extra if name in config.rules else {}
        options = rule.options.model_validate(given).model_dump(mode="json")
        severity = severity_of(rule, config)
        if severity and (trial := trial_of(rule, context)):
            evidence["rules", name] = trial_evidence(trial)
            severity = severity if is_enforced(rule, context) else None
        shown = str(severity or "off")
        values["rules"][name] = {"severity": shown, **options} if options else shown
    if length := context.style.max_words:
        values["rules"]["too-long"]["max_words"] = int(length.value)
        evidence["rules", "too-long"] = f"{length.evidence}, and the usual one has {context.style.usual_words} words"
    return values, evidence
