"""What a pull request template shows of a project's dialect."""

import re
from dataclasses import dataclass, field
from typing import Any

from bot.notes.markdown import Source
from bot.notes.reading import read_notes
from bot.notes.writing import render_block
from bot.rules.catalog import load_config
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.settings.shipped import preset_names

_ABOUT_NOTES = r"release[ _-]?notes?|change[ _-]?log"
_OTHER_FENCE = re.compile(rf"(?:{_ABOUT_NOTES})(?:[_-]\w{{1,20}})?", re.IGNORECASE)
_OTHER_LINE = re.compile(rf"(?:{_ABOUT_NOTES})(?: entry)?:", re.IGNORECASE)
_PROW_COMMAND = re.compile(r"^\W*/kind\b|`/kind\b", re.MULTILINE)
_NEARBY = 300


@dataclass(frozen=True)
class Match:
    preset: str
    reason: str
    dialect: dict[str, Any] = field(default_factory=dict)
    """Where the template departs from the preset."""


def match_template(template: str, has_owners: bool) -> Match | None:
    """None when it has no place for a note. `has_owners` says that there is an OWNERS file, as Prow wants."""
    plain = load_config().dialect
    for config in (load_config(preset=name) for name in preset_names()):
        if config.dialect != plain and _is_written_for(template, config, plain):
            return Match(config.preset, f"the template has {describe(config.dialect)}")
    reading = read_notes(template, plain)
    if all(block.defect for block in reading.blocks) and (other := _own_dialect(template)):
        return Match("default", f"the template has {describe(Dialect(**other))}", other)
    if not reading.blocks:
        return None
    first = reading.blocks[0]
    departures: dict[str, Any] = {}
    if re.match(r"\W*release-notes", first.span.of(template)):
        departures["markers"] = ["release-notes", "release-note"]
    if first.is_none and (word := first.content.strip(". ")) != plain.none and word.isalpha():
        departures["none"] = word
    reason = f"the template has {describe(Dialect(**departures))}"
    if sign := "/kind commands" if _PROW_COMMAND.search(template) else "an OWNERS file" * has_owners:
        return Match("kubernetes", f"{reason}, and the project shows signs of Prow ({sign})", departures)
    return Match("default", reason, departures)


def describe(dialect: Dialect) -> str:
    marker = dialect.markers[0].replace("{type}", "TYPE").replace("{audience}", "AUDIENCE")
    return f'a "{marker}" {"block" if dialect.form == "fence" else "line"}'


def _is_written_for(template: str, config: Config, plain: Dialect) -> bool:
    dialect = config.dialect
    block = next((it for it in read_notes(template, dialect).blocks if not it.defect), None)
    if block is None:
        return False
    if dialect.form == "line":
        # "Notes:" is as often for the reviewers.
        nearby = template[max(0, block.span.start - _NEARBY) : block.span.end + _NEARBY]
        return bool(re.search(_ABOUT_NOTES, nearby, re.IGNORECASE))
    if set(dialect.markers).isdisjoint(plain.markers):
        return True
    # The block is the common one, so only the preset's types tell, or its word for none beside its name.
    if dialect.types:
        return sum(f"[{it}]" in template for it in dialect.types) > 1
    return block.content.strip(".") == dialect.none and config.preset in template.lower()


def _own_dialect(template: str) -> dict[str, Any] | None:
    source = Source(template)
    for leaf in source.leaves:
        info = leaf.info.strip()
        shown = leaf.kind == "fence" and not leaf.quoted and not source.is_hidden(source.starts[leaf.first])
        if shown and _OTHER_FENCE.fullmatch(info) and info.lower() not in Dialect().markers:
            return {"markers": [info]}
    if read_notes(template, Dialect()).blocks:
        return None
    labels = (_OTHER_LINE.match(source.lines[line]) for line in source.spoken_lines())
    return next(({"form": "line", "markers": [label[0]]} for label in labels if label), None)


def stated_tense(template: str) -> str | None:
    """What the template's advice asks for, where it speaks of the note."""
    for about in re.finditer(_ABOUT_NOTES, template, re.IGNORECASE):
        if asked := re.search(r"past[ -]tense|imperative", template[about.end() :][:_NEARBY], re.IGNORECASE):
            return "imperative" if asked[0].lower() == "imperative" else "past"
    return None


def offered_section(dialect: Dialect) -> str:
    none = f'write "{dialect.none}"' if dialect.none and not dialect.none_type else "leave it empty"
    advice = f"<!-- What will users notice? If nothing, {none}. -->"
    return f"#### Release note\n\n{advice}\n\n{render_block('', dialect).rstrip()}\n"


def with_section(template: str, dialect: Dialect) -> str:
    """The template with the offered section at its end, in its own line ends."""
    eol = Source(template).eol
    ends = template[len(template.rstrip()) :].count("\n")
    gap = eol * max(0, 2 - ends) if template.strip() else ""
    return template + gap + offered_section(dialect).replace("\n", eol)
