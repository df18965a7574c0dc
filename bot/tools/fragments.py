"""Which of a repository's files are fragments, and reading one with the project's tool."""

from posixpath import basename

from bot.model.origin import Origin, OriginKind
from bot.notes.paths import markup_of, matches_path
from bot.notes.reading import NoteFormat, Reading, read_notes
from bot.settings.config import Config, matches_any
from bot.tools.catalog import tool_named, tool_of
from bot.tools.project import joined


def fragment_folders(config: Config) -> tuple[str, ...]:
    """Return the folders of note files, which may hold `*`. There are none where notes are not kept in files."""
    settings = config.notes
    if "files" not in settings.origins:
        return ()
    return settings.folders or tuple(joined(root, tool_named(settings.tool).folder) for root in settings.roots)


def note_file_patterns(config: Config) -> list[str]:
    """Return the globs of the files in which changes write their notes."""
    changelogs = config.notes.changelogs if "changelog" in config.notes.origins else ()
    return [*(f"{folder}/**" for folder in fragment_folders(config)), *changelogs]


def is_fragment(path: str, config: Config) -> bool:
    """Tell whether the file is meant as a note, even if its name is wrong."""
    folders = fragment_folders(config)
    folder, _, name = path.rpartition("/")
    while folders and folder and not matches_path(folder, folders):
        folder = folder.rpartition("/")[0] if tool_named(config.notes.tool).reads_subfolders else ""
    return bool(folders and folder) and not matches_any(name, config.notes.ignore) and tool_of(config).is_note(name)


def read_fragment(path: str, text: str, config: Config, *, is_new: bool = True) -> Reading:
    """Read a whole note file as an origin, which the rules can then fix."""
    tool = tool_of(config)
    origin = Origin(OriginKind.FILE, path, markup=markup_of(path, config.notes), is_new=is_new)
    note_format = NoteFormat(lambda source, _: tool.read(source, basename(path)), tool.rewrite)
    return read_notes(text, tool.dialect, origin, note_format)
