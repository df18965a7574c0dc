"""Changes maps in the text of a map file. The other maps stay byte for byte, and no comment or key is lost."""

import re
import textwrap
from collections.abc import Iterable, Mapping

import yaml

from bot.model.values import value_class
from bot.origins.maps import Override, maps_in, note_key
from bot.tools.yaml_file import Value

HEADER = "# Corrections to the release notes. `relnote edit` saves them here, and `relnote changelog` applies them.\n"
_NAMING_KEYS = {"pr", "commit", "was", "pr_body", "releasenote"}
_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")


@value_class
class MapChange:
    """New values for the map of one note."""

    note: Override
    """Names the note, by `pr` or `commit` and by `was`."""
    fields: Mapping[str, object] | None
    """The keys under `releasenote`. A value of None removes its key, and None for the whole removes them all."""
    takes_over: tuple[str | None, ...] = ()
    """Other values of `was` whose maps are for this note from now on."""

    def is_for(self, found: Override) -> bool:
        texts = [was and note_key(was) for was in (self.note.was, *self.takes_over)]
        return (found.was and note_key(found.was)) in texts


def with_changes(text: str, name: str, changes: Iterable[MapChange]) -> str:
    """Give the file's text after the changes. A note that has no map yet gets one at the end."""
    present: dict[int | str, list[tuple[Value, Override]]] = {}
    for document, override in maps_in(text, name) if text else ():
        present.setdefault(override.key, []).append((document, override))
    line_end = "\r\n" if "\r\n" in text else "\n"
    edits, added = [], []
    for change in changes:
        own = [document for document, found in present.get(change.note.key, ()) if change.is_for(found)]
        edits += [_edit(text, document, change, line_end) for document in own]
        if not own and (new := _written(change, [], [])):
            added.append(f"---\n{new}\n")
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    gap = "\n" if added and not text.endswith("\n") else ""
    return text + (((gap if text else HEADER) + "".join(added)).replace("\n", line_end) if added else "")


def _edit(text: str, document: Value, change: MapChange, line_end: str) -> tuple[int, int, str]:
    """Write one map anew. The comments that stood among its keys go above it."""
    start, column = document.at, document.node.start_mark.column
    scalars = sorted((value.at, value.node.end_mark.index) for value in _scalars(document) if value.at >= start)
    end = len(text[: _end_of(document)].rstrip())
    gaps = zip([start, *(stop for _, stop in scalars)], [*(at for at, _ in scalars), end], strict=True)
    comments = [comment for left, right in gaps for comment in _COMMENT.findall(text, left, right)]
    if not column:
        rest = text[end:].partition("\n")[0].rstrip()
        comments += _COMMENT.findall(rest)
        end += len(rest)
    new = _written(change, document.pairs, document["releasenote"].pairs, in_list=bool(column))
    if not (new or comments) and text.endswith(divider := f"---{line_end}", 0, start):
        return start - len(divider), end + len(line_end), ""
    lines = textwrap.indent("\n".join(filter(None, [*comments, new])), " " * column).lstrip()
    return start, end, lines.replace("\n", line_end)


def _end_of(value: Value) -> int:
    """Find where a value's last character is. YAML counts the comments after a block as part of it."""
    inner = value.items or [each for _, each in value.pairs]
    return _end_of(inner[-1]) if inner and not getattr(value.node, "flow_style", False) else value.node.end_mark.index


def _scalars(value: Value) -> Iterable[Value]:
    inner = [*value.items, *(each for pair in value.pairs for each in pair)]
    return [scalar for each in inner for scalar in _scalars(each)] if inner else [value]


def _written(
    change: MapChange, keys: list[tuple[Value, Value]], fields: list[tuple[Value, Value]], *, in_list: bool = False
) -> str:
    """Write a map that had these keys and fields. It is empty if nothing is left to say."""
    note: dict[str, yaml.Node | None] = {key.text: value.node for key, value in fields if change.fields is not None}
    note |= {key: None if value is None else _node(value) for key, value in (change.fields or {}).items()}
    whole = {key: _node(value) for key in ("pr", "commit") if (value := getattr(change.note, key))}
    whole |= {"was": _node(change.note.was), "releasenote": _mapping(note)}
    # The description that an editor saw earlier gives way to the note that is seen now.
    whole |= {key.text: value.node for key, value in keys if key.text not in (*whole, "pr_body")}
    if not (whole["releasenote"].value or in_list or whole.keys() - _NAMING_KEYS):
        return ""
    root = _mapping(whole, flow=in_list)
    return str(yaml.serialize(root, Dumper=yaml.BaseDumper, allow_unicode=True, width=2**30)).rstrip("\n")


def _mapping(nodes: Mapping[str, yaml.Node | None], *, flow: bool = False) -> yaml.Node:
    pairs = [(_node(key, style=None), node) for key, node in nodes.items() if node]
    return yaml.MappingNode(yaml.BaseDumper.DEFAULT_MAPPING_TAG, pairs, flow_style=flow)


def _node(value: object, style: str | None = '"') -> yaml.Node:
    """Make a node with no tag. A text is quoted, so that no reader takes it for a number or cuts it at a `#`."""
    if isinstance(value, tuple):
        return yaml.SequenceNode(yaml.BaseDumper.DEFAULT_SEQUENCE_TAG, list(map(_node, value)), flow_style=True)
    text, style = (value, style) if isinstance(value, str) else (str(value).lower(), None)
    return yaml.ScalarNode(yaml.BaseDumper.DEFAULT_SCALAR_TAG, text, style=style)
