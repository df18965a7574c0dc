"""What relnote needs to know of a release tool. The defaults suit a tool whose files are all text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from bot.change.diff.paths import role_of
from bot.change.kinds import Kind, kind_of_section
from bot.model.errors import choose, did_you_mean
from bot.model.pull import Pull
from bot.notes.block import NO_FIELDS, Block, Fault, Passage
from bot.notes.note import Note
from bot.settings.config import Config, matches_any
from bot.settings.dialect import Dialect
from bot.text.escape import code
from bot.text.markdown import Source
from bot.text.sentences import series
from bot.tools.project import Root

Found = dict[str, Any]
"""What a tool's settings say: keys of the config's `notes`, and any others that the tool wants back as `details`.

The rules look at `listings`, of the folders of notes whose names can clash and of the folders that hold components.
"""

ABOUT_THE_FOLDER = (
    ".*", "_template.*", "__init__.py", "readme", "readme.*", "template.*", "*.template.*", "config.*",
    "allowed-types.txt", "agents.md", "claude.md", "owners", "*.tmpl", "*.j2", "*.jinja*", "*.json", "*.toml", "*.ini",
)  # fmt: skip


class Tool:
    """A release tool, as one project has set it up."""

    title: ClassVar[str]
    """Its name in messages."""
    command: ClassVar[str | None] = None
    """The command with which it writes the changelog, if it does."""
    mark = ""
    """What opens a comment or a directive at the place where it writes in a page."""
    settings_files: ClassVar[tuple[str, ...]] = ()
    """Those that can lie outside its folder."""
    folder: ClassVar[str]
    """Where its files are until its settings say otherwise. The same goes for the next two."""
    usual_name: ClassVar[str]
    usual_types: ClassVar[tuple[str, ...]] = ()
    suffixes: ClassVar[tuple[str, ...]] = ("",)
    not_notes: ClassVar[tuple[str, ...]] = (".*", "readme.*")
    """Names that it passes over although they have one of its suffixes."""
    reads_subfolders = False
    keeps_files = False
    """Its files stay after their release, so one that is there may have shipped."""
    takes_headings = False
    """A file that opens with a title is published as a section, and not as an item of a list."""
    adds_prefix = False
    """It publishes a component before each note, so its changelog does not show how authors open theirs."""

    rewrite = staticmethod(Passage.replaced)
    """Makes the edit that puts other text in a note's place."""

    def __init__(self, config: Config) -> None:
        self.config, self.settings = config, config.notes
        self.details: Found = defaultdict(tuple, config.notes.details)
        self.types = self.settings.types or self.usual_types
        self.name_form = self.settings.file_name or self.usual_name

    # Recognising the tool.

    @classmethod
    def read_settings(cls, root: Root) -> Found:
        """Read the tool's settings in this folder. They have `folders` only if they show that it is used there."""
        return {}

    @classmethod
    def claims(cls, path: str) -> bool:
        """Tell whether the path alone shows a file to be this tool's."""
        return f"/{path}".rpartition("/")[0].endswith(f"/{cls.folder}") and path.endswith(cls.suffixes)

    @classmethod
    def detect(cls, root: Root, earlier: Iterable[str] = ()) -> Found:
        """Find the tool by its settings, or else by the files that its folder has or, by `earlier` paths, once had."""
        if "folders" in (found := cls.read_settings(root)):
            return found
        folder = root.path(cls.folder)
        present = [f"{folder}/{name}" for name in root.names_in(cls.folder)]
        is_used = present and any(path.startswith(folder) and cls.claims(path) for path in (*present, *earlier))
        return {"folders": [folder]} if is_used else {}

    @classmethod
    def habits(cls, found: Found, paths: set[str]) -> Found:
        """Learn the keys of `notes` that the settings leave open, from the paths that the project has had."""
        return {}

    # A file's name.

    def is_note(self, name: str) -> bool:
        """Tell whether a file in the folder is meant as a note, even if its name is wrong."""
        return not matches_any(name, self.not_notes if name.endswith(self.suffixes) else ABOUT_THE_FOLDER)

    def named(self, name: str) -> Note:
        """Return the fields that a file's name gives."""
        return NO_FIELDS

    def name_faults(self, name: str) -> Iterator[Fault]:
        if not name.endswith(self.suffixes):
            ending = series(list(map(code, self.suffixes)), "or")
            yield Fault(f"This file would be left out of the release. End its name in {ending}.")

    def identity(self, name: str) -> object:
        """Return what two files of one folder must not share."""
        return name

    # A file's text.

    @property
    def dialect(self) -> Dialect:
        """Tell how blocks are marked inside a file."""
        return Dialect()

    def read(self, source: Source, name: str) -> Iterator[Block | Fault]:
        """Yield a file's notes, and what the tool would refuse or lose. What is not understood gives no note."""
        raise NotImplementedError

    def check_type(self, given: str, at: int, what: str = "type") -> Iterator[Fault]:
        if self.types and given not in self.types:
            yield Fault(f"{self.title} would refuse this. {choose(what, given, self.types)}", at)

    def check_component(self, given: str, at: int, what: str) -> Iterator[Fault]:
        known = self.settings.components
        if known and given not in known:
            hint = did_you_mean(given, known).replace('"', "`")
            message = f"The default branch has no {what} {code(given[:80])}, so {self.title} would not publish this."
            yield Fault(message + hint, at, "unknown-component", given)

    def is_release(self, pull: Pull) -> bool:
        """Tell whether the change is a release of the tool's that deletes no file."""
        return False

    # A new file. It is read back, and its faults are what relnote has to ask.

    @property
    def kinds(self) -> dict[str, Kind]:
        """List the types that a new file may have, each with the kind of change that it is for."""
        shown = [name for name in self.types if name not in self.settings.empty_types]
        return {name: kind_of_section(name) for name in shown or self.types}

    def without_number(self, slug: str) -> str:
        """Return what stands for the number in a name while there is no pull request."""
        return "0"

    def write(self, note: Note, pull: Pull) -> str:
        """Write a file. The note's components are those that its title or similar changes name."""
        return note.text

    def touched(self, pull: Pull) -> list[str]:
        """List the components that hold the changed files, the busiest first. A file belongs to the innermost."""
        by_folder = {folder: name for name, folder in self.settings.components.items()}
        shipped = [file for file in pull.files if role_of(file.filename, self.config.drafting).reaches_users]
        counts: Counter[str] = Counter()
        for file in shipped or pull.files:
            parts = file.filename.split("/")
            above = ("/".join(parts[:depth]) for depth in reversed(range(len(parts))))
            counts.update([by_folder[folder] for folder in above if folder in by_folder][:1])
        return [name for name, _ in counts.most_common(10)]
