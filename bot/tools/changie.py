"""Changie: a YAML file for each note, with its kind, and any project, component and custom fields."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.change.kinds import Kind
from bot.model.errors import choose
from bot.model.pull import Pull
from bot.notes.block import Block, Fault
from bot.notes.note import Component, Note, numbers_in
from bot.text.escape import code
from bot.text.markdown import Source
from bot.tools.project import Root
from bot.tools.tool import Found
from bot.tools.yaml_file import Value, YamlTool, scalar

# The custom fields that stand for a note's own, by their keys' letters.
_CUSTOM_KEY = re.compile(r"(?:github|gh)?(?:(?P<pull>pr|pull|pullrequest)|(?P<issue>issue)|(?P<author>author))s?")
_TIME = re.compile(r"\d{4}-\d\d?-\d\d?(?:[Tt][\d:.]+(?:Z|[+-]\d\d:\d\d)| [\d:.]+)?")


class Changie(YamlTool):
    title = "Changie"
    command = "changie batch"
    settings_files = (".changie.yaml", ".changie.yml")
    folder = ".changes/unreleased"
    not_notes = ()

    @classmethod
    def read_settings(cls, root: Root) -> Found:
        table = root.load(".changie.yaml") or root.load(".changie.yml")
        if not table:
            return {}
        kinds = {kind.get("key") or kind["label"]: kind for kind in table.get("kinds") or []}
        return {
            "folders": [root.path(table.get("changesDir", ".changes"), table.get("unreleasedDir", "unreleased"))],
            "types": list(kinds),
            "ignore": list(filter(None, map(table.get, ("versionHeaderPath", "versionFooterPath")))),
            "components": {
                project["key"]: root.path(project.get("changelog", "").rpartition("/")[0])
                for project in table.get("projects") or []
            },
            "areas": list(map(str, table.get("components") or [])),
            "major": [name for name, kind in kinds.items() if kind.get("auto") == "major"],
            "bodiless": [name for name, kind in kinds.items() if kind.get("skipBody") == "true"],
            "needed": {name: _required(kind, table) for name, kind in (kinds or {"": {}}).items()},
        }

    def read_values(self, values: Value, source: Source) -> Iterator[Block | Fault]:
        kind, project, area, body, time = (values[key] for key in ("kind", "project", "component", "body", "time"))
        custom = {key.text: value.text for key, value in values["custom"].pairs if value.text}
        said = {_meaning(key): re.findall(r"[\w\[\]-]+", value) for key, value in custom.items()}
        fields = Note(
            "",
            kind.text or None,
            is_breaking=kind.text in self.details["major"],
            components=tuple(Component(each.text) for each in (project, area) if each.text),
            pulls=numbers_in(said.get("pull", ())),
            issues=numbers_in(said.get("issue", ())),
            authors=tuple(said.get("author", ())),
            custom=tuple((key, value) for key, value in custom.items() if not _meaning(key)),
        )
        if body.text:
            yield from body.read(source, fields)
        elif kind.text in self.details["bodiless"]:
            yield replace(Block.at(source, 0, 0, fields), none_by_type=True)
        else:
            yield Fault("Changie needs a `body`, as text. Fill it in.", body.at)
        yield from self.check_type(kind.text, kind.at, "kind")
        yield from self.check_component(project.text, project.at, "project")
        yield from self.check_sorts(values, component="str", custom="map")
        yield from self.check_sorts(values["custom"], **{key.text: "str" for key, _ in values["custom"].pairs})
        if time.sort != "null" and not _TIME.fullmatch(time.text):
            yield Fault("Changie needs `time` to be as in `2030-01-31T12:00:00Z`.", time.at)
        areas = self.details["areas"]
        if areas and area.text not in areas:
            yield Fault(choose("component", area.text, areas), area.at, "incomplete-fragment")
        for key in dict(self.details["needed"]).get(kind.text, ()):
            if key not in custom:
                yield Fault(f"Fill in {code(key)} under `custom`.", values["custom"].at, "incomplete-fragment")

    @property
    def kinds(self) -> dict[str, Kind]:
        return super().kinds | dict.fromkeys(self.details["major"], Kind.BREAKING)

    def write(self, note: Note, pull: Pull) -> str:
        named = [each.name for each in note.components]
        areas = self.details["areas"]
        parts = (part for file in pull.files for part in file.filename.split("/"))
        keys = {
            "project": next(iter(self.touched(pull)), None),
            "component": next((name for name in (*named, *parts) if name in areas), None),
            "kind": note.type,
            "body": note.text,
        }
        lines = [f"{key}: {scalar(value)}" for key, value in keys.items() if value]
        number = str(pull.number or "")
        known = {"pull": number, "issue": number, "author": pull.author, None: ""}
        custom = [
            f"  {scalar(key)}: {scalar(known[_meaning(key)])}"
            for key in dict(self.details["needed"]).get(note.type or "", ())
        ]
        return "\n".join([*lines, "custom:", *custom] if custom else lines)


def _meaning(key: str) -> str | None:
    match = _CUSTOM_KEY.fullmatch(re.sub("[ _-]|number", "", key.lower()))
    return match.lastgroup if match else None


def _required(kind: Found, table: Found) -> list[str]:
    """List the custom fields that a note of this kind must have."""
    shared = [] if kind.get("skipGlobalChoices") == "true" else table.get("custom") or []
    return [
        str(each["key"]) for each in (*shared, *kind.get("additionalChoices", [])) if each.get("optional") != "true"
    ]
