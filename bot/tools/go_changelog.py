"""go-changelog: a file for each pull request, with a `release-note:TYPE` block for each note."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.model.errors import choose
from bot.model.pull import Pull
from bot.notes.block import Block, Fault
from bot.notes.fences import fenced_blocks
from bot.notes.note import Note, numbers_in
from bot.notes.writing import render_block
from bot.settings.dialect import Dialect
from bot.text.markdown import Source
from bot.tools.project import Root
from bot.tools.tool import Found, Tool

_FENCES = Dialect.model_construct(markers=("release-note:{type}", "releasenote:{type}"), none_type="none")
# The tool does not parse Markdown. It takes what lies between such a line and the next three backticks.
_AS_THE_TOOL_READS = re.compile(r"^```release-?note:(?P<type>.*)(?P<text>(?s:.*?))```", re.MULTILINE)
_TEMPLATE_TYPE = re.compile(r"\.NotesByType(?:\.|\s+\")([\w-]+)")


class GoChangelog(Tool):
    title = "go-changelog"
    folder = ".changelog"
    usual_name = "{number}.txt"
    usual_types = (
        "enhancement", "improvement", "feature", "bug", "note", "new-resource", "new-datasource", "new-ephemeral",
        "new-function", "new-action", "deprecation", "breaking-change",
    )  # fmt: skip
    suffixes = (".txt",)
    not_notes = (".*", "readme.*", "template.*", "allowed-types.txt")
    keeps_files = True

    @classmethod
    def read_settings(cls, root: Root) -> Found:
        if not root.has(cls.folder):
            return {}
        templates = (root.read(f"{folder}/changelog.tmpl") for folder in (cls.folder, "scripts", ".ci"))
        types = root.read(".changelog/allowed-types.txt").split()
        types = types or _TEMPLATE_TYPE.findall(next(filter(None, templates), ""))
        return {"folders": [root.path(cls.folder)], "types": list(dict.fromkeys(types))} if types else {}

    @property
    def dialect(self) -> Dialect:
        # Where the description takes typed blocks too, a file may have any of their types.
        shared = self.config.dialect.types if self.config.dialect.typed_fence and not self.settings.types else ()
        return _FENCES.model_copy(update={"types": tuple(dict.fromkeys(self.types + shared))})

    def named(self, name: str) -> Note:
        return Note("", pulls=numbers_in([name.partition(".")[0]]))

    def name_faults(self, name: str) -> Iterator[Fault]:
        yield from super().name_faults(name)
        if not any(map(str.isdigit, name)):
            yield Fault(f"This project names its note files `{self.name_form}`.", rule="fragment-name")

    def read(self, source: Source, name: str) -> Iterator[Block | Fault]:
        blocks, types = fenced_blocks(source, _FENCES), self.dialect.types
        if not blocks:
            yield Fault("go-changelog reads only `release-note:TYPE` blocks, and this file has none.")
        pulls = self.named(name).pulls
        seen = {(match["type"].strip(), *match["text"].split()) for match in _AS_THE_TOOL_READS.finditer(source.text)}
        for block in blocks:
            yield replace(block, fields=replace(block.fields, pulls=pulls))
            if block.has_note and (block.type, *block.text.split()) not in seen:
                advice = (
                    "Start a line with exactly three backticks and `release-note:TYPE`, with no byte-order mark"
                    " before them, and use three backticks again only to end the note."
                )
                yield Fault(f"go-changelog would lose this note, or a part of it. {advice}", block.span.start)
            elif block.has_note and block.type not in types:
                yield Fault(f"go-changelog would leave this out. {choose('type', block.type, types)}", block.span.start)

    def write(self, note: Note, pull: Pull) -> str:
        return render_block(note.text, _FENCES, note.type)
