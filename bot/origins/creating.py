"""Makes a new note for the place where the project keeps them: a file, or a line of the changelog."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.model.origin import Markup
from bot.model.pull import Pull
from bot.model.text import fingerprint
from bot.model.values import value_class
from bot.notes.block import Fault
from bot.notes.note import Component, Note
from bot.notes.paths import markup_of, matches_path
from bot.settings.config import Config
from bot.text.prefix import find_tag
from bot.text.rst import from_markdown
from bot.tools.catalog import tool_of
from bot.tools.fragments import fragment_folders, read_fragment

_SLUG_WORDS = 5


@value_class
class NewNote:
    """A note that is ready to be written."""

    path: str
    content: str
    """The whole of a new file, or the lines of a new entry."""
    is_entry: bool = False
    section: str | None = None
    """The heading that an entry goes under, within the unreleased section."""
    faults: tuple[Fault, ...] = ()
    """What relnote could not tell, and the author has to put in."""

    @property
    def is_refused(self) -> bool:
        """Tell whether the project's tool would refuse the file as it is."""
        return any(fault.rule in ("malformed-fragment", "unknown-component") for fault in self.faults)


def asks_for_file(config: Config) -> bool:
    """Tell whether a missing note should be written in the repository, and not in the description."""
    return config.notes.origins[0] in ("files", "changelog")


def new_note(text: str, pull: Pull, config: Config, note_type: str | None, components: Sequence[str] = ()) -> NewNote:
    """Make the file or entry for a note in Markdown. `note_type` is a file's type or an entry's section."""
    if config.notes.origins[0] == "changelog":
        return _new_entry(text, pull, config, note_type)
    return _new_fragment(Note(text, note_type, components=tuple(map(Component, components))), pull, config)


def _new_fragment(note: Note, pull: Pull, config: Config) -> NewNote:
    tool = tool_of(config)
    slug = "-".join(re.findall(r"[a-z\d]+", note.text.lower())[:_SLUG_WORDS])[:60] or "note"
    values = {
        "number": str(pull.number or tool.without_number(slug)),
        "type": note.type or "change",
        "author": re.sub(r"[^\w-]", "", pull.author) or "author",
        "slug": slug if "{number}" in tool.name_form or not pull.number else f"{slug}-{pull.number}",
        "id": fingerprint((note.text, pull.number)),
    }
    name = re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), tool.name_form)
    path = f"{_nearest(fragment_folders(config), pull)}/{name}"
    if markup_of(path, config.notes) is Markup.RESTRUCTUREDTEXT:
        note = replace(note, text=from_markdown(note.text), markup=Markup.RESTRUCTUREDTEXT)
    content = f"{tool.write(note, pull)}\n"
    return NewNote(path, content, faults=(*tool.name_faults(name), *read_fragment(path, content, config).faults))


def _new_entry(text: str, pull: Pull, config: Config, section: str | None) -> NewNote:
    from bot.changelog.writing import write_entry  # Most checks write no entry.

    settings = config.notes
    path = _nearest(settings.changelogs, pull)
    form = settings.entry or "- {text}"
    if "{section}" in form and (tag := find_tag(text)):
        section, text = tag.text, text[tag.end :]
    fields = {"number": str(pull.number or ""), "url": pull.url, "author": pull.author, "section": section or ""}
    return NewNote(path, write_entry(form, text, fields, markup_of(path, settings)), is_entry=True, section=section)


def _nearest(patterns: Iterable[str], pull: Pull) -> str:
    """Choose the path whose folder holds the most changed files, the innermost first. They also fill in a `*`."""
    patterns = list(patterns)
    counts: Counter[str] = Counter()
    for file in pull.files:
        parts = file.filename.split("/")
        for pattern in sorted(patterns, key=lambda pattern: -pattern.count("/")):
            folder, _, name = pattern.rpartition("/")
            above = "/".join(parts[: folder.count("/") + 1])
            if folder and matches_path(above, [folder]):
                counts[f"{above}/{name}"] += 1
                break
    plain = (pattern for pattern in patterns if "*" not in pattern)
    return counts.most_common(1)[0][0] if counts else next(plain, patterns[0])
