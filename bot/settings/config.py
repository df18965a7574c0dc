"""Every key of a repository's config. Those of `notes`, `dialect`, `publisher` and `style` have their own modules."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, PrivateAttr, StringConstraints, model_validator

from bot.model.origin import Markup
from bot.model.verdict import Status
from bot.settings.dialect import Dialect, Publisher
from bot.settings.formats import EntryFormat, HeadingFormat, LinkFormat, PeopleFormat, SectionFormat
from bot.settings.notes import NotesSettings, RepositoryPath
from bot.settings.section import Section
from bot.settings.style import Style

CONFIG_PATH = ".github/relnote.yml"
# Where GitHub looks for a pull request template.
TEMPLATE_FOLDERS = (".github", "", "docs")
TEMPLATE_NAMES = ("pull_request_template.md", "pull_request_template.txt", "pull_request_template")

LabelName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=50)]
Patterns = Annotated[tuple[Annotated[str, StringConstraints(max_length=200)], ...], Field(max_length=500)]


def matches_any(name: str, patterns: Iterable[str]) -> bool:
    """Tell whether the name matches a pattern, in any letter case. Only `*` is special, since logins hold `[bot]`."""
    escaped = (pattern.casefold().replace("[", "[[]").replace("?", "[?]") for pattern in patterns)
    return bool(name) and any(fnmatchcase(name.casefold(), pattern) for pattern in escaped)


class Labels(Section):
    note: LabelName | None = Field(None, description="The label for a pull request with a note.")
    action_required: LabelName | None = Field(None, description="The label for a note that requires action.")
    none: LabelName | None = Field(None, description="The label for no note. On an empty block, it counts as none.")
    missing: LabelName | None = Field(None, description="The label for a missing note.")
    manage: bool = Field(True, description="Add and remove these labels. Turn it off if another bot owns them.")
    signed_off: LabelName | None = Field(None, description="A further label for a note that is signed off.")

    @property
    def managed(self) -> list[str]:
        """List the labels that the bot may add, which the repository therefore has to have."""
        names = (self.note, self.action_required, self.none, self.missing, self.signed_off)
        return list(dict.fromkeys(filter(None, names))) if self.manage else []

    def for_status(self, status: Status) -> str | None:
        return {
            Status.NOTE: self.note,
            Status.ACTION_REQUIRED: self.action_required or self.note,
            Status.NONE: self.none,
            Status.MISSING: self.missing,
        }[status]


class Exempt(Section):
    authors: Patterns = Field((), description="Logins whose pull requests are not reviewed. `*` matches anything.")
    labels: Patterns = Field((), description="Labels that exempt a pull request.")
    branches: Patterns = Field((), description="Base branches whose pull requests are exempt.")
    paths: Patterns = Field(
        (), description="A pull request that changes only these files needs no note. `*` matches anything, slashes too."
    )


class DependencyBots(Section):
    authors: Patterns = Field(
        ("dependabot[bot]", "dependabot-preview[bot]", "renovate[bot]", "renovate-bot", "depfu[bot]", "snyk-bot"),
        description="Bots that rewrite their own descriptions, which relnote therefore never edits.",
    )
    count_as_none: bool = Field(True, description="Their pull requests need no note.")


class Commands(Section):
    triage: bool = Field(False, description="People with the triage role may edit notes too.")
    users: Patterns = Field((), description="Logins that may edit notes without write access.")


class SignOffSettings(Section):
    required: Literal["never", "action-required", "always"] = Field(
        "never", description="Which notes fail the check until someone has signed them off. It needs the App."
    )
    users: Patterns = Field((), description="Logins that may sign off notes without write access.")


class RuleSetting(Section):
    """A severity alone, or a mapping of `severity` and the rule's options."""

    model_config = ConfigDict(extra="allow")

    severity: Literal["error", "warning", "suggestion", "off"] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_severity_alone(cls, value: Any) -> Any:
        return value if isinstance(value, dict | cls) else {"severity": value}


class HistorySettings(Section):
    paths: Annotated[tuple[RepositoryPath, ...], Field(max_length=20)] | None = Field(
        default=None,
        description="Changelog files and folders; the last part of a path may hold `*`. "
        "By default, changelogs and fragments with usual names are found at the top, in `docs` and in packages.",
    )
    releases: bool = Field(default=True, description="Whether the latest GitHub Releases are read as well.")


Name = Annotated[str, StringConstraints(min_length=1, max_length=60, pattern=r"^[^\r\n]+$")]
Names = Annotated[tuple[Name, ...], Field(max_length=50)]
Paths = Annotated[tuple[Annotated[str, StringConstraints(max_length=200)], ...], Field(max_length=50)]


class DraftingSettings(Section):
    model: bool = Field(False, description="Send pull requests to the operator's model endpoint, if there is one.")
    internal_paths: Paths = Field((), description="Files whose changes users never see. `*` matches anything.")
    shipped_paths: Paths = Field((), description="Files that users get, although they look like tests, docs or tools.")
    internal_kinds: Names = Field((), description="Kinds, from labels, whose changes users never see.")
    shipped_kinds: Names = Field((), description="Kinds, from labels, that users see even if the title says otherwise.")
    proposals: Names = Field((), description="What numbered design proposals are called. Drafts leave the numbers out.")
    skipped_headings: Names = Field((), description="Words in the template's headings under which drafts read nothing.")


FormName = Literal["keep-a-changelog", "kubernetes", "kotlin", "krel-json"]


class ChangelogSettings(Section):
    form: FormName = Field("keep-a-changelog", description="The form of the published changelog.")
    sections: dict[Name, Names] = Field(
        default_factory=dict,
        max_length=50,
        description="Headings in order, each with the kinds that go under it, in place of the form's own. "
        "`*` takes the rest.",
    )
    kind_labels: Names = Field(("kind/", "type/", "type:"), description="Prefixes of the labels that name a kind.")
    area_labels: Names = Field(
        ("area/", "area:", "component/"), description="Prefixes of the labels that name a subsystem."
    )
    sig_labels: Names = Field(("sig/",), description="Prefixes of the labels that name a SIG.")
    path: RepositoryPath | None = Field(
        None, description="The changelog that releases go into. A name that ends in `.rst` means reStructuredText."
    )
    heading: HeadingFormat | None = Field(
        None, description="The format of a release's heading, such as `## {version} / {date}`, in place of the form's."
    )
    section: SectionFormat | None = Field(
        None,
        description="The format of a section's heading, such as `### {section}`, in place of the form's layout. "
        "An empty one gives a flat list.",
    )
    entry: EntryFormat | None = Field(
        None, description="The format of an entry, such as `- {text} (#{number})`, in place of the form's."
    )
    link: LinkFormat = Field(
        "", description="The format of a link's definition for each entry, such as `[#{number}]: {url}`."
    )
    contributors: PeopleFormat = Field(
        "", description="A heading, and under it the format of each author of the release, such as `- @{author}`."
    )
    new_contributors: PeopleFormat = Field("", description="The same for those whose first change is in the release.")
    titles: bool = Field(
        False, description="A change with no note gets a draft from its title. Unset, it does where nobody wrote notes."
    )

    @property
    def markup(self) -> Markup:
        return Markup.RESTRUCTUREDTEXT if (self.path or "").lower().endswith(".rst") else Markup.MARKDOWN

    def built_in(self, form: FormName) -> "ChangelogSettings":
        """Copy these settings with that form in Markdown, and none of the project's own formats."""
        formats = dict.fromkeys(["path", "heading", "section", "entry"], None)
        lists = dict.fromkeys(["link", "contributors", "new_contributors"], "")
        sections = self.sections if self.section is None else {}
        return self.model_copy(update={"form": form, "sections": sections, **formats, **lists})


class Config(Section):
    # Defaults need no validation, and `model_construct` spares each section the making of a validator of its own.
    preset: str = Field("default", description="The preset that the other keys change.")
    feedback: Literal["comment", "review", "check"] = Field(
        "comment", description="Where findings go besides the check: one comment, one review, or nowhere."
    )
    notes: NotesSettings = Field(default_factory=NotesSettings.model_construct)
    labels: Labels = Field(default_factory=Labels.model_construct)
    always_ask: bool | None = Field(
        None,
        description="Whether every pull request needs a note or `NONE`, even where relnote is confident that no note "
        "is due. By default it does only if the template or its description has a block for the note.",
    )
    require_note_for: Patterns = Field((), description="Labels with which `NONE` is not accepted.")
    exempt: Exempt = Field(default_factory=Exempt.model_construct)
    dependency_bots: DependencyBots = Field(default_factory=DependencyBots.model_construct)
    commands: Commands = Field(default_factory=Commands.model_construct)
    dialect: Dialect = Field(default_factory=Dialect.model_construct)
    publisher: Publisher = Field(default_factory=Publisher.model_construct)
    style: Style = Field(default_factory=Style.model_construct)
    rules: dict[str, RuleSetting] = Field(default_factory=dict, description="Each rule's severity and options.")
    history: HistorySettings = Field(default_factory=HistorySettings.model_construct)
    drafting: DraftingSettings = Field(default_factory=DraftingSettings.model_construct)
    changelog: ChangelogSettings = Field(default_factory=ChangelogSettings.model_construct)
    comment_severity: Literal["error", "warning", "suggestion"] = Field(
        "warning", description="The least severity of a finding that earns a comment. The check shows them all."
    )
    sign_off: SignOffSettings = Field(default_factory=SignOffSettings.model_construct)

    _evidence: dict[tuple[str, str], str] = PrivateAttr(default_factory=dict)

    @property
    def evidence(self) -> dict[tuple[str, str], str]:
        """Say what shows each key that was found in the project and not configured, by its section and name."""
        return self._evidence

    @property
    def place_found(self) -> str | None:
        """Say where the notes were found to be, unless the config says where."""
        return self.evidence.get(("notes", "origins"))

    def with_evidence(self, evidence: dict[tuple[str, str], str]) -> "Config":
        copy = self.model_copy()
        copy._evidence = evidence
        return copy

    def with_keys(self, section: str, /, **values: Any) -> "Config":
        """Copy the config with other values for some keys of one section. They are not validated."""
        return self.model_copy(update={section: getattr(self, section).model_copy(update=values)})
