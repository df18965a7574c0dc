"""Where a project keeps its notes. What is left out is read from the project's own files, by `bot.tools`."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, Field, PrivateAttr, StringConstraints

from bot.model.origin import Markup
from bot.settings.section import Section
from bot.settings.shipped import tool_preset_names

Place = Literal["description", "files", "changelog", "title"]
TOOL_NAMES = (*tool_preset_names(), "plain")
if TYPE_CHECKING:
    ToolName = str
else:
    ToolName = Literal[TOOL_NAMES]


def inside_repository(path: str) -> str:
    """Tidy a path, and refuse one that leads out of the repository."""
    parts = [part for part in path.strip().split("/") if part not in ("", ".")]
    if not parts or ".." in parts:
        raise ValueError("must be a file or folder inside the repository, such as docs/changelog")
    return "/".join(parts)


def _top_or_inside(path: str) -> str:
    return "." if path.strip() in (".", "./") else inside_repository(path)


RepositoryPath = Annotated[str, Field(max_length=200), AfterValidator(inside_repository)]
_Root = Annotated[str, Field(max_length=200), AfterValidator(_top_or_inside)]
_Line = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\r\n]+$")]
_Type = Annotated[str, StringConstraints(max_length=60, pattern=r"^[^\r\n`]+$")]
_FileName = Annotated[str, StringConstraints(max_length=100, pattern=r"^[\w{+][\w{}.+-]*$")]
USUAL_SKIP_LABELS = (
    "skip*changelog", "skip*changeset", "skip*news", "changelog*skip", "bot:chronographer:skip",
    "no changelog", "*no-changelog", "no changeset", "*no-changeset",
)  # fmt: skip


class NotesSettings(Section):
    origins: tuple[Place, ...] = Field(
        ("description",),
        min_length=1,
        max_length=4,
        description="Where a note counts. A missing note is asked for at the first of these.",
    )
    required: bool = Field(
        True,
        description="Whether a pull request is asked for a note. If not, a release takes the title of one without.",
    )
    skip_labels: tuple[_Line, ...] = Field(
        USUAL_SKIP_LABELS,
        max_length=50,
        description="Labels that say that no note is needed. `*` matches anything. "
        "The default is not used where notes are only in the description.",
    )
    tool: ToolName = Field("plain", description="The tool that reads the note files, or `plain` for bare text.")
    roots: tuple[_Root, ...] = Field(
        (".",), min_length=1, max_length=50, description="The folders in which the tool is run, and has its settings."
    )
    folders: tuple[RepositoryPath, ...] = Field(
        (), max_length=100, description="The folders of note files; `*` stands for one name. By default, the tool's."
    )
    file_name: _FileName | None = Field(
        None,
        description="The name of a new note file, with `{number}`, `{type}`, `{author}` and `{slug}`. "
        "By default, the tool's.",
    )
    ignore: tuple[_Line, ...] = Field(
        (), max_length=100, description="Names of files in those folders that are not notes. `*` matches anything."
    )
    types: tuple[_Type, ...] = Field((), max_length=100, description="The types of note file. By default, the tool's.")
    empty_types: tuple[_Type, ...] = Field(
        (), max_length=100, description="Types whose files may be empty, which says that there is no note."
    )
    components: dict[_Line, str] = Field(
        default_factory=dict,
        max_length=1000,
        description="The packages or components that a file may name, each with its folder. By default, the tool's.",
    )
    markup: Markup | None = Field(None, description="The markup of note files whose names end in neither .md nor .rst.")
    own_formatter: bool = Field(
        False, description="Whether the project's own script formats the published notes. By default, as the tool says."
    )
    changelogs: tuple[RepositoryPath, ...] = Field(
        ("CHANGELOG.md",),
        min_length=1,
        max_length=100,
        description="The changelogs to which pull requests add entries; `*` stands for one name.",
    )
    entry: _Line | None = Field(
        None, description="The form of a new entry, with `{text}` and `{number}`. By default, that of its neighbours."
    )
    sections: tuple[_Line, ...] = Field(
        (), max_length=50, description="The headings under which a new entry may go. By default, the changelog's."
    )

    _details: dict[str, Any] = PrivateAttr(default_factory=dict)

    @property
    def in_diff(self) -> bool:
        """Tell whether a pull request's files can hold its note."""
        return "files" in self.origins or "changelog" in self.origins

    @property
    def problem(self) -> str | None:
        """Say why the tool's own settings could not be read."""
        return self._details.get("problem")

    @property
    def details(self) -> dict[str, Any]:
        """Give all that the tool's own settings say, with what no key of the config stands for."""
        return self._details

    def with_details(self, details: dict[str, Any]) -> "NotesSettings":
        copy = self.model_copy()
        copy._details = details
        return copy
