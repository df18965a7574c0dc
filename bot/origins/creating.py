"""Making a new note for the place where the project keeps them: a file, or a line of the changelog."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from bot.change.diff.paths import role_of
from bot.change.kinds import Kind, as_kind_name, is_kind_heading, kind_by_verb, kind_named, stated_kind, type_for
from bot.change.title import read_title
from bot.model.errors import UserError
from bot.model.origin import Markup
from bot.model.pull import Pull
from bot.notes.entries import HeadingLine, entry_spans, headings
from bot.notes.fragments import TYPED_FENCES, yaml_scalar
from bot.notes.meaning import is_none
from bot.notes.paths import file_name_form, fragment_folders, fragment_types, markup_of, matches_path
from bot.notes.writing import render_block
from bot.settings.config import Config
from bot.settings.dialect import Dialect
from bot.text.markdown import Source
from bot.text.prefix import component_of, sentence_start
from bot.text.rst import from_markdown

_SLUG_WORDS = 5
_BUMPS = {Kind.BREAKING: "major", Kind.REMOVAL: "major", Kind.FEATURE: "minor", Kind.DEPRECATION: "minor"}
# The tools' own names for types, and words in headings, as `bot.change.kinds` spells them.
_SPELLINGS = {"bug_fix": "bugfix", "misc": "other", "small": "other", "changes": "changed"}


@dataclass(frozen=True, slots=True)
class NewNote:
    """A note that is ready to be written."""

    path: str
    content: str
    """The whole of a new file, or the lines of a new entry."""
    is_entry: bool = False
    section: str | None = None
    """The heading that an entry goes under, within the unreleased section."""


def asks_for_file(config: Config) -> bool:
    """Whether a missing note should be written in the repository, and not in the description."""
    return config.notes.origins[0] in ("files", "changelog")


def new_note(
    text: str, pull: Pull, config: Config, note_type: str | None = None, components: Sequence[str] = ()
) -> NewNote | None:
    """Make the file or entry for a note in Markdown. None if notes go elsewhere, or if the text says there is none.

    `note_type` is a file's type or an entry's section. Without it or `components`, the change itself tells them.
    """
    if not asks_for_file(config) or is_none(text):
        return None
    kind = stated_kind(read_title(pull.title, config.drafting.proposals), pull, config)
    if kind is Kind.OTHER:
        kind = kind_by_verb(text[sentence_start(text) :])
    if config.notes.origins[0] == "changelog":
        return _new_entry(text, pull, config, kind, note_type)
    return _new_fragment(text, pull, config, kind, note_type, list(components) or _touched(pull, config))


def _new_fragment(
    text: str, pull: Pull, config: Config, kind: Kind, note_type: str | None, components: list[str]
) -> NewNote:
    settings = config.notes
    types = fragment_types(settings)
    if note_type not in types:
        shown = [name for name in types if name not in settings.empty_types]
        note_type = _BUMPS.get(kind, "patch") if settings.tool == "changesets" else _fitting(kind, shown or types)
    slug = "-".join(re.findall(r"[a-z\d]+", text.lower())[:_SLUG_WORDS])[:60] or "note"
    # Before there is a pull request, the slug stands for its number. To towncrier, a plus says that it is none.
    unnumbered = f"+{slug}" if settings.tool == "towncrier" else "0"
    form = file_name_form(settings)
    name = _filled(
        form,
        number=str(pull.number or unnumbered),
        type=note_type or "change",
        author=re.sub(r"[^\w-]", "", pull.author) or "author",
        slug=slug if "{number}" in form or not pull.number else f"{slug}-{pull.number}",
    )
    path = f"{_nearest(fragment_folders(config), pull)}/{name}"
    if markup_of(path, settings) is Markup.RESTRUCTUREDTEXT:
        text = from_markdown(text)
    if settings.tool == "go-changelog":
        text = render_block(text, TYPED_FENCES, note_type)
    elif settings.tool == "changesets":
        packages = components or list(settings.components)[:1] or ["PACKAGE"]
        text = "\n".join(["---", *(f"'{package}': {note_type}" for package in packages), "---", "", text])
    elif settings.tool == "chloggen":
        text = _chloggen_file(text, note_type or "", components, pull, config)
    return NewNote(path, f"{text}\n")


def _chloggen_file(text: str, note_type: str, touched: list[str], pull: Pull, config: Config) -> str:
    named, known = component_of(text), config.notes.components
    if named and (named in known or not known):
        touched, text = [named], text[sentence_start(text) :]
    folders = [file.filename.partition("/")[0] for file in pull.files if "/" in file.filename and not known]
    component = next(iter(touched + folders), None)
    return "\n".join(
        [
            f"change_type: {note_type}",
            f"component: {yaml_scalar(component)}" if component else "component:",
            f"note: {yaml_scalar(text)}",
            f"issues: [{pull.number or ''}]",
        ]
    )


def _new_entry(text: str, pull: Pull, config: Config, kind: Kind, section: str | None) -> NewNote:
    settings = config.notes
    path = _nearest(settings.changelogs, pull)
    if markup_of(path, settings) is Markup.RESTRUCTUREDTEXT:
        text = from_markdown(text)
    form = settings.entry or "- {text}"
    if not pull.number and "{number}" in form:
        form = f"{form.split()[0]} {{text}}"
    line = _filled(form, number=str(pull.number), text=text.replace("\n", "\n  "))
    if section not in settings.sections:
        areas = [title for title in settings.sections if not is_kind_heading(title.rstrip(":"))]
        # Where most sections are areas of the product, the busiest one is a better guess than another kind's.
        first = areas[:1] if 2 * len(areas) > len(settings.sections) else []
        section = _fitting(kind, [*first, *settings.sections])
    return NewNote(path, line, is_entry=True, section=section)


def _filled(form: str, **values: str) -> str:
    for name, value in values.items():
        form = form.replace(f"{{{name}}}", value)
    return form


def _fitting(kind: Kind, names: Iterable[str]) -> str | None:
    """The type or heading that fits a kind of change best. Of "Bug fixes", either word may tell."""
    by_word: dict[str, str] = {}
    for name in names:
        words = re.findall(r"[\w-]+", name.lower()) or [name]
        words = [_SPELLINGS.get(word) or as_kind_name(word) or word for word in words]
        by_word.setdefault(next((word for word in words if kind_named([word]) is not Kind.OTHER), words[0]), name)
    chosen = type_for(kind, Dialect.model_construct(types=tuple(by_word)))
    return by_word[chosen] if chosen else None


def _touched(pull: Pull, config: Config) -> list[str]:
    """The components that hold the changed files, the one with the most first. A file belongs to the innermost."""
    by_folder = {folder: name for name, folder in config.notes.components.items()}
    shipped = [file for file in pull.files if role_of(file.filename, config.drafting).reaches_users]
    counts: Counter[str] = Counter()
    for file in shipped or pull.files:
        parts = file.filename.split("/")
        above = ("/".join(parts[:depth]) for depth in reversed(range(len(parts))))
        counts.update([by_folder[folder] for folder in above if folder in by_folder][:1])
    return [name for name, _ in counts.most_common(10)]


def _nearest(patterns: Iterable[str], pull: Pull) -> str:
    """The path whose folder holds the most changed files, the innermost first. A `*` takes its name from them."""
    patterns = list(patterns)
    counts: Counter[str] = Counter()
    for file in pull.files:
        parts = file.filename.split("/")
        for pattern in sorted(patterns, key=lambda it: -it.count("/")):
            folder, _, name = pattern.rpartition("/")
            above = "/".join(parts[: folder.count("/") + 1])
            if folder and matches_path(above, [folder]):
                counts[f"{above}/{name}"] += 1
                break
    plain = (pattern for pattern in patterns if "*" not in pattern)
    return counts.most_common(1)[0][0] if counts else next(plain, patterns[0])


def with_entry(changelog: str, entry: NewNote) -> str:
    """Add an entry at the end of its section among the unreleased changes, and any heading that is missing."""
    source = Source(changelog)
    lines = source.lines
    found = list(headings(lines))
    releases = [it for it in found if not it.is_section]
    sections = [it for it in found if it.is_section and releases and it.line > releases[0].line]
    title = _like(sections[0], entry.section, lines) if sections and entry.section else []
    if not releases or not releases[0].is_unreleased:
        if not releases and entry.path.endswith(".rst"):
            raise UserError(f"{entry.path} has no heading for unreleased changes. Add one, and run this again.")
        unreleased = _like(releases[0], "Unreleased", lines) if releases else ["## Unreleased", ""]
        end = releases[0].line if releases else len(lines)
        return _inserted(source, end, [*unreleased, *title, entry.content])
    upcoming = takewhile(lambda it: it.is_unreleased, releases)
    start = min(upcoming, key=lambda it: any(map(str.isdigit, it.title))).line  # "Unreleased" before "2.0 (TBD)".
    end = next((it.line for it in releases if it.line > start), len(lines))
    inside = [it for it in sections if start < it.line < end]
    own = next((it for it in inside if it.title.casefold() == (entry.section or "").casefold()), None)
    if own or not title:
        start = own.line if own else start
        end = next((it.line for it in inside if it.line > start), end)
        title = []
    last_entry = max((start + span.stop for span in entry_spans(lines[start:end])), default=None)
    if last_entry and not title:
        at = source.line_end(last_entry - 1)
        return changelog[:at] + f"\n{entry.content}".replace("\n", source.eol) + changelog[at:]
    if not own and not last_entry:
        # What follows an empty section, such as a comment on the releases, is not part of it.
        end = next((index for index in range(start, end) if not lines[index].strip()), end)
    return _inserted(source, last_entry or end, [*title, entry.content])


def _like(model: HeadingLine, title: str, lines: list[str]) -> list[str]:
    """The lines of a new heading in the form of an existing one, with a blank line after it."""
    line = lines[model.line]
    if line.startswith("#"):
        return [f"{line.split()[0]} {title}", ""]
    return [title, ""] if line.rstrip().endswith(":") else [title, lines[model.line + 1][0] * len(title), ""]


def _inserted(source: Source, line: int, new: list[str]) -> str:
    """Put lines before this line, with a blank one on each side."""
    at = source.starts[line] if line < len(source.lines) else len(source.text)
    before, after = source.text[:at].rstrip("\r\n"), source.text[at:].lstrip("\r\n")
    gap = source.eol * 2
    block = "\n".join(new).replace("\n", source.eol)
    return (before + gap if before else "") + block + (gap + after if after else source.eol)
