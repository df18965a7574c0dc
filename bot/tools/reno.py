"""Reno: a YAML file for each change, with a list of notes in reStructuredText under each section."""

from collections.abc import Iterator
from textwrap import indent

from bot.change.kinds import Kind
from bot.model.pull import Pull
from bot.notes.block import Block, Fault
from bot.notes.note import Note
from bot.text.markdown import Source
from bot.tools.project import Root, joined
from bot.tools.tool import Found
from bot.tools.yaml_file import Value, YamlTool

_ID_LENGTH = 16
_UPGRADE = "upgrade"


class Reno(YamlTool):
    title = "Reno"
    command = "reno report"
    mark = "release-notes::"
    settings_files = ("reno.yaml", "releasenotes/config.yaml")
    folder = "releasenotes/notes"
    usual_name = "{slug}-{id}.yaml"
    usual_types = ("features", "issues", _UPGRADE, "deprecations", "critical", "security", "fixes", "other", "prelude")
    not_notes = ()
    reads_subfolders = True
    keeps_files = True

    @classmethod
    def read_settings(cls, root: Root) -> Found:
        table = root.load("releasenotes/config.yaml") or root.load("reno.yaml")
        folder = joined("releasenotes", table.get("notesdir", "notes"))
        if not table and not root.names_in(folder):
            return {"markup": "restructuredtext"}
        sections = [section[0] for section in table.get("sections", [])] or cls.usual_types[:-1]
        prelude = table.get("prelude_section_name", "prelude")
        return {
            "folders": [root.path(folder)],
            "types": [*sections, prelude],
            "markup": "restructuredtext",
            "prelude": prelude,
            "listings": root.listings([folder]),
        }

    @classmethod
    def claims(cls, path: str) -> bool:
        return f"/{cls.folder}/" in f"/{path}" and path.endswith(cls.suffixes)

    def identity(self, name: str) -> object:
        # Old names have the id first.
        stem = name.removesuffix(".yaml")
        return stem[:_ID_LENGTH] if "-" in stem[-_ID_LENGTH:] else stem[-_ID_LENGTH:]

    def read_values(self, values: Value, source: Source) -> Iterator[Block | Fault]:
        filled = [(section, notes) for section, notes in values.pairs if notes.text or notes.items or notes.pairs]
        if not filled:
            yield Fault("Reno would publish nothing from this file. List a note under a section such as `fixes:`.")
        for section, _ in values.pairs:
            yield from self.check_type(section.text, section.at, "section")
        for section, notes in filled:
            is_prelude = section.text == self.details.get("prelude", "prelude")
            for note in [notes] if is_prelude else notes.items or [notes]:
                if note.sort == "str":
                    yield from note.read(source, Note("", section.text, is_breaking=section.text.startswith(_UPGRADE)))
                else:
                    yield Fault("Reno needs this to be text. Write `|`, and indent the note under it.", note.at)

    @property
    def kinds(self) -> dict[str, Kind]:
        return {name: Kind.REMOVAL if name == _UPGRADE else kind for name, kind in super().kinds.items()}

    def write(self, note: Note, pull: Pull) -> str:
        return f"---\n{note.type}:\n  - |\n{indent(note.text, '    ')}"
