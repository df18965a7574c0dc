"""towncrier: a file of text for each note, with its issue and its type in its name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from pydantic_core import SchemaError, SchemaValidator, core_schema

from bot.model.errors import choose
from bot.notes.block import Block, Fault
from bot.notes.note import Note, numbers_in
from bot.settings.config import matches_any
from bot.text.escape import code
from bot.text.markdown import Source
from bot.tools.project import MOST_LISTINGS, Root, joined
from bot.tools.tool import ABOUT_THE_FOLDER, Found, Tool

_NO_TYPE = "rst|txt|mdx|adoc|asciidoc|markdown|jsonl?|ya?ml|toml|tmpl|html|png|jpg|svg|gif|pdf"
_TYPED_NAME = re.compile(
    rf"(?P<issue>[\w+-]+)\.(?!(?:{_NO_TYPE})\b)(?P<type>[a-z_-]{{3,20}})(?:\.\d+)?(?P<suffix>\.(?:md|rst|txt))?"
)
_LIKELY_FOLDER = re.compile(r"(?:change|news|release|upcoming|fragments)[^/]*$", re.IGNORECASE)


class Towncrier(Tool):
    title = "towncrier"
    command = "towncrier build"
    mark = "towncrier release notes start|towncrier-draft-entries::"
    settings_files = ("towncrier.toml", "pyproject.toml")
    folder = "newsfragments"
    usual_name = "{number}.{type}"
    usual_types = ("feature", "bugfix", "doc", "removal", "misc")

    @classmethod
    def read_settings(cls, root: Root) -> Found:
        project = root.load("pyproject.toml")
        table = (root.load("towncrier.toml") or project).get("tool", {}).get("towncrier")
        if table is None:
            return {}
        sections = [section["path"] for section in table.get("section", [])] or [""]
        if "directory" in table:
            folders = [joined(table["directory"], section) for section in sections]
        else:
            package = table.get("package") or project.get("project", {}).get("name", "")
            folders = [joined(table.get("package_dir", ""), package, section, cls.folder) for section in sections]
        listed = {each.get("directory") or each["name"].lower(): each for each in table.get("type", [])}
        types = table.get("fragment") or listed or {name: {"showcontent": name != "misc"} for name in cls.usual_types}
        is_markdown = table.get("filename", "").endswith(".md")
        return {
            "folders": list(map(root.path, folders)),
            "types": list(types),
            "empty_types": [name for name, options in types.items() if not options.get("showcontent", True)],
            "ignore": [*table.get("ignore", []), *filter(None, [table.get("template", "").rpartition("/")[2]])],
            "markup": "markdown" if is_markdown else "restructuredtext",
            "file_name": cls.usual_name + (".md" if is_markdown else ".rst"),
            "listings": root.listings(folders),
            **{key: table[key] for key in ("orphan_prefix", "issue_pattern", "all_bullets") if key in table},
        }

    @classmethod
    def claims(cls, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        typed = _TYPED_NAME.fullmatch(name)
        is_in_place = _LIKELY_FOLDER.search(folder) and typed and typed["suffix"]
        return bool(typed and (typed["issue"].isdecimal() or name.startswith("+") or is_in_place))

    @classmethod
    def habits(cls, found: Found, paths: set[str]) -> Found:
        """Find that it is run in each package, that names have no suffix, and without settings, the types."""
        habits: Found = {}
        folders, used = found["folders"], {path.rpartition("/")[0] for path in paths}
        nested = sorted(each for each in used if each.endswith(tuple(f"/{folder}" for folder in folders)))
        if nested and used.isdisjoint(folders):
            habits["folders"] = folders = nested[:MOST_LISTINGS]
        own = (path.rpartition("/")[2] for path in paths if path.rpartition("/")[0] in folders)
        names = list(filter(None, map(_TYPED_NAME.fullmatch, own)))
        if 2 * sum(bool(name["suffix"]) for name in names) < len(names):
            habits["file_name"] = cls.usual_name
        if "types" not in found:
            habits["types"] = sorted({*cls.usual_types, *(name["type"] for name in names)})
        return habits

    def _split(self, name: str) -> tuple[str, str, int] | None:
        """Split a name into issue, type and counter. The last part that is a type counts: `+v1.2.feature.2.md`."""
        parts = [*name.split("."), ""]
        for at in reversed(range(1, len(parts) - 1)):
            if parts[at] in self.types:
                return ".".join(parts[:at]).strip(), parts[at], next(iter(numbers_in([parts[at + 1]])), 0)
        return None

    def _is_orphan(self, name: str) -> bool:
        prefix = self.details.get("orphan_prefix", "+")
        return bool(prefix) and name.startswith(str(prefix))

    def is_note(self, name: str) -> bool:
        return bool(self._split(name)) or not matches_any(name, ABOUT_THE_FOLDER)

    def named(self, name: str) -> Note:
        typed = _TYPED_NAME.fullmatch(name)
        issue, note_type, _ = self._split(name) or (name.partition(".")[0], typed and typed["type"], 0)
        is_hidden = note_type in self.settings.empty_types and not self._is_orphan(name)
        return Note("", note_type, issues=numbers_in([issue]), is_hidden=is_hidden)

    def name_faults(self, name: str) -> Iterator[Fault]:
        parts, pattern = self._split(name), self.details["issue_pattern"]
        if not parts and not self.settings.problem:
            advice = choose("type", "".join(name.split(".")[1:2]), self.types)
            yield Fault(f"towncrier would leave this file out: its name should be `{self.name_form}`. {advice}")
        elif parts and parts[0] and pattern and not self._is_orphan(name) and not _fits(pattern, parts[0]):
            yield Fault(f"towncrier needs the name to start with an issue that matches {code(str(pattern)[:80])}.")

    def identity(self, name: str) -> object:
        parts = self._split(name)
        return (parts[0].lstrip("0"), *parts[1:]) if parts and not self._is_orphan(name) else name

    def read(self, source: Source, name: str) -> Iterator[Block | Fault]:
        fields = self.named(name)
        block = Block.whole(source, fields)
        if block.wording and self.details.get("all_bullets", True):
            # towncrier adds a bullet, so the file's own is a part of the text.
            block = replace(Block.at(source, *source.whole, fields), signed_text=block.signed_text or block.text)
        yield replace(block, none_by_type=fields.type in self.settings.empty_types and not block.has_note)

    def without_number(self, slug: str) -> str:
        return f"{self.details.get('orphan_prefix', '+')}{slug}"


def _fits(pattern: str, issue: str) -> bool:
    """Match with an engine that takes linear time, since the pattern is the repository's. One that it lacks passes."""
    with suppress(SchemaError):
        return SchemaValidator(core_schema.str_schema(pattern=f"^(?:{pattern})$")).isinstance_python(issue)
    return True
