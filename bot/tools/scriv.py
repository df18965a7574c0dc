"""scriv: each file is a piece of the changelog, with bullets under the headings of their categories."""

import configparser
import re
from collections.abc import Iterator

from bot.model.errors import choose
from bot.model.origin import Markup
from bot.model.pull import Pull
from bot.notes.block import Block, Fault
from bot.notes.note import Note
from bot.text.markdown import Source
from bot.tools.project import Root
from bot.tools.text_file import listed_notes, sections_of
from bot.tools.tool import Found, Tool

_DATED_NAME = re.compile(r"/\d{8}_\d{6}[^/]*$")


class Scriv(Tool):
    title = "scriv"
    command = "scriv collect"
    mark = "scriv-insert-here"
    settings_files = ("setup.cfg", "tox.ini", "pyproject.toml")
    folder = "changelog.d"
    usual_name = "{slug}.rst"
    usual_types = ("Removed", "Added", "Changed", "Deprecated", "Fixed", "Security")
    suffixes = (".rst", ".md")
    not_notes = ("readme.*",)

    @classmethod
    def read_settings(cls, root: Root) -> Found:
        tables = [root.load(name, _from_ini) for name in ("setup.cfg", "tox.ini")]
        tables.append(root.load("pyproject.toml").get("tool", {}))
        given = {key: value for table in tables for key, value in table.get("scriv", {}).items()}
        tables.append(root.load(f"{given.get('fragment_directory', cls.folder)}/scriv.ini", _from_ini))
        if not any("scriv" in table for table in tables):
            return {}
        given |= tables[-1].get("scriv", {})
        categories = given.get("categories", cls.usual_types)
        if isinstance(categories, str):
            categories = re.findall(r"[^\s,](?:[^\n,]*[^\s,])?", categories)
        is_markdown = (given.get("format") or given.get("changelog") or given.get("output_file", "")).endswith("md")
        return {
            "folders": [root.path(given.get("fragment_directory", cls.folder))],
            "types": list(categories),
            "ignore": [given.get("skip_fragments", "README.*")],
            "file_name": "{slug}.md" if is_markdown else cls.usual_name,
            "has_no_categories": not categories,
        }

    @classmethod
    def claims(cls, path: str) -> bool:
        # Other tools use this folder too.
        return super().claims(path) and bool(_DATED_NAME.search(path))

    def read(self, source: Source, name: str) -> Iterator[Block | Fault]:
        blocks = list(listed_notes(source, sections_of(source, name)))
        yield from blocks or [Block.at(source, 0, 0)]
        for block in blocks:
            if block.type not in (None, *map(str.lower, self.types)) and not self.details["has_no_categories"]:
                message = f"scriv would start a new section for this. {choose('section', block.type, self.types)}"
                yield Fault(message, block.span.start, "incomplete-fragment")

    def write(self, note: Note, pull: Pull) -> str:
        entry = "- " + note.text.replace("\n", "\n  ")
        if self.details["has_no_categories"] or not note.type:
            return entry
        heading = f"### {note.type}" if note.markup is Markup.MARKDOWN else f"{note.type}\n{'.' * len(note.type):.<3}"
        return f"{heading}\n\n{entry}"


def _from_ini(text: str) -> Found:
    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read_string(text if "scriv]" in text else "")
    except configparser.Error as error:
        raise ValueError from error
    return next(({"scriv": dict(parser[name])} for name in ("scriv", "tool.scriv") if name in parser), {})
