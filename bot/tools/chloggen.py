"""chloggen: a YAML file for each note, with its type, component and issues."""

from collections.abc import Iterator
from posixpath import basename, dirname

from bot.model.errors import choose
from bot.model.pull import Pull
from bot.notes.block import Block, Fault
from bot.notes.note import Component, Note, numbers_in
from bot.text.markdown import Source
from bot.text.prefix import component_of, sentence_start
from bot.tools.project import Root
from bot.tools.tool import Found
from bot.tools.yaml_file import Value, YamlTool, scalar


class Chloggen(YamlTool):
    title = "chloggen"
    command = "chloggen update"
    folder = ".chloggen"
    usual_types = ("enhancement", "bug_fix", "new_component", "deprecation", "breaking", "telemetry")
    suffixes = (".yaml", ".yml")
    not_notes = ("config.yaml", "template.yaml")
    adds_prefix = True

    @classmethod
    def read_settings(cls, root: Root) -> Found:
        if not root.has(cls.folder):
            return {}
        table = root.load(".chloggen/config.yaml")
        return {
            "folders": [root.path(table.get("entries_dir") or cls.folder)],
            "ignore": [(table.get("template_yaml") or "TEMPLATE.yaml").rpartition("/")[2]],
            "components": {name: name for name in table.get("components") or []},
            "listings": root.listings(map(dirname, table.get("components") or [])),
            "change_logs": list(table.get("change_logs") or []),
            "default_change_logs": list(table.get("default_change_logs") or []),
        }

    def read_values(self, values: Value, source: Source) -> Iterator[Block | Fault]:
        change_type, component, issues = values["change_type"], values["component"], values["issues"]
        logs = [log.text for log in values["change_logs"].items]
        known_logs, default_logs = self.details["change_logs"], self.details["default_change_logs"]
        fields = Note(
            "",
            change_type.text or None,
            details=values["subtext"].text,
            components=(Component(component.text),) if component.text else (),
            audiences=() if logs == default_logs else tuple(logs),
            issues=numbers_in(issue.text for issue in issues.items),
        )
        if values["note"].text:
            yield from values["note"].read(source, fields)
        for key in ("change_type", "component", "note"):
            if not values[key].text:
                yield Fault(f"chloggen needs a `{key}`. Fill it in.", values[key].at)
        if change_type.text:
            yield from self.check_type(change_type.text, change_type.at)
        if component.text:
            yield from self.check_component(component.text, component.at, "component")
        if {issue.sort for issue in issues.items} != {"int"}:
            yield Fault("chloggen needs `issues` to list one or more numbers, as in `issues: [123]`.", issues.at)
        yield from self.check_sorts(values, subtext="str", change_logs="seq")
        for log in logs or default_logs or [""]:
            if known_logs and log not in known_logs:
                advice = choose("changelog", log, known_logs)
                yield Fault(f"chloggen would refuse these `change_logs`. {advice}", values["change_logs"].at)

    def write(self, note: Note, pull: Pull) -> str:
        text, named, known = note.text, component_of(note.text), self.settings.components
        folders = [file.filename.partition("/")[0] for file in pull.files if "/" in file.filename]
        if known:  # A component such as `pkg/pdata` may be in the folder `pdata`.
            folders = [name for name in known if basename(name) in folders]
        guesses = [*(each.name for each in note.components), *self.touched(pull), *folders, ""]
        if named and (named in known or not known):
            guesses, text = [named], text[sentence_start(text) :]
        keys = f"change_type: {note.type}\ncomponent: {scalar(guesses[0])}\nnote: {scalar(text)}"
        return f"{keys}\nissues: [{pull.number or ''}]"
