"""Files of plain text that no tool reads, so that relnote itself publishes them."""

import re
from collections.abc import Iterator

from bot.change.kinds import is_kind_heading
from bot.model.errors import choose
from bot.notes.block import Block, Fault
from bot.notes.note import Note, numbers_in
from bot.settings.config import matches_any
from bot.text.markdown import Source
from bot.tools.text_file import listed_notes, parts_of, title_of, whole_text
from bot.tools.tool import ABOUT_THE_FOLDER, Tool

_SAMPLES = ("_*", "*-template.*", "*-sample.*")
_PLACEHOLDERS = {"number": r"(?P<number>\d{1,9})", "type": r"(?P<type>\w+)", "author": ".+", "slug": ".+"}
_LEADING_NUMBER = re.compile(r"(\d{1,7})-\D")  # What is longer, or goes on in digits, is a date.
_FRONT_MATTER = re.compile(r"\ufeff?\s*+(?:(?:---|\+\+\+)[ \t]*+\r?\n|\{\s*+\")")
_LONGEST_SECTION_TITLE = 3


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
        return re.fullmatch(pattern, name)

    def named(self, name: str) -> Note:
        if self.settings.file_name and (match := self._match(name)):
            given = match.groupdict()
            return Note("", given.get("type"), pulls=numbers_in([given.get("number", "")]))
        # Nothing says that such a number is a pull request's.
        number = _LEADING_NUMBER.match(name)
        return Note("", issues=numbers_in(number.groups() if number else ()))

    def name_faults(self, name: str) -> Iterator[Fault]:
        given = self.named(name).type
        if self.settings.file_name and not self._match(name):
            yield Fault(f"This project names its note files `{self.name_form}`.", rule="fragment-name")
        elif given and self.types and given not in self.types:
            yield Fault(f"The name ends in the type. {choose('type', given, self.types)}", rule="fragment-name")

    def read(self, source: Source, path: str) -> Iterator[Block | Fault]:
        if path.lower().endswith((".yaml", ".yml")) or _FRONT_MATTER.match(source.text):
            message = (
                "It has YAML or front matter of no known tool. Name the tool in `notes.tool`, or write plain text."
            )
            yield Fault(message, rule="unreadable-note")
            return
        fields, parts = self.named(path.rpartition("/")[2]), parts_of(source, path)
        kinds = [part.kind for part in parts if part.kind != "comment"]
        titles = [title_of(part) for part in parts if part.kind == "heading"]
        # A long title over prose is part of one large note.
        is_list = set(kinds) == {"heading", "bullet"} and all(len(t.split()) <= _LONGEST_SECTION_TITLE for t in titles)
        has_sections = kinds[:1] == ["heading"] and "bullet" in kinds and (is_list or any(map(is_kind_heading, titles)))
        has_rst_comment = not titles and any(source.lines[part.first][:2] == ".." for part in parts)
        blocks = list(listed_notes(source, parts, fields)) if has_sections or has_rst_comment else []
        yield from blocks or [whole_text(Source("") if has_rst_comment else source, fields)]
