"""Proposes the config that suits a project, as a short commented file, for `relnote init`."""

import json
import sys
import textwrap
from dataclasses import dataclass
from typing import Any

import yaml

from bot.habits.project import Habits
from bot.habits.style import FREE, LEARN, TRAITS
from bot.history.index import History
from bot.model.verdict import Status
from bot.onboarding.place import Place
from bot.onboarding.template import Match, stated_tense
from bot.rules.catalog import load_config
from bot.settings.config import Config

_HEADER = "# relnote's config. `relnote config show` prints every setting, and the style that your notes keep.\n"
_NO_BLOCK = Match("default", "no template has a block or line for a note")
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


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    config: Config
    inferred: dict[str, str]
    """What was decided and why, by subject."""


def propose_config(
    template: str, match: Match | None, history: History, place: Place | None, form: dict[str, Any]
) -> Proposal:
    """Propose what cannot be learnt. The style is left out, so that it follows the project."""
    match, note_settings = _with_place(match, place)
    preset = load_config(preset=match.preset)
    inferred = {"Notes": place.reason} if place else {}
    inferred["Preset"] = f"{match.preset}: {match.reason}"
    if labels := list(filter(None, map(preset.labels.for_status, Status))):
        inferred["Labels"] = ", ".join(labels)
    style = _presets_style_undone(preset, history)
    if tense := stated_tense(template):
        style["tense"] = _setting("tense", tense, "the template asks for it")
    sections = [
        _setting("preset", match.preset, match.reason),
        _section("notes", [_setting(key, value) for key, value in note_settings.items()]),
        _section("dialect", [_setting(key, value) for key, value in match.dialect.items()]),
        _section("style", list(style.values())),
    ]
    if form:
        inferred["Releases"] = f"go into {form['path']}" + (", in the form of its last ones" if len(form) > 1 else "")
        sections.append(_section("changelog", [_form_setting(key, value) for key, value in form.items()]))
    text = "\n".join([_HEADER, *filter(None, sections)])
    return Proposal(text, load_config(text), inferred)


def style_in_force(config: Config, history: History) -> dict[str, str]:
    """Each point of style with its evidence, by subject. One that no note bears on is left out."""
    choices = Habits(config, history).style.explained()
    shown = {key: it for key, it in choices.items() if it.value != FREE or (it.tally and it.tally.votes)}
    return {_SUBJECTS[key]: f"{it.value:<11} {it.evidence}" for key, it in shown.items()}


def _presets_style_undone(preset: Config, history: History) -> dict[str, str]:
    """Hand back to learning what the preset sets and the record does not keep.

    A template shows only where the notes are, and many projects share one with the project that a preset is named for.
    """
    imposed, learnt = Habits(preset, history).style, Habits(Config(), history).style
    if not learnt.has_record:
        return {}
    differing = [key for key in TRAITS if imposed[key].value not in (FREE, learnt[key].value)]
    settings = {key: _setting(key, LEARN, f"not the preset's, since {learnt[key].evidence}") for key in differing}
    habits = [key for key in _HABITS if differing and key in preset.style.model_fields_set]
    return settings | {key: _setting(key, getattr(Config().style, key)) for key in habits}


def _with_place(match: Match | None, place: Place | None) -> tuple[Match, dict[str, Any]]:
    """Choose the preset and the keys of `notes`. A block in the template goes on counting, beside any files."""
    if not place:
        return match or _NO_BLOCK, {}
    if match:
        tool = {"origins": ["files", "description"], "tool": place.preset} if place.preset else {}
        return match, tool | place.notes
    if place.preset:
        return Match(place.preset, "the repository has that tool's files"), place.notes
    return _NO_BLOCK, place.notes


def _setting(key: str, value: Any, why: str = "") -> str:
    line = yaml.safe_dump(
        {key: value}, default_flow_style=None if isinstance(value, list) else False, width=sys.maxsize
    )
    return f"# {why[0].upper()}{why[1:]}.\n{line}" if why else line


def _form_setting(key: str, value: Any) -> str:
    if key == "sections" and value:
        return _section(key, [_setting(title, kinds) for title, kinds in value.items()])
    if key == "titles":
        return _setting(key, value, "most entries began as titles, so in a clone those stand in for missing notes")
    return f"{key}: {json.dumps(value, ensure_ascii=False)}\n"


def _section(name: str, settings: list[str]) -> str:
    return f"{name}:\n{textwrap.indent(''.join(settings), '  ')}" if settings else ""
