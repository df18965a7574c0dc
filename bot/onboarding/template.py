"""Finds the preset that fits a pull request template, and offers a block to a template that has none."""

import re
from collections.abc import Iterable
from dataclasses import field
from typing import Any

from bot.model.values import value_class
from bot.notes.reading import read_notes
from bot.notes.writing import render_block
from bot.rules.catalog import load_config
from bot.settings.config import TEMPLATE_FOLDERS, Config
from bot.settings.dialect import Dialect
from bot.settings.shipped import preset_names
from bot.text.escape import code
from bot.text.markdown import Source

ABOUT_NOTES = r"release[ _-]?notes?|change[ _-]?log"
_OTHER_FENCE = re.compile(rf"(?:{ABOUT_NOTES})(?:[_-]\w{{1,20}})?", re.IGNORECASE)
_OTHER_LINE = re.compile(rf"(?:{ABOUT_NOTES})(?: entry)?:", re.IGNORECASE)
_NOTES_HEADING = re.compile(rf"\W*(?:{ABOUT_NOTES})(?: entry| \(optional\))?\W*", re.IGNORECASE)
_PROW_COMMAND = re.compile(r"^\W*/kind\b|`/kind\b", re.MULTILINE)
_TENSE = re.compile(r"past[ -]tense|imperative", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[\n.;]|\bbut\b")
_NOT_ASKING = re.compile(r"\b(?:not|never|avoid|\w+n't|commits?|titles?)\b", re.IGNORECASE)
_NEARBY = 300
_TEMPLATE = re.compile(
    r"(?:(?P<folder>\.github|docs)/)?(?i:pull_request_template(?:\.md|\.txt|(?P<choice>/[^/]+\.md))?)"
)


@value_class
class Match:
    preset: str
    reason: str
    dialect: dict[str, Any] = field(default_factory=dict)
    """The keys of `dialect` without which the template's block would not be read or written as it is."""
    notes: dict[str, Any] = field(default_factory=dict)
    """The keys of `notes` that go with such a block."""


def template_paths(paths: Iterable[str]) -> list[str]:
    """Pick out the pull request templates, GitHub's default first."""
    ranked = []
    for path in paths:
        if found := _TEMPLATE.fullmatch(path):
            ranked.append((bool(found["choice"]), TEMPLATE_FOLDERS.index(found["folder"] or ""), path))
    return [path for *_, path in sorted(ranked)]


def match_template(template: str, owners: str) -> Match | None:
    """Choose the preset for a template, or None if it has no place for a note. `owners` is the OWNERS file's text."""
    plain = load_config().dialect
    for config in (load_config(preset=name) for name in preset_names()):
        if config.dialect != plain and _is_written_for(template, config, plain):
            is_own_block = set(config.dialect.markers).isdisjoint(plain.markers)
            keys = config.model_dump(mode="json", exclude_unset=True) if is_own_block else {}
            reason = f"the template has {describe(config.dialect)}"
            return Match(config.preset, reason, keys.get("dialect", {}), keys.get("notes", {}))
    blocks = read_notes(template, plain).blocks
    if all(block.defect for block in blocks):
        own = _own_dialect(template, has_block=bool(blocks))
        if own:
            return Match("default", f"the template has {describe(Dialect(**own))}", own)
    if not blocks:
        return None
    first = blocks[0]
    departures: dict[str, Any] = {}
    if re.match(r"\W*release-notes", first.span.of(template)):
        departures["markers"] = ["release-notes", "release-note"]
    word = first.content.strip(". ")
    if first.is_none and word != plain.none and word.isalpha():
        departures["none"] = word
    reason = f"the template has {describe(Dialect(**departures))}"
    if sign := _sign_of_prow(template, owners):
        return Match("kubernetes", f"{reason}, and the project shows signs of Prow ({sign})", departures)
    return Match("default", reason, departures)


def _sign_of_prow(template: str, owners: str) -> str | None:
    if _PROW_COMMAND.search(template):
        return "/kind commands"
    # Gerrit's file of that name is a plain list of addresses.
    return "an OWNERS file" if "approvers:" in owners else None


def describe(dialect: Dialect) -> str:
    marker = dialect.markers[0].replace("{type}", "TYPE").replace("{audience}", "AUDIENCE")
    return f"a {code(marker)} {'block' if dialect.form == 'fence' else 'line'}"


def _is_written_for(template: str, config: Config, plain: Dialect) -> bool:
    """Tell whether a template's note block shows that the project uses this config's preset."""
    dialect = config.dialect
    block = next((block for block in read_notes(template, dialect).blocks if not block.defect), None)
    if block is None:
        return False
    if dialect.form == "line":
        # "Notes:" is as often for the reviewers.
        nearby = template[max(0, block.span.start - _NEARBY) : block.span.end + _NEARBY]
        return bool(re.search(ABOUT_NOTES, nearby, re.IGNORECASE))
    if set(dialect.markers).isdisjoint(plain.markers):
        return True
    # Many projects use this block. So look for the preset's types, or for both its name and its word for none.
    if dialect.types:
        return sum(f"[{name}]" in template for name in dialect.types) > 1
    return block.content.strip(".") == dialect.none and config.preset in template.lower()


def _own_dialect(template: str, has_block: bool) -> dict[str, Any] | None:
    """Return the dialect settings for a fence or a labelled line that no preset knows."""
    source = Source(template)
    for leaf in source.leaves:
        info = leaf.info.strip()
        shown = leaf.kind == "fence" and not leaf.quoted and not source.is_hidden(source.starts[leaf.first])
        if shown and _OTHER_FENCE.fullmatch(info) and info.lower() not in Dialect().markers:
            return {"markers": [info]}
    if has_block:
        return None
    for line in (source.lines[at].strip() for at in source.spoken_lines()):
        label = _OTHER_LINE.match(line.replace("**", ""))
        # A bold label alone on its line is a heading: authors write under it, and not after it.
        if label and not (line.startswith("**") and label.end() == len(label.string)):
            return {"form": "line", "markers": [label[0]]}
    return None


def stated_tense(template: str) -> str | None:
    """Return the tense that the template asks for, where it speaks of the note."""
    for about in re.finditer(ABOUT_NOTES, template, re.IGNORECASE):
        for clause in _CLAUSE_END.split(template[about.end() :][:_NEARBY]):
            asked = _TENSE.search(clause)
            if asked and not _NOT_ASKING.search(clause, 0, asked.start()):
                return "imperative" if asked[0].lower() == "imperative" else "past"
    return None


@value_class
class Offer:
    addition: str
    template: str
    """With the addition, in its own line ends."""
    under_own_heading: bool


def offer_block(template: str, dialect: Dialect) -> Offer:
    """Add a block at the end of the template's section on notes, or else in a new last section."""
    source = Source(template)
    section_end = _end_of_notes_section(source)
    none = f'write "{dialect.none}"' if dialect.none and not dialect.none_type else "leave it empty"
    addition = f"<!-- What will users notice? If nothing, {none}. -->\n\n{render_block('', dialect).rstrip()}\n"
    if section_end is None:
        addition = f"#### Release note\n\n{addition}"
        before, after = template, ""
    else:
        before, after = template[:section_end], template[section_end:]
    line_ends = before[len(before.rstrip()) :].count(source.eol)
    gap = "\n" * max(0, 2 - line_ends) if before.strip() else ""
    inserted = gap + addition + ("\n" if after else "")
    return Offer(addition, before + inserted.replace("\n", source.eol) + after, section_end is not None)


def _end_of_notes_section(source: Source) -> int | None:
    spoken = set(source.spoken_lines())
    headings = (leaf.first for leaf in source.leaves if leaf.kind == "heading" and leaf.first in spoken)
    for line in headings:
        if _NOTES_HEADING.fullmatch(source.lines[line]):
            following = next(headings, None)
            return len(source.text) if following is None else source.starts[following]
    return None
