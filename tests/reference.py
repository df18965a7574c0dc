"""Writes the files that come from the definitions: `python -m tests.reference`."""

import json
from pathlib import Path

from bot.rules.catalog import all_rules, load_config, severity_of
from bot.rules.reference import config_schema, entry
from bot.settings.config import Config
from bot.settings.section import Section
from bot.settings.shipped import preset_names, preset_text

ROOT = Path(__file__).parent.parent
MARKER = "<!-- The rest is written by `python -m tests.reference`. -->"


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def rules_part():
    presets = {name: load_config(preset=name) for name in preset_names()}
    rows = []
    for name, rule in all_rules().items():
        others = {}
        for preset, config in presets.items():
            if (severity := severity_of(rule, config)) != rule.severity:
                others.setdefault(severity or "off", []).append(preset)
        differences = "; ".join(f"{severity} in {', '.join(names)}" for severity, names in others.items())
        rows.append([f"[`{name}`](#{name})", rule.severity or "off", differences])
    entries = (f"## {name}\n\n{entry(rule)}" for name, rule in all_rules().items())
    return [table(["Rule", "Default", "Presets that differ"], rows), *entries]


def key_rows(section, under=""):
    defaults, schema = section.model_dump(mode="json"), section.model_json_schema()["properties"]
    for name, field in type(section).model_fields.items():
        if isinstance(getattr(section, name), Section):
            continue
        choices = ", ".join(f"`{it}`" for it in schema[name].get("enum", ()))
        default = "" if defaults[name] in (None, [], {}) else json.dumps(defaults[name]).replace('"', "")
        yield [f"`{under}{name}`", default and f"`{default}`", field.description + (choices and f" One of {choices}.")]


def config_part():
    about = [[f"`{name}`", preset_text(name).partition("\n")[0].removeprefix("# ")] for name in preset_names()]
    heads, config = ["Key", "Default", "Meaning"], Config()
    parts = ["## Presets", table(["Preset", "For"], about), "## Keys", table(heads, key_rows(config))]
    for name, section in config:
        if isinstance(section, Section):
            parts += [f"### {name}", table(heads, key_rows(section, f"{name}."))]
    return parts


def page(path, parts):
    written = path.read_text(encoding="utf-8").partition(MARKER)[0]
    return "\n\n".join([written + MARKER, *parts]) + "\n"


def generated():
    rules, config = ROOT / "docs/rules.md", ROOT / "docs/config.md"
    return {
        ROOT / "config/schema.json": json.dumps(config_schema(), indent=2) + "\n",
        rules: page(rules, rules_part()),
        config: page(config, config_part()),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
