"""Reading one note file, in the form of the project's tool, and finding what that tool would refuse."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import yaml

from bot.change.kinds import is_kind_heading
from bot.model.origin import Origin, OriginKind
from bot.model.text import Edit, Span
from bot.notes.block import Block, Passage
from bot.notes.entries import entry_block, entry_spans, headings
from bot.notes.fences import fenced_blocks
from bot.notes.lines import BULLET
from bot.notes.note import Note
from bot.notes.paths import fragment_types, markup_of, read_name
from bot.notes.reading import NoteFormat, Reading, read_notes
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.settings.notes import NotesSettings, Tool
from bot.text.entry import split_entry
from bot.text.markdown import Source
from bot.text.sentences import series

TYPED_FENCES = Dialect.model_construct(markers=("release-note:{type}",), none_type="none")
# chloggen's key comes first. The others are those of files that no tool of ours reads.
_NOTE_KEYS = ("note", "body", "title", "summary", "description", "message")
_DEEPEST_YAML = 12


class Said(NamedTuple):
    """A text, and the offset in the file that it belongs to."""

    text: str
    at: int = 0


@dataclass(frozen=True)
class Fragment:
    """What one note file says."""

    blocks: list[Block] = field(default_factory=list)
    types: list[Said] = field(default_factory=list)
    components: list[Said] = field(default_factory=list)
    """Its packages, or its component."""
    number: int | None = None
    """The pull request or issue that it names."""
    faults: list[Said] = field(default_factory=list)
    """Why its tool would refuse the file or lose the note."""
    problem: str | None = None
    """Why its note cannot be found, although the file may be sound."""

    @property
    def notes(self) -> list[Block]:
        """The blocks that hold a note. Each has its `content` and its `type`."""
        return [block for block in self.blocks if block.has_note]

    @property
    def is_blank(self) -> bool:
        """Whether it has a place for a note that is left empty or says NONE, which its tool would publish as it is."""
        blank = [it for it in self.blocks if not it.none_by_type and (it.is_none or not it.content)]
        return bool(blank) and blank == self.blocks and not self.faults


def read_fragment(path: str, text: str, config: Config) -> Fragment:
    """Read a whole note file. A malformed one gives faults, and as much of its note as can be told."""
    return _parse(Source(text), path, config.notes)


def fragment_reading(path: str, text: str, config: Config, *, is_new: bool = True) -> Reading:
    """Read a whole note file as an origin, which the rules can then fix."""
    settings = config.notes
    write = _write_scalar if _is_yaml(path, settings) else Passage.replaced
    note_format = NoteFormat(lambda source, _: _parse(source, path, settings).blocks, write)
    origin = Origin(OriginKind.FILE, path, markup=markup_of(path, settings), is_new=is_new)
    reading = read_notes(text, _dialect(config), origin, note_format)
    return reading if reading.blocks else replace(reading, problem=_parse(reading.source, path, settings).problem)


def _dialect(config: Config) -> Dialect:
    if config.notes.tool != "go-changelog":
        return Dialect()
    # Where the description takes typed blocks too, a file may have any of their types.
    shared = config.dialect.types if config.dialect.typed_fence and not config.notes.types else ()
    return TYPED_FENCES.model_copy(update={"types": tuple(dict.fromkeys(fragment_types(config.notes) + shared))})


def yaml_scalar(text: str) -> str:
    """Write a text as a YAML value, in quotes only if it needs them."""
    value = _mapping(f"key: {text}", 0)[0].get("key")
    is_plain = isinstance(value, yaml.ScalarNode) and value.value == text and value.tag.endswith(":str")
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _parse(source: Source, path: str, settings: NotesSettings) -> Fragment:
    name = read_name(path, settings)
    fragment = (_yaml_file if _is_yaml(path, settings) else _READERS.get(settings.tool, _bare_text))(source, settings)
    if name.type:
        is_unshown = name.type in settings.empty_types
        blocks = [
            replace(it, fields=Note("", name.type), none_by_type=is_unshown and not it.has_note)
            for it in fragment.blocks
        ]
        fragment = replace(fragment, blocks=blocks, types=[Said(name.type)])
    return replace(fragment, number=name.number or fragment.number)


def _is_yaml(path: str, settings: NotesSettings) -> bool:
    return settings.tool == "chloggen" or (settings.tool == "plain" and path.endswith((".yaml", ".yml")))


def _block_from(source: Source, start: int) -> Block:
    return Block(Span(start, len(source.text)), Passage.at(source, start, len(source.text), hanging=True))


def _bare_text(source: Source, settings: NotesSettings) -> Fragment:
    """Read a file that is all note. Some projects give it the bullet that it will have in the changelog."""
    bullets = [bullet for line in source.lines if (bullet := BULLET.match(line)) and line[0] != " "]
    if len(bullets) != 1 or not BULLET.match(source.lines[0]):
        return Fragment([_block_from(source, 0)])
    # It is then a whole entry, with its references.
    entry = split_entry(source.text[source.starts[0] + bullets[0].end() :].rstrip())
    return Fragment([entry_block(source)], number=entry.pr if entry.lead else None)


def _plain_text(source: Source, settings: NotesSettings) -> Fragment:
    """Read a file of no known tool. It may be a piece of the changelog, with bullets under headings such as "Fixed"."""
    titles = list(headings(source.lines))
    spans = [span for span in entry_spans(source.lines) if not source.lines[span.start][0].isspace()]
    if not (titles and spans and titles[0].line < spans[0].start and all(is_kind_heading(it.title) for it in titles)):
        return _bare_text(source, settings)
    blocks = []
    for span in spans:
        start, end = source.starts[span.start], source.line_end(span.stop - 1)
        passage = Passage.at(source, start + len("- "), end, hanging=True)
        kind = [it.title.lower() for it in titles if it.line < span.start][-1]
        blocks.append(Block(Span(start, end), passage, Note("", kind)))
    return Fragment(blocks)


def _typed_fences(source: Source, settings: NotesSettings) -> Fragment:
    blocks = fenced_blocks(source, TYPED_FENCES)
    if blocks:
        return Fragment(blocks, [Said(it.type or "", it.span.start) for it in blocks if it.has_note])
    fault = Said("go-changelog reads only `release-note:TYPE` blocks, and this file has none.")
    return replace(_bare_text(source, settings), faults=[fault])


def _changeset(source: Source, settings: NotesSettings) -> Fragment:
    rules = [index for index, line in enumerate(source.lines) if line.strip() == "---"][:2]
    if len(rules) < 2:
        fault = Said("A changeset starts with its packages between two lines of `---`, as in `'name': patch`.")
        # With one rule, the packages are most likely the lines that hold a bump.
        heading = (index for index, line in enumerate(source.lines) if line.strip().endswith(("---", *_BUMPS)))
        start = source.line_end(max(heading, default=0)) if rules else 0
        is_empty = not source.text.strip("\ufeff \t\r\n")
        return Fragment([replace(_block_from(source, start), none_by_type=is_empty)], faults=[fault])
    start = source.line_end(rules[0])
    releases, faults = _mapping(source.text[start : source.starts[rules[1]]], start)
    bumps = [_said(node, start) for node in releases.values()]
    packages = [Said(name, bump.at) for name, bump in zip(releases, bumps, strict=True)]
    block = _block_from(source, source.line_end(rules[1]))
    if packages and not block.content:
        faults.append(Said("This changeset releases a package, but says nothing. Write the note under the `---`."))
    weightiest = next((bump for bump in _BUMPS if bump in {it.text for it in bumps}), None)
    block = replace(block, fields=Note("", weightiest), none_by_type=not packages and not faults and not block.content)
    return Fragment([block], bumps, packages, faults=faults)


def _yaml_file(source: Source, settings: NotesSettings) -> Fragment:
    start = source.starts[0]
    values, faults = _mapping(source.text[start:], start)
    if faults:
        return Fragment(_unparsed_note(source), faults=faults)
    said = defaultdict(lambda: Said(""), {key: _said(node, start) for key, node in values.items()})
    issues = values["issues"].value if isinstance(values.get("issues"), yaml.SequenceNode) else []
    numbers = [_said(node, start) for node in issues]
    keys = _NOTE_KEYS[:1] if settings.tool == "chloggen" else _NOTE_KEYS
    if settings.tool == "chloggen":
        faults = list(_chloggen_faults(values, said, numbers))
    elif values and values.keys().isdisjoint(keys):
        return Fragment(problem=f"It has none of the keys {series([f'`{key}`' for key in keys])}.")
    types = [said[key] for key in ("change_type", "kind", "type") if said[key].text][:1]
    notes = [values[key] for key in keys if said[key].text][:1]
    return Fragment(
        [
            replace(_scalar_block(source, node, start), fields=Note("", types[0].text if types else None))
            for node in notes
        ],
        types,
        [said["component"]] if said["component"].text else [],
        next((int(it.text) for it in numbers if it.text.isdecimal() and len(it.text) < 10), None),
        faults,
    )


def _chloggen_faults(values: dict[str, yaml.Node], said: dict[str, Said], numbers: list[Said]) -> Iterator[Said]:
    for key in ("change_type", "component", "note"):
        if not said[key].text:
            yield Said(f"chloggen needs a `{key}`. Fill it in.", said[key].at)
    if not numbers or not all(it.text.isdecimal() for it in numbers):
        yield Said("chloggen needs `issues` to list one or more numbers, as in `issues: [123]`.", said["issues"].at)
    if isinstance(values.get("subtext"), yaml.CollectionNode):
        advice = "chloggen needs `subtext` to be text. Write `subtext: |`, and indent the lines under it."
        yield Said(advice, said["subtext"].at)


def _unparsed_note(source: Source) -> list[Block]:
    """Find the note in a file that is not valid YAML, which a colon or a backtick in the note is enough to cause."""
    for index, line in enumerate(source.lines):
        if line.startswith("note:"):
            passage = Passage.at(source, source.starts[index] + len("note:"), source.line_end(index))
            return [Block(passage.span, passage)]
    return []


def _scalar_block(source: Source, node: yaml.Node, offset: int) -> Block:
    start, end = offset + node.start_mark.index, offset + node.end_mark.index
    written = source.text[start:end].rstrip()
    text = node.value.strip()
    if written.startswith(("|", ">")):
        passage = Passage.at(source, source.line_end(source.position(start)[0] - 1), end)
    else:
        passage = Passage(text, Span(start, start + len(written)))
    return Block(Span(start, end), passage)


def _write_scalar(passage: Passage, source: Source, text: str) -> Edit:
    """Write a YAML value in the way that it was written before, as far as the new text allows."""
    if passage.margin:
        return passage.replaced(source, text)
    quote = source.text[passage.span.start]
    if quote == "'" and "\n" not in text:
        return Edit(*passage.span, "'" + text.replace("'", "''") + "'")
    return Edit(*passage.span, json.dumps(text, ensure_ascii=False) if quote == '"' else yaml_scalar(text))


def _mapping(text: str, offset: int) -> tuple[dict[str, yaml.Node], list[Said]]:
    """Parse YAML keys and values, or say why not. Nodes are never built into objects, so an alias costs nothing."""
    try:
        if _is_too_deep(text):
            return {}, [Said(f"This YAML is nested deeper than the limit of {_DEEPEST_YAML}.", offset)]
        root = _composed(text)
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index if error.problem_mark else 0
        advice = "Put quotes around a value that holds `: ` or starts with `@` or a backtick."
        if "issues: [#" in text:
            advice = "A `#` starts a comment, so write an issue's number without it."
        return {}, [Said(f"This is not valid YAML: {error.problem}. {advice}", offset + at)]
    except yaml.YAMLError:
        return {}, [Said("This is not valid YAML: it holds a control character.", offset)]
    if root is None:
        return {}, []
    if not isinstance(root, yaml.MappingNode):
        return {}, [Said("This should be YAML keys with values, as in `name: value`.", offset + root.start_mark.index)]
    values: dict[str, yaml.Node] = {}
    for key, value in root.value:
        name = _said(key, offset)
        if name.text in values:
            return {}, [Said(f"`{name.text[:60]}` is given twice. Keep one.", name.at)]
        values[name.text] = value
    return values, []


# Several readers ask about each file in turn, and YAML is slow to parse.
@lru_cache(maxsize=2)
def _composed(text: str) -> yaml.Node | None:
    root: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)
    return root


@lru_cache(maxsize=2)
def _is_too_deep(text: str) -> bool:
    depth = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > _DEEPEST_YAML:
            return True
    return False


def _said(node: yaml.Node, offset: int) -> Said:
    has_text = isinstance(node, yaml.ScalarNode) and not node.tag.endswith(":null")
    return Said(node.value.strip() if has_text else "", offset + node.start_mark.index)


_BUMPS = ("major", "minor", "patch")
_READERS: dict[Tool, Callable[[Source, NotesSettings], Fragment]] = {
    "go-changelog": _typed_fences,
    "changesets": _changeset,
    "plain": _plain_text,
}
