"""The place for a note that is offered to a template with none."""

import re
from dataclasses import dataclass

from bot.notes.markdown import Source
from bot.notes.writing import render_block
from bot.onboarding.template import ABOUT_NOTES
from bot.settings.dialect import Dialect

_NOTES_HEADING = re.compile(rf"\W*(?:{ABOUT_NOTES})(?: entry| \(optional\))?\W*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Offer:
    addition: str
    template: str
    """With the addition, in its own line ends."""
    under_own_heading: bool


def offer_block(template: str, dialect: Dialect) -> Offer:
    """At the end of the template's section on notes, or else as a new last section."""
    source = Source(template)
    section_end = _end_of_notes_section(source)
    none = f'write "{dialect.none}"' if dialect.none and not dialect.none_type else "leave it empty"
    addition = f"<!-- What will users notice? If nothing, {none}. -->\n\n{render_block('', dialect).rstrip()}\n"
    if section_end is None:
        before, addition, after = template, f"#### Release note\n\n{addition}", ""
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
