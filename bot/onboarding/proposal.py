"""Writes down what was found in a project as a short commented config, for `relnote init`."""

import sys
from typing import Any

import yaml

from bot.habits.project import Habits
from bot.habits.style import FREE, LEARN, TRAITS
from bot.history.index import History
from bot.rules.catalog import load_config
from bot.settings.config import Config
from bot.settings.found import Found, Keys

_HEADER = "# relnote's config. `relnote config show` prints every setting, and the style that your notes keep.\n"
_SUBJECTS = {
    "tense": "Tense",
    "capital": "First letter",
    "final_period": "Full stop",
    "commit_type": "Commit type",
    "type_tag": "Tag",
    "component": "Component",
    "prefix_markup": "Prefix",
    "breaking_mark": "Breaking",
    "backticks": "Backticks",
}
# A preset's keys that are not learnt, and that would impose its project's habits on another.
_HABITS = ("versions", "version_format", "prefix_format")


class _Dumper(yaml.SafeDumper):
    """Writes each list and each text on one line."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> yaml.SequenceNode:
        return super().represent_sequence(tag, sequence, True)

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, '"' if "\n" in value else style)


def written_down(found: Found, history: History) -> str:
    """Write what was found as a config. The style is left out, so that it goes on following the project."""
    preset = load_config(preset=found.preset)
    implied = preset.model_dump(mode="json", exclude_unset=True)
    parts = [_HEADER, _as_yaml({"preset": found.preset})]
    evidence = {"style": "The preset's style is not this project's."} | found.evidence
    style = _presets_style_undone(preset, history) | found.keys.get("style", {})
    for section, keys in (found.keys | {"style": style}).items():
        if own := {key: value for key, value in keys.items() if value != implied.get(section, {}).get(key)}:
            parts.append(f"# {evidence[section]}\n{_as_yaml({section: own})}")
    return "\n".join(parts)


def _as_yaml(values: Keys) -> str:
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


def style_in_force(config: Config, history: History) -> dict[str, str]:
    """Describe each point of style with its evidence, by subject. One that no note bears on is left out."""
    return {
        _SUBJECTS[key]: f"{choice.value:<11} {choice.evidence}"
        for key, choice in Habits(config, history).style.explained().items()
        if choice.value != FREE or (choice.tally and choice.tally.votes)
    }


def _presets_style_undone(preset: Config, history: History) -> Keys:
    """Hand back to learning what the preset sets and the record does not keep.

    A template shows only where the notes are, and many projects share one with the project that a preset is named for.
    """
    imposed, learnt = Habits(preset, history).style, Habits(Config(), history).style
    if not learnt.has_record:
        return {}
    differing = [key for key in TRAITS if imposed[key].value not in (FREE, learnt[key].value)]
    habits = [key for key in _HABITS if differing and key in preset.style.model_fields_set]
    return dict.fromkeys(differing, LEARN) | {key: getattr(Config().style, key) for key in habits}
