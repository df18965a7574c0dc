"""Proposes the config that suits a project, as a short commented file, for `relnote init`."""

import json
import sys
import textwrap
from dataclasses import dataclass
from typing import Any

import yaml

from bot.history.index import History
from bot.model.verdict import Status
from bot.notes.note import Note
from bot.onboarding.habits import Habit, Trial, latest_notes, style_habits, try_on, usual_prefixes
from bot.onboarding.place import Place
from bot.onboarding.template import Match, stated_tense
from bot.rules.catalog import load_config
from bot.settings.config import Config

_HEADER = "# relnote's config. `relnote config show` prints every setting, and `relnote rules` every rule.\n"
_NO_BLOCK = Match("default", "no template has a block or line for a note")
_STYLE_KEYS = {"tense": "Tense", "capital": "First letter", "final_period": "Full stop"}
_PREFIXES_NAMED = 6
_MOST_PREFIXES = 40
_PREFIX_RULE = "component-prefix"


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    config: Config
    inferred: dict[str, str]
    """What was decided and why, by subject."""
    trial: Trial


def propose_config(
    template: str,
    match: Match | None,
    changelogs: list[str],
    history: History,
    place: Place | None = None,
    form: dict[str, Any] | None = None,
) -> Proposal:
    match, note_settings = _with_place(match, place)
    notes = latest_notes(history)
    preset = load_config(preset=match.preset)
    habits = style_habits(notes)
    if tense := stated_tense(template):
        habits["tense"] = Habit(tense, "the template asks for it")
    inferred = {"Notes": place.reason} if place else {}
    inferred["Preset"] = f"{match.preset}: {match.reason}"
    labels = list(filter(None, map(preset.labels.for_status, Status)))
    if labels:
        inferred["Labels"] = ", ".join(labels)

    style = []
    for key, subject in _STYLE_KEYS.items():
        habit = habits.get(key) or Habit(getattr(preset.style, key), "the preset's, as too few notes tell")
        inferred[subject] = f"{habit.value}: {habit.evidence}"
        if key in habits:
            style.append(_setting(key, habit.value, habit.evidence))
    prefixes, always = usual_prefixes(notes)
    named = ", ".join(prefixes[:_PREFIXES_NAMED])
    if len(prefixes) > _PREFIXES_NAMED:
        named += ", ..."
    if always and len(prefixes) <= _MOST_PREFIXES:
        inferred["Prefixes"] = f"expected: nearly every note has one of {named}"
        style.append(_setting("prefixes", prefixes, "nearly every note starts with one of these"))
    else:
        inferred["Prefixes"] = f"optional: some notes have {named}" if prefixes else "none in use"

    sections = [
        _setting("preset", match.preset, match.reason),
        _section("notes", [_setting(key, value) for key, value in note_settings.items()]),
        _section("dialect", [_setting(key, value) for key, value in match.dialect.items()]),
        _section("style", style),
    ]
    if changelogs:
        sections.append(_section("history", [_setting("paths", changelogs, "new notes are checked against these")]))
    if form:
        inferred["Releases"] = f"go into {form['path']}" + (", in the form of its last ones" if len(form) > 1 else "")
        sections.append(_section("changelog", [_form_setting(key, value) for key, value in form.items()]))
    proposal = _tried(sections, inferred, notes, history)
    if not proposal.trial.goes_against_habit(_PREFIX_RULE):
        return proposal
    why = 'many notes start with a commit type, such as "fix:"'
    sections.append(_section("rules", [_setting(_PREFIX_RULE, "off", why)]))
    return _tried(sections, inferred | {"Prefixes": f"free: {why}"}, notes, history)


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


def _tried(sections: list[str], inferred: dict[str, str], notes: list[Note], history: History) -> Proposal:
    """Join the sections into a config, and try it on the earlier notes."""
    text = "\n".join([_HEADER, *filter(None, sections)])
    config = load_config(text)
    return Proposal(text, config, inferred, try_on(notes, config, history))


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
