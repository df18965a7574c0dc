"""Files of plain text that no tool reads, so that relnote itself publishes them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.model.errors import choose
from bot.notes.block import Block, Fault
from bot.notes.note import Note, numbers_in
from bot.settings.config import matches_any
from bot.text.markdown import Source
from bot.tools.tool import ABOUT_THE_FOLDER, Tool

_SAMPLES = ("_*", "*-template.*", "*-sample.*")
_PLACEHOLDERS = {"number": r"(?P<number>\d{1,9})", "type": r"(?P<type>\w+)", "author": ".+", "slug": ".+"}
_LEADING_NUMBER = re.compile(r"^(\d{1,7})-\D")  # What is longer, or goes on in digits, is a date.
_STRUCTURED = re.compile(
    r"""\ufeff? \s*+ (?: (?:---|\+\+\+) [ \t]*+\r?\n | \{\s*+"  # Front matter, JSON,
        | (?:type|kind|category|title|summary|description|body): .*+\s++\w+:\s )  # or keys with values.""",
    re.VERBOSE,
)
_RST_COMMENT = re.compile(r"(?m)^\.\.(?! [_\[|]| [\w:-]+::)(?:\s|$)")
_LONGEST_TITLE = 3


def is_about_the_folder(name: str) -> bool:
    """Tell whether a file among the notes is a template, a sample, settings or the like."""
    return matches_any(name, ABOUT_THE_FOLDER) or (matches_any(name, _SAMPLES) and not name[:1].isdigit())


class Plain(Tool):
    title = "relnote"
    folder = "changelogs/unreleased"
    usual_name = "{number}-{slug}.md"
    takes_headings = True

    def is_note(self, name: str) -> bool:
        return not is_about_the_folder(name)

    def _match(self, name: str) -> re.Match[str] | None:
        pattern = re.escape(self.name_form)
        for placeholder, replacement in _PLACEHOLDERS.items():
            pattern = pattern.replace(rf"\{{{placeholder}\}}", replacement, 1)
        return re.fullmatch(pattern, name) if self.settings.file_name else None

    def named(self, name: str) -> Note:
        if match := self._match(name):
            given = match.groupdict()
            return Note("", given.get("type"), pulls=numbers_in([given.get("number", "")]))
        # Nothing says that such a number is a pull request's.
        return Note("", issues=numbers_in(_LEADING_NUMBER.findall(name)))

    def name_faults(self, name: str) -> Iterator[Fault]:
        given = self.named(name).type
        if self.settings.file_name and not self._match(name):
            yield Fault(f"This project names its note files `{self.name_form}`.", rule="fragment-name")
        elif given and self.types and given not in self.types:
            yield Fault(f"The name ends in the type. {choose('type', given, self.types)}", rule="fragment-name")

    def read(self, source: Source, name: str) -> Iterator[Block | Fault]:
        from bot.tools.text_file import listed_notes, sections_of  # Every check imports this tool, and few read a file.

        if name.lower().endswith((".yaml", ".yml")) or _STRUCTURED.match(source.text):
            yield Fault("It has YAML or front matter of no known tool, so it is left as it is.", rule="unreadable-note")
            return
        fields, sections = self.named(name), sections_of(source, name)
        # A long title, or one over prose, is part of one large note.
        is_short = all(len(section.heading.title.split()) <= _LONGEST_TITLE for section in sections)
        is_listed = (
            each.bullets and (each.place.kind or (is_short and each.parts == each.bullets)) for each in sections[1:]
        )
        if any(is_listed) or _RST_COMMENT.search(source.text):
            blocks = list(listed_notes(source, sections, fields))
            # A template may have a placeholder under each heading, of which the author replaces one.
            is_filled = any(block.has_note for block in blocks)
            for block in blocks or [Block.at(source, 0, 0)]:
                yield replace(block, none_by_type=is_filled and block.is_placeholder)
        else:
            yield Block.whole(source, fields)
